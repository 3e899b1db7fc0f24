"""A survey counts as `solve_many` and `simulate` do, however it shares out its work.

A survey gives its deals to the workers in *chunks*, each of which should take about a quarter of a second.
"""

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
from constants import GREEDY_WINS_IN_A_MILLION, LAST_DEAL, UNKNOWN, UNWINNABLE, WINNABLE
from cruel._survey import job, run
from cruel._survey.block import BLOCK_SIZE
from cruel._survey.job import Job
from cruel._survey.totals import BINS, PlotData


def counts(result):
    return result.won, result.lost, result.unknown


def verdict_counts(verdicts):
    return tuple(int((verdicts == code).sum()) for code in (WINNABLE, UNWINNABLE, UNKNOWN))


def test_greedy_wins_its_known_number_of_the_first_million():
    result = cruel.survey(range(1, 1_000_001), "greedy")
    won = GREEDY_WINS_IN_A_MILLION["cruel"]
    assert result == cruel.Survey(
        first=1,
        last=1_000_000,
        rules=cruel.Rules(),
        policy="greedy",
        won=won,
        lost=1_000_000 - won,
        unknown=0,
    )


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


def test_the_interval_allows_for_the_unknown_deals_being_all_lost_or_all_won():
    result = cruel.Survey(first=1, last=100, rules=cruel.Rules(), policy=None, won=50, lost=20, unknown=30)
    # The Wilson interval is 0.4038 to 0.5962 for 50 wins in 100, and 0.7112 to 0.8666 for 80 wins in 100.
    assert result.interval == pytest.approx((0.4038, 0.8666), abs=1e-4)


def test_a_survey_pickles_copies_and_pastes_back():
    result = cruel.survey(range(1, 50), "greedy", rules="perseverance")
    assert pickle.loads(pickle.dumps(result)) == result
    assert copy.copy(result) == result
    assert copy.deepcopy(result) == result
    assert eval(repr(result), dict(vars(cruel))) == result


def test_a_retry_goes_back_to_the_unknowns():
    deals = range(1, 150)
    first = cruel.solve_many(deals, node_limit=5).verdicts
    expected = np.where(first == UNKNOWN, cruel.solve_many(deals, node_limit=3000).verdicts, first)
    assert (first == UNKNOWN).sum() > (expected == UNKNOWN).sum()
    assert counts(cruel.survey(deals, node_limit=5, retry=3000)) == verdict_counts(expected)


class NewestFirstExecutor(Executor):
    """Runs the newest task first, and notes the largest number of tasks that waited at one time."""

    def __init__(self):
        self.waiting = []
        self.most_waiting = 0
        self.is_open = True
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def submit(self, function, *args):
        future = Future()
        self.waiting.append((future, function, args))
        self.most_waiting = max(self.most_waiting, len(self.waiting))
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
    # These deals belong to two of the folder's files.
    deals = range(BLOCK_SIZE - 20_000, BLOCK_SIZE + 20_000)
    with NewestFirstExecutor() as executor:
        cruel.survey(deals, "greedy", executor=executor, threads=3, out=tmp_path)
    # A survey keeps at most two chunks in flight for each thread.
    assert 1 < executor.most_waiting <= 6
    expected = pd.DataFrame(cruel.simulate(deals, "greedy").columns())
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path), expected)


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
    deals = range(1, 300)
    options = {"node_limit": 5, "retry": 300}
    cruel.survey(deals, out=tmp_path / "whole", **options)

    # Every chunk is now over its time at the worker's first look at the clock, an eighth of the way through.
    monkeypatch.setattr(job, "CHUNK_SECONDS", -1)
    greedy = Job.checked("greedy")
    columns, _ = job.work(cruel.__version__, greedy, range(80), is_retry=False, cancel=None)
    assert len(columns["won"]) == 10

    cruel.survey(deals, out=tmp_path / "cut", **options)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "cut"), pd.read_parquet(tmp_path / "whole"))


def test_progress_shows_rate_and_time_left_only_when_wanted(capsys):
    cruel.survey(range(1000), "greedy")
    assert capsys.readouterr() == ("", "")
    cruel.survey(range(1000), "greedy", progress=True)
    shown = capsys.readouterr()
    assert not shown.out
    # The line ends as in "of 1.00k, 850k deals/s, 00:00 left".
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
        (range(LAST_DEAL, LAST_DEAL + 1), {"node_limit": 0}, "The solver's effort"),
    ],
)
def test_a_plot_shows_the_results_even_if_an_earlier_run_found_them(deals, options, title, tmp_path):
    cruel.survey(deals, out=tmp_path / "out", **options)
    low, high = cruel.survey(deals, out=tmp_path / "out", plot=tmp_path / "a.svg", **options).interval
    picture = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert title in picture
    assert f"95% interval: {low:.2%} to {high:.2%}" in picture


# Each table of a `PlotData` has a row for each of these outcomes.
WON_ROW, LOST_ROW, UNKNOWN_ROW = range(3)


def test_the_tables_behind_the_plot_match_the_games_in_whatever_order_they_arrive():
    deals = range(10, 5010)
    games = cruel.simulate(deals)
    plot_data = PlotData(deals)
    for part in (slice(3000, None), slice(0, 3000)):
        plot_data.add(deals[part], {name: column[part] for name, column in games.columns().items()})

    lost_games_by_cards_home = np.bincount(games.cards_home[~games.won], minlength=49)
    assert np.array_equal(plot_data.histograms["cards_home"][LOST_ROW], lost_games_by_cards_home)

    # A *stretch* is a run of consecutive deals. At the end of each, the wins so far must agree.
    games_so_far = plot_data.stretches.sum(axis=0).cumsum()
    wins_so_far = plot_data.stretches[WON_ROW].cumsum()
    assert np.array_equal(wins_so_far, games.won.cumsum()[games_so_far - 1])


def test_a_count_of_nodes_falls_in_the_bin_that_begins_at_or_below_it():
    deals = range(10, 12)
    plot_data = PlotData(deals)
    largest_count = 2**32 - 1
    plot_data.add(deals, {"verdict": np.int8([UNKNOWN, UNKNOWN]), "nodes": np.uint32([1024, largest_count])})
    lower_edges = BINS["nodes"]
    is_used = plot_data.histograms["nodes"][UNKNOWN_ROW] > 0
    assert lower_edges[is_used].tolist() == [1024, lower_edges[-1]]
