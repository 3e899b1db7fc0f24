"""The player's own game."""

import cruel
from cruel import Card, Move, Position, Verdict
from cruel._support.plural import counted
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.coached import Coached
from cruel.play.core.desk import Desk, redeal_count
from cruel.play.core.record import statistics
from cruel.play.core.review import find_par
from cruel.play.core.session import Session
from cruel.play.core.view import REDEAL, Button, Count, Message, View, tops
from cruel.play.store import Result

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


class Playing(Coached):
    mode = "game"
    # Each holds only for the present position.
    _warned_of: Move | None
    _verdict: Verdict | None
    _victory: tuple[str, ...]

    def __init__(self, desk: Desk, session: Session) -> None:
        super().__init__(desk, session)
        self._is_graded = session.progress.difficulty is not None

    def begin(self) -> None:
        self._changed()

    def view(self) -> View:
        session, position, settings = self._session, self.position, self.desk.player.settings
        counts = [Count("Moves", str(session.moves)), redeal_count(session.redeals, position)]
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

    def _celebrate(self) -> None:
        if self.position.is_won:
            self._victory = _victory(self._session, self.desk.player.store.results())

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


def _victory(session: Session, results: list[Result]) -> tuple[str, ...]:
    progress = session.progress
    par = "" if progress.par is None else f" (par {progress.par})"
    moves, redeals = counted(session.moves, "move"), counted(session.redeals, "redeal")
    lines = [f"{moves}, {redeals}{par}, {words.clock(progress.seconds)}{', assisted' * progress.assisted}"]
    total = statistics(results).get(str(session.position.rules))
    if total and not progress.assisted:
        lines.append(f"Won {total.won:,} of {total.played:,} · streak {total.streak:,}")
        records = {
            "At par": session.redeals == progress.par and progress.whole,
            "Your best time": round(progress.seconds, 1) == total.best_seconds and total.won > 1,
            "Your fewest moves": session.moves == total.fewest_moves and total.won > 1,
        }
        lines += [f"{record}!" for record, is_held in records.items() if is_held]
    return tuple(lines)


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
