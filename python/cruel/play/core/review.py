"""Going back over a game: where it was winnable, the mistake, and what each move would have done."""

from collections.abc import Callable

import cruel
from cruel import Card, Move, Verdict
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Desk, marks_of
from cruel.play.core.session import Session
from cruel.play.core.view import REDEAL, Button, Count, Mark, Message, Timeline, Tone, View
from cruel.play.core.watching import Stepping, demonstration

# About a second, and the same on every machine.
_PAR_NODES = 2_000_000
_RETRY = Button("Enter", "Try again from here", "retry")
_ANSWER, _LINE = Button("s", "Answer", "answer"), Button("d", "Other line", "line")
_GROUPS: dict[Verdict, tuple[str, Tone]] = {
    Verdict.WINNABLE: ("Wins", "good"),
    Verdict.UNWINNABLE: ("Loses", "bad"),
    Verdict.UNKNOWN: ("Unknown", "plain"),
}


def find_par(desk: Desk, session: Session, done: Callable[[], object] = lambda: None) -> None:
    """A deal's par is the fewest redeals that win it, where that is proven."""

    def found(best: cruel.Solution) -> None:
        if best.optimal:
            session.note_grade(par=best.moves.count(REDEAL))
            done()

    start = session.game.start
    if session.progress.par is None:
        desk.think(
            "par",
            lambda stop: cruel.solve(
                start, minimise="redeals", shorten=False, node_limit=_PAR_NODES, cancel=stop
            ),
            found,
        )


class Reviewing(Stepping):
    """It opens at the mistake. There the moves are not marked until asked for, so that they can be tried."""

    mode = "review"
    _review: cruel.Review | None

    def __init__(self, desk: Desk, session: Session) -> None:
        super().__init__(desk)
        self._session, own = session, session.game.moves
        kept = [tuple(cruel.parse_moves(line)) for line in session.progress.lines]
        # A line that only leads up to a kept one is no line of its own.
        self._lines = [own] * (not any(line[: len(own)] == own for line in kept)) + kept
        self._judged: dict[cruel.Position, dict[Move, Verdict]] = {}
        self._take(0)

    def begin(self) -> None:
        def reviewed(review: cruel.Review) -> None:
            self._review = review
            known = review.verdict if review.last_winnable is None else Verdict.WINNABLE
            self._session.note_help("moves", known)
            self.go_to(len(line) if review.verdict is Verdict.WINNABLE else review.last_winnable or 0)
            find_par(self.desk, self._session)

        start, line = self.positions[0], self.line
        if self._review:
            self._judge()
        else:
            self.desk.think(
                "activity", lambda stop: cruel.analyse(cruel.Game(start, moves=line), cancel=stop), reviewed
            )

    def view(self) -> View:
        session, review = self._session, self._review
        title = f"Review: {words.title(session.game, session.progress)}"
        if has_others := len(self._lines) > 1:
            title += f", line {self._number + 1} of {len(self._lines)}"
        why = b.WHY.optional if review and review.explanation else b.WHY.hidden
        view = self.on_the_line(title, b.BACK, b.FORWARD, why, *[_LINE] * has_others)
        if review is None:
            return view.but(standing=Message("Thinking..."))
        par = Count("Par", f"{session.progress.par} (you: {self.line.count(REDEAL):,})")
        is_hidden = self._is_at_mistake and not self._shows_answer
        judged = {} if is_hidden else self._judged.get(self.positions[self.index], {})
        marks = marks_of(review.explanation) if is_hidden else _marks(judged)
        if self._first_lost is not None and self.index >= self._first_lost:
            marks = marks_of(review.explanation, "lost")
        return view.but(
            standing=self._standing(review),
            counts=(*view.counts, *[par] * (session.progress.par is not None)),
            timeline=Timeline(self.line, self.index, review.last_winnable, self._first_lost),
            judged=judged,
            notes=_listed(judged),
            marks=marks,
        )

    def go_to(self, index: int) -> None:
        super().go_to(index)
        self._judge()

    def do_answer(self, _: str) -> None:
        self._shows_answer = True
        self.go_to(self.index)

    def do_line(self, _: str) -> None:
        self._take((self._number + 1) % len(self._lines))
        self.desk.changed()
        self.begin()

    def do_why(self, _: str) -> None:
        if not (self._review and self._review.explanation):
            raise cruel.CruelError("no loss is known in this line")
        self.desk.open(demonstration(self.desk, cruel.Game(self.positions[0], moves=self.line), self._review))

    def do_retry(self, _: str) -> None:
        self._session.follow(self.line[: self.index])
        self.desk.show(self.desk.activities[0])
        if self.index < len(self.line):
            self.desk.tell(f"Back before move {self.index + 1}. The line that you played is kept for review.")

    @property
    def _is_at_mistake(self) -> bool:
        return bool(self._review and self._review.losing_move and self.index == self._review.last_winnable)

    @property
    def _first_lost(self) -> int | None:
        if self._review is None or self._review.verdict is not Verdict.UNWINNABLE:
            return None
        if self._review.losing_move and self._review.last_winnable is not None:
            return self._review.last_winnable + 1
        return 0 if words.was_hopeless(self._review) else len(self.line)

    def _take(self, number: int) -> None:
        self._number, self._shows_answer = number, False
        self._review = None
        self.follow(self._session.game.start, self._lines[number])

    def _judge(self) -> None:
        def judged(analysis: cruel.Analysis) -> None:
            groups = zip(_GROUPS, (analysis.winning, analysis.losing, analysis.unknown), strict=True)
            self._judged[position] = {move: verdict for verdict, moves in groups for move in moves}

        position = self.positions[self.index]
        if self._review and position not in self._judged:
            self.desk.think("position", lambda stop: cruel.analyse(position, cancel=stop), judged)

    def _standing(self, review: cruel.Review) -> Message:
        if self._is_at_mistake:
            return Message(words.blame(review), "bad", (_RETRY, b.WHY, *[_ANSWER] * (not self._shows_answer)))
        if self.positions[self.index].is_won:
            return Message("Won. Step back to see where the game hung on one move.", "good")
        played = f" You played {words.spoken(self.line[self.index])}." if self.index < len(self.line) else ""
        if review.last_winnable is not None and self.index <= review.last_winnable:
            return Message(f"Still winnable here.{played}", "good", (_RETRY,))
        if words.was_hopeless(review):
            return Message(words.blame(review), "bad")
        if self._first_lost is not None and self.index >= self._first_lost:
            since = f", since move {self._first_lost}" if review.losing_move else ""
            return Message(f"Already lost here{since}.{played}", "bad", (_RETRY.hidden,))
        return Message(f"Unknown: the solver could not decide this position.{played}", "plain", (_RETRY,))


def _listed(judged: dict[Move, Verdict]) -> tuple[Message, ...]:
    groups = {
        verdict: [words.spoken(move) for move in judged if judged[move] is verdict] for verdict in _GROUPS
    }
    return tuple(
        Message(f"{label}: {', '.join(groups[verdict])}", tone)
        for verdict, (label, tone) in _GROUPS.items()
        if groups[verdict]
    )


def _marks(judged: dict[Move, Verdict]) -> dict[Card, Mark]:
    """A card loses only if each of its moves does."""
    marks: dict[Card, Mark] = {}
    for card in {move.card for move in judged if move.card}:
        verdicts = {verdict for move, verdict in judged.items() if move.card == card}
        if Verdict.WINNABLE in verdicts or Verdict.UNKNOWN not in verdicts:
            marks[card] = "wins" if Verdict.WINNABLE in verdicts else "loses"
    return marks
