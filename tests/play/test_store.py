"""The player's folder: what is stored, what an earlier release stored, and what happens when things fail."""

import datetime
import errno
import json
import os
import shutil
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

import cruel
from cruel.play.core.player import Player
from cruel.play.core.statistics import GradeTotal, Statistics, statistics
from cruel.play.store import Learning, Result, Settings, Store
from cruel.play.store import folder as folder_module
from cruel.play.store.folder import Folder
from driver import full_disk, stored_totals
from tables import game_of

SAMPLE = Path(__file__).parents[1] / "samples" / "home-v1"
FILE_PATTERNS = ["settings.json", "games/*.json", "results/1111*.json"]


def played(target, moves, player=None):
    """Begins a game and plays moves, in a window of its own unless `player` is given."""
    session = (player or Player(Store())).begin(game_of(target))
    for move in cruel.parse_moves(moves):
        session.play(move)
    session.save()
    return session


def resumed():
    return Player(Store()).resume_latest()


def total():
    """The stored counts and records, without the figures that follow from them or from grading."""
    return replace(stored_totals(), win_rate=None, at_par=0, by_difficulty={})


def use_everything():
    """Reads and writes every kind of file, and returns the notices that this gives."""
    player = Player(Store())
    player.resume_latest()
    played("KS QS", "QS-F KS-F", player)
    player.change_settings(preview=True)
    statistics(player.store.results.all())
    return player.store.take_notices()


@pytest.fixture
def sample(cruel_home):
    return shutil.copytree(SAMPLE, cruel_home, dirs_exist_ok=True)


def test_the_sample_folder_still_opens(sample):
    player = Player(Store())
    assert player.settings == Settings(rules="pysol", deals="hard", look="light", preview=True)
    session = player.resume_latest()
    assert session.game.to_dict()["moves"] == ["2S-F", "4H-5H"]
    assert session.game.to_dict()["undone"] == ["R"]
    assert (session.progress.seconds, session.progress.assisted) == (15.5, True)
    assert total() == Statistics(
        played=3, won=1, assisted_wins=1, streak=1, best_streak=1, best_seconds=212.4, fewest_moves=96
    )
    assert player.store.take_notices() == []


@pytest.mark.parametrize(
    ("pattern", "inner_key"), [*((pattern, None) for pattern in FILE_PATTERNS), ("games/*.json", "progress")]
)
def test_a_newer_file_is_refused_and_left_untouched(sample, pattern, inner_key):
    path = next(sample.glob(pattern))
    data = json.loads(path.read_bytes())
    newer_part = data[inner_key] if inner_key else data
    newer_part["version"] = 2
    text = json.dumps(data)
    path.write_text(text)
    (notice,) = use_everything()
    assert path.name in notice
    assert "newer cruel" in notice
    assert path.read_text() == text


@pytest.mark.parametrize("pattern", FILE_PATTERNS)
@pytest.mark.parametrize("damage", [b"", b"[" * 10**5, b"\xff\x00", b"null", b'{"format": 1}'], ids=len)
def test_a_damaged_file_is_set_aside(sample, pattern, damage):
    path = next(sample.glob(pattern))
    path.write_bytes(damage)
    (notice,) = use_everything()
    (aside,) = sample.rglob("*.damaged")
    assert aside.name in notice
    assert aside.read_bytes() == damage


@pytest.mark.parametrize("pattern", FILE_PATTERNS)
def test_a_file_with_a_bad_value_in_a_field_is_set_aside_with_a_printable_notice(sample, pattern):
    path = next(sample.glob(pattern))
    original = path.read_bytes()
    for name in json.loads(original).get("progress", json.loads(original)).keys() - {"deal"}:
        for value in ([], -1, float("nan"), "../\x1b\ud800"):
            data = json.loads(original)
            data.get("progress", data)[name] = value
            path.write_text(json.dumps(data))
            player = Player(Store())
            player.other_games()
            statistics(player.store.results.all())
            (notice,) = player.store.take_notices()
            assert "set aside" in notice
            assert notice.isprintable()


def test_a_folder_that_cannot_be_written_warns_once_and_the_game_goes_on(tmp_path):
    (tmp_path / "file").touch()
    player = Player(Store(tmp_path / "file" / "home"))
    assert played("KS QS", "QS-F KS-F", player).position.is_won
    player.change_settings(look="light")
    (notice,) = player.store.take_notices()
    assert "Cannot save" in notice
    assert player.settings.look == "light"


def test_moves_are_saved_at_once_in_a_file_that_game_load_can_read():
    session = played(42, "2S-F R")
    assert cruel.Game.load(session.path) == session.game


def test_starting_another_deal_keeps_unfinished_games_and_drops_won_or_unplayed_ones(cruel_home):
    player = Player(Store())
    for target, moves in [(42, "2S-F"), (1, ""), ("KS QS", "QS-F KS-F"), (42, "4H-5H"), (2, "")]:
        played(target, moves, player)
    assert [str(save.game.moves[0]) for save in player.other_games()] == ["4H-5H", "2S-F"]
    assert len(list(cruel_home.glob("games/*"))) == 3


def test_two_windows_on_one_game_keep_both_lines_and_count_it_once():
    first = played("KS QS JS / KH QH", "JS-F")
    second = resumed()
    first.play(cruel.Move("QS-F"))
    first.save()
    second.play(cruel.Move("QH-F"))
    second.save()
    lines = {str(save.game.moves[1]) for save in Player(Store()).other_games()}
    assert lines == {"QS-F", "QH-F"}
    for session in (first, second):
        while not session.position.is_won:
            session.play(session.position.legal_moves()[0])
    assert (total().played, total().won) == (1, 1)


def test_two_windows_keep_each_others_settings():
    first, second = Player(Store()), Player(Store())
    first.change_settings(look="light")
    second.change_settings(preview=True)
    assert Player(Store()).settings == Settings(look="light", preview=True)


def test_a_game_counts_once_and_stays_assisted_however_it_is_begun_again():
    played("KS QS", "QS-F").note_help()
    resumed().go_back_to(0)
    session = played("KS QS", "QS-F KS-F")
    session.undo()
    session.save()
    session.redo()
    assert total() == Statistics(played=1, assisted_wins=1)


def test_a_streak_ends_only_when_a_game_is_left_for_another():
    for suit in "SH":
        played(f"K{suit} Q{suit}", f"Q{suit}-F K{suit}-F")
    played(42, "2S-F")
    assert (total().played, total().streak) == (3, 2)
    played("KD QD", "QD-F KD-F")
    assert total() == Statistics(played=4, won=3, streak=1, best_streak=2)


def test_a_long_game_writes_few_bytes_per_move_and_survives_a_half_written_journal(monkeypatch, cruel_home):
    written = []

    def write_and_count(path, data):
        written.append(path.write_bytes(data))

    monkeypatch.setattr(folder_module, "write_atomically", write_and_count)
    session = Player(Store()).begin(cruel.Game(42, moves="R " * 600))
    written.clear()
    for _ in range(5_000):
        session.play(cruel.Move("R"))
    session.go_back_to(4_000)
    session.play(cruel.Move("2S-F"))
    session.save()
    assert sum(written) < 30 * 5_000
    (journal,) = cruel_home.glob("games/*.journal")
    journal.write_bytes(journal.read_bytes() + b'["4H-')
    assert resumed().game == session.game
    assert len(list(cruel_home.glob("games/*"))) == 1
    session.undo()
    session.save()
    assert cruel.Game.load(session.path) == session.game


def test_a_damaged_journal_is_set_aside_and_its_sound_part_kept(sample):
    journal = next(sample.glob("games/*.journal"))
    journal.write_text('["4H-5H", 1]\n["KS-F", 2]\n')
    assert len(resumed().game.moves) == 2
    assert len(list(sample.glob("games/*.damaged"))) == 1


@pytest.mark.parametrize("moves_on", [False, True])
def test_all_that_a_full_disk_refused_is_stored_once_it_is_freed(moves_on):
    player = Player(Store())
    with full_disk():
        played(42, "2S-F R", player)
        played("KS QS", "QS-F KS-F", player)
        player.change_settings(look="light", preview=True)
        player.change_settings(look="dark")
        if moves_on:
            player.begin(cruel.Game(1))
    assert statistics(Store().results.all()) == {}
    player.close()
    assert total() == Statistics(played=2, won=1, streak=1, best_streak=1)
    later = Player(Store())
    assert later.settings == Settings(preview=True)
    assert [save.game for save in later.other_games()] == [cruel.Game(42, moves="2S-F R")]


def test_a_win_on_a_full_disk_is_counted_by_the_next_move_that_is_saved():
    player = Player(Store())
    with full_disk():
        played("KS QS", "QS-F KS-F", player)
        session = played(42, "2S-F", player)
    session.play(cruel.Move("R"))
    session.save()
    assert (total().played, total().won) == (2, 1)


@pytest.mark.parametrize("length", [20, 520])
def test_resuming_from_an_old_list_keeps_what_the_other_window_has_played_since(length):
    first, second = Player(Store()), Player(Store())
    session = first.begin(cruel.Game(42, moves="R " * (length - 1)))
    session.play(cruel.Move("R"))
    session.save()
    (listed,) = second.other_games()
    for move in cruel.parse_moves("2S-F 4H-5H R"):
        session.play(move)
    session.save()
    second.resume(listed)
    first.close()
    second.close()
    assert sorted(len(save.game.moves) for save in Player(Store()).other_games()) == [length, length + 3]


def test_what_a_kill_left_half_written_is_cleared_away_and_nothing_else(sample):
    (sample / "games" / "mine.tmp").touch()
    before = set(sample.rglob("*"))
    for subfolder in ("", "games", "results"):
        (sample / subfolder / ".0123456789abcdef.tmp").write_text('{"form')
    Player(Store())
    assert set(sample.rglob("*")) == before


def test_a_save_succeeds_even_if_another_window_opens_in_the_middle_of_it(monkeypatch):
    player = Player(Store())
    other_windows = []

    def open_one_other_window(descriptor):
        if not other_windows:
            other_windows.append(Player(Store()))

    monkeypatch.setattr(os, "fsync", open_one_other_window)
    session = player.begin(cruel.Game(42))
    assert other_windows
    assert player.store.take_notices() == []
    assert cruel.Game.load(session.path) == session.game


@pytest.mark.parametrize(("refusals", "is_written"), [(3, True), (100, False)])
def test_a_write_that_microsoft_windows_denies_is_retried_a_limited_number_of_times(
    monkeypatch, tmp_path, refusals, is_written
):
    held = PermissionError(errno.EACCES, "Access is denied")
    held.winerror = 5
    errors = [held] * refusals
    real_replace = Path.replace

    def reluctant(draft, target):
        if errors:
            raise errors.pop()
        real_replace(draft, target)

    monkeypatch.setattr(Path, "replace", reluctant)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    assert Folder(tmp_path).write(tmp_path / "a.json", {}) == is_written
    assert [path.name for path in tmp_path.iterdir()] == (["a.json"] if is_written else [])


@pytest.fixture
def indexed(sample):
    """Adds 120 won games to the sample's three, so that an index is made, and gives all 123 results."""
    data = json.loads((sample / "results" / "1111111111111111.json").read_bytes())
    for number in range(120):
        (sample / "results" / f"{number:016x}.json").write_text(json.dumps(data | {"when": number}))
    return Store().results.all()


def test_the_index_gives_whole_results_without_opening_their_files(indexed, monkeypatch):
    monkeypatch.delattr(Folder, "read")
    assert Store().results.all() == indexed
    assert len(indexed) == 123
    assert indexed[5] == Result("cruel", "7", when=5, won=True, assisted=False, seconds=212.4, moves=96)


def test_the_index_follows_results_that_are_won_added_removed_or_damaged(indexed, cruel_home):
    lost_game = cruel_home / "results" / "3333333333333333.json"
    lost_game.write_text(lost_game.read_text().replace('"won": false', '"won": true'))
    # Of the won games that the fixture added, one is removed and one is damaged.
    (cruel_home / "results" / f"{0:016x}.json").unlink()
    (cruel_home / "results" / f"{1:016x}.json").write_text("{")
    # This adds a game that is begun and not won.
    played("KS QS", "QS-F")

    results = Store().results.all()
    assert len(results) == len(indexed) - 2 + 1
    assert sum(result.won for result in results) == sum(result.won for result in indexed) + 1 - 2
    assert len(list(cruel_home.glob("results/*.damaged"))) == 1


@pytest.mark.parametrize("change", [(b"212.4", b"112.4"), (b" moves ", b" par "), (b"\n", b"")])
def test_an_index_that_is_damaged_or_has_other_fields_is_made_again(indexed, cruel_home, change):
    index = cruel_home / "results.index"
    sound = index.read_bytes()
    index.write_bytes(sound.replace(*change))
    assert Store().results.all() == indexed
    assert index.read_bytes() == sound


def test_the_sample_folder_of_a_coached_player_still_opens(cruel_home):
    shutil.copytree(SAMPLE.with_name("home-v1-coached"), cruel_home, dirs_exist_ok=True)
    player = Player(Store())
    progress = player.resume_latest().progress
    assert (progress.lines, progress.par, progress.difficulty) == (("2S-F 4H-5H R",), 1, "easy")
    assert player.store.learning() == Learning(
        offered=True, lessons=("moves",), tried={"easy": 2}, solved={"easy": 1}, studied=("1" * 16,)
    )
    total = statistics(player.store.results.all())["cruel"]
    assert (total.at_par, total.by_difficulty) == (1, {"hard": GradeTotal(played=1, won=1)})
    assert player.settings.clock
    assert player.store.take_notices() == []


@pytest.mark.parametrize("value", [None, [-1], {"easy": "x"}, "text"])
@pytest.mark.parametrize("name", ["offered", "lessons", "tried", "solved", "studied"])
def test_a_damaged_file_of_learning_progress_is_set_aside(cruel_home, name, value):
    data = json.loads((SAMPLE.with_name("home-v1-coached") / "learning.json").read_bytes())
    (cruel_home / "learning.json").write_text(json.dumps(data | {name: value}))
    assert Store().learning() == Learning()
    assert len(list(cruel_home.glob("*.damaged"))) == 1


def test_the_daily_streak_takes_the_day_from_the_deal_number_if_a_result_has_no_daily_key(cruel_home):
    today = datetime.date.today()
    (cruel_home / "results").mkdir()
    for back, assisted in [(1, False), (2, True), (3, False), (5, False)]:
        day = today - datetime.timedelta(back)
        data = json.loads((SAMPLE / "results" / "1111111111111111.json").read_bytes())
        data |= {
            "deal": f"{day:%Y%m%d}001",
            "when": time.mktime(day.timetuple()) + 3600,
            "assisted": assisted,
        }
        (cruel_home / "results" / f"{back:016x}.json").write_text(json.dumps(data))
    total = statistics(Store().results.all())["cruel"]
    assert (total.daily_streak, total.daily_done) == (2, False)


def test_the_sample_folder_with_a_daily_deal_still_opens(cruel_home):
    shutil.copytree(SAMPLE.with_name("home-v1-daily"), cruel_home, dirs_exist_ok=True)
    player = Player(Store())
    assert player.resume_latest().progress.daily == datetime.date(2026, 12, 25)
    assert player.store.take_notices() == []


def test_a_save_without_a_daily_key_is_recognised_as_a_daily_deal_by_its_note(cruel_home):
    shutil.copytree(SAMPLE.with_name("home-v1-daily"), cruel_home, dirs_exist_ok=True)
    (path,) = cruel_home.glob("games/*.json")
    data = json.loads(path.read_bytes())
    del data["progress"]["daily"]
    path.write_text(json.dumps(data))
    assert resumed().progress.daily == datetime.date(2026, 12, 25)


def test_a_result_whose_text_cannot_be_encoded_does_not_stop_the_index(indexed, cruel_home):
    (cruel_home / "results.index").unlink()
    path = cruel_home / "results" / "1111111111111111.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"deal": "\ud800"}))
    assert len(Store().results.all()) == len(indexed)


def test_leaving_a_game_discards_only_the_saves_that_are_identical_to_it():
    for moves in ("2S-F", "4H-5H", "2S-F", "2S-F"):
        player = Player(Store())
        played(42, moves, player)
        player.close()
    assert [str(save.game.moves[0]) for save in Player(Store()).other_games()] == ["2S-F", "4H-5H"]


def test_a_win_discards_the_other_saves_of_its_game_and_no_others():
    player = Player(Store())
    for target, moves in [(42, "2S-F"), ("KS QS JS", "JS-F"), ("KS QS JS", "JS-F QS-F KS-F")]:
        played(target, moves, player)
    assert [save.game.deal for save in player.other_games()] == ["42"]


def test_reads_see_the_writes_that_a_full_disk_has_refused():
    player = Player(Store())
    with full_disk():
        played(42, "2S-F", player)
        player.begin(cruel.Game(7))
        player.change_settings(look="light")
        player.store.change_learning(Learning.with_lessons_offered)
        assert [save.game for save in player.other_games()] == [cruel.Game(42, moves="2S-F")]
        assert [result.deal for result in player.store.results.all()] == ["42"]
        assert player.store.settings().look == "light"
        assert player.store.learning().offered
