"""Reads a range of deals, such as "1..1000" or "pysol:1..32000"."""

import re
from typing import Literal, NamedTuple, TypeAlias

import cruel

Numbering: TypeAlias = Literal["pysol", "pysol:ms"]

_MAX_BYTES = 1000
#: An error quotes at most this many characters of the range.
_QUOTED_CHARACTERS = 40
# These patterns can separate the two ends, and are tried in this order: "1..=9", "1..9", "1…9", "1 to 9",
# and "1-9" with any kind of hyphen, dash or minus sign.
_SEPARATORS = (r"\.\.=", r"\.\.", "…", " to ", r"[-\u2010-\u2015\u2212]")
#: What comes before the number in a deal's name, under each numbering.
_PREFIXES: dict[Numbering | None, str] = {None: "", "pysol": "pysol:", "pysol:ms": "pysol:ms"}


class DealRange(NamedTuple):
    """The deals from `first` to `last`, both included. Without a `numbering` they are cruel's own deals."""

    first: int
    last: int
    numbering: Numbering | None

    def __str__(self) -> str:
        return f"{_PREFIXES[self.numbering]}{self.first}..{self.last}"


def parse_range(text: str) -> DealRange:
    """Reads FIRST..LAST. If FIRST has a prefix such as "pysol:", LAST may repeat it or leave it out."""
    if len(text.encode(errors="replace")) > _MAX_BYTES:
        raise cruel.NotationError(f"a range is longer than the limit of {_MAX_BYTES} bytes")
    not_a_range = f"{text[:_QUOTED_CHARACTERS]!r} is not a range"

    numbering = _numbering_of(text)
    numbers = text
    if numbering is not None:
        numbers = re.sub(_PREFIXES[numbering], "", text, count=2, flags=re.IGNORECASE)
    ends = _split_ends(numbers)
    if ends is None:
        raise cruel.NotationError(f"{not_a_range}: write FIRST..LAST, such as 1..1000")
    # A colon that is left over belongs to a prefix that FIRST does not have, as in "1..pysol:5".
    if ":" in numbers:
        raise cruel.NotationError(f"{not_a_range}: both ends must be numbered in one way")

    first, last = map(_deal_number, ends)
    if first > last:
        raise cruel.NotationError(f"the range {first}..{last} runs backwards: did you mean {last}..{first}?")
    return DealRange(first, last, numbering)


def _numbering_of(text: str) -> Numbering | None:
    beginning = text.lstrip().casefold()
    if beginning.startswith(_PREFIXES["pysol:ms"]):
        return "pysol:ms"
    if beginning.startswith(_PREFIXES["pysol"]):
        return "pysol"
    return None


def _split_ends(text: str) -> tuple[str, str] | None:
    """The text on each side of the separator, or None if the text does not have the shape of a range."""
    for separator in _SEPARATORS:
        if found := re.search(separator, text):
            first, last = text[: found.start()], text[found.end() :]
            is_end_missing = not first.strip(" #") or not last.strip(" #")
            has_extra_dot = last.startswith(".")
            return None if is_end_missing or has_extra_dot else (first, last)
    return None


def _deal_number(text: str) -> int:
    """Reads a number in any form that a deal may have, such as "#42" or "1,000,000"."""
    name = cruel.Game(text).deal
    assert name is not None, "a game that is made from text has a deal"
    return int(name)
