"""One small file for each game played, and the statistics that they add up to.

No total is stored, so two windows have nothing to fight over and a game cannot be counted twice.
"""

from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from types import NoneType
from typing import NamedTuple

import cruel
from cruel.play.store.folder import Folder, field, versioned
from cruel.play.store.index import read_all

_FORMAT, _VERSION = "cruel-result", 1


class Result(NamedTuple):
    """`when` is the Unix time of the win, or else of the first move. Only a whole game has the last two."""

    rules: str
    deal: str | None
    when: float
    won: bool = False
    assisted: bool = False
    seconds: float | None = None
    moves: int | None = None


@dataclass
class Statistics:
    """Only `played` and `assisted_wins` count the games that were won with the solver's help."""

    played: int = 0
    won: int = 0
    assisted_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None


@lru_cache
def _respelt(rules: str) -> str:
    return str(cruel.Rules.parse(rules))


def _parse(document: object) -> Result:
    data = versioned(document, _FORMAT, _VERSION)
    return Result(
        _respelt(field(data, "rules", str)),
        field(data, "deal", str, NoneType),
        field(data, "when", int, float),
        field(data, "won", bool),
        field(data, "assisted", bool),
        field(data, "seconds", int, float, NoneType),
        field(data, "moves", int, NoneType),
    )


def store_result(folder: Folder, game_id: str, result: Result) -> bool:
    """A game's first win stands."""
    path = folder.path / "results" / f"{game_id}.json"
    earlier = folder.read(path, _parse)
    if earlier is None or (result.won and not earlier.won):
        return folder.write(path, {"format": _FORMAT, "version": _VERSION, **result._asdict()})
    return True


def load_results(folder: Folder) -> list[Result]:
    """Every game's result, the earliest first."""
    return sorted(read_all(folder, "results", Result, _parse), key=attrgetter("when"))


def load_statistics(folder: Folder) -> dict[str, Statistics]:
    """By rule set, the most played first."""
    by_rules: dict[str, list[Result]] = {}
    for result in load_results(folder):
        by_rules.setdefault(result.rules, []).append(result)
    return {rules: _add_up(by_rules[rules]) for rules in sorted(by_rules, key=lambda r: -len(by_rules[r]))}


def _add_up(results: list[Result]) -> Statistics:
    total = Statistics(played=len(results))
    for result in results:
        if result.won and result.assisted:
            total.assisted_wins += 1
        elif result.won:
            total.won += 1
            total.streak += 1
            total.best_streak = max(total.best_streak, total.streak)
        elif result is not results[-1]:  # the latest may still be in play
            total.streak = 0
    unaided = [result for result in results if result.won and not result.assisted]
    total.best_seconds = min((win.seconds for win in unaided if win.seconds is not None), default=None)
    total.fewest_moves = min((win.moves for win in unaided if win.moves is not None), default=None)
    return total
