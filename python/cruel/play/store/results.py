"""One small file for each game played.

No total is stored, so two windows have nothing to fight over and a game cannot be counted twice.
"""

import datetime
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from types import NoneType
from typing import Any, NamedTuple

import cruel
from cruel.play.store.folder import Folder, field, versioned
from cruel.play.store.index import read_all

_FORMAT, _VERSION = "cruel-result", 1


class Result(NamedTuple):
    """`when` is the Unix time of the win, or else of the first move.

    Only a whole win has `seconds`, `moves` and `redeals`. `start` is a fingerprint of the first position.
    """

    rules: str
    deal: str | None
    when: float
    won: bool = False
    assisted: bool = False
    seconds: float | None = None
    moves: int | None = None
    redeals: int | None = None
    par: int | None = None
    difficulty: str | None = None
    daily: str | None = None
    start: str | None = None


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
        field(data, "redeals", int, NoneType),
        field(data, "par", int, NoneType),
        field(data, "difficulty", str, NoneType),
        _day(field(data, "daily", str, NoneType)) if "daily" in data else _day_by_number(data),
        field(data, "start", str, NoneType),
    )


def _day(text: str | None) -> str | None:
    return text and datetime.date.fromisoformat(text).isoformat()


def _day_by_number(data: dict[str, Any]) -> str | None:
    """A result that does not say is a daily deal's if its number begins with the day that it was played."""
    with suppress(ValueError, OverflowError, OSError):
        day = datetime.date.fromtimestamp(data["when"])
        if (data.get("deal") or "")[:-1] == f"{day:%Y%m%d}00":
            return day.isoformat()
    return None


def store_result(folder: Folder, game_id: str, result: Result) -> bool:
    """A game's first win stands, and until then the time of its first move. What was unknown is filled in."""
    path = folder.path / "results" / f"{game_id}.json"
    earlier = folder.read(path, _parse)
    if earlier and (earlier.won or not result.won):
        result = earlier._replace(
            assisted=earlier.assisted or (result.assisted and not earlier.won),
            par=result.par if earlier.par is None else earlier.par,
            difficulty=earlier.difficulty or result.difficulty,
        )
    data = {"format": _FORMAT, "version": _VERSION, **result._asdict()}
    return result == earlier or folder.write(path, data)


def load_results(folder: Folder) -> list[Result]:
    """Every game's result, the earliest first."""
    return sorted(read_all(folder, "results", Result, _parse), key=attrgetter("when"))
