"""Grading a deal stops part of the way through when it is cancelled."""

import threading

import pytest

import cruel

SLOW_RULES = "build=alternate,max_redeals=1"
# The simulated player that grades a deal never wins this one. So grading must ask the solver, which needs
# about 600,000 nodes to win it.
SLOW_WIN = 40


class SetDuringTheSearch:
    """Stands in for an event that is clear when a call begins, and set whenever the call looks again."""

    def __init__(self):
        self.looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks > 1


def test_an_event_that_stays_clear_changes_nothing():
    assert cruel.difficulty(SLOW_WIN, rules=SLOW_RULES, cancel=threading.Event()) == "expert"


def test_grading_stops_in_the_middle_of_its_search():
    assert cruel.difficulty(SLOW_WIN, rules=SLOW_RULES, cancel=SetDuringTheSearch()) is None


@pytest.mark.parametrize("grade", [None, "expert"])
def test_finding_a_deal_stops_in_the_middle_of_grading_one(grade):
    assert cruel.find_deal(SLOW_WIN, grade, rules=SLOW_RULES, cancel=SetDuringTheSearch()) is None


def test_a_deal_that_needs_no_search_has_no_grade_once_cancelled():
    cancel = threading.Event()
    assert cruel.difficulty(42, cancel=cancel) is not None
    cancel.set()
    assert cruel.difficulty(42, cancel=cancel) is None
