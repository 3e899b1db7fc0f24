"""The player's own game."""

from collections.abc import Callable

import cruel
from cruel import Card, Move, Position, Verdict
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Desk, Playable, marks_of, redeal_count
from cruel.play.core.record import statistics
from cruel.play.core.review import Reviewing, find_par
from cruel.play.core.session import Session
from cruel.play.core.view import REDEAL, Button, Count, Mark, Message, View, tops
from cruel.play.core.watching import Watching, demonstration

_FINISHING_PACE = 0.07
_PLAYING = (
    *(b.REDEAL, b.UNDO, b.REDO.optional, b.PREVIEW, b.HINT, b.WINNABLE.optional, b.REVIEW.optional),
    *(b.LEARN.optional, b.NEW, b.MENU, b.HELP),
    *(button.hidden for button in (b.RESTART, b.FINISH, b.WHY, b.REWIND, b.SOLUTION, b.CANCEL)),
)
_WON = (b.REVIEW, b.STATISTICS, b.NEW, b.MENU, b.UNDO.hidden, b.RESTART.hidden)
_INDICATOR = {
    None: Count("Winnable?", "..."),
    Verdict.WINNABLE: Count("Winnable?", "✓ yes", "good"),
    Verdict.UNWINNABLE: Count("Winnable?", "✗ no", "bad"),
    Verdict.UNKNOWN: Count("Winnable?", "? unknown"),
}


class Playing(Playable):
    mode = "game"
    # Each holds only for the present position.
    _offer: Move | None
    _warned_of: Move | None
    _hint: cruel.Hint | None
    _marks: dict[Card, Mark]
    _verdict: Verdict | None
    _victory: tuple[str, ...]

    def __init__(self, desk: Desk, session: Session) -> None:
        super().__init__(desk)
        self._session = session
        #: Once the player has been told why it is lost: after how many moves, and the cards to keep marked.
        self._loss: tuple[int, dict[Card, Mark]] = (0, {})
        self._is_graded = session.progress.difficulty is not None

    @property
    def position(self) -> Position:
        return self._session.position

    def begin(self) -> None:
        self._changed()

    def view(self) -> View:
        session, position, settings = self._session, self.position, self.desk.player.settings
        counts = [Count("Moves", f"{session.moves:,}"), redeal_count(session.redeals, position)]
        counts += [_INDICATOR[self._verdict]] * self._shows_verdict
        counts += [Count("Time", words.clock(session.seconds))] * settings.clock
        ticks = 1 - (session.seconds + 0.5) % 1 if settings.clock and session.is_timed else None
        marks = self._marks | self._loss[1]
        if blocker := self._blocker:
            marks |= {blocker[0]: "blocker", blocker[1]: "stuck"}
        title = words.title(session.game, session.progress)
        return self.table(title, position, *(_WON if position.is_won else _PLAYING)).but(
            standing=self._standing,
            counts=tuple(counts),
            tag="assisted" * session.progress.assisted,
            moves=tuple(position.legal_moves()),
            offer=self._offer,
            last=self._last,
            marks=marks,
            victory=self._victory,
            tick=_FINISHING_PACE if self._is_finishing else ticks,
        )

    def play(self, move: Move) -> None:
        before, desk = self.position, self.desk
        if move not in before.legal_moves() and not (desk.scripted and before.redeals_left is None):
            desk.tell("Warning: a redeal would change nothing, so none was used. Move a card first.", "bad")
            return
        warning = self._warning(move)
        if warning and not desk.scripted and move != self._warned_of:
            self._warned_of = self._offer = move
            anyway = Button("Enter", "Play it anyway", f"play {move}")
            desk.tell(f"{warning} Repeat to play it anyway.", "alert", anyway)
            return
        self._session.play(move)
        self._changed(move)
        if warning and desk.scripted:
            desk.tell(f"Warning: {warning}", "alert", b.UNDO)
        elif move.is_redeal:
            self._marks = dict.fromkeys(() if self._blocker else tops(self.position) - tops(before), "fresh")
            self._remark(words.redealt(before, self.position))

    def do_undo(self, _: str) -> None:
        self._travelled(self._session.undo(), "Undid", "undo")

    def do_redo(self, _: str) -> None:
        self._travelled(self._session.redo(), "Redid", "redo")

    def do_restart(self, _: str) -> None:
        self._session.go_back_to(0)
        self._changed()
        self.desk.tell("The same cards again. Your moves can be redone.")

    def do_finish(self, _: str) -> None:
        if not (line := _finishing_line(self.position)):
            raise cruel.CruelError("sending cards home would not win the game from here")
        is_paced = self.desk.paced and self.desk.player.settings.animation
        for move in line[:1] if is_paced else line:
            self._session.play(move)
        self._changed(move)
        if not self.position.is_won:
            self._is_finishing = True
            self.desk.tell("Finishing...", "good")

    def do_tick(self, _: str) -> None:
        if self._is_finishing:
            self.do_finish("")

    def do_cancel(self, _: str) -> None:
        self.desk.stop("question")
        self._forget()
        self.desk.message = None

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
                self._changed()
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

    def watch_verdict(self) -> None:
        def decided(solution: cruel.Solution) -> None:
            self._verdict = solution.verdict
            self._session.note_help("verdict", solution.verdict)

        position = self.position
        self._verdict = None
        self.desk.stop("position")
        if self._shows_verdict:
            self.desk.think(
                "position", lambda stop: cruel.solve(position, shorten=False, cancel=stop), decided
            )

    @property
    def _shows_verdict(self) -> bool:
        """Only a table that stays in view has the indicator."""
        return self.desk.player.settings.indicator and self.desk.paced and not self.position.is_won

    @property
    def _blocker(self) -> tuple[Card, Card] | None:
        return self.position.blocker if self.desk.player.settings.blocker_warning else None

    def _unwon(self) -> Position:
        if self.position.is_won:
            raise cruel.CruelError("the game is already won")
        return self.position

    def _forget(self) -> None:
        self._offer = None
        self._warned_of = None
        self._hint = None
        self._marks = {}
        self._is_finishing = False

    def _changed(self, last: Move | None = None) -> None:
        session = self._session
        self.desk.changed()
        self._forget()
        self._last, self._standing = last, self._what_it_calls_for()
        self._loss = self._loss if session.moves >= self._loss[0] else (0, {})
        self._victory = ()
        self.watch_verdict()
        if session.progress.played and not self._is_graded:
            self._is_graded, start = True, session.game.start
            self.desk.think("grade", lambda _: cruel.difficulty(start), session.note_grade)
        if self.position.is_won:
            self._celebrate()
            find_par(self.desk, session, self._celebrate)

    def _travelled(self, move: Move | None, done: str, verb: str) -> None:
        if move is None:
            raise cruel.CruelError(f"there is nothing to {verb}")
        self._changed(move if verb == "redo" else None)
        self._remark(f"{done} {words.spoken(move)}.")

    def _remark(self, text: str) -> None:
        """On a table it would hide what matters more."""
        if not (self.desk.paced and self._standing.ways):
            self.desk.tell(text)

    def _warning(self, move: Move) -> str | None:
        after = self.position.play(move)
        if after.blocker is None or self._blocker or not self.desk.player.settings.blocker_warning:
            return None
        return f"That fixes the {_blockage(after, *after.blocker)} for ever."

    def _what_it_calls_for(self) -> Message:
        position, ways_back = self.position, (b.WHY, b.UNDO, b.REWIND, b.REVIEW, b.RESTART)
        if position.is_won:
            return Message("You won!", "good", (Button("Enter", "Next deal", "new"),))
        if position.is_stuck:
            return Message("The game is stuck: no move leads anywhere.", "alert", ways_back)
        if position.goes_round:
            return Message("Play only goes round: no card can ever go home.", "alert", ways_back)
        if blocker := self._blocker:
            ways = ways_back[:4] if self._session.game.start.blocker is None else (b.WHY, b.NEW)
            return Message(f"Lost: no redeal can lift the {_blockage(position, *blocker)}.", "bad", ways)
        if _finishing_line(position):
            return Message("Every card can now go home.", "good", (b.FINISH,))
        return Message("No card can move. Redeal." if position.legal_moves() == [REDEAL] else "")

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

    def _celebrate(self) -> None:
        session, progress = self._session, self._session.progress
        if not self.position.is_won:
            return
        par = "" if progress.par is None else f" (par {progress.par})"
        moves, redeals = words.counted(session.moves, "move"), words.counted(session.redeals, "redeal")
        lines = [
            f"{moves}, {redeals}{par}, {words.clock(progress.seconds)}{', assisted' * progress.assisted}"
        ]
        total = statistics(self.desk.player.store.results()).get(str(self.position.rules))
        if total and not progress.assisted:
            lines.append(f"Won {total.won:,} of {total.played:,} · streak {total.streak:,}")
            records = {
                "At par": session.redeals == progress.par and progress.whole,
                "Your best time": round(progress.seconds, 1) == total.best_seconds and total.won > 1,
                "Your fewest moves": session.moves == total.fewest_moves and total.won > 1,
            }
            lines += [f"{record}!" for record, is_held in records.items() if is_held]
        self._victory = tuple(lines)


def _blockage(position: Position, card: Card, covered: Card) -> str:
    pile = next(number for number, pile in enumerate(position.piles, 1) if card in pile)
    return f"{card} over the {covered} in pile {pile}"


def _finishing_line(position: Position) -> list[Move]:
    """The win that takes only sending cards home; empty if there is none."""
    line = []
    while move := next((move for move in position.legal_moves() if move.is_foundation), None):
        line.append(move)
        position = position.play(move)
    return line if position.is_won else []
