"""Puzzles, from deals and from the player's own games. conftest.py seeds the choice of deals."""

import random

import pytest

import cruel
from cruel.play.core import commands
from cruel.play.store import Store
from driver import Driver, play, stored_totals


@pytest.fixture(scope="module")
def lost_game_with_a_puzzle():
    """A game that the greedy policy lost at the very position of the game's puzzle."""
    simulation = cruel.simulate(range(1, 60))
    for game in map(simulation.game, range(59)):
        puzzle = cruel.puzzle(game)
        if puzzle and not game.position.is_won and puzzle.position.play(puzzle.move) not in game.positions:
            return game
    pytest.fail("none of these games has such a puzzle")


def line_to_the_puzzle(game):
    return game.moves[: game.positions.index(cruel.puzzle(game).position)]


def test_the_same_seed_gives_the_same_puzzle():
    positions = []
    for seed in (1, 1, 2):
        random.seed(seed)
        positions.append(Driver().do(commands.StartPuzzle()).position)
    assert positions[0] == positions[1] != positions[2]


def test_a_puzzle_explains_a_wrong_try_and_counts_only_the_first_try():
    driver = Driver()
    position = driver.do(commands.StartPuzzle("medium")).position
    (right_move,) = cruel.analyse(position).winning
    assert driver.do(play(right_move)).message.tone == "good"

    position = driver.press("Enter").position
    analysis = cruel.analyse(position)
    (right_move,) = analysis.winning
    wrong_move = analysis.losing[0]
    assert driver.do(play(wrong_move)).position == position
    assert str(cruel.explain(position, wrong_move)) in driver.said
    assert driver.do(commands.Why()).suggested_move == wrong_move
    assert driver.do(commands.Leave(), play(right_move)).message.tone == "good"

    learning = Store().learning()
    assert (learning.tried, learning.solved) == ({"medium": 2}, {"medium": 1})


def test_a_lost_game_comes_back_once_as_a_puzzle(lost_game_with_a_puzzle):
    game = lost_game_with_a_puzzle
    driver = Driver(game.deal, blocker_warning=False)
    driver.play(game.moves)
    view = driver.do(commands.NewDeal("42"), commands.StartPuzzle())
    assert f"from your deal {game.deal}" in view.title
    assert view.position in game.positions

    view = driver.do(commands.Leave(), commands.StartPuzzle("mine"))
    assert view.mode == "game"
    assert "None of your" in driver.said


@pytest.mark.parametrize("is_open", [True, False], ids=["the open game", "another game"])
@pytest.mark.parametrize(
    ("last_move", "is_assisted"), [("the right one", False), ("a wrong one", True), ("none", True)]
)
def test_a_puzzle_assists_its_game_only_if_it_gives_something_away(
    lost_game_with_a_puzzle, monkeypatch, is_open, last_move, is_assisted
):
    game = lost_game_with_a_puzzle
    puzzle = cruel.puzzle(game)
    line = line_to_the_puzzle(game)
    # Playing on could bring a new puzzle into the game, and this test is about this one.
    monkeypatch.setattr(cruel, "puzzle", lambda *arguments, **limits: puzzle)

    driver = Driver(game.deal, blocker_warning=False)
    # This makes the game count as played even if the puzzle is its first position.
    driver.play(game.moves[:1])
    driver.do(commands.Undo())
    driver.play(line)
    if last_move == "the right one":
        driver.play([puzzle.move])
    elif last_move == "a wrong one":
        driver.play([game.moves[len(line)]])

    if not is_open:
        driver.do(commands.NewDeal("42"))
    assert driver.do(commands.StartPuzzle("mine")).position == puzzle.position
    driver.do(commands.Leave())
    if not is_open:
        driver.do(commands.ResumeListed(1))

    if last_move == "a wrong one":
        driver.do(commands.Undo())
    assert driver.play(cruel.solve(driver.view.position).moves).is_assisted == is_assisted
    assert stored_totals().assisted_wins == int(is_assisted)
