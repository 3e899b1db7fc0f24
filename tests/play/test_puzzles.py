"""Puzzles from deals, and how a failed one comes back. conftest.py seeds the choice of deals."""

import random

import pytest

import cruel
from cruel.play.core import commands
from cruel.play.core.learning.method import HABITS
from cruel.play.store import Store
from driver import Driver, days_later, play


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
    assert Store().puzzles.all() == []

    position = driver.press("Enter").position
    analysis = cruel.analyse(position)
    (right_move,) = analysis.winning
    wrong_move = analysis.losing[0]
    assert driver.do(play(wrong_move)).position == position
    assert str(cruel.explain(position, wrong_move)) in driver.said
    assert driver.do(commands.Why()).suggested_move == wrong_move
    assert driver.do(commands.Leave(), play(right_move)).message.text.endswith("comes back tomorrow.")

    learning = Store().learning()
    assert (learning.tried, learning.solved) == ({"medium": 2}, {"medium": 1})


def test_a_failed_puzzle_comes_back_at_growing_intervals_until_it_is_solved():
    driver = Driver()
    position = driver.do(commands.StartPuzzle("easy"), commands.ShowAnswer()).position
    day = 0
    for wait in (1, 3, 7, 14, 30, 30):
        day += wait
        with days_later(day - 1):
            assert driver.do(commands.StartPuzzle("mine")).mode == "game"
            assert "The next comes back tomorrow" in driver.said
        with days_later(day):
            assert driver.do(commands.StartPuzzle(), commands.ShowAnswer()).position == position
            driver.do(commands.Leave())

    with days_later(day + 30):
        driver.do(commands.StartPuzzle("mine"), play(cruel.hint(position).move))
    with days_later(day + 1000):
        assert driver.do(commands.StartPuzzle("mine")).mode == "game"
    assert Store().learning().tried == {"easy": 1}


def test_a_puzzle_on_pile_1_uses_the_default_rules_if_the_players_rules_cannot_block_it():
    driver = Driver()
    view = driver.do(commands.ChooseRules(cruel.Rules.parse("pysol")), commands.StartPuzzle("first_pile"))
    assert (view.mode, view.position.rules) == ("puzzle", cruel.Rules())


@pytest.mark.parametrize("habit", HABITS)
def test_a_puzzle_chosen_by_habit_is_solved_by_the_method_and_failed_by_the_habit(habit):
    view = Driver().do(commands.StartPuzzle(habit))
    assert HABITS[habit].title.lower() in view.title
    analysis = cruel.analyse(view.position)
    assert analysis.winning == (cruel.look_ahead(view.position)[0].move,)
    assert habit in {cruel.explain(view.position, move).habit for move in analysis.losing}
