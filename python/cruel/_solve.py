"""Verdicts, winning lines and hints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from cruel import _core
from cruel._cause import Cause
from cruel._core import Move, Options, Position, Rules
from cruel._deals import Target, indexable, pieces
from cruel._game import Game
from cruel._records import ArrayRecord, Record, Word

if TYPE_CHECKING:
    from collections.abc import Iterable
    from threading import Event

    import numpy as np
    from numpy.typing import NDArray

Subject: TypeAlias = Target | Game


class Verdict(Word):
    """Whether a position can be won. "unwinnable" is always proven."""

    __module__ = "cruel"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


_BY_CODE = {1: Verdict.WINNABLE, 0: Verdict.UNWINNABLE, -1: Verdict.UNKNOWN}


@dataclass(frozen=True, slots=True)
class Solution(Record):
    """A verdict, its winning line (empty without a win), the reason in words, and the positions visited.

    `cause` is the reason as data, unless it is a win. `optimal` is true if the fewest redeals were asked for,
    and it is proven that fewer cannot win.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    reason: str
    nodes: int
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)
    optimal: bool = field(default=False, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Hint(Record):
    """A move that keeps the game winnable, or None if it is won, lost or undecided."""

    verdict: Verdict
    move: Move | None
    reason: str
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Solutions(ArrayRecord):
    """For each deal, its verdict (1 winnable, 0 unwinnable, -1 unknown) and the positions visited."""

    verdicts: NDArray[np.int8]
    nodes: NDArray[np.uint32]


def position_of(subject: Subject, rules: Rules | str | None) -> Position:
    """A deal's opening position, or the one that a game has reached."""
    return _core.deal(subject.position if isinstance(subject, Game) else subject, rules)


def solve(
    position: Subject,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    minimise: Literal["redeals"] | None = None,
    shorten: bool = True,
    prune: bool = True,
    cancel: Event | None = None,
) -> Solution:
    """Decide a position, a deal, or a game as it stands.

    The search ends as "unknown" at `time_limit` seconds or `node_limit` positions (10 seconds if neither
    is given), when `memory_limit` bytes are not enough, or when another thread sets `cancel`.
    `minimise="redeals"` goes on to look for the win with the fewest.
    `shorten=False` takes the first line found; `prune=False` proves a loss by complete search alone.
    """
    if minimise is not None and not (isinstance(minimise, str) and minimise == "redeals"):
        raise ValueError('minimise must be "redeals" or None')
    options = Options(time_limit, node_limit, memory_limit, prune=prune)
    answer, optimal = _core.solve(position_of(position, rules), options, shorten, bool(minimise), cancel)
    code, moves, reason, nodes, cause = answer
    return Solution(_BY_CODE[code], tuple(moves), reason, nodes, cause=cause, optimal=optimal)


def hint(
    position: Subject,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Hint:
    """Find a move that keeps the game winnable. Following hints ends in a win. Limits are as for `solve`."""
    options = Options(time_limit, node_limit, memory_limit)
    code, moves, reason, _, cause = _core.hint(position_of(position, rules), options, cancel)
    return Hint(_BY_CODE[code], moves[0] if moves else None, reason, cause=cause)


def solve_many(
    deals: Iterable[Target],
    *,
    rules: Rules | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    prune: bool = True,
    cancel: Event | None = None,
) -> Solutions:
    """Decide many deals or positions, on all cores unless `threads` is given.

    Limits apply to each deal. The default one counts nodes, so the verdicts are the same on any machine and
    any number of threads. Deals not reached before `cancel` is set stay unknown.
    """
    import numpy as np

    options = Options(time_limit, node_limit, memory_limit, batch=True, prune=prune)
    deals = indexable(deals)
    nodes = np.zeros(len(deals), np.uint32)
    verdicts = np.empty(len(deals), np.int8)
    # In slices, since Ctrl-C is not heard while NumPy fills an array.
    for start in range(0, len(deals), 1 << 24):
        verdicts[start : start + (1 << 24)] = -1
    for part, source in pieces(deals, rules):
        _core.solve_many(source, options, threads, cancel, verdicts[part], nodes[part])
    return Solutions(verdicts, nodes)
