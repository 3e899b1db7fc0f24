"""Cards in motion: sliding to their places, and bouncing off the table after a win."""

import random
import time
from collections.abc import Mapping
from dataclasses import dataclass

from textual.geometry import Offset, Region

from cruel import Card
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.cards import draw_card
from cruel.play.screen.painter import Painter

FRAME = 1 / 40


class Slide:
    """Each card goes from its first area to its second. A redeal is slower, so that the eye can follow."""

    def __init__(self, trips: Mapping[Card, tuple[Region, Region]]) -> None:
        self._trips = trips
        self._seconds = 0.14 if len(trips) < 4 else 0.32
        # The first frame already shows movement.
        self._start = time.monotonic() - FRAME

    def aloft(self) -> dict[Card, Region]:
        """Empty once every card has landed."""
        left = 1 - (time.monotonic() - self._start) / self._seconds
        if left <= 0:
            return {}
        return {
            card: end.at_offset(
                Offset(*(round(b + (a - b) * left**2) for a, b in zip(start.offset, end.offset, strict=True)))
            )
            for card, (start, end) in self._trips.items()
        }


@dataclass
class _Bouncer:
    card: Card
    x: float
    y: float
    across: float
    down: float


class Cascade:
    """Draws over one canvas again and again, which leaves the trails. It ends, so a won game is idle too."""

    _FRAMES_BETWEEN_CARDS = 5

    def __init__(self, painter: Painter, canvas: Canvas) -> None:
        self.painter, self.canvas = painter, canvas
        self._waiting = sorted(painter.places, key=lambda card: card.rank)
        self._flying: list[_Bouncer] = []
        self._frame = 0

    def advance(self) -> bool:
        """Draws one more frame, and says whether there is another."""
        size, look = self.painter.geometry.card, self.painter.scene.look
        floor, scale = self.canvas.height - 2 - size.height, self.canvas.height / 24
        if self._waiting and self._frame % self._FRAMES_BETWEEN_CARDS == 0:
            card = self._waiting.pop()
            x, y = self.painter.places[card].area.offset
            across = random.uniform(0.6, 1.8) * random.choice((-1, -1, -1, 0.5)) * self.canvas.width / 80
            self._flying.append(_Bouncer(card, x, y, across, random.uniform(-0.5, 0.2) * scale))
        self._frame += 1
        for one in self._flying:
            one.down += 0.07 * scale
            one.x, one.y = one.x + one.across, one.y + one.down
            if one.y > floor:
                one.y, one.down = floor, one.down * -0.78
            if self._frame % 3 == 0:
                area = Region(round(one.x), round(one.y), *size)
                draw_card(self.canvas, look, one.card, area, look.face, framed=True)
        self._flying = [one for one in self._flying if -size.width < one.x < self.canvas.width]
        self.painter.frame.overlay(self.canvas)
        return bool(self._flying or self._waiting)
