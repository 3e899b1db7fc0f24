"""Brief searches for the best that can be done with a position: the shortest win, or the most cards home."""

from threading import Event

import msgspec

import cruel
from cruel import Move, Position
from cruel._support.plural import counted

# Each search below may visit this many positions, which takes about half a second. Unlike a limit on time, it
# gives the same line on every machine.
_BRIEF_NODES = 15_000_000


def shortest_win(position: Position, cancel: Event) -> cruel.Solution:
    """The shortest win that a brief search finds. It is `optimal` if no shorter one exists."""
    return cruel.solve(position, minimise="moves", node_limit=_BRIEF_NODES, cancel=cancel)


class BestScore(msgspec.Struct, frozen=True):
    """The line that sends the most cards home, in a deal that cannot be won."""

    moves: tuple[Move, ...]
    #: How many of the 48 cards are home at its end.
    cards_home: int
    is_proven: bool

    @property
    def text(self) -> str:
        if self.is_proven and not self.moves:
            return "No more cards can go home." if self.cards_home else "No card can ever go home."
        bound = "At best" if self.is_proven else "At least"
        return f"{bound} {counted(self.cards_home, 'card')} of 48 can go home."


def best_score(position: Position, cancel: Event) -> BestScore:
    best = cruel.solve(position, minimise="cards_left", node_limit=_BRIEF_NODES, cancel=cancel)
    end = cruel.Game(position, moves=best.moves).position
    return BestScore(best.moves, end.cards_home, is_proven=best.optimal)
