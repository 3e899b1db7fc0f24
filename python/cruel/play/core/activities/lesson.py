"""Takes the player through a lesson, one step at a time. `learning/lessons.py` has what the lessons say."""

from msgspec.structs import replace

import cruel
from cruel import Card, Move, Position
from cruel.play.core import commands, words
from cruel.play.core.activities.activity import Activity, Context, move_asked_for
from cruel.play.core.commands import Command
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.learning import method
from cruel.play.core.learning.lessons import LESSONS, Step, first_unfinished
from cruel.play.core.view import Button, Count, Mark, Message, View

#: How to play a card, to redeal and to look ahead. Any browser may be a phone's, so its words name no key.
_HOW_TO_PLAY = {
    FrontEnd.TERMINAL: "To play a card, click it or press its pile's key.",
    FrontEnd.BROWSER: "To play a card, tap it or click it.",
}
_HOW_TO_REDEAL = {
    FrontEnd.TERMINAL: "To redeal, click the deck or press R.",
    FrontEnd.BROWSER: "To redeal, tap or click the deck, which is marked Redeal.",
}
_HOW_TO_LOOK_AHEAD = {
    FrontEnd.TERMINAL: "To look ahead at a move, point at its card with the mouse or the arrow keys.",
    FrontEnd.BROWSER: "To look ahead at a move, point at its card, or rest a finger on it.",
    FrontEnd.PLAIN: "To look ahead at the moves, type look.",
}


class LessonActivity(Activity):
    def __init__(self, context: Context, number: int | None) -> None:
        """Opens the lesson with this number, or else the first one that the player has not finished."""
        super().__init__(context)
        if number is None:
            number = first_unfinished(context.player.store.learning().lessons) or 1
        if not 1 <= number <= len(LESSONS):
            raise cruel.CruelError(f"a lesson is from 1 to {len(LESSONS)}")
        self._number = number
        self._lesson = LESSONS[number - 1]
        self._positions = self._lesson.positions()
        self._step_index = 0
        self._shows_answer = False
        # The method is played with the preview open, so it stays open after the lesson too.
        if self._lesson.shows_preview:
            context.player.change_settings(preview=True)

    @property
    def _step(self) -> Step:
        return self._lesson.steps[self._step_index]

    @property
    def _position(self) -> Position:
        return self._positions[self._step_index]

    @property
    def _is_over(self) -> bool:
        return self._step_index == len(self._lesson.steps) - 1

    def handle(self, command: Command) -> bool:
        match command:
            case commands.Play() | commands.PlayCard() | commands.Redeal():
                self._try(move_asked_for(command, self._position))
            case commands.StepForward():
                if self._step.move:
                    raise cruel.CruelError("this step needs a move")
                self._go_on()
            case commands.Undo() | commands.StepBack():
                if self._step_index == 0:
                    raise cruel.CruelError("there is nothing to undo")
                self._go_to(self._step_index - 1)
            case commands.Cancel():
                self._shows_answer = False
            case commands.Hint() | commands.Why():
                self._show_answer()
            case _:
                return False
        return True

    def view(self) -> View:
        step = self._step
        buttons = [Button.of(commands.Leave())]
        if self._step_index > 0:
            buttons.insert(0, Button.of(commands.Undo(), label="Back"))
        if step.move:
            status = Message(step.text)
            buttons = [self.redeal_button(), Button.of(commands.Hint(), label="Show me"), *buttons]
        else:
            status = Message(step.text, "good" if self._is_over else "plain", (self._onward_button(),))
        title = f"Lesson {self._number}: {self._lesson.title}"
        marks: dict[Card, Mark] = dict.fromkeys(step.cards, "focus")
        return replace(
            self.view_of("lesson", title, self._position, *buttons),
            status=status,
            notes=self._notes(),
            counts=(Count("Step", f"{self._step_index + 1} of {len(self._lesson.steps)}"),),
            moves=tuple(self._position.legal_moves()) if step.move else (),
            suggested_move=step.move if self._shows_answer else None,
            last_move=self._last_move(),
            marks=marks,
            shows_preview=self._lesson.shows_preview and not self._position.is_won,
        )

    def _last_move(self) -> Move | None:
        """The move that led to this position. There is none if the step lays out a table of its own."""
        if self._step.table is not None:
            return None
        return self._lesson.steps[self._step_index - 1].move

    def _onward_button(self) -> Button:
        if not self._is_over:
            return Button.default(commands.StepForward(), label="Next")
        if self._number == len(LESSONS):
            return Button.default(commands.NewDeal(), label="Play a deal")
        return Button.default(commands.StartLesson(self._number + 1), label="Next lesson")

    def _notes(self) -> tuple[Message, ...]:
        # A refusal takes the place of the step's text, so the text is shown above it.
        if self.answer and self.answer.tone == "bad":
            return (Message(self._step.text),)
        advice = self._advice_on_controls().get(self.context.front_end)
        return (Message(advice, "good"),) if advice else ()

    def _advice_on_controls(self) -> dict[FrontEnd, str]:
        """How to do what this step asks, if the player may not know yet."""
        move, is_first_step = self._step.move, self._step_index == 0
        if self._number == 1 and is_first_step:
            return _HOW_TO_PLAY
        if self._number == 1 and move and move.is_redeal:
            return _HOW_TO_REDEAL
        if self._lesson.last_rule and move and is_first_step:
            return _HOW_TO_LOOK_AHEAD
        return {}

    def _try(self, move: Move) -> None:
        if self._is_over:
            raise cruel.CruelError("this lesson is over")
        if self._step.move is None:
            raise cruel.CruelError("this step is only to be read")
        if move == self._step.move:
            self._go_on()
        elif self._lesson.last_rule and move in self._position.legal_moves():
            self.tell(method.why_dropped(self._position, move), "bad")
        else:
            self.tell("Not that one yet.", "bad")

    def _go_on(self) -> None:
        if self._is_over:
            raise cruel.CruelError("this lesson is over")
        self._go_to(self._step_index + 1)
        if self._is_over:
            name = self._lesson.name
            self.context.player.store.change_learning(lambda learning: learning.with_lesson_finished(name))

    def _go_to(self, step_index: int) -> None:
        self._step_index = step_index
        self._shows_answer = False
        self.position_changed()

    def _show_answer(self) -> None:
        if move := self._step.move:
            self._shows_answer = True
            reason = f" {method.why_chosen(self._position)}" if self._lesson.last_rule else ""
            self.tell(f"Play {words.spoken(move)}.{reason}", "good", Button.default(commands.Play(move)))
