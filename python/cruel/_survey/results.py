"""The form in which deals and their results pass between the parts of a survey."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cruel._solving.solve import VERDICT_NUMBERS, Verdict

#: Deal numbers, in ascending order. Consecutive ones stay a `range`, which takes no memory.
Deals: TypeAlias = range | NDArray[np.uint64]
#: The results of some deals, as arrays that have a row for each deal. The solver gives the columns "verdict",
#: "nodes" and "retry". A policy gives "won", "cards_home", "moves" and "redeals".
Columns: TypeAlias = dict[str, NDArray[Any]]

# The values in the column "verdict".
WINNABLE = VERDICT_NUMBERS[Verdict.WINNABLE]
UNWINNABLE = VERDICT_NUMBERS[Verdict.UNWINNABLE]
UNKNOWN = VERDICT_NUMBERS[Verdict.UNKNOWN]


def as_array(deals: Deals) -> NDArray[np.uint64]:
    """The deal numbers as an array, whichever form they are in."""
    if not isinstance(deals, range):
        return deals
    # The start is added afterwards, because the stop of a range can be 2^64, which a uint64 cannot hold.
    array = np.arange(len(deals), dtype=np.uint64)
    array += np.uint64(deals.start)
    return array


def select_deals(deals: Deals, wanted: NDArray[np.bool_]) -> Deals:
    """The deals for which `wanted` is true."""
    if not isinstance(deals, range):
        return deals[wanted]
    if wanted.all():
        return deals
    return np.flatnonzero(wanted).astype(np.uint64) + np.uint64(deals.start)


def deals_except(deals: range, excluded: Deals) -> Deals:
    """The deals of a range without the `excluded` ones, which must all lie within it."""
    wanted = np.ones(len(deals), np.bool_)
    wanted[as_array(excluded) - np.uint64(deals.start)] = False
    return select_deals(deals, wanted)


def select_rows(columns: Columns, rows: slice | NDArray[np.bool_]) -> Columns:
    """The same rows of every column."""
    return {name: column[rows] for name, column in columns.items()}


def count_rows(columns: Columns) -> int:
    """The number of deals that the columns hold results for."""
    any_column = next(iter(columns.values()))
    return len(any_column)
