"""Finds a deal's difficulty and its par in the background. Par is the fewest redeals that win the deal."""

from collections.abc import Callable
from threading import Event

import cruel
from cruel.play.core.search import Runner, Search
from cruel.play.core.session import Session
from cruel.play.core.view import REDEAL

# This takes about a second. A limit in nodes gives the same par on every machine.
_PAR_NODES = 2_000_000


class Grader:
    """Its searches are about the deal and not the position, so a move does not cancel them."""

    def __init__(self, session: Session, run: Runner) -> None:
        self._session = session
        self._difficulty_search = Search(run)
        self._par_search = Search(run)
        self._has_sought_difficulty = session.progress.difficulty is not None

    def find_difficulty(self) -> None:
        """Grades the deal, unless that has been tried."""
        if self._has_sought_difficulty:
            return
        self._has_sought_difficulty = True
        start = self._session.game.start

        def found(difficulty: cruel.Difficulty | None) -> None:
            if difficulty is not None:
                self._session.note_difficulty(difficulty)

        self._difficulty_search.start(lambda cancel: cruel.difficulty(start, cancel=cancel), found)

    def find_par(self, on_found: Callable[[], None] | None = None) -> None:
        """Looks for the deal's par, unless it is known. A par is recorded only if it is proven."""
        if self._session.progress.par is not None:
            return
        start = self._session.game.start

        def search(cancel: Event) -> cruel.Solution:
            return cruel.solve(start, minimise="redeals", shorten=False, node_limit=_PAR_NODES, cancel=cancel)

        def found(best: cruel.Solution) -> None:
            if best.optimal:
                self._session.note_par(best.moves.count(REDEAL))
                if on_found:
                    on_found()

        self._par_search.start(search, found)

    def cancel(self) -> None:
        self._difficulty_search.cancel()
        self._par_search.cancel()
