"""Many positions stepped in one call, with arrays in and out."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from cruel import _core
from cruel._bulk.deals import Indexable, Target, checked_index, indexable, pieces
from cruel._core import Games, Move, Position, Rules, Source
from cruel._records import ArrayRecord

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_GAMES = 1_000_000


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot(ArrayRecord):
    """The games of a `Batch` at one moment, a row each. `masks` says which actions are legal."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    cards_home: NDArray[np.uint8]
    won: NDArray[np.bool_]
    stuck: NDArray[np.bool_]


class Batch:
    """Up to a million deals or positions under one set of rules, each given an action at every step.

    Without `rules`, all take those of the first. `batch[i]` is the position in row `i`; indices, a
    slice or a boolean mask give a new batch of those rows.
    """

    __module__ = "cruel"
    __slots__ = ("_games", "_rules", "_size")

    def __init__(self, deals: Iterable[Target], rules: Rules | str | None = None) -> None:
        import numpy as np

        deals = _within_limit(deals)
        self._rules = _core.deal(deals[0] if len(deals) else 0, rules).rules
        self._games, self._size = Games(self._rules), len(deals)
        rows = np.arange(self._size, dtype=np.uintp)
        for part, source in pieces(deals, self._rules):
            self._games.set(rows[part], source)

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    def observe(self) -> Snapshot:
        """The games as they stand."""
        return self._step(None)

    def step(self, actions: ArrayLike) -> Snapshot:
        """Take an action in each game. One that its mask forbids changes nothing."""
        return self._step(self._checked(actions))

    def reset(self, rows: ArrayLike, deals: Iterable[Target]) -> None:
        """Start new games, one from each of `deals`, in the rows given as indices or as a boolean mask."""
        chosen, deals = self._rows(rows), _within_limit(deals)
        if len(chosen) != len(deals):
            raise ValueError(f"there are {len(chosen):,} rows but {len(deals):,} deals")
        # Every piece is read before a row changes, so a bad deal changes none.
        for part, source in list(pieces(deals, self._rules)):
            self._games.set(chosen[part], source)

    def move(self, row: SupportsIndex, action: SupportsIndex) -> Move | None:
        """The move that an action stands for in a row, legal or not. None if its foundation is full."""
        return self._games.to_move(self._row(row), action)

    def children(self) -> tuple[Batch, NDArray[np.intp], NDArray[np.uint8]]:
        """What every legal move gives, by row and then by action; and each one's row and action."""
        import numpy as np

        size = _size_within_limit(self._games.count_children())
        parents, actions = np.empty(size, np.intp), np.empty(size, np.uint8)
        return self._holding(self._games.children(parents, actions), size), parents, actions

    def keys(self) -> NDArray[np.uint64]:
        """A hash of each position, to find those that were met before. A later version may give others."""
        import numpy as np

        self._games.keys(keys := np.empty(self._size, np.uint64))
        return keys

    def evaluate(self) -> NDArray[np.float32]:
        """The solver's learned guess at each position: the log-odds that good play wins it soon."""
        import numpy as np

        self._games.evaluate(scores := np.empty(self._size, np.float32))
        return scores

    def _holding(self, games: Games, size: int) -> Batch:
        batch = Batch.__new__(Batch)
        batch._games, batch._rules, batch._size = games, self._rules, size
        return batch

    def _rows(self, rows: ArrayLike) -> NDArray[np.uintp]:
        import numpy as np

        chosen = np.asarray(rows)
        if chosen.size and chosen.dtype.kind not in "biu":
            raise TypeError(f"rows must be integers or booleans, not {chosen.dtype}")
        if chosen.ndim != 1:
            raise ValueError(f"rows must have one dimension, not {chosen.ndim}")
        if chosen.dtype.kind == "b":
            if len(chosen) != self._size:
                raise ValueError(f"a mask of rows must have {self._size:,} entries, not {len(chosen):,}")
            chosen = np.flatnonzero(chosen)
        if len(chosen) and not -self._size <= int(chosen.min()) <= int(chosen.max()) < self._size:
            raise ValueError(f"a row is out of range: this batch has {self._size:,} games")
        chosen = chosen.astype(np.intp)
        return np.where(chosen < 0, chosen + self._size, chosen).view(np.uintp)

    def _checked(self, actions: ArrayLike, resting: NDArray[np.bool_] | None = None) -> bytes:
        return self._games.check_actions(checked_actions(actions, self._size), resting)

    def _deal(self, rows: NDArray[np.intp], numbers: NDArray[np.uint64]) -> None:
        """`reset` without its checks, which would cost as much as a small step."""
        self._games.set(rows.view("uintp"), Source(numbers, self._rules))

    def _step(self, actions: bytes | None) -> Snapshot:
        return filled_snapshot(self._size, self._games.actions, partial(self._games.step, actions))

    def _row(self, row: SupportsIndex) -> int:
        return checked_index(row, self._size, "games")

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, rows: slice | Sequence[int] | NDArray[Any]) -> Batch: ...
    def __getitem__(self, rows: Any) -> Position | Batch:
        import numpy as np

        if isinstance(rows, slice):
            rows = np.arange(*rows.indices(self._size))
        elif not isinstance(rows, list | tuple | range) and not getattr(rows, "ndim", 0):
            return self._games.position(self._row(rows))
        chosen = self._rows(rows)
        size = _size_within_limit(len(chosen))
        return self._holding(self._games.select(chosen), size)

    def __iter__(self) -> Iterator[Position]:
        return map(self._games.position, range(self._size))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Batch):
            return NotImplemented
        return (self._rules, self._size) == (other._rules, other._size) and all(map(operator.eq, self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self), self._rules)

    def __repr__(self) -> str:
        return f"<Batch of {self._size:,} games under the rules {self._rules}>"


def _within_limit(deals: Iterable[Target]) -> Indexable:
    # A long range is refused for this limit, before any other.
    deals = indexable(deals[: MAX_GAMES + 1] if isinstance(deals, range) else deals)
    _size_within_limit(len(deals))
    return deals


def _size_within_limit(size: int) -> int:
    if size > MAX_GAMES:
        raise ValueError(f"a Batch holds at most {MAX_GAMES:,} games")
    return size


def checked_actions(actions: ArrayLike, rows: int) -> NDArray[np.int64]:
    import numpy as np

    array = np.asarray(actions)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.shape != (rows,):
        raise ValueError(f"actions must have the shape ({rows},), not {array.shape}")
    is_ready = array.dtype == np.int64 and array.flags.carray
    return array if is_ready else np.require(array, np.int64, ["C", "A"])


def filled_snapshot(rows: int, actions: int, fill: Callable[[Any], None]) -> Snapshot:
    import numpy as np

    observations, masks = (
        np.empty((rows, Games.OBSERVATION_SIZE), np.uint8),
        np.empty((rows, actions), np.uint8),
    )
    cards_home, stuck = np.empty(rows, np.uint8), np.zeros(rows, np.bool_)
    fill((observations, masks, cards_home, stuck))
    return Snapshot(observations, masks.view(np.bool_), cards_home, cards_home == 48, stuck)
