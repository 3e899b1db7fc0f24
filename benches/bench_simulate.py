"""Games a second for each policy, beside the plain Python reference."""

import os
import time
import tracemalloc

import pytest

import cruel
import reference
from constants import GREEDY_WINS_IN_A_MILLION
from cruel._core import POLICIES

MILLION = range(1, 1_000_001)
REFERENCE_RULES = {"cruel": reference.CRUEL, "pysol": reference.PYSOL}


def best_rate(call, games, rounds=5):
    """Games a second in the fastest round, and the answer."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return games / min(times), answer


@pytest.mark.parametrize("rules", GREEDY_WINS_IN_A_MILLION)
def test_greedy(rules, say):
    one_thread_rate, games = best_rate(lambda: cruel.simulate(MILLION, rules=rules, threads=1), len(MILLION))
    assert games.won.sum() == GREEDY_WINS_IN_A_MILLION[rules]

    two_thread_rate, two_thread_games = best_rate(
        lambda: cruel.simulate(MILLION, rules=rules, threads=2), len(MILLION)
    )
    assert two_thread_games == games

    few_deals = MILLION[:200]

    def play_in_the_reference():
        return [reference.greedy(reference.deal(deal, REFERENCE_RULES[rules])) for deal in few_deals]

    reference_rate, reference_games = best_rate(play_in_the_reference, len(few_deals), rounds=2)
    assert [len(moves) for _, moves in reference_games] == list(games.moves[: len(few_deals)])
    say(
        f"greedy, {rules}: {one_thread_rate:,.0f} deals/s on one thread, "
        f"{one_thread_rate / reference_rate:,.0f} times plain Python; "
        f"two threads give {two_thread_rate / one_thread_rate:.2f} times one, on {os.cpu_count()} cores"
    )


@pytest.mark.parametrize("rules", ["cruel", "pysol", "reverse", "perseverance", "build=alternate"])
@pytest.mark.parametrize("policy", POLICIES)
def test_policies(policy, rules, say):
    deals = MILLION[:20_000]
    rate, result = best_rate(
        lambda: cruel.simulate(deals, policy, rules=rules, threads=1), len(deals), rounds=2
    )
    assert all(result.game(index).position.is_won == result.won[index] for index in range(50))
    say(f"{policy}, {rules}: {rate:,.0f} deals/s on one thread, {result.won.mean():.2%} won")


def test_memory(say):
    # A first call does the lazy imports, whose memory should not count.
    cruel.simulate([1])
    tracemalloc.start()
    result = cruel.simulate(range(1, 10_000_001))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.won[: len(MILLION)].sum() == GREEDY_WINS_IN_A_MILLION["cruel"]
    say(f"Python and NumPy hold at most {peak / len(result):.2f} bytes a deal")
