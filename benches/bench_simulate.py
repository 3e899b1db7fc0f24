"""Games a second for each policy, beside the plain Python reference."""

import os
import time
import tracemalloc

import pytest

import cruel
import reference
from cruel._core import POLICIES

MILLION = range(1, 1_000_001)
GREEDY_WINS = {"cruel": 52_924, "pysol": 158_090}
REFERENCE_RULES = {"cruel": reference.CRUEL, "pysol": reference.PYSOL}


def best_rate(call, games, rounds=5):
    """Games a second in the fastest round, and the answer."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return games / min(times), answer


@pytest.mark.parametrize("rules", GREEDY_WINS)
def test_greedy(rules, capsys):
    one, alone = best_rate(lambda: cruel.simulate(MILLION, rules=rules, threads=1), len(MILLION))
    two, shared = best_rate(lambda: cruel.simulate(MILLION, rules=rules, threads=2), len(MILLION))
    deals = MILLION[:200]
    plain, games = best_rate(
        lambda: [reference.greedy(reference.deal(deal, REFERENCE_RULES[rules])) for deal in deals],
        len(deals),
        2,
    )
    assert alone == shared and alone.won.sum() == GREEDY_WINS[rules]
    assert [len(moves) for _, moves in games] == list(alone.moves[: len(deals)])
    with capsys.disabled():
        print(
            f"\ngreedy, {rules}: {one:,.0f} deals/s on one thread, {one / plain:,.0f} times plain Python; "
            f"two threads give {two / one:.2f} times one, on {os.cpu_count()} cores"
        )


@pytest.mark.parametrize("rules", ["cruel", "pysol", "reverse", "perseverance", "build=alternate"])
@pytest.mark.parametrize("policy", POLICIES)
def test_policies(policy, rules, capsys):
    deals = MILLION[:20_000]
    rate, result = best_rate(lambda: cruel.simulate(deals, policy, rules=rules, threads=1), len(deals), 2)
    assert all(result.game(index).position.is_won == result.won[index] for index in range(50))
    with capsys.disabled():
        print(f"\n{policy}, {rules}: {rate:,.0f} deals/s on one thread, {result.won.mean():.2%} won", end="")


def test_memory(capsys):
    cruel.simulate([1])
    tracemalloc.start()
    result = cruel.simulate(range(1, 10_000_001))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.won[: len(MILLION)].sum() == GREEDY_WINS["cruel"]
    with capsys.disabled():
        print(f"\nPython and NumPy hold at most {peak / len(result):.2f} bytes a deal")
