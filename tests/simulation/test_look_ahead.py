"""A user's policy can look ahead, avoid loops, play at random and resign, and each game says why it ended."""

import copy
import pickle
from collections import Counter, defaultdict

import numpy as np
import pytest

import cruel
import reference
from constants import REDEAL
from cruel._bulk import pool


def without_gaps(position):
    """What a simulation compares to tell whether it has been in a position before."""
    return tuple(pile for pile in position.piles if pile), position.redeals_left


def first_action(snapshot):
    return snapshot.masks.argmax(axis=1)


@pytest.mark.parametrize("rules", reference.ALL_RULES[::7], ids=str)
def test_a_snapshot_knows_its_positions_its_games_and_where_they_have_been(rules, monkeypatch):
    # Only three of the six games are in play at once, so rows are used again for later games.
    monkeypatch.setattr(pool, "ROWS", 3)
    rng = np.random.default_rng(0)
    positions_by_game = defaultdict(list)

    def choose(snapshot):
        assert snapshot.batch.observe() == snapshot
        expected = np.zeros_like(snapshot.revisits)
        for row, (game, position) in enumerate(zip(snapshot.games, snapshot.batch, strict=True)):
            positions_by_game[game].append(position)
            visits = Counter(map(without_gaps, positions_by_game[game]))
            for move in position.legal_moves():
                expected[row, position.action(move)] = visits[without_gaps(position.play(move))]
        assert np.array_equal(snapshot.revisits, expected)
        return (snapshot.masks + rng.random(snapshot.masks.shape)).argmax(axis=1)

    games = cruel.simulate(range(3), cruel.Batched(choose), rules=str(rules), repeats=2)
    for index in range(len(games)):
        assert tuple(positions_by_game[index]) == games.game(index).positions[:-1]


def test_games_are_numbered_across_threads():
    deals = range(1, 5001)
    starts = cruel.Batch(deals).keys()
    first_keys = {}

    def choose(snapshot):
        for game, key in zip(snapshot.games.tolist(), snapshot.batch.keys(), strict=True):
            first_keys.setdefault(game, key)
        return np.full(len(snapshot.games), cruel.Batched.RESIGN)

    games = cruel.simulate(deals, cruel.Batched(choose), threads=2)
    assert sorted(first_keys) == list(np.flatnonzero(games.endings == "resigned"))
    assert all(starts[game] == key for game, key in first_keys.items())


def test_changing_a_snapshots_batch_does_not_change_the_games():
    def choose(snapshot):
        snapshot.batch.step(first_action(snapshot))
        return first_action(snapshot)

    games = cruel.simulate(range(20), cruel.Batched(choose, "first"))
    assert games == cruel.simulate(range(20), cruel.Batched(first_action, "first"))


def test_a_kept_snapshot_has_what_was_read_in_time_and_refuses_the_rest():
    kept = []

    def choose(snapshot):
        kept.append(snapshot)
        return first_action(snapshot.batch.observe())

    cruel.simulate([42], cruel.Batched(choose))
    assert kept[0].batch[0] == cruel.deal(42)
    with pytest.raises(AttributeError, match="moved on"):
        _ = kept[0].revisits
    assert pickle.loads(pickle.dumps(kept[0])) == copy.deepcopy(kept[0]) == cruel.Batch([42]).observe()
    with pytest.raises(AttributeError, match="only the snapshot that a Batched policy is given"):
        _ = cruel.Batch([42]).observe().games


@pytest.mark.parametrize("rules", reference.ALL_RULES[::7], ids=str)
def test_weighted_counts_revisits(rules):
    visits = Counter()

    def score(position, move):
        return 5 * move.is_foundation - move.is_redeal - 3 * visits[without_gaps(position.play(move))]

    def best_move(position):
        visits[without_gaps(position)] += 1
        return max(position.legal_moves(), key=lambda move: score(position, move))

    weighted = cruel.simulate(range(5), cruel.Weighted(home=5, redeal=-1, revisits=-3), rules=str(rules))
    for deal in range(5):
        visits.clear()
        assert weighted.game(deal) == cruel.simulate([deal], best_move, rules=str(rules)).game(0)


def test_avoiding_loops_wins_many_more_games():
    circling = cruel.simulate(range(1, 10_001), "evaluation=1").summary()
    avoiding = cruel.simulate(range(1, 10_001), "evaluation=1,revisits=-100").summary()
    assert circling.win_rate < 0.3
    assert avoiding.win_rate >= 0.45
    assert avoiding.looped < circling.looped / 2
    assert f"{circling.looped:.2%} of the games were stopped for looping" in str(circling)


def test_noise_depends_on_the_seed_and_the_repeat_but_not_on_the_threads():
    policy = cruel.Weighted(home=3, redeal=-2, noise=1)
    games = cruel.simulate(range(1, 101), policy, repeats=10, seed=5, threads=1)
    assert games == cruel.simulate(range(1, 101), policy, repeats=10, seed=5, threads=3)
    assert not np.array_equal(games.moves, cruel.simulate(range(1, 101), policy, repeats=10, seed=6).moves)
    assert len({games.game(index).moves for index in range(10)}) == 10
    # Stored simulations replay their games from the seed, so this must never change.
    assert games.moves.sum() == 42089


def test_noise_has_a_standard_deviation_of_one():
    # One move goes home and the other builds. The build is chosen if the difference of two noises exceeds
    # the weight of `home`, which is set to that difference's standard deviation.
    start = cruel.Position.parse("KS / QS", "max_redeals=0")
    games = cruel.simulate([start], cruel.Weighted(home=2**0.5, noise=1), repeats=20_000)
    # A game with the build takes three moves. A normal value is one deviation above its mean 16% of the time.
    assert np.mean(games.moves == 3) == pytest.approx(0.16, abs=0.01)


def test_the_interval_counts_noisy_repeats_as_different_games():
    games = cruel.simulate([1], "evaluation=1,noise=1", repeats=1000)
    low, high = games.summary().interval
    assert high - low < 0.1


def test_resigning_is_the_same_for_both_kinds_of_function():
    def batched(snapshot):
        actions = first_action(snapshot).astype(np.uint8)
        return np.where(actions == REDEAL, cruel.Batched.RESIGN, actions)

    def plain(position):
        move = min(position.legal_moves(), key=position.action)
        return None if move.is_redeal else move

    games = cruel.simulate(range(200), cruel.Batched(batched))
    expected = cruel.simulate(range(200), plain)
    assert "resigned" in games.endings
    assert list(games.endings) == list(expected.endings)
    assert all(games.game(index) == expected.game(index) for index in range(200))


@pytest.mark.parametrize(
    "policy", ["greedy", "random", "careful", "evaluation=1", cruel.Batched(first_action)]
)
def test_the_ending_agrees_with_the_last_position(policy):
    games = cruel.simulate(range(300), policy)
    for index, ending in enumerate(games.endings):
        last = games.game(index).position
        assert (ending == "won", ending == "stuck") == (last.is_won, last.is_stuck)
    assert games.summary().looped == np.mean(games.endings == "looping")
    assert list(pickle.loads(pickle.dumps(games)).endings) == list(games.endings)


@pytest.mark.parametrize("rules", ["cruel", "pysol", "perseverance", "build=alternate"])
def test_a_won_position_scores_highest(rules):
    games = cruel.simulate(range(100), "careful", rules=rules)
    batch = cruel.Batch([position for index in range(100) for position in games.game(index).positions])
    is_won = batch.observe().won
    assert batch.evaluate()[is_won].min() > batch.evaluate()[~is_won].max()
