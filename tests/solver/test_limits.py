"""A search that meets a limit says "unknown", and names the limit."""

import math
import subprocess
import sys
import threading

import pytest

import cruel

# The first pile is dead, but without pruning only a search of the whole game would show it.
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
    assert list(cruel.solve_many([ENDLESS], prune=False, **limits).verdicts) == [-1]


def test_pruning_settles_the_same_position_at_once():
    solution = cruel.solve(ENDLESS, node_limit=0)
    assert solution.reason == "the KS in pile 1 covers the 2S and can never move"


def test_little_memory_loses_verdicts_but_never_changes_one():
    ample = cruel.solve_many(range(1500)).verdicts
    for memory_limit in (1000, 20_000, 200_000):
        scant = cruel.solve_many(range(1500), memory_limit=memory_limit).verdicts
        both = (scant >= 0) & (ample >= 0)
        assert both.any() and (scant[both] == ample[both]).all()


def test_another_thread_can_cancel():
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    solution = cruel.solve(ENDLESS, prune=False, time_limit=math.inf, cancel=cancel)
    assert (solution.verdict, solution.reason) == ("unknown", "the search was cancelled")
    assert set(cruel.solve_many(range(100), cancel=cancel).verdicts) == {-1}
    assert cruel.find_deal(1, cancel=cancel) is None


HEMMED_IN = """
import resource, cruel
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + {spare},) * 2)
solution = cruel.solve(cruel.Position.parse("{layout}"), prune=False, time_limit=60)
print(solution.verdict, solution.cause.kind, solution.reason)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space as Linux does")
@pytest.mark.parametrize("megabytes", [3, 12, 30])
def test_memory_that_cannot_be_had_gives_unknown(megabytes):
    script = HEMMED_IN.format(spare=megabytes * 2**20, layout=ENDLESS)
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said == "unknown no_memory the system had no more memory to give\n"
