"""The calls that use threads also work in the child processes of `multiprocessing`."""

import multiprocessing
import subprocess
import sys

import pytest

SCRIPT = """
import multiprocessing, sys
import cruel

def work(first):
    deals = range(first, first + 20_000)
    return (
        cruel.simulate(deals, "random", threads=2),
        cruel.solve_many(deals[:40], threads=2, node_limit=5000),
        cruel.survey(deals, "greedy", threads=2),
    )

if __name__ == "__main__":
    # The parent uses its threads first: a pool that outlived the call would hang a forked child.
    expected = [work(1), work(500)]
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        print(pool.map_async(work, [1, 500]).get(timeout=90) == expected)
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_child_process_gets_the_same_results_as_its_parent(method, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)
    printed = subprocess.check_output([sys.executable, script, method], text=True, timeout=120)
    assert printed.strip() == "True"
