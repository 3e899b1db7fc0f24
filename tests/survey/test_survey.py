"""Counts, intervals, retries, progress and plots."""

import copy
import math
import pickle
import re
import sys
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

import cruel
from cruel._survey import job, run
from cruel._survey.job import Job
from cruel._survey.tally import BINS, Profile


def counts(result):
    return result.won, result.lost, result.unknown


def verdict_counts(verdicts):
    return tuple(int((verdicts == code).sum()) for code in (1, 0, -1))


def test_greedy_wins_its_known_number_of_the_first_million():
    result = cruel.survey(range(1, 1_000_001), "greedy")
    assert result == cruel.Survey(1, 1_000_000, cruel.Rules(), "greedy", 52_924, 947_076, 0)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_solver_gives_the_verdicts_of_solve_many(threads):
    expected = cruel.solve_many(range(1, 200), rules="pysol", node_limit=500).verdicts
    result = cruel.survey(range(1, 200), rules="pysol", node_limit=500, threads=threads)
    assert counts(result) == verdict_counts(expected)


@pytest.mark.parametrize("policy", cruel._core.POLICIES)
def test_chunks_do_not_change_a_seeded_game(policy, tmp_path):
    cruel.survey(range(5, 1500), policy, seed=7, threads=3, out=tmp_path)
    expected = pd.DataFrame(cruel.simulate(range(5, 1500), policy, seed=7).columns())
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path), expected)


def test_the_interval_counts_unknowns_both_ways():
    # Wilson intervals: 0.4038 to 0.5962 for 50 of 100, and 0.7112 to 0.8666 for 80 of 100.
    assert cruel.Survey(1, 100, cruel.Rules(), None, 50, 20, 30).interval == pytest.approx(
        (0.4038, 0.8666), abs=1e-4
    )


def test_a_survey_pickles_copies_and_pastes_back():
    result = cruel.survey(range(1, 50), "greedy", rules="perseverance")
    assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == eval(repr(result), vars(cruel))
    assert copy.copy(result) == result


def test_a_retry_goes_back_to_the_unknowns():
    deals = range(1, 150)
    first = cruel.solve_many(deals, node_limit=5).verdicts
    expected = np.where(first < 0, cruel.solve_many(deals, node_limit=3000).verdicts, first)
    assert (first < 0).sum() > (expected < 0).sum()
    assert counts(cruel.survey(deals, node_limit=5, retry=3000)) == verdict_counts(expected)


class Reversing(Executor):
    """Runs the newest task first, and notes how many were ever waiting."""

    def __init__(self):
        self.waiting, self.most, self.is_open = [], 0, True
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def submit(self, function, *args):
        self.waiting.append((future := Future(), function, args))
        self.most = max(self.most, len(self.waiting))
        return future

    def serve(self):
        while self.is_open:
            time.sleep(0.002)
            if self.waiting:
                future, function, args = self.waiting.pop()
                future.set_result(function(*args))

    def shutdown(self, wait=True):
        self.is_open = False
        self.thread.join()


def test_chunks_in_flight_are_bounded_and_may_finish_in_any_order(tmp_path):
    deals = range(2**20 - 20_000, 2**20 + 20_000)
    with Reversing() as executor:
        cruel.survey(deals, "greedy", executor=executor, threads=3, out=tmp_path)
    assert 1 < executor.most <= 6
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path), pd.DataFrame(cruel.simulate(deals).columns()))


def test_a_process_pool_agrees_with_threads_and_is_left_open():
    options = {"node_limit": 5, "retry": 500, "rules": "perseverance"}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert cruel.survey(range(200), executor=pool, **options) == cruel.survey(range(200), **options)
        assert pool.submit(abs, -1).result() == 1


def test_a_workers_failure_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(Job, "results", lambda *_: 1 / 0)
    with ThreadPoolExecutor(1) as pool, pytest.raises(ZeroDivisionError):
        cruel.survey(range(100), executor=pool)


@pytest.mark.parametrize("seconds_a_deal", [1e-6, 3e-5, 0.03, 20])
def test_chunks_settle_at_a_quarter_second_whatever_a_deal_costs(seconds_a_deal):
    pace = run._Pace()
    for _ in range(20):
        assert pace.size * seconds_a_deal <= max(0.25, seconds_a_deal)
        pace.record(pace.size, pace.size * seconds_a_deal)
    assert pace.size * seconds_a_deal > 0.2


def test_chunks_shrink_at_once_when_deals_get_slower():
    pace = run._Pace()
    for _ in range(20):
        pace.record(pace.size, pace.size * 1e-5)
    pace.record(pace.size, pace.size * 1e-3)
    assert pace.size * 1e-3 < 0.5


def test_a_chunk_that_proves_slow_is_cut_short_and_the_rest_is_done_later(tmp_path, monkeypatch):
    deals, options = range(1, 300), {"node_limit": 5, "retry": 300}
    cruel.survey(deals, out=tmp_path / "whole", **options)
    monkeypatch.setattr(job, "CHUNK_SECONDS", -1)
    greedy = Job.checked("greedy", None, 0, None, None, None, None)
    assert len(job.work(cruel.__version__, greedy, range(80), False, None)[0]["won"]) == 10
    cruel.survey(deals, out=tmp_path / "cut", **options)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "cut"), pd.read_parquet(tmp_path / "whole"))


def test_progress_shows_rate_and_time_left_only_when_wanted(capsys):
    cruel.survey(range(1000), "greedy")
    assert capsys.readouterr() == ("", "")
    cruel.survey(range(1000), "greedy", progress=True)
    shown = capsys.readouterr()
    assert not shown.out
    assert re.search(r"of 1.00k, .* deals/s, .* left", shown.err)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"deals": [1, 2]}, TypeError, "must be a range"),
        ({"deals": range(0)}, ValueError, "one or more consecutive"),
        ({"deals": range(1, 9, 2)}, ValueError, "one or more consecutive"),
        ({"deals": range(-1, 9)}, ValueError, "deal"),
        ({"deals": range(2**64 + 1)}, ValueError, "deal"),
        ({"policy": "clever"}, ValueError, "clever"),
        ({"policy": min}, TypeError, "built-in"),
        ({"policy": "greedy", "retry": 9}, ValueError, "for the solver"),
        ({"policy": "greedy", "node_limit": 9}, ValueError, "for the solver"),
        ({"rules": "kind"}, ValueError, "kind"),
        ({"seed": -1}, ValueError, "seed"),
        ({"time_limit": math.nan}, ValueError, "time_limit"),
        ({"retry": True}, TypeError, "number of nodes"),
        ({"retry": 2**64}, ValueError, "retry"),
        ({"retry": 9, "node_limit": 9}, ValueError, "above 9"),
        ({"threads": 0}, ValueError, "threads"),
        ({"executor": 4}, TypeError, "Executor"),
        ({"scheduler": 8786}, TypeError, "address"),
        ({"progress": "yes"}, TypeError, "progress"),
        ({"out": 3}, TypeError, "path"),
        ({"out": ""}, ValueError, "empty"),
        ({"plot": "plot.txt"}, ValueError, r"\.png"),
        ({"plot": "absent/plot.png"}, ValueError, "no folder"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_made(arguments, error, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=message):
        cruel.survey(**{"deals": range(9), "out": "folder", **arguments})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [("matplotlib.figure", {"plot": "a.png"}, "plot"), ("distributed", {"scheduler": ""}, "dask")],
)
def test_a_missing_extra_says_what_to_install(module, arguments, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"pip install.*\[{extra}\]"):
        cruel.survey(range(9), **arguments)


@pytest.mark.parametrize(
    ("deals", "options", "title"),
    [
        (range(1, 3000), {"policy": "greedy"}, "How far games get"),
        (range(1, 60), {"node_limit": 500}, "The solver's effort"),
        (range(2**64 - 1, 2**64), {"node_limit": 0}, "The solver's effort"),
    ],
)
def test_a_plot_shows_the_results_even_if_an_earlier_run_found_them(deals, options, title, tmp_path):
    cruel.survey(deals, out=tmp_path / "out", **options)
    low, high = cruel.survey(deals, out=tmp_path / "out", plot=tmp_path / "a.svg", **options).interval
    picture = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert title in picture
    assert f"95% interval: {low:.2%} to {high:.2%}" in picture


def test_the_plots_histograms_match_the_results():
    deals = range(10, 5010)
    games = cruel.simulate(deals)
    profile = Profile(deals)
    for part in (slice(3000, None), slice(3000)):
        profile.add(deals[part], {name: column[part] for name, column in games.columns().items()})
    lost = np.bincount(games.cards_home[~games.won], minlength=49)
    assert np.array_equal(profile.histograms["cards_home"][1], lost)
    played = profile.stretches.sum(axis=0).cumsum()
    assert np.array_equal(profile.stretches[0].cumsum(), games.won.cumsum()[played - 1])

    profile.add(range(10, 12), {"verdict": np.int8([-1, -1]), "nodes": np.uint32([1024, 2**32 - 1])})
    assert BINS["nodes"][profile.histograms["nodes"][2] > 0].tolist() == [1024, BINS["nodes"][-1]]
