"""Repeated games, comparisons of policies, and confidence intervals that allow for games with one start."""

import numpy as np
import pytest

import cruel


def test_repeats_are_independent_and_the_first_is_the_usual_game():
    starts = ["pysol:1", "pysol:2"]
    repeats = 2000
    rollouts = cruel.simulate(starts, "random", seed=6, repeats=repeats)
    assert rollouts == cruel.simulate(starts, "random", seed=6, repeats=repeats, threads=1)

    usual_games = cruel.simulate(starts, "random", seed=6)
    assert list(rollouts.moves[::repeats]) == list(usual_games.moves)
    # Random play wins the first deal about 8% of the time. Copies of one game would all win, or all lose.
    assert 0.06 < rollouts.won[:repeats].mean() < 0.095

    # All the games from the first start come before those from the second.
    assert list(rollouts.columns()["deal"][repeats - 1 : repeats + 1]) == starts
    index = repeats + 345
    assert rollouts.game(index).deal == "pysol:2"
    assert len(rollouts.game(index).moves) == rollouts.moves[index]


def test_copies_of_one_game_do_not_narrow_the_interval():
    # With this seed, random play wins this deal.
    with pytest.warns(UserWarning, match="repeats="):
        copies = cruel.simulate([cruel.deal("pysol:1")] * 999 + ["pysol:1"], "random", seed=6)
    assert copies.won.all()
    assert copies.summary().interval == cruel.simulate(["pysol:1"], "random", seed=6).summary().interval
    # The greedy policy plays the same game at each repeat.
    repeated = cruel.simulate([1], "greedy", repeats=50)
    assert repeated.summary().interval == cruel.simulate([1], "greedy").summary().interval


def test_intervals_hold_the_true_rate_about_95_times_in_100():
    # So large a sample, of other deals, gives the true rate closely enough.
    true_rate = cruel.simulate(range(1_000_000, 1_200_000), "random", rules="pysol").summary().win_rate
    holds_the_rate = []
    for first_deal in range(0, 8000, 40):
        sample = cruel.simulate(range(first_deal, first_deal + 40), "random", rules="pysol", repeats=50)
        low, high = sample.summary().interval
        holds_the_rate.append(low <= true_rate <= high)
    assert 0.9 <= np.mean(holds_the_rate) <= 0.99


def test_compare_gives_the_difference_game_by_game_with_its_interval():
    greedy = cruel.simulate(range(1, 1001), "greedy")
    careful = cruel.simulate(range(1, 1001), "careful")
    result = greedy.compare(careful)
    # The counts of cards are unsigned, so a careless subtraction would wrap round to a positive number.
    assert result.cards_home == pytest.approx(-21.07, abs=0.005)
    assert result.difference == pytest.approx(greedy.won.mean() - careful.won.mean())

    # With this many games, the interval is close to the normal one for paired differences.
    differences = greedy.won.astype(int) - careful.won
    margin = 1.96 * differences.std() / np.sqrt(len(differences))
    low, high = result.interval
    assert low == pytest.approx(result.difference - margin, abs=0.003)
    assert high == pytest.approx(result.difference + margin, abs=0.003)
    assert careful.compare(greedy).interval == pytest.approx((-high, -low))


def test_compare_needs_the_same_games():
    first = cruel.simulate(range(3))
    assert first.compare(cruel.simulate([0, 1, 2], rules="pysol")).games == 3
    for other in cruel.simulate(range(1, 4)), cruel.simulate(range(4)), cruel.simulate(range(3), repeats=2):
        with pytest.raises(ValueError, match="same deals"):
            first.compare(other)
