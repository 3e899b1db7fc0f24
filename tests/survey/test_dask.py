"""A survey on a real Dask cluster gives the same results as a local one, and says what goes wrong.

The cluster's processes run on this machine, and listen only on the loopback address.
"""

import itertools
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

import cruel
from cruel._survey import run, workers


def local_cluster(size):
    return LocalCluster(
        n_workers=size,
        threads_per_worker=1,
        host="127.0.0.1",
        # Dask serves HTTP even without its dashboard. Port 0 keeps two clusters from wanting the same port.
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def first_worker_address(client):
    return next(iter(client.nthreads()))


def first_worker_process(client):
    pids_by_address = client.run(os.getpid)
    return psutil.Process(next(iter(pids_by_address.values())))


def after_chunks(count, action, monkeypatch):
    """Call the action once, when that many chunks have come back. A *chunk* is one task's share of deals."""
    real_receive = run.Run._receive
    received = 0

    def counting(*arguments):
        nonlocal received
        real_receive(*arguments)
        received += 1
        if received == count:
            action()

    monkeypatch.setattr(run.Run, "_receive", counting)


def test_the_solver_and_its_retries_agree_with_a_local_run(client):
    options = {"rules": "pysol", "node_limit": 5, "retry": 500}
    remote = cruel.survey(range(300), scheduler=client.scheduler.address, **options)
    assert remote == cruel.survey(range(300), **options)


def test_a_worker_with_another_version_is_refused(client):
    address = first_worker_address(client)
    client.run(exec, "import cruel; cruel._core.VERSION = '0.0.0'", workers=[address])
    try:
        message = f"has cruel 0.0.0.*needs cruel {cruel.__version__}"
        with pytest.raises(cruel.CruelError, match=f"{address} {message}"):
            cruel.survey(range(99), "greedy", scheduler=client.scheduler.address)
        with client.get_executor(workers=[address]) as pool, pytest.raises(cruel.CruelError, match=message):
            cruel.survey(range(99), "greedy", executor=pool)
    finally:
        client.run(exec, "import cruel; cruel._core.VERSION = cruel.__version__")


def test_killing_a_worker_in_mid_run_changes_nothing(client, tmp_path, monkeypatch):
    deals = range(1, 200_000)
    victim = first_worker_process(client)
    after_chunks(8, victim.kill, monkeypatch)
    result = cruel.survey(deals, "random", seed=3, scheduler=client.scheduler.address, out=tmp_path)
    assert victim.pid not in client.run(os.getpid, on_error="ignore").values()
    expected = pd.DataFrame(cruel.simulate(deals, "random", seed=3).columns())
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path), expected)
    assert result.won == expected.won.sum()


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    # Nothing listens on this port, and nothing can while we hold it.
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"cannot reach a Dask scheduler at '{address}'"):
            cruel.survey(range(9), scheduler=address)


def test_a_cluster_without_workers_is_not_awaited_for_ever(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0)
    with local_cluster(0) as cluster, pytest.raises(ConnectionError, match="no worker"):
        cruel.survey(range(9), scheduler=cluster.scheduler_address)


def test_losing_the_scheduler_is_an_error_and_keeps_the_results(tmp_path):
    with ThreadPoolExecutor(1) as thread:
        with local_cluster(1) as cluster:
            address = cluster.scheduler_address
            running = thread.submit(cruel.survey, range(2**40), "greedy", scheduler=address, out=tmp_path)
            while not any(tmp_path.glob("*.parquet")) and not running.done():
                time.sleep(0.05)
        # The cluster has closed, while the survey was still running.
        with pytest.raises(ConnectionError, match=f"cluster at '{address}' failed"):
            running.result()
    assert pd.read_parquet(tmp_path).deal.is_unique


def test_a_suspended_worker_is_left_out(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1.5)
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        sleeper = first_worker_process(client)
        sleeper.suspend()
        try:
            result = cruel.survey(
                range(50_000), policy="home=9,redeal=-9", scheduler=cluster.scheduler_address
            )
        finally:
            sleeper.resume()
    assert result == cruel.survey(range(50_000), cruel.Weighted(home=9, redeal=-9))


def test_a_scheduler_that_falls_silent_is_an_error(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1.0)
    with local_cluster(1) as cluster:
        # The scheduler has a loop of its own in this process, so putting that to sleep silences it.
        after_chunks(3, lambda: cluster.loop.add_callback(time.sleep, 6), monkeypatch)
        with pytest.raises(ConnectionError, match="did not answer within 1 seconds"):
            cruel.survey(range(3 * 10**8), "greedy", scheduler=cluster.scheduler_address)


def test_a_worker_that_joins_late_without_cruel_is_named(monkeypatch):
    with local_cluster(1) as cluster:

        def add_a_worker_without_cruel():
            cluster.new_spec["options"]["preload"] = ["import sys; sys.modules['cruel'] = None"]
            cluster.scale(2)
            cluster.wait_for_workers(2, timeout=60)

        after_chunks(3, add_a_worker_without_cruel, monkeypatch)
        with pytest.raises(cruel.CruelError, match=r"worker .*cannot import cruel"):
            cruel.survey(range(3 * 10**8), "greedy", scheduler=cluster.scheduler_address)


def test_another_version_of_dask_is_named_when_the_cluster_fails(client, monkeypatch):
    def fail(*_):
        raise OSError

    address = first_worker_address(client)
    version = client.run(eval, "__import__('distributed').__version__", workers=[address])[address]
    client.run(exec, "import distributed; distributed.__version__ = '2020.1'", workers=[address])
    monkeypatch.setattr(workers.Workers, "result", fail)
    try:
        with pytest.raises(ConnectionError, match=rf"{address} has Dask 2020\.1, and this survey {version}"):
            cruel.survey(range(99), "greedy", scheduler=client.scheduler.address)
    finally:
        client.run(exec, f"import distributed; distributed.__version__ = '{version}'", workers=[address])


def test_a_client_serves_as_the_scheduler_and_is_left_open(client):
    assert cruel.survey(range(999), "greedy", scheduler=client) == cruel.survey(range(999), "greedy")
    assert client.submit(abs, -1).result() == 1
    with pytest.raises(TypeError, match="give it as scheduler="):
        cruel.survey(range(9), executor=client)


def test_a_closed_client_is_refused(client):
    closed = Client(client.scheduler.address, set_as_default=False)
    closed.close()
    with pytest.raises(ConnectionError, match="Client is closed"):
        cruel.survey(range(9), scheduler=closed)


def test_a_worker_that_joins_late_takes_over_from_those_that_are_lost(monkeypatch):
    monkeypatch.setattr(workers, "_RECOUNT_SECONDS", 0.1)
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        # One worker counts as silent, so the chunks are restricted to the other.
        silent, healthy = client.nthreads()
        monkeypatch.setattr(workers._Cluster, "_check_worker", lambda _, worker: worker != silent)

        def replace_the_healthy_worker():
            cluster.scale(3)
            cluster.wait_for_workers(3, timeout=60)
            client.retire_workers([healthy])
            # More chunks are sent before the survey notices, and no worker is left that may run them.
            monkeypatch.setattr(workers._Cluster, "count", count_after_one_more_round())

        def count_after_one_more_round():
            real_count = workers._Cluster.count
            rounds = itertools.count()
            return lambda self: 1 if next(rounds) == 0 else real_count(self)

        after_chunks(3, replace_the_healthy_worker, monkeypatch)
        result = cruel.survey(range(200_000), "random", scheduler=client)
    assert result == cruel.survey(range(200_000), "random")
