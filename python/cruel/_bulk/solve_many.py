"""The solver's answers in bulk, as arrays."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from cruel import _core
from cruel._bulk.batch import Batch
from cruel._bulk.deals import Indexable, Target, checked_index, deal_column, frozen, indexable, pieces
from cruel._bulk.interval import with_unknowns
from cruel._bulk.lines import joined, line
from cruel._core import Move, Options, Rules
from cruel._records import ArrayRecord, Record
from cruel._support.machine import refuse_beyond_memory

if TYPE_CHECKING:
    from collections.abc import Iterable
    from threading import Event

    import numpy as np
    from numpy.typing import NDArray

_LINE_BYTES = 300
#: Their children fit in one batch.
_PARENTS = 30_000
_ILLEGAL = -2


@dataclass(frozen=True, slots=True)
class Tally(Record):
    """How many deals are winnable, unwinnable and unknown."""

    won: int
    lost: int
    unknown: int

    @property
    def deals(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the share won: unknowns are losses at its low end, wins at its high."""
        return with_unknowns(self.won, self.lost, self.unknown)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.won:,} of {self.deals:,} winnable, {self.lost:,} unwinnable, {self.unknown:,} unknown "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


@dataclass(frozen=True, slots=True, eq=False)
class Solutions(ArrayRecord):
    """For each deal, its verdict (1 winnable, 0 unwinnable, -1 unknown) and the positions visited."""

    verdicts: NDArray[np.int8]
    nodes: NDArray[np.uint32]
    _deals: Indexable | None = field(default=None, kw_only=True, compare=False, repr=False)
    _rules: Rules | str | None = field(default=None, kw_only=True, compare=False, repr=False)
    _actions: NDArray[np.uint8] | None = field(default=None, kw_only=True, compare=False, repr=False)
    _ends: NDArray[np.intp] | None = field(default=None, kw_only=True, compare=False, repr=False)

    def line(self, index: SupportsIndex) -> list[Move]:
        """The moves that win the deal at this index; empty without a win. It needs `lines`."""
        if self._deals is None or self._actions is None or self._ends is None:
            raise ValueError("these solutions have no lines: ask for them with solve_many(lines=True)")
        index = checked_index(index, len(self.verdicts), "deals")
        return line(self._actions, self._ends, index, _core.deal(self._deals[index], self._rules))

    def summary(self) -> Tally:
        """The count of each verdict, with the interval of the share won."""
        return Tally(*(int((self.verdicts == code).sum()) for code in (1, 0, -1)))

    def columns(self) -> dict[str, NDArray[Any]]:
        """The deals and the results by name, as `pandas.DataFrame` takes them."""
        deals = {} if self._deals is None else {"deal": deal_column(self._deals)}
        return {**deals, "verdict": self.verdicts, "nodes": self.nodes}


@dataclass(frozen=True, slots=True, eq=False)
class Analyses(ArrayRecord):
    """Each position's verdict, and a label for each action: 1 wins, 0 loses, -1 unknown, -2 illegal."""

    verdicts: NDArray[np.int8]
    labels: NDArray[np.int8]


def solve_many(
    deals: Iterable[Target],
    *,
    rules: Rules | str | None = None,
    lines: bool | Literal["short"] = False,
    following: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    prune: bool = True,
    cancel: Event | None = None,
) -> Solutions:
    """Decide many deals or positions, on all cores unless `threads` is given.

    Limits apply to each deal. The default one counts nodes, so the verdicts are the same on any machine and
    any number of threads. Deals not reached before `cancel` is set stay unknown.
    `lines=True` keeps each win as it was first found; "short" takes some milliseconds to shorten each.
    `following` names a rule of thumb: then a deal is winnable only if a line that never breaks it wins.
    """
    import numpy as np

    if not isinstance(lines, bool) and not (isinstance(lines, str) and lines == "short"):
        raise ValueError('lines must be True, False or "short"')
    if following is not None and lines == "short":
        raise ValueError('a shortened line might not follow the advice: ask for lines=True, not "short"')
    options = Options(time_limit, node_limit, memory_limit, batch=True, prune=prune, following=following)
    deals = frozen(indexable(deals))
    refuse_beyond_memory(len(deals) * _LINE_BYTES * bool(lines), f"the lines of {len(deals):,} deals")
    nodes = np.zeros(len(deals), np.uint32)
    verdicts = np.empty(len(deals), np.int8)
    # In slices, since Ctrl-C is not heard while NumPy fills an array.
    for start in range(0, len(deals), 1 << 24):
        verdicts[start : start + (1 << 24)] = -1
    is_short = lines == "short" if lines else None
    written = [
        _core.solve_many(source, options, is_short, threads, cancel, verdicts[part], nodes[part])
        for part, source in pieces(deals, rules)
    ]
    actions, ends = joined(written) if lines else (None, None)
    return Solutions(verdicts, nodes, _deals=deals, _rules=rules, _actions=actions, _ends=ends)


def analyse_many(
    positions: Iterable[Target],
    *,
    rules: Rules | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Analyses:
    """Judge every legal move of up to a million positions or deals, which share one set of rules.

    Limits are as for `solve_many`, and apply to each position that is examined.
    """
    import numpy as np

    limits: dict[str, Any] = {
        "time_limit": time_limit,
        "node_limit": node_limit,
        "memory_limit": memory_limit,
    }
    limits |= {"threads": threads, "cancel": cancel}
    batch = Batch(positions, rules)
    verdicts, masks = solve_many(batch, **limits).verdicts, batch.observe().masks
    labels = np.where(masks, np.int8(0), np.int8(_ILLEGAL))
    # Every move from a lost position loses.
    hopeful = np.flatnonzero(verdicts != 0)
    for start in range(0, len(hopeful), _PARENTS):
        rows = hopeful[start : start + _PARENTS]
        children, parents, actions = batch[rows].children()
        labels[rows[parents], actions] = solve_many(children, **limits).verdicts
    undecided = verdicts < 0
    wins, may_win = (labels[undecided] == 1).any(axis=1), (labels[undecided] == -1).any(axis=1)
    verdicts[undecided] = np.select([wins, may_win], [1, -1], 0)
    return Analyses(verdicts, labels)
