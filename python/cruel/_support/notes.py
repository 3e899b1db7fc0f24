"""Turns the reader's warnings into notes, which the commands and the game show in their own ways."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from cruel._core import ReadingWarning


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Give a list that holds the text of every `ReadingWarning` in the block, once the block has ended.

    Python's handling of warnings is shared by all threads, so only one thread at a time may use this.
    """
    notes: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=ReadingWarning) as caught:
        yield notes
    notes += [str(warning.message) for warning in caught if warning.category is ReadingWarning]
