"""The player: their settings, the game that they have open, and their other games."""

import os
from itertools import islice
from typing import Any

from msgspec.structs import replace

import cruel
from cruel import Move, Position
from cruel.play.core.deals import DAILY, ChosenDeal, DealRequest
from cruel.play.core.session import Session
from cruel.play.store import Progress, Save, Store

_MOST_GAMES_LISTED = 99


class Player:
    def __init__(self, store: Store, rules: str | None = None) -> None:
        """`rules`, if given, take the place of the stored ones until the program ends."""
        self.store = store
        self.settings = store.settings()
        self.session: Session | None = None
        #: Any notes on how the game that was named on the command line was read.
        self.opening_notes: list[str] = []
        self._has_named_rules = rules is not None
        if rules is not None:
            self.settings = replace(self.settings, rules=rules)
        store.tidy()

    @property
    def rules(self) -> cruel.Rules:
        """The rules of new deals."""
        return cruel.Rules.parse(self.settings.rules)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.store.change_settings(**changes)

    def deal_request(self, kind: str | None = None) -> DealRequest:
        """A request for a deal of this kind, or else of the kind that the settings name."""
        # The daily deal is the same for everyone, so the stored rules do not apply to it.
        if kind == DAILY and not self._has_named_rules:
            return DealRequest(DAILY, cruel.Rules())
        return DealRequest(kind or self.settings.deals, self.rules)

    def named_deal(self, name: str) -> cruel.Game:
        """A PySolFC game keeps PySolFC's rules, unless the player has chosen other rules than the usual."""
        if self.rules == cruel.Rules():
            return cruel.Game(name)
        return cruel.Game(name, self.rules)

    def begin(self, game: cruel.Game, *, is_assisted: bool = False) -> Session:
        """Leaves the open game, and begins this one."""
        return self.begin_chosen(ChosenDeal(game), is_assisted=is_assisted)

    def begin_chosen(self, deal: ChosenDeal, *, is_assisted: bool = False) -> Session:
        """Begins a deal. If it was begun before and is unfinished, the two count as one game."""
        self.close()
        game, saves = deal.game, self.store.saves
        is_assisted = is_assisted or self._has_had_help_with(game)

        latest = next(saves.latest_first(), None)
        if latest and not latest.is_unfinished:
            self.store.lines.rescue(latest)
            saves.discard(latest)

        earlier = next(saves.latest_first(game.start), None)
        if earlier and earlier.is_unfinished:
            # There is one try at a daily deal, so asking for it again goes on where it was left.
            if deal.daily:
                return self.resume(earlier)
            progress = replace(earlier.progress, note=deal.note or earlier.progress.note)
        else:
            progress = Progress(os.urandom(8).hex(), deal.note, won=game.position.is_won, daily=deal.daily)
        if game.moves or game.start.cards_home:
            progress.whole = False
        if is_assisted or self.store.results.has_had_help(progress.id):
            progress.assisted = True
        progress.is_open = True
        self.session = Session(self.store, game, progress, saves.create(game, progress))
        return self.session

    def resume(self, save: Save) -> Session:
        """Leaves the open game, and goes on with a saved one."""
        self.close()
        self.store.lines.rescue(save)
        save.progress.is_open = True
        if self.store.results.has_had_help(save.progress.id):
            save.progress.assisted = True
        self.session = Session(self.store, save.game, save.progress, self.store.saves.resume(save))
        return self.session

    def resume_latest(self) -> Session | None:
        """Goes on with the last game, unless it was won or has other rules than were asked for."""
        save = next(self.store.saves.latest_first(), None)
        if save is None or save.game.position.is_won:
            return None
        if self._has_named_rules and save.game.start.rules != self.rules:
            return None
        return self.resume(save)

    def other_games(self) -> list[Save]:
        """The latest unfinished games, without the open one."""
        open_path = self.session.path if self.session else None
        saves = self.store.saves.latest_first()
        others = (save for save in saves if save.is_unfinished and save.path != open_path)
        return list(islice(others, _MOST_GAMES_LISTED))

    def note_puzzle_shown(self, game_id: str, position: Position, winning: tuple[Move, ...]) -> None:
        """Makes a game assisted, because a `position` from it has been set as a puzzle.

        The puzzle gives nothing away if the player has since found one of the `winning` moves there alone.
        """
        recent = islice(self.store.saves.latest_first(), _MOST_GAMES_LISTED)
        save = next((save for save in recent if save.progress.id == game_id), None)
        if save and _last_move_from(save.game, position) in winning:
            return
        if self.session and self.session.progress.id == game_id:
            self.session.note_help()
        else:
            # The game's save may belong to another window, so the mark goes into its result.
            self.store.results.note_help(game_id)

    def close(self) -> None:
        """Leaves the open game, and stores all that is not yet stored."""
        self.store.catch_up()
        if self.session:
            self.session.close()
            self.session = None

    def _has_had_help_with(self, game: cruel.Game) -> bool:
        """Whether `game` begins from a position that arose in a recent game in which the solver helped.

        A numbered deal need not be looked for, because its results show what help it has had.
        """
        if game.deal is not None:
            return False
        recent = islice(self.store.saves.latest_first(), _MOST_GAMES_LISTED)
        return any(save.progress.assisted and _has_reached(save.game, game.start) for save in recent)


def _last_move_from(game: cruel.Game, position: Position) -> Move | None:
    """The move that was played the last time that `position` arose. None if it never did, or stands now."""
    moves_from = dict(zip(game.positions, (*game.moves, None), strict=True))
    return moves_from.get(position)


def _has_reached(game: cruel.Game, position: Position) -> bool:
    """Whether `position` arose in `game`, even after a move that has since been undone."""
    record = game.to_dict()
    return position in cruel.Game(game.start, moves=record["moves"] + record["undone"]).positions
