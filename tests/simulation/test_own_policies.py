"""A `Weighted` or `Batched` policy plays the same games as an ordinary function that chooses as it does."""

import dataclasses
import pickle
import threading
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

import cruel
import reference
from constants import CLUB_HOME, REDEAL
from cruel._bulk import pool

# These two features depend on more than the position and the move, so they have tests of their own.
FEATURES = [
    field.name for field in dataclasses.fields(cruel.Weighted) if field.name not in ("revisits", "noise")
]


def assert_same_games(one, other):
    """All the games must have the same results, and the last game the same moves too."""
    assert np.array_equal(one.won, other.won)
    assert np.array_equal(one.cards_home, other.cards_home)
    assert np.array_equal(one.moves, other.moves)
    assert np.array_equal(one.redeals, other.redeals)
    assert np.array_equal(one.endings, other.endings)
    assert one.game(-1).moves == other.game(-1).moves


def movable_cards(position):
    """The cards that have a move other than a sideways one."""
    reference_position = reference.of(position)
    moves = reference.foundation_moves(reference_position) + reference.builds(
        reference_position, sideways=False
    )
    return {reference.moved_card(move) for move in moves}


def pile_number(position, card):
    """The number of the card's pile, from 1. It is 0 if the card is None."""
    return next((number for number, pile in enumerate(position.piles, 1) if card in pile), 0)


def features(position, move):
    """The move's features, as docs/simulation.md defines them. Those that are left out are 0."""
    after = position.play(move)
    # This is None if no redeal is left, or if the move wins.
    redealt = after if move.is_redeal else after.preview()
    found = {
        "home": move.is_foundation,
        "redeal": move.is_redeal,
        "blocks": (redealt or after).blocker is not None,
        "after_redeal": len(movable_cards(redealt)) if redealt else 0,
        # `evaluate` does not give the solver's estimate for a won position, so a near one stands in for it.
        "evaluation": float(cruel.Batch([position if after.is_won else after]).evaluate()[0]),
    }
    if move.is_redeal:
        return found

    found["rank"] = move.card.rank
    found["pile"] = pile_number(position, move.card)
    found["target_pile"] = pile_number(position, move.target)
    source = position.piles[found["pile"] - 1]
    height = source.index(move.card)
    if height == 0:
        found["empties"] = True
        return found

    uncovered = source[height - 1]
    found["uncovered_rank"] = uncovered.rank
    found["frees"] = str(uncovered) in movable_cards(after)
    found["sideways"] = not move.is_foundation and reference.fits(
        str(move.card), str(uncovered), position.rules
    )
    return found


@pytest.mark.parametrize("rules", reference.ALL_RULES[::5], ids=str)
def test_weighted_plays_by_its_features(rules):
    rng = np.random.default_rng(reference.ALL_RULES.index(rules))
    # The weights are random, but for two that keep the games moving towards their end.
    weights = {name: int(rng.integers(-9, 10)) for name in FEATURES} | {"home": 60, "redeal": -30}

    def score(position, move):
        return sum(weights[name] * value for name, value in features(position, move).items())

    def best_move(position):
        return max(position.legal_moves(), key=lambda move: score(position, move))

    weighted = cruel.simulate(range(3), cruel.Weighted(**weights), rules=str(rules))
    assert_same_games(weighted, cruel.simulate(range(3), best_move, rules=str(rules)))


@pytest.mark.parametrize("weights", [{}, {"redeal": 1}, {"home": 100, "redeal": -100, "pile": 1}])
def test_a_tie_goes_to_the_first_legal_move(weights):
    def score(position, move):
        values = {
            "home": move.is_foundation,
            "redeal": move.is_redeal,
            "pile": pile_number(position, move.card),
        }
        return sum(weight * values[name] for name, weight in weights.items())

    def first_best_move(position):
        # On a tie, `max` returns the first.
        return max(position.legal_moves(), key=lambda move: score(position, move))

    starts = [*range(60), cruel.Position.parse("- / KS QS JS TS / - / 9S")]
    weighted = cruel.simulate(starts, cruel.Weighted(**weights))
    assert_same_games(weighted, cruel.simulate(starts, first_best_move))


def test_weights_have_one_text_that_reads_back():
    policy = cruel.Weighted(pile=0.5, home=100, redeal=-1e-7)
    assert str(policy) == "home=100,redeal=-1e-07,pile=0.5"
    assert cruel.Weighted.parse(" PILE = .5,home=+100.0 ,redeal=-1E-7") == policy
    assert cruel.simulate(range(50), str(policy)) == cruel.simulate(range(50), policy)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("home=", "not a weight"),
        ("hom=1", "no feature 'hom'"),
        ("home=1,home=2", "twice"),
        ("home=1e999", "must be from"),
    ],
)
def test_bad_weights_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        cruel.simulate([1], text)


def last_action(snapshot):
    """For each game, the legal action with the highest number, but a redeal only if nothing else is legal."""
    action_count = snapshot.masks.shape[1]
    # The mask gives illegal actions a score of 0, so the redeal gets 1 and the others more.
    preference = 2 + np.arange(action_count)
    preference[REDEAL] = 1
    return (snapshot.masks * preference).argmax(axis=1)


def last_move(position):
    """The move that `last_action` chooses, for one position."""
    return max(position.legal_moves(), key=lambda move: -1 if move.is_redeal else position.action(move))


@pytest.mark.parametrize("threads", [None, 3])
@pytest.mark.parametrize("rules", reference.ALL_RULES[::7], ids=str)
def test_batched_ends_its_games_as_a_callable_does(rules, threads, monkeypatch):
    # With so few games in play at once, each row is used again for later games.
    monkeypatch.setattr(pool, "ROWS", 7)
    nearly_over = [cruel.Position.parse(layout, str(rules)) for layout in ("-", "QS KS", "- / QS KS")]
    starts = [*nearly_over, *range(25)]
    batched = cruel.simulate(starts, cruel.Batched(last_action), rules=str(rules), repeats=2, threads=threads)
    expected = cruel.simulate(starts, last_move, rules=str(rules), repeats=2)
    assert_same_games(pickle.loads(pickle.dumps(batched)), expected)
    assert all(batched.game(index) == expected.game(index) for index in range(0, len(batched), 5))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("action", "cause"),
    [(-1, "no move"), (2**40, "no move"), (REDEAL, "change nothing"), (0, "2C cannot go on 3C")],
)
def test_an_action_that_is_not_allowed_names_its_game(action, cause, threads):
    start_of_deal_9 = cruel.Batch([9]).observe().observations

    def choose(snapshot):
        is_deal_9 = (snapshot.observations == start_of_deal_9).all(axis=1)
        return np.where(is_deal_9, action, last_action(snapshot))

    # Deal 9 comes after 4,500 others, so the index of its game differs from its row in the batch.
    deals = [*range(100, 4600), 9]
    message = f"action {action} is not allowed in game 4500, from 9: .*{cause}"
    with pytest.raises(cruel.IllegalMoveError, match=message):
        cruel.simulate(deals, cruel.Batched(choose), threads=threads)
    # The failure leaves none of our threads running.
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("cruel")]


def test_batched_refuses_games_with_different_rules():
    with pytest.raises(ValueError, match="rules"):
        cruel.simulate([1, "pysol:1"], cruel.Batched(last_action))


def test_batched_needs_one_action_for_each_game():
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        cruel.simulate([1, 2], cruel.Batched(lambda snapshot: [CLUB_HOME]))


@pytest.mark.parametrize(
    "policy", [cruel.Weighted(home=9, redeal=-9, pile=1), cruel.Batched(last_action, "last")]
)
def test_a_survey_takes_either_kind_of_policy_and_resumes_only_with_the_same_one(policy, tmp_path):
    expected = cruel.simulate(range(1, 3001), policy)
    cruel.survey(range(1, 1001), policy, out=tmp_path)
    result = cruel.survey(range(1, 3001), policy, out=tmp_path)
    assert (result.policy, result.won) == (expected.policy, expected.won.sum())
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path), pd.DataFrame(expected.columns()))
    with pytest.raises(cruel.CruelError, match="was made with policy"):
        cruel.survey(range(9), cruel.Weighted(home=1), out=tmp_path)


def test_weights_travel_to_other_processes():
    policy = cruel.Weighted(home=9, redeal=-9)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert cruel.survey(range(500), policy, executor=pool) == cruel.survey(range(500), policy)


def test_a_survey_needs_a_batched_policy_to_have_a_name():
    with pytest.raises(ValueError, match="needs a name"):
        cruel.survey(range(9), cruel.Batched(last_action))


def test_a_name_cannot_be_empty_or_mean_another_policy():
    for name in "greedy", "home=1", "":
        with pytest.raises(ValueError, match="name must be"):
            cruel.Batched(last_action, name)


def first_action(snapshot):
    return snapshot.masks.argmax(axis=1)


@pytest.mark.parametrize("later_deals", [range(1, 1001), range(10**9, 10**9 + 10)])
def test_a_survey_warns_if_another_function_has_taken_the_name(later_deals, tmp_path):
    cruel.survey(range(1, 1001), cruel.Batched(last_action, "mine"), out=tmp_path)
    with warnings.catch_warnings(action="error"):
        cruel.survey(later_deals, cruel.Batched(last_action, "mine"), out=tmp_path)
    with pytest.warns(UserWarning, match="'mine' does not play as it did.* such as deal 1"):
        cruel.survey(later_deals, cruel.Batched(first_action, "mine"), out=tmp_path)
