"""A search that meets a limit says "unknown", and names the limit."""

import math
import subprocess
import sys
import threading

import pytest

import cruel
from constants import UNKNOWN

# The KS can never move off the 2S. Without pruning, only a search of the whole game would show that.
ENDLESS = cruel.Position.parse(
    "2S KS 4H 9C / 3D 7S 6C QS / 6S 7D TC 6H / 7H 2H 3S KD / JC QC QH 2C / JH 5S 9S 8C / "
    "5C 2D 4C 3C / 4S 9H 3H TD / 7C 4D 8D 6D / QD 5D 8H KC / JD 8S TH JS / 9D TS KH 5H"
)


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        ({"node_limit": 0}, "the node limit of 0 was reached"),
        ({"node_limit": 12_345}, "the node limit of 12,345 was reached"),
        ({"time_limit": 0}, "the time limit of 0 s was reached"),
        ({"time_limit": 0.01}, "the time limit of 0.01 s was reached"),
        ({"memory_limit": 0}, "the memory limit of 0 bytes was reached"),
        ({"memory_limit": 100_000}, "the memory limit of 100,000 bytes was reached"),
    ],
)
def test_the_limit_is_named(limits, reason):
    solution = cruel.solve(ENDLESS, prune=False, **limits)
    assert (solution.verdict, solution.moves, solution.reason) == ("unknown", (), reason)
    assert solution.nodes <= limits.get("node_limit", math.inf)
    assert list(cruel.solve_many([ENDLESS], prune=False, **limits).verdicts) == [UNKNOWN]


def test_pruning_settles_the_same_position_at_once():
    solution = cruel.solve(ENDLESS, node_limit=0)
    assert solution.reason == "the KS in pile 1 covers the 2S and can never move"


def test_little_memory_loses_verdicts_but_never_changes_one():
    ample = cruel.solve_many(range(1500)).verdicts
    for memory_limit in (1000, 20_000, 200_000):
        scant = cruel.solve_many(range(1500), memory_limit=memory_limit).verdicts
        both_decided = (scant != UNKNOWN) & (ample != UNKNOWN)
        assert both_decided.any()
        assert (scant[both_decided] == ample[both_decided]).all()


def test_another_thread_can_cancel():
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    solution = cruel.solve(ENDLESS, prune=False, time_limit=math.inf, cancel=cancel)
    assert (solution.verdict, solution.reason) == ("unknown", "the search was cancelled")
    # The event is still set, so these calls give up at once.
    assert set(cruel.solve_many(range(100), cancel=cancel).verdicts) == {UNKNOWN}
    assert cruel.find_deal(1, cancel=cancel) is None


# This program allows itself only a little more memory than it has, and then starts a search without end.
WITH_LITTLE_MEMORY = """
import resource, cruel
pages_in_use = int(open("/proc/self/statm").read().split()[0])
cap = pages_in_use * resource.getpagesize() + {spare_bytes}
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
solution = cruel.solve(cruel.Position.parse("{layout}"), prune=False, time_limit=60)
print(solution.verdict, solution.cause.kind, solution.reason)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space as Linux does")
@pytest.mark.parametrize("megabytes", [3, 12, 30])
def test_the_verdict_is_unknown_when_the_system_runs_out_of_memory(megabytes):
    script = WITH_LITTLE_MEMORY.format(spare_bytes=megabytes * 2**20, layout=ENDLESS)
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "unknown no_memory the system had no more memory to give\n"
