"""Reads and writes the small files that users keep.

A file is first written under a temporary name, and then renamed. That temporary file is its *draft*.
"""

import errno
import json
import os
import re
import stat
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from cruel._core import CruelError, FormatError

MAX_FILE_BYTES = 32 * 2**20
_FIRST_READ_BYTES = 2**14
_DRAFT_NAME = re.compile(r"\.[0-9a-f]{16}\.tmp")
# Windows will not replace a file that a reader or a virus scanner has open. It then gives one of these
# error codes, which mean "access denied" and "in use".
_HELD_OPEN_ERRORS = (5, 32)
_SECONDS_BEFORE_RETRIES = (0.0, 0.01, 0.03, 0.1, 0.3)


def read_saved_json(content: str | bytes) -> Any:
    """Parse what should be the JSON of a saved game. Raises `FormatError` if it is not JSON at all."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this is not a saved game, or it is damaged: {error}") from None


def refuse_newer(what: str, version: object, known: int) -> None:
    """Raise `FormatError` if the format `version` of some stored data is later than the `known` one."""
    if type(version) is int and version > known:
        raise FormatError(
            f"{what} has format version {version}, from a newer cruel; this one reads up to {known}"
        )


def read_limited(path: str | os.PathLike[str], most_bytes: int = MAX_FILE_BYTES) -> bytes:
    """Read a whole file, or raise `CruelError` if it has more than `most_bytes`."""
    with open(os.fspath(path), "rb") as file:  # noqa: PTH123 (a Path costs as much as reading a small file)
        # A read allocates all the bytes that it asks for, which is slow, so the first one asks for few.
        data = file.read(_FIRST_READ_BYTES)
        may_have_more = len(data) == _FIRST_READ_BYTES
        if may_have_more and len(data) <= most_bytes:
            data += file.read(most_bytes + 1 - len(data))
    if len(data) > most_bytes:
        raise CruelError(f"{os.fspath(path)!r} is larger than the limit of {most_bytes // 2**20} MiB")
    return data


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a file so that it always holds the whole old content or the whole new, even after a crash.

    A link is followed, a file keeps its permissions, and a pipe or a device is written to, not replaced.
    """
    file = Path(path)
    try:
        mode = file.stat().st_mode if file.exists() else None
        if mode is not None and not stat.S_ISREG(mode):
            file.write_bytes(data)
        elif mode is not None and not os.access(file, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        else:
            _replace_with_retries(Path(os.path.realpath(file)), data, mode)
    except OSError as error:
        # The error must name the path that the caller gave, and not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left in a folder.

    This is safe while another process is writing, because a writer that loses its draft tries again.
    """
    with suppress(OSError):
        for name in filter(_DRAFT_NAME.fullmatch, os.listdir(folder)):  # noqa: PTH208 (quicker than Paths)
            with suppress(OSError):
                (folder / name).unlink()


def _replace_with_retries(target: Path, data: bytes, mode: int | None) -> None:
    for pause in _SECONDS_BEFORE_RETRIES:
        try:
            return _replace(target, data, mode)
        except OSError as error:
            # Only a rename's error has a `filename2`. If the rename finds no file, `clear_drafts` took it.
            draft_was_cleared = isinstance(error, FileNotFoundError) and error.filename2 is not None
            is_held_open = getattr(error, "winerror", None) in _HELD_OPEN_ERRORS
            if not (draft_was_cleared or is_held_open):
                raise
        time.sleep(pause)
    return _replace(target, data, mode)


def _replace(target: Path, data: bytes, mode: int | None) -> None:
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                # Some file systems have no permissions to set.
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
