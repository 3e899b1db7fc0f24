"""A line of play that can be stepped through, on a copy of the table."""

from collections.abc import Sequence

from msgspec.structs import replace

import cruel
from cruel import Move, Position
from cruel.play.core import commands
from cruel.play.core.activities.activity import redeals_count
from cruel.play.core.commands import Command
from cruel.play.core.view import REDEAL, Button, Count, Timeline, View

#: The buttons that step through a line.
STEP_BUTTONS = (
    Button.of(commands.StepBack()),
    Button.of(commands.StepForward()),
    Button.hidden(commands.GoToStart()),
    Button.hidden(commands.GoToEnd()),
)


class Line:
    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.moves = tuple(moves)
        #: The start, and the position after each move.
        self.positions = cruel.Game(start, moves=moves).positions
        #: How many of the moves have been played in the position that is shown.
        self.at = 0

    @property
    def position(self) -> Position:
        return self.positions[self.at]

    @property
    def next_move(self) -> Move | None:
        return self.moves[self.at] if self.at < len(self.moves) else None

    def step(self, command: Command) -> bool:
        """Goes where a command says. Returns False if it is not one of the commands that step."""
        match command:
            case commands.StepForward():
                self.at = min(self.at + 1, len(self.moves))
            case commands.StepBack():
                self.at = max(self.at - 1, 0)
            case commands.GoToStart():
                self.at = 0
            case commands.GoToEnd():
                self.at = len(self.moves)
            case commands.GoTo(moves):
                if not 0 <= moves <= len(self.moves):
                    raise cruel.CruelError(f"goto takes a number of moves, from 0 to {len(self.moves):,}")
                self.at = moves
            case _:
                return False
        return True

    def shown_in(self, view: View) -> View:
        """Adds the counts, the timeline, and the last and next moves to a view of this line's position."""
        redeals = self.moves[: self.at].count(REDEAL)
        return replace(
            view,
            counts=(Count("Moves", str(self.at)), redeals_count(redeals, self.position)),
            suggested_move=self.next_move,
            last_move=self.moves[self.at - 1] if self.at > 0 else None,
            timeline=Timeline(self.moves, self.at),
        )
