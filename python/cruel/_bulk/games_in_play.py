"""What a `Batched` policy can ask about its games, beyond the arrays of a snapshot."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cruel._bulk.batch import Batch
from cruel._core import Pool


class GamesInPlay:
    """The games of a pool during one call of the policy. `Snapshot` documents the three properties.

    Each is fetched from the pool when it is first read, so a policy pays only for those that it uses.
    """

    def __init__(self, pool: Pool, offset: int) -> None:
        self._pool: Pool | None = pool
        #: The index in the whole simulation of the pool's game 0.
        self._offset = offset

    @cached_property
    def batch(self) -> Batch:
        return Batch._from_games(self._unchanged_pool().games())

    @cached_property
    def games(self) -> NDArray[np.intp]:
        return self._unchanged_pool().numbers() + self._offset

    @cached_property
    def revisits(self) -> NDArray[np.uint8]:
        pool = self._unchanged_pool()
        return pool.revisits().reshape(pool.rows, -1)

    def expire(self) -> None:
        """Notes that the pool is about to move on, so that nothing more can be fetched from it."""
        self._pool = None

    def _unchanged_pool(self) -> Pool:
        if self._pool is None:
            raise AttributeError(
                "the games have moved on since this snapshot: to keep its batch, games or revisits, "
                "read them before the policy's function returns"
            )
        return self._pool
