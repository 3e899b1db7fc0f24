"""Solves or plays a range of deals of any length, in constant memory.

A survey cuts its deals in two ways. A *chunk* is the deals that one worker is given at a time, and is sized
to take a fraction of a second. A *block* is the deals that are saved in one file, and has a fixed size.

- `job` says what is done to each deal, and `workers` says where.
- `run` hands out the chunks and collects their results, in the form that `results` defines.
- `totals` adds the results up, and `plot` draws them.
- `block`, `folder` and `parquet` save them, and `recheck` plays some saved games again.
"""

from __future__ import annotations

import math
import os
import warnings
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, SupportsIndex

from cruel import _core
from cruel._bulk.interval import with_unknowns
from cruel._bulk.policies import Batched, Weighted
from cruel._core import Rules
from cruel._records import Record, show_first_line
from cruel._support.plural import counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

#: A smaller memory limit than this leaves many deals unknown, and was probably meant in other units.
_SMALL_MEMORY_LIMIT = 1_000_000


@dataclass(frozen=True, slots=True)
class Survey(Record):
    """The result of `survey`: how many deals of a range were won, lost and left unknown.

    Attributes:
        first: The number of the first deal.
        last: The number of the last deal, which is included.
        rules: The rules that the deals were solved or played under.
        policy: The name of the policy that played the deals, or None if the solver decided them.
        won: How many deals the policy won, or the solver showed to be winnable.
        lost: How many deals the policy lost, or the solver proved to be unwinnable.
        unknown: How many deals the solver could not decide within its limits. With a policy it is 0.
        numbering: Whose deal numbers they are: "cruel", "pysol" or "pysol:ms". It is None if the survey was
            stored by a version that did not record this.
        seed: The seed of the policy's random choices. It is None for the solver, and in such a stored survey.
    """

    first: int
    last: int
    rules: Rules
    policy: str | None
    won: int
    lost: int
    unknown: int
    numbering: Literal["cruel", "pysol", "pysol:ms"] | None = field(default=None, kw_only=True, compare=False)
    seed: int | None = field(default=None, kw_only=True, compare=False)

    @property
    def deals(self) -> int:
        """The number of deals that were surveyed."""
        return self.won + self.lost + self.unknown

    @property
    def win_rate(self) -> float:
        """The share of the deals that were won. The unknown deals count as not won."""
        return self.won / self.deals if self.deals else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval for the share of deals won, as two fractions from 0 to 1.

        It is Wilson's interval. Its low end counts every unknown deal as a loss, and its high end counts
        every one as a win.
        """
        return with_unknowns(self.won, self.lost, self.unknown)

    _repr_pretty_ = show_first_line

    def __str__(self) -> str:
        low, high = self.interval
        if self.policy is None:
            counts = f"{self.won:,} of {self.deals:,} winnable, {self.unknown:,} unknown"
        else:
            counts = f"{self.policy} won {self.won:,} of {self.deals:,}"
        text = f"{counts}: {self.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})\n"
        text += f"deals {self.first} to {self.last}, rules {self.rules}"
        if self.numbering is not None:
            text += f", numbering {self.numbering}"
        if self.seed is not None:
            text += f", seed {self.seed}"
        return text


def survey(
    deals: range,
    policy: str | Weighted | Batched | None = None,
    *,
    numbering: Literal["cruel", "pysol", "pysol:ms"] | None = None,
    rules: Rules | str | None = None,
    seed: SupportsIndex = 0,
    node_limit: SupportsIndex | None = None,
    time_limit: float | None = None,
    memory_limit: SupportsIndex | None = None,
    retry: SupportsIndex | None = None,
    out: str | os.PathLike[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    scheduler: str | Client | None = None,
    progress: bool | None = None,
) -> Survey:
    """Solve a range of deals, or play them with a policy, and count the wins and losses.

    The range may be of any length, because only the counts are kept in memory. To get each deal's result,
    give `out`, or use `solve_many` or `simulate`.

    Args:
        deals: The consecutive deal numbers to survey, such as `range(1, 1001)`.
        policy: The policy that plays each deal once. It can be a built-in policy's name such as "greedy", a
            `Weighted` or its text, or a `Batched` that has a name. Without one, the solver decides each deal.
        numbering: With "pysol" or "pysol:ms", the numbers are PySolFC's, as in "pysol:24" or "pysol:ms24".
            By default, or with "cruel", they are this package's own.
        rules: The rules, or their text. The default is "cruel", or "pysol" for PySolFC's numbers.
        seed: The seed of the policy's random choices.
        node_limit: The most positions that the solver may look at for each deal. A deal whose search
            reaches any limit is counted as unknown. The limits have the same defaults as in `solve_many`.
        time_limit: The most seconds that the solver may spend on each deal.
        memory_limit: The most bytes that each search may use. A limit below 1 MB gets a warning.
        retry: A higher node limit. Each unknown deal is searched again with it, and with no time limit.
        out: A folder in which to save each deal's result, as Parquet files. Deals that are already there are
            not done again, so repeating a call that was interrupted resumes it. A `Batched` policy plays
            some of them again, and there is a warning if it plays them differently.
        plot: A .png, .jpg, .svg or .pdf file in which to draw the results. This needs matplotlib.
        threads: How many threads to use, by default one for each core. With an `executor`, give the number
            of tasks that it can run at once.
        executor: A `concurrent.futures` executor to run the work on. It is left open.
        scheduler: A Dask cluster to run the work on, in place of `threads` and `executor`. Give the address
            of its scheduler, or a `Client`, which is left open.
        progress: Whether to show a progress bar on standard error. By default it is shown at a terminal.

    Returns:
        A `Survey` with the counts for `deals`, even if the folder `out` holds other deals too.

    Raises:
        TypeError: An argument has the wrong type.
        ValueError: An argument has a bad value, or a limit or `retry` is given together with a policy.
        CruelError: `out` holds something other than this survey, or another survey is writing to it; `plot`
            names no file that can be drawn; or a worker has another version of cruel.
        FormatError: A file in `out` is damaged, or comes from a newer version of cruel.
        ImportError: `plot` or `scheduler` needs a package that is not installed.
        OSError: A file cannot be written. Its subclass `ConnectionError` means that the cluster cannot be
            reached or has failed.
    """
    # These load NumPy, which a program that only unpickles a `Survey` does not need.
    from cruel._support.progress import progress_bar
    from cruel._survey.job import OWN_NUMBERING, Job, JobLimits
    from cruel._survey.plot import Plot
    from cruel._survey.recheck import warn_if_policy_differs
    from cruel._survey.run import Run
    from cruel._survey.totals import PlotData, Totals
    from cruel._survey.workers import choose_workers

    # Every argument is checked before a folder is made or a worker is started.
    _check_range(deals)
    if not isinstance(progress, bool | None):
        raise TypeError(f"progress must be True, False or None, not {type(progress).__name__}")
    limits = JobLimits.checked(time_limit, node_limit, memory_limit)
    job = Job.checked(policy, numbering=numbering, rules=rules, seed=seed, limits=limits, retry=retry)
    for number in (deals[0], deals[-1]):
        _core.deal(job.deal_name(number))  # This raises if the numbering has no such deal.
    unstarted_workers = choose_workers(threads, executor, scheduler)
    out_path = None if out is None else _checked_path(out, "out")
    picture = None if plot is None else Plot(_checked_path(plot, "plot"), out_path)
    if limits.memory_limit is not None and limits.memory_limit < _SMALL_MEMORY_LIMIT:
        size = counted(limits.memory_limit, "byte")
        message = f"the memory limit is only {size}, so many deals may be left unknown"
        warnings.warn(message, stacklevel=2)

    totals = Totals(plot_data=None if picture is None else PlotData(deals))
    with ExitStack() as stack:
        folder = None
        if out_path is not None:
            from cruel._survey.folder import open_folder  # This loads pyarrow.

            folder = stack.enter_context(open_folder(out_path, job.settings))
        workers = stack.enter_context(unstarted_workers)
        if folder is not None and job.batched is not None:
            warn_if_policy_differs(job, folder, workers)
        # A range can be too long for `len`.
        bar = stack.enter_context(progress_bar(deals.stop - deals.start, progress))
        Run(deals, job, workers, folder, totals, bar).finish()

    if picture is not None and totals.plot_data is not None:
        picture.draw(totals.plot_data, job)
    counts = totals.counts
    return Survey(
        deals[0],
        deals[-1],
        job.rules,
        job.policy,
        counts.won,
        counts.lost,
        counts.unknown,
        numbering=numbering or OWN_NUMBERING,
        seed=None if job.policy is None else job.seed,
    )


def _check_range(deals: range) -> None:
    if not isinstance(deals, range):
        raise TypeError(f"deals must be a range, not {type(deals).__name__}")
    if deals.step != 1 or not deals:
        raise ValueError("deals must be a range of one or more consecutive deals")
    # Dealing an end raises if it is negative or too large.
    _core.deal(deals[0])
    _core.deal(deals[-1])


def _checked_path(path: str | os.PathLike[str], argument_name: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{argument_name} must be a path, not {type(path).__name__}")
    if not os.fspath(path):
        raise ValueError(f"{argument_name} cannot be an empty path")
    return Path(path)
