"""Train a small agent with NumPy alone, then hold it against `random` and `greedy` on deals it never saw.

The agent scores each legal action with a linear function of ten features, such as whether it frees a
card that can go home. The cross-entropy method fits the weights: try many, keep the best, repeat.

    python examples/learn.py
"""

import numpy as np
from numpy.typing import NDArray

import cruel

BUILDS, REDEAL = 44, 48
FEATURES = 10
MAX_STEPS = 150


def features(
    snapshot: cruel.Snapshot, games: NDArray[np.intp], actions: NDArray[np.intp]
) -> NDArray[np.float32]:
    """For each pair of a game and one of its legal actions, a few numbers that describe the move."""
    places = snapshot.observations[:, :48]
    # Card 4 * rank + suit: each foundation wants the lowest card of its suit that is left.
    wanted = (places.reshape(-1, 12, 4) > 0).argmax(axis=1) * 4 + np.arange(4)
    is_build, is_redeal = actions < BUILDS, actions == REDEAL
    is_home = ~is_build & ~is_redeal
    card = np.where(is_build, actions, wanted[games, actions % 4])
    place = places[games, card].astype(int)
    # Where the card lands in the row; one that goes home is as good as past the end.
    landing = np.where(is_build, places[games, np.minimum(card + 4, 47)], 49)

    # The move shifts the cards between its two places, and a redeal puts every fourth card on top.
    waiting = np.take_along_axis(places, wanted, axis=1)[games].astype(int)
    shifted = waiting - (waiting > place[:, None]) + (waiting > landing[:, None])
    shifted = np.where(is_redeal[:, None], waiting, shifted)
    dealt_on_top = ((shifted % 4 == 0) & (waiting > 0)).sum(axis=1)
    frees_wanted = (waiting == place[:, None] - 1).any(axis=1) & ~is_redeal
    columns = [
        is_home,
        is_redeal,
        is_build * (card // 4) / 11,
        is_build * place / 48,
        is_build * landing / 48,
        is_build * (landing < place),
        is_home * (card // 4) / 11,
        frees_wanted,
        is_build * dealt_on_top,
        is_redeal * dealt_on_top,
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def play(
    deals: NDArray[np.int64], weights: NDArray[np.float64], rng: np.random.Generator
) -> NDArray[np.uint8]:
    """The cards that get home when each deal is played with its own row of weights."""
    batch = cruel.Batch(deals)
    snapshot = batch.observe()
    for _ in range(MAX_STEPS):
        games, actions = np.nonzero(snapshot.masks & ~snapshot.stuck[:, None])
        if not len(games):
            break
        scores = np.full(snapshot.masks.shape, -np.inf, np.float32)
        # A little noise gets a game out of a loop.
        noise = rng.gumbel(scale=0.05, size=len(games))
        scores[games, actions] = (features(snapshot, games, actions) * weights[games]).sum(axis=1) + noise
        snapshot = batch.step(scores.argmax(axis=1))
    return snapshot.cards_home


def train(
    rng: np.random.Generator, rounds: int = 25, agents: int = 40, games: int = 150
) -> NDArray[np.float64]:
    mean, spread = np.zeros(FEATURES), np.ones(FEATURES)
    for number in range(1, rounds + 1):
        tried = rng.normal(mean, spread, (agents, FEATURES))
        # Every agent gets the same deals, all far from those of the test.
        deals = np.tile(rng.integers(10**9, 10**18, games), agents)
        scores = play(deals, tried.repeat(games, axis=0), rng).reshape(agents, games).mean(axis=1)
        best = tried[scores.argsort()[-agents // 5 :]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
        print(f"round {number:2}: {scores.mean():4.1f} cards home")
    return mean


def main() -> None:
    rng, unseen = np.random.default_rng(0), np.arange(1, 20_001)
    weights = train(rng)
    results = {policy: cruel.simulate(unseen, policy).cards_home for policy in ("random", "greedy")}
    results["trained"] = play(unseen, np.tile(weights, (len(unseen), 1)), rng)
    for name, cards_home in results.items():
        print(f"{name:8} wins {np.mean(cards_home == 48):6.2%}, with {cards_home.mean():4.1f} cards home")


if __name__ == "__main__":
    main()
