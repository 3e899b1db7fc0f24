"""How long each kind of call takes to stop after Ctrl-C. The promise is half a second."""

import numpy as np
import pytest

import cruel
from long_calls import LONG_CALLS, seconds_to_stop


def step_the_largest_batch():
    batch = cruel.Batch(range(10**6))
    actions = np.zeros(len(batch), np.int64)
    while True:
        batch.step(actions)


CALLS = LONG_CALLS | {
    "Batch, a million games": step_the_largest_batch,
    "difficulty": lambda: [cruel.difficulty(deal) for deal in range(10**6)],
    "find_deal": lambda: [cruel.find_deal(1, difficulty="easy", rules="max_redeals=0") for _ in range(10**4)],
    "simulate, careful": lambda: cruel.simulate(range(10**8), "careful"),
    "solve_many, 1,024 threads": lambda: cruel.solve_many(range(10**7), threads=1024),
    "solve_many, a billion deals": lambda: cruel.solve_many(range(10**9)),
    "simulate, 1,024 threads": lambda: cruel.simulate(range(10**9), threads=1024),
    "survey, 1,024 threads": lambda: cruel.survey(range(10**12), threads=1024),
}


@pytest.mark.parametrize("name", CALLS)
def test_time_to_stop(name, say):
    # Ctrl-C is pressed at three moments, so that it meets the call in different stages of its work.
    worst = max(seconds_to_stop(CALLS[name], after) for after in (0.05, 0.3, 1.0))
    say(f"{name:30} stops within {worst:.3f} s")
