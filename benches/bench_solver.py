"""The solver's speed, its slowest deals, its memory, and the quality of its answers.

Set CRUEL_FIRST_DEAL to measure other deals.
"""

import os
import subprocess
import sys
import time
from typing import Any, NamedTuple

import numpy as np
import pytest

import casual
import cruel
import reference
from constants import BLOCKED_DEAL, UNKNOWN, UNWINNABLE, WINNABLE

# By default we begin far from any deal that the solver was tuned on.
FIRST_DEAL = int(os.environ.get("CRUEL_FIRST_DEAL", 7 * 10**15))
COMMON_RULES = ["cruel", "pysol"]
# How many deals to solve under each of these rules. The slower the rules, the fewer deals.
OTHER_RULES = {
    "reverse": 100_000,
    "perseverance": 10_000,
    "max_redeals=2": 3000,
    "redeal_when=stuck": 5000,
    "build=alternate": 5000,
    "perseverance,build=alternate": 20_000,
    "perseverance,build=alternate,redeal_when=stuck": 3000,
}


def deals(count):
    return range(FIRST_DEAL, FIRST_DEAL + count)


class Timed(NamedTuple):
    seconds: float
    answer: Any


def timed(call, *arguments, **keywords):
    start = time.perf_counter()
    answer = call(*arguments, **keywords)
    return Timed(time.perf_counter() - start, answer)


def median_milliseconds(runs):
    return 1000 * np.median([run.seconds for run in runs])


def deals_with_verdict(numbers, verdicts, wanted):
    return [numbers[index] for index in np.flatnonzero(verdicts == wanted)]


def check_wins(numbers, verdicts, rules):
    """For the first 50 deals, a verdict must be a win just if the solver's line wins in the reference."""
    for deal, verdict in zip(numbers[:50], verdicts, strict=False):
        if verdict != UNKNOWN:
            moves = cruel.solve(deal, rules=rules, shorten=False).moves
            assert reference.wins(reference.of(cruel.deal(deal, rules)), moves) == (verdict == WINNABLE)


@pytest.mark.parametrize("rules", COMMON_RULES)
def test_rate(rules, say):
    numbers = deals(200_000)
    one_thread_runs = []
    two_thread_runs = []
    for _ in range(3):
        one_thread_runs.append(timed(cruel.solve_many, numbers, rules=rules, threads=1))
        two_thread_runs.append(timed(cruel.solve_many, numbers, rules=rules, threads=2))
    solved = one_thread_runs[0].answer
    assert two_thread_runs[0].answer == solved
    check_wins(numbers, solved.verdicts, rules)
    one_thread_seconds = min(run.seconds for run in one_thread_runs)
    two_thread_seconds = min(run.seconds for run in two_thread_runs)
    say(
        f"{rules}: {len(numbers) / one_thread_seconds:,.0f} deals/s on one thread, "
        f"{one_thread_seconds / two_thread_seconds:.2f} times that on two; "
        f"{(solved.verdicts == UNKNOWN).sum()} of {len(numbers):,} unknown; "
        f"{solved.nodes.mean():.0f} nodes a deal"
    )


@pytest.mark.parametrize("rules", OTHER_RULES)
def test_other_rules(rules, say):
    numbers = deals(OTHER_RULES[rules])
    seconds, solved = timed(cruel.solve_many, numbers, rules=rules, threads=1)
    check_wins(numbers, solved.verdicts, rules)
    say(
        f"{rules}: {len(numbers) / seconds:,.0f} deals/s; "
        f"{(solved.verdicts == UNKNOWN).sum()} of {len(numbers):,} unknown"
    )


@pytest.mark.parametrize("rules", COMMON_RULES)
def test_ten_seconds_each(rules, say):
    """Give ten seconds to each deal that the default limits of `solve_many` leave unknown."""
    numbers = deals(1_000_000)
    verdicts = cruel.solve_many(numbers, rules=rules, threads=1).verdicts
    hard = deals_with_verdict(numbers, verdicts, UNKNOWN)
    seconds_to_decide = []
    for deal in hard:
        seconds, solution = timed(cruel.solve, deal, rules=rules, time_limit=10, shorten=False)
        start = reference.of(cruel.deal(deal, rules))
        assert reference.wins(start, solution.moves) == (solution.verdict == "winnable")
        if solution.verdict != "unknown":
            seconds_to_decide.append(seconds)

    usual_seconds = [timed(cruel.solve, deal, rules=rules, shorten=False).seconds for deal in numbers[:5000]]
    median, p99 = np.percentile(usual_seconds, [50, 99]) * 1e6
    say(
        f"{rules}: median {median:.0f} µs, 99th percentile {p99:.0f} µs, slowest verdict "
        f"{max(seconds_to_decide, default=0):.1f} s; of {len(numbers):,}, {len(hard)} unknown in the batch "
        f"and {len(hard) - len(seconds_to_decide)} after 10 s"
    )


# How many deals to take for measuring proofs. They are slow to make under some rules.
DEALS_FOR_PROOFS = {
    **dict.fromkeys(COMMON_RULES, 100_000),
    **OTHER_RULES,
    "redeal_when=stuck": 1000,
    "perseverance,build=alternate": 500,
    "perseverance,build=alternate,redeal_when=stuck": 500,
}


@pytest.mark.parametrize("rules", DEALS_FOR_PROOFS)
def test_proofs(rules, say):
    numbers = deals(DEALS_FOR_PROOFS[rules])
    lost = deals_with_verdict(numbers, cruel.solve_many(numbers, rules=rules).verdicts, UNWINNABLE)
    runs = {deal: timed(cruel.prove, deal, rules=rules) for deal in lost}
    proofs = {deal: run.answer for deal, run in runs.items() if run.answer is not None}
    # The header does not count as a line.
    lengths = {deal: str(proof).count("\n") - 1 for deal, proof in proofs.items()}
    median, p99 = np.percentile(list(lengths.values()), [50, 99], method="higher")

    # Checking is the slow part, so only a sample is checked.
    sample = list(proofs)[:100]
    seconds_to_check = sum(timed(cruel.verify, deal, proofs[deal], rules=rules).seconds for deal in sample)
    lines_checked = sum(lengths[deal] for deal in sample)
    say(
        f"{rules}: {len(proofs):,} proofs for {len(lost):,} losses, in a median of "
        f"{median_milliseconds(runs.values()):.2f} ms; lines: median {median}, "
        f"99th percentile {p99:,}; {lines_checked / seconds_to_check:,.0f} lines checked a second"
    )


def timed_wins(rules, **options):
    """Solve 1,000 deals with a second for each. Check the wins, and return their runs by deal."""
    runs = {deal: timed(cruel.solve, deal, rules=rules, time_limit=1, **options) for deal in deals(1000)}
    wins = {deal: run for deal, run in runs.items() if run.answer.moves}
    for deal, run in wins.items():
        assert cruel.Game(deal, rules, moves=run.answer.moves).position.is_won
    return wins


@pytest.mark.parametrize("rules", COMMON_RULES)
def test_fewest_redeals(rules, say):
    runs = timed_wins(rules, minimise="redeals").values()
    proven = sum(run.answer.optimal for run in runs)
    say(
        f"{rules}: fewest redeals proven within a second for {proven} of {len(runs)}, "
        f"in a median of {median_milliseconds(runs):.0f} ms"
    )


def timed_best_lines(rules, count, verdict, **options):
    """Find and check the best line of each of `count` deals that has this verdict. Return the runs."""
    numbers = deals(count)
    runs = []
    for deal in deals_with_verdict(numbers, cruel.solve_many(numbers, rules=rules).verdicts, verdict):
        run = timed(cruel.solve, deal, rules=rules, **options)
        assert cruel.Game(deal, rules, moves=run.answer.moves).position.is_won == (verdict == WINNABLE)
        runs.append(run)
    return runs


def proven_within(seconds, runs):
    proven = sum(run.answer.optimal and run.seconds <= seconds for run in runs)
    return f"{proven:,} of {len(runs):,} within {seconds} s"


@pytest.mark.parametrize(("rules", "count"), [("cruel", 1000), ("pysol", 300), ("perseverance", 1000)])
def test_shortest_wins(rules, count, say):
    runs = timed_best_lines(rules, count, WINNABLE, minimise="moves", time_limit=10)
    say(
        f"{rules}: the shortest win is proven for {proven_within(1, runs)} and {proven_within(10, runs)}, "
        f"in a median of {median_milliseconds(runs):.0f} ms"
    )


@pytest.mark.parametrize("rules", ["cruel", "pysol", "perseverance"])
def test_best_scores(rules, say):
    runs = timed_best_lines(rules, 10_000, UNWINNABLE, minimise="cards_left", time_limit=1)
    say(
        f"{rules}: the best score is proven for {proven_within(1, runs)}, "
        f"in a median of {median_milliseconds(runs):.2f} ms"
    )


@pytest.mark.parametrize("rules", COMMON_RULES)
def test_short_lines(rules, say):
    wins = timed_wins(rules)
    lengths = [len(run.answer.moves) for run in wins.values()]
    hints = [timed(cruel.hint, deal, rules=rules) for deal in list(wins)[:200]]
    say(
        f"{rules}: median line {np.median(lengths):.0f} moves, mean {np.mean(lengths):.1f}, "
        f"in {median_milliseconds(wins.values()):.1f} ms; a hint in {median_milliseconds(hints):.1f} ms"
    )


@pytest.mark.parametrize("rules", COMMON_RULES)
def test_grades(rules, say):
    """Each grade's share of the deals, and how often a random player wins them in 20 games each.

    This is not the player that the grades are measured with.
    """
    player = casual.random_policy(seed=0)
    seconds, grades = timed(lambda: {deal: cruel.difficulty(deal, rules=rules) for deal in deals(2000)})
    rates = []
    for wanted in cruel.Difficulty:
        graded = [deal for deal, grade in grades.items() if grade == wanted]
        rates.append(cruel.simulate(graded * 20, player, rules=rules).won.mean())
        say(f"{rules}, {wanted}: {len(graded) / len(grades):.1%} of deals; random play wins {rates[-1]:.2%}")
    assert rates == sorted(rates, reverse=True)
    say(f"{rules}: {seconds / len(grades) * 1e3:.1f} ms a grade")


# This program solves some deals. It prints one of their verdicts, and how many KiB its peak memory grew by.
MEMORY_PROBE = """
import cruel, resource

def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

before = peak()
verdicts = set(str(cruel.solve(deal, {keywords}).verdict) for deal in {deals})
print(verdicts.pop(), peak() - before)
"""
HARDEST_DEALS = [7_300_000_093_073, 7_300_000_438_749, 7_300_000_548_725]


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory, in KiB")
@pytest.mark.parametrize(
    ("numbers", "keywords", "verdict"),
    [
        ([42], "shorten=False", "winnable"),
        ([42], "", "winnable"),
        ([BLOCKED_DEAL], "prune=False", "unknown"),
        (HARDEST_DEALS, "", "unknown"),
        (HARDEST_DEALS, "time_limit=4, memory_limit=64_000_000", "unknown"),
        (HARDEST_DEALS, "time_limit=2, memory_limit=20_000_000", "unknown"),
    ],
)
def test_memory(numbers, keywords, verdict, say):
    probe = MEMORY_PROBE.format(deals=numbers, keywords=keywords)
    # A direct child would inherit the peak of this process, so a small shell starts the probe. The ":" after
    # it keeps the shell from replacing itself with the probe.
    command = ["sh", "-c", '"$0" -c "$1"; :', sys.executable, probe]
    found, kibibytes = subprocess.check_output(command, text=True).split()
    assert found == verdict
    say(f"solve({keywords}) on {numbers}: {int(kibibytes) * 1024 / 1e6:.1f} MB more at the peak")
