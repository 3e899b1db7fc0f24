"""Verdicts are never wrong, and do not depend on how the work is shared out."""

import json

import numpy as np
import pytest
from hypothesis import given

import cruel
import reference
from constants import UNKNOWN, UNWINNABLE, VERDICT_CODES, WINNABLE
from strategies import endgames, to_cruel


def read_json_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@given(endgames(max_cards=10))
def test_verdicts_are_those_of_the_reference(endgame):
    truth = "winnable" if reference.is_winnable(endgame) else "unwinnable"
    for prune in (True, False):
        solution = cruel.solve(to_cruel(endgame), prune=prune)
        assert solution.verdict == truth
        assert reference.wins(endgame, solution.moves) == (truth == "winnable")


def test_winning_lines_replay_in_the_reference_under_all_rules():
    wins = 0
    for deal, rules in enumerate(reference.ALL_RULES * 2):
        # Shortening a line is slow, so only every fifth one is shortened.
        solution = cruel.solve(deal, rules=str(rules), node_limit=20_000, shorten=deal % 5 == 0)
        is_winnable = solution.verdict == "winnable"
        assert reference.wins(reference.deal(deal, rules), solution.moves) == is_winnable
        if is_winnable:
            wins += 1
    assert wins > 60


@pytest.mark.parametrize("redeal", ["bottom_up", "top_down"])
def test_no_verdict_contradicts_another_solver(shared_data, redeal):
    # The first file has a letter for each deal from 1 on. The second settles some that the first left open.
    letters = "".join((shared_data / f"verdicts-{redeal}.txt").read_text().split())
    codes = {"W": WINNABLE, "L": UNWINNABLE, "?": UNKNOWN}
    theirs = np.array([codes[letter] for letter in letters])
    for hard in read_json_lines(shared_data / "hard-deals.jsonl"):
        if hard["redeal"] == redeal and hard["verdict"] != "unknown":
            theirs[hard["deal"] - 1] = VERDICT_CODES[hard["verdict"]]

    ours = cruel.solve_many(range(1, len(theirs) + 1), rules=f"redeal={redeal}").verdicts
    both_decided = (theirs != UNKNOWN) & (ours != UNKNOWN)
    assert both_decided.mean() > 0.998
    disputed_deals = np.flatnonzero(both_decided & (theirs != ours)) + 1
    assert list(disputed_deals) == []


@pytest.mark.parametrize(
    ("rules", "deals"),
    [
        ("cruel", 2000),
        ("pysol", 2000),
        ("reverse", 500),
        ("perseverance", 500),
        ("redeal_when=stuck", 500),
        ("build=alternate", 200),
    ],
)
def test_the_default_limits_decide_99_percent_of_deals(rules, deals):
    verdicts = cruel.solve_many(range(1, deals + 1), rules=rules).verdicts
    assert (verdicts != UNKNOWN).mean() >= 0.99


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_neither_order_nor_threads_change_a_result(rules):
    deals = np.arange(5000, 8000)
    in_order = cruel.solve_many(deals, rules=rules, threads=1, node_limit=2000)
    assert set(in_order.verdicts) == {WINNABLE, UNWINNABLE, UNKNOWN}

    order = np.random.default_rng(0).permutation(len(deals))
    shuffled = cruel.solve_many(deals[order], rules=rules, threads=3, node_limit=2000)
    assert shuffled == cruel.Solutions(in_order.verdicts[order], in_order.nodes[order])

    one_by_one = [cruel.solve(deal, rules=rules, node_limit=2000, shorten=False) for deal in deals[:200]]
    assert [solution.nodes for solution in one_by_one] == list(in_order.nodes[:200])


def test_solve_many_takes_names_and_positions_with_rules_of_their_own():
    targets = ["pysol:24", 5, cruel.deal(5, "reverse"), cruel.Position.parse("QH KH")]
    expected = [VERDICT_CODES[cruel.solve(target).verdict] for target in targets]
    assert UNKNOWN not in expected
    assert list(cruel.solve_many(targets).verdicts) == expected


def test_each_kind_of_proof_is_told_in_words():
    lost = np.flatnonzero(cruel.solve_many(range(1000)).verdicts == UNWINNABLE)
    reasons = [cruel.solve(deal).reason for deal in lost]
    for words in ("and can never move", "however the rest lie", "were searched", "proven dead end"):
        assert any(words in reason for reason in reasons)


def test_no_verdict_on_the_hardest_deals_contradicts_the_recorded_one(shared_data):
    decided = 0
    for hard in read_json_lines(shared_data / "hardest-deals.jsonl"):
        verdict = cruel.solve(hard["deal"], rules=hard["rules"], node_limit=50_000, shorten=False).verdict
        if verdict != "unknown":
            assert hard["verdict"] in (verdict, "unknown")
            decided += 1
    assert decided >= 20
