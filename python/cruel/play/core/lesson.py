"""Takes the player through a lesson, a move at a time."""

import cruel
from cruel import Card, Move, Position
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Desk, Playable, marks_of
from cruel.play.core.lessons import LESSONS
from cruel.play.core.view import Button, Count, Mark, Message, View, tops
from cruel.play.core.watching import tries
from cruel.play.store import Learning


def start_lesson(desk: Desk, text: str) -> None:
    """The one of that number, or else the first that has not been finished."""
    numbers, done = (
        [str(number) for number in range(1, len(LESSONS) + 1)],
        desk.player.store.learning().lessons,
    )
    if text and text not in numbers:
        raise cruel.CruelError(f"a lesson is from 1 to {len(LESSONS)}")
    unfinished = (index for index, lesson in enumerate(LESSONS) if lesson.name not in done)
    desk.show(desk.activities[0], Teaching(desk, int(text) - 1 if text else next(unfinished, 0)))


class Teaching(Playable):
    mode = "lesson"

    def __init__(self, desk: Desk, index: int) -> None:
        super().__init__(desk)
        self._index, self._lesson = index, LESSONS[index]
        self._game = cruel.Game(self._lesson.start())
        self._wrong: tuple[Move, cruel.Explanation, str] | None = None
        self._shows_answer = False

    @property
    def position(self) -> Position:
        return self._game.position

    def view(self) -> View:
        steps, played = self._lesson.steps, self._game.moves
        step, title = steps[len(played)], f"Lesson {self._index + 1} of {len(LESSONS)}: {self._lesson.title}"
        marks: dict[Card, Mark] = {}
        if played and played[-1].is_redeal:
            marks |= dict.fromkeys(tops(self.position) - tops(self._game.positions[-2]), "fresh")
        marks |= dict.fromkeys(map(Card, step.cards.split()), "focus")
        if step.move:
            ways: tuple[Button, ...] = ()
            buttons: tuple[Button, ...] = b.REDEAL, b.UNDO.optional, b.HINT._replace(label="Show me")
        else:
            is_last = self._index + 1 == len(LESSONS)
            onward = (
                ("Try a puzzle", "puzzle easy") if is_last else ("Next lesson", f"lesson {self._index + 2}")
            )
            ways, buttons = (Button("Enter", *onward),), (b.UNDO.optional,)
        # The task stays in view beside a refusal.
        said, notes = self.desk.message, []
        if said and said.tone == "bad" and not self._wrong:
            notes.append(Message(step.text))
        elif self.desk.paced and not self._index and not played:
            notes.append(Message("To play a card, click it or press its pile's key.", "good"))
        return self.table(title, self.position, *buttons, b.LEARN, b.CLOSE).but(
            standing=Message(step.text, "plain" if step.move else "good", ways),
            notes=tuple(notes),
            counts=(Count("Step", f"{len(played) + 1} of {len(steps)}"),),
            moves=tuple(self.position.legal_moves()) if step.move else (),
            offer=Move(step.move) if self._shows_answer else None,
            last=played[-1] if played else None,
            marks=marks_of(self._wrong[1]) if self._wrong else marks,
            shows_preview=self._lesson.shows_preview,
        )

    def play(self, move: Move) -> None:
        def explained(explanation: cruel.Explanation | None) -> None:
            if explanation:
                text = f"{words.sentence(words.spoken(move))[:-1]} would lose. {explanation}"
                self._wrong = move, explanation, text
                self.desk.tell(
                    text, "bad", b.WHY._replace(label="Watch it"), Button("Enter", "Try again", "cancel")
                )
            else:
                self.desk.tell("Not that one yet.", "bad")

        def finish(learning: Learning) -> None:
            learning.lessons += [self._lesson.name] * (self._lesson.name not in learning.lessons)

        position, step = self.position, self._lesson.steps[len(self._game.moves)]
        if not step.move:
            raise cruel.CruelError("this lesson is over")
        if move != Move(step.move):
            self.desk.ask(lambda stop: cruel.explain(position, move, cancel=stop), explained)
            return
        self._game.play(move)
        self._changed()
        if len(self._game.moves) + 1 == len(self._lesson.steps):
            self.desk.player.store.learn(finish)

    def do_undo(self, _: str) -> None:
        if not self._game.undo():
            raise cruel.CruelError("there is nothing to undo")
        self._changed()

    def do_cancel(self, _: str) -> None:
        self._changed()

    def do_hint(self, _: str) -> None:
        if move := self._lesson.steps[len(self._game.moves)].move:
            self._shows_answer, self._wrong = True, None
            self.desk.tell(
                f"Play {words.spoken(Move(move))}.", "good", Button("Enter", "Play it", f"play {move}")
            )

    def do_why(self, _: str) -> None:
        if self._wrong is None:
            raise cruel.CruelError("no losing move has been tried")
        self.desk.open(tries(self.desk, self.position, *self._wrong))

    def _changed(self) -> None:
        self._shows_answer, self._wrong = False, None
        self.desk.changed()
