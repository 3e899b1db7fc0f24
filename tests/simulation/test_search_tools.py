"""What a search or a learner needs of a Batch and of a Position."""

import numpy as np
import pytest
from hypothesis import given

import cruel
from strategies import positions, to_cruel


@given(positions())
def test_children_are_the_legal_moves_by_action(plain):
    position = to_cruel(plain)
    children, parents, actions = cruel.Batch([cruel.deal(0, position.rules), position]).children()
    expected = sorted((position.action(move), position.play(move)) for move in position.legal_moves())
    assert list(zip(actions[parents == 1], children[parents == 1], strict=True)) == expected
    assert children.observe() == cruel.Batch(list(children), position.rules).observe()


@given(positions())
def test_a_position_comes_back_from_its_observation_and_its_piles(plain):
    position = to_cruel(plain)
    snapshot = cruel.Batch([position]).observe()
    assert cruel.Position.from_observation(snapshot.observations[0], position.rules) == position
    assert cruel.Position.from_piles(plain.piles, position.rules, redeals_left=plain.redeals_left) == position
    assert position.cards_home == snapshot.cards_home[0]


@pytest.mark.parametrize(("index", "value"), [(0, 0), (5, 200), (50, 2), (96, 0), (108, 1)])
def test_a_spoilt_observation_is_refused(index, value):
    observation = cruel.Batch([42]).observe().observations[0]
    observation[index] = value
    with pytest.raises(cruel.LayoutError):
        cruel.Position.from_observation(observation)


def test_rows_are_chosen_by_index_slice_or_mask():
    batch, deals = cruel.Batch(range(5)), [cruel.deal(number) for number in range(5)]
    assert list(batch[[4, -5, 4]]) == [deals[4], deals[0], deals[4]]
    assert list(batch[::-2]) == deals[::-2]
    assert list(batch[np.arange(5) > 2]) == deals[3:]
    assert (len(batch[[]]), batch[np.int8(1)]) == (0, deals[1])
    batch[:].step([44] * 5)
    assert list(batch) == deals


def test_keys_are_equal_just_for_equal_positions():
    batch = cruel.Batch(
        [
            *range(20),
            cruel.Position.parse("- / KS", "perseverance"),
            cruel.Position.parse("KS", "perseverance"),
        ],
        "perseverance",
    )
    met, keys = list(batch), list(batch.keys())
    for _ in range(4):
        batch = batch.children()[0]
        met, keys = met + list(batch), keys + list(batch.keys())
    assert len(met) > len(set(met)) == len(set(keys)) == len(set(zip(met, keys, strict=True)))


def test_the_evaluation_prefers_winnable_deals():
    scores, verdicts = cruel.Batch(range(2000)).evaluate(), cruel.solve_many(range(2000)).verdicts
    assert scores[verdicts == 1].mean() > scores[verdicts == 0].mean() + 0.3
