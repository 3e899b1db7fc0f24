"""Confidence intervals for a win rate."""

import math

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval. With no trials it is all of 0 to 1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"there cannot be {successes} successes in {trials} trials")
    if trials == 0:
        return 0.0, 1.0
    successes, trials = int(successes), int(trials)
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + side) / (trials + _Z**2) for side in (-spread, spread))
    return low if successes else 0.0, high if successes < trials else 1.0
