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
OTHERS = ["reverse", "perseverance", "redeal_when=stuck", "build=alternate", "perseverance,build=alternate"]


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


@pytest.fixture
def say(capsys):
    def say(text):
        with capsys.disabled():
            print("\n" + text, end="")

    return say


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
    numbers = deals(200 if rules == OTHERS[-1] else 5000)
    seconds, solved = timed(cruel.solve_many, numbers, rules=rules, threads=1)
    check_wins(numbers, solved.verdicts, rules)
    say(
        f"{rules}: {len(numbers) / seconds:,.0f} deals/s; "
        f"{(solved.verdicts < 0).sum()} of {len(numbers):,} unknown"
    )


@pytest.mark.parametrize("rules", COMMON)
def test_ten_seconds_each(rules, say):
    runs = [timed(cruel.solve, deal, rules=rules, time_limit=10, shorten=False) for deal in deals(200_000)]
    seconds = np.array([seconds for seconds, _ in runs])
    is_unknown = np.array([solution.verdict == "unknown" for _, solution in runs])
    for index in np.argsort(seconds)[-200:]:
        solution, start = runs[index][1], reference.of(cruel.deal(FIRST + int(index), rules))
        assert reference.wins(start, solution.moves) == (solution.verdict == "winnable")
    median, p99 = np.percentile(seconds, [50, 99]) * 1e6
    say(
        f"{rules}: median {median:.0f} µs, 99th percentile {p99:.0f} µs, slowest verdict "
        f"{seconds[~is_unknown].max():.1f} s, worst {seconds.max():.2f} s; "
        f"{is_unknown.sum()} of {len(runs):,} unknown"
    )


@pytest.mark.parametrize("rules", COMMON)
def test_short_lines(rules, say):
    runs = {deal: timed(cruel.solve, deal, rules=rules, time_limit=1) for deal in deals(1000)}
    won = {deal: (seconds, solution.moves) for deal, (seconds, solution) in runs.items() if solution.moves}
    assert all(cruel.Game(deal, rules, moves=moves).position.is_won for deal, (_, moves) in won.items())
    lengths = [len(moves) for _, moves in won.values()]
    milliseconds = np.median([seconds for seconds, _ in won.values()]) * 1e3
    say(
        f"{rules}: median line {np.median(lengths):.0f} moves, mean {np.mean(lengths):.1f}, "
        f"in {milliseconds:.0f} ms"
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
blocked = next(deal for deal in range(100) if cruel.deal(deal).blocker)
before = peak()
print(cruel.solve({call}).verdict, peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory, in KiB")
@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ("42, shorten=False", "winnable"),
        ("42", "winnable"),
        ("blocked, prune=False, time_limit=5", "unknown"),
        ("blocked, prune=False, time_limit=5, memory_limit=20_000_000", "unknown"),
    ],
)
def test_memory(call, verdict, say):
    # Through a shell, since a direct child inherits this process's peak.
    command = ["sh", "-c", '"$0" -c "$1"; :', sys.executable, MEMORY_PROBE.format(call=call)]
    found, kibibytes = subprocess.check_output(command, text=True).split()
    assert found == verdict
    say(f"solve({call}): {int(kibibytes) * 1024 / 1e6:.1f} MB more at the peak")
