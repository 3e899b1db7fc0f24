"""Every claim of an explanation is true, and the known cases read as they should."""

import itertools
import json
import threading

import pytest
from click.testing import CliRunner
from hypothesis import given

import casual
import cruel
import reference
from claims import ExplanationReader
from cruel import Card, Move
from cruel.cli import main
from strategies import endgames, to_cruel


def checked(position, move=None, most=300):
    explanation = cruel.explain(position, move)
    ExplanationReader(position, move, most).check(explanation)
    return explanation


@given(endgames(max_cards=11))
def test_endings_are_explained_if_and_only_if_lost(plain):
    for move in [None, *reference.legal_moves(plain)]:
        if reference.is_winnable(reference.after(plain, move) if move else plain):
            assert cruel.explain(to_cruel(plain), move) is None
        else:
            checked(to_cruel(plain), move, most=None)


@pytest.mark.parametrize(
    ("rules", "count"),
    [("cruel", 60), ("pysol", 40), ("perseverance", 8), ("redeal_when=stuck", 8), ("build=alternate", 3)],
)
def test_losing_moves_get_true_reasons_that_name_cards(rules, count):
    for position, move in itertools.islice(casual.losing_moves(rules), count):
        assert checked(position, move).stuck
        checked(position.play(move), most=50)


def test_a_short_first_pile_is_blamed():
    review = cruel.analyse(cruel.Game(1002, moves="JD-QD 3D-4D 2C-F"))
    explanation = review.explanation
    assert explanation == checked(cruel.deal(1002).play("JD-QD"), "3D-4D")
    assert str(explanation).startswith("It leaves pile 1 short, so the redeal drops the KH over the JH there")
    assert (explanation.stuck, explanation.blockers) == ((Card("JH"),), (Card("KH"),))
    assert explanation.tries[0] == (Move("R"),)


def test_a_threat_is_shown_first():
    position = cruel.Position.parse("KC JD TD / QH KS QD KD QC / KH", "pysol,build=alternate")
    assert checked(position, "TD-F").tries[0] == (Move("R"),)


def test_a_deal_that_is_lost_from_the_start_blames_no_move():
    explanation = checked(cruel.deal(5))
    assert explanation.text.startswith("The KS covers the 9S in pile 1.")
    assert cruel.analyse(cruel.Game(5, moves="R")).explanation == explanation
    assert cruel.explain(5, "R").text == explanation.text


@pytest.mark.parametrize(
    ("layout", "move", "kind", "words"),
    [
        ("KS QS KD / TC KC QC JC", "KD-F", "covered", "It traps the TC under the KC in pile 2."),
        ("JC / 7D 6D KC QC / TC / KD 9C 8C QD / JD TD 9D 8D", "JC-QC", "deadlock", "The KC waits for the 8C"),
        ("4H QD / 5H QH JH TH / 9H 8H KS / KD KH 7H 6H", "KS-F", "buried", "no longer brings up the 7H"),
        (
            "4H / 6H 5H / JH TH 9H 6S / 5S KC 9S 8S / 7S KS QS JS TS / 8H 7H KH QH",
            "4H-F",
            "threat",
            "empties",
        ),
        ("8C / QC KS 6C QS / JS JD KC QD / TC 9C / JC KD 5C / 7C KH QH JH", "5C-F", "tries", "every line"),
    ],
)
def test_each_kind(layout, move, kind, words):
    explanation = checked(cruel.Position.parse(layout), move)
    assert explanation.kind == kind
    assert words in explanation.text


@pytest.mark.parametrize(
    ("true", "false"), [("7H never", "6H never"), ("3 more", "2 more"), ("3 and", "2 and")]
)
def test_the_reader_finds_a_false_claim(true, false):
    position = cruel.Position.parse("4H QD / 5H QH JH TH / 9H 8H KS / KD KH 7H 6H")
    text = cruel.explain(position, "KS-F").text
    assert true in text
    with pytest.raises(AssertionError):
        ExplanationReader(position, "KS-F", None).read(text.replace(true, false))


def test_no_loss_is_explained_without_proof():
    position, cancelled = cruel.deal(1002).play("JD-QD"), threading.Event()
    cancelled.set()
    assert cruel.explain(position) is None
    assert cruel.explain(position, "3D-4D", node_limit=0) is None
    assert cruel.explain(position, "3D-4D", cancel=cancelled) is None
    assert cruel.analyse(cruel.Game(42, moves="2S-F")).explanation is None
    with pytest.raises(cruel.IllegalMoveError):
        cruel.explain(position, "KH-F")


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"memory_limit": 0}])
def test_a_loss_that_needs_no_search_is_told_truly_at_any_limit(limit):
    ExplanationReader(cruel.deal(5), None, 50).check(cruel.explain(5, **limit))


def test_the_command_says_why():
    def run(*options):
        return CliRunner().invoke(main, ["analyse", "1002", "JD-QD 3D-4D", *options]).stdout

    explanation = json.loads(run("--json"))["explanation"]
    assert f"why: {explanation['text']}" in run().splitlines()
    assert (explanation["stuck"], explanation["blockers"], explanation["tries"][0]) == (["JH"], ["KH"], ["R"])
