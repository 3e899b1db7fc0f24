"""The solver's help on the screen: the indicator, hints, rewinding and the solution."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

import cruel
from cruel import Verdict
from cruel.play import advice
from cruel.play.screen.background import think
from cruel.play.screen.base import TableScreen
from cruel.play.screen.scene import Message
from cruel.play.screen.table import Table

_T = TypeVar("_T")


class Coach:
    """The screen cancels all its workers when the position changes, so no answer here can be stale."""

    def __init__(
        self,
        screen: TableScreen,
        table: Table,
        tell: Callable[[Message | None], None],
        changed: Callable[[], None],
    ) -> None:
        self._screen, self._table, self._tell, self._changed = screen, table, tell, changed

    def update_indicator(self) -> None:
        def decided(solution: cruel.Solution) -> None:
            table.verdict = solution.verdict
            # Before the first move it says no more than a winnable deal promises.
            if table.session.moves:
                table.session.note_help(solution.verdict)
            self._screen.redraw()

        table, position = self._table, self._table.position
        table.verdict = None
        self._screen.workers.cancel_group(self._screen, "indicator")
        if table.player.settings.indicator and not table.is_face_down and not position.is_won:
            think(
                self._screen,
                "indicator",
                lambda stop: cruel.solve(position, shorten=False, cancel=stop),
                decided,
            )

    def hint(self) -> None:
        def answered(hint: cruel.Hint) -> None:
            self._table.session.note_help(hint.verdict)
            if hint.move:
                self._table.hand.propose(hint.move)
                self._tell(Message(f"Hint: {advice.spoken(hint.move)}. Enter plays it.", "good"))
            elif hint.verdict is Verdict.UNWINNABLE:
                self._tell(
                    Message(f"{advice.verdict_text(hint.verdict)} b rewinds to the losing move.", "bad")
                )
            else:
                self._tell(Message(advice.verdict_text(hint.verdict)))

        position = self._table.position
        self._ask(lambda stop: cruel.hint(position, cancel=stop), answered)

    def rewind(self) -> None:
        def go_back(review: cruel.Review, moves: int) -> None:
            if review.verdict is not Verdict.WINNABLE:
                self._table.session.go_back_to(moves)
                self._changed()
                self._table.hand.propose(review.winning_line[0])
            self._tell(Message(advice.review_text(review), "good"))

        self._review(go_back)

    def show_solution(self) -> None:
        def watch(review: cruel.Review, moves: int) -> None:
            from cruel.play.screen.watch import WatchScreen

            self._tell(None)
            self._screen.app.push_screen(WatchScreen(self._table, moves, review.winning_line))

        self._review(watch)

    def _review(self, use: Callable[[cruel.Review, int], None]) -> None:
        def answered(review: cruel.Review) -> None:
            if review.last_winnable is None:
                self._tell(Message(advice.review_text(review), "bad"))
            else:
                self._table.session.note_help(Verdict.WINNABLE)
                use(review, review.last_winnable)

        # The solver gets a copy, since the game itself may move on.
        start, moves = self._table.session.game.start, self._table.session.game.moves
        self._ask(lambda stop: cruel.analyse(cruel.Game(start, moves=moves), cancel=stop), answered)

    def _ask(self, work: Callable[[Event], _T], done: Callable[[_T], None]) -> None:
        think(self._screen, "question", work, done)
        self._tell(Message("Thinking... Esc or any move stops it."))
