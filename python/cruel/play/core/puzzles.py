"""Positions where only one move wins, from the player's own losses and from deal numbers."""

import random
from itertools import islice
from threading import Event

import cruel
from cruel import Move, Position
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Desk, Playable, marks_of, redeal_count
from cruel.play.core.player import RANDOM_DEALS
from cruel.play.core.session import result_of
from cruel.play.core.view import Button, Count, Message, View
from cruel.play.core.waiting import Waiting
from cruel.play.core.watching import tries
from cruel.play.store import Learning, Save

OWN = "mine"
KINDS = (OWN, *map(str, cruel.Difficulty))
_OWN_GAMES, _DEALS, _SECONDS = 20, 300, 1.0
_ANSWER = Button("s", "Show the answer", "answer")


def set_puzzle(desk: Desk, kind: str) -> None:
    """Without a `kind`, a game that was left lost comes first, and then any deal."""

    def search(stop: Event) -> tuple[cruel.Puzzle, Save | None] | None:
        for save in lost:
            if puzzle := cruel.puzzle(save.game, time_limit=_SECONDS, cancel=stop):
                return puzzle, save
        for number in random.sample(RANDOM_DEALS, _DEALS * (kind != OWN)):
            puzzle = cruel.puzzle(number, rules=rules, time_limit=_SECONDS, cancel=stop)
            if stop.is_set() or (puzzle and kind in ("", puzzle.difficulty)):
                return (puzzle, None) if puzzle else None
        return None

    def found(answer: tuple[cruel.Puzzle, Save | None] | None) -> None:
        if answer is None:
            desk.show(base)
            raise cruel.CruelError(
                "none of your unfinished games holds a new puzzle"
                if kind == OWN
                else "no such puzzle was found under these rules"
            )
        puzzle, save = answer
        if save:
            store.learn(lambda learning: learning.studied.append(save.progress.id))
            # It tells of that game, which may yet be played on.
            store.add_result(save.progress.id, result_of(save.game, save.progress)._replace(assisted=True))
        source = (
            f"from your {words.title(save.game, save.progress).removeprefix('Your ').lower()}" if save else ""
        )
        desk.show(base, Puzzling(desk, puzzle, kind, source))

    if kind and kind not in KINDS:
        raise cruel.CruelError(f"a puzzle is {words.listed(KINDS, 'or')}")
    store, rules, base, session = (
        desk.player.store,
        desk.player.rules,
        desk.activities[0],
        desk.player.session,
    )
    studied = {*store.learning().studied, *([session.progress.id] if session and kind != OWN else [])}
    unstudied = (save for save in store.saves() if save.is_unfinished and save.progress.id not in studied)
    lost = list(islice(unstudied, _OWN_GAMES * (kind in ("", OWN))))
    desk.show(base, Waiting(desk, "Looking for a puzzle..."))
    desk.think("activity", search, found)


class Puzzling(Playable):
    mode = "puzzle"

    def __init__(self, desk: Desk, puzzle: cruel.Puzzle, kind: str, source: str) -> None:
        super().__init__(desk)
        self._puzzle, self._source = puzzle, source
        self._next = Button("Enter", "Next puzzle", f"puzzle {kind}".strip())
        self._learning = desk.player.store.learning()
        self._is_counted = self._is_solved = self._shows_answer = False
        self._wrong: tuple[Move, cruel.Explanation, str] | None = None

    @property
    def position(self) -> Position:
        puzzle = self._puzzle
        return puzzle.position.play(puzzle.move) if self._is_solved else puzzle.position

    def view(self) -> View:
        puzzle, position, grade = self._puzzle, self.position, str(self._puzzle.difficulty)
        title = f"Puzzle, {grade}{f', {self._source}' * bool(self._source)}"
        score = f"{self._learning.solved.get(grade, 0):,} of {self._learning.tried.get(grade, 0):,} {grade}"
        counts = [Count("Solved", score)]
        if (most := position.rules.max_redeals) is not None:
            counts.append(redeal_count(most - (position.redeals_left or 0), position))
        if self._is_solved:
            standing = Message(
                f"Yes: only {words.spoken(puzzle.move)} wins. {puzzle.purpose}", "good", (self._next,)
            )
            view = self.table(title, position, b.PREVIEW, b.LEARN, b.CLOSE)
            return view.but(standing=standing, counts=tuple(counts), last=puzzle.move)
        skip = self._next._replace(key="k", label="Skip")
        return self.table(title, position, b.REDEAL, b.PREVIEW, _ANSWER, skip, b.CLOSE).but(
            standing=Message("Only one move keeps this game winnable. Find it."),
            counts=tuple(counts),
            moves=tuple(position.legal_moves()),
            offer=puzzle.move if self._shows_answer else None,
            marks=marks_of(self._wrong[1] if self._wrong else None),
        )

    def play(self, move: Move) -> None:
        def explained(explanation: cruel.Explanation | None) -> None:
            text = f"No: {words.spoken(move)} loses. {explanation or ''}".strip()
            self._wrong = (move, explanation, text) if explanation else None
            self.desk.tell(text, "bad", *[b.WHY._replace(label="Show me")] * bool(explanation))

        position = self.position
        if self._is_solved:
            raise cruel.CruelError("this puzzle is solved")
        if move not in position.legal_moves():
            raise cruel.CruelError("a redeal would change nothing. Move a card first")
        self._count(is_solved=move == self._puzzle.move)
        if move == self._puzzle.move:
            self._is_solved = True
            self.desk.changed()
        else:
            self.desk.ask(lambda stop: cruel.explain(position, move, cancel=stop), explained)

    def do_why(self, _: str) -> None:
        if self._wrong is None:
            raise cruel.CruelError("try a move first")
        self.desk.open(tries(self.desk, self._puzzle.position, *self._wrong))

    def do_answer(self, _: str) -> None:
        move = self._puzzle.move
        self._count(is_solved=False)
        self._shows_answer, self._wrong = True, None
        play = Button("Enter", "Play it", f"play {move}")
        self.desk.tell(f"The answer is {words.spoken(move)}. {self._puzzle.purpose}", "plain", play)

    def _count(self, *, is_solved: bool) -> None:
        """Only the first try counts."""

        def count(learning: Learning) -> None:
            learning.tried[grade] = learning.tried.get(grade, 0) + 1
            learning.solved[grade] = learning.solved.get(grade, 0) + is_solved

        grade = str(self._puzzle.difficulty)
        if not self._is_counted:
            self._is_counted = True
            count(self._learning)
            self.desk.player.store.learn(count)
