"""Draws a survey: how far its games got or how hard the solver worked, and its estimate as it settled."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

import numpy as np

from cruel._bulk.interval import wilson
from cruel._core import CruelError
from cruel._support.extras import require
from cruel._support.files import write_atomically
from cruel._survey.job import Job
from cruel._survey.tally import BINS, Profile

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
# Blue, vermilion and grey stay apart under colour blindness.
_COLOURS = ("#0072b2", "#d55e00", "#777777")
_FIRST_ESTIMATE = 100


class Plot:
    def __init__(self, path: Path, out: Path | None) -> None:
        """Finds out before the survey, not after it, that the picture cannot be made."""
        self._path, self._format = path, path.suffix[1:].lower()
        if self._format not in _FORMATS:
            endings = ", ".join(f".{name}" for name in _FORMATS)
            raise CruelError(f"cannot plot to {str(path)!r}: the name must end in one of {endings}")
        if path.is_dir():
            raise CruelError(f"cannot plot to {str(path)!r}: it is a folder")
        if not path.parent.is_dir() and not (out and out.resolve().is_relative_to(path.parent.resolve())):
            raise CruelError(f"cannot plot to {str(path)!r}: there is no folder {str(path.parent)!r}")
        self._figures = require("matplotlib.figure", extra="plot", purpose="a plot")

    def draw(self, profile: Profile, job: Job) -> None:
        figure = self._figures.Figure(figsize=(13, 4.2), layout="constrained")
        left, middle, right = figure.subplots(1, 3)
        if job.policy is None:
            _effort(left, profile)
            _decided(middle, profile)
        else:
            _games(left, profile, "cards_home", "How far games get", "cards played to the foundations")
            _games(middle, profile, "redeals", "How long games last", "redeals")
        _estimate(right, profile, "winnable" if job.policy is None else "won")
        for axes in (left, middle, right):
            axes.spines[["top", "right"]].set_visible(False)
            axes.tick_params(axis="x", which="minor", labelbottom=False)
        player = "The solver" if job.policy is None else f"The {job.policy} policy"
        figure.suptitle(f"{player} on deals {profile.deals[0]:,} to {profile.deals[-1]:,}, rules {job.rules}")
        picture = io.BytesIO()
        figure.savefig(picture, format=self._format, dpi=110)
        write_atomically(self._path, picture.getvalue())


def _games(axes: Any, profile: Profile, column: str, title: str, label: str) -> None:
    table, edges = profile.histograms[column], BINS[column]
    won, lost, _ = 100 * table / table.sum()
    axes.bar(edges, lost, width=0.85, color=_COLOURS[1], label="lost")
    axes.bar(edges, won, width=0.85, bottom=lost, color=_COLOURS[0], label="won")
    if column == "redeals":
        axes.set_xlim(-1, np.flatnonzero(won + lost)[-1] + 1)
        axes.locator_params(axis="x", integer=True)
        label += f" (the last bar is {edges[-1]} or more)" if table[:, -1].any() else ""
    axes.set(title=title, xlabel=label, ylabel="% of games")
    axes.legend(frameon=False)


def _nodes(profile: Profile) -> tuple[Any, Any]:
    """The bins up to the last in use, and their edges. A logarithmic axis has no 0, so that joins 1."""
    table = profile.histograms["nodes"].copy()
    table[:, 1] += table[:, 0]
    end = max(np.flatnonzero(table.any(axis=0))[-1], 1) + 1
    return table[:, 1:end], np.append(BINS["nodes"], 2**32)[1 : end + 1]


def _effort(axes: Any, profile: Profile) -> None:
    table, edges = _nodes(profile)
    for row, colour, name in zip(table, _COLOURS, ("winnable", "unwinnable", "unknown"), strict=True):
        axes.stairs(row, edges, color=colour, linewidth=1.8, label=f"{name}: {row.sum():,}")
    axes.set(title="The solver's effort", xlabel="positions visited", ylabel="deals")
    axes.set(xscale="log", yscale="log", ylim=(0.7, table.max() * 30))
    axes.legend(frameon=False, loc="upper right")


def _decided(axes: Any, profile: Profile) -> None:
    table, edges = _nodes(profile)
    decided = np.append(0, table[:2].sum(axis=0).cumsum())
    axes.plot(edges, 100 * decided / table.sum(), color=_COLOURS[0])
    axes.set(title="What effort buys", xlabel="positions visited", ylabel="% of deals decided with fewer")
    axes.set(xscale="log", ylim=(0, 101))
    axes.grid(alpha=0.3)


def _estimate(axes: Any, profile: Profile, word: str) -> None:
    won, lost, unknown = profile.stretches.cumsum(axis=1)
    deals = won + lost + unknown
    # The first few estimates swing so widely that they would flatten the rest.
    shown = deals >= min(_FIRST_ESTIMATE, deals[-1] / 10)
    won, unknown, deals = won[shown], unknown[shown], deals[shown]
    low = [100 * wilson(int(w), int(n))[0] for w, n in zip(won, deals, strict=True)]
    high = [100 * wilson(int(w), int(n))[1] for w, n in zip(won + unknown, deals, strict=True)]
    band = f"95% interval: {low[-1]:.2f}% to {high[-1]:.2f}%"
    axes.fill_between(deals, low, high, color=_COLOURS[0], alpha=0.2, linewidth=0, label=band)
    axes.plot(deals, 100 * won / deals, color=_COLOURS[0], label=f"{word}: {won[-1] / deals[-1]:.2%}")
    axes.set(title="The estimate as it converges", xlabel="deals", ylabel=f"% {word}", xscale="log")
    axes.legend(frameon=False)
