"""A survey's folder: what it holds, how it resumes, and what it refuses.

The folder has one Parquet file for each *block* of `BLOCK_SIZE` consecutive deal numbers.
"""

import errno
import json
import os
import shutil
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest

import cruel
from constants import UNKNOWN
from cruel._survey import parquet, run
from cruel._survey.block import BLOCK_SIZE
from cruel._survey.job import Job

SAMPLES = Path(__file__).parents[1] / "samples"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_holds_greedy_games(folder, deals, rules=None):
    expected = pd.DataFrame(cruel.simulate(deals, "greedy", rules=rules).columns())
    pd.testing.assert_frame_equal(pd.read_parquet(folder), expected)


@pytest.fixture
def computed_deals(monkeypatch):
    """A list that collects the deals which are solved or played, and not read from the folder."""
    done = []
    real_results = Job.results

    def recording(job, deals, *rest):
        done.extend(map(int, deals))
        return real_results(job, deals, *rest)

    monkeypatch.setattr(Job, "results", recording)
    return done


# The ranges begin at 0, cross into a second block, pass the largest signed number, and end at the last deal.
@pytest.mark.parametrize("start", [0, BLOCK_SIZE - 100, 2**63 - 100, 2**64 - 200])
def test_pandas_and_duckdb_read_every_deal(start, tmp_path):
    deals = range(start, start + 200)
    cruel.survey(deals[50:150], "greedy", out=tmp_path)
    result = cruel.survey(deals, "greedy", out=tmp_path)
    assert_holds_greedy_games(tmp_path, deals)
    query = "select deal, won from read_parquet(?) order by deal"
    rows = duckdb.connect().execute(query, [str(tmp_path / "*.parquet")]).fetchall()
    assert [deal for deal, _ in rows] == list(deals)
    assert sum(won for _, won in rows) == result.won


def test_only_missing_deals_are_played_and_only_those_asked_for_are_counted(tmp_path, computed_deals):
    cruel.survey(range(100, 200), "greedy", out=tmp_path)
    computed_deals.clear()
    result = cruel.survey(range(150, 300), "greedy", out=tmp_path)
    assert sorted(computed_deals) == list(range(200, 300))
    assert result == cruel.survey(range(150, 300), "greedy")
    assert_holds_greedy_games(tmp_path, range(100, 300))


def test_a_finished_block_is_counted_from_its_footer(tmp_path, monkeypatch):
    first = cruel.survey(range(BLOCK_SIZE), "greedy", out=tmp_path)
    assert first.won == pd.read_parquet(tmp_path).won.sum()
    # Without these two, the survey can neither read a row nor play a game.
    monkeypatch.delattr(parquet, "read_rows")
    monkeypatch.delattr(Job, "results")
    assert cruel.survey(range(BLOCK_SIZE), "greedy", out=tmp_path) == first


def test_a_retry_replaces_unknown_rows_and_is_not_repeated(tmp_path, computed_deals):
    deals = range(1, 100)
    cruel.survey(deals, node_limit=5, out=tmp_path)
    before = pd.read_parquet(tmp_path)
    computed_deals.clear()
    result = cruel.survey(deals, node_limit=5, retry=300, out=tmp_path)
    after = pd.read_parquet(tmp_path)
    unknown = before.verdict == UNKNOWN
    assert unknown.any()
    assert sorted(computed_deals) == before.deal[unknown].tolist()
    assert after[~unknown].equals(before[~unknown])
    expected = cruel.solve_many(sorted(computed_deals), node_limit=300)
    assert np.array_equal(after.verdict[unknown], expected.verdicts)
    assert np.array_equal(after.nodes[unknown], expected.nodes)
    assert set(after.retry[unknown]) == {300}

    computed_deals.clear()
    for retry in (300, 200, None):
        assert cruel.survey(deals, node_limit=5, retry=retry, out=tmp_path) == result
    assert not computed_deals


@pytest.mark.parametrize(
    ("made", "asked", "message"),
    [
        ({}, {"rules": "pysol"}, "rules 'cruel', not rules 'pysol'"),
        ({}, {"policy": "greedy"}, "the solver, not policy 'greedy'"),
        ({"policy": "greedy"}, {"policy": "random"}, "policy 'greedy', not policy 'random'"),
        ({"policy": "random"}, {"policy": "random", "seed": 1}, "seed 0, not seed 1"),
        ({"node_limit": 5}, {}, "node limit 5, not the default node limit.*retry"),
        ({"time_limit": 0.01}, {"time_limit": 2}, "time limit 0.01, not time limit 2.0"),
    ],
)
def test_other_settings_are_refused_by_name(made, asked, message, tmp_path):
    cruel.survey(range(1, 3), out=tmp_path, **made)
    before = contents(tmp_path)
    with pytest.raises(cruel.CruelError, match=message):
        cruel.survey(range(1, 5), out=tmp_path, **asked)
    assert contents(tmp_path) == before


def test_another_spelling_of_the_same_rules_resumes(tmp_path):
    first = cruel.survey(range(50), "greedy", rules="pysol", out=tmp_path)
    assert cruel.survey(range(50), "greedy", rules="redeal=top_down", out=tmp_path, threads=1) == first


def test_a_file_or_someone_elses_folder_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for out, message in ((tmp_path, "not empty"), (tmp_path / "notes", "is a file")):
        with pytest.raises(cruel.CruelError, match=message):
            cruel.survey(range(9), "greedy", out=out)
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_full_disk_is_named_and_the_folder_resumes(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    cruel.survey(range(100), "greedy", out=tmp_path)
    before = contents(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match=r"the disk is full.*resumes") as raised:
            cruel.survey(range(300), "greedy", out=tmp_path)
    assert raised.value.errno == errno.ENOSPC
    assert contents(tmp_path) == before
    cruel.survey(range(300), "greedy", out=tmp_path)
    assert_holds_greedy_games(tmp_path, range(300))


def test_an_interruption_saves_what_is_finished(tmp_path, monkeypatch):
    received = []
    real_receive = run.Run._receive

    def interrupting(self, chunk, columns, seconds):
        if len(received) > 1000:
            raise KeyboardInterrupt
        # A worker may return results for only the first deals of its chunk.
        received.extend(chunk.deals[: len(columns["won"])])
        real_receive(self, chunk, columns, seconds)

    monkeypatch.setattr(run.Run, "_receive", interrupting)
    with pytest.raises(KeyboardInterrupt):
        cruel.survey(range(2**64), "greedy", out=tmp_path)
    assert_holds_greedy_games(tmp_path, sorted(received))


def empty(data):
    return b""


def cut_off_the_end(data):
    return data[:-9]


def flip_a_bit_in_the_rows(data):
    damaged = bytearray(data)
    damaged[60] ^= 1
    return bytes(damaged)


@pytest.mark.parametrize("damage", [empty, cut_off_the_end, flip_a_bit_in_the_rows])
def test_a_damaged_file_is_named_and_can_be_deleted(damage, tmp_path):
    result = cruel.survey(range(5000), "greedy", out=tmp_path)
    (file,) = tmp_path.glob("*.parquet")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(cruel.FormatError, match=f"{file.name}.*damaged.*delete it"):
        cruel.survey(range(5000), "greedy", out=tmp_path)
    file.unlink()
    assert cruel.survey(range(5000), "greedy", out=tmp_path) == result


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("error_number", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_is_named(error_number, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(error_number, os.strerror(error_number))

    fcntl = pytest.importorskip("fcntl", reason="only POSIX locks a file with flock")
    monkeypatch.setattr(fcntl, "flock", refuse)
    (tmp_path / ".lock").touch()
    try:
        cruel.survey(range(9), "greedy", out=tmp_path)
    except cruel.CruelError as error:
        assert f"cannot lock files ({os.strerror(error_number)})" in str(error)
    else:
        # Some versions of filelock then lock with a marker file.
        assert error_number == errno.ENOSYS
        assert_holds_greedy_games(tmp_path, range(9))


def test_a_file_from_another_survey_is_refused(tmp_path):
    cruel.survey(range(9), "greedy", out=tmp_path)
    shutil.copy(next((SAMPLES / "survey-1-greedy").glob("*.parquet")), tmp_path)
    with pytest.raises(cruel.FormatError, match="another survey"):
        cruel.survey(range(9), "greedy", out=tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 100_000,
        '{"format": "cruel-survey", "version": 1}',
        '{"format": "cruel-survey", "version": 1, "settings": {"rules": "cruel"}}',
        '{"format": "cruel-survey", "version": 1, "settings": {"rules": "kind"}}',
    ],
    ids=["empty", "nested", "no settings", "too few", "bad rules"],
)
def test_damaged_settings_are_refused(text, tmp_path):
    (tmp_path / "_survey.json").write_text(text)
    with pytest.raises(cruel.FormatError, match="damaged"):
        cruel.survey(range(9), "greedy", out=tmp_path)


def test_a_newer_folder_is_refused_and_untouched(tmp_path):
    (tmp_path / "_survey.json").write_text(json.dumps({"format": "cruel-survey", "version": 2}))
    before = contents(tmp_path)
    with pytest.raises(cruel.FormatError, match="version 2, from a newer cruel"):
        cruel.survey(range(9), "greedy", out=tmp_path)
    assert contents(tmp_path) == before


def test_the_frozen_greedy_folder_resumes(tmp_path, computed_deals):
    out = shutil.copytree(SAMPLES / "survey-1-greedy", tmp_path / "out")
    # The sample holds deals 1 to 40.
    cruel.survey(range(1, 51), "greedy", rules="pysol", out=out)
    assert sorted(computed_deals) == list(range(41, 51))
    assert_holds_greedy_games(out, range(1, 51), "pysol")


def test_the_frozen_solver_folder_resumes(tmp_path, computed_deals):
    out = shutil.copytree(SAMPLES / "survey-1-solver", tmp_path / "out")
    result = cruel.survey(range(1, 41), node_limit=100, retry=400, out=out)
    assert (result.won, result.lost, result.unknown) == (22, 5, 13)
    assert computed_deals == []
    # A higher limit searches the unknown deals again, and no others.
    assert cruel.survey(range(1, 41), node_limit=100, retry=5000, out=out).unknown < result.unknown
    assert len(computed_deals) == result.unknown
