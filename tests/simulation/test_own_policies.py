"""Weighted and Batched play the games of a plain callable that chooses alike."""

import dataclasses
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

import cruel
import reference
from cruel._bulk import pool

FEATURES = [field.name for field in dataclasses.fields(cruel.Weighted)]
RESULTS = "won", "cards_home", "moves", "redeals"


def same_games(one, other):
    last = [simulation.game(-1).moves for simulation in (one, other)]
    return last[0] == last[1] and all(
        np.array_equal(getattr(one, name), getattr(other, name)) for name in RESULTS
    )


def advancing(position):
    plain = reference.of(position)
    return {move[:2] for move in reference.foundation_moves(plain) + reference.builds(plain, sideways=False)}


def features(position, move):
    after = position.play(move)
    dealt = after if move.is_redeal else after.preview()
    found = {
        "home": move.is_foundation,
        "redeal": move.is_redeal,
        "blocks": (dealt or after).blocker is not None,
        "after_redeal": len(advancing(dealt)) if dealt else 0,
        "evaluation": float(cruel.Batch([after]).evaluate()[0]),
    }
    for number, pile in enumerate(position.piles, 1):
        if move.target in pile:
            found["target_pile"] = number
        if move.card in pile:
            beneath = pile[: pile.index(move.card)][-1:]
            found |= {"rank": move.card.rank, "pile": number, "empties": not beneath}
            for card in beneath:
                fits = move.target and reference.fits(str(move.card), str(card), position.rules)
                found |= {
                    "uncovered_rank": card.rank,
                    "frees": str(card) in advancing(after),
                    "sideways": bool(fits),
                }
    return found


@pytest.mark.parametrize("rules", reference.ALL_RULES[::5], ids=str)
def test_weighted_plays_by_its_features(rules):
    rng = np.random.default_rng(reference.ALL_RULES.index(rules))
    weights = {name: int(rng.integers(-9, 10)) for name in FEATURES} | {"home": 60, "redeal": -30}

    def plain(position):
        return max(
            position.legal_moves(),
            key=lambda move: sum(weights[name] * value for name, value in features(position, move).items()),
        )

    native = cruel.simulate(range(3), cruel.Weighted(**weights), rules=str(rules))
    assert same_games(native, cruel.simulate(range(3), plain, rules=str(rules)))


@pytest.mark.parametrize("weights", [{}, {"redeal": 1}, {"home": 100, "redeal": -100, "pile": 1}])
def test_a_tie_goes_to_the_first_legal_move(weights):
    def plain(position):
        def score(move):
            pile = next((number for number, cards in enumerate(position.piles, 1) if move.card in cards), 0)
            return sum(
                weights.get(name, 0) * value
                for name, value in (("home", move.is_foundation), ("redeal", move.is_redeal), ("pile", pile))
            )

        return max(position.legal_moves(), key=score)

    starts = [*range(60), cruel.Position.parse("- / KS QS JS TS / - / 9S")]
    assert same_games(cruel.simulate(starts, cruel.Weighted(**weights)), cruel.simulate(starts, plain))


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
    # A redeal only if nothing else is allowed.
    return (
        snapshot.masks
        * np.where(np.arange(snapshot.masks.shape[1]) == 48, 1, 2 + np.arange(snapshot.masks.shape[1]))
    ).argmax(axis=1)


@pytest.mark.parametrize("threads", [None, 3])
@pytest.mark.parametrize("rules", reference.ALL_RULES[::7], ids=str)
def test_batched_ends_its_games_as_a_callable_does(rules, threads, monkeypatch):
    def plain(position):
        return max(position.legal_moves(), key=lambda move: -1 if move.is_redeal else position.action(move))

    monkeypatch.setattr(pool, "ROWS", 7)
    starts = [cruel.Position.parse(layout, str(rules)) for layout in ("-", "QS KS", "- / QS KS")] + list(
        range(25)
    )
    batched = cruel.simulate(starts, cruel.Batched(last_action), rules=str(rules), repeats=2, threads=threads)
    expected = cruel.simulate(starts, plain, rules=str(rules), repeats=2)
    assert same_games(pickle.loads(pickle.dumps(batched)), expected)
    assert all(batched.game(index) == expected.game(index) for index in range(0, len(batched), 5))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("action", "cause"),
    [(-1, "no move"), (2**40, "no move"), (48, "change nothing"), (0, "2C cannot go on 3C")],
)
def test_an_action_that_is_not_allowed_names_its_game(action, cause, threads):
    def choose(snapshot):
        is_chosen = (snapshot.observations == cruel.Batch([9]).observe().observations).all(axis=1)
        return np.where(is_chosen, action, last_action(snapshot))

    with pytest.raises(
        cruel.IllegalMoveError, match=f"action {action} is not allowed in game 4500, from 9: .*{cause}"
    ):
        cruel.simulate([*range(100, 4600), 9], cruel.Batched(choose), threads=threads)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("cruel")]


def test_batched_refuses_mixed_rules_and_wrong_answers():
    with pytest.raises(ValueError, match="rules"):
        cruel.simulate([1, "pysol:1"], cruel.Batched(last_action))
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        cruel.simulate([1, 2], cruel.Batched(lambda snapshot: [44]))


@pytest.mark.parametrize(
    "policy", [cruel.Weighted(home=9, redeal=-9, pile=1), cruel.Batched(last_action, "last")]
)
def test_surveys_take_both_and_resume(policy, tmp_path):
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


def test_a_survey_needs_a_name_of_the_users_own():
    with pytest.raises(ValueError, match="needs a name"):
        cruel.survey(range(9), cruel.Batched(last_action))
    for name in "greedy", "home=1", "":
        with pytest.raises(ValueError, match="name must be"):
            cruel.Batched(last_action, name)
