"""Checks the deals of a bulk call, and feeds them to the Rust core.

They are fed in pieces, so that a long list or array is never converted all at once.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias, TypeGuard, cast

from cruel._core import Position, Rules, Source
from cruel._game.game import Game, Target
from cruel._support.machine import refuse_beyond_memory

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Deals or positions in a form that has a length and can be sliced.
Indexable: TypeAlias = "Sequence[Target] | NDArray[Any]"

MAX_DEALS = 2**40
MAX_DEALS_FROM_ITERATOR = 10_000_000
# The arrays of `solve_many` and of `simulate` take at most this many bytes for each deal.
RESULT_BYTES = 7
# The core is given this many deals at a time from an array of numbers.
_ARRAY_PIECE = 2**20
# It is given this many at a time from a list, or from any other array. A range is given whole.
_LIST_PIECE = 2**16


def indexable(deals: Iterable[Target | Game]) -> Indexable:
    """Return the deals as a sequence or an array, with each `Game` replaced by its current position.

    Raises if they are not a collection, or are too many.
    """
    import numpy as np

    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be a range, sequence or array of deals, not {type(deals).__name__}")
    found: Sequence[Target | Game] | NDArray[Any]
    if isinstance(deals, range | list | tuple):
        found = deals
    elif hasattr(deals, "__array__"):
        found = np.asarray(deals)
        if found.ndim != 1:
            raise ValueError(f"an array of deals must have one dimension, not {found.ndim}")
    else:
        found = _collect(iter(deals))
    # `len` would overflow on a huge range, so only its beginning is measured.
    measured = found[: MAX_DEALS + 1] if isinstance(found, range) else found
    if len(measured) > MAX_DEALS:
        raise ValueError(f"a batch holds at most {MAX_DEALS:,} deals")
    refuse_beyond_memory(len(found) * RESULT_BYTES, f"the results of {len(found):,} deals")
    return _without_games(found)


def _without_games(deals: Sequence[Target | Game] | NDArray[Any]) -> Indexable:
    may_hold_games = isinstance(deals, list | tuple) or getattr(deals, "dtype", None) == "object"
    # Collecting the types first is several times as quick as testing each deal.
    if may_hold_games and any(issubclass(kind, Game) for kind in set(map(type, deals))):
        return [deal.position if isinstance(deal, Game) else deal for deal in deals]
    return cast("Indexable", deals)


def _collect(deals: Iterator[Target | Game]) -> list[Target | Game]:
    """Collect the deals in pieces, because `list` would ignore Ctrl-C, and hang on an endless iterator."""
    found: list[Target | Game] = []
    while piece := list(islice(deals, _LIST_PIECE)):
        found += piece
        if len(found) > MAX_DEALS_FROM_ITERATOR:
            raise ValueError(
                f"more than {MAX_DEALS_FROM_ITERATOR:,} deals must come as a range, a list or an array"
            )
    return found


def is_integer_array(deals: Indexable) -> TypeGuard[NDArray[Any]]:
    import numpy as np

    return isinstance(deals, np.ndarray) and deals.dtype.kind in "iu"


class Piece(NamedTuple):
    """Some consecutive deals, checked and in the form that the core takes."""

    #: Where these deals lie among all the deals.
    indices: slice
    #: The core's own checked copy of these deals.
    source: Source

    @property
    def size(self) -> int:
        return int(self.indices.stop - self.indices.start)


def pieces(deals: Indexable, rules: Rules | str | None) -> Iterator[Piece]:
    """Yield the deals piece by piece.

    If there are no deals, it yields one empty piece, so that the rules are still checked.
    """
    import numpy as np

    if isinstance(deals, range):
        yield Piece(slice(0, len(deals)), Source(deals, rules))
    elif is_integer_array(deals):
        parts = _slices(len(deals), _ARRAY_PIECE)
        if any(deals[part].min(initial=0) < 0 for part in parts):
            raise ValueError("a deal number cannot be negative")
        for part in parts:
            yield Piece(part, Source(deals[part].astype(np.uint64), rules))
    else:
        for part in _slices(len(deals), _LIST_PIECE):
            yield Piece(part, Source(list(deals[part]), rules))


def _slices(length: int, piece_size: int) -> list[slice]:
    return [slice(start, min(start + piece_size, length)) for start in range(0, max(length, 1), piece_size)]


def private_copy(deals: Indexable) -> Indexable:
    """Copy the deals, so that a result can replay its games even if the caller changes the original."""
    import numpy as np

    if isinstance(deals, np.ndarray):
        return deals.copy()
    return deals if isinstance(deals, range) else tuple(deals)


def deal_column(deals: Indexable) -> NDArray[Any]:
    """Return the deal numbers as a uint64 array or, if any is a name or a position, the text of each."""
    import numpy as np

    if isinstance(deals, range) and deals:
        # A negative step wraps round as a uint64, and the sums wrap back to the right numbers.
        return np.arange(len(deals), dtype=np.uint64) * np.uint64(deals.step % 2**64) + np.uint64(deals[0])
    if is_integer_array(deals) or not any(isinstance(deal, str | Position) for deal in deals):
        return np.asarray(deals, np.uint64)
    return np.array([str(deal) for deal in deals], object)


def checked_index(index: SupportsIndex, size: int, what: str) -> int:
    """Check an index into `size` items, and return it counted from the start even if it was negative.

    `what` names the items in the error, as in "games".
    """
    index = operator.index(index)
    if not -size <= index < size:
        raise IndexError(f"the index is out of range: there are {size:,} {what}")
    return index % size
