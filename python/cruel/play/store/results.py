"""The result of each game played, in one small file for each.

No total is stored, so two windows never overwrite each other's counts, and no game is counted twice.
"""

import datetime
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

import cruel
from cruel.play.store.documents import Documents
from cruel.play.store.folder import Folder
from cruel.play.store.formats import Count, Format, Seconds

_FORMAT = Format("cruel-result", version=1)
_SUBFOLDER = "results"


class Result(msgspec.Struct, frozen=True, gc=False):
    rules: str
    #: The deal's name, or None for a game that began from a layout.
    deal: str | None
    #: The Unix time of the win, or of the first move if the game is not won.
    when: Seconds
    won: bool
    #: Whether the solver helped.
    assisted: bool
    #: The next three are set only for a win that was played here from all 48 cards.
    seconds: Seconds | None = None
    moves: Count | None = None
    redeals: Count | None = None
    #: The fewest redeals that win the deal, where that is proven.
    par: Count | None = None
    difficulty: cruel.Difficulty | None = None
    #: The day whose daily deal this was.
    daily: datetime.date | None = None
    #: A short hash of the first position, made by `fingerprint` in `saves.py`.
    start: str | None = None


class Results:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._documents = Documents(folder, _FORMAT, _read_result)

    def all(self) -> list[Result]:
        """Every game's result, the earliest first."""
        return list(self.by_game().values())

    def by_game(self) -> dict[str, Result]:
        """Every result by the id of its game, the earliest first."""
        by_file_name = self._documents.read_all(_SUBFOLDER, Result)
        names = sorted(by_file_name, key=lambda name: by_file_name[name].when)
        return {name.removesuffix(".json"): by_file_name[name] for name in names}

    def add(self, game_id: str, result: Result) -> None:
        """Stores a game's result, or brings up to date the one that it has."""
        self._documents.change(self._path_of(game_id), lambda stored: _updated(stored, result))

    def note_help(self, game_id: str) -> None:
        """Marks a game as assisted, unless it has been won already."""
        if result := self._documents.read(self._path_of(game_id)):
            self.add(game_id, replace(result, assisted=True))

    def has_had_help(self, game_id: str) -> bool:
        result = self._documents.read(self._path_of(game_id))
        return result is not None and result.assisted

    def _path_of(self, game_id: str) -> Path:
        return self._folder.path / _SUBFOLDER / f"{game_id}.json"

    def catch_up(self) -> None:
        self._documents.catch_up()


def _updated(stored: Result | None, latest: Result) -> Result:
    """A game's first win replaces its result. Any other update only adds what the stored result lacks."""
    if stored is None or (latest.won and not stored.won):
        return latest
    # Help that comes after the win takes nothing from it.
    was_helped_before_winning = latest.assisted and not stored.won
    return replace(
        stored,
        assisted=stored.assisted or was_helped_before_winning,
        par=latest.par if stored.par is None else stored.par,
        difficulty=stored.difficulty or latest.difficulty,
    )


def _read_result(document: object) -> Result:
    result = _FORMAT.read(document, Result)
    result = replace(result, rules=_standard_spelling(result.rules))
    # The first release did not store the key "daily".
    if isinstance(document, dict) and "daily" not in document:
        result = replace(result, daily=_day_of_daily_deal(result))
    return result


@lru_cache
def _standard_spelling(rules: str) -> str:
    """The same rules can be written in several ways, and the statistics must count those together."""
    return str(cruel.Rules.parse(rules))


def _day_of_daily_deal(result: Result) -> datetime.date | None:
    """Recognises a daily deal by its number, which is the day of play as YYYYMMDD and then 000 to 009."""
    try:
        day = datetime.date.fromtimestamp(result.when)
    except (ValueError, OverflowError, OSError):
        return None
    if result.deal is not None and result.deal[:-1] == f"{day:%Y%m%d}00":
        return day
    return None
