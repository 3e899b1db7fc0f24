"""Rollouts, comparisons, and intervals that allow for games which share a start."""

import numpy as np
import pytest

import cruel


def test_repeats_are_independent_and_the_first_is_the_usual_game():
    starts = ["pysol:1", "pysol:2"]
    rollouts = cruel.simulate(starts, "random", seed=6, repeats=2000)
    assert list(rollouts.moves[::2000]) == list(cruel.simulate(starts, "random", seed=6).moves)
    assert rollouts == cruel.simulate(starts, "random", seed=6, repeats=2000, threads=1)
    assert 0.06 < rollouts.won[:2000].mean() < 0.095
    assert (rollouts.game(2345).deal, len(rollouts.game(2345).moves)) == ("pysol:2", rollouts.moves[2345])
    assert list(rollouts.columns()["deal"][1999:2001]) == starts


def test_one_start_given_many_times_is_one_game():
    with pytest.warns(UserWarning, match="repeats="):
        copies = cruel.simulate([cruel.deal("pysol:1")] * 999 + ["pysol:1"], "random", seed=6)
    assert copies.won.all()
    assert copies.summary().interval == cruel.simulate(["pysol:1"], "random", seed=6).summary().interval
    assert cruel.simulate([1], repeats=50).summary().interval == cruel.simulate([1]).summary().interval


def test_intervals_hold_the_true_rate_about_95_times_in_100():
    truth = cruel.simulate(range(10**6, 10**6 + 200_000), "random", rules="pysol").summary().win_rate
    samples = (
        cruel.simulate(range(n, n + 40), "random", rules="pysol", repeats=50) for n in range(0, 8000, 40)
    )
    held = [low <= truth <= high for low, high in (sample.summary().interval for sample in samples)]
    assert 0.9 <= np.mean(held) <= 0.99


def test_compare_does_not_wrap_and_pairs_its_games():
    greedy, careful = (cruel.simulate(range(1, 1001), policy) for policy in ("greedy", "careful"))
    result = greedy.compare(careful)
    assert result.cards_home == pytest.approx(-21.07, abs=0.005)
    assert result.difference == pytest.approx(greedy.won.mean() - careful.won.mean())
    differences = greedy.won.astype(int) - careful.won
    margin = 1.96 * differences.std() / 1000**0.5
    assert result.interval == pytest.approx(
        (result.difference - margin, result.difference + margin), abs=0.003
    )
    assert careful.compare(greedy).interval == pytest.approx(tuple(-end for end in result.interval[::-1]))


def test_compare_needs_the_same_games():
    first = cruel.simulate(range(3))
    assert first.compare(cruel.simulate([0, 1, 2], rules="pysol")).games == 3
    for other in cruel.simulate(range(1, 4)), cruel.simulate(range(4)), cruel.simulate(range(3), repeats=2):
        with pytest.raises(ValueError, match="same deals"):
            first.compare(other)
