"""How sure a win rate is when games share a start, and the difference between two simulations."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cruel._bulk.deals import Indexable
from cruel._core import Rules, deal
from cruel._records import Record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Comparison(Record):
    """Two simulations of the same games. Each difference is the first's mean less the second's.

    `difference` is that of the win rates, and `interval` its 95% interval for paired games.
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
        return (self.only_first - self.only_second) / max(self.games, 1)

    def __str__(self) -> str:
        low, high = (100 * end for end in self.interval)
        return (
            f"win rate {100 * self.difference:+.2f} points (95% interval {low:+.2f} to {high:+.2f})\n"
            f"of {self.games:,} games, only the first won {self.only_first:,} and only the second "
            f"{self.only_second:,}\nmean game: {self.cards_home:+.2f} cards home, "
            f"{self.moves:+.2f} moves, {self.redeals:+.2f} redeals"
        )


def worth_of_starts(deals: Indexable, rules: Rules | str | None) -> float:
    """How many independent games these are worth, if all those from one start are the same game (Kish)."""
    import numpy as np

    if isinstance(deals, range) or len(deals) < 2:
        return len(deals)
    if isinstance(deals, np.ndarray) and deals.dtype.kind in "iu":
        copies = np.unique(deals, return_counts=True)[1]
    else:
        # One start has several spellings, unless all are numbers.
        counts = Counter(
            deals if all(type(one) is int for one in deals) else (deal(one, rules) for one in deals)
        )
        copies = np.fromiter(counts.values(), np.int64)
    return len(deals) ** 2 / int((copies**2).sum())


def worth_of_rollouts(won: NDArray[np.bool_], repeats: int) -> float:
    """The same for several starts, each played `repeats` times: less, the more the starts differ."""
    rates, rate = won.reshape(-1, repeats).mean(axis=1), float(won.mean())
    spread = float(rates.var(ddof=1)) / len(rates)
    return min(max(rate * (1 - rate) / spread, len(rates)), len(won)) if spread else float(len(rates))
