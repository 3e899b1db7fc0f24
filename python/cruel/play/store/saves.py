"""Games in progress, saved after every step.

Each window writes only to a file whose name it made up, so two can never write to the same one. A save is
an ordinary saved game with one more key. Rewriting a very long game after every move would cost the square
of its length, so its steps go to a journal beside it, which is folded in whenever it grows as long.
"""

import json
import os
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from types import NoneType

import cruel
from cruel._support.files import read_limited
from cruel.play.store.folder import Folder, field, versioned

_FORMAT, _VERSION = "cruel-progress", 1
_GAME_FORMAT, _GAME_VERSION = "cruel-game", 1
_LONG_GAME = 500

# A move's text, or how many moves to redo (undo, if negative).
Step = str | int


@dataclass
class Progress:
    """What a game has beside its moves. It is `whole` if every move from a full deal was played here.

    `lines` were played and then taken back, and are kept for review. `par` is the fewest redeals that win.
    """

    id: str
    note: str = ""
    seconds: float = 0.0
    whole: bool = True
    played: bool = False
    assisted: bool = False
    won: bool = False
    difficulty: str | None = None
    par: int | None = None
    lines: tuple[str, ...] = ()


@dataclass
class Save:
    game: cruel.Game
    progress: Progress
    path: Path
    journal: Path
    stamp: int
    journal_bytes: int = 0

    @property
    def is_unfinished(self) -> bool:
        return self.progress.played and not self.progress.won and not self.game.position.is_won


class SaveFile:
    """Where one window keeps one game."""

    def __init__(self, folder: Folder, game: cruel.Game, progress: Progress) -> None:
        self._folder, self._game, self._progress = folder, game, progress
        name = f"{time.time_ns():x}{os.urandom(2).hex()}-{fingerprint(game.start)}.json"
        self.path = folder.path / "games" / name
        self._revision = self._journal_room = 0
        self._is_sound = False

    def write(self) -> bool:
        data = self._game.to_dict()
        extra = {"format": _FORMAT, "version": _VERSION, "revision": self._revision + 1}
        length = len(data["moves"]) + len(data["undone"])
        self._journal_room = length if length > _LONG_GAME else 0
        self._is_sound = self._folder.write(self.path, {**data, "progress": extra | asdict(self._progress)})
        if self._is_sound:
            self._folder.remove(_journal(self.path, self._revision))
            self._revision += 1
        return self._is_sound

    def record(self, step: Step) -> None:
        """Store a step that the game has just taken."""
        # Another window takes the file away when it resumes this game.
        if not self._journal_room or (self._is_sound and not os.path.exists(self.path)):  # noqa: PTH110
            self.write()
            return
        self._journal_room -= 1
        # After one failure the journal has a gap, and nothing more is kept until the next rewrite.
        line = [step, round(self._progress.seconds, 1)]
        self._is_sound = self._is_sound and self._folder.append(_journal(self.path, self._revision), line)

    def close(self) -> bool:
        """Whether all that is worth keeping is kept, here or by the window that took the game."""
        was_taken = self._is_sound and not os.path.exists(self.path)  # noqa: PTH110
        return was_taken or self.write() or not self._progress.played


def saves(folder: Folder, start: cruel.Position | None = None) -> Iterator[Save]:
    """The saved games, or those begun from `start`, the latest first. Each is read when it is reached."""
    ending = "" if start is None else fingerprint(start)
    stamped = [(_stamp(path), path) for path in folder.documents("games") if path.stem.endswith(ending)]
    for stamp, path in sorted(stamped, reverse=True):
        save = folder.read(path, partial(_parse, folder, path, stamp))
        if save and start in (None, save.game.start):
            yield save


def discard(folder: Folder, save: Save) -> None:
    """Remove a save, unless another window has played on in it since it was read."""
    if (_stamp(save.path), _size(save.journal)) == (save.stamp, save.journal_bytes):
        folder.remove(save.path, save.journal)


def fingerprint(start: cruel.Position) -> str:
    return f"{zlib.crc32(f'{start} {start.rules}'.encode()):08x}"


def _journal(path: Path, revision: int) -> Path:
    return path.with_suffix(f".{revision}.journal")


def _stamp(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _parse(folder: Folder, path: Path, stamp: int, document: object) -> Save:
    data = versioned(versioned(document, _GAME_FORMAT, _GAME_VERSION).get("progress"), _FORMAT, _VERSION)
    progress = Progress(
        field(data, "id", str),
        field(data, "note", str),
        field(data, "seconds", int, float),
        **{flag: field(data, flag, bool) for flag in ("whole", "played", "assisted", "won")},
        difficulty=field(data, "difficulty", str, NoneType),
        par=field(data, "par", int, NoneType),
        lines=tuple(
            field({"lines": line}, "lines", str) for line in field({"lines": []} | data, "lines", list)
        ),
    )
    if not re.fullmatch(r"[ -~]{0,40}", progress.note):
        raise ValueError("its 'note' is not a few plain words")
    if not re.fullmatch(r"[0-9a-f]{16}", progress.id):  # it names the game's result file
        raise ValueError("its 'id' is not 16 hexadecimal digits")
    journal = _journal(path, field(data, "revision", int))
    save = Save(cruel.Game.from_dict(document), progress, path, journal, stamp)
    try:
        _replay(save, steps := read_limited(journal))
        save.journal_bytes = len(steps)
    except FileNotFoundError:
        pass
    except (ValueError, TypeError, RecursionError) as error:
        folder.set_aside(journal, str(error))
    return save


def _replay(save: Save, journal: bytes) -> None:
    # What follows the last line break was cut short by a kill.
    for line in journal.split(b"\n")[:-1]:
        step, seconds = json.loads(line)
        save.progress.seconds = field({"seconds": seconds}, "seconds", int, float)
        if isinstance(step, str):
            save.game.play(step)
            continue
        for _ in range(abs(step)):
            if not (save.game.undo() if step < 0 else save.game.redo()):
                raise ValueError("it undoes or redoes more moves than the game has")
