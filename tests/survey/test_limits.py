"""Which results a later run searches again, and what a survey takes the machine to have."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

import cruel
from cruel._support import machine
from cruel._survey import job
from cruel.cli import main


def test_a_limit_too_small_to_search_is_refused(tmp_path):
    with pytest.raises(ValueError, match="in bytes"):
        cruel.survey(range(1, 1001), memory_limit=64, out=tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_what_memory_cut_short_is_searched_again(tmp_path, monkeypatch):
    monkeypatch.setattr(job, "_LEAST_MEMORY", 0)
    assert cruel.survey(range(1, 1001), memory_limit=64, out=tmp_path).unknown > 800
    assert cruel.survey(range(1, 1001), out=tmp_path) == cruel.survey(range(1, 1001))
    assert list(pd.read_parquet(tmp_path).verdict) == list(cruel.solve_many(range(1, 1001)).verdicts)


def test_only_a_higher_limit_searches_again(tmp_path):
    assert cruel.survey(range(1, 10_001), retry=10, out=tmp_path).unknown > 0
    assert list(pd.read_parquet(tmp_path).nodes) == list(cruel.solve_many(range(1, 10_001)).nodes)


def test_rules_are_compared_as_values(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        settings = {"rules": "redeal=top_down", "policy": "greedy", "seed": 0}
        patch.setattr(job.Job, "settings", settings)
        patch.setattr("cruel._survey.folder._as_values", lambda stored: stored)
        first = cruel.survey(range(99), "greedy", rules="pysol", out=tmp_path)
    assert cruel.survey(range(99), "greedy", rules="pysol", out=tmp_path) == first


@pytest.mark.parametrize(
    ("membership", "file"),
    [("0::/slurm/job/step", "slurm/job/memory.max"), ("4:cpu,memory:/a/b", "memory/a/memory.limit_in_bytes")],
)
def test_the_limit_of_an_enclosing_control_group_holds(membership, file, tmp_path, monkeypatch):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"{2**27}\n")
    (tmp_path / "cgroup").write_text(membership)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "cgroup")
    with pytest.raises(MemoryError, match=r"only 0\.1"):
        cruel.simulate(range(30_000_000))


@pytest.mark.parametrize(
    ("text", "prefix"), [("pysol:1..300", "pysol:"), ("pysol:ms1..pysol:ms300", "pysol:ms")]
)
def test_pysol_ranges(text, prefix, tmp_path):
    result = CliRunner().invoke(
        main, ["survey", text, "--policy", "greedy", "--out", str(tmp_path), "--json"]
    )
    expected = cruel.simulate([f"{prefix}{number}" for number in range(1, 301)])
    assert (json.loads(result.stdout)["rules"], list(pd.read_parquet(tmp_path).moves)) == (
        "pysol",
        list(expected.moves),
    )
    with pytest.raises(cruel.CruelError, match="numbers its deals in another way"):
        cruel.survey(range(1, 301), "greedy", rules="pysol", out=tmp_path)
