"""Renders a position as text or as pixels. Every picture has the same size, as the frames of a video must."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cruel._core import Card, Position
from cruel._support.extras import require

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

# These lengths are in pixels.
_PICTURE_WIDTH = 640
_PICTURE_HEIGHT = 448
_MARGIN = 11
_CARD_WIDTH = 46
_CARD_HEIGHT = 64
#: The distance from the left edge of one pile to that of the next.
_COLUMN_STEP = 52
#: The distance from the top edge of one card in a pile to that of the next.
_CARD_STEP = 21
_PILES_TOP = _MARGIN + _CARD_HEIGHT + _MARGIN

#: The foundations lie above the last four of the twelve piles.
_FIRST_FOUNDATION_COLUMN = 8
#: A card is drawn this many times too large and then reduced, which smooths its edges.
_ZOOM = 4

_TABLE_GREEN = (29, 107, 66)
_RED = "#c01c28"
_BLACK = "#1a1a1a"
_BORDER_GREY = "#555555"


class _Symbol(NamedTuple):
    """The shapes that make up a suit's symbol. Its centre is at (0, 0), and y grows downwards."""

    #: Each circle is its x, its y and its radius.
    circles: list[tuple[float, float, float]]
    #: Each polygon is a list of its corners.
    polygons: list[list[tuple[int, int]]]


_STEM = [(0, 0), (-3, 8), (3, 8)]
_SYMBOLS = {
    "C": _Symbol(circles=[(0, -4, 3.6), (-4, 2, 3.6), (4, 2, 3.6)], polygons=[_STEM]),
    "D": _Symbol(circles=[], polygons=[[(0, -8), (6, 0), (0, 8), (-6, 0)]]),
    "H": _Symbol(circles=[(-3.5, -3, 3.8), (3.5, -3, 3.8)], polygons=[[(-7, -1), (7, -1), (0, 8)]]),
    "S": _Symbol(circles=[(-3.5, 2, 3.6), (3.5, 2, 3.6)], polygons=[[(-7, 0), (7, 0), (0, -8)], _STEM]),
}


def rendered(position: Position, mode: str) -> str | NDArray[np.uint8]:
    """The position as text if `mode` is "ansi", and otherwise as an array of RGB pixels."""
    return str(position) if mode == "ansi" else _picture(position)


def _picture(position: Position) -> NDArray[np.uint8]:
    pixels = np.full((_PICTURE_HEIGHT, _PICTURE_WIDTH, 3), _TABLE_GREEN, np.uint8)
    for column, card in enumerate(position.foundations, _FIRST_FOUNDATION_COLUMN):
        _place_card(pixels, card, column, top=_MARGIN)
    for column, pile in enumerate(position.piles):
        for height, card in enumerate(pile):
            _place_card(pixels, card, column, top=_PILES_TOP + height * _CARD_STEP)
    return pixels


def _place_card(pixels: NDArray[np.uint8], card: Card, column: int, top: int) -> None:
    left = _MARGIN + column * _COLUMN_STEP
    pixels[top : top + _CARD_HEIGHT, left : left + _CARD_WIDTH] = _card_face(card)


@cache
def _card_face(card: Card) -> NDArray[np.uint8]:
    require("PIL", extra="gym", purpose="rgb_array rendering", package="pillow")
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (_CARD_WIDTH * _ZOOM, _CARD_HEIGHT * _ZOOM), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width - 1, image.height - 1), outline=_BORDER_GREY, width=_ZOOM)

    colour = _RED if card.suit in "DH" else _BLACK
    rank = str(card).removesuffix(card.suit).replace("T", "10")
    pen.text((4 * _ZOOM, 0), rank, fill=colour, font_size=18 * _ZOOM)
    # A small symbol beside the rank shows even when the card is covered. A large one fills the middle.
    symbol = _SYMBOLS[card.suit]
    _draw_symbol(pen, symbol, colour, x=35 * _ZOOM, y=11 * _ZOOM, scale=_ZOOM)
    _draw_symbol(pen, symbol, colour, x=23 * _ZOOM, y=41 * _ZOOM, scale=1.9 * _ZOOM)
    return np.asarray(image.reduce(_ZOOM))


def _draw_symbol(pen: "ImageDraw", symbol: _Symbol, colour: str, x: int, y: int, scale: float) -> None:
    for dx, dy, radius in symbol.circles:
        pen.circle((x + dx * scale, y + dy * scale), radius * scale, fill=colour)
    for polygon in symbol.polygons:
        pen.polygon([(x + dx * scale, y + dy * scale) for dx, dy in polygon], fill=colour)
