"""Reads a subfolder of thousands of small documents quickly, by keeping a copy of their values in one file.

The documents remain the truth: a copy is used only while its document's name, time and size are unchanged.
"""

import json
import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import cruel
from cruel._support.files import read_limited, write_atomically
from cruel.play.store.folder import Folder

_T = TypeVar("_T", bound=NamedTuple)

# With fewer documents to read than this, writing the index again costs more than it saves.
_WORTH_WRITING = 100


def read_all(folder: Folder, subfolder: str, kind: type[_T], parse: Callable[[object], _T]) -> list[_T]:
    """Every sound document. `kind` is what `parse` gives, and holds only strings, numbers, flags and None."""
    path, documents = folder.path / f"{subfolder}.index", folder.path / subfolder
    known: dict[str, _T] = {}
    with suppress(OSError, ValueError):
        seal, _, body = read_limited(path).partition(b"\n")
        if seal == _seal(kind, body):
            keys, *columns = json.loads(body)
            known = dict(zip(keys, map(kind._make, zip(*columns, strict=True)), strict=True))

    values = {}
    for key, name in _listing(documents):
        if value := known.get(key) or folder.read(documents / name, parse):
            values[key] = value

    if len(values.keys() - known.keys()) >= _WORTH_WRITING:
        body = json.dumps([list(values), *zip(*values.values(), strict=True)], separators=(",", ":")).encode()
        with suppress(OSError):
            write_atomically(path, _seal(kind, body) + b"\n" + body)
    return list(values.values())


def _seal(kind: type[NamedTuple], body: bytes) -> bytes:
    """Tells an index that is damaged, or that has other fields, from one whose values need no checking."""
    return f"{cruel.__version__} {kind._fields} {zlib.crc32(body):08x}".encode()


def _listing(documents: Path) -> list[tuple[str, str]]:
    """Each document's key, which changes when the document does, and its name."""
    found = []
    with suppress(OSError), ExitStack() as stack:
        place: Path | int = documents
        if os.scandir in os.supports_fd:  # spares the system a walk down the path for each document
            place = os.open(documents, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, place)
        for entry in stack.enter_context(os.scandir(place)):
            if (name := entry.name).endswith(".json"):
                try:
                    status = entry.stat()
                    found.append((f"{name} {status.st_mtime_ns} {status.st_size}", name))
                except OSError:
                    found.append((name, name))  # reading it will say what is wrong
    return found
