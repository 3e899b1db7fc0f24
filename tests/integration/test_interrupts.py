"""A long call stops on Ctrl-C, when it is cancelled, and when the program ends.

How soon it stops is measured by benches/bench_ctrl_c.py.
"""

import functools
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cruel
from cruel.cli import _each
from cruel.cli._solution import SolverOptions
from long_calls import HOPELESS, LONG_CALLS, LONG_SEARCH, seconds_to_stop

#: A call that takes this long to stop has not noticed Ctrl-C. Even a busy machine needs far less.
PATIENCE_SECONDS = 15


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call_while_other_threads_run(name):
    # A tiny survey does all the lazy imports, because Python may lose a Ctrl-C that arrives during an import.
    cruel.survey(range(1))
    assert seconds_to_stop(LONG_CALLS[name], after=0.15) < PATIENCE_SECONDS
    # The interrupt must leave nothing behind that stops the next call.
    assert cruel.solve(cruel.Position.parse("KS")).verdict == "winnable"


@pytest.mark.parametrize("max_waiting_lines", [0, 10], ids=["before the next line", "after the last line"])
def test_ctrl_c_stops_solve_each_while_it_waits_for_an_answer(max_waiting_lines, tmp_path, monkeypatch):
    # The file has one line. If no line may wait, the command pauses before it reads on.
    monkeypatch.setattr(_each, "_MAX_WAITING_LINES", max_waiting_lines)
    monkeypatch.setattr(cruel, "solve", functools.partial(cruel.solve, **LONG_SEARCH))
    file = tmp_path / "layouts.txt"
    file.write_text(str(HOPELESS))
    options = SolverOptions(minimise=None, shorten=True, limits={})

    def solve_each():
        _each.solve_each(str(file), str(HOPELESS.rules), options, threads=1, as_json=False)

    assert seconds_to_stop(solve_each, after=0.15) < PATIENCE_SECONDS


def test_a_call_on_another_thread_can_be_cancelled():
    cancel = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(cruel.solve, HOPELESS, cancel=cancel, **LONG_SEARCH)
        time.sleep(0.1)
        cancel.set()
        solution = search.result()
    assert solution.verdict == "unknown"
    assert "cancel" in solution.reason


EXIT_DURING_A_CALL = """
import threading, time, cruel, numpy
threading.Thread(target=cruel.solve_many, args=[range(10**7)], daemon=True).start()
time.sleep(0.2)
"""


def test_the_interpreter_exits_cleanly_while_a_call_is_running():
    done = subprocess.run(
        [sys.executable, "-c", EXIT_DURING_A_CALL], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "")
