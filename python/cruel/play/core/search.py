"""Searches that run in the background, so that the game answers keys while the solver works."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

_T = TypeVar("_T")

#: Slow work, which a front end may run on any thread. It returns a function that hands its result to the
#: game. The front end calls that function on its own thread, and then draws the view again.
Job = Callable[[], Callable[[], None]]
#: A front end's way to take a job. It must not run the job before it has returned.
Runner = Callable[[Job], object]


class Search:
    """A place for one search at a time. Starting another cancels the last."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._cancelled = Event()

    def start(self, work: Callable[[Event], _T], done: Callable[[_T], object]) -> None:
        """Runs `work` in the background, and gives its result to `done` unless the search was cancelled.

        `work` gets an event that is set on cancelling, which it passes to the solver.
        """
        self.cancel()
        cancelled = self._cancelled = Event()

        def job() -> Callable[[], None]:
            result = work(cancelled)

            def hand_over() -> None:
                if not cancelled.is_set():
                    done(result)

            return hand_over

        self._run(job)

    def cancel(self) -> None:
        self._cancelled.set()
