"""What a player can ask the solver about their own game."""

from collections.abc import Callable

import cruel
from cruel import Card, Move, Position, Verdict
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Desk, Playable, marks_of
from cruel.play.core.review import Reviewing
from cruel.play.core.session import Session
from cruel.play.core.view import Button, Mark
from cruel.play.core.watching import Watching, demonstration


class Coached(Playable):
    """The coach's half of `Playing`. `begin` forgets what it has said of the last position."""

    _offer: Move | None
    _hint: cruel.Hint | None
    _marks: dict[Card, Mark]

    def __init__(self, desk: Desk, session: Session) -> None:
        super().__init__(desk)
        self._session = session
        #: Once the player has been told why it is lost: after how many moves, and the cards to keep marked.
        self._loss: tuple[int, dict[Card, Mark]] = (0, {})

    @property
    def position(self) -> Position:
        return self._session.position

    def do_winnable(self, _: str) -> None:
        def answered(solution: cruel.Solution) -> None:
            self._session.note_help("verdict", solution.verdict)
            self.desk.tell(words.VERDICTS[solution.verdict])

        position = self._unwon()
        self.desk.ask(lambda stop: cruel.solve(position, shorten=False, cancel=stop), answered)

    def do_nudge(self, _: str) -> None:
        self._ask_hint(shows_move=False)

    def do_hint(self, _: str) -> None:
        self._ask_hint(shows_move=self.desk.scripted or self._hint is not None)

    def do_why(self, _: str) -> None:
        def show(review: cruel.Review) -> None:
            if review.verdict is Verdict.WINNABLE:
                self.desk.tell(words.VERDICTS[review.verdict], "good")
            elif review.explanation is None:
                self.desk.tell(words.blame(review))
            else:
                self.desk.open(demonstration(self.desk, self._session.game, review))

        self._review(show)

    def do_rewind(self, _: str) -> None:
        def go_back(review: cruel.Review) -> None:
            if review.verdict is Verdict.WINNABLE:
                self.desk.tell("Nothing to rewind: this game can still be won.", "good")
            elif review.last_winnable is None:
                self.desk.tell(words.blame(review), "bad", *[b.WHY] * bool(review.explanation))
            else:
                self._session.go_back_to(review.last_winnable)
                self.begin()
                self._marks = marks_of(review.explanation)
                self._propose(review.winning_line[0], words.blame(review, with_answer=True))

        self._review(go_back)

    def do_solution(self, _: str) -> None:
        def watch(review: cruel.Review) -> None:
            if (moves := review.last_winnable) is None:
                self.desk.tell(f"{words.VERDICTS[review.verdict]} {words.blame(review)}", "bad")
                return
            game, line = self._session.game, " ".join(map(str, review.winning_line))
            title, text = f"{words.title(game, self._session.progress)}: a solution", f"Solution: {line}"
            if moves < len(game.moves):
                title += f" from before move {moves + 1}"
                text = f"{words.VERDICTS[review.verdict]} Before move {moves + 1} this won: {line}"
            if self.desk.paced:
                self.desk.open(Watching(self.desk, title, game.positions[moves], [review.winning_line]))
            else:
                self.desk.tell(text)

        self._review(watch)

    def do_review(self, _: str) -> None:
        self.desk.open(Reviewing(self.desk, self._session))

    def _unwon(self) -> Position:
        if self.position.is_won:
            raise cruel.CruelError("the game is already won")
        return self.position

    def _propose(self, move: Move, text: str) -> None:
        self._offer = move
        self.desk.tell(text, "good", Button("Enter", "Play it", f"play {move}"))

    def _ask_hint(self, *, shows_move: bool) -> None:
        def tell_loss(review: cruel.Review) -> None:
            ways = [b.WHY] * bool(review.explanation) + [b.REWIND] * (review.last_winnable is not None)
            self.desk.tell(f"{words.VERDICTS[Verdict.UNWINNABLE]} {words.blame(review)}", "bad", *ways)

        def answered(hint: cruel.Hint) -> None:
            self._session.note_help("moves", hint.verdict)
            only = " It is the only move that wins." * bool(hint.only)
            if hint.verdict is Verdict.UNWINNABLE:
                self._review(tell_loss)
            elif hint.move is None:
                self.desk.tell(words.VERDICTS[hint.verdict])
            elif shows_move:
                self._marks = dict.fromkeys(hint.cards, "focus")
                name = f"{words.spoken(hint.move)}. " if self.desk.paced else f"{hint.move}\n"
                self._propose(hint.move, f"Hint: {name}{hint.purpose}{only}")
            else:
                self._hint = hint
                only = " Only one move wins." * bool(hint.only)
                self.desk.tell(f"{hint.nudge}{only}", "plain", b.HINT._replace(label="Show the move"))

        position = self._unwon()
        if self._hint:
            answered(self._hint)
        else:
            self.desk.ask(lambda stop: cruel.hint(position, cancel=stop), answered)

    def _review(self, use: Callable[[cruel.Review], None]) -> None:
        def answered(review: cruel.Review) -> None:
            known = review.verdict if review.last_winnable is None else Verdict.WINNABLE
            self._session.note_help("moves", known)
            self._loss = len(moves), marks_of(review.explanation, "lost")
            use(review)

        self._unwon()
        # The solver gets a copy, since the game itself may move on.
        start, moves = self._session.game.start, self._session.game.moves
        self.desk.ask(lambda stop: cruel.analyse(cruel.Game(start, moves=moves), cancel=stop), answered)
