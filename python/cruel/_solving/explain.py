"""Why a position is lost, for a player."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from cruel import _core
from cruel._core import Card, Move, Options, Rules
from cruel._records import Record
from cruel._solving.solve import Subject, position_of

if TYPE_CHECKING:
    from threading import Event

Kind: TypeAlias = Literal["covered", "redeal", "deadlock", "buried", "threat", "tries"]


@dataclass(frozen=True, slots=True)
class Explanation(Record):
    """A loss in a sentence or two, which `str` gives, and the cards and moves that show it.

    The `stuck` cards can never go home, and the `blockers` hold them. Each of the `tries` is played from the
    lost position to a dead end. Under the kinds "threat" and "tries" the cards are stuck at the end of the
    first try, and other lines may lose in other ways. A later version may add kinds.
    """

    kind: Kind
    text: str
    stuck: tuple[Card, ...]
    blockers: tuple[Card, ...]
    tries: tuple[tuple[Move, ...], ...]

    def __str__(self) -> str:
        return self.text


def explain(
    position: Subject,
    move: Move | str | None = None,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Explanation | None:
    """Say why a position is lost, or why a `move` played in it loses. None unless the loss is proven.

    Limits are as for `solve`.
    """
    options = Options(time_limit, node_limit, memory_limit)
    found = _core.explain(position_of(position, rules), move, options, cancel)
    if found is None:
        return None
    kind, text, stuck, blockers, tries = found
    return Explanation(kind, text, tuple(stuck), tuple(blockers), tuple(map(tuple, tries)))
