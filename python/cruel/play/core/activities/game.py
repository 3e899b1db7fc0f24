"""The player's own game, with the questions that they can ask the coach about it."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

import cruel
from cruel import Card, Move, Position, Verdict
from cruel.play.core import best_lines, commands, first_pile, losses, words
from cruel.play.core.activities.activity import Activity, Context, move_asked_for, redeals_count
from cruel.play.core.activities.replay import Loss, ReplayActivity
from cruel.play.core.activities.review import ReviewActivity
from cruel.play.core.best_lines import BestScore
from cruel.play.core.commands import Command
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.grading import Grader
from cruel.play.core.hints import FoundHint
from cruel.play.core.search import Search
from cruel.play.core.session import Session
from cruel.play.core.status import finishing_moves, status_of
from cruel.play.core.victory import victory_of
from cruel.play.core.view import Button, Count, Mark, Message, Victory, View, free_cards

_SECONDS_PER_FINISHING_MOVE = 0.07
#: The key that overrules a warning.
_YES_KEY = "y"
#: The indicator for each verdict. None means that the solver is still at work.
_INDICATORS = {
    None: Count("Winnable?", "..."),
    Verdict.WINNABLE: Count("Winnable?", "✓ yes", "good"),
    Verdict.UNWINNABLE: Count("Winnable?", "✗ no", "bad"),
    Verdict.UNKNOWN: Count("Winnable?", "? unknown"),
}
_UNDO_BUTTONS = (Button.of(commands.Undo()), Button.optional(commands.Redo()))
_OTHER_BUTTONS = (
    Button.of(commands.Hint()),
    Button.optional(commands.OpenLearnMenu()),
    Button.of(commands.OpenNewMenu()),
    Button.of(commands.OpenMainMenu()),
    Button.of(commands.ShowHelp()),
    Button.hidden(commands.Restart()),
    Button.hidden(commands.Finish()),
    Button.hidden(commands.ToggleIndicator()),
    Button.hidden(commands.Review()),
    Button.hidden(commands.Why()),
    Button.hidden(commands.Rewind()),
    Button.hidden(commands.Solution()),
    Button.hidden(commands.Cancel()),
)
_BUTTONS_AFTER_A_WIN = (
    Button.of(commands.Review()),
    Button.of(commands.OpenLearnMenu()),
    Button.of(commands.OpenNewMenu()),
    Button.of(commands.OpenMainMenu()),
    Button.hidden(commands.Undo()),
    Button.hidden(commands.Restart()),
)


class _Advice(msgspec.Struct):
    """What the coach has said of the present position. A move or `Cancel` throws it away."""

    suggested_move: Move | None = None
    #: The move whose result the preview shows, because the coach is speaking of that.
    previewed_move: Move | None = None
    #: The fatal move that the player has been warned of. It is played if they ask for it again.
    warned_of: Move | None = None
    #: The hint whose nudge has been given. Asking again shows its move.
    nudged_hint: FoundHint | None = None
    #: Whether the player has been told what a review would cost. It is opened if they ask again.
    was_asked_about_review: bool = False
    marks: dict[Card, Mark] = msgspec.field(default_factory=dict)


class _KnownLoss(msgspec.Struct, frozen=True):
    """Marks that show why the game is lost after `moves`. They stay until one of those is taken back."""

    moves: tuple[Move, ...]
    marks: dict[Card, Mark]


class GameActivity(Activity):
    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context)
        self._session = session
        self._grader = Grader(session, context.run)
        self._advice = _Advice()
        self._known_loss: _KnownLoss | None = None
        self._status = Message()
        self._last_move: Move | None = None
        self._victory: Victory | None = None
        #: Whether the cards are going home by themselves, one at each tick.
        self._is_finishing = False
        #: What the "Winnable?" indicator shows.
        self._verdict: Verdict | None = None
        self._verdict_search = Search(context.run)

    @property
    def _position(self) -> Position:
        return self._session.position

    def handle(self, command: Command) -> bool:
        match command:
            case commands.Play() | commands.PlayCard() | commands.Redeal():
                self._play(move_asked_for(command, self._position))
            case commands.Undo():
                self._undo()
            case commands.Redo():
                self._redo()
            case commands.Restart():
                self._restart()
            case commands.Finish():
                self._finish()
            case commands.Cancel():
                self._cancel()
            case commands.AskWinnable():
                self._ask_winnable()
            case commands.Nudge():
                self._ask_hint(shows_move=False)
            case commands.Hint():
                # A person first gets a nudge, which does not give the move away. A script gets the move.
                is_second_request = self._advice.nudged_hint is not None
                self._ask_hint(shows_move=is_second_request or self.context.front_end is FrontEnd.SCRIPT)
            case commands.Why():
                self._ask_review(self._show_why)
            case commands.Rewind():
                self._ask_review(self._rewind)
            case commands.Solution():
                self._ask_review(self._show_solution)
            case commands.Review():
                self._review()
            case _:
                return False
        return True

    def game_so_far(self) -> cruel.Game:
        return self._session.game

    def come_to_front(self) -> None:
        self._session.start_clock()
        # A review may have switched the game to another line.
        loss = self._known_loss
        if loss and self._session.game.moves[: len(loss.moves)] != loss.moves:
            self._known_loss = None
        self.position_changed()

    def leave_front(self) -> None:
        super().leave_front()
        self._verdict_search.cancel()
        self._session.stop_clock()

    def close(self) -> None:
        self._grader.cancel()

    def tick(self) -> None:
        if self._is_finishing:
            self._finish()

    def position_changed(self, last_move: Move | None = None) -> None:
        super().position_changed()
        self._drop_advice()
        self._last_move = last_move
        settings = self.context.player.settings
        self._status = status_of(self._session.game, tells_of_blockers=settings.blocker_warning)
        if self._known_loss and self._session.move_count < len(self._known_loss.moves):
            self._known_loss = None
        self.update_indicator()
        self._update_victory()
        # The deal's difficulty is for the statistics, and a game counts in those once it is `played`.
        if self._session.progress.played:
            self._grader.find_difficulty()
        if self._position.is_won:
            # The summary of the win gives the par, which is the fewest redeals that win this deal.
            self._grader.find_par(on_found=self._update_victory)

    def update_indicator(self) -> None:
        """Asks the solver whether the game can still be won, if the indicator is on."""
        self._verdict = None
        self._verdict_search.cancel()
        if not self._shows_indicator:
            return
        position = self._position

        def show(solution: cruel.Solution) -> None:
            self._verdict = solution.verdict
            self._session.note_verdict_told(solution.verdict)

        self._verdict_search.start(lambda cancel: cruel.solve(position, shorten=False, cancel=cancel), show)

    # The view

    def view(self) -> View:
        session, position = self._session, self._position
        if position.is_won:
            buttons: tuple[Button, ...] = _BUTTONS_AFTER_A_WIN
        else:
            buttons = (self.redeal_button(), *_UNDO_BUTTONS, self.preview_button(), *_OTHER_BUTTONS)
        is_live = self._known_loss is None and not losses.is_plainly_lost(position)
        title = words.title(session.game, session.progress, is_live=is_live)
        return replace(
            self.view_of("game", title, position, *buttons),
            status=self._status,
            counts=self._counts(),
            is_assisted=session.progress.assisted,
            moves=tuple(position.legal_moves()),
            suggested_move=self._advice.suggested_move,
            previewed_move=self._advice.previewed_move,
            last_move=self._last_move,
            marks=self._marks(),
            victory=self._victory,
            tick_after=self._seconds_to_tick(),
        )

    def _counts(self) -> tuple[Count, ...]:
        session = self._session
        counts = [
            Count("Moves", str(session.move_count)),
            redeals_count(session.redeal_count, self._position),
        ]
        if self._shows_indicator:
            counts.append(_INDICATORS[self._verdict])
        if self.context.player.settings.clock:
            counts.append(Count("Time", words.clock(session.seconds)))
        return tuple(counts)

    def _marks(self) -> dict[Card, Mark]:
        marks = dict(self._advice.marks)
        if self._known_loss:
            marks |= self._known_loss.marks
        if blockage := self._blockage_in(self._position):
            blocker, covered = blockage
            marks[blocker] = "blocker"
            marks[covered] = "stuck"
        return marks

    def _seconds_to_tick(self) -> float | None:
        if self._is_finishing:
            return _SECONDS_PER_FINISHING_MOVE
        if self.context.player.settings.clock and self._session.is_clock_running:
            # The clock is rounded to whole seconds, so what it shows changes at each half second.
            return 1 - (self._session.seconds + 0.5) % 1
        return None

    def _update_victory(self) -> None:
        self._victory = None
        if self._position.is_won:
            self._victory = victory_of(self._session, self.context.player.store.results.all())

    @property
    def _shows_indicator(self) -> bool:
        is_on = self.context.player.settings.indicator
        return is_on and self.context.front_end.draws_table and not self._position.is_won

    def _blockage_in(self, position: Position) -> tuple[Card, Card] | None:
        """The card that blocks the first pile for ever and the card under it, if the warning is on."""
        return position.blocker if self.context.player.settings.blocker_warning else None

    # Moves

    def _play(self, move: Move) -> None:
        before = self._position
        is_script = self.context.front_end is FrontEnd.SCRIPT
        # `legal_moves` leaves out a redeal that would change nothing, though the rules allow it. Such a
        # redeal is not played, unless it comes from a script and redeals are unlimited. Then it costs
        # nothing, and playing it keeps the count of moves the same as the script's own.
        if move not in before.legal_moves() and not (is_script and before.redeals_left is None):
            self.tell("Warning: a redeal would change nothing, so none was used. Move a card first.", "bad")
            return
        warning = self._warning_against(move)
        # A person must repeat a fatal move to confirm it. A script cannot, so it is warned afterwards.
        if warning and not is_script and move != self._advice.warned_of:
            self._advice = _Advice(previewed_move=move, warned_of=move)
            self.needs_preview = True
            safe_choice = Button.default(commands.Cancel(), label="Choose another move")
            anyway = Button.of(commands.Play(move), key=_YES_KEY, label="Play it anyway")
            self.tell(f"{warning} Repeat the move to play it anyway.", "alert", safe_choice, anyway)
            return

        self._session.play(move)
        self.position_changed(last_move=move)
        if warning and is_script:
            self.tell(f"Warning: {warning}", "alert", Button.of(commands.Undo()))
        elif move.is_redeal:
            # The cards that have come up are marked, unless the game is blocked and they no longer matter.
            if not self._blockage_in(self._position):
                self._advice.marks = dict.fromkeys(free_cards(self._position) - free_cards(before), "fresh")
            self._remark(words.redealt(before, self._position))

    def _warning_against(self, move: Move) -> str | None:
        if not self.context.player.settings.blocker_warning:
            return None
        # A person who has overruled the warning is not asked again at the redeal.
        if self.context.front_end is not FrontEnd.SCRIPT and first_pile.is_doomed(self._position):
            return None
        return first_pile.warning_against(self._position, move)

    def _undo(self) -> None:
        move = self._session.undo()
        if move is None:
            raise cruel.CruelError("there is nothing to undo")
        self.position_changed()
        self._remark(f"Undid {words.spoken(move)}.")

    def _redo(self) -> None:
        move = self._session.redo()
        if move is None:
            raise cruel.CruelError("there is nothing to redo")
        self.position_changed(last_move=move)
        self._remark(f"Redid {words.spoken(move)}.")

    def _restart(self) -> None:
        self._session.go_back_to(0)
        self.position_changed()
        self.tell("The same cards again. Your moves can be redone.")

    def _finish(self) -> None:
        """Sends all the cards home. With animation it sends one, and each tick sends the next."""
        moves = finishing_moves(self._position)
        if not moves:
            raise cruel.CruelError("sending cards home would not win the game from here")
        if self.context.front_end.draws_table and self.context.player.settings.animation:
            moves = moves[:1]
        for move in moves:
            self._session.play(move)
        self.position_changed(last_move=moves[-1])
        if not self._position.is_won:
            self._is_finishing = True
            self.tell("Finishing...", "good")

    def _cancel(self) -> None:
        self.cancel_question()
        self._drop_advice()

    def _drop_advice(self) -> None:
        self._advice = _Advice()
        self.needs_preview = False
        self._is_finishing = False

    def _remark(self, text: str) -> None:
        """Says something of little weight, unless that would hide a status that offers buttons.

        A drawn table shows only one message, with the answer in place of the status. Plain play prints both.
        """
        is_status_urgent = bool(self._status.buttons)
        if not (is_status_urgent and self.context.front_end.draws_table):
            self.tell(text)

    # The coach

    def _unwon_position(self) -> Position:
        if self._position.is_won:
            raise cruel.CruelError("the game is already won")
        return self._position

    def _ask_winnable(self) -> None:
        position = self._unwon_position()

        def tell_verdict(solution: cruel.Solution) -> None:
            self._session.note_verdict_told(solution.verdict)
            self.tell(words.VERDICTS[solution.verdict])

        self.ask_solver(lambda cancel: cruel.solve(position, shorten=False, cancel=cancel), tell_verdict)

    def _ask_hint(self, *, shows_move: bool) -> None:
        position = self._unwon_position()
        if self._advice.nudged_hint:
            self._tell_hint(self._advice.nudged_hint, shows_move=shows_move)
            return
        self.ask_solver(
            lambda cancel: FoundHint.find(position, cancel),
            lambda found: self._tell_hint(found, shows_move=shows_move),
        )

    def _tell_hint(self, found: FoundHint, *, shows_move: bool) -> None:
        hint = found.hint
        self._session.note_hint_told(hint)
        if hint.verdict is Verdict.UNWINNABLE:
            self._ask_review(self._tell_loss)
        elif hint.move is None:
            self.tell(words.VERDICTS[hint.verdict])
        elif shows_move:
            # Scripts look for a line that has only "Hint: " and the move in notation.
            name = f"{words.spoken(hint.move)}. " if self.context.front_end.draws_table else f"{hint.move}\n"
            marks: dict[Card, Mark] = dict.fromkeys(hint.cards, "focus")
            self._advice = _Advice(previewed_move=hint.move, nudged_hint=found, marks=marks)
            self._suggest(hint.move, f"Hint: {name}{found.reasons_text()}")
        else:
            self._advice = _Advice(nudged_hint=found)
            self.tell(found.nudge_text(), "plain", Button.of(commands.Hint(), label="Show the move"))

    def _review(self) -> None:
        """Opens the review. A person who could still win without help is first asked if they want that."""
        progress = self._session.progress
        is_shown_as_lost = self._status.tone in ("bad", "alert")
        would_cost = not (progress.assisted or progress.won or is_shown_as_lost)
        is_script = self.context.front_end is FrontEnd.SCRIPT
        if would_cost and not is_script and not self._advice.was_asked_about_review:
            self._advice = _Advice(was_asked_about_review=True)
            self.tell(
                "A review shows which moves win, so a win of this game would then count as assisted.",
                "alert",
                Button.default(commands.Cancel(), label="Keep playing"),
                Button.of(commands.Review(), label="Review anyway"),
            )
            return
        self.context.navigator.open(ReviewActivity(self.context, self._session, self._grader))

    def _suggest(self, move: Move, text: str) -> None:
        self._advice.suggested_move = move
        self.tell(text, "good", Button.default(commands.Play(move)))

    def _ask_review(self, use: Callable[[cruel.Review], None]) -> None:
        """Asks the solver where the game was last winnable, and gives its answer to `use`."""
        self._unwon_position()  # This raises if the game is won.
        # The search gets a copy of the moves, because the game may move on while it runs.
        start, moves = self._session.game.start, self._session.game.moves

        def answered(review: cruel.Review) -> None:
            self._session.note_review_told(review)
            # If no loss is proven there is no explanation, and so there are no marks.
            self._known_loss = _KnownLoss(moves, losses.marks_after_loss(review.explanation))
            use(review)

        self.ask_solver(lambda cancel: cruel.analyse(cruel.Game(start, moves=moves), cancel=cancel), answered)

    def _ask_best_score(self, use: Callable[[BestScore], None]) -> None:
        start = self._session.game.start
        self.ask_solver(lambda cancel: best_lines.best_score(start, cancel), use)

    def _tell_loss(self, review: cruel.Review) -> None:
        if losses.was_lost_from_the_start(review):
            self._ask_best_score(lambda best: self._tell_lost_deal(review, best))
            return
        buttons = []
        if review.explanation:
            buttons.append(Button.of(commands.Why()))
        if review.last_winnable is not None:
            buttons.append(Button.of(commands.Rewind()))
        self.tell(f"{words.VERDICTS[Verdict.UNWINNABLE]} {words.blame(review)}", "bad", *buttons)

    def _tell_lost_deal(self, review: cruel.Review, best: BestScore) -> None:
        buttons = []
        if review.explanation:
            buttons.append(Button.of(commands.Why()))
        if best.moves:
            buttons.append(Button.of(commands.Solution(), label="Show how"))
        self.tell(f"{words.VERDICTS[Verdict.UNWINNABLE]} {words.blame(review, best=best)}", "bad", *buttons)

    def _show_why(self, review: cruel.Review) -> None:
        if review.verdict is Verdict.WINNABLE:
            self.tell(words.VERDICTS[review.verdict], "good")
        elif loss := Loss.in_review(self._session.game, review):
            self.context.navigator.open(ReplayActivity.of_loss(self.context, loss))
        else:
            self.tell(words.blame(review))

    def _rewind(self, review: cruel.Review) -> None:
        if review.verdict is Verdict.WINNABLE:
            self.tell("Nothing to rewind: this game can still be won.", "good")
        elif review.last_winnable is not None:
            self._session.go_back_to(review.last_winnable)
            self.position_changed()
            self._advise_before_loss(review)
        elif losses.was_lost_from_the_start(review):
            self._tell_loss(review)
        elif review.explanation:
            self.tell(words.blame(review), "bad", Button.of(commands.Why()))
        else:
            self.tell(words.blame(review), "bad")

    def _advise_before_loss(self, review: cruel.Review) -> None:
        """Offers a better move, in the last position that the review found to be winnable."""
        explanation = review.explanation
        if explanation and explanation.better:
            self._advice.marks = losses.marks_before_loss(explanation)
            self._advice.previewed_move = losses.move_to_preview(explanation, review.losing_move)
            self.needs_preview = True
            self._suggest(explanation.better, words.blame(review))
        else:
            move = review.winning_line[0]
            self._suggest(move, f"{words.blame(review)} From here, {words.spoken(move)} wins.")

    def _show_solution(self, review: cruel.Review) -> None:
        """Shows a win from the last position that is known to be winnable, or a lost deal's best score."""
        moves_before = review.last_winnable
        if losses.was_lost_from_the_start(review):
            self._ask_best_score(lambda best: self._show_best_score(review, best))
        elif moves_before is None:
            self.tell(f"{words.VERDICTS[review.verdict]} {words.blame(review)}", "bad")
        else:
            start = self._session.game.positions[moves_before]

            def show(shortest: cruel.Solution) -> None:
                # The brief search may find no win at all, where the review's longer one did.
                is_shorter = 0 < len(shortest.moves) <= len(review.winning_line)
                self._show_win(
                    review.verdict, moves_before, shortest.moves if is_shorter else review.winning_line
                )

            self.ask_solver(lambda cancel: best_lines.shortest_win(start, cancel), show)

    def _show_win(self, verdict: Verdict, moves_before: int, line: tuple[Move, ...]) -> None:
        """Shows a `line` that wins after the game's first `moves_before` moves."""
        game = self._session.game
        is_from_earlier = moves_before < self._session.move_count
        if self.context.front_end.draws_table:
            title = f"{words.title(game, self._session.progress)}: a solution"
            if is_from_earlier:
                title += f" from before move {moves_before + 1}"
            replay = ReplayActivity.of_solution(self.context, title, game.positions[moves_before], line)
            self.context.navigator.open(replay)
            return
        moves = " ".join(map(str, line))
        if is_from_earlier:
            self.tell(f"{words.VERDICTS[verdict]} Before move {moves_before + 1} this won: {moves}")
        else:
            self.tell(f"Solution: {moves}")

    def _show_best_score(self, review: cruel.Review, best: BestScore) -> None:
        if self.context.front_end.draws_table and best.moves:
            self.context.navigator.open(
                ReplayActivity.of_best_score(self.context, self._session.game.start, best)
            )
            return
        text = f"{words.VERDICTS[review.verdict]} {words.blame(review, best=best)}"
        if best.moves:
            text += f"\nThe best line from the start: {' '.join(map(str, best.moves))}"
        self.tell(text, "bad")
