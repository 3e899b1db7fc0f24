"""A puzzle on the table: the player looks for the only move that wins. `puzzles.py` finds the puzzles."""

from msgspec.structs import replace

import cruel
from cruel import Move, Position
from cruel.play.core import commands, losses, words
from cruel.play.core.activities.activity import Activity, Context, move_asked_for, redeals_count
from cruel.play.core.activities.replay import Loss, ReplayActivity
from cruel.play.core.commands import Command
from cruel.play.core.puzzles import FoundPuzzle
from cruel.play.core.view import Button, Count, Message, View


class PuzzleActivity(Activity):
    def __init__(self, context: Context, found: FoundPuzzle, next_puzzle: commands.StartPuzzle) -> None:
        super().__init__(context)
        self._puzzle = found.puzzle
        self._next_puzzle = next_puzzle
        self._title = f"Puzzle, {found.puzzle.difficulty}"
        #: The player's stored record of lessons and puzzles.
        self._learning = context.player.store.learning()
        #: The losing move that the player has just tried.
        self._wrong_try: Loss | None = None
        self._has_been_tried = False
        self._is_solved = False
        self._shows_answer = False

        if source := found.source:
            self._title += f", from {words.own_game(source)}"
            # A game that is marked as studied is not made into a puzzle again.
            context.player.store.change_learning(
                lambda learning: learning.with_game_studied(source.progress.id)
            )
            if found.gives_away_its_source:
                context.player.note_help_with(source)

    @property
    def _position(self) -> Position:
        if self._is_solved:
            return self._puzzle.position.play(self._puzzle.move)
        return self._puzzle.position

    def handle(self, command: Command) -> bool:
        match command:
            case commands.Play() | commands.PlayCard() | commands.Redeal():
                self._try(move_asked_for(command, self._position))
            case commands.ShowAnswer():
                self._show_answer()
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
        if self._is_solved:
            buttons = [self.preview_button(), Button.of(commands.OpenLearnMenu()), leave]
            text = f"Yes: only {words.spoken(puzzle.move)} wins. {puzzle.purpose}"
            return replace(
                self.view_of("puzzle", self._title, self._position, *buttons),
                status=Message(text, "good", (Button.default(self._next_puzzle, label="Next puzzle"),)),
                counts=self._counts(),
                last_move=puzzle.move,
            )
        buttons = [
            self.redeal_button(),
            self.preview_button(),
            Button.of(commands.ShowAnswer(), label="Show the answer"),
            Button.of(self._next_puzzle, key="k", label="Skip"),
            leave,
        ]
        return replace(
            self.view_of("puzzle", self._title, puzzle.position, *buttons),
            status=Message("Only one move keeps this game winnable. Find it."),
            counts=self._counts(),
            moves=tuple(puzzle.position.legal_moves()),
            suggested_move=puzzle.move if self._shows_answer else None,
            marks=losses.marks_before_loss(self._wrong_try.explanation) if self._wrong_try else {},
        )

    def _counts(self) -> tuple[Count, ...]:
        grade, position = self._puzzle.difficulty, self._position
        solved = self._learning.solved.get(grade, 0)
        tried = self._learning.tried.get(grade, 0)
        counts = [Count("Solved", f"{solved:,} of {tried:,} {grade}")]
        if position.rules.max_redeals is not None and position.redeals_left is not None:
            counts.append(redeals_count(position.rules.max_redeals - position.redeals_left, position))
        return tuple(counts)

    def _try(self, move: Move) -> None:
        if self._is_solved:
            raise cruel.CruelError("this puzzle is solved")
        # The move is one that the rules allow, and `legal_moves` leaves out only a needless redeal.
        if move not in self._position.legal_moves():
            raise cruel.CruelError("a redeal would change nothing. Move a card first")
        is_right = move == self._puzzle.move
        self._score_first_try(is_solved=is_right)
        if is_right:
            self._is_solved = True
            self.position_changed()
        else:
            self._explain_wrong_try(move)

    def _explain_wrong_try(self, move: Move) -> None:
        position = self._position

        def tell(explanation: cruel.Explanation | None) -> None:
            text = f"No: {words.spoken(move)} loses."
            if explanation is None:
                self._wrong_try = None
                self.tell(text, "bad")
                return
            self._wrong_try = Loss(position, move, explanation, f"{text} {explanation}")
            self.tell(self._wrong_try.text, "bad", Button.of(commands.Why(), label="Show me"))

        self.ask_solver(lambda cancel: cruel.explain(position, move, cancel=cancel), tell)

    def _show_answer(self) -> None:
        move = self._puzzle.move
        self._score_first_try(is_solved=False)
        self._shows_answer = True
        self._wrong_try = None
        text = f"The answer is {words.spoken(move)}. {self._puzzle.purpose}"
        self.tell(text, "plain", Button.default(commands.Play(move)))

    def _score_first_try(self, *, is_solved: bool) -> None:
        """Counts the puzzle as tried, and perhaps as solved. A later try changes nothing."""
        if self._has_been_tried:
            return
        self._has_been_tried = True
        store, grade = self.context.player.store, self._puzzle.difficulty
        store.change_learning(lambda learning: learning.with_puzzle_tried(grade, is_solved=is_solved))
        self._learning = store.learning()
