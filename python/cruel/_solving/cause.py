"""Why a position is lost, a search gave up or a move was refused, as data."""

from dataclasses import dataclass
from typing import Literal

from cruel._core import Card
from cruel._records import Record


@dataclass(frozen=True, slots=True)
class Cause(Record):
    """What a `reason` or an `IllegalMoveError` says in words: a kind, its cards, and any number.

    A later version may add kinds.
    """

    kind: Literal[
        "blocked", "front", "buried", "searched", "dead_ends",
        "node_limit", "time_limit", "memory_limit", "no_memory", "cancelled",
        "waiting", "covered", "no_run", "at_home", "misfit", "no_redeals", "can_move", "won",
    ]  # fmt: skip
    cards: tuple[Card, ...] = ()
    number: float | None = None
