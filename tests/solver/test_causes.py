"""Why a position is lost, a search gave up or a move was refused comes as data too."""

import pickle
import threading

import pytest

import cruel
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
def test_a_loss(layout, rules, expected):
    position = cruel.Position.parse(layout, rules)
    assert cruel.solve(position).cause == cruel.hint(position).cause == expected
    assert cruel.analyse(cruel.Game(position)).cause == expected


def test_a_dead_front_names_its_cards_and_loses_however_the_rest_lie():
    solution = next(s for s in map(cruel.solve, range(1000)) if s.cause and s.cause.kind == "front")
    front = solution.cause.cards
    assert solution.reason == f"the first {len(front)} cards lose the game, however the rest lie"
    for deal in range(20):
        cards = [*front, *(card for pile in cruel.deal(deal).piles for card in pile if card not in front)]
        layout = " / ".join(" ".join(map(str, cards[start : start + 4])) for start in range(0, 48, 4))
        assert cruel.solve(cruel.Position.parse(layout)).verdict == "unwinnable"


def test_a_limit():
    (cancel := threading.Event()).set()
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
def test_a_refusal(rules, move, expected):
    position = cruel.Position.parse("9S KS / TS / QS JS", rules)
    for call in (lambda: position.play(move), lambda: cruel.Game(position, moves=[move])):
        with pytest.raises(cruel.IllegalMoveError) as refusal:
            call()
        assert refusal.value.cause == pickle.loads(pickle.dumps(refusal.value)).cause == expected
    assert cruel.IllegalMoveError("made by hand").cause is None
