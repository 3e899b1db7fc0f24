"""Tunes the weights of a `Weighted` policy, and compares it with `greedy` on deals that it has never seen.

It uses the cross-entropy method. Each round tries many random sets of weights on the same deals and keeps
the best few. The next round draws its weights from around those. To run it:

    python examples/tune.py
"""

import numpy as np

import cruel

#: The features to tune, each with the standard deviation that its weight is drawn with in the first round.
FIRST_SPREADS = {
    "home": 30.0,
    "redeal": 30.0,
    "rank": 3.0,
    "pile": 3.0,
    "target_pile": 3.0,
    "empties": 10.0,
    "frees": 10.0,
    "blocks": 60.0,
    "after_redeal": 5.0,
}
FEATURES = list(FIRST_SPREADS)

ROUNDS = 15
DEALS_PER_ROUND = 1500
CANDIDATES_PER_ROUND = 40
CANDIDATES_KEPT = 8


def policy(weights: np.ndarray) -> cruel.Weighted:
    """Makes a policy from one weight for each feature."""
    return cruel.Weighted(**dict(zip(FEATURES, weights.round(1), strict=True)))


def score(weights: np.ndarray, deals: range) -> float:
    """Rates the weights by their win rate, plus up to 0.1 for the share of the 48 cards that get home."""
    games = cruel.simulate(deals, policy(weights))
    return games.won.mean() + 0.1 * games.cards_home.mean() / 48


def tune() -> cruel.Weighted:
    """Runs every round, and returns the policy with the mean of the last round's best weights."""
    rng = np.random.default_rng(0)
    mean = np.zeros(len(FEATURES))
    spread = np.array(list(FIRST_SPREADS.values()))
    for round_number in range(ROUNDS):
        deals = range(round_number * DEALS_PER_ROUND, (round_number + 1) * DEALS_PER_ROUND)
        candidates = rng.normal(mean, spread, (CANDIDATES_PER_ROUND, len(FEATURES)))
        scores = [score(weights, deals) for weights in candidates]
        best = candidates[np.argsort(scores)[-CANDIDATES_KEPT:]]
        mean = best.mean(axis=0)
        # Part of the old spread is kept, so that the search does not narrow too soon.
        spread = 0.5 * spread + 0.6 * best.std(axis=0)
    return policy(mean)


def main() -> None:
    tuned = tune()
    unseen_deals = range(10**9, 10**9 + 200_000)
    games = cruel.simulate(unseen_deals, tuned)
    print(tuned)
    print(games.summary())
    print("Against greedy:")
    print(games.compare(cruel.simulate(unseen_deals, "greedy")))


if __name__ == "__main__":
    main()
