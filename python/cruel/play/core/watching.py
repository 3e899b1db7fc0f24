"""Lines of play shown on a copy of the table: a solution, or the tries that come to a dead end."""

from collections.abc import Sequence

import cruel
from cruel import Move, Position
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Activity, Desk, marks_of, redeal_count
from cruel.play.core.view import REDEAL, Button, Count, Message, Timeline, View

_PACE = 0.9


class Stepping(Activity):
    """Stands somewhere on a line of play."""

    def follow(self, start: Position, line: Sequence[Move]) -> None:
        self.line, self.positions, self.index = tuple(line), cruel.Game(start, moves=line).positions, 0

    def go_to(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.line))
        self.desk.changed()

    def do_next(self, _: str) -> None:
        self.go_to(self.index + 1)

    def do_back(self, _: str) -> None:
        self.go_to(self.index - 1)

    def do_goto(self, text: str) -> None:
        if not (text.isdecimal() and len(text) < 9 and int(text) <= len(self.line)):
            raise cruel.CruelError(f"goto takes a number of moves, from 0 to {len(self.line):,}")
        self.go_to(int(text))

    def on_the_line(self, title: str, *buttons: Button) -> View:
        ends = Button("Home", "Start", "goto 0").hidden, Button("End", "End", f"goto {len(self.line)}").hidden
        played = Count("Moves", str(self.index))
        return self.table(title, self.positions[self.index], *buttons, *ends, b.PREVIEW, b.CLOSE).but(
            counts=(played, redeal_count(self.line[: self.index].count(REDEAL), self.positions[self.index])),
            offer=self.line[self.index] if self.index < len(self.line) else None,
            last=self.line[self.index - 1] if self.index else None,
            timeline=Timeline(self.line, self.index),
        )


class Watching(Stepping):
    """With an `explanation` the lines are its tries, and it waits for that to be read."""

    mode = "watch"

    def __init__(
        self,
        desk: Desk,
        title: str,
        start: Position,
        lines: Sequence[Sequence[Move]],
        explanation: cruel.Explanation | None = None,
        text: str = "",
        lost_from: int = 0,
    ) -> None:
        super().__init__(desk)
        self._title, self._lines, self._explanation, self._text = title, lines, explanation, text
        self._number, self._is_playing, self._lost_from = 0, explanation is None, lost_from
        self.follow(start, lines[0])

    def view(self) -> View:
        view = self.on_the_line(
            self._title,
            *[Button("Space", "Pause" if self._is_playing else "Play", "pause")] * self.desk.paced,
            b.BACK,
            b.FORWARD,
        )
        is_over, number, count = view.offer is None, self._number + 1, len(self._lines)
        step = f"Next: {words.spoken(view.offer)}." if view.offer else "A dead end."
        if self._explanation is None:
            standing = Message("Won. Your own game is as you left it.", "good") if is_over else Message(step)
            return view.but(standing=standing, tick=_PACE if self._is_playing else None)
        another = (Button("Enter", "Another try", "another"),) * (count > 1)
        return view.but(
            standing=Message(self._text, "plain", another),
            notes=(
                Message(f"Try {number} of {count}. " * (count > 1) + step, "bad" if is_over else "plain"),
            ),
            marks=marks_of(
                self._explanation,
                "dead end"
                if is_over and number == 1
                else "lost"
                if self.index >= self._lost_from
                else "before",
            ),
            tick=_PACE if self._is_playing else None,
        )

    def go_to(self, index: int) -> None:
        self._is_playing = False
        super().go_to(index)

    def do_tick(self, _: str) -> None:
        if self._is_playing:
            self.go_to(self.index + 1)
            self._is_playing = self.index < len(self.line)

    def do_pause(self, _: str) -> None:
        if self.index == len(self.line):
            self.go_to(0)
        self._is_playing = not self._is_playing and bool(self.line)

    def do_another(self, _: str) -> None:
        self._number = (self._number + 1) % len(self._lines)
        self.follow(self.positions[0], self._lines[self._number])
        self.go_to(0)
        self._is_playing = self.desk.paced and bool(self.line)


def tries(
    desk: Desk, position: Position, move: Move | None, explanation: cruel.Explanation, text: str
) -> Activity:
    """Shows a loss happen, from the `move` that brought it on."""
    lines = [(move, *line) if move else line for line in explanation.tries or ((),)]
    return Watching(
        desk, "Why it is lost", position, lines, explanation, text, lost_from=int(move is not None)
    )


def demonstration(desk: Desk, game: cruel.Game, review: cruel.Review) -> Activity:
    """The same for a game that `review` explains."""
    assert review.explanation
    if review.losing_move and review.last_winnable is not None:
        position = game.positions[review.last_winnable]
        return tries(desk, position, review.losing_move, review.explanation, words.blame(review))
    position = game.start if words.was_hopeless(review) else game.position
    return tries(desk, position, None, review.explanation, words.blame(review))
