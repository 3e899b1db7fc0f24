"""Finds the mistakes in the lines that the player has played, and keeps each as a puzzle."""

import time
from functools import partial
from itertools import islice
from threading import Event

import cruel
from cruel.play.core.learning.method import habit_of
from cruel.play.core.losses import is_plainly_lost
from cruel.play.core.search import Runner, Search
from cruel.play.store import KeptPuzzle, Learning, Mistake, Save, Store

# This takes about a second. Under the usual rules nearly every position needs far fewer.
_NODES_PER_POSITION = 2_000_000
#: While the player waits, no further game is searched after this long. The rest are left for the next time.
_SECONDS_WHILE_WAITING = 2.0
#: Saves are read from the latest, and no more than this many.
_MOST_SAVES_READ = 20
#: A window that is killed leaves its game marked as open. After this long the mark is not believed.
_LONGEST_OPEN_NS = 24 * 60 * 60 * 10**9


class Gatherer:
    """Gathers mistakes in the background, whenever there are new lines."""

    def __init__(self, store: Store, run: Runner) -> None:
        self._store = store
        self._search = Search(run)
        self._is_running = False
        #: The store's count of added lines when the last search began. It is None before the first search.
        self._lines_seen: int | None = None

    def keep_up(self) -> None:
        if self._is_running or self._lines_seen == self._store.lines.added_count:
            return
        self._is_running = True
        self._lines_seen = self._store.lines.added_count
        # A store must be used by one thread only. So the search has its own, as another window would.
        own_store = Store(self._store.path)

        def finish(_: None) -> None:
            self._is_running = False
            self._store.take_over_notices(own_store)

        self._search.start(lambda cancel: gather_mistakes(own_store, cancel), finish)

    def cancel(self) -> None:
        self._search.cancel()


def gather_while_waiting(store: Store) -> None:
    """Gathers mistakes at once, where there is no background, for about as long as a player will wait."""
    gather_mistakes(store, Event(), deadline=time.monotonic() + _SECONDS_WHILE_WAITING)


def gather_mistakes(store: Store, cancel: Event, deadline: float = float("inf")) -> None:
    _add_lines_of_unclosed_saves(store)
    for path in store.lines.paths_latest_first():
        played = store.lines.read(path)
        if played is None:
            continue
        for game in played.games():
            if puzzle := _mistake_in(game, played.game_id, cancel):
                store.puzzles.add(puzzle)
        # The lines are kept for another try if their search was cut short, or if the disk is full.
        if cancel.is_set() or not store.puzzles.are_all_written:
            return
        store.lines.remove(path)
        if time.monotonic() > deadline:
            return


def games_in_play(store: Store) -> list[Save]:
    """The games that the player is still playing. Nothing may give their mistakes away.

    Those are the games that a window has open, and the latest game, which the next run will resume.
    """
    in_play = []
    for index, save in enumerate(islice(store.saves.latest_first(), _MOST_SAVES_READ)):
        is_at_hand = index == 0 or _is_open(save, store)
        if is_at_hand and not save.progress.won and not is_plainly_lost(save.game.position):
            in_play.append(save)
    return in_play


def _is_open(save: Save, store: Store) -> bool:
    is_recent = time.time_ns() - save.written_ns < _LONGEST_OPEN_NS
    return store.saves.is_open_here(save) or (bool(save.progress.is_open) and is_recent)


def _add_lines_of_unclosed_saves(store: Store) -> None:
    """A game's lines are added when it is closed. A window that was killed, or an old release, adds none."""
    studied = store.learning().studied
    for save in islice(store.saves.latest_first(), _MOST_SAVES_READ):
        game_id = save.progress.id
        if not save.may_hold_unsearched_lines or _is_open(save, store) or game_id in studied:
            continue
        store.lines.rescue(save)
        store.change_learning(partial(Learning.with_game_studied, game_id=game_id))


def _mistake_in(game: cruel.Game, game_id: str, cancel: Event) -> KeptPuzzle | None:
    review = cruel.analyse(game, node_limit=_NODES_PER_POSITION, cancel=cancel)
    # A search that is cancelled part of the way through may find the move, but not its habit.
    if review.losing_move is None or review.last_winnable is None or cancel.is_set():
        return None
    position = game.positions[review.last_winnable]
    habit = habit_of(position, review.losing_move, review.explanation)
    mistake = Mistake(game_id, game.deal, str(review.losing_move), habit)
    return KeptPuzzle.new(position, mistake)
