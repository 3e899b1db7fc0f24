"""Which results a later survey searches again, which settings it shares, and the limits on its memory."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

import cruel
from cruel._support import machine
from cruel._survey import job
from cruel.cli import main


def test_the_command_warns_of_a_small_memory_limit_in_one_line():
    result = CliRunner().invoke(main, ["survey", "1..10", "--memory-limit", "64"])
    assert result.exit_code == 0
    assert result.stderr == "Note: the memory limit is only 64 bytes, so many deals may be left unknown\n"


def test_a_deal_whose_search_ran_out_of_memory_is_searched_again(tmp_path):
    with pytest.warns(UserWarning, match="only 64 bytes"):
        assert cruel.survey(range(1, 1001), memory_limit=64, out=tmp_path).unknown > 800
    assert cruel.survey(range(1, 1001), out=tmp_path) == cruel.survey(range(1, 1001))
    assert list(pd.read_parquet(tmp_path).verdict) == list(cruel.solve_many(range(1, 1001)).verdicts)


def test_a_retry_below_the_first_limit_searches_nothing_again(tmp_path):
    # If the unknown deals were searched again with this limit, their counts of nodes would change.
    assert cruel.survey(range(1, 10_001), retry=10, out=tmp_path).unknown > 0
    assert list(pd.read_parquet(tmp_path).nodes) == list(cruel.solve_many(range(1, 10_001)).nodes)


def test_stored_rules_are_compared_by_their_meaning_and_not_their_text(tmp_path, monkeypatch):
    # The first survey is made to store its rules as "redeal=top_down", which is another spelling of "pysol".
    with monkeypatch.context() as patch:
        settings = {"rules": "redeal=top_down", "policy": "greedy", "seed": 0}
        patch.setattr(job.Job, "settings", settings)
        patch.setattr("cruel._survey.folder._with_standard_rules", lambda stored: stored)
        first = cruel.survey(range(99), "greedy", rules="pysol", out=tmp_path)
    assert cruel.survey(range(99), "greedy", rules="pysol", out=tmp_path) == first


# Linux's control groups, in versions 2 and 1: the process's line in /proc/self/cgroup, and the file that
# holds the memory limit of a group around its own.
@pytest.mark.parametrize(
    ("membership", "file"),
    [("0::/slurm/job/step", "slurm/job/memory.max"), ("4:cpu,memory:/a/b", "memory/a/memory.limit_in_bytes")],
)
def test_the_memory_limit_of_an_enclosing_control_group_holds(membership, file, tmp_path, monkeypatch):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"{128 * 2**20}\n")
    (tmp_path / "cgroup").write_text(membership)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "cgroup")
    # The message gives that limit in GiB.
    with pytest.raises(MemoryError, match=r"only 0\.1"):
        cruel.simulate(range(30_000_000))


@pytest.mark.parametrize(
    ("text", "prefix"), [("pysol:1..300", "pysol:"), ("pysol:ms1..pysol:ms300", "pysol:ms")]
)
def test_a_range_of_pysol_games_is_played_by_their_rules_and_keeps_its_folder(text, prefix, tmp_path):
    arguments = ["survey", text, "--policy", "greedy", "--out", str(tmp_path), "--json"]
    result = CliRunner().invoke(main, arguments)
    assert json.loads(result.stdout)["rules"] == "pysol"
    expected = cruel.simulate([f"{prefix}{number}" for number in range(1, 301)], "greedy")
    assert list(pd.read_parquet(tmp_path).moves) == list(expected.moves)
    # Our own deals 1 to 300 are other deals, so they cannot share the folder.
    with pytest.raises(cruel.CruelError, match="numbers its deals in another way"):
        cruel.survey(range(1, 301), "greedy", rules="pysol", out=tmp_path)
