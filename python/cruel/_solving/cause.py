"""Why a position is lost, a search gave up or a move was refused, as data."""

from dataclasses import dataclass
from typing import Literal

from cruel._core import Card
from cruel._records import Record


@dataclass(frozen=True, slots=True)
class Cause(Record):
    """Why a position is lost, why a search gave up or why a move is illegal, as data.

    The wording of a `reason` or of an error may change, so a program should read this instead.
    A later version may add kinds.

    Attributes:
        kind: For a lost position, "blocked", "front", "buried", "searched" or "dead_ends". For a
            search that gave up, "node_limit", "time_limit", "memory_limit", "no_memory" or
            "cancelled". The other kinds are for illegal moves.
        cards: The cards that are involved, if any.
        number: The pile's number for "blocked", the count of positions for "searched", or the
            limit that was reached. Otherwise it is None.
    """

    kind: Literal[
        "blocked", "front", "buried", "searched", "dead_ends",
        "node_limit", "time_limit", "memory_limit", "no_memory", "cancelled",
        "waiting", "covered", "no_run", "at_home", "misfit", "no_redeals", "can_move", "won",
    ]  # fmt: skip
    cards: tuple[Card, ...] = ()
    number: float | None = None
