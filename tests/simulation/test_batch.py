"""A `Batch` steps many games at once by the same rules as the reference, and refuses bad input whole."""

import copy
import pickle

import numpy as np
import pytest

import cruel
import reference
from constants import (
    ACTION_COUNT,
    CLUB_HOME,
    IS_TOP_START,
    PILE_IN_USE_START,
    REDEAL,
    REDEALS_LEFT_INDEX,
    SPADE_HOME,
)

# The cards in the order in which an observation lists them.
CARDS = [rank + suit for rank in "23456789TJQK" for suit in "CDHS"]


def decoded(observation, rules):
    """The position that an observation holds, read as docs/simulation.md describes it.

    The *row* is the cards of all the piles, in the order in which a redeal gathers them.
    """
    places = dict(zip(CARDS, observation[:IS_TOP_START], strict=True))
    is_top = dict(zip(CARDS, observation[IS_TOP_START:PILE_IN_USE_START], strict=True))
    piles_in_use = list(np.flatnonzero(observation[PILE_IN_USE_START:REDEALS_LEFT_INDEX]))

    # A card on its foundation has place 0, and the others are numbered from 1 without gaps.
    row = sorted((card for card in CARDS if places[card] > 0), key=places.get)
    assert [places[card] for card in row] == list(range(1, len(row) + 1))

    # Under top_down the row takes each pile from its top. So we read it backwards, from the last pile.
    if rules.redeal == "top_down":
        row.reverse()
        piles_in_use.reverse()
    piles = [[] for _ in range(reference.PILES)]
    for card in row:
        piles[piles_in_use[0]].append(card)
        if is_top[card]:
            piles_in_use.pop(0)

    redeals_left = None if rules.max_redeals is None else observation[REDEALS_LEFT_INDEX]
    return reference.Position(tuple(map(tuple, piles)), rules, redeals_left)


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_a_batch_follows_the_reference(rules):
    rng = np.random.default_rng(reference.ALL_RULES.index(rules))
    deals = rng.integers(10**9, size=2)
    batch = cruel.Batch(deals, str(rules))
    positions = [reference.deal(int(deal), rules) for deal in deals]
    snapshot = batch.observe()
    for _ in range(30):
        # The noise can just exceed 1, so an illegal action is chosen now and then. It must change nothing.
        actions = (snapshot.masks + 1.05 * rng.random(snapshot.masks.shape)).argmax(axis=1)
        for row, position in enumerate(positions):
            assert reference.of(batch[row]) == position
            assert decoded(snapshot.observations[row], rules) == position
            legal = [str(batch.move(row, action)) for action in np.flatnonzero(snapshot.masks[row])]
            assert sorted(legal) == sorted(reference.legal_moves(position))
            assert snapshot.cards_home[row] == reference.cards_home(position)
            assert snapshot.stuck[row] == batch[row].is_stuck
            if snapshot.masks[row, actions[row]]:
                positions[row] = reference.play(position, batch.move(row, actions[row]))
        snapshot = batch.step(actions)


@pytest.mark.parametrize(
    ("rules", "moves_by_action"),
    [
        ("cruel", {0: "2C-3C", 1: "2D-3D", 43: "QS-KS", 44: "2C-F", 47: "2S-F", 48: "R"}),
        ("build=alternate", {0: "2C-3D", 1: "2D-3C", 49: "2C-3H", 50: "2D-3S", 92: "QS-KH"}),
    ],
)
def test_actions_keep_their_numbers(rules, moves_by_action):
    batch = cruel.Batch([1], rules)
    assert {action: str(batch.move(0, action)) for action in moves_by_action} == moves_by_action


def test_a_won_game_stays_won():
    batch = cruel.Batch([cruel.Position.parse("KS")])
    for action in SPADE_HOME, SPADE_HOME, REDEAL:
        snapshot = batch.step([action])
        assert (snapshot.won[0], snapshot.stuck[0], snapshot.masks.any()) == (True, False, False)
    assert batch.move(0, SPADE_HOME) is None


def test_reset_deals_into_the_rows_named():
    # The first deal sets the rules of the whole batch, so every row has the `pysol` rules from now on.
    batch = cruel.Batch(["pysol:1", 2, 3])
    batch.reset(rows=[-1, 0], deals=[7, "pysol:8"])
    assert batch == cruel.Batch(["pysol:8", 2, 7], "pysol")
    only_the_middle_row = np.array([False, True, False])
    batch.reset(rows=only_the_middle_row, deals=range(9, 10))
    assert batch == cruel.Batch(["pysol:8", 9, 7], "pysol")
    batch.reset(rows=[], deals=[])
    assert batch == cruel.Batch(["pysol:8", 9, 7], "pysol")
    assert batch.observe() == cruel.Batch(list(batch)).observe()


# Many of these calls are right for the first game and wrong for the second. Even the first must not change.
@pytest.mark.parametrize(
    "call",
    [
        lambda batch: batch.step([CLUB_HOME, ACTION_COUNT]),
        lambda batch: batch.step([CLUB_HOME, -1]),
        lambda batch: batch.step([CLUB_HOME, -(2**63)]),
        lambda batch: batch.step(np.array([CLUB_HOME, 2**64 - 1], np.uint64)),
        lambda batch: batch.step([CLUB_HOME, 2**70]),
        lambda batch: batch.step([float(CLUB_HOME), float(CLUB_HOME)]),
        lambda batch: batch.step([True, True]),
        lambda batch: batch.step([CLUB_HOME]),
        lambda batch: batch.step(CLUB_HOME),
        lambda batch: batch.step(None),
        lambda batch: batch.reset([0, 2], [5, 6]),
        lambda batch: batch.reset([0, 1], [5, -6]),
        lambda batch: batch.reset([0, 1], [5, cruel.deal(6, "pysol")]),
        lambda batch: batch.reset([0], [5, 6]),
        lambda batch: batch.reset([True], [5]),
        lambda batch: batch.reset([0.0], [5]),
        lambda batch: batch.reset(0, [5]),
        lambda batch: batch.move(0, ACTION_COUNT),
    ],
)
def test_bad_input_changes_nothing(call):
    batch = cruel.Batch([42, 42])
    with pytest.raises((TypeError, ValueError)):
        call(batch)
    assert batch == cruel.Batch([42, 42])


def test_actions_may_be_any_integer_array():
    actions = [CLUB_HOME, SPADE_HOME]
    one_byte_each = np.array(actions, np.uint8)
    big_endian = np.array(actions, ">i8")
    with_a_stride = np.array([SPADE_HOME, 0, CLUB_HOME])[::-2]
    expected = cruel.Batch([42, 42]).step(actions)
    for array in one_byte_each, big_endian, with_a_stride:
        assert cruel.Batch([42, 42]).step(array) == expected


def test_a_batch_holds_from_no_games_to_a_million():
    assert cruel.Batch([]).step([]).masks.shape == (0, ACTION_COUNT)
    for deals in range(10**30), np.zeros(1_000_001, int):
        with pytest.raises(ValueError, match="at most 1,000,000"):
            cruel.Batch(deals)


def test_the_games_of_a_batch_must_have_the_same_rules():
    with pytest.raises(cruel.CruelError, match="rules"):
        cruel.Batch([cruel.deal(1), cruel.deal(1, "reverse")])


def test_a_copy_does_not_change_when_the_original_steps():
    batch = cruel.Batch([42], "perseverance")
    snapshot = batch.step([CLUB_HOME])
    copies = [copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    batch.step([REDEAL])
    for other in copies:
        assert other != batch
        assert other.observe() == snapshot
    assert pickle.loads(pickle.dumps(snapshot)) == snapshot
