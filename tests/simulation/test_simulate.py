"""`simulate` plays whole games by a built-in policy or by a function, and records how each one ends."""

import copy
import math
import pickle
import tracemalloc
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import cruel
import reference
from constants import GREEDY_WINS_IN_A_MILLION, GREEDY_WINS_IN_A_THOUSAND, LAST_DEAL
from cruel._bulk.interval import wilson
from cruel._core import POLICIES

for_each_policy = pytest.mark.parametrize("policy", POLICIES)


class Outcome(NamedTuple):
    won: bool
    cards_home: int
    moves: int
    redeals: int


def outcomes(simulation):
    columns = (simulation.won, simulation.cards_home, simulation.moves, simulation.redeals)
    return [Outcome(*row) for row in zip(*columns, strict=True)]


def outcome_of(end, moves):
    """The outcome of a game whose moves end in that reference position."""
    moves = [str(move) for move in moves]
    return Outcome(reference.is_won(end), reference.cards_home(end), len(moves), moves.count("R"))


@pytest.mark.parametrize(("rules", "wins"), GREEDY_WINS_IN_A_MILLION.items())
def test_greedy_wins_its_share_of_the_first_million_deals(rules, wins):
    assert cruel.simulate(range(1, 1_000_001), "greedy", rules=rules).won.sum() == wins


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_greedy_plays_as_the_reference_does(rules):
    # Each set of rules gets deals of its own.
    first = 100 * reference.ALL_RULES.index(rules)
    result = cruel.simulate(range(first, first + 8), "greedy", rules=str(rules))
    for index, outcome in enumerate(outcomes(result)):
        end, moves = reference.greedy(reference.deal(first + index, rules))
        assert outcome == outcome_of(end, moves)
        assert [str(move) for move in result.game(index).moves] == moves


def test_greedy_plays_on_from_any_position_under_its_own_rules():
    starts = [
        position
        for rules in ("cruel", "pysol", "reverse,build=alternate", "perseverance")
        for position in cruel.simulate([5], "random", rules=rules).game(0).positions[::3]
    ]
    expected = [outcome_of(*reference.greedy(reference.of(start))) for start in starts]
    assert outcomes(cruel.simulate(starts, "greedy")) == expected


@for_each_policy
def test_every_game_replays_by_the_rules(policy):
    for number, rules in enumerate(reference.ALL_RULES):
        result = cruel.simulate([number], policy, rules=str(rules), seed=3)
        game = result.game(-1)
        assert game.deal == str(number)
        end = reference.replay(reference.deal(number, rules), game.moves)
        assert outcomes(result) == [outcome_of(end, game.moves)]


@for_each_policy
def test_a_game_depends_only_on_its_start_and_the_seed(policy):
    deals = range(1, 301)
    expected = outcomes(cruel.simulate(deals, policy, seed=9, threads=1))
    assert outcomes(cruel.simulate(deals, policy, seed=9, threads=3)) == expected
    assert outcomes(cruel.simulate(deals[::-1], policy, seed=9)) == expected[::-1]
    assert (
        outcomes(cruel.simulate([cruel.deal(deal) for deal in deals[100:]], policy, seed=9)) == expected[100:]
    )


def test_random_takes_each_move_equally_often_over_seeds():
    start = cruel.deal(42)
    first_moves = [cruel.simulate([start], "random", seed=seed).game(0).moves[0] for seed in range(600)]
    legal = start.legal_moves()
    expected = len(first_moves) / len(legal)
    # The standard deviation of such a count is a little under its square root.
    tolerance = 4 * math.sqrt(expected)
    assert all(abs(first_moves.count(move) - expected) < tolerance for move in legal)


def test_a_callable_that_plays_greedily_wins_the_same_deals():
    def by_reference(position):
        return reference.greedy_move(reference.of(position))

    result = cruel.simulate(range(60), by_reference, rules="pysol")
    assert result.won.any()
    assert list(result.cards_home) == list(cruel.simulate(range(60), "greedy", rules="pysol").cards_home)
    assert result.policy == "by_reference"


def test_a_game_is_lost_at_the_third_visit_to_a_position():
    # A redeal of a fresh deal changes nothing, so the second one makes the third visit.
    result = cruel.simulate([1], lambda position: "R")
    assert outcomes(result) == [Outcome(won=False, cards_home=0, moves=2, redeals=2)]


def test_a_game_is_lost_after_a_thousand_moves_with_no_card_home():
    seen = set()

    def wander(position):
        """Never send a card home, and prefer a move to a position that has not been seen."""
        seen.add(position)
        moves = [move for move in position.legal_moves() if not move.is_foundation]
        return min(moves, key=lambda move: position.play(move) in seen, default=None)

    assert cruel.simulate(range(12), wander, rules="reverse,build=alternate,runs=true").moves.max() == 1000


def test_a_callable_resigns_by_returning_none():
    result = cruel.simulate([1], lambda position: None)
    assert outcomes(result) == [Outcome(won=False, cards_home=0, moves=0, redeals=0)]


def test_a_callable_is_not_asked_once_the_game_is_over():
    def fail(position):
        pytest.fail(f"the policy was asked about {position}")

    won = cruel.Position.parse("-")
    stuck = cruel.Position.parse("QS KS")
    assert outcomes(cruel.simulate([won, stuck], fail)) == [
        Outcome(won=True, cards_home=48, moves=0, redeals=0),
        Outcome(won=False, cards_home=46, moves=0, redeals=0),
    ]


@pytest.mark.parametrize(
    ("policy", "error"),
    [
        (lambda position: "KS-F", cruel.IllegalMoveError),
        (lambda position: "what", cruel.NotationError),
        (lambda position: 3, TypeError),
        (lambda position: 1 / 0, ZeroDivisionError),
    ],
)
def test_an_error_from_a_callable_gets_a_note_that_names_the_game(policy, error):
    with pytest.raises(error) as caught:
        cruel.simulate([42], policy)
    assert caught.value.__notes__ == ["while the policy played game 0, from 42"]


def test_the_games_of_a_random_callable_still_replay_after_pickling():
    rng = np.random.default_rng(1)
    result = cruel.simulate(range(20), lambda position: rng.choice(position.legal_moves()))
    loaded = pickle.loads(pickle.dumps(result))
    assert loaded == result == copy.deepcopy(result)
    assert [len(loaded.game(index).moves) for index in range(20)] == list(result.moves)


def test_an_unknown_policy_is_refused_even_with_no_deals():
    with pytest.raises(ValueError, match='no policy "best": choose from random, greedy'):
        cruel.simulate([], "best")


@pytest.mark.parametrize("deals", [[4, 5], np.array([4, 5])], ids=["list", "array"])
def test_games_replay_after_the_caller_changes_the_deals(deals):
    result = cruel.simulate(deals)
    deals[0] = 6
    assert result.game(0).deal == "4"


def test_a_game_that_is_not_there_is_refused():
    result = cruel.simulate([1])
    for index in 1, -2, 10**30:
        with pytest.raises(IndexError):
            result.game(index)


def test_a_game_whose_replay_differs_from_its_record_is_refused():
    result = cruel.simulate([1])
    result.moves[0] += 1
    with pytest.raises(cruel.CruelError, match="no longer ends as recorded"):
        result.game(0)


@pytest.mark.parametrize(
    ("deals", "column"),
    [
        (range(LAST_DEAL, LAST_DEAL - 5, -2), [LAST_DEAL, LAST_DEAL - 2, LAST_DEAL - 4]),
        ([LAST_DEAL, np.int8(3)], [LAST_DEAL, 3]),
        (np.array([8, 7], np.int16), [8, 7]),
        ([1, "pysol:24"], ["1", "pysol:24"]),
        (range(0), []),
    ],
)
def test_results_go_into_pandas(deals, column):
    result = cruel.simulate(deals)
    frame = pd.DataFrame(result.columns())
    assert list(frame["deal"]) == column
    assert list(frame.drop(columns="deal").itertuples(index=False, name=None)) == outcomes(result)


def test_the_summary_counts_and_averages():
    result = cruel.simulate(range(1, 1001), "greedy")
    summary = result.summary()
    assert summary.games == 1000
    assert summary.won == GREEDY_WINS_IN_A_THOUSAND
    assert summary.win_rate == GREEDY_WINS_IN_A_THOUSAND / 1000
    assert summary.interval == wilson(GREEDY_WINS_IN_A_THOUSAND, 1000)
    means = result.cards_home.mean(), result.moves.mean(), result.redeals.mean()
    assert (summary.cards_home, summary.moves, summary.redeals) == pytest.approx(means)
    assert pickle.loads(pickle.dumps(summary)) == summary


def test_the_summary_of_no_games_says_so():
    assert str(cruel.simulate([]).summary()) == "no games"


@pytest.mark.parametrize(("successes", "trials"), [(1, 2), (81, 263), (1, 29), (52_924, 10**6), (3, 10**12)])
def test_each_end_of_the_wilson_interval_is_its_own_95_percent_margin_from_the_estimate(successes, trials):
    def z_score(true_rate):
        standard_error = math.sqrt(true_rate * (1 - true_rate) / trials)
        return (successes / trials - true_rate) / standard_error

    z_for_95_percent = 1.959964
    low, high = wilson(successes, trials)
    assert z_score(low) == pytest.approx(z_for_95_percent)
    assert z_score(high) == pytest.approx(-z_for_95_percent)


def test_the_wilson_interval_reaches_0_and_1_exactly():
    assert wilson(0, 0) == (0, 1)
    assert wilson(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert wilson(20, 20) == (pytest.approx(0.8389, abs=1e-4), 1)


def test_a_range_of_deals_is_not_turned_into_an_array():
    tracemalloc.start()
    result = cruel.simulate(range(500_000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.deals == range(500_000)
    # The results take 7 bytes a game. An array of the deal numbers would take 8 more.
    assert peak < 8 * 500_000


@pytest.mark.parametrize(
    ("rules", "won", "moves"),
    [
        ("cruel", 202, 24633),
        ("pysol", 275, 25396),
        ("perseverance", 57, 15302),
        ("build=alternate", 99, 27075),
        ("pysol,max_redeals=3", 17, 12332),
        ("pysol,build=alternate", 133, 21828),
    ],
)
def test_the_games_of_the_careful_policy_never_change(rules, won, moves):
    games = cruel.simulate(range(1, 301), "careful", rules=rules)
    assert (games.won.sum(), games.moves.sum()) == (won, moves)
