"""Trains a small agent with NumPy alone, and compares it with `random` and `greedy` on unseen deals.

The agent scores each legal action with a linear function of ten features, such as whether the move frees a
card that can go home (to its foundation). The weights are fitted by the cross-entropy method: each round
tries many random sets, and the next round draws its sets from around the best few. To run it:

    python examples/learn.py
"""

import numpy as np
from numpy.typing import NDArray

import cruel

# Cards are numbered 4 * rank + suit, from 0 for the 2C to 47 for the KS.
RANKS = 12
SUITS = 4
CARDS = RANKS * SUITS

# Actions 0 to 43 put that card on the next higher card of its suit, which is called a build.
# Actions 44 to 47 send the next card of a suit home, and 48 is the redeal.
FIRST_HOME_ACTION = 44
REDEAL_ACTION = 48

#: A redeal lays the cards out in piles of this many.
PILE_SIZE = 4
FEATURES = 10
MAX_STEPS = 150


def features(
    snapshot: cruel.Snapshot, games: NDArray[np.intp], actions: NDArray[np.intp]
) -> NDArray[np.float32]:
    """Describes moves by their features. Row `i` of the result is for `actions[i]` in the game `games[i]`."""
    # The row is all the piles joined, as a redeal gathers them. An observation begins with each card's place
    # in the row, counted from 1. A card that is home has the place 0.
    places = snapshot.observations[:, :CARDS]

    # Each foundation wants the lowest card of its suit that is still in the row.
    is_in_row = places.reshape(-1, RANKS, SUITS) > 0
    wanted_cards = is_in_row.argmax(axis=1) * SUITS + np.arange(SUITS)
    wanted_places = np.take_along_axis(places, wanted_cards, axis=1)[games].astype(int)

    is_build = actions < FIRST_HOME_ACTION
    is_redeal = actions == REDEAL_ACTION
    is_home = ~is_build & ~is_redeal

    # These describe the card that moves. They mean nothing for a redeal.
    suit_sent_home = actions % SUITS
    card = np.where(is_build, actions, wanted_cards[games, suit_sent_home])
    rank = card // SUITS / (RANKS - 1)  # This runs from 0 for a two to 1 for a king.
    source = places[games, card].astype(int)
    # A king has no higher card and is never built. The minimum only keeps its index in range.
    next_higher_card = np.minimum(card + SUITS, CARDS - 1)
    # A card that goes home leaves the row, which shifts the others as if it had moved past the end.
    destination = np.where(is_build, places[games, next_higher_card], CARDS + 1)

    # A move shifts the cards between its source and its destination by one place.
    shifted = wanted_places - (wanted_places > source[:, None]) + (wanted_places > destination[:, None])
    wanted_places_after = np.where(is_redeal[:, None], wanted_places, shifted)
    # A redeal puts every fourth card of the row on top of a pile. A finished suit's wanted card has the
    # place 0, and must not count.
    wanted_dealt_on_top = ((wanted_places_after % PILE_SIZE == 0) & (wanted_places > 0)).sum(axis=1)
    frees_a_wanted_card = (wanted_places == source[:, None] - 1).any(axis=1) & ~is_redeal

    columns = [
        is_home,
        is_redeal,
        np.where(is_build, rank, 0),
        np.where(is_build, source / CARDS, 0),
        np.where(is_build, destination / CARDS, 0),
        is_build & (destination < source),
        np.where(is_home, rank, 0),
        frees_a_wanted_card,
        np.where(is_build, wanted_dealt_on_top, 0),
        np.where(is_redeal, wanted_dealt_on_top, 0),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def play(
    deals: NDArray[np.int64], weights: NDArray[np.float64], rng: np.random.Generator
) -> NDArray[np.uint8]:
    """Plays each deal with its own row of weights, and returns how many cards get home in each."""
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
        # A game that is over has no scores, so it gets action 0, which can do it no harm.
        snapshot = batch.step(scores.argmax(axis=1))
    return snapshot.cards_home


def train(
    rng: np.random.Generator, rounds: int = 25, agents: int = 40, games: int = 150
) -> NDArray[np.float64]:
    """Returns the fitted weights. In each round, `agents` sets of weights play `games` deals each."""
    mean = np.zeros(FEATURES)
    spread = np.ones(FEATURES)
    for round_number in range(1, rounds + 1):
        candidates = rng.normal(mean, spread, (agents, FEATURES))
        # Every agent gets the same deals. Their numbers are far above those that `main` tests on.
        deals = np.tile(rng.integers(10**9, 10**18, games), agents)
        cards_home = play(deals, candidates.repeat(games, axis=0), rng)
        scores = cards_home.reshape(agents, games).mean(axis=1)
        best_fifth = candidates[scores.argsort()[-agents // 5 :]]
        mean = best_fifth.mean(axis=0)
        # The spread is kept above zero, so that the search does not narrow too soon.
        spread = best_fifth.std(axis=0) + 0.1
        print(f"round {round_number:2}: {scores.mean():4.1f} cards home")
    return mean


def main() -> None:
    rng = np.random.default_rng(0)
    weights = train(rng)
    unseen_deals = np.arange(1, 20_001)
    results = {policy: cruel.simulate(unseen_deals, policy).cards_home for policy in ("random", "greedy")}
    results["trained"] = play(unseen_deals, np.tile(weights, (len(unseen_deals), 1)), rng)
    for name, cards_home in results.items():
        print(f"{name:8} wins {np.mean(cards_home == CARDS):6.2%}, with {cards_home.mean():4.1f} cards home")


if __name__ == "__main__":
    main()
