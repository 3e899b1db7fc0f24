"""Reads a file with a deal or a layout on each line. The file may be of any length."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import IO, NamedTuple

MAX_LINE_CHARACTERS = 10_000

# This matches the header of a spreadsheet's column, such as `deal`, `"Deal number",` or `Layouts:`.
_HEADER = re.compile(r"(?i)\W*(deal|game|seed|number|layout|position)s?([ _](number|no|id)s?)?\W*")
# A comment begins with "#". But "#42" and "#42  # hard" are deals, and "#N/A" and "#REF!" are what a
# spreadsheet shows for a lost value, which must be reported and not skipped.
_COMMENT = re.compile(r"\s*#(?!(\d+|N/A|[A-Z/0]+[!?])[\s,;]*(#.*)?$)")
# These lines hold nothing: a spreadsheet's empty row, Excel's "sep=;" and Markdown's code fence.
_BLANK = re.compile(r'[\s,;"]*|sep=.|```\w*')


class Line(NamedTuple):
    """A line of the file, with its number counted from 1."""

    number: int
    text: str


def read_lines(source: str) -> Iterator[Line]:
    """Yields each line as soon as it has come, except for blank lines, comments and a header.

    `source` is the name of a file, or "-" for standard input.
    """
    with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as data:
        file = _decoded(data)
        number = 0
        could_be_header = True
        while text := _read_line(file):
            number += 1
            text = text.removesuffix("\n")
            if _BLANK.fullmatch(text) or _COMMENT.match(text):
                continue
            if not (could_be_header and _HEADER.fullmatch(text)):
                yield Line(number, text)
            could_be_header = False
        # Without this, the wrapper would close standard input when it is discarded.
        file.detach()


def _read_line(file: TextIOWrapper) -> str:
    """Reads one line. If it is too long, this returns just enough to show that, and skips the rest."""
    beginning = file.readline(MAX_LINE_CHARACTERS + 1)
    piece = beginning
    while len(piece) > MAX_LINE_CHARACTERS and not piece.endswith("\n"):
        piece = file.readline(MAX_LINE_CHARACTERS + 1)
    return beginning


def _decoded(data: IO[bytes]) -> TextIOWrapper:
    buffered = data if isinstance(data, BufferedReader) else BufferedReader(data)  # type: ignore[type-var]
    # `json.detect_encoding` tells UTF-8 from UTF-16 by the first bytes, even in text that is not JSON.
    return TextIOWrapper(buffered, encoding=json.detect_encoding(buffered.peek(4)), errors="replace")
