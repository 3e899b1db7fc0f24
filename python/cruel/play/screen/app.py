"""The application. It takes over the terminal, and gives it back as it found it."""

import os
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from cruel.play.core.deals import DealRequest
from cruel.play.core.player import Player
from cruel.play.screen.game import GameScreen
from cruel.play.screen.keys import TakesInput
from cruel.play.screen.looks import THEMES, AsciiOnly, wants_ascii
from cruel.play.signals import INTERRUPTED, on_ending_signal

_ASCII_ONLY = AsciiOnly()
#: These keys end the program whatever is on the screen.
_EXIT_KEYS = ("ctrl+c", "ctrl+q")


class CruelApp(App[None], inherit_bindings=False):
    """Plays the deal that is requested, or else the player's open game."""

    TITLE = "Cruel"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", f"exit_with({INTERRUPTED})", priority=True),
    ]

    def __init__(self, player: Player, request: DealRequest | None = None) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._player = player
        self.game_screen = GameScreen(player, request)
        for theme in THEMES:
            self.register_theme(theme)
        # Assigning to `self.theme` would parse every style sheet twice before the first frame.
        self.set_reactive(App.theme, player.settings.look)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> GameScreen:
        return self.game_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if wants_ascii(self._player.settings):
            return [*filters, _ASCII_ONLY]
        return filters

    def on_load(self) -> None:
        on_ending_signal(self.action_exit_with)

    def action_exit_with(self, status: int) -> None:
        self.exit(return_code=status)

    def on_unmount(self) -> None:
        self.game_screen.controller.close()

    async def on_event(self, event: events.Event) -> None:
        if not self._give_to_screen(event):
            await super().on_event(event)

    def _give_to_screen(self, event: events.Event) -> bool:
        """Offers a key or pasted text to the screen in front, and says whether it was taken."""
        if isinstance(event, events.Key) and event.key not in _EXIT_KEYS:
            return isinstance(self.screen, TakesInput) and self.screen.take_key(event)
        if isinstance(event, events.Paste):
            return isinstance(self.screen, TakesInput) and self.screen.take_paste(event.text)
        return False
