"""Feeds the deals of a batch to the core in pieces, so that none is copied or expanded whole."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from cruel._core import Position, Rules, Source
from cruel._support.machine import refuse_beyond_memory

if TYPE_CHECKING:
    from numpy.typing import NDArray

Target: TypeAlias = SupportsIndex | str | Position
Indexable: TypeAlias = "Sequence[Target] | NDArray[Any]"

MAX_DEALS = 2**40
MAX_ITERATED = 10_000_000
# The most that `solve_many` or `simulate` keeps for one deal.
RESULT_BYTES = 6
_ARRAY_PIECE = 1 << 20
_LIST_PIECE = 1 << 16


def indexable(deals: Iterable[Target]) -> Indexable:
    """The deals as something with a length and slices, refusing what is not a collection of deals."""
    import numpy as np

    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be a range, sequence or array of deals, not {type(deals).__name__}")
    found: Indexable
    if isinstance(deals, range | list | tuple):
        found = deals
    elif hasattr(deals, "__array__"):
        found = np.asarray(deals)
        if found.ndim != 1:
            raise ValueError(f"an array of deals must have one dimension, not {found.ndim}")
    else:
        found = _collect(iter(deals))
    # A range may be too long for `len`.
    if len(found[: MAX_DEALS + 1] if isinstance(found, range) else found) > MAX_DEALS:
        raise ValueError(f"a batch holds at most {MAX_DEALS:,} deals")
    refuse_beyond_memory(len(found) * RESULT_BYTES, f"the results of {len(found):,} deals")
    return found


def _collect(deals: Iterator[Target]) -> list[Target]:
    """In pieces, because `list` neither hears Ctrl-C nor gives up on an endless iterator."""
    found: list[Target] = []
    while piece := list(islice(deals, _LIST_PIECE)):
        found += piece
        if len(found) > MAX_ITERATED:
            raise ValueError(f"more than {MAX_ITERATED:,} deals must come as a range, a list or an array")
    return found


def pieces(deals: Indexable, rules: Rules | str | None) -> Iterator[tuple[slice, Source]]:
    """Each piece of the deals, with the part of the results that it fills. There is always one."""
    import numpy as np

    if isinstance(deals, range):
        yield slice(None), Source(deals, rules)
        return
    numbers = deals if isinstance(deals, np.ndarray) and deals.dtype.kind in "iu" else None
    size = _LIST_PIECE if numbers is None else _ARRAY_PIECE
    parts = [slice(start, start + size) for start in range(0, max(len(deals), 1), size)]
    if numbers is not None and any(numbers[part].min(initial=0) < 0 for part in parts):
        raise ValueError("a deal number cannot be negative")
    for part in parts:
        yield part, Source(list(deals[part]) if numbers is None else numbers[part].astype(np.uint64), rules)


def frozen(deals: Indexable) -> Indexable:
    """The deals as they are now, so that games replay whatever the caller does with them later."""
    import numpy as np

    if isinstance(deals, np.ndarray):
        return deals.copy()
    return deals if isinstance(deals, range) else tuple(deals)


def deal_column(deals: Indexable) -> NDArray[Any]:
    """Deal numbers as uint64; with names or positions among them, the text of each."""
    import numpy as np

    if isinstance(deals, range) and deals:
        # Falling ranges wrap round.
        return np.arange(len(deals), dtype=np.uint64) * np.uint64(deals.step % 2**64) + np.uint64(deals[0])
    is_numeric = isinstance(deals, np.ndarray) and deals.dtype.kind in "iu"
    if is_numeric or not any(isinstance(deal, str | Position) for deal in deals):
        return np.asarray(deals, np.uint64)
    return np.array([str(deal) for deal in deals], object)


def checked_index(index: SupportsIndex, size: int, what: str) -> int:
    """An index from 0, given one that may count from the end."""
    if not -size <= (index := operator.index(index)) < size:
        raise IndexError(f"the index is out of range: there are {size:,} {what}")
    return index % size
