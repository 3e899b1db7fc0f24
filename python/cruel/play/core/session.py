"""One game as a player has it: timed, saved after every step and counted in the statistics."""

import os
import time
from dataclasses import replace
from typing import Literal

import cruel
from cruel.play.store import Progress, Result, Save, Step, Store, fingerprint

DAILY = "daily"
# A longer silence than this means that the player walked away.
_LONGEST_THOUGHT = 300.0
_LINES_KEPT, _LONGEST_LINE_KEPT = 9, 2000


class Session:
    """`moves` and `redeals` count what stands played, without what was undone.

    A disk can be slow, so a step is stored by `save`, once it has been drawn. The next step saves the last
    in any case, so a kill loses no more than one.
    """

    def __init__(self, store: Store, game: cruel.Game, progress: Progress) -> None:
        self.game, self.progress = game, progress
        self.moves = len(game.moves)
        self.redeals = sum(move.is_redeal for move in game.moves)
        self._unsaved: Step | None = None
        self._store = store
        self._file = store.open_save(game, progress)
        self.path = self._file.path
        self._last_step: float | None = time.monotonic()

    @classmethod
    def begin(cls, store: Store, game: cruel.Game, note: str = "") -> "Session":
        """Start `game`. The record of an unfinished one is kept; if it had these cards, this is a restart."""
        latest = next(store.saves(), None)
        if latest and not latest.is_unfinished:
            store.discard(latest)
        same = next(store.saves(game.start), None)
        if same and same.is_unfinished:
            progress = replace(same.progress, note=note or same.progress.note)
        else:
            progress = Progress(os.urandom(8).hex(), note, won=game.position.is_won)
        progress.whole &= not game.moves and not game.start.cards_home
        session = cls(store, game, progress)
        session._file.write()
        return session

    @classmethod
    def resume(cls, store: Store, save: Save) -> "Session":
        session = cls(store, save.game, save.progress)
        if session._file.write():
            store.discard(save)
        return session

    @property
    def position(self) -> cruel.Position:
        return self.game.position

    @property
    def is_timed(self) -> bool:
        return self._last_step is not None and not self.progress.won

    @property
    def seconds(self) -> float:
        if self._last_step is None or self.progress.won:
            return self.progress.seconds
        return self.progress.seconds + min(time.monotonic() - self._last_step, _LONGEST_THOUGHT)

    def run_clock(self, is_running: bool) -> None:
        self.progress.seconds, self._last_step = self.seconds, time.monotonic() if is_running else None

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
        """Undo all but the first `moves`. They can be redone, and the line is kept for review."""
        self.follow(self.game.moves[:moves])

    def follow(self, line: tuple[cruel.Move, ...]) -> None:
        """Stand at the end of `line`. The one that was played is kept, unless this goes on from it."""
        played = self.game.moves
        shared = next(
            (index for index, (one, other) in enumerate(zip(played, line, strict=False)) if one != other),
            min(len(played), len(line)),
        )
        if is_kept := shared < len(played) <= _LONGEST_LINE_KEPT:
            text = " ".join(map(str, played))
            self.progress.lines = (text, *(old for old in self.progress.lines if old != text))[:_LINES_KEPT]
        self._travel(shared - self.moves)
        for move in line[shared:]:
            self.play(move)
        if is_kept:
            self._rewrite()

    def note_help(self, kind: Literal["verdict", "moves"], verdict: cruel.Verdict) -> None:
        """The solver has told the player of this game. This alone decides whether that assists a win.

        An unknown is no help, and a verdict before the first move says no more than a winnable deal promises.
        """
        if verdict is cruel.Verdict.UNKNOWN or (kind == "verdict" and not self.moves):
            return
        if not self.progress.assisted and not self.progress.won:
            self.progress.assisted = self.progress.played = True
            self._store_result()
            self._rewrite()

    def note_grade(self, difficulty: cruel.Difficulty | None = None, par: int | None = None) -> None:
        progress = self.progress
        progress.difficulty = difficulty.value if difficulty else progress.difficulty
        progress.par = progress.par if par is None else par
        if progress.played:
            self._store_result()
        self._rewrite()

    def save(self) -> None:
        step, self._unsaved = self._unsaved, None
        if step is not None:
            self._store.catch_up()
            self._file.record(step)

    def close(self) -> None:
        self.save()
        self.run_clock(False)
        self._store.close_save(self._file)

    def _rewrite(self) -> None:
        self._unsaved = None
        self._file.write()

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

    def _took(self, step: Step) -> None:
        self.run_clock(True)
        progress, is_won = self.progress, self.position.is_won
        if progress.won or (progress.played and not is_won):
            self._unsaved = step
            return
        progress.played, progress.won = True, is_won
        progress.assisted |= is_won and self._was_won_or_shown()
        # The result goes first: if a kill comes between the two, the move is played again and counts once.
        self._store_result()
        self._rewrite()

    def _was_won_or_shown(self) -> bool:
        own = result_of(self.game, self.progress)
        return any(
            (other.won or other.assisted)
            and other.rules == own.rules
            and (other.deal == own.deal if other.deal and own.deal else other.start == own.start)
            for other in self._store.results()
        )

    def _store_result(self) -> None:
        progress, result = self.progress, result_of(self.game, self.progress)
        if progress.won and progress.whole:
            result = result._replace(
                seconds=round(progress.seconds, 1), moves=self.moves, redeals=self.redeals
            )
        self._store.add_result(progress.id, result)


def result_of(game: cruel.Game, progress: Progress) -> Result:
    kind, _, day = progress.note.partition(" ")
    return Result(
        str(game.start.rules),
        game.deal,
        time.time(),
        progress.won,
        progress.assisted,
        par=progress.par,
        difficulty=progress.difficulty,
        daily=day if kind == DAILY else None,
        start=fingerprint(game.start),
    )
