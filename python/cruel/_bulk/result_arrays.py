"""The arrays in which the core records how each game of a simulation ended."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: The reasons why a game ends, in the order in which the core numbers them.
ENDINGS = ("won", "stuck", "looping", "resigned")


class ResultArrays(NamedTuple):
    """The arrays of a `Simulation`. Each has an entry for each game."""

    won: NDArray[np.bool_]
    cards_home: NDArray[np.uint8]
    moves: NDArray[np.uint16]
    redeals: NDArray[np.uint16]
    #: Each game's index in `ENDINGS`.
    endings: NDArray[np.uint8]

    @classmethod
    def zeros(cls, games: int) -> ResultArrays:
        import numpy as np

        return cls(
            won=np.zeros(games, np.bool_),
            cards_home=np.zeros(games, np.uint8),
            moves=np.zeros(games, np.uint16),
            redeals=np.zeros(games, np.uint16),
            endings=np.zeros(games, np.uint8),
        )

    def view(self, first_game: int, count: int) -> ResultArrays:
        """Return the entries of `count` games. Writing to them changes these arrays."""
        games = slice(first_game, first_game + count)
        return ResultArrays(
            self.won[games],
            self.cards_home[games],
            self.moves[games],
            self.redeals[games],
            self.endings[games],
        )
