"""The methods of `Batch` and `Position` that help users to write their own searches and learners."""

import numpy as np
import pytest
from hypothesis import given

import cruel
from constants import CLUB_HOME, IS_TOP_START, PILE_IN_USE_START, REDEALS_LEFT_INDEX, UNWINNABLE, WINNABLE
from strategies import positions, to_cruel


@given(positions())
def test_children_are_the_results_of_the_legal_moves_in_the_order_of_their_actions(reference_position):
    position = to_cruel(reference_position)
    # The position is put in row 1, so that its children have to be told from those of another row.
    children, parents, actions = cruel.Batch([cruel.deal(0, position.rules), position]).children()
    expected = sorted((position.action(move), position.play(move)) for move in position.legal_moves())
    assert list(zip(actions[parents == 1], children[parents == 1], strict=True)) == expected
    assert children.observe() == cruel.Batch(list(children), position.rules).observe()


@given(positions())
def test_a_position_comes_back_from_its_observation_and_its_piles(reference_position):
    position = to_cruel(reference_position)
    snapshot = cruel.Batch([position]).observe()
    assert cruel.Position.from_observation(snapshot.observations[0], position.rules) == position
    assert (
        cruel.Position.from_piles(
            reference_position.piles, position.rules, redeals_left=reference_position.redeals_left
        )
        == position
    )
    assert position.cards_home == snapshot.cards_home[0]


@pytest.mark.parametrize(
    ("index", "value"),
    [
        (0, 0),  # The 2C is home, and leaves a gap among the places of the others.
        (5, 200),  # A card's place is beyond the last.
        (IS_TOP_START + 2, 2),  # A flag is neither 0 nor 1.
        (PILE_IN_USE_START, 0),  # There are fewer piles than top cards.
        (REDEALS_LEFT_INDEX, 1),  # Redeals are counted, though the rules have no limit.
    ],
)
def test_a_spoilt_observation_is_refused(index, value):
    observation = cruel.Batch([42]).observe().observations[0]
    observation[index] = value
    with pytest.raises(cruel.LayoutError):
        cruel.Position.from_observation(observation)


def test_rows_are_chosen_by_index_slice_or_mask():
    batch = cruel.Batch(range(5))
    deals = [cruel.deal(number) for number in range(5)]
    assert list(batch[[4, -5, 4]]) == [deals[4], deals[0], deals[4]]
    assert list(batch[::-2]) == deals[::-2]
    assert list(batch[np.arange(5) > 2]) == deals[3:]
    assert len(batch[[]]) == 0
    assert batch[np.int8(1)] == deals[1]


def test_a_slice_of_a_batch_is_a_copy():
    batch = cruel.Batch(range(5))
    batch[:].step([CLUB_HOME] * 5)
    assert list(batch) == [cruel.deal(number) for number in range(5)]


def test_keys_are_equal_if_and_only_if_the_positions_are():
    # These two differ only in which pile is empty.
    nearly_equal = [cruel.Position.parse(layout, "perseverance") for layout in ("- / KS", "KS")]
    batch = cruel.Batch([*range(20), *nearly_equal], "perseverance")
    met = list(batch)
    keys = list(batch.keys())
    for _ in range(4):
        batch, _, _ = batch.children()
        met.extend(batch)
        keys.extend(batch.keys())
    assert len(met) > len(set(met)), "some position must be met twice"
    # There are as many different pairs as positions and as keys, so positions and keys match one to one.
    pairs = set(zip(met, keys, strict=True))
    assert len(pairs) == len(set(met)) == len(set(keys))


def test_the_evaluation_prefers_winnable_deals():
    scores = cruel.Batch(range(2000)).evaluate()
    verdicts = cruel.solve_many(range(2000)).verdicts
    assert scores[verdicts == WINNABLE].mean() > scores[verdicts == UNWINNABLE].mean() + 0.3
