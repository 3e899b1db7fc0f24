"""Calls that would run for a long time, and a way to press Ctrl-C during one."""

import gc
import itertools
import signal
import threading
import time

import numpy as np
import pytest

import cruel

# The KS can never move off the 2S, so the solver sees at once that this is lost. With `prune=False` it has to
# search instead, and there are far too many positions for that search to end.
HOPELESS = cruel.Position.parse(
    "2S 3S 4S KS / 9H JH KD JS / TD 8S 7H 2C / 6C TC KC QC / 7D 4D 5S QH / JD 6D 6S 5H / "
    "3H 8H 9S 4H / 9D 4C TS 5C / 8C QD 7C 7S / 8D QS 2H 3D / TH JC 6H 3C / 5D 2D 9C KH",
    rules="build=alternate",
)
# With these options, a search of HOPELESS goes on until something stops it.
LONG_SEARCH = {"prune": False, "time_limit": 60, "memory_limit": 2**31}
# This is one of the few deals that the solver cannot settle quickly, even with pruning.
VERY_HARD_DEAL = 7_300_000_093_073

LONG_CALLS = {
    "solve": lambda: cruel.solve(HOPELESS, **LONG_SEARCH),
    "solve, the shortest win": lambda: cruel.solve(
        10, rules="perseverance,build=alternate", minimise="moves", time_limit=60
    ),
    "prove": lambda: cruel.prove(VERY_HARD_DEAL, time_limit=60, memory_limit=2**31),
    # Under these rules, deal 43 takes a long time to grade.
    "difficulty": lambda: cruel.difficulty(43, rules="build=alternate,max_redeals=1"),
    "find_deal": lambda: cruel.find_deal(43, rules="build=alternate,max_redeals=1"),
    "solve_many, long searches": lambda: cruel.solve_many([HOPELESS] * 2, threads=2, **LONG_SEARCH),
    "solve_many, 1 thread": lambda: cruel.solve_many(range(10**7), threads=1),
    "solve_many, 16 threads": lambda: cruel.solve_many(range(10**7), threads=16),
    "simulate, 1 thread": lambda: cruel.simulate(range(500_000_000), threads=1),
    "simulate, 16 threads": lambda: cruel.simulate(range(500_000_000), "random", threads=16),
    "simulate, an array": lambda: cruel.simulate(np.arange(10**7), "random", rules="reverse", threads=1),
    "simulate, names": lambda: cruel.simulate(["pysol:99999"] * 2_000_000),
    "simulate, a callable": lambda: cruel.simulate(range(10**7), lambda position: "R"),
    "simulate, batched": lambda: cruel.simulate(
        range(10**8), cruel.Batched(lambda snapshot: snapshot.masks.argmax(axis=1)), threads=2
    ),
    "survey, solver": lambda: cruel.survey(range(10**12)),
    "survey, greedy": lambda: cruel.survey(range(10**12), "greedy"),
    "Game": lambda: [cruel.Game(1, moves=itertools.repeat("R", 10**6)).position for _ in range(50)],
}


def press_ctrl_c():
    """Send Ctrl-C's signal as Windows does, which is the hardest case for a call to notice.

    The signal goes to the calling thread, so it does not wake the main thread if that is waiting for a lock.
    """
    signal.raise_signal(signal.SIGINT)


def seconds_to_stop(call, after):
    """Press Ctrl-C `after` seconds into the call, and return how long the call then takes to stop.

    Another thread presses the key, so this also shows that the call lets other threads run.
    """
    timer = threading.Timer(after, press_ctrl_c)
    # A process started in the background inherits a handler that ignores Ctrl-C.
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    # Python drops a Ctrl-C that arrives during a finaliser or a callback of the garbage collector. So we run
    # the finalisers of earlier tests first, and take out the callback that Hypothesis installs.
    gc.collect()
    gc_callbacks = gc.callbacks.copy()
    gc.callbacks.clear()
    pressed_at = time.perf_counter() + after
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
        return time.perf_counter() - pressed_at
    finally:
        timer.cancel()
        gc.callbacks[:] = gc_callbacks
        signal.signal(signal.SIGINT, previous_handler)


# A program for `python -c`: the `cruel` command, but with a `solve` that always searches HOPELESS. The real
# solver answers too soon for a benchmark to measure the game while a search is running.
SLOW_SOLVER = f"""
import cruel, cruel.cli
real_solve = cruel.solve
hopeless = cruel.Position.parse("{HOPELESS}", "{HOPELESS.rules}")
cruel.solve = lambda position, **options: real_solve(hopeless, prune=False, **options)
cruel.cli.main()
"""
