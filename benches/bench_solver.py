"""The solver's rate, tail, memory and answers. Set CRUEL_FIRST_DEAL to measure other deals."""

import os
import random
import subprocess
import sys
import time

import numpy as np
import pytest

import cruel
import reference

# Far from any deal that the solver was tuned on.
FIRST = int(os.environ.get("CRUEL_FIRST_DEAL", 7 * 10**15))
COMMON = ["cruel", "pysol"]
OTHERS = {
    "reverse": 100_000,
    "perseverance": 10_000,
    "max_redeals=2": 3000,
    "redeal_when=stuck": 5000,
    "build=alternate": 5000,
    "perseverance,build=alternate": 500,
}


def deals(count):
    return range(FIRST, FIRST + count)


def timed(call, *arguments, **keywords):
    start = time.perf_counter()
    answer = call(*arguments, **keywords)
    return time.perf_counter() - start, answer


def check_wins(numbers, verdicts, rules):
    for deal, verdict in zip(numbers[:50], verdicts, strict=False):
        if verdict >= 0:
            moves = cruel.solve(deal, rules=rules, shorten=False).moves
            assert reference.wins(reference.of(cruel.deal(deal, rules)), moves) == verdict


@pytest.mark.parametrize("rules", COMMON)
def test_rate(rules, say):
    numbers, one, two = deals(200_000), [], []
    for _ in range(3):
        one.append(timed(cruel.solve_many, numbers, rules=rules, threads=1))
        two.append(timed(cruel.solve_many, numbers, rules=rules, threads=2))
    (_, alone), (_, shared) = one[0], two[0]
    assert alone == shared
    check_wins(numbers, alone.verdicts, rules)
    one, two = (min(seconds for seconds, _ in runs) for runs in (one, two))
    say(
        f"{rules}: {len(numbers) / one:,.0f} deals/s on one thread, {one / two:.2f} times that on two; "
        f"{(alone.verdicts < 0).sum()} of {len(numbers):,} unknown; {alone.nodes.mean():.0f} nodes a deal"
    )


@pytest.mark.parametrize("rules", OTHERS)
def test_other_rules(rules, say):
    numbers = deals(OTHERS[rules])
    seconds, solved = timed(cruel.solve_many, numbers, rules=rules, threads=1)
    check_wins(numbers, solved.verdicts, rules)
    say(
        f"{rules}: {len(numbers) / seconds:,.0f} deals/s; "
        f"{(solved.verdicts < 0).sum()} of {len(numbers):,} unknown"
    )


@pytest.mark.parametrize("rules", COMMON)
def test_ten_seconds_each(rules, say):
    numbers = deals(1_000_000)
    verdicts = cruel.solve_many(numbers, rules=rules, threads=1).verdicts
    hard = [numbers[index] for index in np.flatnonzero(verdicts < 0)]
    runs = {deal: timed(cruel.solve, deal, rules=rules, time_limit=10, shorten=False) for deal in hard}
    for deal, (_, solution) in runs.items():
        start = reference.of(cruel.deal(deal, rules))
        assert reference.wins(start, solution.moves) == (solution.verdict == "winnable")
    decided = [seconds for seconds, solution in runs.values() if solution.verdict != "unknown"]
    usual = [timed(cruel.solve, deal, rules=rules, shorten=False)[0] for deal in numbers[:5000]]
    median, p99 = np.percentile(usual, [50, 99]) * 1e6
    say(
        f"{rules}: median {median:.0f} µs, 99th percentile {p99:.0f} µs, slowest verdict "
        f"{max(decided, default=0):.1f} s; of {len(numbers):,}, {len(hard)} unknown in the batch and "
        f"{len(hard) - len(decided)} after 10 s"
    )


@pytest.mark.parametrize("rules", [*COMMON, *OTHERS])
def test_proofs(rules, say):
    numbers = deals(OTHERS.get(rules, 100_000) if "stuck" not in rules else 1000)
    lost = [numbers[index] for index in np.flatnonzero(cruel.solve_many(numbers, rules=rules).verdicts == 0)]
    runs = {deal: timed(cruel.prove, deal, rules=rules) for deal in lost}
    proofs = {deal: proof for deal, (_, proof) in runs.items() if proof}
    lines = [str(proof).count("\n") - 1 for proof in proofs.values()]
    # Checking is the slow part, so it takes a sample.
    checks = [timed(cruel.verify, deal, proofs[deal], rules=rules)[0] for deal in list(proofs)[:100]]
    median, p99 = np.percentile(lines, [50, 99], method="higher")
    say(
        f"{rules}: {len(proofs):,} proofs for {len(lost):,} losses, in a median of "
        f"{np.median([seconds for seconds, _ in runs.values()]) * 1e3:.2f} ms; lines: median {median}, "
        f"99th percentile {p99:,}; {sum(lines[:100]) / sum(checks):,.0f} lines checked a second"
    )


@pytest.mark.parametrize("rules", COMMON)
def test_fewest_redeals(rules, say):
    runs = {
        deal: timed(cruel.solve, deal, rules=rules, minimise="redeals", time_limit=1) for deal in deals(1000)
    }
    won = {deal: run for deal, run in runs.items() if run[1].moves}
    assert all(cruel.Game(deal, rules, moves=best.moves).position.is_won for deal, (_, best) in won.items())
    say(
        f"{rules}: fewest redeals proven within a second for {sum(best.optimal for _, best in won.values())} "
        f"of {len(won)}, in a median of {np.median([seconds for seconds, _ in won.values()]) * 1e3:.0f} ms"
    )


@pytest.mark.parametrize("rules", COMMON)
def test_short_lines(rules, say):
    runs = {deal: timed(cruel.solve, deal, rules=rules, time_limit=1) for deal in deals(1000)}
    won = {deal: (seconds, solution.moves) for deal, (seconds, solution) in runs.items() if solution.moves}
    assert all(cruel.Game(deal, rules, moves=moves).position.is_won for deal, (_, moves) in won.items())
    lengths = [len(moves) for _, moves in won.values()]
    milliseconds = np.median([seconds for seconds, _ in won.values()]) * 1e3
    hints = np.median([timed(cruel.hint, deal, rules=rules)[0] for deal in list(won)[:200]]) * 1e3
    say(
        f"{rules}: median line {np.median(lengths):.0f} moves, mean {np.mean(lengths):.1f}, "
        f"in {milliseconds:.1f} ms; a hint in {hints:.1f} ms"
    )


@pytest.mark.parametrize("rules", COMMON)
def test_grades(rules, say):
    """Each grade's share, and its win rate for a player who is not the one that grades."""
    choose = random.Random(0).choice

    def moves_cards_first(position):
        moves = position.legal_moves()
        return choose([move for move in moves if not move.is_redeal] or moves)

    seconds, grades = timed(lambda: {deal: cruel.difficulty(deal, rules=rules) for deal in deals(2000)})
    rates = []
    for wanted in cruel.Difficulty:
        graded = [deal for deal, grade in grades.items() if grade == wanted]
        rates.append(cruel.simulate(graded * 20, moves_cards_first, rules=rules).won.mean())
        say(f"{rules}, {wanted}: {len(graded) / len(grades):.1%} of deals; random play wins {rates[-1]:.2%}")
    assert rates == sorted(rates, reverse=True)
    say(f"{rules}: {seconds / len(grades) * 1e3:.1f} ms a grade")


MEMORY_PROBE = """
import cruel, resource
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before = peak()
print({{str(cruel.solve(deal, {keywords}).verdict) for deal in {deals}}}.pop(), peak() - before)
"""
HARDEST = [1099511645899, 7300000026918, 7300000178107]


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory, in KiB")
@pytest.mark.parametrize(
    ("numbers", "keywords", "verdict"),
    [
        ([42], "shorten=False", "winnable"),
        ([42], "", "winnable"),
        ([5], "prune=False", "unknown"),
        (HARDEST, "", "unknown"),
        (HARDEST, "time_limit=4, memory_limit=64_000_000", "unknown"),
        (HARDEST, "time_limit=2, memory_limit=20_000_000", "unknown"),
    ],
)
def test_memory(numbers, keywords, verdict, say):
    # Through a shell, since a direct child inherits this process's peak.
    probe = MEMORY_PROBE.format(deals=numbers, keywords=keywords)
    found, kibibytes = subprocess.check_output(
        ["sh", "-c", '"$0" -c "$1"; :', sys.executable, probe], text=True
    ).split()
    assert found == verdict
    say(f"solve({keywords}) on {numbers}: {int(kibibytes) * 1024 / 1e6:.1f} MB more at the peak")
