"""Answers each line of a file of any length, using every core, and gives the answers in the file's order."""

import codecs
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from threading import Event
from typing import IO, NamedTuple, TypeVar

import cruel
from cruel._support.machine import cores

_Answer = TypeVar("_Answer")

MAX_LINE_CHARACTERS = 10_000
#: Reading pauses when this many lines are waiting behind a slow one.
_MAX_WAITING_LINES = 2000


class Line(NamedTuple):
    """A line of the file, with its number counted from 1."""

    number: int
    text: str


def answer_each_line(
    source: str, answer: Callable[[str, Event], _Answer]
) -> Generator[tuple[Line, _Answer | cruel.CruelError], None, None]:
    """Yields each line of the file `source` with what `answer` returns for it, or the error that it raises.

    `source` may be "-" for standard input. Blank lines and comments are skipped. `answer` runs on other
    threads. It is given a line's text, and an event that is set when its answer is no longer wanted.
    """
    executor = ThreadPoolExecutor(cores(), thread_name_prefix="cruel-each")
    cancel = Event()
    waiting: deque[tuple[Line, Future[_Answer | cruel.CruelError]]] = deque()

    def answer_or_error(text: str) -> _Answer | cruel.CruelError:
        if len(text) > MAX_LINE_CHARACTERS:
            return cruel.NotationError(f"it is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
        try:
            return answer(text, cancel)
        except cruel.CruelError as error:
            return error

    try:
        for line in _read_lines(source):
            waiting.append((line, executor.submit(answer_or_error, line.text)))
            while waiting:
                oldest_line, future = waiting[0]
                if not future.done() and len(waiting) <= _MAX_WAITING_LINES:
                    break
                waiting.popleft()
                yield oldest_line, future.result()
        for line, future in waiting:
            yield line, future.result()
    finally:
        cancel.set()
        executor.shutdown(cancel_futures=True)


def _read_lines(source: str) -> Iterator[Line]:
    """Yields the lines that are neither blank nor comments."""
    with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as data:
        file = _decoded(data)
        number = 0
        while text := _read_line(file):
            number += 1
            if text.strip() and not _is_comment(text):
                yield Line(number, text.removesuffix("\n"))
        # Without this, the wrapper would close standard input when it is discarded.
        file.detach()


def _read_line(file: TextIOWrapper) -> str:
    """Reads one line. If it is too long, this returns just enough to show that, and skips the rest."""
    beginning = file.readline(MAX_LINE_CHARACTERS + 1)
    piece = beginning
    while len(piece) > MAX_LINE_CHARACTERS and not piece.endswith("\n"):
        piece = file.readline(MAX_LINE_CHARACTERS + 1)
    return beginning


def _is_comment(text: str) -> bool:
    """A comment begins with "#", but "#42" is a deal."""
    stripped = text.strip()
    return stripped.startswith("#") and not stripped[1:].isdigit()


def _decoded(data: IO[bytes]) -> TextIOWrapper:
    """Reads the bytes as UTF-16 if they begin with its byte order mark, and otherwise as UTF-8."""
    buffered = data if isinstance(data, BufferedReader) else BufferedReader(data)  # type: ignore[type-var]
    is_utf16 = buffered.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return TextIOWrapper(buffered, encoding="utf-16" if is_utf16 else "utf-8-sig", errors="replace")
