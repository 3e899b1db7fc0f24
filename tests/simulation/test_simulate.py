import copy
import math
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import cruel
import reference
from cruel._bulk.interval import wilson
from cruel._core import POLICIES

policies = pytest.mark.parametrize("policy", POLICIES)


def rows(result):
    return list(zip(result.won, result.cards_home, result.moves, result.redeals, strict=True))


def row_of(end, moves):
    moves = [str(move) for move in moves]
    return reference.is_won(end), 48 - len(reference.cards_of(end)), len(moves), moves.count("R")


@pytest.mark.parametrize(("rules", "wins"), [("cruel", 52_924), ("pysol", 158_090)])
def test_greedy_wins_its_share_of_the_first_million_deals(rules, wins):
    assert cruel.simulate(range(1, 1_000_001), rules=rules).won.sum() == wins


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_greedy_plays_as_the_reference_does(rules):
    first = 100 * reference.ALL_RULES.index(rules)
    result = cruel.simulate(range(first, first + 8), rules=str(rules))
    for index, row in enumerate(rows(result)):
        end, moves = reference.greedy(reference.deal(first + index, rules))
        assert row == row_of(end, moves)
        assert [str(move) for move in result.game(index).moves] == moves


def test_greedy_plays_on_from_any_position_under_its_own_rules():
    starts = [
        position
        for rules in ("cruel", "pysol", "reverse,build=alternate", "perseverance")
        for position in cruel.simulate([5], "random", rules=rules).game(0).positions[::3]
    ]
    assert rows(cruel.simulate(starts)) == [
        row_of(*reference.greedy(reference.of(start))) for start in starts
    ]


@policies
def test_every_game_replays_by_the_rules(policy):
    for number, rules in enumerate(reference.ALL_RULES):
        result = cruel.simulate([number], policy, rules=str(rules), seed=3)
        game = result.game(-1)
        assert game.deal == str(number)
        assert rows(result) == [
            row_of(reference.replay(reference.deal(number, rules), game.moves), game.moves)
        ]


@policies
def test_a_game_depends_only_on_its_start_and_the_seed(policy):
    deals = range(1, 301)
    expected = rows(cruel.simulate(deals, policy, seed=9, threads=1))
    assert rows(cruel.simulate(deals, policy, seed=9, threads=3)) == expected
    assert rows(cruel.simulate(deals[::-1], policy, seed=9)) == expected[::-1]
    assert rows(cruel.simulate([cruel.deal(deal) for deal in deals[100:]], policy, seed=9)) == expected[100:]


def test_random_takes_each_move_equally_often_over_seeds():
    start = cruel.deal(42)
    firsts = [cruel.simulate([start], "random", seed=seed).game(0).moves[0] for seed in range(600)]
    legal = start.legal_moves()
    expected = len(firsts) / len(legal)
    assert all(abs(firsts.count(move) - expected) < 4 * math.sqrt(expected) for move in legal)


def test_a_callable_that_plays_greedily_wins_the_same_deals():
    def by_reference(position):
        return reference.greedy_move(reference.of(position))

    result = cruel.simulate(range(60), by_reference, rules="pysol")
    assert result.won.any()
    assert list(result.cards_home) == list(cruel.simulate(range(60), rules="pysol").cards_home)
    assert result.policy == "by_reference"


def test_a_game_is_lost_at_the_third_visit_to_a_position():
    assert rows(cruel.simulate([1], lambda position: "R")) == [(False, 0, 2, 2)]


def test_a_game_is_lost_after_a_thousand_moves_with_no_card_home():
    seen = set()

    def wander(position):
        seen.add(position)
        moves = [move for move in position.legal_moves() if not move.is_foundation]
        return min(moves, key=lambda move: position.play(move) in seen, default=None)

    assert cruel.simulate(range(12), wander, rules="reverse,build=alternate,runs=true").moves.max() == 1000


def test_a_callable_resigns_with_none_and_is_not_asked_once_the_game_is_over():
    assert rows(cruel.simulate([1], lambda position: None)) == [(False, 0, 0, 0)]
    over = [cruel.Position.parse("-"), cruel.Position.parse("QS KS")]
    assert rows(cruel.simulate(over, pytest.fail)) == [(True, 48, 0, 0), (False, 46, 0, 0)]


@pytest.mark.parametrize(
    ("policy", "error"),
    [
        (lambda position: "KS-F", cruel.IllegalMoveError),
        (lambda position: "what", cruel.NotationError),
        (lambda position: 3, TypeError),
        (lambda position: 1 / 0, ZeroDivisionError),
    ],
)
def test_a_callable_that_fails_is_told_where(policy, error):
    with pytest.raises(error) as caught:
        cruel.simulate([42], policy)
    assert caught.value.__notes__ == ["while the policy played game 0, from 42"]


def test_a_callable_that_never_repeats_itself_still_replays_after_pickling():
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


def test_a_game_that_is_not_there_or_ends_otherwise_is_refused():
    result = cruel.simulate([1])
    for index in 1, -2, 10**30:
        with pytest.raises(IndexError):
            result.game(index)
    result.moves[0] += 1
    with pytest.raises(cruel.CruelError, match="no longer ends as recorded"):
        result.game(0)


@pytest.mark.parametrize(
    ("deals", "column"),
    [
        (range(2**64 - 1, 2**64 - 6, -2), [2**64 - 1, 2**64 - 3, 2**64 - 5]),
        ([2**64 - 1, np.int8(3)], [2**64 - 1, 3]),
        (np.array([8, 7], np.int16), [8, 7]),
        ([1, "pysol:24"], ["1", "pysol:24"]),
        (range(0), []),
    ],
)
def test_results_go_into_pandas(deals, column):
    result = cruel.simulate(deals)
    frame = pd.DataFrame(result.columns())
    assert list(frame["deal"]) == column
    assert list(frame.drop(columns="deal").itertuples(index=False, name=None)) == rows(result)


def test_the_summary_counts_and_averages():
    result = cruel.simulate(range(1, 1001))
    summary = result.summary()
    assert (summary.games, summary.won, summary.win_rate, summary.interval) == (
        1000,
        67,
        0.067,
        wilson(67, 1000),
    )
    means = result.cards_home.mean(), result.moves.mean(), result.redeals.mean()
    assert (summary.cards_home, summary.moves, summary.redeals) == pytest.approx(means)
    assert pickle.loads(pickle.dumps(summary)) == summary
    assert str(cruel.simulate([]).summary()) == "no games"


@pytest.mark.parametrize(("successes", "trials"), [(1, 2), (81, 263), (1, 29), (52_924, 10**6), (3, 10**12)])
def test_wilson_bounds_lie_196_of_their_own_deviations_from_the_estimate(successes, trials):
    scores = [(successes / trials - p) / math.sqrt(p * (1 - p) / trials) for p in wilson(successes, trials)]
    assert scores == pytest.approx([1.959964, -1.959964])


def test_wilson_reaches_the_ends_exactly():
    assert wilson(0, 0) == (0, 1)
    assert wilson(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert wilson(20, 20) == (pytest.approx(0.8389, abs=1e-4), 1)


def test_a_range_is_not_expanded():
    tracemalloc.start()
    result = cruel.simulate(range(500_000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.deals == range(500_000)
    assert peak < 7 * 500_000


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
def test_carefuls_games_never_change(rules, won, moves):
    games = cruel.simulate(range(1, 301), "careful", rules=rules)
    assert (games.won.sum(), games.moves.sum()) == (won, moves)
