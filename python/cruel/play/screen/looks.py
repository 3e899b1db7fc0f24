"""The colours and the characters that the terminal draws with."""

import locale
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from cruel.play.store import Settings

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
#: A card in notation, such as "TS".
_CARD = re.compile(r"\b(?P<rank>[2-9TJQKA])(?P<suit>[CDHS])\b")
#: Each character in the first string is drawn in ASCII as the one below it.
_TO_ASCII = str.maketrans(
    "♣♦♥♠╭╮╰╯─│▁░█●▲▼↑↓←→↻✓✗·◂▸■★━┃▂▃▄▅▆▇▌…⊘",
    "CDHS++++-|_:#*#v^v<>R+x-<>!o=|#######.%",
)


class Shades(NamedTuple):
    """Two close colours, by which neighbouring cards are told apart."""

    light: str = ""
    dark: str = ""

    def by_turns(self, number: int) -> str:
        """The light shade for an even number, and the dark one for an odd number."""
        return self.dark if number % 2 else self.light


@dataclass(frozen=True)
class Look:
    """A set of colours. An empty colour is the terminal's own, so `Look()` is the look without colours."""

    #: The table, and the background of the header and the key bar.
    felt: str = ""
    bar: str = ""
    #: The outline of an empty pile.
    slot: str = ""

    # The colours of words
    text: str = ""
    quiet: str = ""
    accent: str = ""
    good: str = ""
    bad: str = ""

    # The backgrounds of cards
    face: str = ""
    covered: Shades = field(default_factory=Shades)
    #: For the cards in the preview, and the editor's unused cards.
    faded: Shades = field(default_factory=Shades)
    #: For the held or suggested card, and for a card that it can go on.
    held: str = ""
    wanted: str = ""
    #: For the cards with the coach's marks of these names, which `Mark` in `core/view.py` defines.
    blocker: str = ""
    stuck: str = ""
    fresh: str = ""
    #: For a card that lies face down.
    back_paper: str = ""

    # What is drawn on cards
    edge: str = ""
    back_pattern: str = ""
    suit_colours: Mapping[str, str] = field(default_factory=lambda: dict.fromkeys(SUIT_SYMBOLS, ""))

    is_ascii: bool = False

    @property
    def is_outline(self) -> bool:
        """Whether cards are drawn as outlines, as they must be without colours."""
        return not self.face


_BLACK, _RED = "#16181d", "#c4161c"
_TWO_COLOURS = {"C": _BLACK, "D": _RED, "H": _RED, "S": _BLACK}
#: Clubs are green and diamonds blue.
_FOUR_COLOURS = _TWO_COLOURS | {"C": "#00722e", "D": "#0b50c8"}
#: Clubs are navy and diamonds orange, so that a player can still see which suits count as black and as red.
_FOUR_PAIRED_COLOURS = _TWO_COLOURS | {"C": "#123c73", "D": "#b84a00"}

_DARK = Look(
    felt="#0f4a35",
    bar="#0a2f23",
    slot="#3a7a60",
    text="#eef3ea",
    quiet="#9cc2ae",
    accent="#ffd166",
    good="#8ff0a4",
    bad="#ffab9e",
    face="#fffef8",
    covered=Shades("#e6e3d8", "#d6d3c7"),
    faded=Shades("#c3cfc7", "#b2c0b7"),
    held="#ffdf80",
    wanted="#b5e6ff",
    blocker="#ffb08a",
    stuck="#ffd9de",
    fresh="#d9f7cf",
    back_paper="#23407c",
    edge="#8f8d84",
    back_pattern="#6f93d6",
    suit_colours=_TWO_COLOURS,
)
_LIGHT = replace(
    _DARK,
    felt="#b4d4bd",
    bar="#dcebdd",
    slot="#6f9c80",
    text="#12261b",
    quiet="#38594a",
    accent="#7a3d00",
    good="#005a24",
    bad="#a11212",
    face="#ffffff",
    covered=Shades("#f3f0e7", "#e6e2d6"),
    faded=Shades("#e0e6e0", "#d3dbd4"),
)
_LOOKS = {"dark": _DARK, "light": _LIGHT}

#: The same colours for Textual's own widgets, of which the dialogs are made.
THEMES = [
    Theme(
        name,
        primary=look.accent,
        warning=look.accent,
        foreground=look.text,
        background=look.felt,
        surface=look.bar,
        panel=look.bar,
        dark=look is _DARK,
    )
    for name, look in _LOOKS.items()
]


def look_for(settings: Settings, *, no_colour: bool, builds_by_colour: bool) -> Look:
    """The look that the settings ask for. `builds_by_colour` says that piles build in alternating colours."""
    is_ascii = wants_ascii(settings)
    if no_colour:
        return Look(is_ascii=is_ascii)
    suit_colours = _TWO_COLOURS
    if settings.four_colours:
        suit_colours = _FOUR_PAIRED_COLOURS if builds_by_colour else _FOUR_COLOURS
    return replace(_LOOKS[settings.look], suit_colours=suit_colours, is_ascii=is_ascii)


def wants_ascii(settings: Settings) -> bool:
    if settings.characters == "auto":
        return not _terminal_has_unicode()
    return settings.characters == "ascii"


def _terminal_has_unicode() -> bool:
    output_encoding = getattr(sys.__stdout__, "encoding", None) or ""
    if "utf" not in output_encoding.lower():
        return False
    if sys.platform == "win32":
        return True
    # In the C locale Python writes UTF-8 regardless, and may have changed LC_CTYPE to say so.
    if sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX"):
        return False
    # A VT100 and its kin are older than Unicode.
    if os.environ.get("TERM", "").startswith("vt"):
        return False
    return "utf" in locale.getencoding().lower()


def pretty(text: str) -> str:
    """The text with its cards written as they are on the table, so that TS becomes 10♠."""
    return _CARD.sub(lambda card: card["rank"].replace("T", "10") + SUIT_SYMBOLS[card["suit"]], text)


class AsciiOnly(LineFilter):
    """Turns all that is drawn into ASCII on its way to the terminal, Textual's own widgets included."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=_in_ascii(segment.text)) for segment in segments]


def _in_ascii(text: str) -> str:
    return text.translate(_TO_ASCII).encode("ascii", "replace").decode()
