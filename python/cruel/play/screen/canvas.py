"""A grid of characters that can be drawn over, and that remembers what a click on each part means."""

from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from cruel.play.core.commands import Command
from cruel.play.core.gestures import OnFelt, Spot


class Ink(NamedTuple):
    """How a character is drawn. An empty colour is the terminal's own."""

    colour: str
    background: str
    #: Such as "bold" or "bold reverse".
    style: str = ""


#: A character and its ink. It is a plain tuple because each frame makes thousands of them.
Cell = tuple[str, Ink]
Row = list[Cell]
#: What the mouse can point at: a place on the table, or a button's command.
Target = Spot | Command

_character_of, _ink_of = itemgetter(0), itemgetter(1)


class Canvas:
    def __init__(self, width: int, height: int, background: str) -> None:
        self.width = width
        self.height = height
        blank = (" ", Ink("", background))
        self.rows: list[Row] = [[blank] * width for _ in range(height)]
        self._targets: list[tuple[Region, Target]] = []

    def write(self, x: int, y: int, text: str, colour: str, on: str | None = None, style: str = "") -> int:
        """Writes text on the background `on`, or else on whatever is there, and returns the x after it.

        Any part that is off the canvas is left out.
        """
        end = x + len(text)
        left, right = max(x, 0), min(end, self.width)
        if not (0 <= y < self.height and left < right):
            return end
        row, visible = self.rows[y], text[left - x : right - x]
        if on is None:
            row[left:right] = [
                (character, _ink(colour, old_ink.background, style))
                for character, (_, old_ink) in zip(visible, row[left:right], strict=True)
            ]
        else:
            ink = _ink(colour, on, style)
            row[left:right] = [(character, ink) for character in visible]
        return end

    def centre(self, y: int, text: str, colour: str, style: str = "") -> None:
        self.write((self.width - len(text)) // 2, y, text, colour, style=style)

    def box(self, area: Region, colour: str, on: str | None = None) -> None:
        """Draws an empty box with round corners. A box of one row has only its upper edge."""
        inside = area.width - 2
        sides = [f"│{' ' * inside}│"] * (area.height - 2)
        lines = [f"╭{'─' * inside}╮", *sides, f"╰{'─' * inside}╯"]
        for y, line in enumerate(lines[: area.height], area.y):
            self.write(area.x, y, line, colour, on)

    def claim(self, area: Region, target: Target) -> None:
        """Makes a click in `area` mean `target`. Where claims overlap, the later one counts."""
        self._targets.append((area, target))

    def target_at(self, offset: Offset) -> Target:
        for area, target in reversed(self._targets):
            if area.contains_point(offset):
                return target
        return OnFelt()


def strip_of(row: Row) -> Strip:
    """A row as Textual wants it, with one segment for each stretch of the same ink."""
    segments = [
        Segment("".join(map(_character_of, cells)), _style_of(ink)) for ink, cells in groupby(row, _ink_of)
    ]
    return Strip(segments, len(row))


# There are few inks, and finding one is quicker than making it again.
_ink = cache(Ink)


@cache
def _style_of(ink: Ink) -> Style:
    return Style.parse(f"{ink.style} {ink.colour or 'default'} on {ink.background or 'default'}")
