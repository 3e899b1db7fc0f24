"""Plays many games by a policy, and sums up the results."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex

from cruel import _core
from cruel._bulk.compare import Comparison, effective_size_of_repeats, effective_size_of_starts
from cruel._bulk.deals import (
    RESULT_BYTES,
    Indexable,
    checked_index,
    deal_column,
    indexable,
    pieces,
    private_copy,
)
from cruel._bulk.interval import paired, wilson
from cruel._bulk.lines import PackedLines
from cruel._bulk.policies import Batched, Weighted, draws_random_numbers, for_the_core, parse_policy
from cruel._bulk.result_arrays import ENDINGS, ResultArrays
from cruel._core import CruelError, Move, Position, Rules, Simulator
from cruel._game.game import Game, Target
from cruel._records import ArrayRecord, Record, show_first_line
from cruel._support.machine import refuse_beyond_memory

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Summary(Record):
    """A simulation in a few figures. `Simulation.summary` makes one, and `str` puts it in words.

    Attributes:
        games: How many games were played.
        won: How many of them were won.
        interval: The 95% Wilson confidence interval of the win rate.
        cards_home: The mean number of cards on the foundations at the end of a game.
        moves: The mean number of moves in a game, redeals included.
        redeals: The mean number of redeals in a game.
        looped: The share of the games that ended as "looping". It is None if the simulation was stored
            by a version that did not record why games ended.
    """

    games: int
    won: int
    interval: tuple[float, float]
    cards_home: float
    moves: float
    redeals: float
    looped: float | None = field(default=None, kw_only=True, compare=False)

    @property
    def win_rate(self) -> float:
        """The share of the games that were won, or NaN if there were none."""
        return self.won / self.games if self.games else math.nan

    _repr_pretty_ = show_first_line

    def __str__(self) -> str:
        if not self.games:
            return "no games"
        low, high = self.interval
        text = (
            f"won {self.won:,} of {self.games:,}: {self.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})\n"
            f"mean game: {self.cards_home:.1f} cards home, "
            f"{self.moves:.1f} moves, {self.redeals:.1f} redeals"
        )
        if self.looped:
            text += f"\n{self.looped:.2%} of the games were stopped for looping"
        return text


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Simulation(ArrayRecord):
    """The results of `simulate`. Each array has an entry for each game, and `len` counts the games.

    Attributes:
        deals: The deals or positions that were played.
        policy: The policy's name, or the text of its weights.
        rules: The `rules` that `simulate` was given.
        seed: The seed of the policy's random choices.
        won: Whether each game was won.
        cards_home: How many cards were on the foundations when each game ended, from 0 to 48.
        moves: How many moves each game had, redeals included.
        redeals: How many redeals each game had.
        repeats: How many times each deal was played. The games of one deal are next to each other.
    """

    deals: Sequence[Target] | NDArray[Any]
    policy: str
    rules: Rules | str | None
    seed: int
    won: NDArray[np.bool_]
    cards_home: NDArray[np.uint8]
    moves: NDArray[np.uint16]
    redeals: NDArray[np.uint16]
    # A user's function cannot be relied on to play the same game again, so its moves are kept as text.
    _lines: tuple[str, ...] | None = None
    repeats: int = field(default=1, kw_only=True)
    # The moves of a `Batched` policy, as the two fields of `PackedLines`. Stored pickles hold these names.
    _actions: NDArray[np.uint8] | None = field(default=None, kw_only=True)
    _ends: NDArray[np.intp] | None = field(default=None, kw_only=True)
    # Each game's index in `ENDINGS`. The pickles of earlier versions lack it.
    _endings: NDArray[np.uint8] | None = field(default=None, kw_only=True, compare=False)

    @property
    def endings(self) -> NDArray[np.str_]:
        """Why each game ended: "won", "stuck", "looping" or "resigned".

        A game is "looping" if it was stopped for going round in circles in a position that is not
        stuck. The array is made afresh each time, so keep it in a variable if you use it often.
        """
        import numpy as np

        if self._endings is None:
            raise AttributeError("this simulation was stored by a version that did not record its endings")
        return np.array(ENDINGS)[self._endings]

    def summary(self) -> Summary:
        """Return the win rate with its confidence interval, and the means of the other results.

        Games that share a start are not independent, so they narrow the interval less than other
        games do. If there are no games, the means are 0.
        """
        games = len(self)
        won = int(self.won.sum())
        size = self._effective_size()
        interval = wilson(won, games) if size == games else wilson(won / games * size, size)
        looped = None if self._endings is None else _mean(self._endings == ENDINGS.index("looping"))
        return Summary(
            games,
            won,
            interval,
            _mean(self.cards_home),
            _mean(self.moves),
            _mean(self.redeals),
            looped=looped,
        )

    def compare(self, other: Simulation) -> Comparison:
        """Compare this simulation with another, game by game. Each difference is this one minus the other.

        Raises `ValueError` unless both have the same deals in the same order, and the same `repeats`.
        """
        import numpy as np

        if not isinstance(other, Simulation):
            raise TypeError(f"other must be a Simulation, not {type(other).__name__}")
        has_same_deals = np.array_equal(deal_column(self.deals), deal_column(other.deals))
        if self.repeats != other.repeats or not has_same_deals:
            raise ValueError(
                "only simulations of the same deals, in the same order and repeats, can be compared"
            )
        only_first = int((self.won & ~other.won).sum())
        only_second = int((other.won & ~self.won).sum())
        # Games that share a start tell less than independent ones. So the counts are scaled down to the
        # effective size, which `compare.py` defines, before the interval is worked out.
        size = min(self._effective_size(), other._effective_size())
        divisor = max(len(self), 1)
        return Comparison(
            games=len(self),
            only_first=only_first,
            only_second=only_second,
            interval=paired(only_first / divisor * size, only_second / divisor * size, size),
            cards_home=_mean(self.cards_home) - _mean(other.cards_home),
            moves=_mean(self.moves) - _mean(other.moves),
            redeals=_mean(self.redeals) - _mean(other.redeals),
        )

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return the deals and the results as a dictionary of arrays, ready for `pandas.DataFrame`."""
        deals = deal_column(self.deals)
        return {
            "deal": deals if self.repeats == 1 else deals.repeat(self.repeats),
            "won": self.won,
            "cards_home": self.cards_home,
            "moves": self.moves,
            "redeals": self.redeals,
        }

    def game(self, index: SupportsIndex) -> Game:
        """Return the game at this index of the arrays as a `Game`, with all its moves played."""
        index = checked_index(index, len(self), "games")
        deal = self.deals[index // self.repeats]
        if self._lines is not None:
            return Game(deal, self.rules, moves=self._lines[index].split())
        start = _core.deal(deal, self.rules)
        if self._actions is not None and self._ends is not None:
            return Game(deal, self.rules, moves=PackedLines(self._actions, self._ends).line(index, start))

        # A built-in or weighted policy always plays the same game, so it is simply played again.
        simulator = Simulator(self.seed, repeats=1, threads=1)
        played = simulator.replay(for_the_core(self.policy), start, index % self.repeats)
        recorded = (self.won[index], self.cards_home[index], self.moves[index], self.redeals[index])
        if (played.won, played.cards_home, played.moves, played.redeals) != recorded:
            raise CruelError(
                f"game {index} no longer ends as recorded: the arrays were changed, "
                f"or another version of the {self.policy} policy played it"
            )
        return Game(deal, self.rules, moves=played.line)

    def _effective_size(self) -> float:
        """Return the number of independent games that would tell as much as these games do."""
        # A user's function may choose by chance, so two of its games from one start may differ.
        is_users_function = self._lines is not None or self._actions is not None
        starts = len(self.deals) if is_users_function else effective_size_of_starts(self.deals, self.rules)
        repeats_may_differ = is_users_function or draws_random_numbers(self.policy)
        if len(self) == 0 or self.repeats == 1 or not repeats_may_differ:
            return starts
        size = effective_size_of_repeats(self.won, self.repeats) if starts > 1 else len(self)
        # If some deals are copies of others, the size shrinks in proportion.
        return size * starts / len(self.deals)

    def __len__(self) -> int:
        return len(self.won)

    def __repr__(self) -> str:
        return f"<Simulation of {self.policy}: {str(self.summary()).splitlines()[0]}>"


def simulate(
    deals: Iterable[Target | Game],
    policy: str | Weighted | Batched | Callable[[Position], Move | str | None] = "greedy",
    *,
    rules: Rules | str | None = None,
    seed: SupportsIndex = 0,
    repeats: SupportsIndex = 1,
    threads: SupportsIndex | None = None,
) -> Simulation:
    """Play many games to their end by a policy, and return how each one ended.

    Args:
        deals: A range, sequence or array of deals or positions. A `Game` stands for its current position.
        policy: What chooses the moves. It is "random", "greedy", "method" or "careful", a
            `Weighted` or its text, a `Batched`, or a function that takes a `Position` and returns a
            move, or None to resign.
        rules: The rules for the deals, as `Rules` or their text.
        seed: The seed of the "random" policy's choices and of a `Weighted` policy's noise. A game of a
            built-in or weighted policy depends only on its start, the seed and which repeat it is.
        repeats: How many times each deal is played.
        threads: How many threads play. By default a built-in or weighted policy uses every core,
            and a `Batched` one uses the calling thread. A plain function always uses that thread.

    >>> simulate(range(1, 1001), "home=100,redeal=-100,pile=1").summary().won
    44
    """
    if threads is None and isinstance(policy, Batched):
        threads = 1
    simulator = Simulator(seed, repeats, threads)
    repeats = simulator.repeats  # This is a plain int, even if the argument was a NumPy integer.
    starts = private_copy(indexable(deals))
    games = len(starts) * repeats
    refuse_beyond_memory(RESULT_BYTES * games, f"the results of {games:,} games")
    results = ResultArrays.zeros(games)

    def simulation(name: str, **stored_moves: Any) -> Simulation:
        return Simulation(
            deals=starts,
            policy=name,
            rules=rules,
            seed=operator.index(seed),
            won=results.won,
            cards_home=results.cards_home,
            moves=results.moves,
            redeals=results.redeals,
            repeats=simulator.repeats,
            _endings=results.endings,
            **stored_moves,
        )

    if isinstance(policy, Batched):
        from cruel._bulk.pool import play_batched

        packed_parts = play_batched(policy, starts, rules, repeats, simulator.threads, results)
        actions, ends = PackedLines.join(packed_parts)
        return simulation(policy.name or _name_of(policy.choose), _actions=actions, _ends=ends)

    if callable(policy):
        lines = _play_by_function(simulator, policy, starts, rules, results)
        return simulation(_name_of(policy), _lines=lines)

    policy = parse_policy(policy)
    name = str(policy)
    for piece in pieces(starts, rules):
        piece_results = results.view(piece.indices.start * repeats, piece.size * repeats)
        simulator.fill(for_the_core(policy), piece.source, piece_results)
    if draws_random_numbers(name) and repeats == 1 and effective_size_of_starts(starts, rules) < len(starts):
        message = "a start that is given twice gets the same game twice: for independent games, use repeats="
        warnings.warn(message, stacklevel=2)
    return simulation(name)


def _play_by_function(
    simulator: Simulator,
    function: Callable[[Position], Move | str | None],
    deals: Indexable,
    rules: Rules | str | None,
    results: ResultArrays,
) -> tuple[str, ...]:
    """Play every game and fill in the `results`. Returns the moves of each game as text."""
    # Making the pieces checks the deals, so a bad one is refused before the slow part begins.
    for _ in pieces(deals, rules):
        pass
    repeats = simulator.repeats
    lines = []
    for index in range(len(deals) * repeats):
        deal = deals[index // repeats]
        try:
            played = simulator.play_by_function(function, _core.deal(deal, rules))
        except Exception as error:
            error.add_note(f"while the policy played game {index}, from {deal}")
            raise
        results.won[index] = played.won
        results.cards_home[index] = played.cards_home
        results.moves[index] = played.moves
        results.redeals[index] = played.redeals
        results.endings[index] = played.ending
        lines.append(" ".join(map(str, played.line)))
    return tuple(lines)


def _name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _mean(counts: NDArray[Any]) -> float:
    """Return the mean of some counts, or 0 if there are none."""
    return int(counts.sum(dtype="uint64")) / max(len(counts), 1)
