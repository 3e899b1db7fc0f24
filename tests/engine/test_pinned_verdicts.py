"""Verdicts on whole deals that must never change.

When they were pinned, each win was replayed by the reference and each loss's proof passed the checker.
"""

import pytest

import cruel
from constants import UNWINNABLE, WINNABLE

# Each row has the rules, a last deal, and the deals up to that one that are lost. All the others can be won.
LOSSES = [
    ("cruel", 200, "5 6 12 22 32 64 68 73 80 90 109 114 127 139 141 142 147 158 166 173 176 186 200"),
    ("pysol", 300, "6 12 22 73 80 90 109 115 168 263"),
    ("reverse", 300, ""),
    ("perseverance", 100, "5 6 12 22 23 27 28 31 32 40 46 50 64 68 73 79 80 85 90"),
    ("pysol,runs=true,max_redeals=2", 100, "5 6 12 22 23 27 28 48 50 73 80 85 90 97"),
    ("redeal_when=stuck", 30, "3 5 6 8 10 11 12 14 15 17 20 22 23 26 28"),
    ("build=alternate", 100, "5 6 22 32 68 80 90"),
]


@pytest.mark.parametrize(("rules", "last_deal", "lost"), LOSSES, ids=[rules for rules, _, _ in LOSSES])
def test_the_same_deals_are_always_lost(rules, last_deal, lost):
    deals = range(1, last_deal + 1)
    lost_deals = {int(deal) for deal in lost.split()}
    verdicts = cruel.solve_many(deals, rules=rules, node_limit=10**7).verdicts
    assert list(verdicts) == [UNWINNABLE if deal in lost_deals else WINNABLE for deal in deals]


def test_perseverance_as_the_books_play_it_is_seldom_won():
    solutions = cruel.solve_many(range(1, 5001), rules="perseverance,redeal_when=stuck")
    assert solutions.summary() == cruel.Tally(won=378, lost=4622, unknown=0)
