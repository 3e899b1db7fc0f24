"""Lines of play in bulk, as the core writes them: an action a byte, with a mark after each line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cruel._core import Move, Position, read_line

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_END = 255


def joined(parts: list[NDArray[np.uint8]]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The actions, and where each line ends."""
    import numpy as np

    actions = np.concatenate([np.empty(0, np.uint8), *parts])
    return actions, np.flatnonzero(actions == _END)


def line(actions: NDArray[np.uint8], ends: NDArray[np.intp], index: int, start: Position) -> list[Move]:
    """Empty for an index past the last line."""
    if index >= len(ends):
        return []
    return read_line(start, actions[ends[index - 1] + 1 if index else 0 : ends[index]].tobytes())
