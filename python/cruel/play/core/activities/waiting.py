"""The table with its cards face down, while a deal or a puzzle is looked for."""

from collections.abc import Callable
from threading import Event
from typing import Generic, TypeVar

from cruel.play.core import commands
from cruel.play.core.activities.activity import Activity, Context
from cruel.play.core.activities.no_game import face_down_view
from cruel.play.core.search import Search
from cruel.play.core.view import Button, Message, View

_T = TypeVar("_T")


class WaitingActivity(Activity, Generic[_T]):
    def __init__(
        self,
        context: Context,
        *,
        wanted: str,
        find: Callable[[Event], _T | None],
        on_found: Callable[[_T], None],
        failure: str,
    ) -> None:
        """`wanted` names what `find` looks for. If that finds nothing, the player is told the `failure`."""
        super().__init__(context)
        self._wanted = wanted
        self._find = find
        self._on_found = on_found
        self._failure = failure
        self._search = Search(context.run)

    def come_to_front(self) -> None:
        super().come_to_front()
        self._search.start(self._find, self._finish)

    def leave_front(self) -> None:
        super().leave_front()
        self._search.cancel()

    def view(self) -> View:
        cancel = Button.of(commands.Leave(), label="Cancel")
        return face_down_view(self.rules, Message(f"Looking for {self._wanted}...", buttons=(cancel,)))

    def _finish(self, found: _T | None) -> None:
        if found is None:
            self.context.navigator.return_to_game().tell(self._failure, "bad")
        else:
            self._on_found(found)
