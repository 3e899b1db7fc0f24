"""Learns from the solver which positions can be won, and plays by that knowledge without any search.

Each round plays some games with the model so far, has the solver label every move of some of their positions,
and fits the model to all the labels. The model is a logistic regression, in NumPy alone. At the end it is
compared with the built-in policies on deals that it has never seen. It takes up to a minute:

    python examples/learn.py
"""

import numpy as np
from numpy.typing import NDArray

import cruel

#: For each position, the number of each card's feature.
Features = NDArray[np.int16]
#: A weight for each feature.
Weights = NDArray[np.float64]

# Cards are numbered 4 * rank + suit, from 0 for the 2C to 47 for the KS.
RANKS = 12
SUITS = 4
CARDS = RANKS * SUITS
PILE_SIZE = 4

#: A card is described by five facts, which can take this many values each. `features` says what they are.
FACT_SIZES = (13, 6, 2, 2, 2)
#: This outweighs any difference of scores, so a game returns to a position only if it has no other move.
PENALTY_PER_REVISIT = 100.0


def features(batch: cruel.Batch) -> Features:
    """Describes each card of each position by one number, which stands for a combination of facts."""
    observations = batch.observe().observations
    # The row is all the piles joined, as a redeal gathers them. Places count from 1, and 0 is home.
    places = observations[:, :CARDS].astype(np.int8).reshape(-1, RANKS, SUITS)
    is_free = observations[:, CARDS : 2 * CARDS].reshape(places.shape)

    # The first two piles matter most. Further on, all that counts is a card's height after a redeal.
    first_places = 2 * PILE_SIZE
    place_group = np.where(places <= first_places, places, first_places + 1 + places % PILE_SIZE)

    # A card's target is the next higher card of its suit. If they are a multiple of four places apart,
    # one redeal can free both. A card that follows its target, and a king, each get a value of their own.
    offset = places - np.roll(places, -1, axis=1)
    relation_to_target = np.where(offset == 1, 4, offset % PILE_SIZE)
    relation_to_target[:, -1] = 5

    earliest_so_far = np.minimum.accumulate(np.where(places == 0, CARDS + 1, places), axis=1)
    follows_a_lower_card = earliest_so_far < places

    facts = (place_group, relation_to_target, offset > 0, follows_a_lower_card, is_free)
    numbers = np.ravel_multi_index(facts, FACT_SIZES)
    # All the cards that are home share feature 0.
    return np.where(places == 0, 0, numbers).reshape(-1, CARDS).astype(np.int16)


def log_odds(weights: Weights, described: Features) -> NDArray[np.float64]:
    """The model: the log-odds that a position can be won is the sum of its cards' weights."""
    return weights[described].sum(axis=1)


def fit(weights: Weights, described: Features, is_winnable: NDArray[np.bool_]) -> Weights:
    """Improves the weights by gradient descent with momentum, on a random sample at each step."""
    rng = np.random.default_rng(0)
    velocity = np.zeros_like(weights)
    # A rare feature has a small gradient, so it takes longer steps.
    frequency = np.bincount(described.ravel(), minlength=len(weights)) / len(described)
    step_size = 0.05 / (frequency + 0.01)
    for _ in range(300):
        rows = rng.integers(len(described), size=10_000)
        chances = 1 / (1 + np.exp(-log_odds(weights, described[rows])))
        errors = (chances - is_winnable[rows]) / len(rows)
        gradient = np.bincount(described[rows].ravel(), errors.repeat(CARDS), minlength=len(weights))
        velocity = 0.9 * velocity - step_size * gradient
        weights = weights + velocity
    return weights


def best_actions(weights: Weights, snapshot: cruel.Snapshot) -> NDArray[np.intp]:
    """Looks one move ahead in every game, and chooses the move that gives the best position."""
    children, rows, actions = snapshot.batch.children()
    scores = np.full(snapshot.masks.shape, -np.inf)
    scores[rows, actions] = log_odds(weights, features(children))
    return (scores - PENALTY_PER_REVISIT * snapshot.revisits).argmax(axis=1)


def positions_met(weights: Weights, deals: range) -> cruel.Batch:
    """Plays the deals by the model, and returns about a fifth of the positions in which it had to move."""
    rng = np.random.default_rng(deals.start)
    positions: list[cruel.Position] = []

    def choose(snapshot: cruel.Snapshot) -> NDArray[np.intp]:
        positions.extend(snapshot.batch[rng.random(len(snapshot.games)) < 0.2])
        return best_actions(weights, snapshot)

    cruel.simulate(deals, cruel.Batched(choose))
    return cruel.Batch(positions)


def label(positions: cruel.Batch) -> tuple[Features, NDArray[np.bool_]]:
    """Describes the position after each legal move, and says whether the solver can win it."""
    analyses = cruel.analyse_many(positions, node_limit=2000)
    children, rows, actions = positions.children()
    labels = analyses.labels[rows, actions]
    # A position that is lost already has no good move to teach. A label of -1 means that the solver gave up.
    is_useful = (analyses.verdicts[rows] == cruel.Verdict.WINNABLE) & (labels >= 0)
    return features(children[is_useful]), labels[is_useful] == 1


def train(rounds: int = 4, deals_per_round: int = 5000) -> cruel.Batched:
    """Returns a policy that has been trained on deals from 1,000,000 up."""
    weights = np.zeros(np.prod(FACT_SIZES))
    described = np.empty((0, CARDS), np.int16)
    is_winnable = np.empty(0, np.bool_)
    for round_number in range(1, rounds + 1):
        first_deal = 1_000_000 * round_number
        positions = positions_met(weights, range(first_deal, first_deal + deals_per_round))
        new_described, new_is_winnable = label(positions)
        described = np.concatenate([described, new_described])
        is_winnable = np.concatenate([is_winnable, new_is_winnable])
        weights = fit(weights, described, is_winnable)
        print(f"round {round_number}: fitted to {len(described):,} positions")
    return cruel.Batched(lambda snapshot: best_actions(weights, snapshot), name="learned")


def main() -> None:
    unseen_deals = range(1, 10_001)
    games = cruel.simulate(unseen_deals, train())
    print(games.summary())
    for policy in ("greedy", "careful"):
        print(f"\nAgainst {policy}:")
        print(games.compare(cruel.simulate(unseen_deals, policy)))


if __name__ == "__main__":
    main()
