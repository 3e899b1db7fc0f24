"""Draws one card, at any size."""

from enum import StrEnum

from textual.geometry import Region

from cruel import Card
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.looks import SUIT_SYMBOLS, Look, pretty


class Sign(StrEnum):
    """A character in a card's first row that says something about the card."""

    MOVABLE = "●"
    HELD = "▲"
    #: The held or suggested card can go here.
    WANTED = "▼"
    WINS = "✓"
    #: The card is stuck, or all of its moves lose.
    CROSS = "✗"
    BLOCKER = "■"
    FOCUS = "★"
    SPOILT = "⊘"


#: Marks a card that a redeal would bring up. A card may have this and a `Sign` too.
RISING = "↑"

_GREEN_SIGNS = (Sign.MOVABLE, Sign.HELD, Sign.WANTED, Sign.WINS)
_GREEN, _DARK_RED = "#1c7a52", "#5a1208"
# A card that is wider than this has a blank column before its name.
_NARROW_CARD = 7

# The pips of each rank, for a face with three rows and for one with five. Each x is the suit's symbol.
_SMALL_FACES = {
    1: ("", "x", ""),
    2: ("x", "", "x"),
    3: ("x", "x", "x"),
    4: ("x x", "", "x x"),
    5: ("x x", "x", "x x"),
    6: ("x x", "x x", "x x"),
    7: ("x x", "x x x", "x x"),
    8: ("x x x", "x x", "x x x"),
    9: ("x x x", "x x x", "x x x"),
    10: ("x x x", "xx xx", "x x x"),
    11: ("", "♞", ""),
    12: ("", "♛", ""),
    13: ("", "♚", ""),
}
_LARGE_FACES = {
    1: ("", "", "x", "", ""),
    2: ("x", "", "", "", "x"),
    3: ("x", "", "x", "", "x"),
    4: ("x   x", "", "", "", "x   x"),
    5: ("x   x", "", "x", "", "x   x"),
    6: ("x   x", "", "x   x", "", "x   x"),
    7: ("x   x", "x", "x   x", "", "x   x"),
    8: ("x   x", "x", "x   x", "x", "x   x"),
    9: ("x   x", "x   x", "x", "x   x", "x   x"),
    10: ("x   x", "x   x", "x   x", "x   x", "x   x"),
    11: ("┌───┐", "│x  │", "│ ♞ │", "│  x│", "└───┘"),
    12: ("┌───┐", "│x  │", "│ ♛ │", "│  x│", "└───┘"),
    13: ("┌───┐", "│x  │", "│ ♚ │", "│  x│", "└───┘"),
}


def draw_card(
    canvas: Canvas,
    look: Look,
    card: Card,
    area: Region,
    paper: str,
    *,
    is_covered: bool = False,
    sign: Sign | None = None,
    is_rising: bool = False,
    has_border: bool = False,
) -> None:
    """Draws the part of a card that shows in `area`, on the colour `paper`.

    The first row has the card's name and its signs, so one row is enough to read it.
    """
    has_border = has_border or look.is_outline
    ink, name = look.suit_colours[card.suit], pretty(str(card))
    inset = 1 if has_border or area.width > _NARROW_CARD else 0
    _draw_paper(canvas, look, area, paper, is_covered=is_covered, has_border=has_border)

    if not is_covered and area.height > 2:
        _draw_face(canvas, look, card, area, paper)
        if not has_border:
            canvas.write(area.right - inset - len(name), area.bottom - 1, name, ink, paper)

    # Without colours, reversing its name is the only way to make a card stand out.
    is_reversed = look.is_outline and sign in (Sign.HELD, Sign.WANTED)
    canvas.write(area.x + inset, area.y, name, ink, paper, "bold reverse" if is_reversed else "bold")

    last_x = area.right - 1
    if is_rising:
        canvas.write(last_x, area.y, RISING, look.back_paper, paper, "bold")
    if sign:
        if has_border:
            sign_x = area.x
        elif is_rising or inset:
            sign_x = last_x - 1
        else:
            sign_x = last_x
        canvas.write(sign_x, area.y, sign.value, _colour_of(sign, look), paper, "bold")


def draw_back(canvas: Canvas, look: Look, area: Region, label: str = "") -> None:
    """Draws a card face down, with `label` in its middle."""
    if area.height > 2:
        canvas.box(area, look.face, look.back_paper)
        for y in range(area.y + 1, area.bottom - 1):
            canvas.write(area.x + 1, y, "░" * (area.width - 2), look.back_pattern, look.back_paper)
    else:
        canvas.write(area.x, area.y, "░" * area.width, look.back_pattern, look.back_paper)
    if label:
        x, y = area.x + area.width // 2 - 1, area.y + area.height // 2
        canvas.write(x, y, f" {label} ", look.face, look.back_paper, "bold")


def _draw_paper(
    canvas: Canvas, look: Look, area: Region, paper: str, *, is_covered: bool, has_border: bool
) -> None:
    """Draws a blank card."""
    if has_border:
        # A covered card's box is a row taller, so that the next card is drawn over its lower edge.
        height = area.height + 1 if is_covered else area.height
        canvas.box(area._replace(height=height), look.edge, paper)
        return
    for y in range(area.y, area.bottom):
        canvas.write(area.x, y, " " * area.width, look.edge, paper)
    if is_covered and area.height > 1:
        canvas.write(area.x, area.bottom - 1, "▁" * area.width, look.edge, paper)


def _draw_face(canvas: Canvas, look: Look, card: Card, area: Region, paper: str) -> None:
    """Draws the pips or the court figure, between the card's first row and its last."""
    rows = area.height - 2
    if rows < 3 or look.is_ascii:
        lines: tuple[str, ...] = ("x",)
    elif rows < 5:
        lines = _SMALL_FACES[card.rank]
    else:
        lines = _LARGE_FACES[card.rank]
    top = area.y + (area.height - len(lines)) // 2
    for y, line in enumerate(lines, top):
        x = area.x + (area.width - len(line)) // 2
        canvas.write(x, y, line.replace("x", SUIT_SYMBOLS[card.suit]), look.suit_colours[card.suit], paper)


def _colour_of(sign: Sign, look: Look) -> str:
    if look.is_outline:
        return ""
    return _GREEN if sign in _GREEN_SIGNS else _DARK_RED
