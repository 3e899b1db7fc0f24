"""Many games played by a policy, and what came of them."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from cruel import _core
from cruel._bulk.compare import Comparison, worth_of_rollouts, worth_of_starts
from cruel._bulk.deals import (
    RESULT_BYTES,
    Indexable,
    Target,
    checked_index,
    deal_column,
    frozen,
    indexable,
    pieces,
)
from cruel._bulk.interval import paired, wilson
from cruel._bulk.lines import joined, line
from cruel._bulk.policies import Batched, Weighted, native
from cruel._core import CruelError, Move, Position, Rules, Simulator
from cruel._game.game import Game
from cruel._records import ArrayRecord, Record
from cruel._support.machine import refuse_beyond_memory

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
    #: The games from each of `deals`, which stand in a row.
    repeats: int = field(default=1, kw_only=True)
    # The moves of a `Batched` policy, as `joined` gives them.
    _actions: NDArray[np.uint8] | None = field(default=None, kw_only=True)
    _ends: NDArray[np.intp] | None = field(default=None, kw_only=True)

    def summary(self) -> Summary:
        """The win rate with its interval, and the mean game. The means of no games are 0.

        Games that share a start count for less in the interval.
        """
        games, won, worth = len(self), int(self.won.sum()), self._worth()
        interval = wilson(won, games) if worth == games else wilson(won / games * worth, worth)
        return Summary(games, won, interval, *self._means())

    def compare(self, other: Simulation) -> Comparison:
        """This simulation less another of the same deals, game by game."""
        import numpy as np

        if not isinstance(other, Simulation):
            raise TypeError(f"other must be a Simulation, not {type(other).__name__}")
        if self.repeats != other.repeats or not np.array_equal(
            deal_column(self.deals), deal_column(other.deals)
        ):
            raise ValueError(
                "only simulations of the same deals, in the same order and repeats, can be compared"
            )
        only = int((self.won & ~other.won).sum()), int((other.won & ~self.won).sum())
        worth = min(self._worth(), other._worth())
        interval = paired(only[0] / max(len(self), 1) * worth, only[1] / max(len(self), 1) * worth, worth)
        return Comparison(len(self), *only, interval, *map(operator.sub, self._means(), other._means()))

    def columns(self) -> dict[str, NDArray[Any]]:
        """The deals and the results by name, as `pandas.DataFrame` takes them."""
        deals = deal_column(self.deals)
        return {
            "deal": deals if self.repeats == 1 else deals.repeat(self.repeats),
            "won": self.won,
            "cards_home": self.cards_home,
            "moves": self.moves,
            "redeals": self.redeals,
        }

    def game(self, index: SupportsIndex) -> Game:
        """The game at this index of the arrays, with all its moves played."""
        index = checked_index(index, len(self), "games")
        deal = self.deals[index // self.repeats]
        if self._lines is not None:
            return Game(deal, self.rules, moves=self._lines[index].split())
        start = _core.deal(deal, self.rules)
        if self._actions is not None and self._ends is not None:
            return Game(deal, self.rules, moves=line(self._actions, self._ends, index, start))
        moves, row = Simulator(self.seed, 1, 1).play(native(self.policy)[1], start, index % self.repeats)
        if row != (self.won[index], self.cards_home[index], self.moves[index], self.redeals[index]):
            raise CruelError(
                f"game {index} no longer ends as recorded: the arrays were changed, "
                f"or another version of the {self.policy} policy played it"
            )
        return Game(deal, self.rules, moves=moves)

    def _means(self) -> tuple[float, float, float]:
        counts = self.cards_home, self.moves, self.redeals
        cards_home, moves, redeals = (int(count.sum(dtype="u8")) / max(len(self), 1) for count in counts)
        return cards_home, moves, redeals

    def _worth(self) -> float:
        """How many independent games these are worth. A user's function may choose by chance."""
        is_ours = self._lines is None and self._actions is None
        starts = worth_of_starts(self.deals, self.rules) if is_ours else len(self.deals)
        if not len(self) or self.repeats == 1 or (is_ours and self.policy != "random"):
            return starts
        worth = worth_of_rollouts(self.won, self.repeats) if starts > 1 else len(self)
        return worth * starts / len(self.deals)

    def __len__(self) -> int:
        return len(self.won)

    def __repr__(self) -> str:
        return f"<Simulation of {self.policy}: {str(self.summary()).splitlines()[0]}>"


def simulate(
    deals: Iterable[Target],
    policy: str | Weighted | Batched | Chooser = "greedy",
    *,
    rules: Rules | str | None = None,
    seed: int = 0,
    repeats: int = 1,
    threads: int | None = None,
) -> Simulation:
    """Play many deals or positions to their end, each `repeats` times in a row.

    `policy` is "random", "greedy", "careful" or a `Weighted`, which use all cores unless `threads` is given,
    and whose games depend only on the start, the seed and the repeat. Or it is a `Batched`, which runs on the
    calling thread unless `threads` is given; or a function from a position to a move (None resigns), which
    always does.
    """
    import numpy as np

    simulator = Simulator(seed, repeats, 1 if threads is None and isinstance(policy, Batched) else threads)
    deals, repeats = frozen(indexable(deals)), simulator.repeats
    size = len(deals) * repeats
    refuse_beyond_memory(RESULT_BYTES * size, f"the results of {size:,} games")
    columns = np.zeros(size, np.bool_), np.zeros(size, np.uint8), np.zeros(size, "u2"), np.zeros(size, "u2")
    won, cards_home, moves, redeals = columns
    if isinstance(policy, Batched):
        from cruel._bulk.pool import play

        actions, ends = joined(play(policy, deals, rules, repeats, simulator.threads, columns))
        name = policy.name or _name(policy.choose)
        return Simulation(
            deals, name, rules, int(seed), *columns, repeats=repeats, _actions=actions, _ends=ends
        )
    if not callable(policy):
        name, player = native(policy)
        for part, source in pieces(deals, rules):
            starts = range(len(deals))[part]
            rows = slice(starts.start * repeats, starts.stop * repeats)
            simulator.fill(player, source, (won[rows], cards_home[rows], moves[rows], redeals[rows]))
        if name == "random" and repeats == 1 and worth_of_starts(deals, rules) < len(deals):
            message = (
                "a start that is given twice gets the same game twice: for independent games, use repeats="
            )
            warnings.warn(message, stacklevel=2)
        return Simulation(deals, name, rules, int(seed), *columns, repeats=repeats)

    # A bad deal is refused before the slow part begins.
    for _ in pieces(deals, rules):
        pass
    lines = []
    for index in range(size):
        deal = deals[index // repeats]
        try:
            line, row = simulator.play(policy, _core.deal(deal, rules), 0)
        except Exception as error:
            error.add_note(f"while the policy played game {index}, from {deal}")
            raise
        won[index], cards_home[index], moves[index], redeals[index] = row
        lines.append(" ".join(map(str, line)))
    return Simulation(deals, _name(policy), rules, int(seed), *columns, tuple(lines), repeats=repeats)


def _name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)
