"""Base classes for the public values that are written in Python.

Stored pickles name this module and its function `load_record`, so neither can move or be renamed.
"""

import dataclasses
import sys
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from cruel._core import FormatError
from cruel._support.files import refuse_newer

_PICKLE_VERSION = 1


class Record:
    """A dataclass that `cruel` exports. It is pickled by its public name, so its module may move."""

    __slots__ = ()

    if TYPE_CHECKING:
        # This tells the type checker that every subclass is a dataclass.
        __dataclass_fields__: ClassVar[dict[str, Any]]

    def __reduce__(self) -> tuple[Any, ...]:
        own_class = type(self)
        if getattr(sys.modules["cruel"], own_class.__name__, None) is not own_class:
            # A user's subclass is pickled by its own module and name.
            return partial(own_class, **self._fields()), ()
        return load_record, (_PICKLE_VERSION, own_class.__name__, self._fields())

    def _fields(self) -> dict[str, Any]:
        """Return the value of each field by its name. Unlike `dataclasses.asdict`, it copies nothing."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}


def show_first_line(record: Record, printer: Any, cycle: bool) -> None:
    """Show a record in IPython and in notebooks as the first line of its `str`, which has its main figure.

    A record sets its `_repr_pretty_` to this. It cannot inherit that, because IPython would prefer the
    record's own `repr`.
    """
    printer.text(f"<{type(record).__name__}: {str(record).splitlines()[0]}>")


class ArrayRecord(Record):
    """A record that holds NumPy arrays, and compares them by content. Declare it with `eq=False`."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        names = [field.name for field in dataclasses.fields(self) if field.compare]
        return all(_are_equal(getattr(self, name), getattr(other, name)) for name in names)


def _are_equal(first: Any, second: Any) -> bool:
    import numpy as np

    if type(first) is np.ndarray or type(second) is np.ndarray:
        return np.array_equal(first, second)
    return bool(first == second)


class PublicEnum(StrEnum):
    """A string enumeration that `cruel` exports. The `repr` of a member is the code that names it."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


def load_record(version: int, name: str, fields: dict[str, Any]) -> Record:
    """Rebuild a pickled record from the public `name` of its class and the values of its `fields`."""
    refuse_newer("this pickle", version, _PICKLE_VERSION)
    try:
        record_class = getattr(sys.modules["cruel"], name)
        if version == _PICKLE_VERSION and issubclass(record_class, Record):
            record: Record = record_class(**fields)
            return record
    except (AttributeError, TypeError):
        pass
    raise FormatError("this pickle is damaged")
