"""Calls that would run for a long time, and a way to press Ctrl-C during one."""

import gc
import itertools
import os
import signal
import threading
import time

import numpy as np
import pytest

import cruel

# Lost at once, as the KS is fixed over the 2S, but with far too many positions to search without pruning.
HOPELESS = cruel.Position.parse(
    "2S 3S 4S KS / 9H JH KD JS / TD 8S 7H 2C / 6C TC KC QC / 7D 4D 5S QH / JD 6D 6S 5H / "
    "3H 8H 9S 4H / 9D 4C TS 5C / 8C QD 7C 7S / 8D QS 2H 3D / TH JC 6H 3C / 5D 2D 9C KH",
    rules="build=alternate",
)
UNBOUNDED = {"prune": False, "time_limit": 60, "memory_limit": 2**31}

LONG_CALLS = {
    "solve": lambda: cruel.solve(HOPELESS, **UNBOUNDED),
    "prove": lambda: cruel.prove(7300000026918, time_limit=60, memory_limit=2**31),
    "difficulty": lambda: cruel.difficulty(43, rules="build=alternate,max_redeals=1"),
    "find_deal": lambda: cruel.find_deal(43, rules="build=alternate,max_redeals=1"),
    "solve_many, long searches": lambda: cruel.solve_many([HOPELESS] * 2, threads=2, **UNBOUNDED),
    "solve_many, 1 thread": lambda: cruel.solve_many(range(10**7), threads=1),
    "solve_many, 16 threads": lambda: cruel.solve_many(range(10**7), threads=16),
    "simulate, 1 thread": lambda: cruel.simulate(range(10**9 // 2), threads=1),
    "simulate, 16 threads": lambda: cruel.simulate(range(10**9 // 2), "random", threads=16),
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


def seconds_to_stop(call, after):
    """Another thread presses Ctrl-C, which it can do only if the call lets other threads run."""
    if os.name == "posix":
        timer = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT))
    else:
        timer = threading.Timer(after, signal.raise_signal, (signal.SIGINT,))
    # A process started in the background inherits a handler that ignores Ctrl-C.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    # Python drops a Ctrl-C that lands in an earlier test's finaliser, or in Hypothesis's `gc` callback.
    gc.collect()
    callbacks, gc.callbacks[:] = gc.callbacks[:], []
    due = time.perf_counter() + after
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
        return time.perf_counter() - due
    finally:
        timer.cancel()
        gc.callbacks[:] = callbacks
        signal.signal(signal.SIGINT, previous)


# The solver answers too soon to be caught at work, so in this program it gets a search without end.
SLOW_SOLVER = (
    "import cruel, cruel.cli; solve = cruel.solve; "
    f"hopeless = cruel.Position.parse('{HOPELESS}', '{HOPELESS.rules}'); "
    "cruel.solve = lambda _, **options: solve(hopeless, prune=False, **options); cruel.cli.main()"
)
