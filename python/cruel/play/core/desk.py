"""What every activity works with: the player, the message, and the solver's work in the background."""

from collections.abc import Callable
from threading import Event
from typing import Literal, TypeVar

import cruel
from cruel import Card, Move, Position
from cruel.play.core import words
from cruel.play.core.player import Player
from cruel.play.core.view import Button, Count, Mark, Message, Mode, Tone, View

_T = TypeVar("_T")
#: Runs work that blocks, where the front end likes. Then, on the front end's own thread, what that returned.
Runner = Callable[[Callable[[], Callable[[], object]]], object]


class Desk:
    """The `activities` lie one on another: the game, and perhaps a review or a lesson over it.

    A `scripted` player cannot be asked twice, and one that is not `paced` watches nothing move.
    """

    def __init__(self, player: Player, run: Runner, *, paced: bool, scripted: bool) -> None:
        self.player, self.paced, self.scripted = player, paced, scripted
        self.activities: list[Activity] = []
        self.message: Message | None = None
        self.scene = self.serial = 0
        self.was_refused = False
        self._run = run
        self._searches: dict[str, Event] = {}

    def tell(self, text: str, tone: Tone = "plain", *ways: Button) -> None:
        self.message = Message(text, tone, ways)

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except cruel.CruelError as error:
            self.was_refused = True
            self.tell(words.sentence(error), "bad")

    def think(self, topic: str, work: Callable[[Event], _T], done: Callable[[_T], object]) -> None:
        """Replaces the work on this `topic`. Once that is cancelled, `done` never runs."""

        def search() -> Callable[[], object]:
            answer = work(cancel)
            return lambda: None if cancel.is_set() else self.attempt(lambda: done(answer))

        self.stop(topic)
        cancel = self._searches[topic] = Event()
        self._run(search)

    def ask(self, work: Callable[[Event], _T], done: Callable[[_T], object]) -> None:
        """For a question that the player is waiting on."""

        def answered(answer: _T) -> None:
            self.message = None
            done(answer)

        self.tell("Thinking...")
        self.think("question", work, answered)

    def stop(self, *topics: str) -> None:
        """Cancels the work on these topics, or on all."""
        for topic in topics or list(self._searches):
            if cancel := self._searches.pop(topic, None):
                cancel.set()

    def changed(self) -> None:
        """The position is another, so what was said of the last is void."""
        self.stop("question", "position")
        self.message, self.serial = None, self.serial + 1

    def show(self, *activities: "Activity") -> None:
        """Makes these the activities, the last in front."""
        self.stop("activity")
        self.changed()
        self.activities, self.scene = list(activities), self.scene + 1
        if session := self.player.session:
            session.run_clock(len(activities) == 1)
        activities[-1].begin()

    def open(self, activity: "Activity") -> None:
        self.show(*self.activities, activity)


class Activity:
    """Something to do at the table. Each method `do_NAME` is a command, and is given the rest of its line."""

    mode: Mode

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @property
    def rules(self) -> cruel.Rules:
        """Those that the menus change."""
        return self.desk.player.rules

    def begin(self) -> None:
        """It has come to the front, perhaps again."""

    def view(self) -> View:
        raise NotImplementedError

    def table(self, title: str, position: Position, *buttons: Button) -> View:
        return View(
            self.mode,
            title,
            words.rules_name(position.rules),
            position.piles,
            buttons,
            position,
            position.foundations,
            shows_preview=self.desk.player.settings.preview and not position.is_won,
        )


class Playable(Activity):
    """One in which the player makes moves."""

    @property
    def position(self) -> Position:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        raise NotImplementedError

    def do_play(self, text: str) -> None:
        self.position.play(move := Move(text))
        self.play(move)

    def do_card(self, text: str) -> None:
        card = Card(text)
        if why_not := self.position.why_not(card):
            raise cruel.IllegalMoveError(why_not)
        moves = [move for move in self.position.legal_moves() if move.card == card]
        if len(moves) > 1:
            raise cruel.IllegalMoveError(f"the {card} has a choice: type {' or '.join(map(str, moves))}")
        self.play(moves[0])


def redeal_count(made: int, position: Position) -> Count:
    left = "" if position.redeals_left is None else f" ({position.redeals_left} left)"
    return Count("Redeals", f"{made}{left}")


def marks_of(
    explanation: cruel.Explanation | None, when: Literal["before", "lost", "dead end"] = "before"
) -> dict[Card, Mark]:
    """Its cards are marked as stuck only where they are, which for some kinds is just at the dead end."""
    if explanation is None:
        return {}
    if when == "before" or (when == "lost" and explanation.kind in ("threat", "tries")):
        return dict.fromkeys((*explanation.stuck, *explanation.blockers), "focus")
    return {**dict.fromkeys(explanation.stuck, "stuck"), **dict.fromkeys(explanation.blockers, "blocker")}
