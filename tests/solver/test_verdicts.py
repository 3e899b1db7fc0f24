"""Verdicts are never wrong, and do not depend on how the work is shared out."""

import json

import numpy as np
import pytest
from hypothesis import given

import cruel
import reference
from strategies import endgames, to_cruel

COMMON = ["cruel", "pysol"]


@given(endgames(max_cards=10))
def test_verdicts_are_those_of_the_reference(plain):
    truth = "winnable" if reference.is_winnable(plain) else "unwinnable"
    for prune in (True, False):
        solution = cruel.solve(to_cruel(plain), prune=prune)
        assert solution.verdict == truth
        assert reference.wins(plain, solution.moves) == (truth == "winnable")


def test_lines_replay_in_the_reference_under_all_rules():
    won = 0
    for number, rules in enumerate(reference.ALL_RULES * 2):
        solution = cruel.solve(number, rules=str(rules), node_limit=20_000, shorten=number % 5 == 0)
        won += solution.verdict == "winnable"
        assert reference.wins(reference.deal(number, rules), solution.moves) == (
            solution.verdict == "winnable"
        )
    assert won > 60


@pytest.mark.parametrize("redeal", ["bottom_up", "top_down"])
def test_no_verdict_contradicts_another_solver(shared_data, redeal):
    letters = "".join((shared_data / f"verdicts-{redeal}.txt").read_text().split())
    known = np.array([{"W": 1, "L": 0, "?": -1}[letter] for letter in letters])
    for hard in map(json.loads, (shared_data / "hard-deals.jsonl").read_text().splitlines()):
        if hard["redeal"] == redeal and hard["verdict"] != "unknown":
            known[hard["deal"] - 1] = hard["verdict"] == "winnable"
    ours = cruel.solve_many(range(1, len(known) + 1), rules=f"redeal={redeal}").verdicts
    both = (known >= 0) & (ours >= 0)
    assert both.mean() > 0.998
    assert list(np.flatnonzero(both & (known != ours)) + 1) == []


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
def test_default_limits_decide_99_percent(rules, deals):
    assert (cruel.solve_many(range(1, deals + 1), rules=rules).verdicts >= 0).mean() >= 0.99


@pytest.mark.parametrize("rules", COMMON)
def test_neither_order_nor_threads_change_a_result(rules):
    deals = np.arange(5000, 8000)
    alone = cruel.solve_many(deals, rules=rules, threads=1, node_limit=2000)
    order = np.random.default_rng(0).permutation(len(deals))
    shuffled = cruel.solve_many(deals[order], rules=rules, threads=3, node_limit=2000)
    assert set(alone.verdicts) == {1, 0, -1}
    assert shuffled == cruel.Solutions(alone.verdicts[order], alone.nodes[order])
    singly = [cruel.solve(deal, rules=rules, node_limit=2000, shorten=False).nodes for deal in deals[:200]]
    assert singly == list(alone.nodes[:200])


def test_a_batch_takes_names_and_positions_with_rules_of_their_own():
    targets = ["pysol:24", 5, cruel.deal(5, "reverse"), cruel.Position.parse("QH KH")]
    codes = {"winnable": 1, "unwinnable": 0}
    assert list(cruel.solve_many(targets).verdicts) == [codes[cruel.solve(one).verdict] for one in targets]


def test_each_kind_of_proof_is_told_in_words():
    lost = np.flatnonzero(cruel.solve_many(range(1000)).verdicts == 0)
    reasons = [cruel.solve(deal).reason for deal in lost]
    for words in ("and can never move", "however the rest lie", "were searched", "proven dead end"):
        assert any(words in reason for reason in reasons)


def test_the_hardest_deals_get_no_other_verdict(shared_data):
    decided = 0
    for hard in map(json.loads, (shared_data / "hardest-deals.jsonl").read_text().splitlines()):
        verdict = cruel.solve(hard["deal"], rules=hard["rules"], node_limit=50_000, shorten=False).verdict
        assert "unknown" in (verdict, hard["verdict"]) or verdict == hard["verdict"]
        decided += verdict != "unknown"
    assert decided >= 20
