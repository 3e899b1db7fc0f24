"""Verdicts, winning lines and hints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from cruel import _core
from cruel._bulk.deals import Target
from cruel._core import Card, Move, Options, Position, Rules
from cruel._game.game import Game
from cruel._records import Record, Word
from cruel._solving.cause import Cause

if TYPE_CHECKING:
    from threading import Event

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
    """A move that keeps the game winnable, or None if it is won, lost or undecided.

    A move comes with its `purpose`, the `cards` that this names, and a `nudge` that does not give it away.
    `only` says whether every other move loses, or is None if a brief search could not tell.
    """

    verdict: Verdict
    move: Move | None
    reason: str
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)
    purpose: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    nudge: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    cards: tuple[Card, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    only: bool | None = field(default=None, kw_only=True, compare=False, repr=False)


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
    (code, moves, reason, _, cause), advice = _core.hint(position_of(position, rules), options, cancel)
    if advice is None:
        return Hint(_BY_CODE[code], None, reason, cause=cause)
    purpose, nudge, cards, only = advice
    return Hint(_BY_CODE[code], moves[0], reason, purpose=purpose, nudge=nudge, cards=tuple(cards), only=only)
