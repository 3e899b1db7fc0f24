"""Tune a `Weighted` policy by the cross-entropy method, then hold it against `greedy` on deals it never saw.

python examples/tune.py
"""

import numpy as np

import cruel

FEATURES = "home", "redeal", "rank", "pile", "target_pile", "empties", "frees", "blocks", "after_redeal"
ROUNDS, CANDIDATES, KEPT, DEALS = 15, 40, 8, 1500


def policy(weights: np.ndarray) -> cruel.Weighted:
    return cruel.Weighted(**dict(zip(FEATURES, weights.round(1), strict=True)))


def tune() -> cruel.Weighted:
    """Try many weights on the same deals, keep the best, and draw the next from around those."""
    rng = np.random.default_rng(0)
    mean, spread = np.zeros(len(FEATURES)), np.array([30, 30, 3, 3, 3, 10, 10, 60, 5.0])
    for first in range(0, ROUNDS * DEALS, DEALS):
        candidates = rng.normal(mean, spread, (CANDIDATES, len(FEATURES)))
        games = [cruel.simulate(range(first, first + DEALS), policy(weights)) for weights in candidates]
        merits = [one.won.mean() + one.cards_home.mean() / 480 for one in games]
        best = candidates[np.argsort(merits)[-KEPT:]]
        mean, spread = best.mean(axis=0), 0.5 * spread + 0.6 * best.std(axis=0)
    return policy(mean)


if __name__ == "__main__":
    tuned, unseen = tune(), range(10**9, 10**9 + 200_000)
    games = cruel.simulate(unseen, tuned)
    print(
        tuned, games.summary(), "Against greedy:", games.compare(cruel.simulate(unseen, "greedy")), sep="\n"
    )
