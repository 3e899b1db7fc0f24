"""The engine agrees with the plain Python rules in reference.py, under every combination of rules."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cruel
import reference
from strategies import (
    MOVE_CHOICES,
    all_rules,
    chosen_move,
    deal_numbers,
    endgames,
    move_choices,
    positions,
    to_cruel,
)


def assert_same(position, expected):
    """Check all that the engine says of a position against the reference's `expected` position."""
    assert str(position) == str(expected)
    assert tuple(tuple(map(str, pile)) for pile in position.piles) == expected.piles
    assert list(map(str, position.foundations)) == reference.foundations(expected)
    assert position.redeals_left == expected.redeals_left
    assert position.is_won == reference.is_won(expected)
    assert position.is_stuck == reference.is_stuck(expected)
    assert sorted(map(str, position.legal_moves())) == sorted(reference.legal_moves(expected))
    # A position that was reached by play must equal, and hash like, the same position read from text.
    assert len({position, to_cruel(expected)}) == 1


def assert_every_card_once(position):
    # The ranks from the two up to that of the foundation's top card.
    at_home = [rank + top.suit for top in position.foundations for rank in reference.RANKS[1 : top.rank]]
    in_piles = [str(card) for pile in position.piles for card in pile]
    assert sorted(at_home + in_piles) == sorted(reference.DECK)


def play_side_by_side(start, choices):
    """Play the same moves in the engine and in the reference, and compare the two after each."""
    expected = start
    position = to_cruel(start)
    assert_same(position, expected)
    for choice in choices:
        moves = reference.allowed_moves(expected)
        if not moves:
            return
        move = chosen_move(moves, choice)
        position = position.play(move)
        expected = reference.after(expected, move)
        assert_same(position, expected)
        assert_every_card_once(position)


@given(deal_numbers, all_rules)
def test_a_deal_number_gives_the_same_deal(number, rules):
    assert_same(cruel.deal(number, rules=str(rules)), reference.deal(number, rules))


@settings(max_examples=2 * settings.default.max_examples)
@given(positions(), st.lists(move_choices, max_size=60))
def test_random_games_agree_after_every_move(start, choices):
    play_side_by_side(start, choices)


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_long_games_agree_under_each_rule_set(rules):
    rng = random.Random(str(rules))
    for _ in range(3):
        start = reference.deal(rng.getrandbits(64), rules)
        play_side_by_side(start, rng.choices(range(MOVE_CHOICES), k=60))


@settings(max_examples=4 * settings.default.max_examples)
@given(endgames(max_cards=9))
def test_small_endgames_and_the_positions_that_follow_them_agree(start):
    for expected in itertools.islice(reference.reachable(start), 12):
        assert_same(to_cruel(expected), expected)


@given(positions())
def test_play_accepts_exactly_the_allowed_moves(expected):
    position = to_cruel(expected)
    cards = [rank + suit for rank in reference.RANKS for suit in reference.SUITS]
    every_card_move = [f"{card}-{target}" for card in cards for target in ["F", *cards] if target != card]
    accepted = set()
    for move in ["R", *every_card_move]:
        try:
            position.play(move)
        except cruel.IllegalMoveError as error:
            subject = "redeal" if move == "R" else reference.moved_card(move)
            assert subject in str(error)
        else:
            accepted.add(move)
    assert accepted == set(reference.allowed_moves(expected))


@given(positions())
def test_preview_shows_the_next_redeal_even_if_it_is_not_allowed_yet(expected):
    preview = to_cruel(expected).preview()
    if reference.is_won(expected) or expected.redeals_left == 0:
        assert preview is None
    else:
        assert_same(preview, reference.after(expected, "R"))


# A deal, its rules, a depth, and how many sequences of that many legal moves there are, redeals included.
# The counts come from `reference.count_paths`, which is too slow to run here.
PATH_COUNTS = [
    (1, "cruel", 7, 25_281),
    (42, "cruel", 7, 23_115),
    (42, "pysol", 7, 57_775),
    (42, "reverse", 7, 57_534),
    (42, "perseverance", 7, 30_366),
    (7, "redeal_when=stuck", 10, 35_640),
    (7, "build=alternate", 5, 40_094),
    (9, "pysol,build=alternate,runs=true,redeal_when=stuck,max_redeals=1", 6, 50_132),
]


def count_paths(position, depth):
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(count_paths(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize(("deal", "rules", "depth", "paths"), PATH_COUNTS)
def test_the_number_of_move_sequences_never_changes(deal, rules, depth, paths):
    assert count_paths(cruel.deal(deal, rules), depth) == paths
