"""The command `cruel survey`: what it prints, and how it fares when killed, interrupted or short of space."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pandas as pd
import pytest
from click.testing import CliRunner

import cruel
from cruel.cli import main

COMMAND = [sys.executable, "-m", "cruel", "survey"]
RANDOM_PLAY = ["--policy", "random", "--threads", "2"]
ENDLESS = ["1..1000000000000", *RANDOM_PLAY]


def run(*arguments):
    return CliRunner().invoke(main, ["survey", *map(str, arguments)])


def saved_deals(folder):
    """How many deals the folder holds. No deal may be there twice."""
    # Each file is read in one go, since a running survey may replace it.
    files = [pd.read_parquet(io.BytesIO(file.read_bytes())) for file in folder.glob("*.parquet")]
    if files:
        assert pd.concat(files).deal.is_unique
    return sum(map(len, files))


@contextmanager
def endless_survey(folder):
    """Start a survey, wait until it has added to the folder, and yield its process. Then kill it."""
    before = saved_deals(folder)
    deadline = time.monotonic() + 120
    with subprocess.Popen([*COMMAND, *ENDLESS, "--out", folder], stderr=subprocess.PIPE) as process:
        try:
            while saved_deals(folder) == before:
                assert process.poll() is None, "the survey ended"
                assert time.monotonic() < deadline, "the survey saved nothing"
                time.sleep(0.05)
            yield process
        finally:
            process.kill()


def test_the_result_says_which_numbering_and_seed():
    data = json.loads(run("pysol:1..9", "--policy", "random", "--seed", 7, "--json").stdout)
    assert (data["numbering"], data["seed"]) == ("pysol", 7)
    own = cruel.survey(range(1, 10), "random", rules="pysol", seed=7)
    assert "numbering cruel, seed 7" in str(own)
    assert (
        cruel.survey(range(1, 10), "random", numbering=own.numbering, rules=own.rules, seed=own.seed) == own
    )


def test_json_holds_the_counts_and_the_interval():
    expected = cruel.survey(range(1, 101), rules="pysol", node_limit=5, retry=400)
    result = run("1..100", "--rules", "pysol", "--node-limit", 5, "--retry", 400, "--json")
    assert json.loads(result.stdout) == {
        "first": 1,
        "last": 100,
        "numbering": "cruel",
        "rules": "pysol",
        "policy": "solver",
        "seed": None,
        "deals": 100,
        "won": expected.won,
        "lost": expected.lost,
        "unknown": expected.unknown,
        "interval": list(expected.interval),
    }


def test_the_report_gives_counts_shares_and_the_interval():
    result = run("1..1000000", "--policy", "greedy", "--rules", "pysol")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        "1,000,000 deals (1..1000000), rules pysol, played by greedy",
        "won       158,090   15.81%",
        "lost      841,910   84.19%",
        "unknown         0    0.00%",
        "95% interval of the share won: 15.74% to 15.88%",
    ]


@pytest.mark.parametrize(
    "arguments",
    ["9..1", "many", "1..9 --policy clever", "1..9 --threads 0", "1..9 --policy greedy --retry 9"],
)
def test_bad_input_has_status_2(arguments):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error:" in result.stderr


def test_a_killed_survey_resumes_and_counts_no_deal_twice(tmp_path):
    # Each survey is killed as soon as it has saved something.
    for _ in range(2):
        with endless_survey(tmp_path):
            pass
    # A survey that is killed in the middle of a write leaves a file like this one.
    draft = tmp_path / ".0123456789abcdef.tmp"
    draft.write_bytes(b"half a file")
    last_saved = int(pd.read_parquet(tmp_path).deal.max())
    deals = range(1, last_saved + 100)
    result = run(f"1..{deals[-1]}", *RANDOM_PLAY, "--out", tmp_path, "--json")
    expected = pd.DataFrame(cruel.simulate(deals, "random").columns())
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path), expected)
    assert json.loads(result.stdout)["won"] == expected.won.sum()
    assert not draft.exists()


def test_a_second_survey_is_kept_out_of_the_folder(tmp_path):
    with endless_survey(tmp_path):
        result = run("1..9", *RANDOM_PLAY, "--out", tmp_path)
    assert result.exit_code == 2
    assert "another survey is writing" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send Ctrl-C to one process alone")
def test_ctrl_c_ends_a_survey_quietly_and_frees_its_folder(tmp_path):
    with endless_survey(tmp_path) as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
        assert process.stderr.read() == b""
    assert run("1..9", *RANDOM_PLAY, "--out", tmp_path).exit_code == 0


@pytest.mark.skipif(os.name != "posix", reason="it limits the size of files with a POSIX shell")
def test_a_write_that_fails_halfway_leaves_a_folder_that_resumes(tmp_path):
    options = ["--policy", "greedy", "--out", tmp_path]
    run("1..1000", *options)
    # The shell limits the size of a file to less than the results of 50,000 deals need.
    limited = ["sh", "-c", 'ulimit -f 40; exec "$@"', "sh", *COMMAND, "1..50000", *options]
    failed = subprocess.run(limited, capture_output=True, text=True)
    assert failed.returncode == 2
    assert re.fullmatch(r"Error: .*File too large.*resumes from there\n", failed.stderr)
    assert 1000 <= saved_deals(tmp_path) < 50_000
    assert run("1..50000", *options).exit_code == 0
    assert saved_deals(tmp_path) == 50_000


@pytest.mark.skipif(os.name != "posix", reason="only POSIX has pseudo-terminals")
def test_a_terminal_shows_the_rate_and_the_time_left():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen([*COMMAND, *ENDLESS], stderr=terminal) as process, io.FileIO(screen) as output:
        os.close(terminal)
        try:
            shown = b""
            # Wait for a progress line such as "of 1.00T, 850k deals/s, 326:47:52 left".
            while not re.search(rb"of 1.00T, [\d.]+[kM]? deals/s, [\d:]+ left", shown):
                shown += output.read(1000)
                assert len(shown) < 20_000
        finally:
            process.kill()
