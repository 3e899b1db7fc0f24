import copy
import pickle

import numpy as np
import pytest

import cruel
import reference

CARDS = [rank + suit for rank in "23456789TJQK" for suit in "CDHS"]


def decoded(observation, rules):
    """The position that an observation holds, by the layout in the manual."""
    places, tops, occupied, (left,) = np.split(observation, [48, 96, 108])
    row = sorted((place, card, top) for place, card, top in zip(places, CARDS, tops, strict=True) if place)
    assert [place for place, _, _ in row] == list(range(1, len(row) + 1))
    way = -1 if rules.redeal == "top_down" else 1
    piles, slots = [[] for _ in range(12)], list(np.flatnonzero(occupied))[::way]
    for _, card, top in row[::way]:
        piles[slots[0]].append(card)
        slots = slots[top:]
    return reference.Position(tuple(map(tuple, piles)), rules, None if rules.max_redeals is None else left)


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_a_batch_follows_the_reference(rules):
    rng = np.random.default_rng(reference.ALL_RULES.index(rules))
    deals = rng.integers(10**9, size=2)
    batch, positions = cruel.Batch(deals, str(rules)), [reference.deal(int(deal), rules) for deal in deals]
    snapshot = batch.observe()
    for _ in range(30):
        # Mostly legal actions, and now and then any.
        actions = (snapshot.masks + 1.05 * rng.random(snapshot.masks.shape)).argmax(axis=1)
        for row, position in enumerate(positions):
            assert decoded(snapshot.observations[row], rules) == reference.of(batch[row]) == position
            legal = [str(batch.move(row, action)) for action in np.flatnonzero(snapshot.masks[row])]
            assert sorted(legal) == sorted(reference.legal_moves(position))
            assert snapshot.cards_home[row] == 48 - len(reference.cards_of(position))
            assert snapshot.stuck[row] == batch[row].is_stuck
            if snapshot.masks[row, actions[row]]:
                positions[row] = reference.play(position, batch.move(row, actions[row]))
        snapshot = batch.step(actions)


def test_actions_keep_their_numbers():
    in_suit, alternate = cruel.Batch([1]), cruel.Batch([1], "build=alternate")
    assert [str(in_suit.move(0, n)) for n in (0, 1, 43, 44, 47, 48)] == [
        "2C-3C",
        "2D-3D",
        "QS-KS",
        "2C-F",
        "2S-F",
        "R",
    ]
    assert [str(alternate.move(0, n)) for n in (0, 1, 49, 50, 92)] == [
        "2C-3D",
        "2D-3C",
        "2C-3H",
        "2D-3S",
        "QS-KH",
    ]


def test_a_won_game_stays_won():
    batch = cruel.Batch([cruel.Position.parse("KS")])
    for action in 47, 47, 48:
        snapshot = batch.step([action])
        assert (snapshot.won[0], snapshot.stuck[0], snapshot.masks.any()) == (True, False, False)
    assert batch.move(0, 47) is None


def test_reset_deals_into_the_rows_named():
    batch = cruel.Batch(["pysol:1", 2, 3])
    batch.reset([-1, 0], [7, "pysol:8"])
    batch.reset(np.array([False, True, False]), range(9, 10))
    batch.reset([], [])
    assert batch == cruel.Batch(["pysol:8", 9, 7], "pysol")
    assert batch.observe() == cruel.Batch(list(batch)).observe()


@pytest.mark.parametrize(
    "call",
    [
        lambda batch: batch.step([44, 49]),
        lambda batch: batch.step([44, -1]),
        lambda batch: batch.step([44, -(2**63)]),
        lambda batch: batch.step(np.array([44, 2**64 - 1], np.uint64)),
        lambda batch: batch.step([44, 2**70]),
        lambda batch: batch.step([44.0, 44.0]),
        lambda batch: batch.step([True, True]),
        lambda batch: batch.step([44]),
        lambda batch: batch.step(44),
        lambda batch: batch.step(None),
        lambda batch: batch.reset([0, 2], [5, 6]),
        lambda batch: batch.reset([0, 1], [5, -6]),
        lambda batch: batch.reset([0, 1], [5, cruel.deal(6, "pysol")]),
        lambda batch: batch.reset([0], [5, 6]),
        lambda batch: batch.reset([True], [5]),
        lambda batch: batch.reset([0.0], [5]),
        lambda batch: batch.reset(0, [5]),
        lambda batch: batch.move(0, 49),
    ],
)
def test_bad_input_changes_nothing(call):
    batch = cruel.Batch([42, 42])
    with pytest.raises((TypeError, ValueError)):
        call(batch)
    assert batch == cruel.Batch([42, 42])


def test_actions_come_in_any_integer_array():
    expected = cruel.Batch([42, 42]).step([44, 47])
    for actions in np.array([44, 47], "u1"), np.array([44, 47], ">i8"), np.array([47, 0, 44])[::-2]:
        assert cruel.Batch([42, 42]).step(actions) == expected


def test_the_limits_of_a_batch():
    assert cruel.Batch([]).step([]).masks.shape == (0, 49)
    for deals in range(10**30), np.zeros(1_000_001, int):
        with pytest.raises(ValueError, match="at most 1,000,000"):
            cruel.Batch(deals)
    with pytest.raises(cruel.CruelError, match="rules"):
        cruel.Batch([cruel.deal(1), cruel.deal(1, "reverse")])


def test_a_copy_goes_its_own_way():
    batch = cruel.Batch([42], "perseverance")
    snapshot = batch.step([44])
    copies = [copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    batch.step([48])
    assert all(other != batch and other.observe() == snapshot for other in copies)
    assert pickle.loads(pickle.dumps(snapshot)) == snapshot
