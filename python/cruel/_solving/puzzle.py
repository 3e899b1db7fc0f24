"""Positions where only one move wins."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cruel import _core
from cruel._core import Move, Options, Position, Rules
from cruel._game.game import Game
from cruel._records import Record
from cruel._solving.difficulty import Difficulty
from cruel._solving.solve import Subject, position_of

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True)
class Puzzle(Record):
    """A position, the only move that wins there, how hard the others are to rule out, and what it is for."""

    position: Position
    move: Move
    difficulty: Difficulty
    purpose: str


def puzzle(
    target: Subject,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Puzzle | None:
    """Find a position where one move wins, and all others, the obvious one among them, are proven to lose.

    It is one that play can reach from a deal or a position, or one that was played in a `Game`. The same
    target gives the same puzzle. None if none is found, or if the time ends first.
    """
    options, position = Options(time_limit, node_limit, memory_limit), position_of(target, rules)
    positions = target.positions if isinstance(target, Game) else (position,)
    found = _core.puzzle(positions, isinstance(target, Game), options, cancel)
    if found is None:
        return None
    position, move, grade, purpose = found
    return Puzzle(position, move, list(Difficulty)[grade], purpose)
