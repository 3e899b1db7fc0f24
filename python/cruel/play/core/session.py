"""A session: one game while the player has it open. It is timed, saved, and counted in the statistics."""

import time
from pathlib import Path

from msgspec.structs import replace

import cruel
from cruel import Move, Verdict
from cruel.play.store import PlayedLines, Progress, Result, SaveFile, Step, Store, fingerprint

# After this many seconds without a move the player has walked away, and the clock counts no further.
_LONGEST_PAUSE = 300.0
# A line of play that the player takes back is kept for review, up to this many lines of this many moves.
_MOST_LINES_KEPT = 9
_LONGEST_LINE_KEPT = 2000
# A script's lines wait in memory until its game is closed. Only this many of the latest are kept.
_MOST_LINES_SEARCHED = 100
# A `Step` is a move's text, or a number of moves to redo. A negative number undoes that many.
_UNDO_STEP = -1
_REDO_STEP = 1


class Session:
    """Every change to the open game goes through here.

    A step is a move, an undo or a redo. A disk can be slow, so a step is not stored until the front end has
    drawn it and `save` is called. The next step stores it in any case, so a kill loses one step at most.
    """

    def __init__(self, store: Store, game: cruel.Game, progress: Progress, file: SaveFile) -> None:
        self.game = game
        self.progress = progress
        #: How many moves stand played, and how many of those are redeals. Undone moves do not count.
        self.move_count = len(game.moves)
        self.redeal_count = sum(move.is_redeal for move in game.moves)
        self._store = store
        self._file = file
        self._unsaved_step: Step | None = None
        #: The lines that have been played and not yet handed in to be searched for mistakes, each as text.
        self._unsearched_lines: list[str] = []
        #: Whether a move has been played since the game's own line was last remembered.
        self._has_new_moves = False
        #: When the time was last added to `progress.seconds`. It is None while the clock is stopped.
        self._clock_started: float | None = time.monotonic()

    @property
    def position(self) -> cruel.Position:
        return self.game.position

    @property
    def path(self) -> Path:
        return self._file.path

    # The clock

    @property
    def is_clock_running(self) -> bool:
        return self._clock_started is not None and not self.progress.won

    @property
    def seconds(self) -> float:
        """The time played so far."""
        if self._clock_started is None or self.progress.won:
            return self.progress.seconds
        return self.progress.seconds + min(time.monotonic() - self._clock_started, _LONGEST_PAUSE)

    def start_clock(self) -> None:
        self.progress.seconds = self.seconds
        self._clock_started = time.monotonic()

    def stop_clock(self) -> None:
        self.progress.seconds = self.seconds
        self._clock_started = None

    # Moves

    def play(self, move: Move) -> None:
        self.save()
        self.game.play(move)
        self._has_new_moves = True
        self._count(move, +1)
        self._note_step(str(move))

    def undo(self) -> Move | None:
        """Takes back the last move and returns it, or None if there is none."""
        self.save()
        # In a very long game this would slow down every undo.
        if self.move_count <= _LONGEST_LINE_KEPT:
            self._remember_line()
        move = self.game.undo()
        if move:
            self._count(move, -1)
            self._note_step(_UNDO_STEP)
        return move

    def redo(self) -> Move | None:
        """Plays again the last move undone and returns it, or None if there is none."""
        self.save()
        move = self.game.redo()
        if move:
            self._count(move, +1)
            self._note_step(_REDO_STEP)
        return move

    def go_back_to(self, move_count: int) -> None:
        """Undoes all but the first moves. The rest can be redone, and the line is kept for review."""
        self.switch_to_line(self.game.moves[:move_count])

    def switch_to_line(self, line: tuple[Move, ...]) -> None:
        """Makes `line` the moves of the game. If that undoes any move, the old line is kept for review."""
        played = self.game.moves
        shared = _shared_length(played, line)
        undone = played[shared:]
        if undone:
            self.save()
            self._remember_line()
            for move in undone:
                self.game.undo()
                self._count(move, -1)
            self._note_step(-len(undone))
        for move in line[shared:]:
            self.play(move)
        if undone and len(played) <= _LONGEST_LINE_KEPT:
            self._keep_line(played)

    # What the solver has said

    def note_verdict_told(self, verdict: Verdict) -> None:
        """Records that the player was told whether the game can still be won.

        Before the first move that is no help, since a new deal is promised to be winnable anyway.
        """
        if verdict is not Verdict.UNKNOWN and self.move_count > 0:
            self.note_help()

    def note_hint_told(self, hint: cruel.Hint) -> None:
        if hint.verdict is not Verdict.UNKNOWN:
            self.note_help()

    def note_review_told(self, review: cruel.Review) -> None:
        """Records that the player was shown a review. It helps unless the solver decided nothing at all."""
        if review.verdict is not Verdict.UNKNOWN or review.last_winnable is not None:
            self.note_help()

    def note_help(self) -> None:
        """Makes a win of this game an assisted one, unless the game has already been won."""
        # Help also makes a game `played`, which means that it counts in the statistics even without a move.
        is_already_noted = self.progress.assisted and self.progress.played
        if not is_already_noted and not self.progress.won:
            self.progress.assisted = True
            self.progress.played = True
            self._store_progress()

    def note_difficulty(self, difficulty: cruel.Difficulty) -> None:
        self.progress.difficulty = difficulty
        self._store_progress()

    def note_par(self, par: int) -> None:
        self.progress.par = par
        self._store_progress()

    # Storing

    def save(self) -> None:
        """Stores the last step, if it has not been stored."""
        if self._unsaved_step is not None:
            step = self._unsaved_step
            self._unsaved_step = None
            self._store.catch_up()
            self._file.record(step)

    def hand_in_lines(self) -> None:
        """Stores the lines that have been played, so that they are searched for mistakes."""
        # A line that wins has no mistake in it.
        if not self.position.is_won:
            self._remember_line()
        self.hand_in_taken_back_lines()

    def hand_in_taken_back_lines(self) -> None:
        """Stores only the lines that have been undone or restarted, which a kill would otherwise lose."""
        if self._unsearched_lines:
            self._store.lines.add(PlayedLines.of(self.progress.id, self.game, tuple(self._unsearched_lines)))
            self._unsearched_lines = []

    def close(self) -> None:
        self.save()
        self.stop_clock()
        self.hand_in_lines()
        self.progress.is_open = False
        self._store.saves.close(self._file)
        # If another window has resumed this game, its save looks like a spare copy of ours but must stay.
        if not self._file.was_taken:
            self._discard_other_saves(only_identical=True)

    def _count(self, move: Move, change: int) -> None:
        self.move_count += change
        if move.is_redeal:
            self.redeal_count += change

    def _note_step(self, step: Step) -> None:
        """Keeps a step for `save`.

        The first step and the first win change the statistics too, so those are stored at once.
        """
        self.start_clock()  # This ends the pause that `_LONGEST_PAUSE` limits.
        progress = self.progress
        is_first_win = self.position.is_won and not progress.won
        # A game that was brought here already won never counts as played.
        is_first_step = not progress.played and not progress.won
        if not is_first_win and not is_first_step:
            self._unsaved_step = step
            return
        progress.played = True
        if is_first_win:
            progress.won = True
            progress.assisted = progress.assisted or self._was_won_or_helped_before()
        self._store_progress()
        if is_first_win:
            self._discard_other_saves(only_identical=False)

    def _was_won_or_helped_before(self) -> bool:
        """Whether any result for these cards and rules is a win, or has had the solver's help."""
        own = result_of(self.game, self.progress)
        for other in self._store.results.all():
            if other.rules != own.rules or not (other.won or other.assisted):
                continue
            # `start` is a hash of the first position. The oldest results lack it, so deals are compared by
            # name where both have one.
            is_same_deal = other.deal == own.deal if other.deal and own.deal else other.start == own.start
            if is_same_deal:
                return True
        return False

    def _remember_line(self) -> None:
        """Adds the game's own line to those that will be searched for mistakes."""
        if not self._has_new_moves:
            return
        self._has_new_moves = False
        line = " ".join(map(str, self.game.moves))
        # A line that another one continues is dropped, since the longer one has the same mistake.
        others = [other for other in self._unsearched_lines if not line.startswith(other)]
        self._unsearched_lines = [*others, line][-_MOST_LINES_SEARCHED:]

    def _keep_line(self, line: tuple[Move, ...]) -> None:
        text = " ".join(map(str, line))
        others = [other for other in self.progress.lines if other != text]
        self.progress.lines = (text, *others)[:_MOST_LINES_KEPT]
        self._write_save()

    def _discard_other_saves(self, *, only_identical: bool) -> None:
        """Removes the saves that this game left behind when its deal was begun again."""
        for save in list(self._store.saves.latest_first(self.game.start)):
            if save.progress.id != self.progress.id or save.path == self.path:
                continue
            if not only_identical or save.game.to_dict() == self.game.to_dict():
                self._store.lines.rescue(save)
                self._store.saves.discard(save)

    def _store_progress(self) -> None:
        # The result is written before the save. If a kill comes between them, the player makes the last move
        # again, and the game still counts once.
        if self.progress.played:
            result = result_of(self.game, self.progress)
            # Only a `whole` game, which was played here from all 48 cards, can set a record.
            if self.progress.won and self.progress.whole:
                seconds = round(self.progress.seconds, 1)
                result = replace(result, seconds=seconds, moves=self.move_count, redeals=self.redeal_count)
            self._store.results.add(self.progress.id, result)
        self._write_save()

    def _write_save(self) -> None:
        self._unsaved_step = None
        self._store.catch_up()
        self._file.write()


def result_of(game: cruel.Game, progress: Progress) -> Result:
    return Result(
        rules=str(game.start.rules),
        deal=game.deal,
        when=time.time(),
        won=progress.won,
        assisted=progress.assisted,
        par=progress.par,
        difficulty=progress.difficulty,
        daily=progress.daily,
        start=fingerprint(game.start),
    )


def _shared_length(one: tuple[Move, ...], other: tuple[Move, ...]) -> int:
    """How many moves two lines have in common at their start."""
    for index, (move, other_move) in enumerate(zip(one, other, strict=False)):
        if move != other_move:
            return index
    return min(len(one), len(other))
