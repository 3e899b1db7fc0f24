"""Draws a survey as three panels.

For a policy, the first two show how far its games got and how long they lasted. For the solver, they show how
much searching the deals took. The third shows how the estimate of the share won settled as deals were added.
"""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cruel._bulk.interval import with_unknowns
from cruel._core import CruelError
from cruel._support.extras import require
from cruel._support.files import write_atomically
from cruel._survey.job import Job
from cruel._survey.totals import BINS, PlotData

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
# These are blue, vermilion and grey, which people with colour blindness can tell apart.
_WON_COLOUR = "#0072b2"
_LOST_COLOUR = "#d55e00"
_UNKNOWN_COLOUR = "#777777"
#: The estimate is drawn only from this many deals on. Before that it swings so widely that it would flatten
#: the rest of the curve.
_FIRST_ESTIMATE = 100
#: The upper edge of the last bin of nodes. A count of nodes is stored in 32 bits.
_END_OF_NODES = 2**32


class Plot:
    """A picture that is to be drawn once a survey has finished."""

    def __init__(self, path: Path, out: Path | None) -> None:
        """Raises if the picture could not be made, so that the user learns it before the survey runs.

        `out` is the survey's folder, if it has one.
        """
        self._path = path
        self._format = path.suffix.removeprefix(".").lower()
        if self._format not in _FORMATS:
            endings = ", ".join(f".{name}" for name in _FORMATS)
            raise CruelError(f"cannot plot to {str(path)!r}: the name must end in one of {endings}")
        if path.is_dir():
            raise CruelError(f"cannot plot to {str(path)!r}: it is a folder")
        if not path.parent.is_dir():
            # The survey will make `out` and every folder above it.
            will_be_made = out is not None and out.resolve().is_relative_to(path.parent.resolve())
            if not will_be_made:
                raise CruelError(f"cannot plot to {str(path)!r}: there is no folder {str(path.parent)!r}")
        self._figure_class = require("matplotlib.figure", extra="plot", purpose="a plot").Figure

    def draw(self, data: PlotData, job: Job) -> None:
        """Draws the picture, and writes it to its file."""
        figure = self._figure_class(figsize=(13, 4.2), layout="constrained")
        left, middle, right = figure.subplots(1, 3)
        if job.policy is None:
            player = "The solver"
            _draw_nodes(left, data)
            _draw_share_decided(middle, data)
            _draw_estimate(right, data, outcome="winnable")
        else:
            player = f"The {job.policy} policy"
            _draw_cards_home(left, data)
            _draw_redeals(middle, data)
            _draw_estimate(right, data, outcome="won")
        for axes in (left, middle, right):
            axes.spines[["top", "right"]].set_visible(False)
            axes.tick_params(axis="x", which="minor", labelbottom=False)
        figure.suptitle(f"{player} on deals {data.deals[0]:,} to {data.deals[-1]:,}, rules {job.rules}")
        picture = io.BytesIO()
        figure.savefig(picture, format=self._format, dpi=110)
        write_atomically(self._path, picture.getvalue())


def _draw_cards_home(axes: Any, data: PlotData) -> None:
    _draw_games(axes, data.histograms["cards_home"], BINS["cards_home"])
    axes.set(title="How far games get", xlabel="cards played to the foundations")


def _draw_redeals(axes: Any, data: PlotData) -> None:
    table = data.histograms["redeals"]
    edges = BINS["redeals"]
    _draw_games(axes, table, edges)
    last_bin = _last_bin_in_use(table)
    axes.set_xlim(-1, last_bin + 1)
    axes.locator_params(axis="x", integer=True)
    label = "redeals"
    if last_bin == len(edges) - 1:
        label += f" (the last bar is {edges[-1]} or more)"
    axes.set(title="How long games last", xlabel=label)


def _draw_games(axes: Any, table: NDArray[np.int64], edges: NDArray[Any]) -> None:
    """Draws a histogram of a policy's games, with the wins stacked on the losses."""
    won, lost, _unknown = 100 * table / table.sum()
    axes.bar(edges, lost, width=0.85, color=_LOST_COLOUR, label="lost")
    axes.bar(edges, won, width=0.85, bottom=lost, color=_WON_COLOUR, label="won")
    axes.set(ylabel="% of games")
    axes.legend(frameon=False)


def _draw_nodes(axes: Any, data: PlotData) -> None:
    """Draws a histogram, for each verdict, of the positions that the solver visited."""
    table, edges = _nodes_histogram(data)
    colours = {"winnable": _WON_COLOUR, "unwinnable": _LOST_COLOUR, "unknown": _UNKNOWN_COLOUR}
    for row, (verdict, colour) in zip(table, colours.items(), strict=True):
        axes.stairs(row, edges, color=colour, linewidth=1.8, label=f"{verdict}: {row.sum():,}")
    axes.set(title="The solver's effort", xlabel="positions visited", ylabel="deals")
    # The axis starts low enough to show a count of 1, and ends high enough to leave room for the legend.
    axes.set(xscale="log", yscale="log", ylim=(0.7, table.max() * 30))
    axes.legend(frameon=False, loc="upper right")


def _draw_share_decided(axes: Any, data: PlotData) -> None:
    """Draws the share of deals that the solver decided within each number of positions."""
    table, edges = _nodes_histogram(data)
    won, lost, _unknown = table
    decided_before_each_edge = np.append(0, (won + lost).cumsum())
    axes.plot(edges, 100 * decided_before_each_edge / table.sum(), color=_WON_COLOUR)
    axes.set(title="What effort buys", xlabel="positions visited", ylabel="% of deals decided with fewer")
    axes.set(xscale="log", ylim=(0, 101))
    axes.grid(alpha=0.3)


def _nodes_histogram(data: PlotData) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """The table of nodes, as far as its last bin in use, and the edges around those bins."""
    # A logarithmic axis has no 0, so the bin for 0 nodes is merged into the bin for 1.
    full_table = data.histograms["nodes"]
    table = full_table[:, 1:].copy()
    table[:, 0] += full_table[:, 0]
    edges = np.append(BINS["nodes"][1:], _END_OF_NODES)
    bins = _last_bin_in_use(table) + 1
    return table[:, :bins], edges[: bins + 1]


def _last_bin_in_use(table: NDArray[np.int64]) -> int:
    return int(np.flatnonzero(table.any(axis=0))[-1])


def _draw_estimate(axes: Any, data: PlotData, outcome: str) -> None:
    """Draws the share won, with its interval, against the number of deals counted so far."""
    so_far = data.stretches.cumsum(axis=1)
    deals = so_far.sum(axis=0)
    # In a short survey, `_FIRST_ESTIMATE` would hide much of the curve, so only the first tenth is hidden.
    is_shown = deals >= min(_FIRST_ESTIMATE, deals[-1] / 10)
    deals = deals[is_shown]
    won, lost, unknown = so_far[:, is_shown]
    intervals = [with_unknowns(*map(int, counts)) for counts in zip(won, lost, unknown, strict=True)]
    low, high = 100 * np.array(intervals).T
    interval_label = f"95% interval: {low[-1]:.2f}% to {high[-1]:.2f}%"
    axes.fill_between(deals, low, high, color=_WON_COLOUR, alpha=0.2, linewidth=0, label=interval_label)
    axes.plot(deals, 100 * won / deals, color=_WON_COLOUR, label=f"{outcome}: {won[-1] / deals[-1]:.2%}")
    axes.set(title="The estimate as it converges", xlabel="deals", ylabel=f"% {outcome}", xscale="log")
    axes.legend(frameon=False)
