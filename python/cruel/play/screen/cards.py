"""Draws one card, at any size."""

from textual.geometry import Region

from cruel import Card
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.looks import SUITS, Look, pretty

MOVABLE, HELD, WANTED, RISING = "●", "▲", "▼", "↑"

# The pips of the ace to the ten, in three rows and in five.
_ROWS = {"-": "", "1": "x", "2": "x   x", "3": "x x x", "4": "xx xx", "n": "x x"}
_PIPS = {
    3: ("-1-", "1-1", "111", "n-n", "n1n", "nnn", "n3n", "3n3", "333", "343"),
    5: ("--1--", "1---1", "1-1-1", "2---2", "2-1-2", "2-2-2", "212-2", "21212", "22122", "22222"),
}
_COURT = {11: "♞", 12: "♛", 13: "♚"}


def draw_card(
    canvas: Canvas,
    look: Look,
    card: Card,
    area: Region,
    paper: str,
    *,
    is_covered: bool = False,
    mark: str = "",
    rises: bool = False,
    framed: bool = False,
) -> None:
    """`area` is the part that shows. The first row always has the card's name and its marks."""
    x, y, width, height = area
    ink, name = look.ink(card.suit), pretty(str(card))
    framed = framed or look.is_outline
    if framed:
        canvas.box(Region(x, y, width, height + is_covered), look.edge, paper)
    else:
        for row in range(height):
            is_lip = is_covered and 0 < row == height - 1
            canvas.write(x, y + row, ("▁" if is_lip else " ") * width, look.edge, paper)
    inset = int(framed or width > 7)
    if not is_covered and height > 2:
        _draw_face(canvas, look, card, area, paper)
        if not framed:
            canvas.write(x + width - inset - len(name), y + height - 1, name, ink, paper)
    stands_out = look.is_outline and mark in (HELD, WANTED)
    canvas.write(x + inset, y, name, ink, paper, "bold reverse" if stands_out else "bold")
    if rises:
        canvas.write(x + width - 1, y, RISING, look.back[1], paper, "bold")
    if mark:
        column = 0 if framed else width - 1 - max(rises, inset)
        canvas.write(
            x + column,
            y,
            mark,
            look.felt if look.is_outline else "#1c7a52" if mark in "●▲▼✓" else "#5a1208",
            paper,
            "bold",
        )


def _draw_face(canvas: Canvas, look: Look, card: Card, area: Region, paper: str) -> None:
    suit, room = SUITS[card.suit], area.height - 2
    rows = 5 if room >= 5 else 3
    if room < 3 or look.is_ascii:
        lines = [suit]
    elif card.rank in _COURT:
        figure, wide = _COURT[card.rank], rows == 5
        lines = (
            ["┌───┐", f"│{suit}  │", f"│ {figure} │", f"│  {suit}│", "└───┘"] if wide else ["", figure, ""]
        )
    else:
        lines = [_ROWS[code].replace("x", suit) for code in _PIPS[rows][card.rank - 1]]
    top = area.y + (area.height - len(lines)) // 2
    for y, line in enumerate(lines, top):
        canvas.write(area.x + (area.width - len(line)) // 2, y, line, look.ink(card.suit), paper)


def draw_back(canvas: Canvas, look: Look, area: Region, label: str = "") -> None:
    pattern, paper = look.back
    x, y, width, height = area
    if height > 2:
        canvas.box(area, look.face, paper)
    else:
        canvas.write(x, y, "░" * width, pattern, paper)
    for row in range(1, height - 1):
        canvas.write(x + 1, y + row, "░" * (width - 2), pattern, paper)
    if label:
        canvas.write(x + width // 2 - 1, y + height // 2, f" {label} ", look.face, paper, "bold")
