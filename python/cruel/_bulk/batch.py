"""Plays a move in each of many games with one call, taking and giving arrays."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from cruel import _core
from cruel._bulk.deals import Indexable, checked_index, indexable, pieces
from cruel._core import Games, Move, Position, Rules, Source
from cruel._game.game import Game, Target
from cruel._records import ArrayRecord
from cruel._support.plural import counted

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from cruel._bulk.games_in_play import GamesInPlay

MAX_GAMES = 1_000_000
_CARDS_DEALT = 48


class _SnapshotBase(ArrayRecord):
    """Gives a snapshot an attribute that is not one of its fields, and so is neither copied nor pickled."""

    __slots__ = ("_in_play",)
    #: This is set only in a snapshot that is given to a `Batched` policy.
    _in_play: GamesInPlay


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Snapshot(_SnapshotBase):
    """The state of many games at one moment. Each array has a row for each game.

    The snapshot that a `Batched` policy is given also has `batch`, `games` and `revisits`. Each is
    worked out when it is first read, which must be before the policy's function returns.

    Attributes:
        observations: The position as a row of numbers. `Position.from_observation` reads one back.
        masks: A column for each action, which is true if that action is legal.
        cards_home: How many cards are on the foundations, from 0 to 48.
        won: Whether the game is won.
        stuck: Whether the game is stuck, as `Position.is_stuck` defines it.
    """

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    cards_home: NDArray[np.uint8]
    won: NDArray[np.bool_]
    stuck: NDArray[np.bool_]

    @property
    def batch(self) -> Batch:
        """A copy of these games as a `Batch`, with which a policy can look ahead."""
        return self._games_in_play().batch

    @property
    def games(self) -> NDArray[np.intp]:
        """For each row, the index that its game has in the arrays of the `Simulation`."""
        return self._games_in_play().games

    @property
    def revisits(self) -> NDArray[np.uint8]:
        """For each row and action, how often that game has been in the position that the action gives.

        It has the shape of `masks`, and is 0 for an illegal action.
        """
        return self._games_in_play().revisits

    def _games_in_play(self) -> GamesInPlay:
        if not hasattr(self, "_in_play"):
            raise AttributeError(
                "only the snapshot that a Batched policy is given has batch, games and revisits"
            )
        return self._in_play

    def __repr__(self) -> str:
        games = counted(len(self.won), "game")
        return f"<Snapshot of {games}: {self.won.sum():,} won, {self.stuck.sum():,} stuck>"


class Batch:
    """Up to a million games that share one set of rules, and that all make a move at each step.

    Each of `deals` is a deal, a position or a `Game`, and gives the position in one row. If `rules` are
    not given, those of the first are used. A move is given as an *action*, which is its number.

    `batch[i]` is the position in row `i`. Indexing with a slice, a list of rows or a boolean mask
    copies those rows into a new batch.

    >>> batch = Batch([42])
    >>> batch.step([batch[0].action("2S-F")]).cards_home
    array([1], dtype=uint8)
    """

    __module__ = "cruel"
    __slots__ = ("_games", "_rules", "_size")

    def __init__(self, deals: Iterable[Target | Game], rules: Rules | str | None = None) -> None:
        import numpy as np

        deals = within_batch_limit(deals)
        # Dealing the first game settles the rules. An empty batch deals number 0 just to learn them.
        self._rules = _core.deal(deals[0] if len(deals) else 0, rules).rules
        self._games = Games(self._rules)
        self._size = len(deals)
        rows = np.arange(self._size, dtype=np.uintp)
        for piece in pieces(deals, self._rules):
            self._games.set(rows[piece.indices], piece.source)

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    def observe(self) -> Snapshot:
        """Return the state of the games, without making any move."""
        return self._take_actions(None)

    def step(self, actions: ArrayLike) -> Snapshot:
        """Take one action in each game, and return the new state.

        An action that is not legal leaves its game unchanged. Raises `ValueError` if any number is
        not an action at all.
        """
        return self._take_actions(self._check_actions(actions))

    def reset(self, rows: ArrayLike, deals: Iterable[Target | Game]) -> None:
        """Start new games, one from each of `deals`, in the rows given as indices or as a boolean mask."""
        chosen = self._checked_rows(rows)
        deals = within_batch_limit(deals)
        if len(chosen) != len(deals):
            raise ValueError(f"there are {len(chosen):,} rows but {len(deals):,} deals")
        # Every piece is read before any row changes, so a bad deal leaves the batch as it was.
        for piece in list(pieces(deals, self._rules)):
            self._games.set(chosen[piece.indices], piece.source)

    def move(self, row: SupportsIndex, action: SupportsIndex) -> Move | None:
        """Return the move that an action stands for in a row, whether or not that move is legal.

        Returns None if the action would send a card to a foundation that is already full.
        """
        return self._games.to_move(self._checked_row(row), action)

    def children(self) -> tuple[Batch, NDArray[np.intp], NDArray[np.uint8]]:
        """Play every legal move of every game, and leave this batch unchanged.

        Returns a batch of the resulting positions, an array of the row that each came from, and an
        array of the action that led to each. They are ordered by row, and then by action.
        """
        import numpy as np

        size = _size_within_limit(self._games.count_children())
        parents = np.empty(size, np.intp)
        actions = np.empty(size, np.uint8)
        return Batch._from_games(self._games.children(parents, actions)), parents, actions

    def keys(self) -> NDArray[np.uint64]:
        """Return a hash of each position, for finding repeats. The hashes may change in a later version."""
        import numpy as np

        keys = np.empty(self._size, np.uint64)
        self._games.keys(keys)
        return keys

    def evaluate(self) -> NDArray[np.float32]:
        """Return the solver's learned score of each position: the log-odds that good play wins it soon.

        A won position scores 50, which is higher than any other.
        """
        import numpy as np

        scores = np.empty(self._size, np.float32)
        self._games.evaluate(scores)
        return scores

    @staticmethod
    def _from_games(games: Games) -> Batch:
        batch = Batch.__new__(Batch)
        batch._games = games
        batch._rules = games.rules
        batch._size = games.size
        return batch

    def _checked_row(self, row: SupportsIndex) -> int:
        return checked_index(row, self._size, "games")

    def _checked_rows(self, rows: ArrayLike) -> NDArray[np.uintp]:
        """Turn a boolean mask, or indices that may be negative, into indices that count from the start."""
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
        if len(chosen) and (int(chosen.min()) < -self._size or int(chosen.max()) >= self._size):
            raise ValueError(f"a row is out of range: this batch has {self._size:,} games")
        chosen = chosen.astype(np.intp)
        return np.where(chosen < 0, chosen + self._size, chosen).view(np.uintp)

    # The Gymnasium environments call the next three methods too. They check the actions before they
    # restart any game, so that a bad action changes nothing.

    def _check_actions(self, actions: ArrayLike, resting: NDArray[np.bool_] | None = None) -> bytes:
        """Check the actions for `_take_actions`. The games that are marked in `resting` will make no move."""
        return self._games.check_actions(checked_actions(actions, self._size), resting)

    def _reset_unchecked(self, rows: NDArray[np.intp], numbers: NDArray[np.uint64]) -> None:
        """Do what `reset` does without its checks, which take as long as a `step` of a small batch."""
        self._games.set(rows.view("uintp"), Source(numbers, self._rules))

    def _take_actions(self, actions: bytes | None) -> Snapshot:
        """Take the actions that `_check_actions` returned, if any, and return the new state."""
        return take_snapshot(self._size, self._games.action_count, partial(self._games.step, actions))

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
        is_many_rows = isinstance(rows, list | tuple | range) or getattr(rows, "ndim", 0) > 0
        if not is_many_rows:
            return self._games.position(self._checked_row(rows))
        chosen = self._checked_rows(rows)
        _size_within_limit(len(chosen))
        return Batch._from_games(self._games.select(chosen))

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


def within_batch_limit(deals: Iterable[Target | Game]) -> Indexable:
    # A long range is cut short, so that the error names this limit and not the larger one of `indexable`.
    deals = indexable(deals[: MAX_GAMES + 1] if isinstance(deals, range) else deals)
    _size_within_limit(len(deals))
    return deals


def _size_within_limit(size: int) -> int:
    if size > MAX_GAMES:
        raise ValueError(f"a Batch holds at most {MAX_GAMES:,} games")
    return size


def checked_actions(actions: ArrayLike, rows: int) -> NDArray[np.int64]:
    """Check that there is an integer for each row, and return them in the form that the core reads."""
    import numpy as np

    array = np.asarray(actions)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.shape != (rows,):
        raise ValueError(f"actions must have the shape ({rows},), not {array.shape}")
    # `np.require` is slow even when it has nothing to do, so the usual case is tested first.
    if array.dtype == np.int64 and array.flags.carray:
        return array
    return np.require(array, np.int64, ["C_CONTIGUOUS", "ALIGNED"])


def take_snapshot(rows: int, action_count: int, fill: Callable[..., None]) -> Snapshot:
    """Allocate the arrays of a snapshot, and have the core's method `fill` write into them."""
    import numpy as np

    observations = np.empty((rows, Games.OBSERVATION_SIZE), np.uint8)
    masks = np.empty((rows, action_count), np.uint8)
    cards_home = np.empty(rows, np.uint8)
    stuck = np.zeros(rows, np.bool_)
    fill(observations, masks, cards_home, stuck)
    return Snapshot(observations, masks.view(np.bool_), cards_home, cards_home == _CARDS_DEALT, stuck)
