"""Waits for other threads' work in a way that Ctrl-C can interrupt.

On Windows, Ctrl-C does not wake a thread that is waiting for a lock, as `Future.result` does. Python raises
`KeyboardInterrupt` only when that wait is over. So the main thread must wait in short steps.
"""

from collections.abc import Collection, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

_Result = TypeVar("_Result")

#: The length of one step, which is the longest that Ctrl-C can go unnoticed.
_STEP_SECONDS = 0.03


def result_of(future: Future[_Result]) -> _Result:
    """Wait for the future, and then return its result or raise its exception."""
    while not future.done():
        # Unlike `result`, `exception` never raises the future's own error, which could be a `TimeoutError`.
        with suppress(TimeoutError):
            future.exception(timeout=_STEP_SECONDS)
    return future.result()


def as_they_finish(futures: Collection[Future[_Result]]) -> Iterator[Future[_Result]]:
    """Yield each of the futures as soon as it is done."""
    # `concurrent.futures.wait` would be simpler than a queue, but Ctrl-C inside it can leave its locks held.
    finished: SimpleQueue[Future[_Result]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    for _ in futures:
        yield _take_next(finished)


def _take_next(finished: SimpleQueue[Future[_Result]]) -> Future[_Result]:
    while True:
        with suppress(Empty):
            return finished.get(timeout=_STEP_SECONDS)
