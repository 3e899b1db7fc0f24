"""All that one frame shows: the game's view, and what the terminal adds to it."""

from typing import NamedTuple

from cruel import Move
from cruel.play.core.view import Message, View
from cruel.play.screen.looks import Look

PILE_KEYS = "1234567890-="


class Scene(NamedTuple):
    """`offered` moves have their card and target marked. The `cursor` is on a pile, or -1 for the deck."""

    view: View
    look: Look
    message: Message
    offered: tuple[Move, ...] = ()
    cursor: int | None = None
    mark_movable: bool = False

    @property
    def face_down(self) -> bool:
        return self.view.mode == "waiting"
