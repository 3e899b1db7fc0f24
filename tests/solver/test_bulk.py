"""`solve_many` and `analyse_many` give the same answers as the calls that take one position."""

import threading

import numpy as np
import pytest

import cruel
from constants import ILLEGAL, UNKNOWN, UNWINNABLE, VERDICT_CODES, WINNABLE


@pytest.mark.parametrize("lines", [True, "short"])
@pytest.mark.parametrize("rules", ["cruel", "pysol", "perseverance", "pysol,build=alternate"])
def test_lines_are_those_of_solve(rules, lines):
    solved = cruel.solve_many(range(40), rules=rules, lines=lines, threads=3, node_limit=5000)
    # Results are equal if their verdicts and nodes are, whether or not they have lines.
    assert solved == cruel.solve_many(range(40), rules=rules, node_limit=5000)
    for deal in range(40):
        alone = cruel.solve(deal, rules=rules, shorten=lines == "short", node_limit=5000)
        # A negative index counts from the end, as it does in a list.
        assert solved.line(deal - 40) == list(alone.moves)


def test_lines_must_be_asked_for():
    with pytest.raises(ValueError, match="lines=True"):
        cruel.solve_many([1]).line(0)


def test_a_cancelled_deal_has_no_line():
    cancel = threading.Event()
    cancel.set()
    assert cruel.solve_many([1, 2], lines=True, cancel=cancel).line(1) == []


def test_the_summary_agrees_with_a_survey():
    summary = cruel.solve_many(range(1, 500), node_limit=200).summary()
    survey = cruel.survey(range(1, 500), node_limit=200)
    assert summary == cruel.Tally(survey.won, survey.lost, survey.unknown)
    assert summary.interval == survey.interval


def test_the_first_two_columns_are_the_deals_and_their_verdicts():
    solved = cruel.solve_many(range(1, 500), node_limit=200)
    deals, verdicts, *_ = solved.columns().values()
    assert list(deals) == list(range(1, 500))
    assert list(verdicts) == list(solved.verdicts)


@pytest.mark.parametrize(
    ("rules", "limit"), [("cruel", 5000), ("perseverance", 50_000), ("build=alternate", 40)]
)
def test_labels_are_those_of_analyse(rules, limit):
    deals = range(1, 9)
    found = cruel.analyse_many(deals, rules=rules, node_limit=limit)
    for deal, labels, verdict in zip(deals, found.labels, found.verdicts, strict=True):
        position = cruel.deal(deal, rules)
        analysis = cruel.analyse(position, node_limit=limit)
        assert verdict == VERDICT_CODES[analysis.verdict]

        moves_by_label = {WINNABLE: analysis.winning, UNWINNABLE: analysis.losing, UNKNOWN: analysis.unknown}
        expected = {position.action(move): label for label, moves in moves_by_label.items() for move in moves}
        for action, label in enumerate(labels):
            if action in expected:
                # The bulk call may leave a move undecided that `analyse` decides, but never contradicts it.
                assert label in (expected[action], UNKNOWN)
            else:
                assert label == ILLEGAL


def test_a_solver_that_follows_advice_wins_fewer_deals_and_never_breaks_the_advice():
    deals = range(1, 301)
    free = cruel.solve_many(deals)
    advised = cruel.solve_many(deals, following="home_at_once", lines=True)
    assert not ((advised.verdicts == WINNABLE) & (free.verdicts == UNWINNABLE)).any()
    assert ((advised.verdicts == UNWINNABLE) & (free.verdicts == WINNABLE)).any()
    for index in np.flatnonzero(advised.verdicts == WINNABLE)[:40]:
        game = cruel.Game(deals[index], moves=advised.line(index))
        assert game.position.is_won
        for position, move in zip(game.positions, game.moves, strict=False):
            if any(legal.is_foundation for legal in position.legal_moves()):
                assert move.is_foundation


def test_unknown_advice_is_refused():
    with pytest.raises(ValueError, match="one of home_before_redeal"):
        cruel.solve_many(range(1, 301), following="kings_first")


def test_short_lines_cannot_be_asked_for_with_advice():
    with pytest.raises(ValueError, match="might not follow"):
        cruel.solve_many(range(1, 301), following="home_at_once", lines="short")
