"""The solver beside that of an earlier release, on the same deals and in the same run.

Set CRUEL_RELEASE_PYTHON to a Python that has the release installed.
Set CRUEL_FIRST_DEAL to measure other deals.
"""

import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from constants import UNKNOWN, UNWINNABLE, WINNABLE

# By default we begin at the same deal as `bench_solver`.
FIRST_DEAL = int(os.environ.get("CRUEL_FIRST_DEAL", 7 * 10**15))
RELEASE_PYTHON = os.environ.get("CRUEL_RELEASE_PYTHON", "")
pytestmark = pytest.mark.skipif(not RELEASE_PYTHON, reason="CRUEL_RELEASE_PYTHON is not set")

# This program solves deals on one thread. If it is given a time limit, each deal that is left unknown
# then gets that long. It prints the processor time and the verdicts.
PROBE = """
import cruel, json, time

deals = range({first}, {first} + {count})
cruel.solve_many(range(1), rules={rules!r})  # This pays for the lazy imports.
start = time.process_time()
verdicts = cruel.solve_many(deals, rules={rules!r}, threads=1, node_limit={node_limit}).verdicts
if {time_limit}:
    hard = (verdicts == -1).nonzero()[0]
    hard_deals = [deals[index] for index in hard]
    retried = cruel.solve_many(hard_deals, rules={rules!r}, threads=1, time_limit={time_limit})
    verdicts[hard] = retried.verdicts
print(json.dumps([time.process_time() - start, verdicts.tolist()]))
"""


class Run(NamedTuple):
    seconds: float
    verdicts: list[int]

    def __str__(self):
        return f"{len(self.verdicts) / self.seconds:,.0f} deals/s, {self.verdicts.count(UNKNOWN)} unknown"


def run(python, rules, count, node_limit=None, time_limit=None):
    probe = PROBE.format(
        first=FIRST_DEAL, count=count, rules=rules, node_limit=node_limit, time_limit=time_limit
    )
    # With -I, the release's Python cannot pick up this checkout through the environment.
    options = ["-I"] if python == RELEASE_PYTHON else []
    return Run(*json.loads(subprocess.check_output([python, *options, "-c", probe])))


def comparison(ours, release):
    """Checks that two runs agree on every deal that both decided, and describes them."""
    assert all(
        {*pair} != {WINNABLE, UNWINNABLE} for pair in zip(ours.verdicts, release.verdicts, strict=True)
    )
    return f"{ours}; the release {release}; {release.seconds / ours.seconds:.2f} times as fast"


@pytest.mark.parametrize(
    ("rules", "count"),
    [("cruel", 100_000), ("pysol", 300_000), ("perseverance", 5000), ("max_redeals=2", 2000)],
)
def test_rate(rules, count, say):
    our_runs = []
    release_runs = []
    for _ in range(3):
        our_runs.append(run(sys.executable, rules, count))
        release_runs.append(run(RELEASE_PYTHON, rules, count))
    say(f"{rules}, {count:,} deals: {comparison(min(our_runs), min(release_runs))}")


@pytest.mark.parametrize(
    ("rules", "count"),
    [("perseverance,build=alternate", 2000), ("perseverance,build=alternate,redeal_when=stuck", 400)],
)
def test_alternating_colours(rules, count, say):
    release = run(RELEASE_PYTHON, rules, count)
    for node_limit in (None, 1_000_000):
        ours = run(sys.executable, rules, count, node_limit)
        say(f"{rules}, {count:,} deals, node_limit={node_limit}: {comparison(ours, release)}")


def test_ten_seconds_each(say):
    ours = run(sys.executable, "cruel", 1_000_000, time_limit=10)
    release = run(RELEASE_PYTHON, "cruel", 1_000_000, time_limit=10)
    say(f"cruel, 1,000,000 deals with ten seconds each: {comparison(ours, release)}")
