"""What a survey pays for writing its results, and its peak memory as it grows."""

import json
import os
import statistics
import subprocess
import sys
import time

import pytest

import cruel

GREEDY_WINS = {10_000_000: 528_639, 100_000_000: 5_293_709}


def timed_survey(**options):
    wall, cpu = time.perf_counter(), time.process_time()
    result = cruel.survey(range(1, 10_000_001), "greedy", progress=False, **options)
    assert result.won == GREEDY_WINS[result.deals]
    return time.perf_counter() - wall, time.process_time() - cpu


@pytest.mark.parametrize("threads", [1, 2])
def test_cost_of_writing(threads, tmp_path, capsys):
    """Runs with and without a folder take turns, so that a busy machine slows both alike."""
    cruel.survey(range(9), "greedy", out=tmp_path / "warm")
    pairs = [
        (timed_survey(threads=threads), timed_survey(threads=threads, out=tmp_path / str(turn)))
        for turn in range(5)
    ]
    wall, cpu = (statistics.median(saved[i] / plain[i] - 1 for plain, saved in pairs) for i in (0, 1))
    rate = 10 / statistics.median(plain[0] for plain, _ in pairs)
    resumed, _ = timed_survey(out=tmp_path / "0")
    size = sum(file.stat().st_size for file in (tmp_path / "0").iterdir()) / 10_000_000
    with capsys.disabled():
        print(
            f"\ngreedy survey, threads={threads}: {rate:.1f} million deals a second; writing adds {wall:.1%} "
            f"to the time ({cpu:.1%} to the CPU time) and {size:.1f} bytes a deal; "
            f"resuming the finished survey takes {resumed:.2f} s"
        )


@pytest.mark.skipif(os.name != "posix", reason="needs getrusage")
@pytest.mark.parametrize("writes", [False, True])
@pytest.mark.parametrize("deals", GREEDY_WINS)
def test_peak_memory(deals, writes, tmp_path, capsys):
    survey = [sys.executable, "-m", "cruel", "survey", f"1..{deals}", "--policy", "greedy", "--json"]
    # A child's peak starts from its parent's size, so the parent has to be smaller than pytest.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, *survey, *(["--out", tmp_path] if writes else [])]
    result, peak = subprocess.check_output(command).splitlines()
    assert json.loads(result)["won"] == GREEDY_WINS[deals]
    megabytes = int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6
    with capsys.disabled():
        print(f"\ngreedy survey of {deals:,} deals{' with --out' if writes else ''}: peak {megabytes:.0f} MB")
