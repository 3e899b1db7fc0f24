"""A puzzle on the table: the player looks for a move that wins. `learning/puzzles.py` finds the puzzles."""

from msgspec.structs import replace

import cruel
from cruel import Move, Position
from cruel.play.core import commands, losses, words
from cruel.play.core.activities.activity import Activity, Context, move_asked_for, redeals_count
from cruel.play.core.activities.replay import Loss, ReplayActivity
from cruel.play.core.commands import Command
from cruel.play.core.learning import method
from cruel.play.core.learning.puzzles import FoundPuzzle
from cruel.play.core.view import Button, Count, Message, View
from cruel.play.store import KeptPuzzle


class PuzzleActivity(Activity):
    """Only the first try counts. If it fails, the puzzle is kept, and comes back on a later day."""

    def __init__(self, context: Context, puzzle: FoundPuzzle, next_puzzle: commands.StartPuzzle) -> None:
        super().__init__(context)
        self._puzzle = puzzle
        self._next_puzzle = next_puzzle
        #: The puzzle's stored record. A new puzzle has none unless it is failed.
        self.kept = puzzle.kept
        self._mistake = puzzle.kept.mistake if puzzle.kept else None
        #: The losing move that the player has just tried.
        self._wrong_try: Loss | None = None
        self._has_been_tried = False
        #: The winning move that the player has made.
        self._solution: Move | None = None
        self._shows_answer = False
        if self._mistake:
            context.player.note_puzzle_shown(self._mistake.game_id, puzzle.position, puzzle.winning)

    @property
    def _position(self) -> Position:
        if self._solution:
            return self._puzzle.position.play(self._solution)
        return self._puzzle.position

    def handle(self, command: Command) -> bool:
        match command:
            case commands.Play() | commands.PlayCard() | commands.Redeal():
                self._try(move_asked_for(command, self._position))
            case commands.ShowAnswer():
                self._show_answer()
            case commands.Hint():
                raise cruel.CruelError("a puzzle has no hints, but you can ask for its answer")
            case commands.Why():
                if self._wrong_try is None:
                    raise cruel.CruelError("try a move first")
                self.context.navigator.open(ReplayActivity.of_loss(self.context, self._wrong_try))
            case _:
                return False
        return True

    def view(self) -> View:
        puzzle = self._puzzle
        leave = Button.of(commands.Leave())
        if self._solution:
            onward = Button.default(self._next_puzzle, label="Next puzzle")
            return replace(
                self.view_of("puzzle", self._title(), self._position, self.preview_button(), leave),
                status=Message(self._praise(self._solution), "good", (onward,)),
                counts=self._counts(),
                last_move=self._solution,
            )
        buttons = [
            self.redeal_button(),
            self.preview_button(),
            Button.of(commands.ShowAnswer(), label="Show the answer"),
            Button.of(self._next_puzzle, key="k", label="Skip"),
            leave,
        ]
        task = "Only one move keeps this game winnable. Find it."
        if self._mistake:
            task = "You lost the game here. Find a move that keeps it winnable."
        view = replace(
            self.view_of("puzzle", self._title(), puzzle.position, *buttons),
            status=Message(task),
            counts=self._counts(),
            moves=tuple(puzzle.position.legal_moves()),
            suggested_move=puzzle.answer if self._shows_answer else None,
        )
        if loss := self._wrong_try:
            return losses.shown_before_loss(view, loss.explanation, loss.losing_move)
        return view

    def _title(self) -> str:
        if self._mistake:
            source = "your layout" if self._mistake.deal is None else f"your deal {self._mistake.deal}"
            return f"Puzzle, from {source}"
        kind = self._next_puzzle.kind
        if kind in method.HABITS:
            return f"Puzzle: {method.HABITS[kind].title.lower()}"
        if self._puzzle.grade:
            return f"Puzzle, {self._puzzle.grade}"
        return "Puzzle, once more"

    def _counts(self) -> tuple[Count, ...]:
        position = self._position
        if position.rules.max_redeals is None or position.redeals_left is None:
            return ()
        return (redeals_count(position.rules.max_redeals - position.redeals_left, position),)

    def _praise(self, solution: Move) -> str:
        puzzle = self._puzzle
        only = "" if self._mistake else "only "
        sentences = [f"Yes: {only}{words.spoken(solution)} wins."]
        if solution == puzzle.answer:
            sentences.append(puzzle.purpose)
        if method.is_chosen(puzzle.position, solution):
            sentences.append(method.why_chosen(puzzle.position))
        if self._mistake:
            sentences.append(f"In your game you played {words.spoken(Move(self._mistake.move))}.")
        if self.kept and self.kept.due:
            sentences.append(f"This puzzle comes back {words.day(self.kept.due)}.")
        return " ".join(sentences)

    def _try(self, move: Move) -> None:
        puzzle = self._puzzle
        if self._solution:
            raise cruel.CruelError("this puzzle is solved")
        # The move is one that the rules allow, and `legal_moves` leaves out only a needless redeal.
        if move not in puzzle.position.legal_moves():
            raise cruel.CruelError("a redeal would change nothing. Move a card first")
        if move in puzzle.losing:
            self._score_first_try(is_solved=False)
            self._explain_wrong_try(move)
        elif move not in puzzle.winning:
            raise cruel.CruelError("the solver cannot tell whether that wins. Try another move")
        elif move != puzzle.answer and method.look_at(puzzle.position, move) is None:
            raise cruel.CruelError(f"{method.why_passed_over(puzzle.position, move)}. Try another move")
        else:
            self._score_first_try(is_solved=True)
            self._solution = move
            self.position_changed()

    def _explain_wrong_try(self, move: Move) -> None:
        position = self._position

        def tell(explanation: cruel.Explanation | None) -> None:
            text = f"No: {words.spoken(move)} loses."
            if explanation is None:
                self._wrong_try = None
                self.tell(text, "bad")
                return
            self._wrong_try = Loss(position, move, explanation, f"{text} {explanation}")
            self.needs_preview = True
            self.tell(self._wrong_try.text, "bad", Button.of(commands.Why(), label="Show me"))

        self.ask_solver(lambda cancel: cruel.explain(position, move, cancel=cancel), tell)

    def _show_answer(self) -> None:
        if self._solution:
            raise cruel.CruelError("this puzzle is solved")
        move = self._puzzle.answer
        self._score_first_try(is_solved=False)
        self._shows_answer = True
        self._wrong_try = None
        text = f"The answer is {words.spoken(move)}. {self._puzzle.purpose}"
        self.tell(text, "plain", Button.default(commands.Play(move)))

    def _score_first_try(self, *, is_solved: bool) -> None:
        """Records the first try. A later try changes nothing."""
        if self._has_been_tried:
            return
        self._has_been_tried = True
        store = self.context.player.store
        if grade := self._puzzle.grade:
            store.change_learning(lambda learning: learning.with_puzzle_tried(grade, is_solved=is_solved))
        if not is_solved:
            self.kept = (self.kept or KeptPuzzle.new(self._puzzle.position)).failed()
        elif self.kept:
            self.kept = self.kept.solved()
        if self.kept:
            store.puzzles.update(self.kept)
