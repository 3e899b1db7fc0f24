"""Takes the player through a lesson, one move at a time. `lessons.py` has what the lessons say."""

from msgspec.structs import replace

import cruel
from cruel import Card, Move
from cruel.play.core import commands, losses, words
from cruel.play.core.activities.activity import Activity, Context, move_asked_for
from cruel.play.core.activities.replay import Loss, ReplayActivity
from cruel.play.core.commands import Command
from cruel.play.core.lessons import LESSONS, Step
from cruel.play.core.view import Button, Count, Mark, Message, View, free_cards


class LessonActivity(Activity):
    def __init__(self, context: Context, number: int | None) -> None:
        """Opens the lesson with this number, or else the first one that the player has not finished."""
        super().__init__(context)
        if number is None:
            finished = context.player.store.learning().lessons
            unfinished = (number for number, lesson in enumerate(LESSONS, 1) if lesson.name not in finished)
            number = next(unfinished, 1)
        if not 1 <= number <= len(LESSONS):
            raise cruel.CruelError(f"a lesson is from 1 to {len(LESSONS)}")
        self._number = number
        self._lesson = LESSONS[number - 1]
        self._game = cruel.Game(self._lesson.start())
        #: The losing move that the player has just tried.
        self._wrong_try: Loss | None = None
        self._shows_answer = False

    @property
    def _step(self) -> Step:
        return self._lesson.steps[len(self._game.moves)]

    def handle(self, command: Command) -> bool:
        match command:
            case commands.Play() | commands.PlayCard() | commands.Redeal():
                self._try(move_asked_for(command, self._game.position))
            case commands.Undo():
                if self._game.undo() is None:
                    raise cruel.CruelError("there is nothing to undo")
                self._begin_step()
            case commands.Cancel():
                self._begin_step()
            case commands.Hint():
                self._show_answer()
            case commands.Why():
                if self._wrong_try is None:
                    raise cruel.CruelError("no losing move has been tried")
                self.context.navigator.open(ReplayActivity.of_loss(self.context, self._wrong_try))
            case _:
                return False
        return True

    def view(self) -> View:
        step, position, played = self._step, self._game.position, self._game.moves
        undo = Button.optional(commands.Undo())
        # Only a lesson's last step has no move to make.
        if step.move:
            status = Message(step.text)
            buttons = [self.redeal_button(), undo, Button.of(commands.Hint(), label="Show me")]
        else:
            status = Message(step.text, "good", (self._onward_button(),))
            buttons = [undo]
        buttons += [Button.of(commands.OpenLearnMenu()), Button.of(commands.Leave())]
        title = f"Lesson {self._number} of {len(LESSONS)}: {self._lesson.title}"
        return replace(
            self.view_of("lesson", title, position, *buttons),
            status=status,
            notes=self._notes(),
            counts=(Count("Step", f"{len(played) + 1} of {len(self._lesson.steps)}"),),
            moves=tuple(position.legal_moves()) if step.move else (),
            suggested_move=step.move if self._shows_answer else None,
            last_move=played[-1] if played else None,
            marks=self._marks(),
            shows_preview=self._lesson.shows_preview,
        )

    def _onward_button(self) -> Button:
        if self._number == len(LESSONS):
            return Button.default(commands.StartPuzzle(cruel.Difficulty.EASY.value), label="Try a puzzle")
        return Button.default(commands.StartLesson(self._number + 1), label="Next lesson")

    def _notes(self) -> tuple[Message, ...]:
        # A refusal takes the place of the step's text, so the text is shown above it. The account of a losing
        # move is shown alone, because its "Try again" button brings the text back.
        if self.answer and self.answer.tone == "bad" and not self._wrong_try:
            return (Message(self._step.text),)
        is_very_first_step = self._number == 1 and not self._game.moves
        if is_very_first_step and self.context.front_end.draws_table:
            return (Message("To play a card, click it or press its pile's key.", "good"),)
        return ()

    def _marks(self) -> dict[Card, Mark]:
        if self._wrong_try:
            return losses.marks_before_loss(self._wrong_try.explanation)
        marks: dict[Card, Mark] = {}
        if self._game.moves and self._game.moves[-1].is_redeal:
            *_, before, after = self._game.positions
            marks = dict.fromkeys(free_cards(after) - free_cards(before), "fresh")
        for card in self._step.cards:
            marks[card] = "focus"
        return marks

    def _try(self, move: Move) -> None:
        if self._step.move is None:
            raise cruel.CruelError("this lesson is over")
        if move != self._step.move:
            self._explain_wrong_try(move)
            return
        self._game.play(move)
        self._begin_step()
        if self._step.move is None:
            name = self._lesson.name
            self.context.player.store.change_learning(lambda learning: learning.with_lesson_finished(name))

    def _explain_wrong_try(self, move: Move) -> None:
        position = self._game.position

        def tell(explanation: cruel.Explanation | None) -> None:
            # There is no explanation unless the move is proven to lose.
            if explanation is None:
                self._wrong_try = None
                self.tell("Not that one yet.", "bad")
                return
            text = f"{words.capitalised(words.spoken(move))} would lose. {explanation}"
            self._wrong_try = Loss(position, move, explanation, text)
            watch = Button.of(commands.Why(), label="Watch it")
            self.tell(text, "bad", watch, Button.default(commands.Cancel(), label="Try again"))

        self.ask_solver(lambda cancel: cruel.explain(position, move, cancel=cancel), tell)

    def _show_answer(self) -> None:
        if move := self._step.move:
            self._shows_answer = True
            self._wrong_try = None
            self.tell(f"Play {words.spoken(move)}.", "good", Button.default(commands.Play(move)))

    def _begin_step(self) -> None:
        self._shows_answer = False
        self._wrong_try = None
        self.position_changed()
