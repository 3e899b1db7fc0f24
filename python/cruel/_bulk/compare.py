"""The difference between two simulations, and how far to trust games that share a start.

Games from the same start tend to end alike, so they tell less than independent games do. Their
*effective size* is the number of independent games that would tell as much.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cruel._bulk.deals import Indexable, is_integer_array
from cruel._core import Rules, deal
from cruel._records import Record, show_first_line

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Comparison(Record):
    """How two simulations of the same games differ. `Simulation.compare` makes one.

    Attributes:
        games: How many games each simulation played.
        only_first: How many of the games only the first simulation won.
        only_second: How many of the games only the second simulation won.
        interval: The 95% confidence interval of `difference`.
        cards_home: The first simulation's mean number of cards home, minus the second's.
        moves: The same difference for the number of moves.
        redeals: The same difference for the number of redeals.
    """

    games: int
    only_first: int
    only_second: int
    interval: tuple[float, float]
    cards_home: float
    moves: float
    redeals: float

    @property
    def difference(self) -> float:
        """The first simulation's win rate minus the second's."""
        return (self.only_first - self.only_second) / max(self.games, 1)

    _repr_pretty_ = show_first_line

    def __str__(self) -> str:
        low, high = (100 * end for end in self.interval)
        return (
            f"win rate {100 * self.difference:+.2f} points (95% interval {low:+.2f} to {high:+.2f})\n"
            f"of {self.games:,} games, only the first won {self.only_first:,} and only the second "
            f"{self.only_second:,}\nmean game: {self.cards_home:+.2f} cards home, "
            f"{self.moves:+.2f} moves, {self.redeals:+.2f} redeals"
        )


def effective_size_of_starts(deals: Indexable, rules: Rules | str | None) -> float:
    """Return the effective size of one game from each of `deals`, if equal starts give the same game.

    This is Kish's formula, in which each distinct start is weighted by its number of copies.
    """
    import numpy as np

    if isinstance(deals, range) or len(deals) < 2:
        return len(deals)
    if is_integer_array(deals):
        _, copies = np.unique(deals, return_counts=True)
    elif all(type(start) is int for start in deals):
        copies = np.fromiter(Counter(deals).values(), np.int64)
    else:
        # The same start can be written as a number, a name or a position, so the positions are compared.
        copies = np.fromiter(Counter(deal(start, rules) for start in deals).values(), np.int64)
    return len(deals) ** 2 / int((copies**2).sum())


def effective_size_of_repeats(won: NDArray[np.bool_], repeats: int) -> float:
    """Return the effective size of two or more starts that were each played at random `repeats` times.

    It lies between the number of starts and the number of games. The more the starts differ in
    their win rates, the smaller it is.
    """
    rate_by_start = won.reshape(-1, repeats).mean(axis=1)
    starts = len(rate_by_start)
    variance_of_rate = float(rate_by_start.var(ddof=1)) / starts
    if variance_of_rate == 0:
        return float(starts)
    rate = float(won.mean())
    # This many independent games would give a win rate with the same variance.
    size = rate * (1 - rate) / variance_of_rate
    return min(max(size, starts), len(won))
