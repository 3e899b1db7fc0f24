"""The method that the lessons teach: what it sees in each move, and the games that it plays."""

from dataclasses import dataclass

from cruel import _core
from cruel._core import Card, Move, Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import Record


@dataclass(frozen=True, slots=True)
class LookAhead(Record):
    """What a player can see of a move before making it, as `look_ahead` finds it.

    A card is *ready* if it can move now, or could move straight after a redeal.

    Attributes:
        move: The move.
        ready: The cards that are ready after it.
        spoilt: The cards that were ready and no longer are, apart from the one that moved.
        gained: The cards that were not ready and now are.
        dropped_by: The number of the method's rule that drops the move, from 1 to 5. It is None for
            the move that the method plays.
    """

    move: Move
    ready: tuple[Card, ...]
    spoilt: tuple[Card, ...]
    gained: tuple[Card, ...]
    dropped_by: int | None


def look_ahead(position: Target | Game, *, rules: Rules | str | None = None) -> list[LookAhead]:
    """Look ahead at the legal moves, and list them as the method ranks them. It plays the first.

    Nothing is searched. Idle moves, such as a build that leaves the next redeal as it was, are left
    out unless there is no other move. A redeal that only closes up empty piles is always left out.
    The arguments are the same as for `solve`.

    >>> [(str(seen.move), seen.dropped_by) for seen in look_ahead(1002)]
    [('2C-F', None), ('2C-3C', 5), ('7C-8C', 5), ('JD-QD', 5)]
    """
    return _core.look_ahead(position_of(position, rules))


def play_method(position: Target | Game, *, rules: Rules | str | None = None) -> Game:
    """Play one game by the method, as `simulate` does with the policy "method", and return it.

    The arguments are the same as for `solve`.

    >>> play_method(42).position.is_won
    True
    """
    start = position_of(position, rules)
    # A game that is given a deal, and not that deal's position, keeps the deal's name.
    target = start if isinstance(position, Game) else position
    return Game(target, rules, moves=_core.method_line(start))
