"""Finds positions where only one move wins."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from cruel import _core
from cruel._core import Limits, Move, Position, Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import Record
from cruel._solving.difficulty import Difficulty

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True)
class Puzzle(Record):
    """A position in which exactly one move wins, as `puzzle` finds it.

    Attributes:
        position: The position to solve.
        move: The only move that wins.
        difficulty: How hard it is to rule out the other moves.
        purpose: A sentence that says what the winning move is for.
    """

    position: Position
    move: Move
    difficulty: Difficulty
    purpose: str

    def _repr_svg_(self) -> str:
        """Draw the position in a notebook, without giving the answer away."""
        return self.position._repr_svg_()


def puzzle(
    target: Target | Game,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Puzzle | None:
    """Find a position in which exactly one move wins, and the obvious move loses.

    Given a deal or a position, it looks among the positions that play can reach from there. Given
    a `Game`, it looks among the positions that were played. The same target always gives the same
    puzzle. Returns None if there is none, or if the time runs out. The keywords are the same as
    for `solve`, but all the searches share one time limit.

    >>> puzzle(11).move
    Move('TC-JC')
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    # For a game, this call only refuses rules other than its own.
    position = position_of(target, rules)
    if isinstance(target, Game):
        return _core.puzzle_among(target.positions, limits)
    return _core.puzzle_from(position, limits)
