"""Many games played by a policy, and what came of them."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from cruel import _core
from cruel._core import CruelError, Move, Position, Rules, Simulator
from cruel._deals import Indexable, Target, indexable, pieces
from cruel._game import Game
from cruel._interval import wilson
from cruel._records import ArrayRecord, Record

if TYPE_CHECKING:
    from collections.abc import Iterable

    import numpy as np
    from numpy.typing import NDArray

Chooser: TypeAlias = Callable[[Position], Move | str | None]


@dataclass(frozen=True, slots=True)
class Summary(Record):
    """The games played and won, the 95% Wilson interval of the win rate, and the means of a game."""

    games: int
    won: int
    interval: tuple[float, float]
    cards_home: float
    moves: float
    redeals: float

    @property
    def win_rate(self) -> float:
        """The share of the games that were won; NaN if there were none."""
        return self.won / self.games if self.games else math.nan

    def __str__(self) -> str:
        if not self.games:
            return "no games"
        low, high = self.interval
        return (
            f"won {self.won:,} of {self.games:,}: {self.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})\n"
            f"mean game: {self.cards_home:.1f} cards home, "
            f"{self.moves:.1f} moves, {self.redeals:.1f} redeals"
        )


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Simulation(ArrayRecord):
    """What `simulate` was asked, and arrays with an entry for each game. `moves` includes the redeals."""

    deals: Indexable
    policy: str
    rules: Rules | str | None
    seed: int
    won: NDArray[np.bool_]
    cards_home: NDArray[np.uint8]
    moves: NDArray[np.uint16]
    redeals: NDArray[np.uint16]
    # A callable may neither repeat itself nor pickle, so its moves are kept, as text.
    _lines: tuple[str, ...] | None = None

    def summary(self) -> Summary:
        """The win rate with its interval, and the mean game. The means of no games are 0."""
        games, won = len(self), int(self.won.sum())
        counts = self.cards_home, self.moves, self.redeals
        cards_home, moves, redeals = (int(count.sum(dtype="u8")) / max(games, 1) for count in counts)
        return Summary(games, won, wilson(won, games), cards_home, moves, redeals)

    def columns(self) -> dict[str, NDArray[Any]]:
        """The deals and the results by name, as `pandas.DataFrame` takes them."""
        return {
            "deal": _deal_column(self.deals),
            "won": self.won,
            "cards_home": self.cards_home,
            "moves": self.moves,
            "redeals": self.redeals,
        }

    def game(self, index: SupportsIndex) -> Game:
        """The game at this index of the arrays, with all its moves played."""
        index = operator.index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"the index is out of range: this simulation has {len(self):,} games")
        deal = self.deals[index]
        if self._lines is not None:
            return Game(deal, self.rules, moves=self._lines[index].split())
        line, row = Simulator(self.seed, 1).play(self.policy, _core.deal(deal, self.rules))
        if row != (self.won[index], self.cards_home[index], self.moves[index], self.redeals[index]):
            raise CruelError(
                f"game {index} no longer ends as recorded: the arrays were changed, "
                f"or another version of the {self.policy} policy played it"
            )
        return Game(deal, self.rules, moves=line)

    def __len__(self) -> int:
        return len(self.won)

    def __repr__(self) -> str:
        return f"<Simulation of {self.policy}: {str(self.summary()).splitlines()[0]}>"


def simulate(
    deals: Iterable[Target],
    policy: str | Chooser = "greedy",
    *,
    rules: Rules | str | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Simulation:
    """Play many deals or positions to their end, on all cores unless `threads` is given.

    `policy` is "random", "greedy", "careful", or a function from a position to a move (None resigns), which
    runs on the calling thread. With a named policy, a game depends only on its start and on `seed`.
    """
    import numpy as np

    simulator = Simulator(seed, threads)
    deals = _snapshot(indexable(deals))
    size = len(deals)
    columns = np.zeros(size, np.bool_), np.zeros(size, np.uint8), np.zeros(size, "u2"), np.zeros(size, "u2")
    won, cards_home, moves, redeals = columns
    if not callable(policy):
        for part, source in pieces(deals, rules):
            simulator.fill(policy, source, (won[part], cards_home[part], moves[part], redeals[part]))
        return Simulation(deals, str(policy), rules, int(seed), *columns)

    # A bad deal is refused before the slow part begins.
    for _ in pieces(deals, rules):
        pass
    lines = []
    for index, deal in enumerate(deals):
        try:
            line, row = simulator.play(policy, _core.deal(deal, rules))
        except Exception as error:
            error.add_note(f"while the policy played game {index}, from {deal}")
            raise
        won[index], cards_home[index], moves[index], redeals[index] = row
        lines.append(" ".join(map(str, line)))
    name = getattr(policy, "__name__", type(policy).__name__)
    return Simulation(deals, name, rules, int(seed), *columns, tuple(lines))


def _snapshot(deals: Indexable) -> Indexable:
    """The deals as they are now, so that games replay whatever the caller does with them later."""
    import numpy as np

    if isinstance(deals, np.ndarray):
        return deals.copy()
    return deals if isinstance(deals, range) else tuple(deals)


def _deal_column(deals: Indexable) -> NDArray[Any]:
    """Deal numbers as uint64; with names or positions among them, the text of each."""
    import numpy as np

    if isinstance(deals, range) and deals:
        # Falling ranges wrap round.
        return np.arange(len(deals), dtype=np.uint64) * np.uint64(deals.step % 2**64) + np.uint64(deals[0])
    is_numeric = isinstance(deals, np.ndarray) and deals.dtype.kind in "iu"
    if is_numeric or not any(isinstance(deal, str | Position) for deal in deals):
        return np.asarray(deals, np.uint64)
    return np.array([str(deal) for deal in deals], object)
