"""The advice that guides to the game give, and a random player who can be made to follow one piece of it."""

import random
from collections.abc import Callable
from typing import NamedTuple

from cruel import Move, Position

#: Each card move is this many times as likely as the redeal. At even odds the player hardly ever wins.
CARD_MOVE_WEIGHT = 10


class Advice(NamedTuple):
    """One piece of advice, in words and as a test of a move."""

    title: str
    #: The advice stated exactly, as the page prints it.
    meaning: str
    #: Takes a position, its legal moves and one of those moves, and says whether the advice allows that one.
    allows: Callable[[Position, list[Move], Move], bool]


def _home_before_redeal(position: Position, legal_moves: list[Move], move: Move) -> bool:
    return not move.is_redeal or not _can_go_home(legal_moves)


def _move_before_redeal(position: Position, legal_moves: list[Move], move: Move) -> bool:
    return not move.is_redeal or len(legal_moves) == 1


def _home_at_once(position: Position, legal_moves: list[Move], move: Move) -> bool:
    return move.is_foundation or not _can_go_home(legal_moves)


def _level_foundations(position: Position, legal_moves: list[Move], move: Move) -> bool:
    if move.card is None or not move.is_foundation:
        return True
    lowest_rank = min(card.rank for card in position.foundations)
    return move.card.rank <= lowest_rank + 2


def _guard_first_pile(position: Position, legal_moves: list[Move], move: Move) -> bool:
    return position.play(move).blocker is None


def _can_go_home(legal_moves: list[Move]) -> bool:
    return any(move.is_foundation for move in legal_moves)


#: The keys are the names that `cruel.solve_many(following=...)` takes.
ADVICE = {
    "home_before_redeal": Advice(
        "Play to the foundations before a redeal",
        "Never redeal while a card can go to a foundation.",
        _home_before_redeal,
    ),
    "move_before_redeal": Advice(
        "Make every move before a redeal",
        'Never redeal while any card can move. "Redeal only when stuck" is the same advice.',
        _move_before_redeal,
    ),
    "home_at_once": Advice(
        "Play to the foundations at once",
        "If a card can go to a foundation, the next move must put one there.",
        _home_at_once,
    ),
    "level_foundations": Advice(
        "Keep the foundations level",
        "Never play a card to its foundation if it is more than two ranks above the lowest foundation.",
        _level_foundations,
    ),
    "guard_first_pile": Advice(
        "Guard the first pile",
        "Never make a move or a redeal that fixes a card for ever above a lower card of its suit in the "
        "first pile. `Position.blocker` finds such a pair of cards.",
        _guard_first_pile,
    ),
}


class Aimless:
    """A policy that picks at random among the moves that the advice allows, and resigns if there is none.

    Its random numbers are seeded from the deal, so it has the same luck with any advice and with none.
    """

    def __init__(self, advice: str | None) -> None:
        self._advice = advice
        self._random = random.Random()
        self._after_last_move: Position | None = None

    def __call__(self, position: Position) -> Move | None:
        # A policy is not told when a game begins. It is a new one unless the last move led to this position.
        is_new_game = position != self._after_last_move
        if is_new_game:
            self._random.seed(str(position))
        allowed = self._allowed_moves(position)
        if not allowed:
            return None
        weights = [1 if move.is_redeal else CARD_MOVE_WEIGHT for move in allowed]
        (move,) = self._random.choices(allowed, weights)
        self._after_last_move = position.play(move)
        return move

    def _allowed_moves(self, position: Position) -> list[Move]:
        legal_moves = position.legal_moves()
        if self._advice is None:
            return legal_moves
        allows = ADVICE[self._advice].allows
        return [move for move in legal_moves if allows(position, legal_moves, move)]
