"""Confidence intervals for a win rate, and for the difference of two."""

import math

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """The 95% Wilson score interval. With no trials it is all of 0 to 1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"there cannot be {successes} successes in {trials} trials")
    if trials == 0:
        return 0.0, 1.0
    successes, trials = float(successes), float(trials)
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + side) / (trials + _Z**2) for side in (-spread, spread))
    return low if successes else 0.0, high if successes < trials else 1.0


def with_unknowns(won: int, lost: int, unknown: int) -> tuple[float, float]:
    """Unknowns are losses at its low end, and wins at its high."""
    return wilson(won, won + lost + unknown)[0], wilson(won + unknown, won + lost + unknown)[1]


def paired(only_first: float, only_second: float, trials: float) -> tuple[float, float]:
    """The 95% interval of a difference of rates on the same trials, by Bonett and Price's adjustment."""
    first, second = ((count + 1) / (trials + 2) for count in (only_first, only_second))
    spread = _Z * math.sqrt((first + second - (first - second) ** 2) / (trials + 2))
    return max(first - second - spread, -1.0), min(first - second + spread, 1.0)
