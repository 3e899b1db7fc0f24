"""JSON files that any running copy of the game may change, such as the settings and the results."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from cruel.play.store.folder import Folder
from cruel.play.store.formats import Format
from cruel.play.store.index import read_through_index

_T = TypeVar("_T", bound=msgspec.Struct)


class Documents(Generic[_T]):
    """The documents of one format.

    A write is given as a change: a function from the stored value, or None if there is none, to the new
    value. It is applied to what the file holds at the time of writing, so another window's changes survive.
    A change that could not be written is *owed*: `read` applies it to what is stored, and `catch_up` tries
    to write it again.
    """

    def __init__(self, folder: Folder, document_format: Format, parse: Callable[[object], _T]) -> None:
        self._folder = folder
        self._format = document_format
        self._parse = parse
        self._owed: dict[Path, list[Callable[[_T | None], _T]]] = {}

    @property
    def owed_paths(self) -> list[Path]:
        return list(self._owed)

    def read(self, path: Path) -> _T | None:
        return self._with_owed_changes(path, self._folder.read(path, self._parse))

    def read_all(self, subfolder: str, value_type: type[_T]) -> dict[str, _T]:
        """The value of every document in a subfolder, by the name of its file."""
        by_file_name = read_through_index(self._folder, subfolder, value_type, self._parse)
        for path in self.owed_paths:
            if value := self.read(path):
                by_file_name[path.name] = value
        return by_file_name

    def remove(self, path: Path) -> None:
        self._owed.pop(path, None)
        self._folder.remove(path)

    def change(self, path: Path, change: Callable[[_T | None], _T]) -> None:
        self._owed.setdefault(path, []).append(change)
        self.catch_up()

    def catch_up(self) -> None:
        for path in self.owed_paths:
            stored = self._folder.read(path, self._parse)
            changed = self._with_owed_changes(path, stored)
            if changed == stored or self._folder.write(path, self._format.document(changed)):
                del self._owed[path]

    def _with_owed_changes(self, path: Path, value: _T | None) -> _T | None:
        for change in self._owed.get(path, []):
            value = change(value)
        return value
