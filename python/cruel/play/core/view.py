"""The `View`: all that a front end needs in order to draw the table.

Text in a view names cards in notation, such as "TS". A front end may draw those more prettily.
"""

from collections.abc import Mapping
from typing import Literal

import msgspec

from cruel import Card, Move, Position
from cruel.play.core.commands import Command

PILE_COUNT = 12
#: The key of each pile, from left to right.
PILE_KEYS = "1234567890-="
#: Where a pile's index is expected, this stands for the deck. The deck lies to the left of pile 0.
DECK = -1
REDEAL = Move("R")

Piles = tuple[tuple[Card, ...], ...]
Tone = Literal["plain", "good", "bad", "alert"]
Mode = Literal["game", "waiting", "review", "replay", "lesson", "puzzle", "editor"]
Mark = Literal[
    "stuck",  # The card can never go home.
    "blocker",  # It is in the way of a stuck card.
    "focus",  # The coach is speaking of it.
    "fresh",  # A redeal has just brought it up.
    "spoilt",  # The move that the player is looking ahead at would spoil it.
    "wins",  # One of its moves wins.
    "loses",  # All of its moves lose.
]


class Button(msgspec.Struct, frozen=True):
    """A command on offer. Its key works even if the button itself is not shown."""

    command: Command
    key: str
    label: str
    shown: Literal["always", "if there is room", "never"] = "always"
    #: For a button that switches something on and off, whether that is on.
    is_on: bool | None = None

    @classmethod
    def of(cls, command: Command, *, key: str = "", label: str = "") -> "Button":
        """The button for a command, with the command's own key and label unless others are given."""
        return cls(command, key or command.key, label or command.label)

    @classmethod
    def optional(cls, command: Command) -> "Button":
        return cls(command, command.key, command.label, "if there is room")

    @classmethod
    def hidden(cls, command: Command, *, key: str = "") -> "Button":
        return cls(command, key or command.key, command.label, "never")

    @classmethod
    def default(cls, command: Command, *, label: str = "") -> "Button":
        """The button that Enter presses."""
        return cls(command, "Enter", label or command.label)


class Message(msgspec.Struct, frozen=True):
    text: str = ""
    tone: Tone = "plain"
    #: What the player might do about it.
    buttons: tuple[Button, ...] = ()
    #: A further sentence about keys, for a front end where the player is sure to have some.
    key_advice: str = ""


class Count(msgspec.Struct, frozen=True):
    """A figure beside the table, such as the number of moves."""

    label: str
    value: str
    tone: Tone = "plain"


class Timeline(msgspec.Struct, frozen=True):
    """A line of play that is being stepped through. Each number counts moves from its start."""

    moves: tuple[Move, ...]
    #: The position that is on the table.
    at: int
    #: The last position that is known to be winnable, and the first that is known to be lost.
    last_winnable: int | None = None
    first_lost: int | None = None


class Victory(msgspec.Struct, frozen=True):
    #: The moves, redeals and time of the win.
    summary: str
    #: The player's totals, and any record that the win sets.
    records: tuple[str, ...] = ()


class EditorView(msgspec.Struct, frozen=True):
    #: The cards that have not been placed.
    unused: tuple[Card, ...]
    #: The index of the pile that takes the next card.
    pile: int


class View(msgspec.Struct, frozen=True):
    mode: Mode
    title: str
    #: The rules in force, in words.
    rules: str
    piles: Piles
    buttons: tuple[Button, ...]
    #: None if the piles are no whole position, as in the editor.
    position: Position | None = None
    foundations: tuple[Card, ...] = ()
    counts: tuple[Count, ...] = ()
    is_assisted: bool = False

    #: The answer to what the player has just done.
    answer: Message | None = None
    #: What there is to say about the position itself. It is shown when there is no answer.
    status: Message = Message()
    #: Further lines, which are shown above the message.
    notes: tuple[Message, ...] = ()

    #: The moves that the player may make. It is empty where the cards are only looked at.
    moves: tuple[Move, ...] = ()
    #: The move that the coach points out, and the move that led to this position.
    suggested_move: Move | None = None
    last_move: Move | None = None
    marks: Mapping[Card, Mark] = msgspec.field(default_factory=dict)
    shows_preview: bool = False
    #: The move whose result the preview shows, unless the player points at another.
    previewed_move: Move | None = None
    #: The moves of the card that the player holds, while it waits for them to choose one.
    held_moves: tuple[Move, ...] = ()
    #: The index of the pile that the arrow keys have reached, or `DECK`.
    cursor: int | None = None

    timeline: Timeline | None = None
    victory: Victory | None = None
    editor: EditorView | None = None

    #: The front end calls `Controller.tick` after this many seconds, unless it gets another view first.
    tick_after: float | None = None
    #: This goes up whenever another activity comes to the front.
    activity_number: int = 0
    #: Within an activity, this goes up whenever the cards change.
    position_number: int = 0

    @property
    def message(self) -> Message:
        return self.answer or self.status

    @property
    def marked_moves(self) -> tuple[Move, ...]:
        """The moves whose card and target a front end marks."""
        if self.held_moves:
            return self.held_moves
        if self.suggested_move:
            return (self.suggested_move,)
        return ()

    def move_to_preview(self, pointed_pile: int | None) -> Move | None:
        """The move to look ahead at, while the player points at this pile, at the `DECK`, or at neither."""
        cards = self.piles[pointed_pile] if pointed_pile is not None and pointed_pile != DECK else ()
        if self.held_moves:
            return next((move for move in self.held_moves if move.target in cards), self.held_moves[0])
        if pointed_pile == DECK and REDEAL in self.moves:
            return REDEAL
        return next((move for move in self.moves if move.card in cards), self.previewed_move)

    def command_for(self, key: str) -> Command | None:
        for button in (*self.message.buttons, *self.buttons):
            if button.key == key:
                return button.command
        return None

    def follows_a_change(self, earlier: "View") -> bool:
        """Whether the cards or the activity have changed since the `earlier` view."""
        return (
            self.activity_number != earlier.activity_number or self.position_number != earlier.position_number
        )

    def pile_of(self, card: Card) -> int:
        """The index of the pile that holds `card`."""
        return next(index for index, pile in enumerate(self.piles) if card in pile)


def free_cards(position: Position) -> frozenset[Card]:
    """The card on top of each pile."""
    return frozenset(pile[-1] for pile in position.piles if pile)


def movable_cards(position: Position) -> frozenset[Card]:
    return frozenset(move.card for move in position.legal_moves() if move.card)
