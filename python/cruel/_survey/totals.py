"""What a survey remembers of its results. Its size does not depend on how many there are."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cruel._survey.results import UNKNOWN, UNWINNABLE, WINNABLE, Columns, Deals, as_array

#: For each column that is plotted, the lower edges of its histogram's bins. The last bin has no upper edge.
BINS = {
    # There is a bin for each number of cards from 0 to 48, and for each number of redeals from 0 to 100.
    "cards_home": np.arange(49),
    "redeals": np.arange(101),
    # After a bin for 0, there are two bins for each doubling: 1, 2, 4, 5, 8, 11, 16, 22, 32 and so on.
    "nodes": np.unique(np.append(np.floor(2 ** np.arange(0, 32, 0.5)), 0)).astype(np.int64),
}
#: One panel plots the *estimate*: the share won among the deals so far. Its curve has about this many points.
_ESTIMATE_POINTS = 200


class Counts(NamedTuple):
    """How many deals were won, lost and left unknown."""

    won: int = 0
    lost: int = 0
    unknown: int = 0

    @staticmethod
    def of(columns: Columns) -> Counts:
        """Counts the results of a policy or of the solver."""
        if "won" in columns:
            won = int(np.count_nonzero(columns["won"]))
            return Counts(won=won, lost=len(columns["won"]) - won)
        verdicts = columns["verdict"]
        return Counts(
            won=int(np.count_nonzero(verdicts == WINNABLE)),
            lost=int(np.count_nonzero(verdicts == UNWINNABLE)),
            unknown=int(np.count_nonzero(verdicts == UNKNOWN)),
        )

    @property
    def total(self) -> int:
        return self.won + self.lost + self.unknown

    def plus(self, other: Counts) -> Counts:
        return Counts(self.won + other.won, self.lost + other.lost, self.unknown + other.unknown)


class PlotData:
    """The tables that a plot is drawn from.

    Each table has three rows, which count the deals that were won, lost and unknown, in that order.
    """

    def __init__(self, deals: range) -> None:
        self.deals = deals
        #: For each column in `BINS`, a table of the deals in each of its bins.
        self.histograms = {name: _empty_table(len(edges)) for name, edges in BINS.items()}
        self._stretch_ends = _stretch_ends(deals)
        #: A table of the deals in each stretch. A stretch is the deals between two points of the estimate.
        self.stretches = _empty_table(len(self._stretch_ends))

    def add(self, deals: Deals, columns: Columns) -> None:
        # An outcome is 1 for a win, 0 for a loss and -1 for an unknown. So 1 minus it is the table's row.
        outcomes = columns["won"] if "won" in columns else columns["verdict"]
        rows = 1 - outcomes.astype(np.intp)
        _count_into(self.stretches, rows, np.searchsorted(self._stretch_ends, as_array(deals)))
        for name, edges in BINS.items():
            if name in columns:
                _count_into(self.histograms[name], rows, _bin_of_each(columns[name], edges))


def _empty_table(bins: int) -> NDArray[np.int64]:
    return np.zeros((len(Counts._fields), bins), np.int64)


def _stretch_ends(deals: range) -> NDArray[np.uint64]:
    """The last deal of each stretch. The stretches grow, so that they are even on a logarithmic axis."""
    size = deals.stop - deals.start
    lengths = {min(round(size ** (point / _ESTIMATE_POINTS)), size) for point in range(_ESTIMATE_POINTS)}
    lengths.add(size)
    return np.array([deals.start + length - 1 for length in sorted(lengths)], np.uint64)


def _bin_of_each(values: NDArray[Any], edges: NDArray[Any]) -> NDArray[Any]:
    last_bin = len(edges) - 1
    if edges[last_bin] == last_bin:
        # Each number is its own bin. Searching for it would take as long as playing a greedy game.
        return values.clip(max=last_bin)
    return np.searchsorted(edges, values, side="right") - 1


def _count_into(table: NDArray[np.int64], rows: NDArray[Any], bins: NDArray[Any]) -> None:
    """Adds 1 to `table[rows[i], bins[i]]` for each `i`."""
    cells = rows * table.shape[1] + bins
    table += np.bincount(cells, minlength=table.size).reshape(table.shape)


class Totals:
    """The counts of the final results so far, and the data for the plot if there is to be one."""

    def __init__(self, plot_data: PlotData | None) -> None:
        self.counts = Counts()
        self.plot_data = plot_data

    def add(self, deals: Deals, columns: Columns) -> None:
        self.add_counts(Counts.of(columns))
        if self.plot_data is not None:
            self.plot_data.add(deals, columns)

    def add_counts(self, counts: Counts) -> None:
        """Counts results whose rows were not read. They cannot be added to a plot."""
        self.counts = self.counts.plus(counts)
