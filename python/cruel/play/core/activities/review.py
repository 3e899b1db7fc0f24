"""Goes back over a game: where it was winnable, where it was lost, and what each move would have done."""

from msgspec.structs import replace

import cruel
from cruel import Card, Position, Verdict
from cruel._support.plural import counted
from cruel.play.core import best_lines, commands, losses, words
from cruel.play.core.activities.activity import Activity, Context
from cruel.play.core.activities.line import STEP_BUTTONS, Line
from cruel.play.core.activities.replay import Loss, ReplayActivity
from cruel.play.core.best_lines import BestScore
from cruel.play.core.commands import Command
from cruel.play.core.grading import Grader
from cruel.play.core.learning import method
from cruel.play.core.search import Search
from cruel.play.core.session import Session
from cruel.play.core.view import REDEAL, Button, Count, Mark, Message, Timeline, Tone, View


class ReviewActivity(Activity):
    """A review opens at the mistake. There it keeps the answer back, so that the player can try again."""

    def __init__(self, context: Context, session: Session, grader: Grader) -> None:
        super().__init__(context)
        self._session = session
        self._grader = grader
        #: The lines of play to choose among, each as its moves. `_line` steps through the chosen one.
        self._lines = _lines_to_review(session)
        self._line_index = 0
        self._line = Line(session.game.start, self._lines[0])
        #: The solver's account of the line. It is None until the search ends.
        self._review: cruel.Review | None = None
        self._review_search = Search(context.run)
        #: Which moves win and lose, in each position that has been looked at.
        self._analyses: dict[Position, cruel.Analysis] = {}
        self._analysis_search = Search(context.run)
        self._shows_answer = False
        #: The fewest moves that win the deal, if that is proven. It is sought only for a line that wins.
        self._fewest_moves: int | None = None
        #: This is sought only if the deal cannot be won.
        self._best_score: BestScore | None = None
        self._best_search = Search(context.run)

    def come_to_front(self) -> None:
        self.position_changed()
        if self._review is None:
            self._review_line()

    def leave_front(self) -> None:
        super().leave_front()
        self._review_search.cancel()
        self._analysis_search.cancel()

    def close(self) -> None:
        self._best_search.cancel()

    def position_changed(self) -> None:
        super().position_changed()
        self._analysis_search.cancel()
        position = self._line.position
        # No position is analysed before the review is ready, because that will jump to another one.
        if self._review and position not in self._analyses:
            self._analysis_search.start(
                lambda cancel: cruel.analyse(position, cancel=cancel),
                lambda analysis: self._analyses.update({position: analysis}),
            )

    def handle(self, command: Command) -> bool:
        match command:
            case commands.ShowAnswer():
                self._shows_answer = True
                self.position_changed()
            case commands.OtherLine():
                self._show_other_line()
            case commands.Why():
                self._show_why()
            case commands.Retry():
                self._retry()
            case commands.Solution() if self._best_score and self._best_score.moves:
                start = self._line.positions[0]
                self.context.navigator.open(
                    ReplayActivity.of_best_score(self.context, start, self._best_score)
                )
            case _:
                if not self._line.step(command):
                    return False
                self.position_changed()
        return True

    def view(self) -> View:
        line, review = self._line, self._review
        view = line.shown_in(self.view_of("review", self._title(), line.position, *self._buttons()))
        if review is None:
            return replace(view, status=Message("Thinking..."))

        first_lost = losses.first_lost(review, len(line.moves))
        hides_answer = self._is_at_mistake(review) and not self._shows_answer
        analysis = None if hides_answer else self._analyses.get(line.position)
        view = replace(
            view,
            status=self._status(review, first_lost),
            notes=_lists_of_moves(analysis) if analysis else (),
            counts=(*view.counts, *self._par_count()),
            timeline=Timeline(line.moves, line.at, review.last_winnable, first_lost),
        )
        if first_lost is not None and line.at >= first_lost:
            return replace(view, marks=losses.marks_after_loss(review.explanation))
        if self._is_at_mistake(review) and self._shows_answer and review.explanation:
            return losses.shown_before_loss(view, review.explanation, review.losing_move)
        return replace(view, marks=_marks_of_moves(analysis) if analysis else {})

    def game_so_far(self) -> cruel.Game:
        game = self._session.game
        return cruel.Game(game.deal or game.start, game.start.rules, moves=self._line.moves[: self._line.at])

    def _par_count(self) -> tuple[Count, ...]:
        """Par is the fewest redeals that win the deal. Only a line that wins can be compared with it."""
        par = self._session.progress.par
        if par is None:
            return ()
        if not self._line.positions[-1].is_won:
            return (Count("Par", str(par)),)
        return (Count("Par", f"{par} (you: {self._line.moves.count(REDEAL):,})"),)

    def _title(self) -> str:
        title = f"Review: {words.title(self._session.game, self._session.progress)}"
        if len(self._lines) > 1:
            title += f", line {self._line_index + 1} of {len(self._lines)}"
        return title

    def _buttons(self) -> list[Button]:
        buttons = list(STEP_BUTTONS)
        if self._review and self._review.explanation:
            buttons.append(Button.optional(commands.Why()))
        else:
            buttons.append(Button.hidden(commands.Why()))
        if len(self._lines) > 1:
            buttons.append(Button.of(commands.OtherLine()))
        return [*buttons, self.preview_button(), Button.of(commands.Leave())]

    def _status(self, review: cruel.Review, first_lost: int | None) -> Message:
        line = self._line
        retry = Button.of(commands.Retry())
        if self._is_at_mistake(review):
            buttons = [retry, Button.of(commands.Why())]
            if self._shows_answer:
                return Message(words.blame(review), "bad", tuple(buttons))
            return Message(
                _mistake_without_answer(review, line.position),
                "bad",
                (*buttons, Button.of(commands.ShowAnswer())),
            )
        if line.position.is_won:
            return Message(
                f"{self._how_it_was_won()} Step back to see where the game hung on one move.", "good"
            )
        if losses.was_lost_from_the_start(review):
            best = self._best_score
            show_how = (Button.of(commands.Solution(), label="Show how"),) if best and best.moves else ()
            return Message(words.blame(review, best=best), "bad", show_how)

        you_played = f" You played {words.spoken(line.next_move)}." if line.next_move else ""
        if review.last_winnable is not None and line.at <= review.last_winnable:
            return Message(f"Still winnable here.{you_played}", "good", (retry,))
        if first_lost is not None and line.at >= first_lost:
            since = f", since move {first_lost}" if review.losing_move else ""
            return Message(
                f"Already lost here{since}.{you_played}", "bad", (Button.hidden(commands.Retry()),)
            )
        return Message(f"{words.VERDICTS[Verdict.UNKNOWN]}{you_played}", "plain", (retry,))

    def _how_it_was_won(self) -> str:
        played = len(self._line.moves)
        if self._fewest_moves is None:
            return "Won."
        if played == self._fewest_moves:
            return f"Won in {counted(played, 'move')}, the fewest possible."
        return f"Won in {counted(played, 'move')}; the fewest possible is {self._fewest_moves}."

    def _is_at_mistake(self, review: cruel.Review) -> bool:
        """Whether the position on the table is the one in which the losing move was played."""
        return review.losing_move is not None and self._line.at == review.last_winnable

    def _game(self) -> cruel.Game:
        return cruel.Game(self._line.positions[0], moves=self._line.moves)

    def _review_line(self) -> None:
        game = self._game()
        self._review_search.start(lambda cancel: cruel.analyse(game, cancel=cancel), self._show_review)

    def _show_review(self, review: cruel.Review) -> None:
        self._review = review
        self.needs_preview = review.losing_move is not None
        self._session.note_review_told(review)
        # This is the position before the mistake, if there was one. With no winnable one, it is the start.
        self._line.at = review.last_winnable or 0
        self.position_changed()
        self._grader.find_par()
        self._look_for_best(review)

    def _look_for_best(self, review: cruel.Review) -> None:
        """Looks for the fewest moves if the line wins, or for the best score if the deal cannot be won."""
        start = self._line.positions[0]

        def keep_fewest_moves(shortest: cruel.Solution) -> None:
            self._fewest_moves = len(shortest.moves) if shortest.optimal else None

        def keep_best_score(best: BestScore) -> None:
            self._best_score = best

        # The answer is about the deal and not the line, so one that is known serves every other line too.
        if self._fewest_moves is not None or self._best_score is not None:
            return
        if self._line.positions[-1].is_won:
            self._best_search.start(lambda cancel: best_lines.shortest_win(start, cancel), keep_fewest_moves)
        elif losses.was_lost_from_the_start(review):
            self._best_search.start(lambda cancel: best_lines.best_score(start, cancel), keep_best_score)

    def _show_other_line(self) -> None:
        self._line_index = (self._line_index + 1) % len(self._lines)
        self._line = Line(self._session.game.start, self._lines[self._line_index])
        self._review = None
        self._shows_answer = False
        self.position_changed()
        self._review_line()

    def _show_why(self) -> None:
        loss = Loss.in_review(self._game(), self._review) if self._review else None
        if loss is None:
            raise cruel.CruelError("no loss is known in this line")
        self.context.navigator.open(ReplayActivity.of_loss(self.context, loss))

    def _retry(self) -> None:
        line = self._line
        self._session.switch_to_line(line.moves[: line.at])
        game = self.context.navigator.return_to_game()
        if line.next_move:
            game.tell(f"Back before move {line.at + 1}. The line that you played is kept for review.")


def _lines_to_review(session: Session) -> list[tuple[cruel.Move, ...]]:
    """The game's own line, and then those that were taken back."""
    own = session.game.moves
    taken_back = [tuple(cruel.parse_moves(text)) for text in session.progress.lines]
    # The game's own line is left out if it is only the beginning of one that was taken back.
    if any(line[: len(own)] == own for line in taken_back):
        return taken_back
    return [own, *taken_back]


def _mistake_without_answer(review: cruel.Review, position: Position) -> str:
    """Names the losing move and its habit, and leaves the better move for the player to find."""
    assert review.losing_move is not None
    assert review.last_winnable is not None
    sentences = [words.lost_by(review.losing_move, moves_before=review.last_winnable)]
    if method.is_chosen(position, review.losing_move):
        sentences.append("You followed the method, but it fails here.")
    elif review.explanation and review.explanation.habit:
        habit = method.HABITS[review.explanation.habit]
        sentences.append(f"The habit is {habit.title.lower()}.")
        sentences.append(f"Rule {habit.rule} says: {method.RULES[habit.rule]}.")
    return " ".join([*sentences, "Can you find a better move?"])


def _lists_of_moves(analysis: cruel.Analysis) -> tuple[Message, ...]:
    """Lines such as "Wins: 2S home, redeal"."""
    groups: list[tuple[str, Tone, tuple[cruel.Move, ...]]] = [
        ("Wins", "good", analysis.winning),
        ("Loses", "bad", analysis.losing),
        ("Unknown", "plain", analysis.unknown),
    ]
    return tuple(
        Message(f"{label}: {', '.join(map(words.spoken, moves))}", tone)
        for label, tone, moves in groups
        if moves
    )


def _marks_of_moves(analysis: cruel.Analysis) -> dict[Card, Mark]:
    """A card wins if any of its moves does. It loses only if all of them do."""
    undecided = {move.card for move in analysis.unknown}
    marks: dict[Card, Mark] = {}
    for move in analysis.losing:
        if move.card and move.card not in undecided:
            marks[move.card] = "loses"
    for move in analysis.winning:
        if move.card:
            marks[move.card] = "wins"
    return marks
