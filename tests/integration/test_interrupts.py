"""A long call stops on Ctrl-C, when it is cancelled, and when the program ends.

How soon it stops is measured by benches/bench_ctrl_c.py.
"""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cruel
from long_calls import HOPELESS, LONG_CALLS, LONG_SEARCH, seconds_to_stop


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call_while_other_threads_run(name):
    # A tiny survey does all the lazy imports, because Python may lose a Ctrl-C that arrives during an import.
    cruel.survey(range(1))
    assert seconds_to_stop(LONG_CALLS[name], after=0.15) < 15
    # The interrupt must leave nothing behind that stops the next call.
    assert cruel.solve(cruel.Position.parse("KS")).verdict == "winnable"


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
