"""Finds the mistakes in the lines that the player has played, and keeps each as a puzzle."""

import time
from functools import partial
from itertools import islice
from threading import Event

import cruel
from cruel.play.core.losses import is_plainly_lost
from cruel.play.core.search import Runner, Search
from cruel.play.store import KeptPuzzle, Learning, Mistake, PlayedLines, Save, Store

# This takes about a second. Under the usual rules nearly every position needs far fewer.
_NODES_PER_POSITION = 2_000_000
#: While the player waits, no further game is begun after this long. The rest are left for the next time.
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


def games_in_play(store: Store) -> set[str]:
    """The ids of the games that the player is still playing. Nothing may give their mistakes away.

    Those are the games that a window has open, and the latest game, which the next run will resume.
    """
    ids = set()
    for index, save in enumerate(islice(store.saves.latest_first(), _MOST_SAVES_READ)):
        is_latest = index == 0
        if (is_latest or _is_open(save)) and save.is_unfinished and not is_plainly_lost(save.game.position):
            ids.add(save.progress.id)
    return ids


def _is_open(save: Save) -> bool:
    return bool(save.progress.is_open) and time.time_ns() - save.written_ns < _LONGEST_OPEN_NS


def _add_lines_of_unclosed_saves(store: Store) -> None:
    """A game's lines are added when it is closed. A window that was killed, or an old release, adds none."""
    studied = store.learning().studied
    for save in islice(store.saves.latest_first(), _MOST_SAVES_READ):
        game_id = save.progress.id
        was_closed = save.progress.is_open is False
        if was_closed or _is_open(save) or game_id in studied or not save.progress.played:
            continue
        store.lines.add(PlayedLines.of_save(save))
        store.change_learning(partial(Learning.with_game_studied, game_id=game_id))


def _mistake_in(game: cruel.Game, game_id: str, cancel: Event) -> KeptPuzzle | None:
    review = cruel.analyse(game, node_limit=_NODES_PER_POSITION, cancel=cancel)
    # A search that is cancelled part of the way through may find the move, but not its habit.
    if review.losing_move is None or review.last_winnable is None or cancel.is_set():
        return None
    habit = review.explanation.habit if review.explanation else None
    mistake = Mistake(game_id, game.deal, str(review.losing_move), habit)
    return KeptPuzzle.new(game.positions[review.last_winnable], mistake)
