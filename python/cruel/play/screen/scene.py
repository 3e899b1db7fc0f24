"""All that one frame shows. A screen describes it, and the painter draws it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cruel import Move, Position
from cruel.play.screen.looks import Look

PILE_KEYS = "1234567890-="

Tone = Literal["plain", "good", "bad", "alert"]


class Button(NamedTuple):
    """An entry of the key bar. The `optional` ones show only where there is room."""

    key: str
    label: str
    action: str
    optional: bool = False


class Message(NamedTuple):
    text: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Scene:
    """`offered` moves have their card and target marked. The `cursor` is on a pile, or -1 for the deck."""

    look: Look
    position: Position
    title: str
    buttons: tuple[Button, ...]
    message: Message
    moves: int = 0
    redeals: int = 0
    tag: str = ""
    indicator: Message | None = None
    offered: tuple[Move, ...] = ()
    cursor: int | None = None
    mark_movable: bool = False
    preview: bool = False
    face_down: bool = False
    victory: tuple[str, ...] = ()
