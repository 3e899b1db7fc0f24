"""The speed of a user's own policies, of repeated games, of a `Batch`'s methods and of winning lines."""

import functools
import time

import numpy as np
import pytest

import cruel
from constants import ACTION_COUNT, CLUB_HOME, REDEAL

DEALS = range(1, 200_001)


def timed(call, rounds=3, clock=time.process_time):
    """The seconds that the call takes in its fastest round, and its answer.

    By default they are seconds of processor time, which other programs on the machine disturb less.
    """
    times = []
    for _ in range(rounds):
        start = clock()
        answer = call()
        times.append(clock() - start)
    return min(times), answer


@pytest.mark.parametrize(
    "policy",
    [
        "home=100,redeal=-100,pile=1",
        "home=9,redeal=-9,frees=2,blocks=-50,after_redeal=1",
        "evaluation=1",
        "evaluation=1,revisits=-100",
        "evaluation=1,revisits=-100,noise=0.1",
    ],
)
def test_weighted(policy, say):
    seconds, games = timed(lambda: cruel.simulate(DEALS[:50_000], policy, threads=1))
    random_seconds, random_games = timed(lambda: cruel.simulate(DEALS, "random", threads=1))
    assert all(games.game(index).position.is_won == games.won[index] for index in range(50))
    rate = games.moves.sum() / seconds
    random_rate = random_games.moves.sum() / random_seconds
    summary = games.summary()
    say(
        f"{policy}: {rate / 1e6:.1f} million moves/s, {rate / random_rate:.2f} times the rate of random; "
        f"{summary.win_rate:.2%} won, {summary.looped:.2%} looped"
    )


@pytest.mark.parametrize("revisits", [0, -100])
def test_look_ahead(revisits, say):
    def best_child(snapshot):
        children, rows, actions = snapshot.batch.children()
        scores = np.full(snapshot.masks.shape, -np.inf, np.float32)
        scores[rows, actions] = children.evaluate()
        if revisits:
            scores += np.float32(revisits) * snapshot.revisits
        return scores.argmax(axis=1)

    deals = DEALS[:50_000]
    policy = cruel.Weighted(evaluation=1, revisits=revisits)
    batched_seconds, batched = timed(lambda: cruel.simulate(deals, cruel.Batched(best_child)))
    weighted_seconds, weighted = timed(lambda: cruel.simulate(deals, policy, threads=1))
    # The two break ties in different orders, so their games are alike but not the same.
    assert abs(batched.compare(weighted).difference) < 0.05
    say(
        f"A Batched look-ahead takes {batched_seconds / weighted_seconds:.2f} times as long as {policy}, "
        f"and wins {batched.won.mean():.2%}"
    )


def test_batched(say):
    # The policy takes the first move home, or else the first build, or else the redeal.
    preference = np.full(ACTION_COUNT, 2, np.uint8)
    preference[CLUB_HOME:REDEAL] = 3  # These four actions send a card home, one for each suit.
    preference[REDEAL] = 1
    seconds_in_choose = []

    def choose(snapshot):
        start = time.perf_counter()
        actions = (snapshot.masks * preference).argmax(axis=1)
        seconds_in_choose.append(time.perf_counter() - start)
        return actions

    def first_legal_move(position):
        return position.legal_moves()[0]

    seconds, games = timed(
        lambda: cruel.simulate(DEALS, cruel.Batched(choose)), rounds=1, clock=time.perf_counter
    )
    rate_without_choose = games.moves.sum() / (seconds - sum(seconds_in_choose))

    one_thread_seconds, _ = timed(
        lambda: cruel.simulate(DEALS, cruel.Batched(choose)), clock=time.perf_counter
    )
    two_thread_seconds, two_thread_games = timed(
        lambda: cruel.simulate(DEALS, cruel.Batched(choose), threads=2), clock=time.perf_counter
    )
    assert two_thread_games == games

    callable_seconds, callable_games = timed(lambda: cruel.simulate(DEALS[:3000], first_legal_move))
    assert list(callable_games.moves) == list(games.moves[:3000])
    callable_rate = callable_games.moves.sum() / callable_seconds
    say(
        f"Batched: {rate_without_choose / 1e6:.1f} million moves/s without the function; "
        f"two threads give {one_thread_seconds / two_thread_seconds:.2f} times one. "
        f"A callable: {callable_rate / 1e6:.1f} million"
    )


def test_rollouts(say):
    repeats = 100
    starts = DEALS[: len(DEALS) // repeats]
    rollout_seconds, rollouts = timed(lambda: cruel.simulate(starts, "random", repeats=repeats, threads=1))
    deal_seconds, games = timed(lambda: cruel.simulate(DEALS, "random", threads=1))
    # A deal's first repeat is the same game as the one that is played without repeats.
    assert list(rollouts.moves[::repeats]) == list(games.moves[: len(starts)])
    say(f"Rollouts take {rollout_seconds / deal_seconds:.2f} times as long as the same number of deals")


def test_batch_calls(say):
    """Times each method per row of its result, as a multiple of the time that `step` takes per row."""
    batch = cruel.Batch(DEALS[:20_000])
    actions = batch.observe().masks.argmax(axis=1)
    # A step changes its batch, so each round gets a copy.
    step_seconds = min(
        timed(functools.partial(batch[:].step, actions), rounds=1, clock=time.perf_counter)[0]
        for _ in range(5)
    )
    step_seconds_a_row = step_seconds / len(batch)

    def report(name, call, rows_given):
        seconds, _ = timed(call, rounds=5, clock=time.perf_counter)
        say(f"{name}: {seconds / rows_given / step_seconds_a_row:.2f} steps for each row that it gives")

    children, _, _ = batch.children()
    assert len(children) == batch.observe().masks.sum()
    all_rows = np.arange(len(batch))
    report("children", batch.children, len(children))
    report("rows", lambda: batch[all_rows], len(batch))
    report("keys", batch.keys, len(batch))
    report("evaluate", batch.evaluate, len(batch))


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_lines(rules, say):
    verdict_seconds, without_lines = timed(lambda: cruel.solve_many(DEALS[:30_000], rules=rules, threads=1))
    line_seconds, with_lines = timed(
        lambda: cruel.solve_many(DEALS[:30_000], rules=rules, threads=1, lines=True)
    )
    assert with_lines.verdicts.tolist() == without_lines.verdicts.tolist()
    assert cruel.Game(1, rules, moves=with_lines.line(0)).position.is_won
    say(f"{rules}: lines take {line_seconds / verdict_seconds:.2f} times as long as verdicts")
