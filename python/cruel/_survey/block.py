"""A block is a run of consecutive deals that a survey's folder keeps in one file.

Every block begins at a multiple of `BLOCK_SIZE`, so a deal is in the same block whatever range is surveyed.
"""

from __future__ import annotations

import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cruel._survey.results import Columns, Deals, select_deals, select_rows

#: The number of deals in a block. A fast policy fills a block this small before it is due to be saved, so its
#: file is written once. A slow survey saves the same block again and again, and has little to rewrite.
BLOCK_SIZE = 2**18


def block_start(deal: int) -> int:
    """The first deal of the block that `deal` is in."""
    return deal - deal % BLOCK_SIZE


def split_by_block(deals: range) -> Iterator[range]:
    """Cuts a range of deals wherever a new block begins."""
    for start in range(block_start(deals.start), deals.stop, BLOCK_SIZE):
        yield range(max(start, deals.start), min(start + BLOCK_SIZE, deals.stop))


class Block:
    """The results so far for one block. They arrive in any order, and a later one replaces an earlier."""

    def __init__(self, start: int) -> None:
        self.start = start
        self._has_result = np.zeros(BLOCK_SIZE, np.bool_)
        #: Once there are any results, each column has a row for every deal of the block.
        self._columns: Columns = {}
        #: The time at which the oldest unsaved result arrived.
        self._unsaved_since: float | None = None

    def put(self, deals: Deals, columns: Columns) -> None:
        """Records the results of some of the block's deals."""
        if self._unsaved_since is None:
            self._unsaved_since = time.monotonic()
        rows: slice | NDArray[np.uint64]
        rows = self._rows_of(deals) if isinstance(deals, range) else deals - np.uint64(self.start)
        if len(deals) == BLOCK_SIZE and not self._columns:
            # A whole block's arrays are kept as they are, and copied only if they are read-only, as those
            # from another process can be.
            for name, column in columns.items():
                self._columns[name] = np.require(column, requirements=["WRITEABLE"])
        else:
            if not self._columns:
                self._columns = {name: np.zeros(BLOCK_SIZE, column.dtype) for name, column in columns.items()}
            for name, column in columns.items():
                self._columns[name][rows] = column
        self._has_result[rows] = True

    def results(self, within: range | None = None) -> tuple[Deals, Columns]:
        """The deals that have results, and those results, in the range `within` or in the whole block."""
        if within is None:
            within = range(self.start, self.start + BLOCK_SIZE)
        rows = self._rows_of(within)
        has_result = self._has_result[rows]
        columns = select_rows(self._columns, rows)
        if has_result.all():
            return within, columns
        return select_deals(within, has_result), select_rows(columns, has_result)

    def has_unsaved_results(self, older_than: float) -> bool:
        """Whether some result has been waiting to be saved for at least this many seconds."""
        return self._unsaved_since is not None and time.monotonic() - self._unsaved_since >= older_than

    def mark_saved(self) -> None:
        """Notes that every result so far is in the block's file."""
        self._unsaved_since = None

    def _rows_of(self, deals: range) -> slice:
        return slice(deals.start - self.start, deals.stop - self.start)
