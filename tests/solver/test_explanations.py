"""Every claim of an explanation is true, and the known cases read as they should."""

import collections
import dataclasses
import itertools
import json
import threading

import pytest
from click.testing import CliRunner
from hypothesis import given

import casual
import cruel
import reference
from claims import check_explanation
from constants import BLOCKED_DEAL
from cruel import Card, Move
from cruel.cli import main
from strategies import endgames, to_cruel

# In this deal, JD-QD keeps the game winnable. Then 3D-4D loses, because it leaves the first pile short.
TRAP_DEAL = 1002


def checked_explanation(position, move=None, max_positions=300):
    """The coach's explanation, after checking all that it says."""
    explanation = cruel.explain(position, move)
    check_explanation(position, move, explanation, max_positions)
    return explanation


@given(endgames(max_cards=11))
def test_an_endgame_is_explained_if_and_only_if_it_is_lost(endgame):
    # None asks about the position itself.
    for move in [None, *reference.legal_moves(endgame)]:
        result = endgame if move is None else reference.after(endgame, move)
        if reference.is_winnable(result):
            assert cruel.explain(to_cruel(endgame), move) is None
        else:
            checked_explanation(to_cruel(endgame), move, max_positions=None)


@pytest.mark.parametrize(
    ("rules", "count"),
    [("cruel", 60), ("pysol", 40), ("perseverance", 8), ("redeal_when=stuck", 8), ("build=alternate", 3)],
)
def test_losing_moves_get_true_reasons_that_name_cards(rules, count):
    for position, move in itertools.islice(casual.losing_moves(rules), count):
        assert checked_explanation(position, move).stuck
        checked_explanation(position.play(move), max_positions=50)


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_most_losing_moves_have_a_habit_and_no_habit_takes_nearly_all(rules):
    count = 200
    mistakes = itertools.islice(casual.losing_moves(rules), count)
    habits = collections.Counter(cruel.explain(position, move).habit for position, move in mistakes)
    assert habits.pop(None) <= 0.15 * count
    assert max(habits.values()) <= 0.65 * count


def test_a_short_first_pile_is_blamed():
    review = cruel.analyse(cruel.Game(TRAP_DEAL, moves="JD-QD 3D-4D 2C-F"))
    explanation = review.explanation
    assert explanation == checked_explanation(cruel.deal(TRAP_DEAL).play("JD-QD"), "3D-4D")
    assert str(explanation).startswith("You left pile 1 unguarded. After your move")
    assert (explanation.habit, explanation.better) == ("first_pile", Move("2C-F"))
    assert explanation.stuck == (Card("JH"),)
    assert explanation.blockers == (Card("KH"),)
    assert explanation.tries[0] == (Move("R"),)


def test_the_first_try_shows_the_redeal_that_threatens():
    position = cruel.Position.parse("KC JD TD / QH KS QD KD QC / KH", "pysol,build=alternate")
    assert checked_explanation(position, "TD-F").tries[0] == (Move("R"),)


def test_a_deal_that_is_lost_from_the_start_blames_no_move():
    explanation = checked_explanation(cruel.deal(BLOCKED_DEAL))
    assert explanation.text.startswith("The KS covers the 9S in pile 1.")
    assert cruel.analyse(cruel.Game(BLOCKED_DEAL, moves="R")).explanation == explanation
    assert cruel.explain(BLOCKED_DEAL, "R").text == explanation.text


@pytest.mark.parametrize(
    ("layout", "move", "kind", "words"),
    [
        ("KS QS KD / TC KC QC JC", "KD-F", "covered", "the TC is stuck under the KC for good"),
        ("JC / 7D 6D KC QC / TC / KD 9C 8C QD / JD TD 9D 8D", "JC-QC", "deadlock", "can never go home"),
        ("4H QD / 5H QH JH TH / 9H 8H KS / KD KH 7H 6H", "KS-F", "buried", "uncover the 7H"),
        (
            "4H / 6H 5H / JH TH 9H 6S / 5S KC 9S 8S / 7S KS QS JS TS / 8H 7H KH QH",
            "4H-F",
            "threat",
            "a redeal traps",
        ),
        (
            "8C / QC KS 6C QS / JS JD KC QD / TC 9C / JC KD 5C / 7C KH QH JH",
            "5C-F",
            "tries",
            "every try fails",
        ),
    ],
)
def test_each_kind_of_explanation_has_its_own_wording(layout, move, kind, words):
    explanation = checked_explanation(cruel.Position.parse(layout), move)
    assert explanation.kind == kind
    assert words in explanation.text


@pytest.mark.parametrize(
    ("true_words", "false_words"),
    [
        ("uncover the 7H", "uncover the 6H"),
        ("on the 8H", "home"),
        ("Redeal instead", "Send the 4H home instead"),
    ],
)
def test_the_reader_finds_a_false_claim(true_words, false_words):
    position = cruel.Position.parse("4H QD / 5H QH JH TH / 9H 8H KS / KD KH 7H 6H")
    explanation = checked_explanation(position, "KS-F")
    assert true_words in explanation.text
    falsified = dataclasses.replace(explanation, text=explanation.text.replace(true_words, false_words))
    with pytest.raises(AssertionError):
        check_explanation(position, "KS-F", falsified, max_positions=None)


def test_no_loss_is_explained_without_proof():
    position = cruel.deal(TRAP_DEAL).play("JD-QD")
    cancelled = threading.Event()
    cancelled.set()
    # The position can be won. 3D-4D loses it, but only a search can show that.
    assert cruel.explain(position) is None
    assert cruel.explain(position, "3D-4D", node_limit=0) is None
    assert cruel.explain(position, "3D-4D", cancel=cancelled) is None
    assert cruel.analyse(cruel.Game(42, moves="2S-F")).explanation is None


def test_an_illegal_move_is_refused():
    position = cruel.deal(TRAP_DEAL).play("JD-QD")
    with pytest.raises(cruel.IllegalMoveError):
        cruel.explain(position, "KH-F")


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"memory_limit": 0}])
def test_a_loss_that_needs_no_search_is_told_truly_at_any_limit(limit):
    explanation = cruel.explain(BLOCKED_DEAL, **limit)
    check_explanation(cruel.deal(BLOCKED_DEAL), None, explanation, max_positions=50)


def test_the_analyse_command_prints_the_explanation():
    def run(*options):
        return CliRunner().invoke(main, ["analyse", str(TRAP_DEAL), "JD-QD 3D-4D", *options]).stdout

    explanation = json.loads(run("--json"))["explanation"]
    assert f"why: {explanation['text']}" in run().splitlines()
    assert (explanation["habit"], explanation["better"]) == ("first_pile", "2C-F")
    assert explanation["stuck"] == ["JH"]
    assert explanation["blockers"] == ["KH"]
    assert explanation["tries"][0] == ["R"]
