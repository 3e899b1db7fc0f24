"""A range of deals, as `FIRST..LAST`."""

import re
from typing import Literal, NamedTuple

import cruel

_MAX_BYTES = 1000
_JOINTS = (r"\.\.=", r"\.\.", "…", " to ", r"[-\u2010-\u2015\u2212]")


class Range(NamedTuple):
    """Both ends are included."""

    first: int
    last: int
    numbering: Literal["pysol", "pysol:ms"] | None = None

    @property
    def prefix(self) -> str:
        return {None: "", "pysol": "pysol:"}.get(self.numbering, "pysol:ms")


def parse_range(text: str) -> Range:
    """LAST need not repeat a `pysol:`."""
    if len(text.encode(errors="replace")) > _MAX_BYTES:
        raise cruel.NotationError(f"a range is longer than the limit of {_MAX_BYTES} bytes")
    plain, numbering = text, None
    if named := re.match(r"(?i)\s*(pysol:(ms)?)", text):
        plain, numbering = re.sub(f"(?i){named[1]}", "", text, count=2), named[2]
    ends = next((ends for joint in _JOINTS if len(ends := re.split(joint, plain, maxsplit=1)) == 2), [""])
    if not all(end.strip(" #") for end in ends) or ends[1].startswith("."):
        raise cruel.NotationError(f"{text[:40]!r} is not a range: write FIRST..LAST, such as 1..1000")
    if ":" in plain:
        raise cruel.NotationError(f"{text[:40]!r} is not a range: both ends must be numbered in one way")
    first, last = (int(cruel.Game(end).deal or "") for end in ends)
    if first > last:
        raise cruel.NotationError(f"the range {first}..{last} runs backwards: did you mean {last}..{first}?")
    return Range(first, last, ("pysol:ms" if numbering else "pysol") if named else None)
