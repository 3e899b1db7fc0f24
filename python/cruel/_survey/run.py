"""Hands out chunks of deals, and counts and saves what comes back.

A kill loses the chunks that are running and the results not yet saved, so both are kept short in time.
"""

from __future__ import annotations

from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from cruel._survey.block import BLOCK, Block, block_of, others, select, spans, subset
from cruel._survey.job import CHUNK_SECONDS, Columns, Deals, Job

if TYPE_CHECKING:
    from cruel._support.progress import Progress
    from cruel._survey.folder import Folder
    from cruel._survey.tally import Tally
    from cruel._survey.workers import Workers

_SAVE_SECONDS = 0.25
_WAKE_SECONDS = 0.1


@dataclass
class _Span:
    """The survey's deals in one block: how many are not final yet, and the block if it is to be saved."""

    left: int
    block: Block | None


class _Chunk(NamedTuple):
    span: _Span
    deals: Deals
    is_retry: bool


class _Pace:
    """Sizes chunks by the time that recent ones took: deals differ in cost a million times over."""

    def __init__(self) -> None:
        self.size = 1
        self._deals = self._seconds = 0.0

    def record(self, deals: int, seconds: float) -> None:
        # What is remembered fades with work done, so a run of tiny chunks cannot outvote a slow one.
        kept = 0.8 ** (seconds / CHUNK_SECONDS)
        self._deals = self._deals * kept + deals
        self._seconds = self._seconds * kept + seconds
        fitting = CHUNK_SECONDS * self._deals / max(self._seconds, 1e-9)
        # A few quick deals say little about the slow ones among many.
        self.size = max(1, int(min(fitting, 4 * self._deals, BLOCK)))


class Run:
    def __init__(
        self, deals: range, job: Job, workers: Workers, folder: Folder | None, tally: Tally, bar: Progress
    ) -> None:
        self._job, self._workers, self._folder, self._tally, self._bar = job, workers, folder, tally, bar
        self._unopened = spans(deals)
        self._undone = deals.stop - deals.start
        self._open: dict[int, _Span] = {}
        self._waiting: deque[_Chunk] = deque()
        self._running: dict[Future[tuple[Columns, float]], _Chunk] = {}
        # Ctrl-C within `concurrent.futures.wait` can leave its locks in disorder. This queue has none.
        self._done: SimpleQueue[Future[tuple[Columns, float]]] = SimpleQueue()
        self._paces = {False: _Pace(), True: _Pace()}

    def finish(self) -> None:
        try:
            self._send()
            while self._running:
                for future in self._finished():
                    self._receive(self._running.pop(future), *self._workers.result(future))
                self._save(older_than=_SAVE_SECONDS)
                self._send()
                self._bar.advance(0)
        except BaseException:
            for future in self._running:
                future.cancel()
            # The first error is the one to report.
            with suppress(OSError):
                self._save(older_than=0)
            raise

    def _finished(self) -> list[Future[tuple[Columns, float]]]:
        """The chunks that are back, after a short wait for the first."""
        try:
            first = self._done.get(timeout=_WAKE_SECONDS)
        except Empty:
            return []
        return [first, *(self._done.get() for _ in range(self._done.qsize()))]

    def _send(self) -> None:
        # Two for each worker, so that none waits while this thread writes.
        most = 2 * self._workers.count()
        while len(self._running) < most:
            while not self._waiting:
                if (span := next(self._unopened, None)) is None:
                    return
                self._begin(span)
            chunk = self._waiting.popleft()
            size = self._paces[chunk.is_retry].size
            if not chunk.is_retry:
                # Smaller toward the end, so that the workers finish together.
                size = min(size, max(self._undone // (2 * most), size // 16, 1))
            chunk = self._cut(chunk, size)
            future = self._workers.submit(self._job, chunk.deals, chunk.is_retry)
            self._running[future] = chunk
            future.add_done_callback(self._done.put)

    def _cut(self, chunk: _Chunk, size: int) -> _Chunk:
        """The first so many deals of the chunk. The rest go back to the head of the queue."""
        if size < len(chunk.deals):
            self._waiting.appendleft(chunk._replace(deals=chunk.deals[size:]))
        return chunk._replace(deals=chunk.deals[:size])

    def _begin(self, deals: range) -> None:
        """Counts what the folder already holds of these deals, and queues the rest."""
        first, span = block_of(deals.start), _Span(len(deals), None)
        missing: Deals = deals
        if self._folder is not None:
            if self._count_unread(self._folder, deals):
                return
            span.block = self._folder.load(first)
            known, columns = span.block.known(deals)
            if len(known) and self._job.policy is None:
                is_final = ~self._job.cut_short(columns)
                known, columns = subset(known, is_final), select(columns, is_final)
            if len(known):
                missing = others(deals, known)
                self._bar.skip(self._settle(span, known, columns))
                self._undone -= len(known)
        if len(missing):
            self._waiting.append(_Chunk(span, missing, is_retry=False))
        if span.left:
            self._open[first] = span

    def _count_unread(self, folder: Folder, deals: range) -> bool:
        """Counts a finished block from its file's footer, which makes resuming quick."""
        if len(deals) < BLOCK or self._tally.profile is not None:
            return False
        counts = folder.counts(deals.start)
        if sum(counts) < BLOCK or counts.unknown:
            return False
        self._tally.add_counts(counts)
        self._bar.skip(BLOCK)
        self._undone -= BLOCK
        return True

    def _receive(self, chunk: _Chunk, columns: Columns, seconds: float) -> None:
        done = len(next(iter(columns.values())))
        chunk = self._cut(chunk, done)
        self._paces[chunk.is_retry].record(done, seconds)
        if not chunk.is_retry:
            self._undone -= done
        if chunk.span.block is not None:
            chunk.span.block.put(chunk.deals, columns)
        self._bar.advance(self._settle(chunk.span, chunk.deals, columns))

    def _settle(self, span: _Span, deals: Deals, columns: Columns) -> int:
        """Counts the results that are final, queues the others for a retry, and returns the first number."""
        if (again := self._job.to_retry(columns)) is not None:
            self._waiting.appendleft(_Chunk(span, subset(deals, again), is_retry=True))
            deals, columns = subset(deals, ~again), select(columns, ~again)
        self._tally.add(deals, columns)
        span.left -= len(deals)
        return len(deals)

    def _save(self, older_than: float) -> None:
        for first, span in list(self._open.items()):
            wait_for = older_than if span.left else 0
            if self._folder is not None and span.block is not None and span.block.is_unsaved(wait_for):
                self._folder.save(span.block)
            if not span.left:
                del self._open[first]
