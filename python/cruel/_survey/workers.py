"""Where chunks run: on local threads, on the caller's executor, or on a Dask cluster."""

from __future__ import annotations

import pickle
import pkgutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Event
from typing import Any, NamedTuple, SupportsIndex

from cruel import _core
from cruel._bulk.solve_many import solve_many
from cruel._support.extras import require
from cruel._support.machine import cores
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
        threads = cores()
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
        cluster = _Cluster(distributed, client, address)
        cluster.count()
        yield cluster
    finally:
        with suppress(TimeoutError):
            client.close(timeout=CONNECT_SECONDS)


class _Call(NamedTuple):
    """Unpickling it makes the call."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return self.function, self.arguments


class _Cluster(Workers):
    """Chunks go to the workers that have answered. Dask itself sends those of a dead worker to another."""

    def __init__(self, distributed: Any, client: Any, address: str) -> None:
        super().__init__(client.get_executor(pure=False), 0)
        self._client, self._address, self._dask = client, address, distributed.__version__
        self._failures = (CancelledError, OSError, distributed.KilledWorker)
        self._counted = -_RECOUNT_SECONDS
        self._last_seen = time.monotonic()
        #: For each worker that has been asked, whether it answered.
        self._answered: dict[str, bool] = {}
        self._bound: set[frozenset[str]] = set()
        self._other_dask = ""
        with self._connected():
            # Functions of the standard library, since the others may have no cruel to unpickle one of ours.
            version = self._ask(client.run_on_scheduler, pkgutil.resolve_name, "distributed:__version__")
        self._note_dask("the scheduler", version)

    def count(self) -> int:
        if (now := time.monotonic()) - self._counted >= _RECOUNT_SECONDS:
            with self._connected():
                threads = self._ask(self._client.scheduler.ncores)
            for worker in threads.keys() - self._answered.keys():
                self._answered[worker] = self._greet(worker)
            usable = [worker for worker in threads if self._answered[worker]]
            self._send_to(usable, everyone=len(usable) in (0, len(threads)))
            self._count, self._counted = sum(threads[worker] for worker in usable), time.monotonic()
            if self._count:
                self._last_seen = now
            elif now - self._last_seen >= PATIENCE_SECONDS:
                raise ConnectionError(
                    f"the Dask scheduler at {self._address!r} has had no worker for "
                    f"{PATIENCE_SECONDS:g} seconds: start one with `dask worker`"
                )
        return max(self._count, 1)

    def _send_to(self, usable: list[str], *, everyone: bool) -> None:
        """A silent worker looks idle, so Dask would move chunks to it unless they are bound to the others."""
        if any(bound.isdisjoint(usable) for bound in self._bound):
            raise ConnectionError(f"the Dask cluster at {self._address!r} lost the workers that had answered")
        if not everyone:
            self._bound.add(frozenset(usable))
        self._executor = self._client.get_executor(pure=False, workers=usable, allow_other_workers=everyone)

    def _greet(self, worker: str) -> bool:
        """Whether the worker answers. Raises if it has another cruel, or none."""
        try:
            ours, dask = (
                self._ask(
                    self._client.run, pkgutil.resolve_name, name, workers=[worker], on_error="return"
                ).get(worker)
                for name in ("cruel._core:VERSION", "distributed:__version__")
            )
        except OSError:
            return False
        if ours is None or isinstance(ours, OSError):
            return False
        refuse_other_version(ours, _core.VERSION, f"the worker at {worker}")
        self._note_dask(f"the worker at {worker}", dask)
        return True

    def _note_dask(self, who: str, version: object) -> None:
        if isinstance(version, str) and version != self._dask:
            self._other_dask = f"; {who} has Dask {version}, and this survey {self._dask}"

    def _ask(self, call: Any, *arguments: object, **keywords: object) -> Any:
        async def answer() -> Any:
            # In the client's own loop, its calls give awaitables.
            return await call(*arguments, **keywords)

        try:
            return self._client.sync(answer, callback_timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise TimeoutError(f"it did not answer within {CONNECT_SECONDS:g} seconds") from None

    def submit(self, job: Job, deals: Deals, is_retry: bool) -> Future[tuple[Columns, float]]:
        import cloudpickle  # type: ignore[import-untyped]

        # A worker dies of a task that it cannot unpickle. Unpickled within the task, that is an error.
        task = cloudpickle.dumps(_Call(work, (_core.VERSION, job, deals, is_retry, None)))
        with self._connected():
            return self._executor.submit(pickle.loads, task)

    def result(self, future: Future[tuple[Columns, float]]) -> tuple[Columns, float]:
        try:
            with self._connected():
                return super().result(future)
        except ImportError as error:
            if (error.name or "").partition(".")[0] == "cruel":
                refuse_other_version(error, _core.VERSION)
            raise

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, self._failures) or self._client.status != "running":
                cause = str(error) or "the connection was lost"
                raise ConnectionError(
                    f"the Dask cluster at {self._address!r} failed: {cause}{self._other_dask}"
                ) from None
            raise
