"""`cruel solve --each`, which solves every line of a file and prints the answers in the file's order.

The main thread reads the lines, a pool of threads solves them, and one more thread prints. So an answer is
printed as soon as it is known, even while the main thread waits for the next line of a pipe.
"""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

import cruel
from cruel._support.machine import cores
from cruel._support.notes import collecting_notes
from cruel._support.plural import counted
from cruel._support.waiting import result_of
from cruel.cli._lines import MAX_LINE_CHARACTERS, Line, read_lines
from cruel.cli._notes import NOTE_ON_TAKING_BACK, is_pysol_deal, notes_on_target
from cruel.cli._output import note, say, say_json, warn
from cruel.cli._solution import Minimise, SolverOptions, solution_data, summary_line

#: Reading pauses when this many lines are waiting behind a slow one.
_MAX_WAITING_LINES = 2000


def solve_each(
    source: str, rules: str | None, options: SolverOptions, threads: int | None, *, as_json: bool
) -> None:
    """Prints an answer for each line of a file. Bad lines are reported as they come, and raise at the end."""
    # Solving no deals checks the options, so that a bad one is refused before the file is read.
    cruel.solve_many([], threads=threads, **options.limits)

    report = _Report(options.minimise, as_json=as_json)
    solvers = ThreadPoolExecutor(threads or cores(), thread_name_prefix="cruel-solve")
    printer = ThreadPoolExecutor(1, thread_name_prefix="cruel-print")
    cancel = Event()
    # The printer's task for each line that has been read, oldest first.
    unprinted: deque[Future[None]] = deque()

    def print_answer(line: Line, game: cruel.Game, notes: list[str], search: Future[cruel.Solution]) -> None:
        solution = search.result()
        if not cancel.is_set():
            report.answer(line, game, notes, solution)

    try:
        for line in read_lines(source):
            try:
                with collecting_notes() as notes:
                    game = _read_game(line, rules)
            except cruel.CruelError as error:
                unprinted.append(printer.submit(report.bad_line, line, error))
            else:
                search = solvers.submit(options.solve, game, cancel)
                unprinted.append(printer.submit(print_answer, line, game, notes, search))
            # Taking a result raises whatever went wrong in printing, such as a closed pipe.
            while unprinted and (unprinted[0].done() or len(unprinted) > _MAX_WAITING_LINES):
                result_of(unprinted.popleft())
        for printing in unprinted:
            result_of(printing)
    finally:
        # After an error or Ctrl-C, this stops the searches that are still running.
        cancel.set()
        solvers.shutdown(wait=False, cancel_futures=True)
        printer.shutdown(cancel_futures=True)
    report.finish()


def _read_game(line: Line, rules: str | None) -> cruel.Game:
    if len(line.text) > MAX_LINE_CHARACTERS:
        raise cruel.NotationError(f"it is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
    return cruel.Game.parse(line.text, rules)


class _Report:
    """Prints the answers, and keeps what is to be said once at the end."""

    def __init__(self, minimise: Minimise, *, as_json: bool) -> None:
        self._minimise = minimise
        self._as_json = as_json
        self._bad_lines = 0
        #: A list of PySolFC's games would get the same notes for every line, so only the first are kept.
        self._first_pysol_notes: list[str] = []
        self._has_lost_pysol_game = False

    def answer(self, line: Line, game: cruel.Game, notes: list[str], solution: cruel.Solution) -> None:
        if notes:
            note(*(f"line {line.number}: {text}" for text in notes))
        if self._as_json:
            say_json({"line": line.number, **solution_data(game, solution, self._minimise)})
        else:
            say(summary_line(game, solution, self._minimise))

        if not self._first_pysol_notes:
            self._first_pysol_notes = notes_on_target(line.text, game)
        if is_pysol_deal(game) and solution.verdict is cruel.Verdict.UNWINNABLE:
            self._has_lost_pysol_game = True

    def bad_line(self, line: Line, error: cruel.CruelError) -> None:
        self._bad_lines += 1
        # The reader was given this line alone, so a line number in its message would not be the file's.
        problem = str(error) if error.line is None else error._message_without_line
        warn(f"Error: line {line.number}: {problem}")
        if self._as_json:
            say_json({"line": line.number, "error": problem})
        else:
            say(f"# line {line.number}: no answer")

    def finish(self) -> None:
        note(*self._first_pysol_notes)
        if self._has_lost_pysol_game:
            note(NOTE_ON_TAKING_BACK)
        if self._bad_lines:
            raise cruel.CruelError(f"{counted(self._bad_lines, 'line')} could not be read")
