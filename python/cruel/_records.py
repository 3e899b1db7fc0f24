"""Bases for the values written in Python: a versioned pickle, and a repr that pastes back."""

import dataclasses
import sys
from enum import StrEnum
from functools import partial
from typing import Any

from cruel._core import FormatError
from cruel._support.files import refuse_newer

_VERSION = 1


class Record:
    """A dataclass that `cruel` exports. It pickles by its public name, so its module may move."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        kind = type(self)
        if getattr(sys.modules["cruel"], kind.__name__, None) is not kind:
            # A user's subclass pickles by its own module and name.
            return partial(kind, **self._fields()), ()
        return load_record, (_VERSION, kind.__name__, self._fields())

    def _fields(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}  # type: ignore[arg-type]


class ArrayRecord(Record):
    """A record that holds NumPy arrays, and compares them by content. Declare it with `eq=False`."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        import numpy as np

        if not isinstance(other, type(self)):
            return NotImplemented
        names = [field.name for field in dataclasses.fields(self) if field.compare]  # type: ignore[arg-type]
        pairs = [(getattr(self, name), getattr(other, name)) for name in names]
        return all(np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b for a, b in pairs)


class Word(StrEnum):
    """A string enumeration that `cruel` exports."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


def load_record(version: int, name: str, fields: dict[str, Any]) -> Record:
    """Stored pickles name this function, so it can never move or be renamed."""
    refuse_newer("this pickle", version, _VERSION)
    try:
        kind = getattr(sys.modules["cruel"], name)
        if version == _VERSION and issubclass(kind, Record):
            record: Record = kind(**fields)
            return record
    except (AttributeError, TypeError):
        pass
    raise FormatError("this pickle is damaged")
