"""The application: it owns the terminal, and gives it back as it found it."""

import asyncio
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from cruel.play.core.player import Order, Player
from cruel.play.screen.game import GameScreen
from cruel.play.screen.looks import THEMES, AsciiOnly, wants_ascii

INTERRUPTED = 130
_ASCII_ONLY = AsciiOnly()


class CruelApp(App[None], inherit_bindings=False):
    """Plays the player's open game, or else the deal that `order` finds."""

    TITLE = "Cruel"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", f"leave({INTERRUPTED})", priority=True),
    ]

    def __init__(self, player: Player, order: Order | None = None) -> None:
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.game_screen = GameScreen(player, order)
        for theme in THEMES:
            self.register_theme(theme)
        # Assigning the theme would parse every style sheet twice before the first frame.
        self.set_reactive(App.theme, player.settings.look)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> GameScreen:
        return self.game_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII_ONLY] if wants_ascii(self.game_screen.player.settings) else filters

    def on_load(self) -> None:
        # Windows has no SIGHUP, and only the main thread hears signals.
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self.action_leave, 128 + number)

    def action_leave(self, status: int) -> None:
        self.exit(return_code=status)

    def on_unmount(self) -> None:
        self.game_screen.controller.close()

    async def on_event(self, event: events.Event) -> None:
        # Passed through the screens' queues, keys that come in a burst could overtake one another.
        if (
            isinstance(event, events.Key)
            and event.key not in ("ctrl+c", "ctrl+q")
            and hasattr(self.screen, "press")
        ):
            self.screen.press(event)
        elif isinstance(event, events.Paste) and getattr(
            self.screen, "takes_positions", self.screen is self.game_screen
        ):
            if self.screen is not self.game_screen:
                self.pop_screen()
            self.game_screen.paste(event.text)
        else:
            await super().on_event(event)
