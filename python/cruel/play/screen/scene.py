"""The `Scene`: all that one frame shows. It is the game's view, and what the terminal adds to it."""

from typing import NamedTuple

from cruel.play.core.view import Message, View
from cruel.play.screen.looks import Look


class Scene(NamedTuple):
    view: View
    look: Look
    #: The view's message, as the terminal words it.
    message: Message
    #: Whether each card that can move gets a dot.
    marks_movable: bool = False
    #: The index of the pile that the mouse is over, or `DECK`.
    hovered_pile: int | None = None

    @property
    def pointed_pile(self) -> int | None:
        """The pile whose move the player is looking ahead at."""
        return self.view.cursor if self.hovered_pile is None else self.hovered_pile

    @property
    def cursor(self) -> int | None:
        """The pile whose key is highlighted, or `DECK`. In the editor it is the pile that is being filled."""
        if self.view.editor:
            return self.view.editor.pile
        return self.view.cursor

    @property
    def is_face_down(self) -> bool:
        """Whether the piles show only their backs, as they do while the game waits for a deal."""
        return self.view.mode == "waiting"
