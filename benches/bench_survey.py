"""What a survey pays for writing its results, and its peak memory as it grows."""

import json
import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import pytest

import cruel

# How many of the deals from 1 to each of these numbers the greedy policy wins.
GREEDY_WINS = {10_000_000: 528_639, 100_000_000: 5_293_709}
TIMED_DEALS = 10_000_000


class Seconds(NamedTuple):
    wall: float
    cpu: float


def timed_survey(**options):
    wall_start = time.perf_counter()
    cpu_start = time.process_time()
    result = cruel.survey(range(1, TIMED_DEALS + 1), "greedy", progress=False, **options)
    assert result.won == GREEDY_WINS[result.deals]
    return Seconds(wall=time.perf_counter() - wall_start, cpu=time.process_time() - cpu_start)


@pytest.mark.parametrize("threads", [1, 2])
def test_cost_of_writing(threads, tmp_path, say):
    # A tiny survey does the lazy imports, whose time should not count.
    cruel.survey(range(9), "greedy", out=tmp_path / "warm-up")
    # Runs without a folder and with one take turns, so that a busy machine slows both alike.
    pairs = []
    for turn in range(5):
        unsaved = timed_survey(threads=threads)
        saved = timed_survey(threads=threads, out=tmp_path / str(turn))
        pairs.append((unsaved, saved))
    added_wall = statistics.median(saved.wall / unsaved.wall - 1 for unsaved, saved in pairs)
    added_cpu = statistics.median(saved.cpu / unsaved.cpu - 1 for unsaved, saved in pairs)
    deals_a_second = TIMED_DEALS / statistics.median(unsaved.wall for unsaved, _ in pairs)

    finished_folder = tmp_path / "0"
    resumed = timed_survey(out=finished_folder)
    bytes_a_deal = sum(file.stat().st_size for file in finished_folder.iterdir()) / TIMED_DEALS
    say(
        f"greedy survey, threads={threads}: {deals_a_second / 1e6:.1f} million deals a second; "
        f"writing adds {added_wall:.1%} to the time ({added_cpu:.1%} to the CPU time) "
        f"and {bytes_a_deal:.1f} bytes a deal; resuming the finished survey takes {resumed.wall:.2f} s"
    )


# This program runs its arguments, and then prints the peak memory of that child. A child's peak starts from
# the size of its parent, so the parent has to be smaller than pytest.
PRINT_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs getrusage")
@pytest.mark.parametrize("writes", [False, True])
@pytest.mark.parametrize("deals", GREEDY_WINS)
def test_peak_memory(deals, writes, tmp_path, say):
    survey = [sys.executable, "-m", "cruel", "survey", f"1..{deals}", "--policy", "greedy", "--json"]
    if writes:
        survey += ["--out", tmp_path]
    result, peak = subprocess.check_output([sys.executable, "-c", PRINT_PEAK_MEMORY, *survey]).splitlines()
    assert json.loads(result)["won"] == GREEDY_WINS[deals]
    # macOS gives the peak in bytes, and Linux in KiB.
    peak_bytes = int(peak) if sys.platform == "darwin" else int(peak) * 1024
    say(f"greedy survey of {deals:,} deals{' with --out' if writes else ''}: peak {peak_bytes / 1e6:.0f} MB")
