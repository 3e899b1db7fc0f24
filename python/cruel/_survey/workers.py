"""Where chunks run: on local threads, on the caller's executor, or on a Dask cluster."""

from __future__ import annotations

import operator
import pickle
import pkgutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from cruel import _core
from cruel._bulk.solve_many import solve_many
from cruel._support.extras import require
from cruel._support.machine import cores
from cruel._survey.job import ChunkResult, Job, refuse_other_version, work
from cruel._survey.results import Deals

if TYPE_CHECKING:
    from distributed import Client

#: How long a cluster's scheduler or worker has to answer a question.
CONNECT_SECONDS = 10.0
#: How long a cluster may be without any worker, at the start or while they restart.
PATIENCE_SECONDS = 60.0
#: How often the scheduler is asked which workers it has.
_RECOUNT_SECONDS = 2.0

# Other machines are asked for their versions by running `pkgutil.resolve_name` on these names. That function
# is in the standard library, so it works even where cruel is not installed.
_CRUEL_VERSION = "cruel._core:VERSION"
_DASK_VERSION = "distributed:__version__"


class Workers:
    """Runs chunks on an executor. Local threads also get a `cancel` event, which stops their searches."""

    def __init__(self, executor: Executor, count: int, cancel: Event | None = None) -> None:
        self._executor = executor
        self._count = count
        self._cancel = cancel

    def count(self) -> int:
        """How many chunks can run at once."""
        return self._count

    def submit(self, job: Job, deals: Deals, is_retry: bool) -> Future[ChunkResult]:
        """Sends a chunk to be done, and returns at once."""
        return self._executor.submit(work, _core.VERSION, job, deals, is_retry, self._cancel)

    def result(self, future: Future[ChunkResult]) -> ChunkResult | None:
        """The result of a chunk that is done, or None if the chunk has to be sent again.

        This raises any error that the chunk ended with.
        """
        return future.result()


def choose_workers(
    threads: SupportsIndex | None, executor: Executor | None, scheduler: str | Client | None
) -> AbstractContextManager[Workers]:
    """Checks these arguments of `survey` at once. The workers start only in a `with` on the result."""
    # Given no deals, `solve_many` only checks its other arguments.
    solve_many(range(0), threads=threads)
    if scheduler is not None:
        if not isinstance(scheduler, str) and not _is_dask_client(scheduler):
            raise TypeError(f"scheduler must be an address or a Dask Client, not {type(scheduler).__name__}")
        if executor is not None or threads is not None:
            raise ValueError(
                "a scheduler's workers decide where the work runs: leave out threads and executor"
            )
        distributed = require("distributed", extra="dask", purpose="a survey on a cluster")
        if isinstance(scheduler, str):
            return _connect_to_cluster(distributed, scheduler)
        return _borrow_client(distributed, scheduler)
    count = cores() if threads is None else operator.index(threads)
    if executor is None:
        return _start_threads(count)
    if _is_dask_client(executor):
        raise TypeError("a Dask Client is not an executor: give it as scheduler=")
    if not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    return nullcontext(Workers(executor, count))


def _is_dask_client(value: object) -> bool:
    # Whoever has a client has imported Dask already, so there is no need to import it here.
    distributed = sys.modules.get("distributed")
    return distributed is not None and isinstance(value, distributed.Client)


@contextmanager
def _start_threads(count: int) -> Iterator[Workers]:
    executor = ThreadPoolExecutor(count, thread_name_prefix="cruel-survey")
    cancel = Event()
    try:
        yield Workers(executor, count, cancel)
    finally:
        cancel.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _connect_to_cluster(distributed: Any, address: str) -> Iterator[Workers]:
    """Connects to the Dask scheduler at `address`. `distributed` is Dask's module of that name."""
    try:
        # Given no address, Dask would start a cluster of its own.
        if not address.strip():
            raise ValueError("the address is empty")
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    try:
        yield _Cluster(distributed, client, address)
    finally:
        with suppress(TimeoutError):
            client.close(timeout=CONNECT_SECONDS)


@contextmanager
def _borrow_client(distributed: Any, client: Client) -> Iterator[Workers]:
    """Runs chunks through the caller's own Dask client, and leaves it open."""
    if client.asynchronous:
        raise ValueError("a survey cannot use an asynchronous Dask Client: give its scheduler's address")
    if client.status != "running" or client.scheduler is None:
        raise ConnectionError(f"the Dask Client is {client.status}: give one that is running")
    yield _Cluster(distributed, client, str(client.scheduler.address))


class _CallWhenUnpickled(NamedTuple):
    """A call in a form that can be pickled. Unpickling it calls the function, and gives the result."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return self.function, self.arguments


class _Cluster(Workers):
    """Runs chunks on a Dask cluster, whose workers may come and go.

    Each new worker is asked for its version of cruel. One that does not answer is *silent*, and gets no
    chunks. If a worker dies, Dask itself sends its chunks to another.
    """

    def __init__(self, distributed: Any, client: Any, address: str) -> None:
        # With `pure=False`, Dask runs every task, and does not hash its arguments to look for a repeat.
        super().__init__(client.get_executor(pure=False), count=0)
        self._client = client
        self._address = address
        self._our_dask_version = distributed.__version__
        self._cluster_errors = (CancelledError, OSError, distributed.KilledWorker)
        self._next_count_at = 0.0
        self._last_had_a_worker_at = time.monotonic()
        #: For the address of each worker that has been asked, whether it answered.
        self._has_answered: dict[str, bool] = {}
        #: The only workers that may run a chunk that is sent now, or None if any worker may.
        self._restriction: frozenset[str] | None = None
        #: The restriction of each chunk that was sent with one, until its result is taken.
        self._restricted_chunks: dict[Future[ChunkResult], frozenset[str]] = {}
        #: The chunks that were cancelled because every worker that could run them was lost.
        self._stranded_chunks: set[Future[ChunkResult]] = set()
        #: A note about a machine that has another version of Dask, to be shown if the cluster fails.
        self._dask_mismatch: str | None = None
        with self._reporting_failure():
            version = self._ask(client.run_on_scheduler, pkgutil.resolve_name, _DASK_VERSION)
        self._note_dask_version("the scheduler", version)
        # Counting the workers checks their versions, so a bad cluster is refused before any work is sent.
        self._recount()

    def count(self) -> int:
        if time.monotonic() >= self._next_count_at:
            self._recount()
        # Even with no worker, some chunks are sent, to wait on the scheduler until one joins.
        return max(self._count, 1)

    def submit(self, job: Job, deals: Deals, is_retry: bool) -> Future[ChunkResult]:
        import cloudpickle  # type: ignore[import-untyped]

        # A Dask worker dies if it cannot unpickle a task, as when it has no cruel. So the task is just
        # `pickle.loads`, and the real call is its argument. A failure is then an ordinary error of the task.
        cancel = None  # An event cannot be shared with another machine.
        call = _CallWhenUnpickled(work, (_core.VERSION, job, deals, is_retry, cancel))
        pickled_call = cloudpickle.dumps(call)
        with self._reporting_failure():
            future = self._executor.submit(pickle.loads, pickled_call)
        if self._restriction is not None:
            self._restricted_chunks[future] = self._restriction
        return future

    def result(self, future: Future[ChunkResult]) -> ChunkResult | None:
        self._restricted_chunks.pop(future, None)
        if future in self._stranded_chunks:
            self._stranded_chunks.remove(future)
            return None
        try:
            with self._reporting_failure():
                return super().result(future)
        except ImportError as error:
            # A worker that has only just joined can be given a chunk before it has been asked its version.
            missing_package = (error.name or "").partition(".")[0]
            if missing_package == "cruel":
                refuse_other_version("a worker", has=None, needs=_core.VERSION)
            raise

    def _recount(self) -> None:
        """Finds out which workers can be used. Raises if there has been none for too long."""
        began = time.monotonic()
        with self._reporting_failure():
            threads_by_worker = self._ask(self._client.scheduler.ncores)
        for worker in threads_by_worker:
            if worker not in self._has_answered:
                self._has_answered[worker] = self._check_worker(worker)
        usable = [worker for worker in threads_by_worker if self._has_answered[worker]]
        self._send_chunks_to(usable, others_are_silent=len(usable) < len(threads_by_worker))
        self._count = sum(threads_by_worker[worker] for worker in usable)
        self._next_count_at = time.monotonic() + _RECOUNT_SECONDS
        if self._count:
            self._last_had_a_worker_at = began
        elif began - self._last_had_a_worker_at >= PATIENCE_SECONDS:
            raise ConnectionError(
                f"the Dask scheduler at {self._address!r} has had no worker for "
                f"{PATIENCE_SECONDS:g} seconds: start one with `dask worker`"
            )

    def _send_chunks_to(self, usable: list[str], *, others_are_silent: bool) -> None:
        """Makes later chunks go to the usable workers.

        Normally Dask is told only to prefer them, so that it can move the chunks of a worker that dies. But a
        silent worker looks idle, and Dask would move chunks to it. So while any worker is silent, chunks are
        restricted to the usable workers. If all the workers that a chunk was restricted to are later lost,
        that chunk can never run. It is then cancelled, so that it is sent again.
        """
        for future, restriction in self._restricted_chunks.items():
            if restriction.isdisjoint(usable) and future.cancel():
                self._stranded_chunks.add(future)
        is_restricted = others_are_silent and len(usable) > 0
        self._restriction = frozenset(usable) if is_restricted else None
        self._executor = self._client.get_executor(
            pure=False, workers=usable, allow_other_workers=not is_restricted
        )

    def _check_worker(self, worker: str) -> bool:
        """Returns whether a worker answers. Raises if it has another version of cruel, or none."""
        try:
            cruel_version = self._ask_worker(worker, _CRUEL_VERSION)
            dask_version = self._ask_worker(worker, _DASK_VERSION)
        except OSError:
            return False
        if cruel_version is None or isinstance(cruel_version, OSError):
            return False
        # Any other exception in place of the version comes from the worker's attempt to import cruel.
        installed = cruel_version if isinstance(cruel_version, str) else None
        refuse_other_version(f"the worker at {worker}", has=installed, needs=_core.VERSION)
        self._note_dask_version(f"the worker at {worker}", dask_version)
        return True

    def _note_dask_version(self, machine: str, version: object) -> None:
        if isinstance(version, str) and version != self._our_dask_version:
            self._dask_mismatch = f"{machine} has Dask {version}, and this survey {self._our_dask_version}"

    def _ask_worker(self, worker: str, name: str) -> object:
        """Looks up a name on a worker. Returns its value, or the exception raised, or None for no reply."""
        replies = self._ask(self._client.run, pkgutil.resolve_name, name, workers=[worker], on_error="return")
        return replies.get(worker)

    def _ask(self, method: Any, *arguments: object, **keywords: object) -> Any:
        """Calls a method of the Dask client, and raises `TimeoutError` if the answer is slow to come."""

        async def call() -> Any:
            # Inside the client's own event loop, its methods return awaitables.
            return await method(*arguments, **keywords)

        try:
            return self._client.sync(call, callback_timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise TimeoutError(f"it did not answer within {CONNECT_SECONDS:g} seconds") from None

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        """Turns the many errors that Dask raises when a cluster fails into one `ConnectionError`."""
        try:
            yield
        except Exception as error:
            has_failed = isinstance(error, self._cluster_errors) or self._client.status != "running"
            if not has_failed:
                raise
            cause = str(error) or "the connection was lost"
            if self._dask_mismatch is not None:
                cause += f"; {self._dask_mismatch}"
            raise ConnectionError(f"the Dask cluster at {self._address!r} failed: {cause}") from None
