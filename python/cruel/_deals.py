"""Feeds the deals of a batch to the core in pieces, so that none is copied or expanded whole."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from cruel._core import Position, Rules, Source

if TYPE_CHECKING:
    from numpy.typing import NDArray

Target: TypeAlias = SupportsIndex | str | Position
Indexable: TypeAlias = "Sequence[Target] | NDArray[Any]"

MAX_DEALS = 2**40
_ARRAY_PIECE = 1 << 20
_LIST_PIECE = 1 << 16


def indexable(deals: Iterable[Target]) -> Indexable:
    """The deals as something with a length and slices, refusing what is not a collection of deals."""
    import numpy as np

    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be a range, sequence or array of deals, not {type(deals).__name__}")
    if isinstance(deals, range) and deals[MAX_DEALS:]:
        raise ValueError(f"a batch holds at most {MAX_DEALS:,} deals")
    if isinstance(deals, range | list | tuple):
        return deals
    if not hasattr(deals, "__array__"):
        return list(deals)
    array = np.asarray(deals)
    if array.ndim != 1:
        raise ValueError(f"an array of deals must have one dimension, not {array.ndim}")
    return array


def pieces(deals: Indexable, rules: Rules | str | None) -> Iterator[tuple[slice, Source]]:
    """Each piece of the deals, with the part of the results that it fills. There is always one."""
    import numpy as np

    if isinstance(deals, range):
        yield slice(None), Source(deals, rules)
        return
    numbers = deals if isinstance(deals, np.ndarray) and deals.dtype.kind in "iu" else None
    if numbers is not None and numbers.min(initial=0) < 0:
        raise ValueError("a deal number cannot be negative")
    size = _LIST_PIECE if numbers is None else _ARRAY_PIECE
    for start in range(0, max(len(deals), 1), size):
        part = slice(start, start + size)
        yield part, Source(list(deals[part]) if numbers is None else numbers[part].astype(np.uint64), rules)
