"""One game as a player has it: timed, saved after every step and counted in the statistics."""

import os
import time
from dataclasses import replace
from functools import partial

import cruel
from cruel.play.store.folder import Folder
from cruel.play.store.results import Result, store_result
from cruel.play.store.saves import Progress, Save, SaveFile, Step, discard, saves

# A longer silence than this means that the player walked away.
_LONGEST_THOUGHT = 300.0


class Session:
    """`moves` and `redeals` count what stands played, without what was undone.

    A disk can be slow, so a screen sets `saves_late` and calls `save` once it has drawn the step. The next
    step saves the last in any case, so a kill loses no more than one.
    """

    def __init__(self, folder: Folder, game: cruel.Game, progress: Progress) -> None:
        self.game, self.progress = game, progress
        self.moves = len(game.moves)
        self.redeals = sum(move.is_redeal for move in game.moves)
        self.saves_late = False
        self._unsaved: Step | None = None
        self._folder = folder
        self._file = SaveFile(folder, game, progress)
        self.path = self._file.path
        self._last_step = time.monotonic()

    @classmethod
    def begin(cls, folder: Folder, game: cruel.Game, note: str = "") -> "Session":
        """Start `game`. The record of an unfinished one is kept; if it had these cards, this is a restart."""
        latest = next(saves(folder), None)
        if latest and not latest.is_unfinished:
            discard(folder, latest)
        same = next(saves(folder, game.start), None)
        if same and same.is_unfinished:
            progress = replace(same.progress, note=note or same.progress.note)
        else:
            progress = Progress(os.urandom(8).hex(), note, won=game.position.is_won)
        progress.whole &= not game.moves and sum(map(len, game.start.piles)) == 48
        session = cls(folder, game, progress)
        session._file.write()
        return session

    @classmethod
    def resume(cls, folder: Folder, save: Save) -> "Session":
        session = cls(folder, save.game, save.progress)
        if session._file.write():
            discard(folder, save)
        return session

    @property
    def position(self) -> cruel.Position:
        return self.game.position

    def play(self, move: cruel.Move) -> None:
        self.save()
        self.game.play(move)
        self._count(move, 1)
        self._took(str(move))

    def undo(self) -> cruel.Move | None:
        return self._travel(-1)

    def redo(self) -> cruel.Move | None:
        return self._travel(1)

    def go_back_to(self, moves: int) -> None:
        """Undo all but the first `moves`. They can be redone."""
        self._travel(moves - self.moves)

    def note_help(self, verdict: cruel.Verdict) -> None:
        """The solver has answered a question about this game. An unknown is no help."""
        if verdict is not cruel.Verdict.UNKNOWN and not self.progress.assisted and not self.progress.won:
            self.progress.assisted = self.progress.played = True
            self.save()
            self._store_result()
            self._file.write()

    def save(self) -> None:
        step, self._unsaved = self._unsaved, None
        if step is not None:
            self._folder.catch_up()
            self._file.record(step)

    def close(self) -> None:
        self.save()
        self._tick()
        self._folder.insist(self._file.close)

    def _travel(self, steps: int) -> cruel.Move | None:
        self.save()
        move = None
        for _ in range(abs(steps)):
            move = self.game.undo() if steps < 0 else self.game.redo()
            if move is None:
                return None
            self._count(move, -1 if steps < 0 else 1)
        if move:
            self._took(steps)
        return move

    def _count(self, move: cruel.Move, change: int) -> None:
        self.moves += change
        self.redeals += change * move.is_redeal

    def _tick(self) -> None:
        now = time.monotonic()
        if not self.progress.won:
            self.progress.seconds += min(now - self._last_step, _LONGEST_THOUGHT)
        self._last_step = now

    def _took(self, step: Step) -> None:
        self._tick()
        progress, is_won = self.progress, self.position.is_won
        if progress.won or (progress.played and not is_won):
            self._unsaved = step
            if not self.saves_late:
                self.save()
            return
        progress.played, progress.won = True, is_won
        # The result goes first: if a kill comes between the two, the move is played again and counts once.
        self._store_result()
        self._file.write()

    def _store_result(self) -> None:
        progress = self.progress
        result = Result(
            str(self.position.rules), self.game.deal, time.time(), progress.won, progress.assisted
        )
        if progress.won and progress.whole:
            result = result._replace(seconds=round(progress.seconds, 1), moves=self.moves)
        self._folder.insist(partial(store_result, self._folder, progress.id, result))
