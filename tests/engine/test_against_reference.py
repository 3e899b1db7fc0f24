"""The engine beside the list-based reference, under every combination of rules."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cruel
import reference
from strategies import all_rules, deal_numbers, endgames, positions, to_cruel


def assert_same(position, expected):
    assert str(position) == str(expected)
    assert tuple(tuple(map(str, pile)) for pile in position.piles) == expected.piles
    assert list(map(str, position.foundations)) == reference.foundations(expected)
    assert position.redeals_left == expected.redeals_left
    assert position.is_won == reference.is_won(expected)
    assert position.is_stuck == reference.is_stuck(expected)
    assert sorted(map(str, position.legal_moves())) == sorted(reference.legal_moves(expected))
    # However it was reached, it is the same value as when it is read afresh.
    assert len({position, to_cruel(expected)}) == 1


def assert_every_card_once(position):
    home = [rank + top.suit for top in position.foundations for rank in reference.RANKS[1 : top.rank]]
    assert sorted(home + [str(card) for pile in position.piles for card in pile]) == sorted(reference.DECK)


def walk(expected, choices):
    position = to_cruel(expected)
    assert_same(position, expected)
    for choice in choices:
        moves = reference.card_moves(expected) + ["R"] * reference.may_redeal(expected)
        if not moves:
            return
        move = moves[choice % len(moves)]
        position, expected = position.play(move), reference.after(expected, move)
        assert_same(position, expected)
        assert_every_card_once(position)


@given(deal_numbers, all_rules)
def test_deal_numbers(number, rules):
    assert_same(cruel.deal(number, rules=str(rules)), reference.deal(number, rules))


@settings(max_examples=2 * settings.default.max_examples)
@given(positions(), st.lists(st.integers(0, 59), max_size=60))
def test_random_games(start, choices):
    walk(start, choices)


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_long_games_under_each_rule_set(rules):
    chance = random.Random(str(rules))
    for _ in range(3):
        walk(reference.deal(chance.getrandbits(64), rules), chance.choices(range(60), k=60))


@settings(max_examples=4 * settings.default.max_examples)
@given(endgames(max_cards=9))
def test_small_endgames_and_all_that_follows_them(start):
    for _, expected in zip(range(12), reference.reachable(start), strict=False):
        assert_same(to_cruel(expected), expected)


@given(positions())
def test_play_accepts_exactly_the_allowed_moves(expected):
    position = to_cruel(expected)
    cards = [rank + suit for rank in reference.RANKS for suit in reference.SUITS]
    accepted = set()
    for move in ["R"] + [f"{card}-{target}" for card in cards for target in ["F", *cards] if target != card]:
        try:
            position.play(move)
        except cruel.IllegalMoveError as error:
            assert ("redeal" if move == "R" else move[:2]) in str(error)
        else:
            accepted.add(move)
    assert accepted == set(reference.card_moves(expected) + ["R"] * reference.may_redeal(expected))


@given(positions())
def test_preview_is_the_next_redeal_even_if_it_must_wait(expected):
    preview = to_cruel(expected).preview()
    if reference.is_won(expected) or expected.redeals_left == 0:
        assert preview is None
    else:
        assert_same(preview, reference.after(expected, "R"))


# Lines of `depth` legal moves, redeals included, as the reference counts them.
PATHS = [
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
    return len(moves) if depth == 1 else sum(count_paths(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize(("deal", "rules", "depth", "paths"), PATHS)
def test_path_counts(deal, rules, depth, paths):
    assert count_paths(cruel.deal(deal, rules), depth) == paths
