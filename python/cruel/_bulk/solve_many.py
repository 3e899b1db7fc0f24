"""Solves many deals in one call, and gives the answers as arrays."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from cruel import _core
from cruel._bulk.batch import Batch, within_batch_limit
from cruel._bulk.deals import Indexable, checked_index, deal_column, indexable, pieces, private_copy
from cruel._bulk.interval import with_unknowns
from cruel._bulk.lines import PackedLines
from cruel._core import Limits, Move, Rules
from cruel._game.game import Game, Target
from cruel._records import ArrayRecord, Record, show_first_line
from cruel._solving.solve import VERDICT_NUMBERS, Verdict
from cruel._support.machine import refuse_beyond_memory

if TYPE_CHECKING:
    from collections.abc import Iterable
    from threading import Event

    import numpy as np
    from numpy.typing import NDArray

# These numbers stand for the verdicts in an array. Only the label of an action can be `_ILLEGAL`.
_WINNABLE = VERDICT_NUMBERS[Verdict.WINNABLE]
_UNWINNABLE = VERDICT_NUMBERS[Verdict.UNWINNABLE]
_UNKNOWN = VERDICT_NUMBERS[Verdict.UNKNOWN]
_ILLEGAL = -2

# The memory check allows this many bytes for each deal's winning line.
_LINE_BYTES = 300
# `analyse_many` plays every legal move of this many positions at a time. The results always fit in a `Batch`.
_PARENTS_AT_ONCE = 30_000
# Ctrl-C has to wait while NumPy fills an array, so a long one is filled this many entries at a time.
_FILLED_AT_ONCE = 2**24


@dataclass(frozen=True, slots=True)
class Tally(Record):
    """How many deals have each verdict. `Solutions.summary` makes one, and `str` puts it in words.

    Attributes:
        won: How many deals are winnable.
        lost: How many are unwinnable.
        unknown: How many the search gave up on.
    """

    won: int
    lost: int
    unknown: int

    @property
    def deals(self) -> int:
        """How many deals there are in all."""
        return self.won + self.lost + self.unknown

    @property
    def win_rate(self) -> float:
        """The share of the deals that are known to be winnable, or NaN if there are no deals."""
        return self.won / self.deals if self.deals else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson confidence interval of the share of deals that are winnable.

        The low end counts the unknown deals as lost, and the high end counts them as won.
        """
        return with_unknowns(self.won, self.lost, self.unknown)

    _repr_pretty_ = show_first_line

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.won:,} of {self.deals:,} winnable, {self.lost:,} unwinnable, {self.unknown:,} unknown "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Solutions(ArrayRecord):
    """The results of `solve_many`. Each array has an entry for each deal, and `len` counts the deals.

    Attributes:
        verdicts: 1 if the deal is winnable, 0 if it is unwinnable, and -1 if that is unknown.
        nodes: How many positions the search visited.
        optimal: Whether it is proven that no line is better than `line`. It is None unless
            `solve_many` was asked to `minimise`.
    """

    verdicts: NDArray[np.int8]
    nodes: NDArray[np.uint32]
    optimal: NDArray[np.bool_] | None = field(default=None, kw_only=True, compare=False, repr=False)
    _deals: Indexable | None = field(default=None, kw_only=True, compare=False, repr=False)
    _rules: Rules | str | None = field(default=None, kw_only=True, compare=False, repr=False)
    # The winning lines, as the two fields of `PackedLines`. Stored pickles hold these names.
    _actions: NDArray[np.uint8] | None = field(default=None, kw_only=True, compare=False, repr=False)
    _ends: NDArray[np.intp] | None = field(default=None, kw_only=True, compare=False, repr=False)

    def line(self, index: SupportsIndex) -> list[Move]:
        """Return the moves that win the deal at this index, or an empty list if no win was found.

        With `minimise`, this is the best line that was found. It raises `ValueError` unless
        `solve_many` was asked for `lines` or to `minimise`.
        """
        if self._deals is None or self._actions is None or self._ends is None:
            raise ValueError("these solutions have no lines: ask for them with solve_many(lines=True)")
        index = checked_index(index, len(self.verdicts), "deals")
        start = _core.deal(self._deals[index], self._rules)
        return PackedLines(self._actions, self._ends).line(index, start)

    def summary(self) -> Tally:
        """Count the deals that have each verdict."""
        return Tally(
            won=int((self.verdicts == _WINNABLE).sum()),
            lost=int((self.verdicts == _UNWINNABLE).sum()),
            unknown=int((self.verdicts == _UNKNOWN).sum()),
        )

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return the deals and the results as a dictionary of arrays, ready for `pandas.DataFrame`."""
        deals = {} if self._deals is None else {"deal": deal_column(self._deals)}
        optimal = {} if self.optimal is None else {"optimal": self.optimal}
        return {**deals, "verdict": self.verdicts, "nodes": self.nodes, **optimal}

    def __len__(self) -> int:
        return len(self.verdicts)

    def __repr__(self) -> str:
        return f"<Solutions: {self.summary()}>"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Analyses(ArrayRecord):
    """The results of `analyse_many`. Each array has a row for each position, and `len` counts them.

    Attributes:
        verdicts: 1 if the position is winnable, 0 if it is unwinnable, and -1 if that is unknown.
        labels: A column for each action. The label is 1 if the move wins, 0 if it loses, -1 if that
            is unknown, and -2 if the move is illegal.
    """

    verdicts: NDArray[np.int8]
    labels: NDArray[np.int8]
    _deals: Indexable | None = field(default=None, kw_only=True, compare=False)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return the positions and the results as a dictionary of arrays, ready for `pandas.DataFrame`.

        The labels have a column for each action, from "label_0" on.
        """
        deals = {} if self._deals is None else {"deal": deal_column(self._deals)}
        labels = {f"label_{action}": column for action, column in enumerate(self.labels.T)}
        return {**deals, "verdict": self.verdicts, **labels}

    def __len__(self) -> int:
        return len(self.verdicts)

    def __repr__(self) -> str:
        winnable = (self.verdicts == _WINNABLE).sum()
        winning = (self.labels == _WINNABLE).sum()
        legal = (self.labels != _ILLEGAL).sum()
        return f"<Analyses: {winnable:,} of {len(self):,} winnable, {winning:,} of {legal:,} legal moves win>"


def solve_many(
    deals: Iterable[Target | Game],
    *,
    rules: Rules | str | None = None,
    lines: bool | Literal["short"] = False,
    minimise: Literal["redeals", "moves", "cards_left"] | None = None,
    following: Literal[
        "home_before_redeal", "move_before_redeal", "home_at_once", "level_foundations", "guard_first_pile"
    ]
    | None = None,
    threads: SupportsIndex | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    prune: bool = True,
    cancel: Event | None = None,
) -> Solutions:
    """Decide whether each of many deals or positions can be won.

    The limits apply to each deal. By default only the nodes are limited, so the verdicts are the same
    on any machine and with any number of threads.

    Args:
        deals: A range, sequence or array of deals or positions, or a `Batch`. A `Game` stands for its
            current position.
        rules: The rules for the deals, as `Rules` or their text.
        lines: With True, each winning line is kept for `Solutions.line`, as it was first found. With
            "short", each is also shortened, which takes some milliseconds.
        minimise: Each deal's best line is looked for, as by `solve`, and is kept for `Solutions.line`.
            The default limit is then 50,000,000 nodes.
        following: The name of a piece of advice, such as "home_at_once". A deal then counts as
            winnable only if it can be won without ever breaking that advice.
        threads: How many threads search. By default there is one for each core.
        time_limit: A search gives up after this many seconds.
        node_limit: A search gives up after visiting this many positions.
        memory_limit: A search gives up if it needs more than this many bytes.
        prune: With False, a loss is proved only by visiting every position that play can reach.
        cancel: When another thread sets this event, the call ends, and undecided deals stay unknown.

    >>> solve_many(range(3, 7)).verdicts
    array([1, 1, 0, 0], dtype=int8)
    """
    shorten = isinstance(lines, str) and lines == "short"
    if not isinstance(lines, bool) and not shorten:
        raise ValueError('lines must be True, False or "short"')
    if following is not None and shorten:
        raise ValueError('a shortened line might not follow the advice: ask for lines=True, not "short"')
    if following is not None and minimise is not None:
        raise ValueError("the best line might not follow the advice: give minimise or following, not both")
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    return _solve_many(
        deals,
        rules,
        limits,
        threads,
        keep_lines=bool(lines) or minimise is not None,
        shorten=shorten,
        prune=prune,
        following=following,
        minimise=minimise,
    )


def _solve_many(
    deals: Iterable[Target | Game],
    rules: Rules | str | None,
    limits: Limits,
    threads: SupportsIndex | None,
    *,
    keep_lines: bool = False,
    shorten: bool = False,
    prune: bool = True,
    following: str | None = None,
    minimise: str | None = None,
) -> Solutions:
    import numpy as np

    deals = private_copy(indexable(deals))
    if keep_lines:
        refuse_beyond_memory(len(deals) * _LINE_BYTES, f"the lines of {len(deals):,} deals")
    nodes = np.zeros(len(deals), np.uint32)
    optimal = np.zeros(0 if minimise is None else len(deals), np.bool_)
    verdicts = np.empty(len(deals), np.int8)
    for start in range(0, len(deals), _FILLED_AT_ONCE):
        verdicts[start : start + _FILLED_AT_ONCE] = _UNKNOWN

    lines_by_piece = [
        _core.solve_many(
            piece.source,
            limits,
            verdicts[piece.indices],
            nodes[piece.indices],
            optimal[piece.indices],
            threads=threads,
            keep_lines=keep_lines,
            shorten=shorten,
            prune=prune,
            following=following,
            minimise=minimise,
        )
        for piece in pieces(deals, rules)
    ]
    if not keep_lines:
        return Solutions(verdicts, nodes, _deals=deals, _rules=rules)
    actions, ends = PackedLines.join(lines_by_piece)
    return Solutions(
        verdicts,
        nodes,
        optimal=None if minimise is None else optimal,
        _deals=deals,
        _rules=rules,
        _actions=actions,
        _ends=ends,
    )


def analyse_many(
    positions: Iterable[Target | Game],
    *,
    rules: Rules | str | None = None,
    threads: SupportsIndex | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Analyses:
    """Judge every legal move of up to a million positions or deals, which must share one set of rules.

    The arguments are the same as for `solve_many`, so the positions may be a `Batch`. The limits apply
    afresh to each position that is searched.

    >>> analyse_many([42]).labels[0, deal(42).action("2C-F")].item()
    1
    """
    import numpy as np

    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    positions = private_copy(within_batch_limit(positions))
    batch = Batch(positions, rules)
    verdicts = _solve_many(batch, rules=None, limits=limits, threads=threads).verdicts

    # Every legal move of a lost position loses, so only the other positions' moves need a search.
    labels = np.where(batch.observe().masks, np.int8(_UNWINNABLE), np.int8(_ILLEGAL))
    rows_to_search = np.flatnonzero(verdicts != _UNWINNABLE)
    for start in range(0, len(rows_to_search), _PARENTS_AT_ONCE):
        rows = rows_to_search[start : start + _PARENTS_AT_ONCE]
        children, parents, actions = batch[rows].children()
        solutions = _solve_many(children, rules=None, limits=limits, threads=threads)
        labels[rows[parents], actions] = solutions.verdicts

    # The moves can decide a position whose own search gave up.
    undecided = verdicts == _UNKNOWN
    has_winning_move = (labels[undecided] == _WINNABLE).any(axis=1)
    has_unknown_move = (labels[undecided] == _UNKNOWN).any(axis=1)
    verdicts[undecided] = np.select([has_winning_move, has_unknown_move], [_WINNABLE, _UNKNOWN], _UNWINNABLE)
    return Analyses(verdicts, labels, _deals=positions)
