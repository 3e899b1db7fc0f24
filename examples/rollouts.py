"""Plays by Monte Carlo rollouts, and compares the result with the `greedy` policy.

A rollout is a game played at random to its end. This player tries many after each legal move, and makes the
move after which they get the most cards to the foundations. To run it:

    python examples/rollouts.py
"""

import cruel

ROLLOUTS_PER_MOVE = 100


def by_rollouts(position: cruel.Position) -> cruel.Move:
    """Chooses the legal move with the best rollouts."""
    moves = position.legal_moves()
    if len(moves) == 1:
        return moves[0]
    positions_after = [position.play(move) for move in moves]
    rollouts = cruel.simulate(positions_after, "random", repeats=ROLLOUTS_PER_MOVE, threads=1)
    mean_cards_home = rollouts.cards_home.reshape(len(moves), ROLLOUTS_PER_MOVE).mean(axis=1)
    # A tie goes to the first move, and `legal_moves` lists the foundation moves first.
    return moves[mean_cards_home.argmax()]


def main() -> None:
    deals = range(1, 101)
    games = cruel.simulate(deals, by_rollouts)
    print(games.summary())
    print("Against greedy:")
    print(games.compare(cruel.simulate(deals, "greedy")))


if __name__ == "__main__":
    main()
