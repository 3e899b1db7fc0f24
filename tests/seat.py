"""Plays the terminal game as a person would, by pressing keys, clicking and reading the screen.

It uses the *pilot* that Textual, the game's terminal library, provides for tests.
"""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from functools import wraps

from textual._context import visible_screen_stack
from textual.geometry import Offset

from cruel.play.core.player import Player
from cruel.play.screen.app import CruelApp
from cruel.play.store import Learning, Store
from tables import KEYS, game_of

PATIENCE_SECONDS = 60


def synchronous(test):
    """Lets pytest run a test that is a coroutine."""

    @wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


@asynccontextmanager
async def seated(target=None, rules=None, size=(80, 24), **settings):
    """Starts the game on a deal or a layout, or else resumes the last one, and gives a `Seat` at it."""
    player = Player(Store())
    player.change_settings(**{"animation": False, "characters": "unicode"} | settings)
    # Otherwise the game would offer its lessons, as it does to a new player.
    player.store.change_learning(Learning.with_lessons_offered)
    if target is None:
        player.resume_latest()
    else:
        player.begin(game_of(target, rules))
    app = CruelApp(player, None if player.session else player.deal_request())
    async with app.run_test(size=size, notifications=True) as pilot:
        seat = Seat(pilot, player)
        await seat.sees("Moves")
        yield seat


class Seat:
    def __init__(self, pilot, player):
        self.pilot = pilot
        self.player = player
        self.press = pilot.press

    @property
    def game(self):
        return self.player.session.game

    @property
    def moves(self):
        return " ".join(map(str, self.game.moves))

    @property
    def strips(self):
        """The rows of the screen with their styles, the table behind a dialog included."""
        visible_screen_stack.set(self.pilot.app._background_screens)
        return self.pilot.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, self.text
            await self.pilot.pause(0.01)

    async def sees(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))

    def find(self, text):
        """Where `text` first stands on the screen."""
        return next(Offset(line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def style_of(self, text):
        return next(segment.style for strip in self.strips for segment in strip if text in segment.text)

    def pile_key(self, card):
        return next(key for key, pile in zip(KEYS, self.game.position.piles, strict=True) if card in pile)

    async def click(self, text):
        # A dialog's text can be drawn before its box has its final place.
        await self._next_frame()
        await self.pilot.click(offset=self.find(text))

    async def drag(self, text, onto):
        start, end = self.find(text), self.find(onto)
        await self.pilot.mouse_down(offset=start)
        await self.pilot.mouse_up(offset=end)

    async def _next_frame(self):
        """Waits until the screen has done all the layout and drawing that it owes."""
        drawn = asyncio.Event()
        self.pilot.app.screen.call_after_refresh(drawn.set)
        await drawn.wait()
