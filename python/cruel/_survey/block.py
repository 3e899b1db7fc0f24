"""A survey is cut into blocks of deals, fixed by deal number. A folder keeps one file for each."""

from __future__ import annotations

import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cruel._survey.job import Columns, Deals

#: Small enough that a fast policy fills a block between two saves, and a slow one rewrites little.
BLOCK = 1 << 18


def spans(deals: range) -> Iterator[range]:
    """The part of `deals` in each block that it touches."""
    for first in range(block_of(deals.start), deals.stop, BLOCK):
        yield range(max(first, deals.start), min(first + BLOCK, deals.stop))


def block_of(deal: int) -> int:
    return deal - deal % BLOCK


def numbers(deals: Deals) -> NDArray[np.uint64]:
    if not isinstance(deals, range):
        return deals
    # Counted from zero, since the stop of a range can be 2^64.
    array = np.arange(len(deals), dtype=np.uint64)
    array += np.uint64(deals.start)
    return array


def select(columns: Columns, rows: slice | NDArray[np.bool_]) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


class Block:
    """The results so far for one block. They arrive in any order, and a later one replaces an earlier."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.unsaved_since: float | None = None
        self._has = np.zeros(BLOCK, np.bool_)
        self._columns: Columns = {}

    def put(self, deals: Deals, columns: Columns) -> None:
        if self.unsaved_since is None:
            self.unsaved_since = time.monotonic()
        if isinstance(deals, range):
            rows: slice | NDArray[np.uint64] = self._rows(deals)
        else:
            rows = deals - np.uint64(self.first)
        if len(deals) == BLOCK and not self._columns:
            # What a worker in another process sends may be read-only.
            self._columns = {name: np.require(column, requirements="W") for name, column in columns.items()}
        else:
            if not self._columns:
                self._columns = {name: np.zeros(BLOCK, column.dtype) for name, column in columns.items()}
            for name, column in columns.items():
                self._columns[name][rows] = column
        self._has[rows] = True

    def is_unsaved(self, for_seconds: float) -> bool:
        return self.unsaved_since is not None and time.monotonic() - self.unsaved_since >= for_seconds

    def known(self, span: range | None = None) -> tuple[Deals, Columns]:
        """The deals of `span`, or of the whole block, that have results, and those results."""
        span = range(self.first, self.first + BLOCK) if span is None else span
        rows = self._rows(span)
        has, columns = self._has[rows], select(self._columns, rows)
        return (span, columns) if has.all() else (subset(span, has), select(columns, has))

    def _rows(self, span: range) -> slice:
        return slice(span.start - self.first, span.stop - self.first)


def subset(deals: Deals, wanted: NDArray[np.bool_]) -> Deals:
    if not isinstance(deals, range):
        return deals[wanted]
    return deals if wanted.all() else np.flatnonzero(wanted).astype(np.uint64) + np.uint64(deals.start)


def others(span: range, known: Deals) -> Deals:
    """The deals of `span` that are not `known`."""
    wanted = np.ones(len(span), np.bool_)
    wanted[numbers(known) - np.uint64(span.start)] = False
    return subset(span, wanted)
