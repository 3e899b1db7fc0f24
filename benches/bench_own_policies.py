"""A user's own policies, rollouts and answers in bulk, each beside what it should match."""

import time

import numpy as np
import pytest

import cruel

DEALS = range(1, 200_001)


def timed(call, rounds=3):
    """The fastest round, and the answer."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return min(times), answer


@pytest.mark.parametrize(
    "policy",
    [
        "home=100,redeal=-100,pile=1",
        "home=9,redeal=-9,frees=2,blocks=-50,after_redeal=1",
        "home=1,evaluation=1",
    ],
)
def test_weighted(policy, say):
    seconds, games = timed(lambda: cruel.simulate(DEALS[:50_000], policy, threads=1))
    assert all(games.game(index).position.is_won == games.won[index] for index in range(50))
    say(f"{policy}: {games.moves.sum() / seconds / 1e6:.1f} million moves/s, {games.won.mean():.2%} won")


def test_batched(say):
    preference, own = np.array([2] * 44 + [3] * 4 + [1], np.uint8), []

    def choose(snapshot):
        start = time.perf_counter()
        actions = (snapshot.masks * preference).argmax(axis=1)
        own.append(time.perf_counter() - start)
        return actions

    seconds, games = timed(lambda: cruel.simulate(DEALS, cruel.Batched(choose)), 1)
    rate = games.moves.sum() / (seconds - sum(own))
    one, _ = timed(lambda: cruel.simulate(DEALS, cruel.Batched(choose)))
    two, shared = timed(lambda: cruel.simulate(DEALS, cruel.Batched(choose), threads=2))
    slow, plain = timed(lambda: cruel.simulate(DEALS[:3000], lambda position: position.legal_moves()[0]))
    assert shared == games and list(plain.moves) == list(games.moves[:3000])
    say(
        f"Batched: {rate / 1e6:.1f} million moves/s without the function; two threads give {one / two:.2f} "
        f"times one. A callable: {plain.moves.sum() / slow / 1e6:.1f} million"
    )


def test_rollouts(say):
    starts = DEALS[:2000]
    repeated, rollouts = timed(lambda: cruel.simulate(starts, "random", repeats=100, threads=1))
    dealt, games = timed(lambda: cruel.simulate(DEALS, "random", threads=1))
    assert list(rollouts.moves[::100]) == list(games.moves[: len(starts)])
    say(f"Rollouts take {repeated / dealt:.2f} times as long as the same number of deals")


def test_batch_calls(say):
    batch, rows = cruel.Batch(DEALS[:20_000]), np.arange(20_000)
    actions = batch.observe().masks.argmax(axis=1)
    step = min(timed(lambda copy=batch[:]: copy.step(actions), 1)[0] for _ in range(5))
    children = batch.children()[0]
    assert len(children) == batch.observe().masks.sum()
    calls = {
        "children": batch.children,
        "rows": lambda: batch[rows],
        "keys": batch.keys,
        "evaluate": batch.evaluate,
    }
    for name, call in calls.items():
        share = len(batch) / len(children) if name == "children" else 1
        say(f"{name}: {timed(call, 5)[0] * share / step:.2f} steps for each row that it gives")


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_lines(rules, say):
    bare, verdicts = timed(lambda: cruel.solve_many(DEALS[:30_000], rules=rules, threads=1))
    full, lines = timed(lambda: cruel.solve_many(DEALS[:30_000], rules=rules, threads=1, lines=True))
    assert lines == verdicts and cruel.Game(1, rules, moves=lines.line(0)).position.is_won
    say(f"{rules}: lines take {full / bare:.2f} times as long as verdicts")
