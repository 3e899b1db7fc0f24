"""Tells a player why a position is lost."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, SupportsIndex

from cruel import _core
from cruel._core import Card, Limits, Move, Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import Record

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True)
class Explanation(Record):
    """Why a position is lost, in words for a player, with the cards and the moves that show it.

    Attributes:
        kind: What has gone wrong. With "threat" and "tries", the cards are stuck only at the end of
            the first of the `tries`, and other lines may lose in other ways. A later version may
            add kinds.
        text: The explanation in a sentence or two. `str` gives it too.
        stuck: The cards that can never reach their foundations.
        blockers: The cards that lie over the `stuck` cards.
        tries: Lines that a player might try from the lost position, each played to its dead end.
    """

    kind: Literal["covered", "redeal", "deadlock", "buried", "threat", "tries"]
    text: str
    stuck: tuple[Card, ...]
    blockers: tuple[Card, ...]
    tries: tuple[tuple[Move, ...], ...]

    def __str__(self) -> str:
        return self.text


def explain(
    position: Target | Game,
    move: Move | str | None = None,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Explanation | None:
    """Say why a position is lost or, if a `move` is given, why playing that move loses.

    Returns None unless the loss is proven, and raises `IllegalMoveError` if the move is not legal.
    The other arguments are the same as for `solve`.

    >>> explain(deal(1002).play("JD-QD"), "3D-4D").stuck
    (Card('JH'),)
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    return _core.explain(position_of(position, rules), move, limits)
