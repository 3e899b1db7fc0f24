"""Every public value pickles and copies, and the pickles of earlier releases still load."""

import copy
import dataclasses
import pickle
from pathlib import Path

import numpy as np
import pytest

import cruel
from constants import BLOCKED_DEAL
from cruel import Move, Verdict

SAMPLES = Path(__file__).parents[1] / "samples" / "pickles-v1"
LINE = (Move("9S-F"), Move("TS-JS"), Move("R"))
RULES = cruel.Rules(redeal="reverse", redeal_when="stuck", max_redeals=200, build="alternate", runs=True)
ENDGAME = cruel.Position.parse("- / TS 9S KS QS JS / - / KH", "pysol,max_redeals=3", redeals_left=1)
ERRORS = [cruel.ReadingWarning, cruel.CruelError, *cruel.CruelError.__subclasses__()]

# These are the values that the samples hold. They are written out and not computed, so that a better solver
# or policy does not change them.
RECORDS = [
    cruel.Analysis(Verdict.WINNABLE, LINE[:1], LINE[1:2], LINE[2:]),
    cruel.Cause("blocked", (cruel.Card("KH"), cruel.Card("QH")), 1),
    cruel.Explanation("covered", "a text", (cruel.Card("QH"),), (cruel.Card("KH"),), (LINE, LINE[2:])),
    cruel.LookAhead(Move("R"), (cruel.Card("9S"),), (cruel.Card("KH"),), (), 3),
    cruel.Puzzle(ENDGAME, Move("R"), cruel.Difficulty.HARD, "a purpose"),
    cruel.Proof("cruel-proof 1\nlast-round\nQH KH | AAAA\nKS / QS | KKKJ | 2\n"),
    cruel.Comparison(10, 3, 1, (-0.25, 0.5), 1.5, -2.0, 0.25),
    cruel.Tally(6, 3, 1),
    cruel.Weighted(home=100, pile=0.5),
    cruel.Hint(Verdict.UNKNOWN, None, "a reason"),
    cruel.Review(Verdict.UNWINNABLE, 3, Move("R"), LINE, "a reason"),
    cruel.Solution(Verdict.WINNABLE, LINE, "a reason", 12),
    cruel.Summary(games=2, won=1, interval=(0.25, 0.75), cards_home=25.5, moves=40.0, redeals=3.5),
    cruel.Survey(first=1, last=10, rules=RULES, policy=None, won=6, lost=3, unknown=1),
]
ARRAY_RECORDS = [
    cruel.Analyses(np.int8([1]), np.int8([[1, 0, -1, -2]])),
    cruel.Simulation(
        deals=range(1, 3),
        policy="greedy",
        rules="pysol",
        seed=7,
        won=np.array([True, False]),
        cards_home=np.uint8([48, 3]),
        moves=np.uint16([70, 10]),
        redeals=np.uint16([5, 2]),
    ),
    cruel.Snapshot(
        np.uint8([[1, 2]]), np.array([[True]]), np.uint8([3]), np.array([False]), np.array([True])
    ),
    cruel.Solutions(np.int8([1, 0, -1]), np.uint32([5, 6, 7])),
]
# One value of each public class, by the name of the class.
VALUES = {
    type(value).__name__: value
    for value in [
        cruel.Batch([ENDGAME, 42]),
        cruel.Batched(len, "a name"),
        cruel.Card("TD"),
        cruel.Difficulty.HARD,
        cruel.Game("pysol:ms24", RULES),
        Move("5S-6S"),
        ENDGAME,
        RULES,
        Verdict.UNWINNABLE,
        *RECORDS,
        *ARRAY_RECORDS,
        *(kind("a cause") for kind in ERRORS),
    ]
}


def assert_same(found, expected):
    assert type(found) is type(expected)
    if isinstance(expected, Exception):
        # Exceptions compare by identity, so we compare what they hold.
        assert found.args == expected.args
    else:
        assert found == expected


def test_every_public_class_has_a_sample():
    assert set(VALUES) == {name for name in cruel.__all__ if isinstance(getattr(cruel, name), type)}


@pytest.mark.parametrize("name", VALUES)
def test_a_frozen_pickle_loads(name):
    assert_same(pickle.loads((SAMPLES / f"{name}.pickle").read_bytes()), VALUES[name])


@pytest.mark.parametrize("name", VALUES)
def test_copies_are_equal(name):
    value = VALUES[name]
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in copy.copy(value), copy.deepcopy(value), *pickled:
        assert_same(twin, value)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: type(record).__name__)
def test_evaluating_the_repr_of_a_result_gives_an_equal_one_with_the_same_hash(record):
    assert {eval(repr(record), dict(vars(cruel)))} == {record}


def test_results_with_arrays_compare_by_content():
    solutions = VALUES["Solutions"]
    assert solutions != dataclasses.replace(solutions, nodes=solutions.nodes + 1)
    assert solutions != cruel.Solutions(solutions.verdicts[:1], solutions.nodes[:1])


# In each sample, these bytes hold the version, which is the byte \x01, and enough around it to be unique.
@pytest.mark.parametrize(
    ("name", "version"),
    [("Position", b"\x01P"), ("Game", b"version\x94K\x01"), ("Solution", b"\x94K\x01\x8c")],
)
def test_a_pickle_from_a_newer_version_is_refused(name, version):
    stored = (SAMPLES / f"{name}.pickle").read_bytes()
    assert stored.count(version) == 1
    next_version = version.replace(b"\x01", b"\x02")
    with pytest.raises(cruel.FormatError, match="version 2, from a newer cruel"):
        pickle.loads(stored.replace(version, next_version))


@pytest.mark.parametrize(("old", "new"), [(b"Solution", b"Position"), (b"nodes", b"modes")])
def test_a_damaged_result_is_refused(old, new):
    with pytest.raises(cruel.FormatError, match="damaged"):
        pickle.loads((SAMPLES / "Solution.pickle").read_bytes().replace(old, new))


@dataclasses.dataclass(frozen=True)
class TimedHint(cruel.Hint):
    seconds: float


def test_a_users_subclass_of_a_result_copies_as_itself():
    hint = TimedHint(Verdict.WINNABLE, Move("R"), "a reason", 0.5)
    assert_same(copy.deepcopy(hint), hint)


def test_a_copy_of_a_solution_keeps_the_fields_that_equality_ignores():
    assert copy.deepcopy(cruel.solve(42, minimise="redeals")).optimal
    assert copy.deepcopy(cruel.solve(BLOCKED_DEAL)).cause.kind == "blocked"


def test_a_solution_that_was_stored_without_a_cause_loads_with_none():
    assert pickle.loads((SAMPLES / "Solution.pickle").read_bytes()).cause is None
