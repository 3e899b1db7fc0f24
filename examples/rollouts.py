"""Play by Monte Carlo rollouts: make the move after which random games get the most cards home.

python examples/rollouts.py
"""

import cruel

ROLLOUTS = 100


def by_rollouts(position: cruel.Position) -> cruel.Move:
    moves = position.legal_moves()
    if len(moves) == 1:
        return moves[0]
    games = cruel.simulate([position.play(move) for move in moves], "random", repeats=ROLLOUTS, threads=1)
    # A tie goes to the first move, which sends a card home if any does.
    merits = games.cards_home.reshape(len(moves), ROLLOUTS).mean(axis=1)
    return moves[merits.argmax()]


if __name__ == "__main__":
    deals = range(1, 101)
    games = cruel.simulate(deals, by_rollouts)
    print(games.summary(), "Against greedy:", games.compare(cruel.simulate(deals, "greedy")), sep="\n")
