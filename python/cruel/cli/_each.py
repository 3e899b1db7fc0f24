"""Answers each line of a file of any length, on all cores and in order."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from threading import Event
from typing import IO, TypeVar

import cruel
from cruel._support.machine import cores

_Answer = TypeVar("_Answer")
MAX_LINE_CHARACTERS = 10_000
#: So many lines may wait behind a slow one.
_WINDOW = 2000


def answers(
    source: str, answer: Callable[[str, Event], _Answer]
) -> Generator[tuple[int, _Answer | cruel.CruelError], None, None]:
    """The number of each line that says anything, with its answer or its error."""
    waiting: deque[tuple[int, Future[_Answer | cruel.CruelError]]] = deque()
    executor, cancel = ThreadPoolExecutor(cores(), "cruel-each"), Event()

    def attempt(line: str) -> _Answer | cruel.CruelError:
        try:
            if len(line) > MAX_LINE_CHARACTERS:
                raise cruel.NotationError(
                    f"it is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                )
            return answer(line, cancel)
        except cruel.CruelError as error:
            return error

    try:
        for number, line in _lines(source):
            waiting.append((number, executor.submit(attempt, line)))
            while waiting and (len(waiting) > _WINDOW or waiting[0][1].done()):
                yield waiting[0][0], waiting.popleft()[1].result()
        for number, future in waiting:
            yield number, future.result()
    finally:
        cancel.set()
        executor.shutdown(cancel_futures=True)


def _lines(source: str) -> Iterator[tuple[int, str]]:
    with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as data:
        text = _decoded(data)
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            rest = line
            while len(rest) > MAX_LINE_CHARACTERS and not rest.endswith("\n"):
                rest = text.readline(MAX_LINE_CHARACTERS + 1)
            # "#42" is a deal, and any other line that begins so is a comment.
            is_comment = line.lstrip().startswith("#") and not line.strip()[1:].isdigit()
            if line.strip() and not is_comment:
                yield number, line.removesuffix("\n")
        text.detach()


def _decoded(data: IO[bytes]) -> TextIOWrapper:
    buffered = data if isinstance(data, BufferedReader) else BufferedReader(data)  # type: ignore[type-var]
    is_wide = buffered.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    return TextIOWrapper(buffered, "utf-16" if is_wide else "utf-8-sig", "replace")
