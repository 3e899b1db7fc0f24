"""Where chunks run: on local threads, on the caller's executor, or on a Dask cluster."""

from __future__ import annotations

import os
import pkgutil
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Event
from typing import Any

from cruel import _core
from cruel._extras import require
from cruel._solve import solve_many
from cruel._survey.job import Columns, Deals, Job, refuse_other_version, work

CONNECT_SECONDS = 10.0
#: How long a cluster may be without any worker, at the start or while they restart.
PATIENCE_SECONDS = 60.0
_RECOUNT_SECONDS = 2.0


class Workers:
    def __init__(self, executor: Executor, count: int, cancel: Event | None = None) -> None:
        self._executor, self._count, self._cancel = executor, count, cancel

    def count(self) -> int:
        """How many chunks can run at once."""
        return self._count

    def submit(self, job: Job, deals: Deals, is_retry: bool) -> Future[tuple[Columns, float]]:
        return self._executor.submit(work, _core.VERSION, job, deals, is_retry, self._cancel)

    def result(self, future: Future[tuple[Columns, float]]) -> tuple[Columns, float]:
        return future.result()


def choose(
    threads: int | None, executor: Executor | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    """Checks the arguments now; nothing starts or connects until the context is entered."""
    solve_many(range(0), threads=threads)
    if scheduler is not None:
        if not isinstance(scheduler, str):
            raise TypeError(f"scheduler must be an address, not {type(scheduler).__name__}")
        if executor is not None or threads is not None:
            raise ValueError(
                "a scheduler's workers decide where the work runs: leave out threads and executor"
            )
        return _cluster(require("distributed", extra="dask", purpose="a survey on a cluster"), scheduler)
    if threads is None:
        threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if executor is None:
        return _local(int(threads))
    if not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    return nullcontext(Workers(executor, int(threads)))


@contextmanager
def _local(threads: int) -> Iterator[Workers]:
    executor, cancel = ThreadPoolExecutor(threads, "cruel-survey"), Event()
    try:
        yield Workers(executor, threads, cancel)
    finally:
        cancel.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(distributed: Any, address: str) -> Iterator[Workers]:
    try:
        # Given no address, Dask would start a cluster of its own.
        if not address.strip():
            raise ValueError("the address is empty")
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    try:
        # A function of the standard library, since a worker may have no cruel to unpickle one of ours.
        versions = client.run(pkgutil.resolve_name, "cruel._core:VERSION", on_error="return")
        for worker, version in versions.items():
            refuse_other_version(version, _core.VERSION, f"the worker at {worker}")
        yield _Cluster(distributed, client, address)
    finally:
        client.close(timeout=CONNECT_SECONDS)


class _Cluster(Workers):
    """Dask itself sends the chunks of a dead worker to another."""

    def __init__(self, distributed: Any, client: Any, address: str) -> None:
        super().__init__(client.get_executor(pure=False), 0)
        self._client, self._address = client, address
        self._failures = (CancelledError, OSError, distributed.KilledWorker)
        self._counted = -_RECOUNT_SECONDS
        self._last_seen = time.monotonic()

    def count(self) -> int:
        if (now := time.monotonic()) - self._counted >= _RECOUNT_SECONDS:
            with self._connected():
                self._count = sum(self._client.nthreads().values())
            self._counted = now
            if self._count:
                self._last_seen = now
            elif now - self._last_seen >= PATIENCE_SECONDS:
                raise ConnectionError(
                    f"the Dask scheduler at {self._address!r} has had no worker for "
                    f"{PATIENCE_SECONDS:g} seconds: start one with `dask worker`"
                )
        return max(self._count, 1)

    def submit(self, job: Job, deals: Deals, is_retry: bool) -> Future[tuple[Columns, float]]:
        with self._connected():
            return super().submit(job, deals, is_retry)

    def result(self, future: Future[tuple[Columns, float]]) -> tuple[Columns, float]:
        with self._connected():
            return super().result(future)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, self._failures) or self._client.status != "running":
                cause = str(error) or "the connection was lost"
                raise ConnectionError(f"the Dask cluster at {self._address!r} failed: {cause}") from None
            raise
