"""Hands out chunks of deals to the workers, and counts and saves the results that come back.

If the process is killed, the chunks that are running and the results not yet saved are lost. So chunks are
short, and saves are frequent.
"""

from __future__ import annotations

from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from cruel._survey.block import BLOCK_SIZE, Block, block_start, split_by_block
from cruel._survey.job import CHUNK_SECONDS, ChunkResult, Job
from cruel._survey.results import Columns, Deals, count_rows, deals_except, select_deals, select_rows

if TYPE_CHECKING:
    from cruel._support.progress import Progress
    from cruel._survey.folder import Folder
    from cruel._survey.totals import Totals
    from cruel._survey.workers import Workers

#: A result waits about this long before its block is saved.
_SAVE_SECONDS = 0.25
#: Even if no chunk comes back, the run wakes this often to save and to redraw the progress bar.
_WAKE_SECONDS = 0.1
#: Each worker has a second chunk queued, so that it need not wait while this thread writes a file.
_CHUNKS_PER_WORKER = 2
#: Near the end of a survey, chunks shrink to as little as their usual size divided by this.
_MAX_SHRINKAGE = 16

#: `_Pace` averages the speed of recent chunks. After each `CHUNK_SECONDS` of new work, the older measurements
#: count for this share of what they did before.
_PACE_MEMORY = 0.8
#: A chunk has at most this many times the deals that the pace was measured on.
_MAX_GROWTH = 4
#: This stands in for a time that was too short for the clock to measure.
_LEAST_SECONDS = 1e-9


@dataclass
class _OpenBlock:
    """A block that the survey is working on."""

    #: How many of the survey's deals in this block have no final result yet.
    deals_left: int
    #: The block's results. They are kept only if there is a folder to save them in.
    block: Block | None = None


class _Chunk(NamedTuple):
    """Some deals of one block, which are waiting for a worker or being done by one."""

    open_block: _OpenBlock
    deals: Deals
    is_retry: bool


class _Pace:
    """Chooses the size of chunks from the time that recent ones took.

    No fixed size would do, because a deal can cost a million times more in one survey than in another.
    """

    def __init__(self) -> None:
        #: The number of deals for the next chunk.
        self.size = 1
        self._recent_deals = 0.0
        self._recent_seconds = 0.0

    def record(self, deals: int, seconds: float) -> None:
        """Takes note of a finished chunk, and updates `size`."""
        # Old measurements fade with time spent, not with chunks done, so that a run of tiny chunks cannot
        # outweigh one slow chunk.
        weight_of_old = _PACE_MEMORY ** (seconds / CHUNK_SECONDS)
        self._recent_deals = self._recent_deals * weight_of_old + deals
        self._recent_seconds = self._recent_seconds * weight_of_old + seconds
        deals_per_second = self._recent_deals / max(self._recent_seconds, _LEAST_SECONDS)
        # Chunks grow gradually, because a few quick deals do not show how slow the rare hard ones are.
        size = min(CHUNK_SECONDS * deals_per_second, _MAX_GROWTH * self._recent_deals, BLOCK_SIZE)
        self.size = max(1, int(size))


class Run:
    """One run of a survey.

    It opens one block after another, and queues the deals for which the folder has no result. It cuts chunks
    from the front of that queue for the workers. A result that comes back is *final*, and is counted, unless
    it is unknown and is due a retry. Then its deal joins the queue again.
    """

    def __init__(
        self, deals: range, job: Job, workers: Workers, folder: Folder | None, totals: Totals, bar: Progress
    ) -> None:
        self._job = job
        self._workers = workers
        self._folder = folder
        self._totals = totals
        self._bar = bar
        #: The survey's deals in each block that has not been opened yet.
        self._unopened = split_by_block(deals)
        self._open_blocks: list[_OpenBlock] = []
        #: How many deals have no result at all, not even one that is due a retry.
        self._deals_without_result = deals.stop - deals.start
        self._waiting: deque[_Chunk] = deque()
        self._running: dict[Future[ChunkResult], _Chunk] = {}
        #: Each future puts itself here when it is done. `concurrent.futures.wait` would be simpler, but
        #: Ctrl-C inside it can leave its locks held.
        self._done: SimpleQueue[Future[ChunkResult]] = SimpleQueue()
        # Retries are far slower than first searches, so each kind has its own pace.
        self._first_pace = _Pace()
        self._retry_pace = _Pace()

    def finish(self) -> None:
        """Runs until every deal has a final result. After an error or Ctrl-C, it saves what it has."""
        try:
            self._send_chunks()
            while self._running:
                for future in self._take_done_futures():
                    chunk = self._running.pop(future)
                    result = self._workers.result(future)
                    if result is None:
                        self._waiting.appendleft(chunk)
                    else:
                        self._receive(chunk, result.columns, result.seconds)
                self._save(older_than=_SAVE_SECONDS)
                self._send_chunks()
                self._bar.advance(deals=0)  # This redraws the bar.
        except BaseException:
            for future in self._running:
                future.cancel()
            # If saving fails too, the first error is still the one to report.
            with suppress(OSError):
                self._save(older_than=0)
            raise

    def _take_done_futures(self) -> list[Future[ChunkResult]]:
        """The futures that are done, after a short wait for the first. There may be none."""
        try:
            first = self._done.get(timeout=_WAKE_SECONDS)
        except Empty:
            return []
        others = [self._done.get() for _ in range(self._done.qsize())]
        return [first, *others]

    def _send_chunks(self) -> None:
        """Gives the workers new chunks, until they have enough or no deals are left to give."""
        max_running = _CHUNKS_PER_WORKER * self._workers.count()
        while len(self._running) < max_running:
            while not self._waiting:
                deals = next(self._unopened, None)
                if deals is None:
                    return
                self._open_block(deals)
            chunk = self._waiting.popleft()
            chunk = self._cut(chunk, self._size_for(chunk, max_running))
            future = self._workers.submit(self._job, chunk.deals, chunk.is_retry)
            self._running[future] = chunk
            future.add_done_callback(self._done.put)

    def _size_for(self, chunk: _Chunk, max_running: int) -> int:
        """How many of the deals of a waiting chunk to send at once."""
        if chunk.is_retry:
            return self._retry_pace.size
        # Near the end, chunks shrink so that all the running ones hold only half of the deals that are left.
        # The workers then finish at about the same time.
        usual_size = self._first_pace.size
        share_of_the_rest = self._deals_without_result // (2 * max_running)
        least_size = max(usual_size // _MAX_SHRINKAGE, 1)
        return min(usual_size, max(share_of_the_rest, least_size))

    def _cut(self, chunk: _Chunk, size: int) -> _Chunk:
        """Returns the first `size` deals of the chunk, and puts any others back at the front of the queue."""
        if size < len(chunk.deals):
            self._waiting.appendleft(chunk._replace(deals=chunk.deals[size:]))
        return chunk._replace(deals=chunk.deals[:size])

    def _open_block(self, deals: range) -> None:
        """Starts on the survey's deals in one block: counts those that are saved, and queues the rest."""
        open_block = _OpenBlock(deals_left=len(deals))
        missing: Deals = deals
        if self._folder is not None:
            if self._count_from_metadata(self._folder, deals):
                return
            open_block.block = self._folder.load(block_start(deals.start))
            saved, columns = self._usable_results(open_block.block, deals)
            if len(saved):
                missing = deals_except(deals, saved)
                self._deals_without_result -= len(saved)
                final_count = self._count_or_retry(open_block, saved, columns)
                self._bar.skip(final_count)
        if len(missing):
            self._waiting.append(_Chunk(open_block, missing, is_retry=False))
        if open_block.deals_left:
            self._open_blocks.append(open_block)

    def _count_from_metadata(self, folder: Folder, deals: range) -> bool:
        """Counts a finished block without reading its rows, if it can, and returns whether it did.

        This is what makes resuming quick. It cannot be done for a part of a block, or for a plot, or if the
        block has unknown deals, which may be due another search.
        """
        if len(deals) < BLOCK_SIZE or self._totals.plot_data is not None:
            return False
        counts = folder.counts(deals.start)
        if counts.total < BLOCK_SIZE or counts.unknown:
            return False
        self._totals.add_counts(counts)
        self._bar.skip(BLOCK_SIZE)
        self._deals_without_result -= BLOCK_SIZE
        return True

    def _usable_results(self, block: Block, deals: range) -> tuple[Deals, Columns]:
        """The block's saved results for `deals`, except those of searches that ran out of memory."""
        saved, columns = block.results(within=deals)
        if len(saved) and self._job.policy is None:
            is_usable = ~self._job.rows_out_of_memory(columns)
            return select_deals(saved, is_usable), select_rows(columns, is_usable)
        return saved, columns

    def _receive(self, chunk: _Chunk, columns: Columns, seconds: float) -> None:
        """Takes in a chunk's results. Any deals that its worker did not reach go back in the queue."""
        deals_done = count_rows(columns)
        chunk = self._cut(chunk, deals_done)
        if chunk.is_retry:
            self._retry_pace.record(deals_done, seconds)
        else:
            self._first_pace.record(deals_done, seconds)
            self._deals_without_result -= deals_done
        if chunk.open_block.block is not None:
            chunk.open_block.block.put(chunk.deals, columns)
        final_count = self._count_or_retry(chunk.open_block, chunk.deals, columns)
        self._bar.advance(final_count)

    def _count_or_retry(self, open_block: _OpenBlock, deals: Deals, columns: Columns) -> int:
        """Counts the final results and queues the others for a retry. Returns how many are final."""
        to_retry = self._job.rows_to_retry(columns)
        if to_retry is not None:
            self._waiting.appendleft(_Chunk(open_block, select_deals(deals, to_retry), is_retry=True))
            deals = select_deals(deals, ~to_retry)
            columns = select_rows(columns, ~to_retry)
        self._totals.add(deals, columns)
        open_block.deals_left -= len(deals)
        return len(deals)

    def _save(self, older_than: float) -> None:
        """Saves each block whose results have waited `older_than` seconds. Saves and closes finished ones."""
        for open_block in self._open_blocks:
            block = open_block.block
            if self._folder is None or block is None:
                continue
            is_finished = open_block.deals_left == 0
            if block.has_unsaved_results(older_than=0 if is_finished else older_than):
                self._folder.save(block)
        self._open_blocks = [open_block for open_block in self._open_blocks if open_block.deals_left]
