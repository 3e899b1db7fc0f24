"""Dialogs as data: the menus, questions and pages that a front end shows over the table."""

import msgspec

import cruel
from cruel.play.core.commands import Command
from cruel.play.core.statistics import Statistics
from cruel.play.core.view import Button, Piles
from cruel.play.store import Result

_EXAMPLE_LAYOUT = "9S KS JS / QH TS JH QS / KH TH"
_EXAMPLE_PILES = 3


class _Tagged(msgspec.Struct, frozen=True, tag=True):
    """In JSON, each of these has its class's name under the key "type"."""


class RedealPicture(msgspec.Struct, frozen=True):
    """Three piles, before and after a redeal."""

    before: Piles
    after: Piles

    @classmethod
    def of(cls, redeal: str) -> "RedealPicture":
        """The picture of a kind of redeal, such as "top_down", as the engine makes it."""
        before = cruel.Position.parse(_EXAMPLE_LAYOUT, f"redeal={redeal}")
        return cls(before.piles[:_EXAMPLE_PILES], before.play("R").piles[:_EXAMPLE_PILES])


class Action(_Tagged, frozen=True):
    """A row that closes its menu and gives its command, if it has one."""

    label: str
    command: Command | None
    #: The key that chooses the row while its menu is open.
    key: str = ""
    #: A second line of text.
    detail: str = ""
    picture: RedealPicture | None = None

    @classmethod
    def of(cls, command: Command, *, key: str = "") -> "Action":
        """A command's row, with the command's own key unless another is given."""
        return cls(command.menu_label or command.label, command, key or command.key)


class Choice(_Tagged, frozen=True):
    """A row that has one of several values. Its menu stays open when the value is changed."""

    label: str
    #: The command that chooses each value, by the value's words.
    options: dict[str, Command]
    #: The words of the present value, which need not be among the options.
    value: str
    #: Whether the only values are "on" and "off".
    is_switch: bool = False


class Separator(_Tagged, frozen=True):
    """A line between groups of rows."""


Row = Action | Choice | Separator


class Menu(_Tagged, frozen=True):
    title: str
    rows: list[Row]
    #: A front end gives this command again after a `Choice`, to get the menu as it then is.
    opened_by: Command


class Question(_Tagged, frozen=True):
    """Asks for a line of text."""

    title: str
    example: str
    #: The class whose `parse` makes a command of the answer.
    answered_by: type[Command]
    #: Whether the answer is a position, which may have several lines or come from a file.
    wants_position: bool = False


class TextPage(_Tagged, frozen=True):
    title: str
    lines: list[str]


class PositionPage(_Tagged, frozen=True):
    """A position as text, for the player to copy."""

    lines: list[str]


class KeyHelp(msgspec.Struct, frozen=True):
    #: One key, or several with spaces between them.
    keys: str
    label: str
    help: str


class HelpPage(_Tagged, frozen=True):
    #: The rules in force: their name, their sentences, and a picture of their redeal.
    rules: str
    rules_lines: list[str]
    picture: RedealPicture
    #: The keys that play cards, and the keys of the commands.
    table_keys: list[KeyHelp]
    command_keys: list[KeyHelp]


class TrainingReport(msgspec.Struct, frozen=True):
    """The part of the statistics that is about learning, in sentences."""

    #: How the player's win rate compares with the method's. It is empty before any game has ended.
    comparison: str
    #: A sentence that introduces the habits, and then a line for each.
    habits_heading: str
    habits: list[str]
    puzzles: list[str]
    next_step: Button


class StatisticsPage(_Tagged, frozen=True):
    #: The totals for each set of rules, by the rules' text.
    totals: dict[str, Statistics]
    results: list[Result]
    training: TrainingReport


Dialog = Menu | Question | TextPage | PositionPage | HelpPage | StatisticsPage
