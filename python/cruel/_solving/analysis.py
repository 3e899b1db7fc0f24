"""Finds which moves of a position win, and where a game was lost."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, SupportsIndex, overload

from cruel import _core
from cruel._core import Limits, Move, Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import Record
from cruel._solving.cause import Cause
from cruel._solving.explain import Explanation
from cruel._solving.solve import Verdict

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True)
class Analysis(Record):
    """What `analyse` found out about the legal moves of a position.

    Attributes:
        verdict: Whether the position can be won.
        winning: The moves after which the game can still be won.
        losing: The moves after which it is proven lost.
        unknown: The moves for which the search reached a limit.
    """

    verdict: Verdict
    winning: tuple[Move, ...]
    losing: tuple[Move, ...]
    unknown: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Review(Record):
    """What `analyse` found out about where a `Game` was lost.

    The game is proven lost from the start exactly when `last_winnable` is None and `cause` is not
    one of the kinds for a search that gave up.

    Attributes:
        verdict: Whether the game's current position can be won.
        last_winnable: How many moves had been played when the game was last known to be winnable,
            or None if no position was found to be winnable.
        losing_move: The move that was played there, or None unless it is proven to lose.
        winning_line: A line of moves that wins from there.
        reason: What was found, in words.
        cause: Why the position after the last winnable one is lost or undecided, as data. If none
            is winnable, it describes the start. It is None if the game can still be won.
        explanation: Why the losing move lost, for a player. If no such move is known, it explains
            the start if that is proven lost, or else the current position. It is None if no loss
            is proven.
    """

    verdict: Verdict
    last_winnable: int | None
    losing_move: Move | None
    winning_line: tuple[Move, ...]
    reason: str
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)
    explanation: Explanation | None = field(default=None, kw_only=True, compare=False, repr=False)


@overload
def analyse(
    target: Game,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Review: ...
@overload
def analyse(
    target: Target,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Analysis: ...
def analyse(
    target: Game | Target,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Review | Analysis:
    """Judge each legal move of a position or a deal, or find the move that lost a `Game`.

    It returns an `Analysis` for a position or a deal, and a `Review` for a game. The keywords are
    the same as for `solve`, and the limits apply afresh to each position that is searched.

    >>> analyse(Game(1002, moves="JD-QD 3D-4D R")).losing_move
    Move('3D-4D')
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    # For a game, this call only refuses rules other than its own.
    position = position_of(target, rules)
    if isinstance(target, Game):
        return _core.review(target.positions, target.moves, limits)
    return _core.judge_moves(position, limits)
