"""Games played as a person might, and the moves that lose them."""

import itertools
import random

import cruel


def game(number, rules):
    """It prefers going home to building, and seldom redeals early. On odd deals it guards the first pile."""
    rng, played, idle = random.Random(number), cruel.Game(number, rules), 0
    while idle < 30 and (moves := played.position.legal_moves()):
        if number % 2:
            moves = [move for move in moves if not played.position.play(move).blocker] or moves
        [move] = rng.choices(moves, [30 if m.is_foundation else 1 if m.is_redeal else 8 for m in moves])
        played.play(move)
        idle = 0 if move.is_foundation else idle + 1
    return played


def losing_moves(rules, first=1):
    """Without end: a winnable position, and the move played there that is proven to lose."""
    for number in itertools.count(first):
        played = game(number, rules)
        verdicts = cruel.solve_many(played.positions, node_limit=20_000, threads=1).verdicts.tolist()
        if (1, 0) in (steps := list(itertools.pairwise(verdicts))):
            index = steps.index((1, 0))
            yield played.positions[index], played.moves[index]
