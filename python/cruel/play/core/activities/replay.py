"""Plays lines of moves on a copy of the table: a solution, a best score, or the tries that explain a loss.

A "try" is a line that a player might attempt from a lost position, played as far as its dead end.
"""

from collections.abc import Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

import cruel
from cruel import Move, Position
from cruel.play.core import commands, losses, words
from cruel.play.core.activities.activity import Activity, Context
from cruel.play.core.activities.line import STEP_BUTTONS, Line
from cruel.play.core.best_lines import BestScore
from cruel.play.core.commands import Command
from cruel.play.core.view import Button, Message, View

_SECONDS_PER_MOVE = 0.9


class Loss(msgspec.Struct, frozen=True):
    """A lost position or a losing move, with all that a replay needs in order to show why it loses."""

    position: Position
    #: The move that loses from `position`. None if that position is lost already.
    losing_move: Move | None
    explanation: cruel.Explanation
    #: What the player is told of it.
    text: str

    @classmethod
    def in_review(cls, game: cruel.Game, review: cruel.Review) -> Self | None:
        """The loss that a review of `game` explains, if it explains one."""
        if review.explanation is None:
            return None
        text = words.blame(review)
        if review.losing_move and review.last_winnable is not None:
            return cls(game.positions[review.last_winnable], review.losing_move, review.explanation, text)
        position = game.start if losses.was_lost_from_the_start(review) else game.position
        return cls(position, None, review.explanation, text)


class ReplayActivity(Activity):
    def __init__(
        self,
        context: Context,
        title: str,
        start: Position,
        lines: Sequence[Sequence[Move]],
        loss: Loss | None,
        ending: str = "Won.",
    ) -> None:
        """`ending` is said at the end of a line that is not the account of a `loss`."""
        super().__init__(context)
        self._ending = ending
        self._title = title
        self._lines = lines
        self._loss = loss
        self._line_index = 0
        self._line = Line(start, lines[0])
        # The reason for a loss takes time to read, so its tries wait until the player starts them.
        self._is_playing = loss is None
        self.needs_preview = loss is not None

    @classmethod
    def of_solution(cls, context: Context, title: str, start: Position, moves: Sequence[Move]) -> Self:
        return cls(context, title, start, [moves], loss=None)

    @classmethod
    def of_best_score(cls, context: Context, start: Position, best: BestScore) -> Self:
        return cls(context, "The most cards home", start, [best.moves], loss=None, ending=best.text)

    @classmethod
    def of_loss(cls, context: Context, loss: Loss) -> Self:
        """Shows the losing move, and then each try to go on, as far as its dead end."""
        first_moves = (loss.losing_move,) if loss.losing_move else ()
        lines = [(*first_moves, *moves) for moves in loss.explanation.tries] or [first_moves]
        return cls(context, "Why it is lost", loss.position, lines, loss)

    def handle(self, command: Command) -> bool:
        match command:
            case commands.PlayOrPause():
                self._play_or_pause()
            case commands.AnotherTry():
                self._show_another_try()
            case _:
                if not self._line.step(command):
                    return False
                self._is_playing = False
                self.position_changed()
        return True

    def tick(self) -> None:
        if self._is_playing:
            self._line.step(commands.StepForward())
            self._is_playing = self._line.next_move is not None
            self.position_changed()

    def view(self) -> View:
        buttons = [*STEP_BUTTONS, self.preview_button(), Button.of(commands.Leave())]
        if self.context.front_end.draws_table:
            buttons.insert(
                0, Button.of(commands.PlayOrPause(), label="Pause" if self._is_playing else "Play")
            )
        view = self._line.shown_in(self.view_of("replay", self._title, self._line.position, *buttons))
        if self._is_playing:
            view = replace(view, tick_after=_SECONDS_PER_MOVE)

        next_move = self._line.next_move
        if self._loss:
            status_buttons = (Button.of(commands.AnotherTry()),) if len(self._lines) > 1 else ()
            status = Message(self._loss.text, buttons=status_buttons)
            return self._with_marks(replace(view, status=status, notes=(self._note_on_try(),)), self._loss)
        if next_move:
            return replace(view, status=Message(f"Next: {words.spoken(next_move)}."))
        return replace(view, status=Message(f"{self._ending} Your own game is as you left it.", "good"))

    def _note_on_try(self) -> Message:
        which = f"Try {self._line_index + 1} of {len(self._lines)}. " if len(self._lines) > 1 else ""
        if next_move := self._line.next_move:
            return Message(f"{which}Next: {words.spoken(next_move)}.")
        return Message(f"{which}A dead end.", "bad")

    def _with_marks(self, view: View, loss: Loss) -> View:
        # The explanation names some cards as stuck. The solver guarantees that only for the end of the first
        # try, so only there are they always marked as stuck. Elsewhere they may be merely pointed out.
        if self._line_index == 0 and self._line.next_move is None:
            return replace(view, marks=losses.marks_at_dead_end(loss.explanation))
        if loss.losing_move and self._line.at == 0:
            return losses.shown_before_loss(view, loss.explanation, loss.losing_move)
        return replace(view, marks=losses.marks_after_loss(loss.explanation))

    def _play_or_pause(self) -> None:
        if self._line.next_move is None:
            self._play_from_start()
        else:
            self._is_playing = not self._is_playing

    def _show_another_try(self) -> None:
        self._line_index = (self._line_index + 1) % len(self._lines)
        self._line = Line(self._line.positions[0], self._lines[self._line_index])
        self._play_from_start()

    def _play_from_start(self) -> None:
        self._line.at = 0
        # Plain play has no ticks, so there the player steps through the line.
        self._is_playing = self.context.front_end.draws_table and bool(self._line.moves)
        self.position_changed()
