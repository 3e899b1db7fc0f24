"""Reads a subfolder of thousands of small documents quickly, from a copy of their values in one file.

That file is the index. It is only a cache: a value in the index is used only while its document's name,
modification time and size are unchanged.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

import cruel
from cruel._support.files import read_limited, write_atomically
from cruel.play.store.folder import Folder

_T = TypeVar("_T", bound=msgspec.Struct)

# With fewer new documents than this, writing the index again costs more than it saves.
_WORTH_INDEXING = 100


def read_through_index(
    folder: Folder, subfolder: str, value_type: type[_T], parse: Callable[[object], _T]
) -> dict[str, _T]:
    """The value of every usable document in `subfolder`, by the name of its file."""
    index_path = folder.path / f"{subfolder}.index"
    indexed = _read_index(index_path, value_type)
    keys = _keys_by_file_name(folder.path / subfolder)

    values = {}
    unindexed = 0
    for name, key in keys.items():
        if value := indexed.get(key):
            values[name] = value
        elif value := folder.read(folder.path / subfolder / name, parse):
            values[name] = value
            unindexed += 1

    if unindexed >= _WORTH_INDEXING:
        # The index is only a cache, so it may be left unwritten. Encoding fails for text that is not Unicode.
        with suppress(OSError, UnicodeEncodeError):
            body = msgspec.json.encode({keys[name]: value for name, value in values.items()})
            write_atomically(index_path, _first_line(value_type, body) + b"\n" + body)
    return values


def _read_index(path: Path, value_type: type[_T]) -> dict[str, _T]:
    """The values in the index, by their documents' keys. An index that cannot be trusted gives none."""
    with suppress(OSError, ValueError):
        first_line, _, body = read_limited(path).partition(b"\n")
        if first_line == _first_line(value_type, body):
            return msgspec.json.decode(body, type=dict[str, value_type])  # type: ignore[valid-type]
    return {}


def _first_line(value_type: type[msgspec.Struct], body: bytes) -> bytes:
    """The line with which a valid index begins. It holds the release, the fields and the body's checksum."""
    fields = " ".join(value_type.__struct_fields__)
    return f"{cruel.__version__} {fields} {zlib.crc32(body):08x}".encode()


def _keys_by_file_name(subfolder: Path) -> dict[str, str]:
    """A key for each document. It holds the name, time and size, so it changes when the document does."""
    keys = {}
    with suppress(OSError), ExitStack() as cleanup:
        directory: Path | int = subfolder
        # With the directory open, the system need not follow the whole path again for each document.
        if os.scandir in os.supports_fd:
            directory = os.open(subfolder, os.O_RDONLY | os.O_DIRECTORY)
            cleanup.callback(os.close, directory)
        for entry in cleanup.enter_context(os.scandir(directory)):
            name = entry.name
            if not name.endswith(".json"):
                continue
            try:
                status = entry.stat()
                keys[name] = f"{name!a} {status.st_mtime_ns} {status.st_size}"
            except OSError:
                # No index has this key, so the file will be read, and that will report the trouble.
                keys[name] = name
    return keys
