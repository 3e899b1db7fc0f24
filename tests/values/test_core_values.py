"""Cards, moves, rules and positions compare, hash, copy, pickle and print as values should."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cruel
import reference
from cruel import Card, Move, Position, Rules
from strategies import positions, to_cruel

card_names = st.sampled_from(reference.DECK)
cards = card_names.map(Card)
foundation_moves = card_names.map("{}-F".format)
builds = st.lists(card_names, min_size=2, max_size=2, unique=True).map("-".join)
moves = (st.just("R") | foundation_moves | builds).map(Move)
rules = st.builds(
    Rules,
    redeal=st.sampled_from(["bottom_up", "top_down", "reverse"]),
    redeal_when=st.sampled_from(["anytime", "stuck"]),
    max_redeals=st.none() | st.integers(0, 255),
    build=st.sampled_from(["suit", "alternate"]),
    runs=st.booleans(),
)
values = cards | moves | rules | positions().map(to_cruel)


@given(values)
def test_copies_are_equal_and_hash_alike(value):
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    assert {value, copy.copy(value), copy.deepcopy(value), *pickled} == {value}


@given(values)
def test_evaluating_a_repr_gives_the_same_value(value):
    assert eval(repr(value), dict(vars(cruel))) == value


@given(values, values)
def test_values_are_equal_only_if_they_print_alike(one, other):
    assert (one == other) == (repr(one) == repr(other))
    assert one != str(one)


@given(cards, moves, rules)
def test_the_text_of_a_value_reads_back_as_that_value(card, move, rule_set):
    assert Card(str(card)) == card
    assert Move(str(move)) == move
    assert Rules.parse(str(rule_set)) == rule_set


def test_every_move_keeps_its_own_cards():
    for card in reference.DECK:
        for target in {"F", *reference.DECK} - {card}:
            move = Move(f"{card}-{target}")
            assert (str(move.card), str(move.target or "F")) == (card, target)
            assert (move.is_foundation, move.is_redeal) == (target == "F", False)


def test_a_redeal_has_no_cards():
    redeal = Move("R")
    assert (redeal.card, redeal.target, redeal.is_redeal) == (None, None, True)


def test_cards_sort_by_rank_and_then_suit():
    assert sorted(map(Card, ["KC", "2S", "TD", "2C"])) == list(map(Card, ["2C", "2S", "TD", "KC"]))


def test_a_card_has_a_number_for_its_rank_and_a_letter_for_its_suit():
    assert (Card("TD").rank, Card("TD").suit) == (10, "D")


def test_rules_and_redeals_left_count_in_equality():
    variants = [("cruel", None), ("pysol", None), ("max_redeals=2", 2), ("max_redeals=2", 1)]
    distinct = {Position.parse("QS KS", text, redeals_left=left) for text, left in variants}
    assert len(distinct) == len(variants)


@pytest.mark.parametrize(
    ("value", "attribute"),
    [(Card("5S"), "rank"), (Move("R"), "card"), (Rules(), "runs"), (cruel.deal(1), "piles")],
)
def test_values_are_immutable_and_final(value, attribute):
    with pytest.raises(AttributeError):
        setattr(value, attribute, None)
    with pytest.raises(TypeError):
        type("Subclass", (type(value),), {})


def test_rules_take_keywords_only():
    with pytest.raises(TypeError):
        Rules("top_down")


@given(values, st.data())
def test_a_damaged_payload_is_refused_or_is_another_valid_value(value, data):
    # A value pickles as a function and the bytes to give it. We replace one byte with up to two others.
    load, (payload,) = value.__reduce__()
    place = data.draw(st.integers(0, len(payload) - 1))
    damaged = payload[:place] + data.draw(st.binary(max_size=2)) + payload[place + 1 :]
    try:
        loaded = load(damaged)
    except cruel.FormatError:
        return
    _, (payload_of_loaded,) = loaded.__reduce__()
    assert payload_of_loaded == damaged
