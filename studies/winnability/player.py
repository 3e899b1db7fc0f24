"""The advice in the guides, and an aimless player who can be made to follow one piece of it."""

import random
from collections.abc import Callable
from typing import NamedTuple

from cruel import Move, Position

#: How many times likelier each card move is than the redeal. At even odds the player hardly ever wins.
RELUCTANCE = 10


class Advice(NamedTuple):
    title: str
    meaning: str
    #: Given a position, its legal moves and one of them.
    allows: Callable[[Position, list[Move], Move], bool]


def _keeps_level(position: Position, _: list[Move], move: Move) -> bool:
    if move.card is None or not move.is_foundation:
        return True
    return move.card.rank <= min(card.rank for card in position.foundations) + 2


ADVICE = {
    "home_before_redeal": Advice(
        "Play to the foundations before a redeal",
        "No redeal while a card can go to a foundation.",
        lambda _, moves, move: not (move.is_redeal and any(other.is_foundation for other in moves)),
    ),
    "move_before_redeal": Advice(
        "Make every move before a redeal",
        'No redeal while any card can move. "Redeal only when stuck" is the same advice.',
        lambda _, moves, move: not move.is_redeal or len(moves) == 1,
    ),
    "home_at_once": Advice(
        "Play to the foundations at once",
        "If a card can go to a foundation, the next move puts one there.",
        lambda _, moves, move: move.is_foundation or not any(other.is_foundation for other in moves),
    ),
    "level_foundations": Advice(
        "Keep the foundations level",
        "No card goes up that is more than two ranks above the lowest foundation.",
        _keeps_level,
    ),
    "guard_first_pile": Advice(
        "Guard the first pile",
        "No move or redeal may fix a card for ever above a lower one of its suit (`Position.blocker`).",
        lambda position, _, move: position.play(move).blocker is None,
    ),
}


class Aimless:
    """Picks an allowed move at random. Its luck in a game depends only on the deal, whatever the advice."""

    def __init__(self, advice: str | None) -> None:
        self._advice, self._chance = advice, random.Random()
        self._expected: Position | None = None

    def __call__(self, position: Position) -> Move | None:
        if position != self._expected:
            self._chance.seed(str(position))
        allowed = moves = position.legal_moves()
        if self._advice is not None:
            allowed = [move for move in moves if ADVICE[self._advice].allows(position, moves, move)]
        if not allowed:
            return None
        (move,) = self._chance.choices(allowed, [1 if move.is_redeal else RELUCTANCE for move in allowed])
        self._expected = position.play(move)
        return move
