"""Games in progress, saved after every step.

A save is an ordinary saved game with one more key, "progress". Each *window*, which is one running copy of
the game, writes only to a file whose name it made up. So two windows never write to the same file.

If a very long game were rewritten after every move, the total time would grow as the square of its length. So
the steps of such a game are appended to a *journal*, which is a second file beside the save. The save is
rewritten once the journal has as many steps as the save has moves.
"""

import datetime
import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec

import cruel
from cruel._support.files import read_limited
from cruel.play.store.folder import Folder
from cruel.play.store.formats import Count, Format, GameId, Seconds

_GAME_FORMAT = Format("cruel-game", version=1)
_PROGRESS_FORMAT = Format("cruel-progress", version=1)
# A game with more moves than this has a journal.
_LONG_GAME = 500

#: One change to a game: the text of a move, or a number of moves to redo (or to undo, if it is negative).
Step = str | int


class Progress(msgspec.Struct):
    """What is kept about a game beside its moves."""

    id: GameId
    #: How the deal was chosen, in up to 40 printable ASCII characters, such as "hard". The title shows it.
    note: Annotated[str, msgspec.Meta(pattern=r"\A[ -~]{0,40}\Z")] = ""
    seconds: Seconds = 0.0
    #: Whether every move from all 48 cards was played here. Only such a game can set a record.
    whole: bool = True
    #: Whether the game counts in the statistics. It does once a move is made or help is taken.
    played: bool = False
    assisted: bool = False
    #: Whether the game has ever been won, even if the win was undone.
    won: bool = False
    difficulty: cruel.Difficulty | None = None
    #: The fewest redeals that win the deal, where that is proven.
    par: Count | None = None
    #: Lines of play that were taken back, the latest first. They are kept for review.
    lines: tuple[str, ...] = ()
    #: The day whose daily deal this is.
    daily: datetime.date | None = None
    #: Whether a window has the game open. It is None in a save from a release that did not record this.
    is_open: bool | None = None


class Save(msgspec.Struct):
    """A saved game as it was read."""

    game: cruel.Game
    progress: Progress
    path: Path
    journal: Path
    #: When the file was last written, in nanoseconds of Unix time.
    written_ns: int
    #: The journal's size when it was read. A later change shows that another window has played on.
    journal_bytes: int = 0

    @property
    def is_unfinished(self) -> bool:
        return self.progress.played and not self.progress.won and not self.game.position.is_won

    @property
    def may_hold_unsearched_lines(self) -> bool:
        """Closing a game hands in its lines. A window that was killed did not, nor did an old release."""
        was_closed = self.progress.is_open is False
        return self.progress.played and not was_closed


class SaveFile:
    """The file in which this window keeps one game.

    A resumed game moves to a new file. The save that it `replaces` is removed once the new one is written.
    """

    def __init__(self, folder: Folder, game: cruel.Game, progress: Progress, replaces: Save | None) -> None:
        window_token = f"{time.time_ns():x}{os.urandom(2).hex()}"
        self.path = folder.path / "games" / f"{window_token}-{fingerprint(game.start)}.json"
        self.replaces = replaces
        #: Whether the disk lacks something that this file should hold.
        self.is_owed = True
        self._folder = folder
        self._game = game
        self._progress = progress
        self._changed_ns = time.time_ns()
        #: How many times the file has been written. Each revision has a journal of its own.
        self._revision = 0
        #: How many more steps may go to the journal before the file is rewritten.
        self._journal_room = 0

    @property
    def was_taken(self) -> bool:
        """Whether another window has resumed this game, which takes the file away."""
        return not self.is_owed and not os.path.exists(self.path)  # noqa: PTH110 (Path.exists can raise)

    def as_save(self) -> Save:
        """The game as it would be read back if every write had worked."""
        return Save(self._game, self._progress, self.path, self._journal, self._changed_ns)

    def write(self) -> None:
        """Writes the whole game, which makes it the latest one."""
        self._changed_ns = time.time_ns()
        self.catch_up()

    def catch_up(self) -> None:
        """Writes the whole game, and dates the file to the game's last change and not to this write."""
        document = self._game.to_dict()
        document["progress"] = _PROGRESS_FORMAT.document(self._progress) | {"revision": self._revision + 1}
        length = len(document["moves"]) + len(document["undone"])
        self._journal_room = length if length > _LONG_GAME else 0
        self.is_owed = not self._folder.write(self.path, document)
        if self.is_owed:
            return
        # Games are listed by the times of their files, so a write that comes late must not change the order.
        with suppress(OSError):
            os.utime(self.path, ns=(self._changed_ns, self._changed_ns))
        self._folder.remove(self._journal)
        self._revision += 1
        if self.replaces:
            _remove_if_unchanged(self._folder, self.replaces)
            self.replaces = None

    def record(self, step: Step) -> None:
        """Stores a step that the game has just taken."""
        if self._journal_room == 0 or self.was_taken:
            self.write()
            return
        self._journal_room -= 1
        # Once a step is missing from the journal, later steps would make no sense there.
        if not self.is_owed:
            line = [step, round(self._progress.seconds, 1)]
            self.is_owed = not self._folder.append(self._journal, line)

    @property
    def _journal(self) -> Path:
        return _journal_path(self.path, self._revision)


class Saves:
    """All the saved games, including those that could not be written and so are only in memory."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._open_files: dict[Path, SaveFile] = {}
        #: The files of games that this window has left, and that it has not yet been able to write.
        self._owed_files: dict[Path, SaveFile] = {}

    def latest_first(self, start: cruel.Position | None = None) -> Iterator[Save]:
        """The saved games, or only those begun from `start`. A file is not read until it is reached."""
        own_files = self._open_files | self._owed_files
        unwritten = {path: file.as_save() for path, file in own_files.items() if file.is_owed}
        replaced = {file.replaces.path for file in own_files.values() if file.replaces}
        name_ending = "" if start is None else fingerprint(start)

        paths = {*self._folder.list_documents("games"), *unwritten} - replaced
        times = {
            path: unwritten[path].written_ns if path in unwritten else _written_ns(path)
            for path in paths
            if path.stem.endswith(name_ending)
        }
        for path in sorted(times, key=lambda path: (times[path], path), reverse=True):
            save = unwritten.get(path) or self._folder.read(path, partial(self._read_save, path, times[path]))
            if save and (start is None or save.game.start == start):
                yield save

    def is_open_here(self, save: Save) -> bool:
        return save.path in self._open_files

    def create(self, game: cruel.Game, progress: Progress, replaces: Save | None = None) -> SaveFile:
        """Begins to keep a game in a new file."""
        file = SaveFile(self._folder, game, progress, replaces)
        self._open_files[file.path] = file
        file.write()
        return file

    def resume(self, save: Save) -> SaveFile:
        """Goes on keeping a saved game, in a file that belongs to this window."""
        if file := self._owed_files.pop(save.path, None):
            self._open_files[file.path] = file
            file.write()
            return file
        return self.create(save.game, save.progress, replaces=save)

    def close(self, file: SaveFile) -> None:
        """Writes a game's file for the last time. The file then holds the steps that were in its journal."""
        self._open_files.pop(file.path, None)
        if not file.was_taken:
            file.write()
        if file.is_owed:
            self._owed_files[file.path] = file

    def discard(self, save: Save) -> None:
        """Removes a save, unless another window has played on in it since it was read."""
        if file := self._owed_files.pop(save.path, None):
            self._folder.remove(save.path, save.journal)
            if file.replaces:
                _remove_if_unchanged(self._folder, file.replaces)
        else:
            _remove_if_unchanged(self._folder, save)

    def catch_up(self) -> None:
        for path, file in list(self._owed_files.items()):
            file.catch_up()
            if not file.is_owed:
                del self._owed_files[path]

    def _read_save(self, path: Path, written_ns: int, document: Any) -> Save:
        _GAME_FORMAT.check(document)
        stored_progress = document.get("progress")
        progress = _PROGRESS_FORMAT.read(stored_progress, Progress)
        if "daily" not in stored_progress:
            progress.daily = _day_in_note(progress.note)
        revision = msgspec.convert(stored_progress.get("revision"), Count)
        journal = _journal_path(path, revision)
        save = Save(cruel.Game.from_dict(document), progress, path, journal, written_ns)
        try:
            _replay_journal(save)
        except FileNotFoundError:
            pass
        except (ValueError, RecursionError) as error:
            self._folder.set_aside(journal, str(error))
        return save


def fingerprint(start: cruel.Position) -> str:
    """Eight hexadecimal digits that stand for a first position. Different positions seldom share them."""
    text = f"{start} {start.rules}"
    return f"{zlib.crc32(text.encode()):08x}"


def _day_in_note(note: str) -> datetime.date | None:
    """The day in a note such as "daily 2026-12-25". Old saves have no key "daily", and only this note."""
    if note.startswith("daily "):
        return datetime.date.fromisoformat(note.removeprefix("daily "))
    return None


def _replay_journal(save: Save) -> None:
    """Applies the steps in a save's journal to its game."""
    content = read_limited(save.journal)
    # Anything after the last line break is a line that a kill cut short.
    *lines, _ = content.split(b"\n")
    for line in lines:
        step, seconds = msgspec.convert(json.loads(line), tuple[Step, Seconds])
        save.progress.seconds = seconds
        if isinstance(step, str):
            save.game.play(step)
            continue
        undo_or_redo = save.game.undo if step < 0 else save.game.redo
        for _ in range(abs(step)):
            if undo_or_redo() is None:
                raise ValueError("it undoes or redoes more moves than the game has")
    save.journal_bytes = len(content)


def _remove_if_unchanged(folder: Folder, save: Save) -> None:
    if _written_ns(save.path) == save.written_ns and _size(save.journal) == save.journal_bytes:
        folder.remove(save.path, save.journal)


def _journal_path(path: Path, revision: int) -> Path:
    return path.with_suffix(f".{revision}.journal")


def _written_ns(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0
