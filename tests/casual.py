"""Games played as a casual player might play them, and the moves that lose those games."""

import itertools
import random

import cruel
from constants import UNWINNABLE, WINNABLE

#: The player gives up after this many moves in a row that send no card home.
MAX_IDLE_MOVES = 30


def weight(move):
    """How likely the player is to choose a move. It prefers going home to building, and seldom redeals."""
    if move.is_foundation:
        return 30
    if move.is_redeal:
        return 1
    return 8


def game(deal, rules):
    """A game of random moves, seeded with the deal's number.

    On odd deals the player takes more care. If it can, it avoids a move that leaves a *blocker*: a card in
    the first pile that can never move off a lower card of its suit, and so loses the game.
    """
    rng = random.Random(deal)
    avoids_blockers = deal % 2 == 1
    played = cruel.Game(deal, rules)
    idle_moves = 0
    while idle_moves < MAX_IDLE_MOVES and (moves := played.position.legal_moves()):
        if avoids_blockers:
            safe_moves = [move for move in moves if not played.position.play(move).blocker]
            moves = safe_moves or moves
        [chosen] = rng.choices(moves, weights=[weight(move) for move in moves])
        played.play(chosen)
        idle_moves = 0 if chosen.is_foundation else idle_moves + 1
    return played


def losing_moves(rules, first_deal=1):
    """Yield, without end, pairs of a winnable position and the move played there that is proven to lose."""
    for deal in itertools.count(first_deal):
        played = game(deal, rules)
        verdicts = cruel.solve_many(played.positions, node_limit=20_000, threads=1).verdicts.tolist()
        for index, (before, after) in enumerate(itertools.pairwise(verdicts)):
            if before == WINNABLE and after == UNWINNABLE:
                yield played.positions[index], played.moves[index]
                break


def random_policy(seed):
    """A policy for `cruel.simulate` that moves a card at random, and redeals only if no card can move."""
    rng = random.Random(seed)

    def choose(position):
        moves = position.legal_moves()
        card_moves = [move for move in moves if not move.is_redeal]
        return rng.choice(card_moves or moves)

    return choose
