"""Reading and writing the small files that users keep."""

import os
from pathlib import Path

from cruel._core import CruelError, FormatError

MAX_FILE_BYTES = 32 * 2**20


def refuse_newer(what: str, version: object, known: int) -> None:
    if type(version) is int and version > known:
        raise FormatError(
            f"{what} has format version {version}, from a newer cruel; this one reads up to {known}"
        )


def read_limited(path: str | os.PathLike[str]) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise CruelError(f"{os.fspath(path)!r} is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    return data


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """A reader, or a crash at any moment, sees the old content or the new, never a part."""
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
