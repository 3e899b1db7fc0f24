"""What all activities share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Event
from typing import Protocol, TypeVar

import msgspec

import cruel
from cruel import Move, Position
from cruel.play.core import commands, words
from cruel.play.core.commands import Command
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.player import Player
from cruel.play.core.search import Runner, Search
from cruel.play.core.view import REDEAL, Button, Count, Message, Mode, Tone, View

_T = TypeVar("_T")


class Navigator(Protocol):
    """How an activity gives way to another. `ActivityStack` does this."""

    def open(self, activity: "Activity") -> None:
        """Puts an activity in front of the present one."""

    def return_to_game(self) -> "Activity":
        """Closes all that lies over the player's game, and returns the game."""


class Context(msgspec.Struct, frozen=True):
    """The surroundings of an activity, which stay the same while the program runs."""

    player: Player
    front_end: FrontEnd
    #: The front end's way to run slow work in the background. Each `Search` is made with it.
    run: Runner
    navigator: Navigator


class Activity(ABC):
    """Something to do at the table, such as the game itself, a review or a lesson.

    An activity handles commands and makes views. It refuses a command by raising `CruelError`.
    """

    def __init__(self, context: Context) -> None:
        self.context = context
        #: The answer to the player's last command.
        self.answer: Message | None = None
        #: This goes up whenever the cards change.
        self.position_number = 0
        #: Whether the coach's words speak of the preview, which then shows whatever the settings say.
        self.needs_preview = False
        #: The search whose answer the player is waiting for, such as a hint. `ask_solver` starts it.
        self._question = Search(context.run)

    @abstractmethod
    def view(self) -> View: ...

    def handle(self, command: Command) -> bool:
        """Carries out a command. Returns False if the command is not one of this activity's."""
        return False

    @property
    def rules(self) -> cruel.Rules:
        """The rules that the menus show and change."""
        return self.context.player.rules

    @property
    def shows_preview(self) -> bool:
        return self.needs_preview or self.context.player.settings.preview

    def game_so_far(self) -> cruel.Game | None:
        """The player's game up to the position on the table, if that position is from their game."""
        return None

    def come_to_front(self) -> None:
        """Is called when the activity opens, and again whenever one that lay over it closes."""
        self.position_changed()

    def leave_front(self) -> None:
        """Is called when the activity closes or another opens over it. It cancels its searches."""
        self.cancel_question()

    def close(self) -> None:  # noqa: B027 (most activities have nothing to do here)
        """Is called after `leave_front` if the activity will never be shown again."""

    def tick(self) -> None:  # noqa: B027
        """Is called when the time that the last view gave as `tick_after` is over."""

    def tell(self, text: str, tone: Tone = "plain", *buttons: Button) -> None:
        self.answer = Message(text, tone, buttons)

    def ask_solver(self, work: Callable[[Event], _T], done: Callable[[_T], object]) -> None:
        """Starts a search whose answer the player is waiting for. A change of position cancels it."""

        def answered(result: _T) -> None:
            self.answer = None
            done(result)

        self.tell("Thinking...")
        self._question.start(work, answered)

    def cancel_question(self) -> None:
        self._question.cancel()

    def position_changed(self) -> None:
        """Drops what was said or asked about the last position."""
        self.cancel_question()
        self.answer = None
        self.position_number += 1

    def view_of(self, mode: Mode, title: str, position: Position, *buttons: Button) -> View:
        """A view with a position on the table, to which the caller adds the rest."""
        return View(
            mode=mode,
            title=title,
            rules=words.rules_name(position.rules, as_typed=not self.context.front_end.draws_table),
            piles=position.piles,
            buttons=buttons,
            position=position,
            foundations=position.foundations,
            shows_preview=self.shows_preview and not position.is_won,
        )

    def redeal_button(self) -> Button:
        # In a browser the deck is itself a button named Redeal.
        if self.context.front_end is FrontEnd.BROWSER:
            return Button.hidden(commands.Redeal())
        return Button.of(commands.Redeal())

    def preview_button(self) -> Button:
        button = Button.of(commands.TogglePreview())
        return msgspec.structs.replace(button, is_on=self.shows_preview)


def move_asked_for(command: commands.Play | commands.PlayCard | commands.Redeal, position: Position) -> Move:
    """The move that a command makes in `position`. If it has none, `IllegalMoveError` gives the cause."""
    if isinstance(command, commands.PlayCard):
        if why_not := position.why_not(command.card):
            raise cruel.IllegalMoveError(why_not)
        moves = [move for move in position.legal_moves() if move.card == command.card]
        if len(moves) > 1:
            choices = " or ".join(map(str, moves))
            raise cruel.IllegalMoveError(f"the {command.card} has a choice: type {choices}")
        return moves[0]
    move = command.move if isinstance(command, commands.Play) else REDEAL
    position.play(move)  # This raises if the move is illegal.
    return move


def redeals_count(made: int, position: Position) -> Count:
    """The figure beside the table that says how many redeals were `made`, and how many are left."""
    if position.redeals_left is None:
        return Count("Redeals", str(made))
    return Count("Redeals", f"{made} ({position.redeals_left} left)")
