"""Each move that loses a game is kept as a puzzle, and the statistics add up the habits behind them."""

import os
import shutil
from pathlib import Path
from threading import Event

import pytest
from click.testing import CliRunner

import cruel
from cruel.cli import main
from cruel.play.core import commands
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.learning.gathering import gather_mistakes
from cruel.play.core.learning.training import Training
from cruel.play.core.player import Player
from cruel.play.store import Store
from driver import Driver, days_later, full_disk, lost_game, play, stored_totals

SAMPLES = Path(__file__).parents[1] / "samples"
# In deal 1002 the second of these moves loses. Only a redeal after it makes the loss plain to see.
LOSING_LINE = "JD-QD 3D-4D"
BEFORE_THE_MISTAKE = cruel.deal(1002).play("JD-QD")
MINE = commands.StartPuzzle("mine")


def kept_moves():
    return [
        (puzzle.mistake.deal, puzzle.mistake.move, puzzle.mistake.habit) for puzzle in Store().puzzles.all()
    ]


def win(driver):
    driver.play(cruel.solve(driver.view.position).moves)


def statistics_of(driver):
    return driver.attempt(commands.ShowStatistics()).dialog.training


@pytest.mark.parametrize("front_end", FrontEnd)
@pytest.mark.parametrize(
    "way_back",
    [[], [commands.Restart()], [commands.Rewind()], [commands.Undo(), commands.Undo()]],
    ids=["abandoned", "restarted", "rewound", "undone"],
)
def test_a_losing_move_is_kept_however_the_game_goes_on(way_back, front_end):
    driver = Driver(1002, front_end=front_end)
    driver.play(LOSING_LINE)
    if way_back:
        driver.do(*way_back)
        win(driver)
    assert driver.do(commands.NewDeal("42"), MINE).position == BEFORE_THE_MISTAKE
    assert driver.view.title == "Puzzle, from your deal 1002"
    assert kept_moves() == [("1002", "3D-4D", "first_pile")]
    assert Store().lines.paths_latest_first() == []


def test_a_mistake_is_kept_once_however_often_its_line_is_played():
    driver = lost_game()
    driver.do(commands.Restart())
    driver.play(f"{LOSING_LINE} 2C-F")
    driver.do(commands.NewDeal("42"))
    assert len(kept_moves()) == 1


def test_a_game_without_a_losing_move_leaves_no_puzzle():
    driver = Driver(5)
    driver.play(driver.view.moves[:1])
    driver.do(commands.NewDeal("42"))
    win(driver)
    assert kept_moves() == []


def test_a_mistake_is_not_offered_as_a_puzzle_while_its_game_is_still_being_played():
    def is_hidden():
        training = Training(Store())
        return (training.puzzles_due, training.habits, training.recent_games) == (0, [], 0)

    # The loss is plain, so the mistake is gathered. But then the player takes the redeal back.
    driver = lost_game()
    assert not is_hidden()
    driver.do(commands.Undo())
    assert is_hidden()
    assert driver.do(MINE).mode == "game"

    other_window = Driver(42)
    assert other_window.do(MINE).mode == "game"
    other_window.controller.close()

    # The next run will resume this game.
    driver.controller.close()
    assert is_hidden()
    assert not Player(Store()).resume_latest().progress.assisted


def test_a_mistake_is_not_offered_as_a_puzzle_in_a_game_that_copies_its_position():
    driver = lost_game()
    driver.do(commands.Undo(), commands.Undo(), commands.EditPosition(), commands.PlayEntered())
    assert driver.view.position == BEFORE_THE_MISTAKE
    assert driver.do(MINE).mode == "game"
    assert driver.do(commands.NewDeal("42"), MINE).mode == "puzzle"


def test_a_window_offers_no_puzzle_from_its_own_game_even_if_that_has_been_open_for_days():
    driver = lost_game()
    driver.do(commands.Undo())
    os.utime(driver.player.session.path, (0, 0))
    Driver(42)
    assert driver.do(MINE).mode == "game"


def test_following_the_method_is_not_counted_as_a_habit():
    line = "2D-F 4S-5S R QH-KH JD-QD TD-JD 6D-7D 4H-5H 2H-F"
    assert cruel.play_method(46).moves[:9] == tuple(cruel.parse_moves(line))
    driver = Driver(46)
    driver.play(line)
    assert "You spoilt a move, as the method would here." in driver.do(commands.Why()).message.text
    assert "You followed the method" in driver.do(commands.Leave(), commands.Review()).message.text
    driver.do(commands.NewDeal("42"))
    assert kept_moves() == [("46", "2H-F", None)]


def test_skipping_a_puzzle_cycles_through_the_mistakes_that_are_due():
    driver = lost_game()
    driver.do(MINE, MINE)
    assert driver.said == "That was the only mistake that is due."
    driver.do(commands.NewDeal("500194"))
    driver.play("TS-JS 3S-4S")
    driver.do(commands.NewDeal("42"))
    first, second, third = (driver.do(MINE).position for _ in range(3))
    assert first == third != second


def test_mistakes_are_searched_for_in_the_background_except_in_plain_play():
    driver = Driver(1002, holds_searches=True)
    driver.play(f"{LOSING_LINE} R")
    driver.do(commands.NewDeal("42"))
    assert kept_moves() == []
    driver.finish_searches()
    assert len(kept_moves()) == 1

    plain = Driver(7, front_end=FrontEnd.PLAIN, holds_searches=True)
    assert plain.jobs == []


def test_a_mistake_is_still_found_after_a_cancelled_search_and_a_full_disk():
    driver = Driver(1002, holds_searches=True)
    driver.play(LOSING_LINE)
    driver.controller.close()
    cancelled = Event()
    cancelled.set()
    gather_mistakes(Store(), cancelled)
    with full_disk():
        gather_mistakes(Store(), Event())
    assert kept_moves() == []
    gather_mistakes(Store(), Event())
    assert len(kept_moves()) == 1


@pytest.mark.parametrize(
    "next_step", ["resumed", "dealt again and won", "undone before the kill", "undone by a script"]
)
def test_the_mistake_of_a_killed_window_is_found(next_step):
    front_end = FrontEnd.SCRIPT if next_step == "undone by a script" else FrontEnd.TERMINAL
    killed = Driver(1002, front_end=front_end, holds_searches=True)
    killed.play(LOSING_LINE)
    if next_step == "resumed":
        Player(Store()).resume_latest()
    elif next_step == "dealt again and won":
        win(Driver(1002, front_end=FrontEnd.SCRIPT))
    elif next_step == "undone before the kill":
        killed.do(commands.Undo(), play("2C-F"))
    else:
        killed.do(commands.Undo())
        Player(Store()).resume_latest()
    gather_mistakes(Store(), Event())
    assert len(kept_moves()) == 1


@pytest.mark.parametrize("is_open", [True, False], ids=["the open game", "another game"])
def test_a_puzzle_makes_its_unfinished_game_assisted(is_open):
    driver = lost_game()
    if not is_open:
        driver.do(commands.NewDeal("42"))
    driver.do(MINE, commands.Leave())
    if not is_open:
        driver.do(commands.ResumeListed(1))
    assert driver.do(commands.Restart()).is_assisted
    win(driver)
    assert stored_totals().assisted_wins == 1


def test_a_puzzle_leaves_its_game_unassisted_if_the_player_had_already_found_the_answer():
    driver = lost_game()
    driver.do(commands.Undo(), commands.Undo(), play("2C-F"), commands.NewDeal("42"))
    assert driver.do(MINE).mode == "puzzle"
    driver.do(commands.ResumeListed(1))
    win(driver)
    assert stored_totals().won == 1


def test_repeating_a_mistake_brings_its_puzzle_back_tomorrow_and_any_winning_move_solves_it():
    driver = lost_game()
    driver.do(MINE, play("3D-4D"))
    assert "You left pile 1 unguarded" in driver.said
    assert driver.do(MINE).mode == "game"
    with days_later(1):
        other_wins = set(cruel.analyse(BEFORE_THE_MISTAKE).winning) - {cruel.hint(BEFORE_THE_MISTAKE).move}
        driver.do(commands.StartPuzzle("first_pile"), play(other_wins.pop()))
        assert driver.said.endswith("In your game you played 3D on 4D.")
        assert statistics_of(driver).puzzles[0] == "Mistakes: 0 due, 0 coming back later, 1 put right."


def play_games(driver, outcomes):
    """Plays a game for each letter: "w" is won by the method, and "l" is lost by leaving pile 1 unguarded."""
    won_games = (game for game in map(cruel.play_method, range(1, 100)) if game.position.is_won)
    lost_games = (
        (deal, move)
        for deal in range(100, 2000)
        for move in cruel.deal(deal).legal_moves()
        if cruel.deal(deal).play(move).preview().blocker
        and (loss := cruel.explain(deal, move))
        and loss.habit == "first_pile"
    )
    for outcome in outcomes:
        if outcome == "w":
            game = next(won_games)
            deal, moves = game.deal, game.moves
        else:
            deal, move = next(lost_games)
            moves = [move]
        driver.do(commands.NewDeal(str(deal)))
        driver.play(moves)
    driver.do(commands.NewDeal("5"))


@pytest.mark.parametrize(
    ("outcomes", "line"),
    [
        ("lwl", "2 games, no trend yet"),
        ("lllwlw", "4 games, fading"),
        ("lwllwl", "4 games, steady"),
        ("wlwlll", "4 games, growing"),
    ],
)
def test_the_statistics_show_whether_a_habit_is_fading(outcomes, line):
    driver = Driver(5)
    play_games(driver, outcomes)
    report = statistics_of(driver)
    assert report.habits_heading == f"The habits that showed in your last {len(outcomes)} games:"
    assert report.habits == [f"Leaving pile 1 unguarded: {line}"]


def test_the_player_is_compared_with_the_method_on_the_same_deals():
    driver = Driver(5)
    play_games(driver, "wlll")
    deals = [result.deal for result in Store().results.all()]
    method_wins = cruel.simulate(deals, "method").summary().won
    assert 1 < method_wins < 4
    by_method = f"{method_wins} ({method_wins / 4:.0%})"
    expected = f"Of your last 4 deals you won 1 (25%) unassisted. The method wins {by_method}."
    assert statistics_of(driver).comparison == expected
    assert expected in CliRunner().invoke(main, ["stats"]).stdout
    assert "istake" not in CliRunner().invoke(main, ["stats", "--rules", "pysol"]).stdout


def test_the_next_step_goes_from_the_mistake_to_its_lesson_and_then_to_puzzles_on_its_habit():
    driver = Driver(1002)
    assert statistics_of(driver).next_step.command == commands.StartLesson(1)
    driver.play(f"{LOSING_LINE} R")
    assert statistics_of(driver).next_step.command == MINE
    driver.do(MINE, play("2C-F"))
    assert statistics_of(driver).next_step.command == commands.StartLesson(4)
    driver.do(commands.StartLesson(4), play("7C-F"), commands.StepForward(), play("R"))
    assert statistics_of(driver).next_step.command == commands.StartPuzzle("first_pile")


def test_the_menus_are_short():
    driver = Driver()
    for command, most_rows in [(commands.OpenMainMenu(), 8), (commands.OpenLearnMenu(), 4)]:
        rows = driver.attempt(command).dialog.rows
        assert sum(hasattr(row, "label") for row in rows) <= most_rows


def test_a_game_that_was_lost_with_an_earlier_release_leaves_its_mistake(cruel_home):
    shutil.copytree(SAMPLES / "home-v1-lost", cruel_home, dirs_exist_ok=True)
    assert Driver().do(MINE).position == BEFORE_THE_MISTAKE
    assert kept_moves() == [("1002", "3D-4D", "first_pile")]


def test_the_sample_files_of_lines_and_puzzles_still_open(cruel_home):
    shutil.copytree(SAMPLES / "home-v1-mistakes", cruel_home, dirs_exist_ok=True)
    store = Store()
    failed, mistake = store.puzzles.all()
    assert (failed.mistake, failed.failures, str(failed.due)) == (None, 2, "2026-12-30")
    assert failed.position.redeals_left == 1
    assert (mistake.position, mistake.mistake.move, mistake.due) == (BEFORE_THE_MISTAKE, "3D-4D", None)

    gather_mistakes(store, Event())
    assert store.puzzles.all()[0].mistake.deal == "500194"
    assert store.take_notices() == []


@pytest.mark.parametrize(
    ("pattern", "true_text", "false_text"),
    [
        ("puzzles/2222*", "3D-4D", "KH-F"),
        ("puzzles/2222*", '"1002"', '"\\u001b[2J"'),
        ("lines/*", "3S-4S", "KS-F"),
    ],
)
def test_a_damaged_puzzle_or_line_is_set_aside(cruel_home, pattern, true_text, false_text):
    shutil.copytree(SAMPLES / "home-v1-mistakes", cruel_home, dirs_exist_ok=True)
    (path,) = cruel_home.glob(pattern)
    path.write_text(path.read_text().replace(true_text, false_text))
    result = CliRunner().invoke(main, ["stats"])
    assert result.exit_code == 0
    assert "A damaged file was set aside" in result.stderr
    assert not path.exists()
