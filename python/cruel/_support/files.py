"""Reading and writing the small files that users keep."""

import errno
import os
import re
import stat
import time
from contextlib import suppress
from pathlib import Path

from cruel._core import CruelError, FormatError

MAX_FILE_BYTES = 32 * 2**20
_FIRST_READ = 2**14
_DRAFT = re.compile(r"\.[0-9a-f]{16}\.tmp")
# Windows will not replace a file that a reader or a virus scanner has open: "access denied", or "in use".
_HELD_OPEN = (5, 32)
_PAUSES = (0.0, 0.01, 0.03, 0.1, 0.3)


def refuse_newer(what: str, version: object, known: int) -> None:
    if type(version) is int and version > known:
        raise FormatError(
            f"{what} has format version {version}, from a newer cruel; this one reads up to {known}"
        )


def read_limited(path: str | os.PathLike[str], most_bytes: int = MAX_FILE_BYTES) -> bytes:
    with open(os.fspath(path), "rb") as file:  # noqa: PTH123 (a Path costs as much as reading a small file)
        # A read sets aside all the room that it asks for, which costs far more than reading a small file.
        data = file.read(_FIRST_READ)
        if _FIRST_READ == len(data) <= most_bytes:
            data += file.read(most_bytes + 1 - _FIRST_READ)
    if len(data) > most_bytes:
        raise CruelError(f"{os.fspath(path)!r} is larger than the limit of {most_bytes // 2**20} MiB")
    return data


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """A reader, or a crash at any moment, sees the old content or the new, never a part.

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
            _replace_patiently(Path(os.path.realpath(file)), data, mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def clear_drafts(folder: Path) -> None:
    """Removes what killed writers left in `folder`. A living writer that loses its draft begins again."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):  # noqa: PTH208 (names alone are quicker)
            with suppress(OSError):
                (folder / name).unlink()


def _replace_patiently(target: Path, data: bytes, mode: int | None) -> None:
    for pause in _PAUSES:
        try:
            return _replace(target, data, mode)
        except OSError as error:
            lost_its_draft = isinstance(error, FileNotFoundError) and error.filename2 is not None
            if not lost_its_draft and getattr(error, "winerror", None) not in _HELD_OPEN:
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
