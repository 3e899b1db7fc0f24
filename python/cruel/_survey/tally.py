"""What a survey remembers of its results, in a size that does not depend on how many there are."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cruel._survey.block import numbers
from cruel._survey.job import Columns, Deals

#: Each column that is plotted, and the lower edges of its histogram's bins. The last bin has no upper edge.
BINS = {
    "cards_home": np.arange(49),
    "redeals": np.arange(101),
    "nodes": np.unique(np.append(np.floor(2 ** np.arange(0, 32, 0.5)), 0)).astype(np.int64),
}
_CHECKPOINTS = 200


class Counts(NamedTuple):
    won: int = 0
    lost: int = 0
    unknown: int = 0

    @staticmethod
    def of(columns: Columns) -> Counts:
        if "won" in columns:
            won = int(np.count_nonzero(columns["won"]))
            return Counts(won, len(columns["won"]) - won, 0)
        return Counts(*(int(np.count_nonzero(columns["verdict"] == code)) for code in (1, 0, -1)))


class Profile:
    """Histograms for the plot. Each has a row for the deals won, one for the lost and one for the unknown."""

    def __init__(self, deals: range) -> None:
        self.deals = deals
        size = deals.stop - deals.start
        steps = {min(round(size ** (step / _CHECKPOINTS)), size) for step in range(_CHECKPOINTS)} | {size}
        self._lasts = np.array([deals.start + step - 1 for step in sorted(steps)], np.uint64)
        #: By stretch of deals; the stretches grow, since an estimate settles ever more slowly.
        self.stretches = np.zeros((3, len(steps)), np.int64)
        self.histograms = {name: np.zeros((3, len(edges)), np.int64) for name, edges in BINS.items()}

    def add(self, deals: Deals, columns: Columns) -> None:
        row = 1 - columns["won" if "won" in columns else "verdict"].astype(np.intp)
        binned = [(self.stretches, np.searchsorted(self._lasts, numbers(deals)))]
        for name in BINS.keys() & columns.keys():
            binned.append((self.histograms[name], _bins(columns[name], BINS[name])))
        for table, bins in binned:
            table += np.bincount(row * table.shape[1] + bins, minlength=table.size).reshape(table.shape)


def _bins(values: NDArray[Any], edges: NDArray[Any]) -> NDArray[Any]:
    # Where each number has a bin of its own, a search would cost as much as a greedy game.
    if edges[-1] == len(edges) - 1:
        return values.clip(max=len(edges) - 1)
    return np.searchsorted(edges, values, "right") - 1


class Tally:
    def __init__(self, profile: Profile | None) -> None:
        self.counts = Counts()
        self.profile = profile

    def add(self, deals: Deals, columns: Columns) -> None:
        self.add_counts(Counts.of(columns))
        if self.profile is not None:
            self.profile.add(deals, columns)

    def add_counts(self, counts: Counts) -> None:
        self.counts = Counts(*(a + b for a, b in zip(self.counts, counts, strict=True)))
