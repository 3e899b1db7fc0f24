"""All that a front end is told. Cards in text are in notation; a command is a line for `Controller.do`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from cruel import Card, Move, Position, Verdict

REDEAL = Move("R")

Piles = tuple[tuple[Card, ...], ...]
Tone = Literal["plain", "good", "bad", "alert"]
Mode = Literal["game", "waiting", "review", "watch", "lesson", "puzzle", "editor"]
#: Stuck for ever; what sticks it; named by the coach; just dealt to the top; has a move that wins, or none.
Mark = Literal["stuck", "blocker", "focus", "fresh", "wins", "loses"]


class Button(NamedTuple):
    """A command with its key. `open NAME` is for the front end, which shows that menu or page."""

    key: str
    label: str
    command: str
    shown: Literal["always", "if there is room", "never"] = "always"

    @property
    def optional(self) -> "Button":
        return self._replace(shown="if there is room")

    @property
    def hidden(self) -> "Button":
        return self._replace(shown="never")


class Message(NamedTuple):
    """`ways` are what the player might do about it."""

    text: str = ""
    tone: Tone = "plain"
    ways: tuple[Button, ...] = ()


class Count(NamedTuple):
    label: str
    value: str
    tone: Tone = "plain"


class Preview(NamedTuple):
    """What the next redeal would give: the cards that come to the top, and those that could then move."""

    piles: Piles
    rising: frozenset[Card]
    movable: frozenset[Card]

    @classmethod
    def of(cls, position: Position) -> "Preview | None":
        if (after := position.preview()) is None:
            return None
        return cls(after.piles, tops(after) - tops(position), movable(after))


class Timeline(NamedTuple):
    """A line of play, shown `at` so many moves. It is known winnable up to one index, and lost from one."""

    moves: tuple[Move, ...]
    at: int
    last_winnable: int | None = None
    first_lost: int | None = None


@dataclass(frozen=True)
class View:
    """`scene` changes when something else is put on the table, and `serial` whenever the cards do."""

    mode: Mode
    title: str
    rules: str
    piles: Piles
    buttons: tuple[Button, ...]
    position: Position | None = None
    foundations: tuple[Card, ...] = ()
    #: The answer to the last command; and what the position itself calls for, to show when there is none.
    message: Message | None = None
    standing: Message = field(default_factory=Message)
    notes: tuple[Message, ...] = ()
    counts: tuple[Count, ...] = ()
    tag: str = ""
    #: The moves that may be played here, the one that is pointed out, and the one that led here.
    moves: tuple[Move, ...] = ()
    offer: Move | None = None
    last: Move | None = None
    marks: Mapping[Card, Mark] = field(default_factory=dict)
    shows_preview: bool = False
    timeline: Timeline | None = None
    judged: Mapping[Move, Verdict] = field(default_factory=dict)
    victory: tuple[str, ...] = ()
    #: In the editor: the cards not yet placed, and the pile that takes the next.
    unused: tuple[Card, ...] = ()
    filling: int | None = None
    #: Send `tick` after so many seconds, unless another view comes first.
    tick: float | None = None
    scene: int = 0
    serial: int = 0

    @property
    def said(self) -> Message:
        return self.message or self.standing

    def command_for(self, key: str) -> str | None:
        buttons = (*self.said.ways, *self.buttons)
        return next((button.command for button in buttons if button.key == key), None)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


def tops(position: Position) -> frozenset[Card]:
    return frozenset(pile[-1] for pile in position.piles if pile)


def movable(position: Position) -> frozenset[Card]:
    return frozenset(move.card for move in position.legal_moves() if move.card)
