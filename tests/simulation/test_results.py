"""The results of the bulk calls behave alike, show well in a notebook, and have the right types."""

import io
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import cruel
from cruel import Verdict

SAMPLES = Path(__file__).parents[1] / "samples" / "pickles-v1"
DEALS = range(3, 103)


@pytest.mark.parametrize("call", [cruel.solve_many, cruel.analyse_many, cruel.simulate])
def test_a_result_has_a_length_columns_and_a_short_repr(call):
    result = call(DEALS)
    assert len(result) == len(DEALS)
    assert list(pd.DataFrame(result.columns()).deal) == list(DEALS)
    assert "of 100" in repr(result)
    assert len(repr(result)) < 110


def test_analyses_have_a_column_for_each_action():
    analyses = cruel.analyse_many([42, 5])
    assert np.array_equal(pd.DataFrame(analyses.columns()).filter(like="label_"), analyses.labels)


def shown_in_a_notebook(value):
    text = io.StringIO()
    # IPython passes over an inherited method if the class has a `repr` of its own.
    show = vars(type(value))["_repr_pretty_"]
    show(value, SimpleNamespace(text=text.write), cycle=False)
    return text.getvalue()


def test_counts_have_a_win_rate_and_show_it_in_a_notebook():
    games = cruel.simulate(DEALS, "careful")
    for counts in cruel.solve_many(DEALS).summary(), games.summary(), cruel.survey(DEALS, "careful"):
        low, high = counts.interval
        assert low < counts.win_rate == counts.won / len(DEALS) < high
        assert f"{low:.2%} to {high:.2%}" in shown_in_a_notebook(counts)
    comparison = games.compare(cruel.simulate(DEALS, "greedy"))
    assert f"{100 * comparison.difference:+.2f} points" in shown_in_a_notebook(comparison)


def test_games_and_puzzles_are_drawn():
    game = cruel.Game(42, moves="2S-F")
    assert game._repr_svg_() == game.position._repr_svg_()
    puzzle = cruel.puzzle(11)
    assert puzzle._repr_svg_() == puzzle.position._repr_svg_()


def test_an_array_of_verdicts_compares_with_a_verdict():
    verdicts = np.int8([1, 0, -1])
    assert list(verdicts == Verdict.WINNABLE) == [True, False, False]
    assert list(verdicts != Verdict.UNWINNABLE) == [True, False, True]
    assert list(np.equal(Verdict.UNKNOWN, verdicts)) == [False, False, True]
    assert verdicts[0] == Verdict.WINNABLE
    for texts in np.array(["winnable", "unknown"]), np.array([Verdict.WINNABLE, None], object):
        assert list(texts == Verdict.WINNABLE) == [True, False]


@pytest.mark.parametrize("call", [cruel.solve_many, cruel.analyse_many, cruel.simulate, cruel.Batch])
@pytest.mark.parametrize("collect", [list, iter, pd.Series])
def test_a_game_stands_for_its_position(call, collect):
    game = cruel.Game(42, moves="2S-F")
    assert call(collect([game, 5])) == call([game.position, 5])


def test_results_that_were_stored_without_the_newer_fields_say_so():
    simulation = pickle.loads((SAMPLES / "Simulation.pickle").read_bytes())
    assert simulation.summary().looped is None
    with pytest.raises(AttributeError, match="did not record"):
        _ = simulation.endings
    survey = pickle.loads((SAMPLES / "Survey.pickle").read_bytes())
    assert (survey.numbering, survey.seed) == (None, None)


def test_stored_endings_keep_their_meaning():
    simulation = pickle.loads((SAMPLES.parent / "simulation-with-endings.pickle").read_bytes())
    assert list(simulation.endings) == ["won", "stuck", "looping", "resigned"]


USERS_SCRIPT = """
import numpy as np
import cruel

def solve_all(deals: list[cruel.Target]) -> cruel.Solutions:
    return cruel.solve_many(deals, node_limit=np.int64(9), threads=np.int64(1), following="home_at_once")

def choose(snapshot: cruel.Snapshot) -> np.typing.NDArray[np.intp]:
    return np.where(snapshot.batch.evaluate() < 0, cruel.Batched.RESIGN, snapshot.revisits.argmin(axis=1))

cruel.simulate([cruel.Game(1)], cruel.Batched(choose), seed=np.uint64(1), repeats=np.int32(2))
cruel.survey(range(9), "random", seed=np.int64(1))
cruel.solve(1, node_limit=np.int64(9))
cruel.solve_many([1], following="home_at_onc")
"""


def test_a_type_checker_finds_only_the_misspelling_in_a_users_script(tmp_path):
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "-c", USERS_SCRIPT]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    [error] = [line for line in report.splitlines() if "error:" in line]
    assert "home_at_onc'" in error


def test_the_type_of_following_lists_every_piece_of_advice():
    annotation = cruel.solve_many.__annotations__["following"]
    assert annotation == f"Literal[{', '.join(map(repr, cruel._core.RESTRICTIONS))}] | None"
