"""Chooses and prepares puzzles. Those that are due come first, and the others are found in random deals."""

import datetime
import random
from threading import Event

import msgspec

import cruel
from cruel import Move, Position
from cruel.play.core import words
from cruel.play.core.deals import RANDOM_DEALS
from cruel.play.core.learning.gathering import games_in_play
from cruel.play.core.learning.method import HABITS
from cruel.play.core.player import Player
from cruel.play.store import KeptPuzzle, Save, Store

#: The kind of puzzle that is due: a mistake of the player's own, or a puzzle that they failed.
MINE = "mine"
_KINDS = (MINE, *cruel.Difficulty, *HABITS)
_MOST_DEALS_TRIED = 300
#: Only about one deal in 300 has a puzzle on the rarest habit, but each is quick to look through.
_MOST_DEALS_TRIED_FOR_A_HABIT = 3000
_SECONDS_PER_TRY = 1.0
#: A position that needs more nodes than this is passed over, since there are plenty of others.
_BRIEF_NODES = 10_000


class FoundPuzzle(msgspec.Struct, frozen=True):
    position: Position
    #: The move that is shown as the answer, and what it is for.
    answer: Move
    purpose: str
    #: The moves that are known to win, and those that are known to lose.
    winning: tuple[Move, ...]
    losing: tuple[Move, ...]
    #: None for a puzzle on a habit, and for one that has come back.
    grade: cruel.Difficulty | None = None
    #: The stored record of a puzzle that has come back.
    kept: KeptPuzzle | None = None

    @classmethod
    def of_deal(cls, puzzle: cruel.Puzzle) -> "FoundPuzzle":
        losing = tuple(move for move in puzzle.position.legal_moves() if move != puzzle.move)
        return cls(puzzle.position, puzzle.move, puzzle.purpose, (puzzle.move,), losing, puzzle.difficulty)

    @classmethod
    def of_position(
        cls, position: Position, cancel: Event, kept: KeptPuzzle | None = None
    ) -> "FoundPuzzle | None":
        """None if the solver finds no win in the time."""
        hint = cruel.hint(position, cancel=cancel)
        if hint.move is None or hint.purpose is None:
            return None
        analysis = cruel.analyse(position, time_limit=_SECONDS_PER_TRY, cancel=cancel)
        winning = {hint.move, *analysis.winning}
        losing = {*hint.losing, *analysis.losing}
        if kept and kept.mistake:
            losing.add(Move(kept.mistake.move))
        return cls(position, hint.move, hint.purpose, tuple(winning), tuple(losing), kept=kept)


class PuzzleRequest:
    """A puzzle that has yet to be found."""

    def __init__(self, player: Player, kind: str | None, skipped: KeptPuzzle | None) -> None:
        """`skipped` is the puzzle that was on the table, which is not set again straight away."""
        if kind is not None and kind not in _KINDS:
            raise cruel.CruelError(f"a puzzle is {words.listed(_KINDS, 'or')}")
        self._kind = kind
        self._rules = player.rules
        # No other redeal can block pile 1, so the usual rules stand in for a puzzle on that habit.
        if kind == "first_pile" and self._rules.redeal != cruel.Rules().redeal:
            self._rules = cruel.Rules()
        on_offer = puzzles_on_offer(player.store, games_in_play(player.store))
        self._unsolved = [puzzle for puzzle in on_offer if puzzle.due is not None]
        self._due = [puzzle for puzzle in self._unsolved if puzzle.is_due and self._is_of_kind(puzzle)]
        self._has_skipped = False
        if skipped is not None and skipped in self._due:
            self._has_skipped = True
            # The list now begins after the skipped puzzle, so repeated skipping comes to each one.
            index = self._due.index(skipped)
            self._due = self._due[index + 1 :] + self._due[:index]

    @property
    def failure(self) -> str:
        """What to say if there is no such puzzle."""
        if self._kind != MINE:
            return "No such puzzle was found under these rules."
        if self._has_skipped:
            return "That was the only mistake that is due."
        today = datetime.date.today()
        if later_days := [puzzle.due for puzzle in self._unsolved if puzzle.due and puzzle.due > today]:
            return f"None of your mistakes is due. The next comes back {words.day(min(later_days))}."
        return "None of your mistakes is due. A game leaves its mistakes here once you begin another."

    def find(self, cancel: Event) -> FoundPuzzle | None:
        """Looks for the puzzle, which may be slow. None if none is found or `cancel` is set."""
        for kept in self._due:
            if found := FoundPuzzle.of_position(kept.position, cancel, kept):
                return found
        if self._kind == MINE:
            return None
        deal_count = _MOST_DEALS_TRIED_FOR_A_HABIT if self._kind in HABITS else _MOST_DEALS_TRIED
        for number in random.sample(RANDOM_DEALS, deal_count):
            if cancel.is_set():
                return None
            if found := self._puzzle_from(cruel.deal(number, self._rules), cancel):
                return found
        return None

    def _puzzle_from(self, start: Position, cancel: Event) -> FoundPuzzle | None:
        if self._kind in HABITS:
            return _puzzle_on_habit(start, self._kind, cancel)
        puzzle = cruel.puzzle(start, time_limit=_SECONDS_PER_TRY, cancel=cancel)
        if puzzle and self._kind in (None, puzzle.difficulty):
            return FoundPuzzle.of_deal(puzzle)
        return None

    def _is_of_kind(self, puzzle: KeptPuzzle) -> bool:
        if self._kind in (None, MINE):
            return True
        return puzzle.mistake is not None and puzzle.mistake.habit == self._kind


def puzzles_on_offer(store: Store, in_play: list[Save]) -> list[KeptPuzzle]:
    """The kept puzzles, the latest first, without those that would give away one of the games `in_play`."""
    game_ids = {save.progress.id for save in in_play}
    # A position can be copied into another game, which has an id of its own.
    tables = {KeptPuzzle.piles_of(position) for save in in_play for position in save.game.positions}

    def gives_away(puzzle: KeptPuzzle) -> bool:
        is_from_game_in_play = puzzle.mistake is not None and puzzle.mistake.game_id in game_ids
        return is_from_game_in_play or puzzle.piles in tables

    return [puzzle for puzzle in store.puzzles.all() if not gives_away(puzzle)]


def _puzzle_on_habit(start: Position, habit: str, cancel: Event) -> FoundPuzzle | None:
    """Looks in the method's game for a position where only its move wins, and this habit would lose."""
    game = cruel.play_method(start)
    if not game.position.is_won:
        return None
    for position in game.positions[:-1]:
        chosen, *dropped = cruel.look_ahead(position)
        wrong_moves = [look.move for look in dropped if look.dropped_by == HABITS[habit].rule]
        if not wrong_moves:
            continue
        analysis = cruel.analyse(position, node_limit=_BRIEF_NODES, cancel=cancel)
        if analysis.winning != (chosen.move,) or analysis.unknown:
            continue
        for move in wrong_moves:
            loss = cruel.explain(position, move, node_limit=_BRIEF_NODES, cancel=cancel)
            if loss and loss.habit == habit:
                return FoundPuzzle.of_position(position, cancel)
    return None
