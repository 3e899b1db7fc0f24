"""A player's settings and games, and how the next game is chosen."""

import datetime
import random
from dataclasses import dataclass, replace
from itertools import islice
from threading import Event
from typing import Any

import cruel
from cruel.play.core.session import DAILY, Session
from cruel.play.store import Save, Store

_GAMES_LISTED = 99
# Short enough to read out to a friend.
RANDOM_DEALS = range(1, 10_000_000)


@dataclass(frozen=True)
class Order:
    """A deal yet to be found: `kind` is `DAILY`, or a choice of the `deals` setting."""

    kind: str
    rules: cruel.Rules

    def __str__(self) -> str:
        article = "an" if self.kind[0] == "e" else "a"
        return {DAILY: "the daily deal", "any": "a deal"}.get(self.kind, f"{article} {self.kind} deal")

    def find(self, cancel: Event | None = None) -> tuple[cruel.Game, str] | None:
        """The game and a note on it. This may be slow."""
        start, note = random.choice(RANDOM_DEALS), self.kind
        if self.kind == "any":
            return cruel.Game(start, self.rules), ""
        if self.kind == DAILY:
            today = datetime.date.today()
            start, note = int(f"{today:%Y%m%d}000"), f"{DAILY} {today}"
        grade = self.kind if self.kind in list(cruel.Difficulty) else None
        number = cruel.find_deal(start, difficulty=grade, rules=self.rules, cancel=cancel)
        return None if number is None else (cruel.Game(number, self.rules), note)

    @property
    def failure(self) -> str:
        return f"Could not find {self} under these rules. Try another kind of deal."


class Player:
    """`rules`, if given, stand in for the stored ones in this run."""

    def __init__(self, store: Store, rules: str | None = None) -> None:
        self.store, self.settings = store, store.settings()
        store.tidy()
        self.session: Session | None = None
        self._has_named_rules = rules is not None
        if rules is not None:
            self.settings = replace(self.settings, rules=rules)

    @property
    def rules(self) -> cruel.Rules:
        return cruel.Rules.parse(self.settings.rules)

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.store.change_settings(**changes)

    def order(self, kind: str | None = None) -> Order:
        """The daily deal is everyone's, so stored rules do not apply to it."""
        is_shared = kind == DAILY and not self._has_named_rules
        return Order(kind or self.settings.deals, cruel.Rules() if is_shared else self.rules)

    def numbered(self, name: str) -> cruel.Game:
        """A PySolFC game keeps its own rules unless the player has chosen others than the usual."""
        return cruel.Game(name, None if self.rules == cruel.Rules() else self.rules)

    def begin(self, game: cruel.Game, note: str = "") -> Session:
        self.close()
        daily = next(self.store.saves(game.start), None) if note.startswith(DAILY) else None
        if daily and daily.is_unfinished:
            self.session = Session.resume(self.store, daily)
        else:
            self.session = Session.begin(self.store, game, note)
        return self.session

    def resume(self, save: Save) -> Session:
        self.close()
        self.session = Session.resume(self.store, save)
        return self.session

    def resume_latest(self) -> Session | None:
        """The last game, unless it was won or has other rules than were asked for."""
        save = next(self.store.saves(), None)
        if not save or save.game.position.is_won:
            return None
        return None if self._has_named_rules and save.game.start.rules != self.rules else self.resume(save)

    def other_games(self) -> list[Save]:
        """The latest unfinished games, without the one on the table."""
        current = self.session.path if self.session else None
        others = (save for save in self.store.saves() if save.is_unfinished and save.path != current)
        return list(islice(others, _GAMES_LISTED))

    def close(self) -> None:
        if self.session:
            self.session.close()
        else:
            self.store.catch_up()
