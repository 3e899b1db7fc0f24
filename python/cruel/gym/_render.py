"""A position as pixels. Every picture has the same size, as a video needs."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cruel._core import Card, Position
from cruel._support.extras import require

_WIDTH, _HEIGHT, _ACROSS, _DOWN, _MARGIN = 46, 64, 52, 21, 11
_PILES_TOP = 2 * _MARGIN + _HEIGHT
_SHAPE = (448, 640, 3)
_TABLE = (29, 107, 66)
#: Each suit about the origin: discs as x, y and radius, then polygons.
_STEM = [(0, 0), (-3, 8), (3, 8)]
_PIPS: dict[str, tuple[list[tuple[float, float, float]], list[list[tuple[int, int]]]]] = {
    "C": ([(0, -4, 3.6), (-4, 2, 3.6), (4, 2, 3.6)], [_STEM]),
    "D": ([], [[(0, -8), (6, 0), (0, 8), (-6, 0)]]),
    "H": ([(-3.5, -3, 3.8), (3.5, -3, 3.8)], [[(-7, -1), (7, -1), (0, 8)]]),
    "S": ([(-3.5, 2, 3.6), (3.5, 2, 3.6)], [[(-7, 0), (7, 0), (0, -8)], _STEM]),
}
_FINE = 4


def picture(position: Position) -> NDArray[np.uint8]:
    pixels = np.full(_SHAPE, _TABLE, np.uint8)
    spots = [(card, 8 + suit, _MARGIN) for suit, card in enumerate(position.foundations)]
    for column, pile in enumerate(position.piles):
        spots += [(card, column, _PILES_TOP + height * _DOWN) for height, card in enumerate(pile)]
    for card, column, top in spots:
        pixels[top : top + _HEIGHT, _MARGIN + column * _ACROSS :][:, :_WIDTH] = _face(card)
    return pixels


@cache
def _face(card: Card) -> NDArray[np.uint8]:
    require("PIL", extra="gym", purpose="rgb_array rendering")
    from PIL import Image, ImageDraw

    # Drawn large and then reduced, for smooth edges.
    image = Image.new("RGB", (_WIDTH * _FINE, _HEIGHT * _FINE), "white")
    pen, ink = ImageDraw.Draw(image), "#c01c28" if card.suit in "DH" else "#1a1a1a"
    pen.rectangle((0, 0, image.width - 1, image.height - 1), outline="#555555", width=_FINE)
    pen.text((4 * _FINE, 0), str(card)[0].replace("T", "10"), fill=ink, font_size=18 * _FINE)
    discs, polygons = _PIPS[card.suit]
    for x, y, scale in (35 * _FINE, 11 * _FINE, _FINE), (23 * _FINE, 41 * _FINE, 1.9 * _FINE):
        for dx, dy, radius in discs:
            pen.circle((x + dx * scale, y + dy * scale), radius * scale, fill=ink)
        for polygon in polygons:
            pen.polygon([(x + dx * scale, y + dy * scale) for dx, dy in polygon], fill=ink)
    return np.asarray(image.reduce(_FINE))
