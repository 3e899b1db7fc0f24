"""Holds the moves of many games in little memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cruel._core import Move, Position, read_line

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The core writes this byte after each game's moves. No action has this number.
_END_OF_LINE = 255


class PackedLines(NamedTuple):
    """Lines of play as the core writes them: a byte for each move's action, and a mark after each line."""

    actions: NDArray[np.uint8]
    #: The index in `actions` of the mark that ends each line.
    ends: NDArray[np.intp]

    @classmethod
    def join(cls, parts: list[NDArray[np.uint8]]) -> PackedLines:
        """Join the arrays that several calls to the core returned."""
        import numpy as np

        actions = np.concatenate(parts) if parts else np.empty(0, np.uint8)
        return cls(actions, np.flatnonzero(actions == _END_OF_LINE))

    def line(self, index: int, start: Position) -> list[Move]:
        """Return one line's moves, given the position that it starts from.

        A cancelled call may have written too few lines. The missing ones count as empty.
        """
        if index >= len(self.ends):
            return []
        first = self.ends[index - 1] + 1 if index > 0 else 0
        return read_line(start, self.actions[first : self.ends[index]].tobytes())
