"""A `Cause` says, as data, why a position is lost, why a search gave up or why a move was refused."""

import pickle
import threading

import pytest

import cruel
import reference
from cruel import Card, Cause


def cause(kind, cards="", number=None):
    return Cause(kind, tuple(map(Card, cards.split())), number)


@pytest.mark.parametrize(
    ("layout", "rules", "expected"),
    [
        ("- / QH KH / KS", "cruel", cause("blocked", "KH QH", 2)),
        ("QH KS / QS KH", "pysol,max_redeals=0", cause("buried", "QH")),
        ("QH KS QS KH / JS", "pysol", cause("searched", number=2)),
        ("9S QS TS / KS JS / QH KH JH / TH", "redeal_when=stuck", cause("dead_ends")),
    ],
)
def test_solve_hint_and_analyse_give_the_cause_of_a_loss(layout, rules, expected):
    position = cruel.Position.parse(layout, rules)
    assert cruel.solve(position).cause == cruel.hint(position).cause == expected
    assert cruel.analyse(cruel.Game(position)).cause == expected


def test_the_cards_of_a_losing_front_lose_however_the_rest_lie():
    """A *front* is the first few cards of the piles, in the order in which a redeal gathers them."""
    solutions = (cruel.solve(deal) for deal in range(1000))
    solution = next(found for found in solutions if found.cause and found.cause.kind == "front")
    front = solution.cause.cards
    assert solution.reason == f"the first {len(front)} cards lose the game, however the rest lie"
    # Other deals supply other orders for the rest of the cards.
    for deal in range(20):
        rest = [card for pile in cruel.deal(deal).piles for card in pile if card not in front]
        piles = reference.in_fours([*front, *rest])
        assert cruel.solve(cruel.Position.from_piles(piles)).verdict == "unwinnable"


def test_a_search_that_gives_up_names_its_limit():
    cancel = threading.Event()
    cancel.set()
    assert cruel.solve(42, node_limit=0).cause == cause("node_limit", number=0)
    assert cruel.solve(42, time_limit=0).cause == cause("time_limit", number=0.0)
    assert cruel.solve(42, memory_limit=10).cause == cause("memory_limit", number=10)
    assert cruel.solve(42, cancel=cancel).cause == cause("cancelled")
    assert cruel.solve(42).cause is None


@pytest.mark.parametrize(
    ("rules", "move", "expected"),
    [
        ("cruel", "TS-F", cause("waiting", "9S")),
        ("cruel", "9S-F", cause("covered", "9S KS")),
        ("runs=true", "9S-TS", cause("no_run", "9S")),
        ("cruel", "TS-2C", cause("at_home", "2C")),
        ("cruel", "TS-KS", cause("misfit", "TS KS")),
        ("max_redeals=0", "R", cause("no_redeals")),
        ("redeal_when=stuck", "R", cause("can_move", "TS")),
    ],
)
def test_an_illegal_move_has_a_cause_that_survives_pickling(rules, move, expected):
    position = cruel.Position.parse("9S KS / TS / QS JS", rules)
    for call in (lambda: position.play(move), lambda: cruel.Game(position, moves=[move])):
        with pytest.raises(cruel.IllegalMoveError) as refusal:
            call()
        assert refusal.value.cause == expected
        assert pickle.loads(pickle.dumps(refusal.value)).cause == expected


def test_an_error_that_the_user_makes_has_no_cause():
    assert cruel.IllegalMoveError("made by hand").cause is None
