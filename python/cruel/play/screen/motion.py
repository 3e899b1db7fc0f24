"""Cards in motion: sliding to their places, and bouncing off the table after a win."""

import random
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Offset, Region

from cruel import Card
from cruel.play.screen.cards import draw_card
from cruel.play.screen.painter import Painter

SECONDS_PER_FRAME = 1 / 40

# A slide of this many cards or more is taken for a deal or a redeal. It is slower, so the eye can follow it.
_MANY_CARDS = 4
_SECONDS_FOR_FEW_CARDS = 0.14
_SECONDS_FOR_MANY_CARDS = 0.32

# The speeds in `Cascade` are in cells per frame, on a terminal of this size. They grow with the terminal.
_USUAL_WIDTH, _USUAL_HEIGHT = 80, 24
_GRAVITY = 0.07
#: A throw's speeds are picked from these ranges. A negative y speed is upwards.
_X_SPEEDS = (0.6, 1.8)
_Y_SPEEDS = (-0.5, 0.2)
#: The share of its speed that a card keeps when it bounces.
_BOUNCE = 0.78
#: A throw's sideways speed is multiplied by one of these. The foundations are at the right, so most cards are
#: thrown to the left, and the rest go slowly to the right.
_DIRECTIONS = (-1, -1, -1, 0.5)
_FRAMES_BETWEEN_CARDS = 5
#: A flying card is drawn only once in this many frames, which spaces out the copies in its trail.
_FRAMES_BETWEEN_PRINTS = 3


class Trip(NamedTuple):
    start: Region
    end: Region

    def area_with(self, share_to_go: float) -> Region:
        """Where the card is when it has this share of the distance still to go."""
        x = self.end.x + (self.start.x - self.end.x) * share_to_go
        y = self.end.y + (self.start.y - self.end.y) * share_to_go
        return self.end.at_offset(Offset(round(x), round(y)))


class Slide:
    """Cards that travel together, and slow down as they arrive."""

    def __init__(self, trips: Mapping[Card, Trip]) -> None:
        self._trips = trips
        self._seconds = _SECONDS_FOR_MANY_CARDS if len(trips) >= _MANY_CARDS else _SECONDS_FOR_FEW_CARDS
        # It starts one frame in the past, so that the first frame already shows movement.
        self._started = time.monotonic() - SECONDS_PER_FRAME

    def areas_now(self) -> dict[Card, Region]:
        """Where each card is. It is empty once they have landed."""
        share_of_time_left = 1 - (time.monotonic() - self._started) / self._seconds
        if share_of_time_left <= 0:
            return {}
        return {card: trip.area_with(share_of_time_left**2) for card, trip in self._trips.items()}


@dataclass
class _ThrownCard:
    card: Card
    x: float
    y: float
    x_speed: float
    y_speed: float


class Cascade:
    """After a win the cards are thrown off the foundations one by one, and bounce out of sight.

    Every frame is drawn over the last on one canvas, so each card leaves a trail.
    """

    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self.canvas = painter.paint(moving={})
        #: The cards that are still to be thrown, from the end of this list.
        self._waiting = sorted(painter.places, key=lambda card: card.rank)
        self._thrown: list[_ThrownCard] = []
        self._frame_number = 0

    def advance(self) -> bool:
        """Draws one more frame, and says whether there is another."""
        size, look = self.painter.geometry.card, self.painter.scene.look
        if self._waiting and self._frame_number % _FRAMES_BETWEEN_CARDS == 0:
            self._throw(self._waiting.pop())
        self._frame_number += 1

        for thrown in self._thrown:
            self._fly(thrown)
            if self._frame_number % _FRAMES_BETWEEN_PRINTS == 0:
                area = Region(round(thrown.x), round(thrown.y), size.width, size.height)
                draw_card(self.canvas, look, thrown.card, area, look.face, has_border=True)
        self._thrown = [thrown for thrown in self._thrown if -size.width < thrown.x < self.canvas.width]
        self.painter.frame.draw_over_cards(self.canvas)
        return bool(self._thrown or self._waiting)

    def _throw(self, card: Card) -> None:
        start = self.painter.places[card].area
        x_speed = random.uniform(*_X_SPEEDS) * random.choice(_DIRECTIONS) * self.canvas.width / _USUAL_WIDTH
        y_speed = random.uniform(*_Y_SPEEDS) * self.canvas.height / _USUAL_HEIGHT
        self._thrown.append(_ThrownCard(card, start.x, start.y, x_speed, y_speed))

    def _fly(self, thrown: _ThrownCard) -> None:
        """Moves a card on by one frame. It bounces just above the message and the key bar."""
        lowest_y = self.canvas.height - 2 - self.painter.geometry.card.height
        thrown.y_speed += _GRAVITY * self.canvas.height / _USUAL_HEIGHT
        thrown.x += thrown.x_speed
        thrown.y += thrown.y_speed
        if thrown.y > lowest_y:
            thrown.y = lowest_y
            thrown.y_speed *= -_BOUNCE
