"""A grid of characters that can be drawn over, and that remembers what lies under the mouse."""

from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from cruel import Card

# Foreground, background, and attributes such as "bold".
Ink = tuple[str, str, str]
Row = list[tuple[str, Ink]]


class OnPile(NamedTuple):
    pile: int
    card: Card | None = None


class OnFoundation(NamedTuple):
    card: Card


CardSpot = OnPile | OnFoundation
# A string is a command.
Spot = CardSpot | str


class Canvas:
    def __init__(self, width: int, height: int, background: str) -> None:
        self.width, self.height = width, height
        self.rows: list[Row] = [[(" ", ("", background, ""))] * width for _ in range(height)]
        self._spots: list[tuple[Region, Spot]] = []

    def write(self, x: int, y: int, text: str, colour: str, on: str | None = None, style: str = "") -> int:
        """Clips at the edges, keeps the background unless `on` is given, and returns where the text ends."""
        first, last = max(x, 0), min(x + len(text), self.width)
        if 0 <= y < self.height and first < last:
            row, shown = self.rows[y], text[first - x : last - x]
            if on is None:
                row[first:last] = [(c, (colour, row[i][1][1], style)) for i, c in enumerate(shown, first)]
            else:
                ink = (colour, on, style)
                row[first:last] = [(c, ink) for c in shown]
        return x + len(text)

    def centre(self, y: int, text: str, colour: str, on: str | None = None, style: str = "") -> None:
        self.write((self.width - len(text)) // 2, y, text, colour, on, style)

    def box(self, area: Region, colour: str, on: str | None = None, style: str = "") -> None:
        inside = area.width - 2
        lines = [f"╭{'─' * inside}╮", *[f"│{' ' * inside}│"] * (area.height - 2), f"╰{'─' * inside}╯"]
        for y, line in enumerate(lines[: area.height], area.y):
            self.write(area.x, y, line, colour, on, style)

    def claim(self, area: Region, spot: Spot) -> None:
        self._spots.append((area, spot))

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((spot for area, spot in reversed(self._spots) if area.contains(x, y)), None)


def strip_of(row: Row) -> Strip:
    runs = groupby(row, itemgetter(1))
    return Strip([Segment("".join(map(itemgetter(0), cells)), _style(ink)) for ink, cells in runs], len(row))


@cache
def _style(ink: Ink) -> Style:
    colour, on, style = ink
    return Style.parse(f"{style} {colour or 'default'} on {on or 'default'}")
