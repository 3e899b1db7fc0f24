"""Plays a solution out on a copy of the game. The player's own game is not touched."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

import cruel
from cruel.play import advice, words
from cruel.play.screen.base import TableScreen
from cruel.play.screen.scene import Button, Message, Scene
from cruel.play.screen.table import Table

_PACE = 0.8


class WatchScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("space,enter", "pause"),
        ("right,y", "step(1)"),
        ("left,u", "step(-1)"),
        ("escape,s,q", "close"),
    ]

    def __init__(self, table: Table, moves: int, line: Sequence[cruel.Move]) -> None:
        """`line` wins from the position after the game's first `moves`."""
        super().__init__(table.player)
        session = table.session
        self._title = f"{words.title(session.game, session.progress)}: a solution"
        if moves < session.moves:
            self._title += f" from before move {moves + 1}"
        self._line, self._first, self._step = [*session.game.moves[:moves], *line], moves, 0
        self._positions = cruel.Game(session.game.positions[moves], moves=line).positions
        self._is_playing = True

    def on_mount(self) -> None:
        self._timer = self.set_interval(_PACE, self._advance)

    def scene(self) -> Scene:
        played, length = self._first + self._step, len(self._positions) - 1
        coming = tuple(self._line[played : played + 1])
        message = Message("Won. Esc takes you back to your game, as you left it.", "good")
        if coming:
            message = Message(f"Step {self._step + 1} of {length}: {advice.spoken(coming[0])}.")
        buttons = (
            Button("Space", "Pause" if self._is_playing else "Play", "pause"),
            Button("←", "Back", "step(-1)"),
            Button("→", "Forward", "step(1)"),
            Button("Esc", "Return to your game", "close"),
        )
        return Scene(
            self.look,
            self._positions[self._step],
            self._title,
            buttons,
            message,
            moves=played,
            redeals=self._line[:played].count(advice.REDEAL),
            offered=coming,
            preview=self.player.settings.preview,
        )

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def _advance(self) -> None:
        self._go(1, keep_playing=True)

    def action_step(self, direction: int) -> None:
        self._go(direction, keep_playing=False)

    def action_pause(self) -> None:
        self._go(0, keep_playing=not self._is_playing)

    def _go(self, steps: int, *, keep_playing: bool) -> None:
        last = len(self._positions) - 1
        self._step = min(max(self._step + steps, 0), last)
        self._is_playing = keep_playing and self._step < last
        if not self._is_playing:
            self._timer.pause()
        elif not steps:
            self._timer.reset()
        self.redraw()
