"""How games are counted in the statistics, on a working disk and on a full one."""

import datetime
import itertools
import random
import time
from contextlib import nullcontext

import pytest
from msgspec.structs import replace

import cruel
from cruel.play.core import commands
from cruel.play.core.player import Player
from cruel.play.core.statistics import GradeTotal, statistics
from cruel.play.store import Store
from driver import Driver, full_disk, play, stored_totals


def test_a_win_is_counted_under_its_difficulty_and_its_redeals_are_compared_with_par():
    victory = Driver().play(cruel.solve(42, minimise="redeals").moves).victory
    assert "1 redeal (par 1)" in victory.summary
    assert "At par!" in victory.records
    total = stored_totals()
    assert (total.win_rate, total.at_par) == (1, 1)
    assert total.by_difficulty == {cruel.difficulty(42): GradeTotal(played=1, won=1)}


@pytest.mark.parametrize("was_shown", [False, True])
def test_a_deal_once_won_or_shown_earns_no_more_records(was_shown):
    driver = Driver()
    daily = commands.NewDeal("daily")
    line = cruel.solve(driver.do(daily).position).moves
    if was_shown:
        driver.do(commands.Solution(), commands.Leave(), commands.NewDeal("7"))
    for _ in range(3):
        driver.do(daily)
        driver.play(line)

    total = stored_totals()
    wins = 0 if was_shown else 1
    assert (total.won, total.streak, total.daily_streak) == (wins, wins, wins)
    assert total.daily_done
    assert (total.best_seconds is None) == was_shown
    assert str(datetime.date.today()) in driver.view.title


def test_the_victory_screen_counts_a_win_that_a_full_disk_could_not_store():
    driver = Driver()
    with full_disk():
        victory = driver.play(cruel.solve(42).moves).victory
    assert "Won 1 of 1 · streak 1" in victory.records


@pytest.mark.parametrize("first_try", ["a hint", "a win"])
def test_a_full_disk_does_not_forget_the_first_try_at_a_deal(first_try):
    driver = Driver()
    line = cruel.solve(42).moves
    with full_disk():
        if first_try == "a hint":
            driver.do(commands.Hint())
        else:
            driver.play(line)
        driver.do(commands.NewDeal("42"), play("2S-F"), commands.NewDeal("42"))
        assert driver.play(line).is_assisted
    driver.controller.close()

    total = stored_totals()
    expected = (1, 0, 1) if first_try == "a hint" else (2, 1, 1)
    assert (total.played, total.won, total.assisted_wins) == expected
    assert Player(Store()).other_games() == []


def play_at_random(seed, *, disk_fills):
    """Plays small games in a muddle. Returns what the player is shown on the way, and what is stored."""
    chance = random.Random(seed)
    layouts = ["KS QS / KH", "KD QD JD", "TS JS KH / KS QS / KD"]
    driver = Driver(layouts[0])
    shown = []
    for _ in range(40):
        choices = [
            *([commands.Paste(layout.encode()), commands.PlayEntered()] for layout in layouts),
            *([commands.Play(move)] for move in driver.view.moves),
            [commands.Finish()],
            [commands.Undo()],
            [commands.Hint()],
            [commands.ResumeListed(1)],
            [commands.ResumeListed(2)],
            [commands.ToggleWarning()],
        ]
        steps = chance.choice(choices)
        is_full = chance.random() < 0.8
        with full_disk() if is_full and disk_fills else nullcontext():
            for command in steps:
                driver.attempt(command)
        view = driver.view
        shown.append((view.piles, view.is_assisted, view.victory and view.victory.records[:1]))
    driver.controller.close()

    later = Player(Store())
    totals = [replace(total, best_seconds=None) for total in statistics(later.store.results.all()).values()]
    games = [(save.game.to_dict(), save.progress.assisted) for save in later.other_games()]
    return shown, totals, sorted(games, key=str), later.settings


@pytest.mark.parametrize("seed", range(12))
def test_random_play_has_the_same_outcome_whether_or_not_the_disk_keeps_filling_up(
    seed, tmp_path, monkeypatch
):
    # Games are ordered by time, and on some systems the real clock ticks less often than these games change.
    milliseconds = itertools.count(int(time.time()) * 1000)
    monkeypatch.setattr(time, "time", lambda: next(milliseconds) / 1000)
    monkeypatch.setattr(time, "time_ns", lambda: next(milliseconds) * 1_000_000)

    expected = play_at_random(seed, disk_fills=False)
    monkeypatch.setenv("CRUEL_HOME", str(tmp_path))
    assert play_at_random(seed, disk_fills=True) == expected
