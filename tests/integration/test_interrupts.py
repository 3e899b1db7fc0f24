"""That long calls stop at all. How soon is measured by benches/bench_ctrl_c.py."""

import subprocess
import sys
import threading

import pytest

import cruel
from long_calls import HOPELESS, LONG_CALLS, UNBOUNDED, seconds_to_stop


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call_while_other_threads_run(name):
    # Imports come first: Python itself may swallow an interrupt that lands inside one.
    cruel.survey(range(1))
    assert seconds_to_stop(LONG_CALLS[name], after=0.15) < 15
    assert cruel.solve(cruel.Position.parse("KS")).verdict == "winnable"


def test_a_call_on_another_thread_can_be_cancelled():
    cancel, results = threading.Event(), []
    thread = threading.Thread(
        target=lambda: results.append(cruel.solve(HOPELESS, cancel=cancel, **UNBOUNDED))
    )
    thread.start()
    thread.join(0.1)
    cancel.set()
    thread.join()
    assert results[0].verdict == "unknown"
    assert "cancel" in results[0].reason


DAEMON = """
import threading, time, cruel, numpy
threading.Thread(target=cruel.solve_many, args=[range(10**7)], daemon=True).start()
time.sleep(0.2)
"""


def test_the_interpreter_exits_cleanly_under_a_running_call():
    done = subprocess.run([sys.executable, "-c", DAEMON], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
