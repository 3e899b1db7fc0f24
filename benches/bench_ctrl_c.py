"""How long each kind of call takes to stop after Ctrl-C. The promise is half a second."""

import pytest

import cruel
from long_calls import LONG_CALLS, seconds_to_stop

CALLS = LONG_CALLS | {
    "solve_many, 1,024 threads": lambda: cruel.solve_many(range(10**7), threads=1024),
    "solve_many, a billion deals": lambda: cruel.solve_many(range(10**9)),
    "simulate, 1,024 threads": lambda: cruel.simulate(range(10**9), threads=1024),
    "survey, 1,024 threads": lambda: cruel.survey(range(10**12), threads=1024),
}


@pytest.mark.parametrize("name", CALLS)
def test_time_to_stop(name, capsys):
    worst = max(seconds_to_stop(CALLS[name], after) for after in (0.05, 0.3, 1.0))
    with capsys.disabled():
        print(f"\n{name:30} stops within {worst:.3f} s")
