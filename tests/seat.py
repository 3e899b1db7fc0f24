"""Sits at the real app through Textual's pilot, and knows the table only by what is on the screen."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from functools import wraps

import cruel
from cruel.play.core.player import Player
from cruel.play.screen.app import CruelApp
from cruel.play.store import Store

KEYS = "1234567890-="
TALL = (
    "2H 3H 4H KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S / 5H 6H 7H 8H / 9H TH JH QH / KH 2D 3D 4D / 5D 6D 7D 8D / "
    "9D TD JD QD / KD 2C 3C 4C / 5C 6C 7C 8C / 9C TC JC QC / KC"
)
# It can be won, but a redeal, before or after the KH goes home, fixes the KS over the TS.
TRAP = "TS JS KH / KS QS / KD"


def synchronous(test):
    return wraps(test)(lambda *arguments, **named: asyncio.run(test(*arguments, **named)))


def game_of(target, rules=None):
    return (
        cruel.Game(cruel.Position.parse(target, rules)) if " " in str(target) else cruel.Game(target, rules)
    )


def face(card):
    return str(card)[0].replace("T", "10") + dict(zip("CDHS", "♣♦♥♠", strict=True))[str(card)[1]]


@asynccontextmanager
async def seated(target=None, rules=None, size=(80, 24), **settings):
    player = Player(Store())
    player.change(**{"animation": False, "characters": "unicode"} | settings)
    player.store.learn(lambda learning: setattr(learning, "offered", True))
    if target is None:
        player.resume_latest()
    else:
        player.begin(game_of(target, rules))
    app = CruelApp(player, None if player.session else player.order())
    async with app.run_test(size=size, notifications=True) as pilot:
        seat = Seat(pilot, player)
        await seat.sees("Moves")
        yield seat
    player.close()


class Seat:
    def __init__(self, pilot, player):
        self.pilot, self.player, self.press = pilot, player, pilot.press

    @property
    def game(self):
        return self.player.session.game

    @property
    def moves(self):
        return " ".join(map(str, self.game.moves))

    @property
    def strips(self):
        from textual._context import visible_screen_stack

        visible_screen_stack.set(self.pilot.app._background_screens)
        return self.pilot.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            await self.pilot.pause(0.01)

    async def sees(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))

    def find(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def pile_key(self, card):
        return next(key for key, pile in zip(KEYS, self.game.position.piles, strict=True) if card in pile)

    async def click(self, text):
        # A dialog's text can be drawn before its box has its place.
        place = None
        while place != (place := self.find(text)):
            await self.pilot.pause()
        await self.pilot.click(offset=place)

    async def drag(self, text, onto):
        start, end = self.find(text), self.find(onto)
        await self.pilot.mouse_down(offset=start)
        await self.pilot.mouse_up(offset=end)
