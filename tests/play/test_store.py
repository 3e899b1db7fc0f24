import json
import shutil
from pathlib import Path

import pytest

import cruel
from cruel.play.player import Player
from cruel.play.store import folder as folder_module
from cruel.play.store.folder import Folder
from cruel.play.store.results import Statistics, load_statistics
from cruel.play.store.settings import Settings
from seat import game_of

SAMPLE = Path(__file__).parents[1] / "samples" / "home-v1"
KINDS = ["settings.json", "games/*.json", "results/1111*.json"]


def played(target, moves, player=None):
    session = (player or Player(Folder())).begin(game_of(target))
    for move in cruel.parse_moves(moves):
        session.play(move)
    return session


def resumed():
    return Player(Folder()).resume_latest()


def total():
    return load_statistics(Folder())["cruel"]


def use_everything():
    player = Player(Folder())
    player.resume_latest()
    played("KS QS", "QS-F KS-F", player)
    player.change(preview=True)
    load_statistics(player.folder)
    return player.folder.take_notices()


@pytest.fixture
def sample(cruel_home):
    return shutil.copytree(SAMPLE, cruel_home, dirs_exist_ok=True)


def test_the_frozen_sample_reads(sample):
    player = Player(Folder())
    assert player.settings == Settings(rules="pysol", deals="hard", look="light", preview=True)
    session = player.resume_latest()
    assert session.game.to_dict()["moves"] == ["2S-F", "4H-5H"]
    assert session.game.to_dict()["undone"] == ["R"]
    assert (session.progress.seconds, session.progress.assisted) == (15.5, True)
    assert total() == Statistics(3, 1, 1, 1, 1, 212.4, 96)
    assert player.folder.take_notices() == []


@pytest.mark.parametrize("kind", [*KINDS, "progress"])
def test_a_newer_file_is_refused_and_left_untouched(sample, kind):
    path = next(sample.glob("games/*.json" if kind == "progress" else kind))
    data = json.loads(path.read_bytes())
    data.get(kind, data)["version"] = 2
    path.write_text(text := json.dumps(data))
    (notice,) = use_everything()
    assert path.name in notice and "newer cruel" in notice
    assert path.read_text() == text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", [b"", b"[" * 10**5, b"\xff\x00", b"null", b'{"format": 1}'], ids=len)
def test_a_damaged_file_is_set_aside(sample, kind, damage):
    path = next(sample.glob(kind))
    path.write_bytes(damage)
    (notice,) = use_everything()
    (aside,) = sample.rglob("*.damaged")
    assert aside.name in notice and aside.read_bytes() == damage


@pytest.mark.parametrize("kind", KINDS)
def test_no_value_in_any_field_stops_the_game(sample, kind):
    path = next(sample.glob(kind))
    original = path.read_bytes()
    for name in json.loads(original).get("progress", json.loads(original)).keys() - {"deal"}:
        for value in ([], -1, float("nan"), "../\x1b\ud800"):
            data = json.loads(original)
            data.get("progress", data)[name] = value
            path.write_text(json.dumps(data))
            player = Player(Folder())
            player.other_games()
            load_statistics(player.folder)
            (notice,) = player.folder.take_notices()
            assert "set aside" in notice and notice.isprintable()


def test_a_folder_that_cannot_be_written_warns_once_and_the_game_goes_on(tmp_path):
    (tmp_path / "file").touch()
    player = Player(Folder(tmp_path / "file" / "home"))
    assert played("KS QS", "QS-F KS-F", player).position.is_won
    player.change(look="light")
    (notice,) = player.folder.take_notices()
    assert "Cannot save" in notice and player.settings.look == "light"


def test_every_move_is_an_ordinary_saved_game_at_once():
    session = played(42, "2S-F R")
    assert cruel.Game.load(session.path) == session.game


def test_other_deals_keep_unfinished_games_and_drop_the_rest(cruel_home):
    player = Player(Folder())
    for target, moves in [(42, "2S-F"), (1, ""), ("KS QS", "QS-F KS-F"), (42, "4H-5H"), (2, "")]:
        played(target, moves, player)
    assert [str(save.game.moves[0]) for save in player.other_games()] == ["4H-5H", "2S-F"]
    assert len(list(cruel_home.glob("games/*"))) == 3


def test_two_windows_on_one_game_keep_both_lines_and_count_it_once():
    first = played("KS QS JS / KH QH", "JS-F")
    second = resumed()
    first.play(cruel.Move("QS-F"))
    second.play(cruel.Move("QH-F"))
    lines = {str(save.game.moves[1]) for save in Player(Folder()).other_games()}
    assert lines == {"QS-F", "QH-F"}
    for session in (first, second):
        while not session.position.is_won:
            session.play(session.position.legal_moves()[0])
    assert (total().played, total().won) == (1, 1)


def test_two_windows_keep_each_others_settings():
    first, second = Player(Folder()), Player(Folder())
    first.change(look="light")
    second.change(preview=True)
    assert Player(Folder()).settings == Settings(look="light", preview=True)


def test_a_game_counts_once_and_stays_assisted_however_it_is_begun_again():
    played("KS QS", "QS-F").note_help(cruel.Verdict.WINNABLE)
    resumed().go_back_to(0)
    session = played("KS QS", "QS-F KS-F")
    session.undo()
    session.redo()
    assert total() == Statistics(played=1, assisted_wins=1)


def test_a_streak_ends_only_when_a_game_is_left_for_another():
    for suit in "SH":
        played(f"K{suit} Q{suit}", f"Q{suit}-F K{suit}-F")
    played(42, "2S-F")
    assert (total().played, total().streak) == (3, 2)
    played("KD QD", "QD-F KD-F")
    assert total() == Statistics(played=4, won=3, streak=1, best_streak=2)


def test_a_long_game_writes_in_proportion_and_survives_a_torn_line(monkeypatch, cruel_home):
    written = []
    monkeypatch.setattr(
        folder_module, "write_atomically", lambda p, data: written.append(p.write_bytes(data))
    )
    session = Player(Folder()).begin(cruel.Game(42, moves="R " * 600))
    written.clear()
    for _ in range(5_000):
        session.play(cruel.Move("R"))
    session.go_back_to(4_000)
    session.play(cruel.Move("2S-F"))
    assert sum(written) < 30 * 5_000
    (journal,) = cruel_home.glob("games/*.journal")
    journal.write_bytes(journal.read_bytes() + b'["4H-')
    assert resumed().game == session.game
    assert len(list(cruel_home.glob("games/*"))) == 1
    session.undo()
    assert cruel.Game.load(session.path) == session.game


def test_a_damaged_journal_is_set_aside_and_its_sound_part_kept(sample):
    journal = next(sample.glob("games/*.journal"))
    journal.write_text('["4H-5H", 1]\n["KS-F", 2]\n')
    assert len(resumed().game.moves) == 2
    assert len(list(sample.glob("games/*.damaged"))) == 1
