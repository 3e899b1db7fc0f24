"""Colours and characters."""

import locale
import os
import re
import sys
from dataclasses import dataclass, replace

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from cruel.play.store import Settings

SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD = re.compile(r"\b([2-9TJQKA])([CDHS])\b")
_ASCII = str.maketrans("♣♦♥♠╭╮╰╯─│▁░█●▲▼↑↓←→↻✓✗·◂▸■★━┃", "CDHS++++-|_:#*#v^v<>R+x-<>!o=|")
_ASCII |= str.maketrans("▂▃▄▅▆▇▌…", "#######.")  # Textual's own scroll bars, toasts and ellipses


@dataclass(frozen=True)
class Look:
    """An empty colour is the terminal's own. Without colours, cards are drawn in outline."""

    felt: str = ""
    bar: str = ""
    text: str = ""
    quiet: str = ""
    slot: str = ""
    accent: str = ""
    good: str = ""
    bad: str = ""
    face: str = ""
    covered: tuple[str, str] = ("", "")
    ghost: tuple[str, str] = ("", "")
    edge: str = ""
    held: str = ""
    wanted: str = ""
    trouble: tuple[str, str] = ("", "")
    fresh: str = ""
    back: tuple[str, str] = ("", "")
    suits: tuple[str, str, str, str] = ("", "", "", "")
    is_ascii: bool = False

    @property
    def is_outline(self) -> bool:
        return not self.face

    def ink(self, suit: str) -> str:
        return self.suits["CDHS".index(suit)]


_BLACK, _RED, _GREEN, _BLUE = "#16181d", "#c4161c", "#00722e", "#0b50c8"
_NAVY, _ORANGE = "#123c73", "#b84a00"
_DARK = Look(
    felt="#0f4a35",
    bar="#0a2f23",
    text="#eef3ea",
    quiet="#9cc2ae",
    slot="#3a7a60",
    accent="#ffd166",
    good="#8ff0a4",
    bad="#ffab9e",
    face="#fffef8",
    covered=("#e6e3d8", "#d6d3c7"),
    ghost=("#c3cfc7", "#b2c0b7"),
    edge="#8f8d84",
    held="#ffdf80",
    wanted="#b5e6ff",
    trouble=("#ffb08a", "#ffd9de"),
    fresh="#d9f7cf",
    back=("#6f93d6", "#23407c"),
    suits=(_BLACK, _RED, _RED, _BLACK),
)
_LIGHT = replace(
    _DARK,
    felt="#b4d4bd",
    bar="#dcebdd",
    text="#12261b",
    quiet="#38594a",
    slot="#6f9c80",
    accent="#7a3d00",
    good="#005a24",
    bad="#a11212",
    face="#ffffff",
    covered=("#f3f0e7", "#e6e2d6"),
    ghost=("#e0e6e0", "#d3dbd4"),
)
_LOOKS = {"dark": _DARK, "light": _LIGHT}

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


def look_for(settings: Settings, *, no_colour: bool, by_colour: bool = False) -> Look:
    """Where piles build `by_colour`, four colours stay two dark and two warm."""
    look = Look() if no_colour else _LOOKS[settings.look]
    if settings.four_colours and not no_colour:
        look = replace(
            look, suits=(_NAVY, _ORANGE, _RED, _BLACK) if by_colour else (_GREEN, _BLUE, _RED, _BLACK)
        )
    return replace(look, is_ascii=wants_ascii(settings))


def wants_ascii(settings: Settings) -> bool:
    return not _has_unicode() if settings.characters == "auto" else settings.characters == "ascii"


def _has_unicode() -> bool:
    if "utf" not in (getattr(sys.__stdout__, "encoding", None) or "").lower():
        return False
    if sys.platform == "win32":
        return True
    # In the C locale Python writes UTF-8 regardless, and may have overwritten LC_CTYPE to say so.
    is_coerced = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX")
    is_antique = os.environ.get("TERM", "").startswith("vt")
    return "utf" in locale.getencoding().lower() and not is_coerced and not is_antique


def pretty(text: str) -> str:
    """Cards in notation, as they are on the table: TS becomes 10♠."""
    return _CARD.sub(lambda card: card[1].replace("T", "10") + SUITS[card[2]], text)


class AsciiOnly(LineFilter):
    """Everything on the screen passes through this, so nothing that draws need know of it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment._replace(text=segment.text.translate(_ASCII).encode("ascii", "replace").decode())
            for segment in segments
        ]
