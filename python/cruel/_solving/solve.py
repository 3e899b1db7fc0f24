"""Verdicts, winning lines and hints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from cruel import _core
from cruel._core import Card, Limits, Move, Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import PublicEnum, Record
from cruel._solving.cause import Cause

if TYPE_CHECKING:
    from threading import Event


class Verdict(PublicEnum):
    """Whether a position can be won. Each member equals its name in lower case.

    `UNWINNABLE` is always proven. `UNKNOWN` means that the search reached a limit first.

    An array of verdicts, such as `Solutions.verdicts`, holds them as numbers. It can be compared with a
    member too.
    """

    __module__ = "cruel"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **keywords: Any) -> Any:
        """NumPy calls this for an operation such as `verdicts == Verdict.WINNABLE`.

        Beside an array of numbers a verdict stands for its number, and elsewhere for its text.
        """
        has_numbers = any(hasattr(value, "dtype") and value.dtype.kind in "iuf" for value in inputs)
        operands = []
        for value in inputs:
            if isinstance(value, Verdict):
                operands.append(VERDICT_NUMBERS[value] if has_numbers else value.value)
            else:
                operands.append(value)
        return getattr(ufunc, method)(*operands, **keywords)


#: The number that stands for each verdict in an array.
VERDICT_NUMBERS = {Verdict.WINNABLE: 1, Verdict.UNWINNABLE: 0, Verdict.UNKNOWN: -1}


@dataclass(frozen=True, slots=True)
class Solution(Record):
    """What `solve` found out about a position.

    Attributes:
        verdict: Whether the position can be won.
        moves: A line of moves that wins. Without a win it is empty, unless `minimise="cards_left"`
            asked for the line that sends the most cards home.
        reason: The reason for the verdict, in words.
        nodes: How many positions the search visited.
        cause: The same reason as data, or None for a win.
        optimal: Whether it is proven that no line is better. It can be true only with `minimise`.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    reason: str
    nodes: int
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)
    optimal: bool = field(default=False, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Hint(Record):
    """The advice that `hint` gives.

    Attributes:
        verdict: Whether the position can be won.
        move: A move that keeps the game winnable, or None if it is won, lost or undecided.
        reason: The reason for the verdict, in words.
        cause: The same reason as data, or None for a win.
        purpose: A sentence that says what the move is for, or None if there is no move.
        nudge: A gentler hint that does not name the card to move, or None if there is no move. Every
            move that does what it asks wins.
        cards: The cards that `purpose` mentions.
        only: Whether every other move loses, or None if a brief search could not tell.
        losing: The moves that a brief search proved to lose.
        trap: The obvious move, which the "greedy" policy would play, if it is among those.
    """

    verdict: Verdict
    move: Move | None
    reason: str
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)
    purpose: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    nudge: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    cards: tuple[Card, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    only: bool | None = field(default=None, kw_only=True, compare=False, repr=False)
    losing: tuple[Move, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    trap: Move | None = field(default=None, kw_only=True, compare=False, repr=False)


def solve(
    position: Target | Game,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    minimise: Literal["redeals", "moves", "cards_left"] | None = None,
    shorten: bool = True,
    prune: bool = True,
    cancel: Event | None = None,
) -> Solution:
    """Decide whether a position can be won, and find a winning line if it can.

    The verdict is "unknown" if the search reaches a limit first. If neither `time_limit` nor
    `node_limit` is given, it has 10 seconds.

    Args:
        position: A `Position`, a deal's number or name, or a `Game` at its current position.
        rules: The rules for a deal, as `Rules` or their text. A position or a game has its own.
        time_limit: The search gives up after this many seconds.
        node_limit: The search gives up after visiting this many positions.
        memory_limit: The search gives up if it needs more than this many bytes.
        minimise: The search goes on to look for the best line: the win with the fewest "redeals" or
            "moves", or the line with the fewest "cards_left" at its end. If it reaches a limit, it
            gives the best line so far, which is not `optimal`.
        shorten: With False, the first line that is found is returned, which is much quicker.
        prune: With False, a loss is proved only by visiting every position that play can reach.
        cancel: The search gives up when another thread sets this event.

    >>> solve(5).reason
    'the KS in pile 1 covers the 9S and can never move'
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    start = position_of(position, rules)
    return _core.solve(start, limits, shorten=shorten, prune=prune, minimise=minimise)


def hint(
    position: Target | Game,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Hint:
    """Suggest a move that keeps the game winnable. The arguments are the same as for `solve`.

    It is the move that `look_ahead` ranks first, if that is found to win and does not lead round in a
    circle. Following one hint after another ends in a win, unless a search reaches a limit on the way.
    All the searches for the move share one time limit.

    >>> hint(1002).move
    Move('2C-F')
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    return _core.hint(position_of(position, rules), limits)
