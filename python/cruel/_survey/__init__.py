"""Solves or plays a range of deals of any length, in constant memory."""

from __future__ import annotations

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cruel import _core
from cruel._bulk.interval import with_unknowns
from cruel._bulk.policies import Batched, Weighted
from cruel._core import Rules
from cruel._records import Record

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, slots=True)
class Survey(Record):
    """The counts for deals `first` to `last`. Without a `policy`, won means winnable and lost unwinnable."""

    first: int
    last: int
    rules: Rules
    policy: str | None
    won: int
    lost: int
    unknown: int

    @property
    def deals(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the share won: unknowns are losses at its low end, wins at its high."""
        return with_unknowns(self.won, self.lost, self.unknown)


def survey(
    deals: range,
    policy: str | Weighted | Batched | None = None,
    *,
    numbering: Literal["pysol", "pysol:ms"] | None = None,
    rules: Rules | str | None = None,
    seed: int = 0,
    node_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    retry: int | None = None,
    out: str | os.PathLike[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    progress: bool | None = None,
) -> Survey:
    """Solve consecutive deals, or play them with a `policy`, and count the results.

    With `numbering`, the deals are PySolFC's game numbers, and take its rules unless others are given.
    The limits are those of `solve_many`; `retry` is a higher node limit for the deals that they leave
    unknown. With `out`, each deal's result goes to that folder as Parquet, and the same call resumes.
    `plot` names a picture to draw. The work runs on `threads` local threads, on an `executor` that runs
    `threads` tasks at once, or on the Dask cluster at the address `scheduler`. A progress bar is drawn on
    standard error if that is a terminal, or as `progress` says.
    """
    from cruel._support.progress import progress_bar
    from cruel._survey import workers
    from cruel._survey.job import Job
    from cruel._survey.plot import Plot
    from cruel._survey.run import Run
    from cruel._survey.tally import Profile, Tally

    _check_range(deals)
    if not isinstance(progress, bool | None):
        raise TypeError(f"progress must be True, False or None, not {type(progress).__name__}")
    job = Job.checked(policy, rules, seed, node_limit, time_limit, memory_limit, retry, numbering)
    for end in deals[0], deals[-1]:
        _core.deal(f"{job.prefix}{end}")
    pool = workers.choose(threads, executor, scheduler)
    out = None if out is None else _path(out, "out")
    picture = None if plot is None else Plot(_path(plot, "plot"), out)
    tally = Tally(None if picture is None else Profile(deals))
    with ExitStack() as stack:
        folder = None
        if out is not None:
            from cruel._survey.folder import open_folder

            folder = stack.enter_context(open_folder(out, job.settings))
        running = stack.enter_context(pool)
        bar = stack.enter_context(progress_bar(deals.stop - deals.start, progress))
        Run(deals, job, running, folder, tally, bar).finish()
    result = Survey(deals[0], deals[-1], job.rules, job.policy, *tally.counts)
    if picture is not None and tally.profile is not None:
        picture.draw(tally.profile, job)
    return result


def _check_range(deals: range) -> None:
    if not isinstance(deals, range):
        raise TypeError(f"deals must be a range, not {type(deals).__name__}")
    if deals.step != 1 or not deals:
        raise ValueError("deals must be a range of one or more consecutive deals")
    _core.deal(deals[0])
    _core.deal(deals[-1])


def _path(path: str | os.PathLike[str], name: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {type(path).__name__}")
    if not os.fspath(path):
        raise ValueError(f"{name} cannot be an empty path")
    return Path(path)
