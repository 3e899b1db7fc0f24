"""Tells a player why a position is lost."""

from __future__ import annotations

from dataclasses import dataclass, field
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
        text: The explanation in a few sentences. `str` gives it too. For a move that lost a winnable
            game, it begins with the habit and the better move.
        stuck: The cards that can never reach their foundations.
        blockers: The cards that lie over the `stuck` cards.
        tries: Lines that a player might try from the lost position, each played to its dead end.
        habit: The habit behind the losing move: "first_pile", "spoilt_table", "spoilt_preview",
            "early_redeal", "missed_card" or "wrong_order". It is None if none fits, or if no move is
            to blame.
        better: A move that wins in place of the losing one, or None if no move is to blame.
        cards: The cards that show the habit. Without a habit, they show what the better move is for.
    """

    kind: Literal["covered", "redeal", "deadlock", "buried", "threat", "tries"]
    text: str
    stuck: tuple[Card, ...]
    blockers: tuple[Card, ...]
    tries: tuple[tuple[Move, ...], ...]
    habit: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    better: Move | None = field(default=None, kw_only=True, compare=False, repr=False)
    cards: tuple[Card, ...] = field(default=(), kw_only=True, compare=False, repr=False)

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

    >>> mistake = explain(deal(1002).play("JD-QD"), "3D-4D")
    >>> mistake.habit, mistake.stuck
    ('first_pile', (Card('JH'),))
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    return _core.explain(position_of(position, rules), move, limits)
