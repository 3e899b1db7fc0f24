"""Confidence intervals for a win rate, and for the difference between two win rates."""

import math

# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z = 1.959963984540054


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """Return the 95% Wilson score interval of a rate. With no trials it runs from 0 to 1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"there cannot be {successes} successes in {trials} trials")
    if trials == 0:
        return 0.0, 1.0
    successes, trials = float(successes), float(trials)
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    # At the two extremes the formula gives exactly 0 and 1, which rounding could otherwise miss.
    low = (centre - spread) / scale if successes > 0 else 0.0
    high = (centre + spread) / scale if successes < trials else 1.0
    return low, high


def with_unknowns(won: int, lost: int, unknown: int) -> tuple[float, float]:
    """Return a 95% interval whose low end counts the unknown deals as lost, and whose high end as won."""
    deals = won + lost + unknown
    low, _ = wilson(won, deals)
    _, high = wilson(won + unknown, deals)
    return low, high


def paired(only_first: float, only_second: float, trials: float) -> tuple[float, float]:
    """Return the 95% interval of the difference between two rates that were measured on the same trials.

    `only_first` and `only_second` count the trials in which just one of the two succeeded. The method
    is Bonett and Price's, which adds two imaginary trials: one success for each side alone.
    """
    first = (only_first + 1) / (trials + 2)
    second = (only_second + 1) / (trials + 2)
    difference = first - second
    spread = _Z * math.sqrt((first + second - difference**2) / (trials + 2))
    return max(difference - spread, -1.0), min(difference + spread, 1.0)
