"""A survey's folder: its settings, its lock, and a Parquet file for each block.

A file is only ever replaced whole, by one that holds at least the same deals, and no two files can hold the
same deal. So at every moment, whatever is killed, a reader of the folder sees each deal at most once.
"""

from __future__ import annotations

import errno
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from cruel._core import CruelError, FormatError, Rules
from cruel._support.files import clear_drafts, read_limited, refuse_newer, write_atomically
from cruel._survey import parquet
from cruel._survey.block import BLOCK, Block
from cruel._survey.tally import Counts

VERSION = 1
_FORMAT = "cruel-survey"
# pandas passes over the files whose names begin with "_" or ".".
_SETTINGS = "_survey.json"
_LOCK = ".lock"


class Folder:
    def __init__(self, path: Path, settings: dict[str, object]) -> None:
        self._path = path
        self._settings = settings
        self._schema = parquet.SOLVED if settings["policy"] is None else parquet.PLAYED

    def counts(self, first: int) -> Counts:
        """The counts of the block that starts at deal `first`, without reading its rows."""
        if not (path := self._file(first)).exists():
            return Counts()
        with _reading(path):
            note = parquet.read_note(path, self._schema)
            if _as_values(note["settings"]) != self._settings or note["block"] != str(first):
                raise ValueError("it belongs to another survey, or was renamed")
            return Counts(*(int(note[name]) for name in Counts._fields))

    def load(self, first: int) -> Block:
        block = Block(first)
        if sum(self.counts(first)):
            with _reading(path := self._file(first)):
                deals, columns = parquet.read_rows(path)
                if not first <= int(deals.min()) <= int(deals.max()) < first + BLOCK:
                    raise ValueError("it holds deals of another block")
            block.put(deals, columns)
            block.unsaved_since = None
        return block

    def save(self, block: Block) -> None:
        deals, columns = block.known()
        note = {"block": str(block.first), "settings": self._settings, **Counts.of(columns)._asdict()}
        _write(self._file(block.first), parquet.encode(self._schema, deals, columns, note))
        block.unsaved_since = None

    def _file(self, first: int) -> Path:
        return self._path / f"{first:020}.parquet"


@contextmanager
def open_folder(path: Path, settings: dict[str, object]) -> Iterator[Folder]:
    """Makes or reopens a folder, and keeps other surveys out of it. One that is refused is not touched."""
    _is_begun(path, settings)
    path.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path / _LOCK)
    try:
        lock.acquire(blocking=False)
    except (OSError, NotImplementedError) as error:
        # Each version of filelock reports the lack of locks in its own way, some as a lock that is held.
        if cause := _lack_of_locks(path / _LOCK):
            raise CruelError(
                f"the file system of {str(path)!r} cannot lock files ({cause}), so a second survey could not "
                "be kept out: choose a folder on a local disk, or mount this one with flock"
            ) from None
        if isinstance(error, filelock.Timeout):
            raise CruelError(f"another survey is writing to {str(path)!r}: wait for it, or stop it") from None
        raise
    try:
        # Asked again, since another survey may have come and gone before the lock was ours.
        if not _is_begun(path, settings):
            content = {"format": _FORMAT, "version": VERSION, "settings": settings}
            _write(path / _SETTINGS, f"{json.dumps(content, indent=2)}\n".encode())
        clear_drafts(path)
        yield Folder(path, settings)
    finally:
        lock.release()


def _lack_of_locks(path: Path) -> str | None:
    """The system's reason, if it can lock no file here."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), path.open("ab+") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError as error:
                return None if error.errno in (errno.EAGAIN, errno.EACCES) else error.strerror
    return None


def _is_begun(path: Path, settings: dict[str, object]) -> bool:
    """Whether `path` holds a survey with these settings. Raises if it holds anything else."""
    if not path.exists():
        return False
    if not path.is_dir():
        raise CruelError(f"{str(path)!r} is a file, and a survey needs a folder")
    if not (path / _SETTINGS).exists():
        if any(not entry.name.startswith(".") and entry.name != _SETTINGS for entry in path.iterdir()):
            raise CruelError(f"{str(path)!r} is not empty and has no {_SETTINGS}: choose a new folder")
        return False
    stored = _stored_settings(path / _SETTINGS)
    if stored.get("numbering") != settings.get("numbering"):
        raise CruelError(f"the survey in {str(path)!r} numbers its deals in another way: choose a new folder")
    if differing := [name for name in settings if name in stored and stored[name] != settings[name]]:
        old, new = (
            " and ".join(_phrase(name, side[name]) for name in differing) for side in (stored, settings)
        )
        advice = "give the same settings, or choose a new folder"
        if set(differing) <= {"node_limit", "time_limit"}:
            advice += "; to go back to its unknowns, keep its limits and add a retry"
        raise CruelError(f"the survey in {str(path)!r} was made with {old}, not {new}: {advice}")
    if stored.keys() != settings.keys():
        raise FormatError(f"{str(path / _SETTINGS)!r} is damaged: it should set {', '.join(settings)}")
    return True


def _stored_settings(path: Path) -> dict[str, object]:
    data = read_limited(path)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{str(path)!r} is damaged: {error}") from None
    match content:
        case {"format": str(kind), "version": version} if kind == _FORMAT:
            refuse_newer(f"the survey in {str(path.parent)!r}", version, VERSION)
            settings = content.get("settings")
            if version == VERSION and isinstance(settings, dict) and isinstance(settings.get("rules"), str):
                with suppress(CruelError):
                    return _as_values(settings)
    raise FormatError(f"{str(path)!r} is damaged: it does not hold the settings of a survey")


def _as_values(settings: dict[str, Any]) -> dict[str, object]:
    """The same, with the rules as this version spells them."""
    return settings | {"rules": str(Rules.parse(settings["rules"]))}


def _phrase(name: str, value: object) -> str:
    if value is None:
        return "the solver" if name == "policy" else f"the default {name.replace('_', ' ')}"
    return f"{name.replace('_', ' ')} {value!r}"


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, OSError, NotImplementedError) as error:
        # Arrow reports bad bytes as an OSError without a number.
        if isinstance(error, OSError) and error.errno:
            raise
        raise FormatError(
            f"{str(path)!r} is damaged ({str(error).strip()!r}): delete it, and its deals will be done again"
        ) from None


def _write(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else error.strerror
        message = f"{cause}; what was saved is intact, and the same survey resumes from there"
        raise OSError(error.errno, message, str(path.parent)) from None
