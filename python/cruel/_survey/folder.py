"""A survey's folder: its settings, its lock, and a Parquet file for each block.

A file is only ever replaced whole, by one that holds at least the same deals, and no two files can hold the
same deal. So a reader of the folder sees each deal at most once, even if the survey is killed.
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
from cruel._survey.block import BLOCK_SIZE, Block
from cruel._survey.totals import Counts

VERSION = 1
_FORMAT = "cruel-survey"
# These names begin with "_" or "." so that pandas skips the files when it reads the folder.
_SETTINGS_FILE = "_survey.json"
_LOCK_FILE = ".lock"
# Any deal number fits in this many digits, so the files sort in the order of their deals.
_NAME_DIGITS = 20


class Folder:
    """Reads and writes the blocks of a folder that `open_folder` has checked and locked."""

    def __init__(self, path: Path, settings: dict[str, object]) -> None:
        self._path = path
        self._settings = settings
        self._schema = parquet.SOLVER_SCHEMA if settings["policy"] is None else parquet.POLICY_SCHEMA

    def counts(self, start: int) -> Counts:
        """The counts of the block that begins at deal `start`. Only its file's metadata is read."""
        path = self._file(start)
        if not path.exists():
            return Counts()
        with _reporting_damage(path):
            metadata = parquet.read_metadata(path, self._schema)
            file_settings = _with_standard_rules(metadata["settings"])
            if file_settings != self._settings or metadata["block"] != str(start):
                raise ValueError("it belongs to another survey, or was renamed")
            return Counts(int(metadata["won"]), int(metadata["lost"]), int(metadata["unknown"]))

    def load(self, start: int) -> Block:
        """The block that begins at deal `start`, with any results that were saved for it."""
        block = Block(start)
        if self.counts(start).total == 0:
            return block
        path = self._file(start)
        with _reporting_damage(path):
            deals, columns = parquet.read_rows(path)
            if int(deals.min()) < start or int(deals.max()) >= start + BLOCK_SIZE:
                raise ValueError("it holds deals of another block")
        block.put(deals, columns)
        block.mark_saved()
        return block

    def load_first(self) -> Block | None:
        """The saved block with the lowest deals, or None if nothing has been saved."""
        first_file = min(self._path.glob("[0-9]" * _NAME_DIGITS + ".parquet"), default=None)
        return None if first_file is None else self.load(int(first_file.stem))

    def save(self, block: Block) -> None:
        """Replaces the block's file with one that holds all its results so far."""
        deals, columns = block.results()
        metadata = {"block": str(block.start), "settings": self._settings, **Counts.of(columns)._asdict()}
        _write(self._file(block.start), parquet.encode(self._schema, deals, columns, metadata))
        block.mark_saved()

    def _file(self, start: int) -> Path:
        return self._path / f"{start:0{_NAME_DIGITS}}.parquet"


@contextmanager
def open_folder(path: Path, settings: dict[str, object]) -> Iterator[Folder]:
    """Makes or reopens a survey's folder, and keeps other surveys out of it while it is open.

    Raises, without touching it, if the folder holds anything but a survey with these settings.
    """
    _check_for_survey(path, settings)
    path.mkdir(parents=True, exist_ok=True)
    with _locked(path):
        # The folder is checked again, because another survey may have come and gone before we had the lock.
        holds_survey = _check_for_survey(path, settings)
        if not holds_survey:
            content = {"format": _FORMAT, "version": VERSION, "settings": settings}
            _write(path / _SETTINGS_FILE, f"{json.dumps(content, indent=2)}\n".encode())
        clear_drafts(path)  # These are the temporary files that a killed survey left.
        yield Folder(path, settings)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Holds the folder's lock. If it cannot be had at once, this raises an error that says why."""
    lock = filelock.FileLock(path / _LOCK_FILE)
    try:
        lock.acquire(blocking=False)
    except (OSError, NotImplementedError) as error:
        # Some versions of filelock report a file system without locks as a lock that someone else holds,
        # so we ask the system ourselves.
        if cause := _why_locks_fail(path / _LOCK_FILE):
            raise CruelError(
                f"the file system of {str(path)!r} cannot lock files ({cause}), so a second survey could not "
                "be kept out: choose a folder on a local disk, or mount this one with flock"
            ) from None
        if isinstance(error, filelock.Timeout):
            raise CruelError(f"another survey is writing to {str(path)!r}: wait for it, or stop it") from None
        raise
    try:
        yield
    finally:
        lock.release()


def _why_locks_fail(path: Path) -> str | None:
    """The system's reason why this file cannot be locked, or None if locks work here."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), path.open("ab+") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError as error:
                is_held_by_another = error.errno in (errno.EAGAIN, errno.EACCES)
                if not is_held_by_another:
                    return error.strerror
    return None


def _check_for_survey(path: Path, settings: dict[str, object]) -> bool:
    """Returns True if `path` holds a survey with these settings, and False if it is absent or empty.

    Raises if it holds anything else. Hidden files do not count.
    """
    if not path.exists():
        return False
    if not path.is_dir():
        raise CruelError(f"{str(path)!r} is a file, and a survey needs a folder")
    if (path / _SETTINGS_FILE).exists():
        _refuse_other_settings(path, settings)
        return True
    for entry in path.iterdir():
        # The settings file can appear here if another survey has just begun.
        if not entry.name.startswith(".") and entry.name != _SETTINGS_FILE:
            raise CruelError(f"{str(path)!r} is not empty and has no {_SETTINGS_FILE}: choose a new folder")
    return False


def _refuse_other_settings(path: Path, settings: dict[str, object]) -> None:
    """Raises unless the survey in the folder `path` was made with these settings."""
    stored = _read_settings(path / _SETTINGS_FILE)
    if stored.get("numbering") != settings.get("numbering"):
        raise CruelError(f"the survey in {str(path)!r} numbers its deals in another way: choose a new folder")
    differing = [name for name in settings if name in stored and stored[name] != settings[name]]
    if differing:
        old = " and ".join(_setting_in_words(name, stored[name]) for name in differing)
        new = " and ".join(_setting_in_words(name, settings[name]) for name in differing)
        advice = "give the same settings, or choose a new folder"
        if set(differing) <= {"node_limit", "time_limit"}:
            advice += "; to go back to its unknowns, keep its limits and add a retry"
        raise CruelError(f"the survey in {str(path)!r} was made with {old}, not {new}: {advice}")
    if stored.keys() != settings.keys():
        raise FormatError(f"{str(path / _SETTINGS_FILE)!r} is damaged: it should set {', '.join(settings)}")


def _read_settings(path: Path) -> dict[str, object]:
    data = read_limited(path)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{str(path)!r} is damaged: {error}") from None
    damaged = FormatError(f"{str(path)!r} is damaged: it does not hold the settings of a survey")
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise damaged
    refuse_newer(f"the survey in {str(path.parent)!r}", content.get("version"), VERSION)
    settings = content.get("settings")
    has_rules = isinstance(settings, dict) and isinstance(settings.get("rules"), str)
    if content.get("version") != VERSION or not has_rules:
        raise damaged
    try:
        return _with_standard_rules(content["settings"])
    except CruelError:
        raise damaged from None


def _with_standard_rules(settings: dict[str, Any]) -> dict[str, object]:
    """The settings with their rules spelt as this version prints them, so that equal rules compare equal."""
    return settings | {"rules": str(Rules.parse(settings["rules"]))}


def _setting_in_words(name: str, value: object) -> str:
    """Describes a setting for an error, as in "node limit 500" or "the default time limit"."""
    words = name.replace("_", " ")
    if value is not None:
        return f"{words} {value!r}"
    if name == "policy":
        return "the solver"
    return f"the default {words}"


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    """Turns any error that bad contents can cause, while the file `path` is read, into a `FormatError`."""
    try:
        yield
    except (KeyError, TypeError, ValueError, OSError, NotImplementedError) as error:
        # Arrow reports bad bytes as an OSError without a number. One with a number comes from the system.
        if isinstance(error, OSError) and error.errno:
            raise
        raise FormatError(
            f"{str(path)!r} is damaged ({str(error).strip()!r}): delete it, and its deals will be done again"
        ) from None


def _write(path: Path, data: bytes) -> None:
    """Replaces a file whole. If that fails, the error tells the user that the survey can be resumed."""
    try:
        write_atomically(path, data)
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else error.strerror
        message = f"{cause}; what was saved is intact, and the same survey resumes from there"
        raise OSError(error.errno, message, str(path.parent)) from None
