"""The one game behind every front end."""

from collections.abc import Callable
from typing import Any

import cruel
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Activity, Desk, Runner
from cruel.play.core.editor import Editing
from cruel.play.core.player import Order, Player
from cruel.play.core.playing import Playing
from cruel.play.core.session import DAILY
from cruel.play.core.view import View
from cruel.play.core.waiting import Waiting
from cruel.play.store import CHOICES, Settings

_SWITCHES = {"on": True, "off": False}


class Controller:
    """A front end gives commands to `do`, draws the `view`, and calls `settle` once that is drawn.

    A command is a word and perhaps an argument. The activity in front has first call on it; those here
    serve everywhere.
    """

    def __init__(self, player: Player, run: Runner, *, paced: bool = True, scripted: bool = False) -> None:
        self.player = player
        self._desk = Desk(player, run, paced=paced, scripted=scripted)
        self._desk.activities = [Waiting(self._desk)]
        self._offers_lessons = not scripted and not player.store.learning().offered

    @property
    def activity(self) -> Activity:
        return self._desk.activities[-1]

    def start(self, order: Order | None = None) -> None:
        """Plays the deal that `order` finds, or else the player's open game."""
        self._deal(order) if order else self._play()

    def view(self) -> View:
        desk, view = self._desk, self.activity.view()
        buttons = view.buttons if view.mode == "editor" else (*view.buttons, *b.ANYWHERE)
        return view.but(buttons=buttons, message=desk.message, scene=desk.scene, serial=desk.serial)

    def knows(self, word: str) -> bool:
        return any(hasattr(one, f"do_{word}") for one in (self, *self._desk.activities))

    def do(self, command: str) -> bool:
        """False if it was refused. Then nothing has changed, but that the message says why."""
        word, _, argument = command.partition(" ")
        handler = getattr(self.activity, f"do_{word}", None) or getattr(self, f"do_{word}", None)
        if word != "tick":
            self._desk.message = None
        return self._attempt(lambda: handler(argument.strip()) if handler else self._refuse(word))

    def bring(self, content: str | bytes) -> bool:
        """Takes pasted text or a file's bytes. A bare layout is shown first, for its rules to be checked."""

        def read() -> None:
            try:
                game = cruel.Game.parse(content)
            except cruel.LayoutError:
                # Its piles may stand only under the rules that have been chosen.
                game = cruel.Game.parse(content, self.activity.rules)
            if game.deal is not None or game.moves:
                self.player.begin(game)
                self._play()
                return
            position = game.start
            if isinstance(self.activity, Editing) and position.rules == cruel.Rules():
                position = cruel.Position.from_piles(position.piles, self.activity.rules)
            self._desk.show(self._desk.activities[0], Editing(self._desk, position))

        return self._attempt(read)

    def settle(self) -> list[str]:
        """Stores what has been done, and gives any trouble with that which the player has not been told."""
        if self.player.session:
            self.player.session.save()
        if self._offers_lessons and self.activity.mode == "game":
            self._offers_lessons = False
            self.player.store.learn(lambda learning: setattr(learning, "offered", True))
        return self.player.store.take_notices()

    def close(self) -> None:
        self._desk.stop()
        self.player.close()

    def do_new(self, text: str) -> None:
        if text.lower() in ("", DAILY, *CHOICES["deals"]):
            self._deal(self.player.order(text.lower()))
        else:
            self.player.begin(self.player.numbered(text))
            self._play()

    def do_resume(self, name: str) -> None:
        save = next((save for save in self.player.other_games() if save.path.stem == name), None)
        if save is None:
            raise cruel.CruelError("that game is no longer among the unfinished ones")
        self.player.resume(save)
        self._play()

    def do_rules(self, text: str) -> None:
        self.player.change(rules=str(cruel.Rules.parse(text)))
        self._desk.tell(f"New deals will have {words.rules_name(self.player.rules)}.", "plain", b.NEW)

    def do_set(self, text: str) -> None:
        name, _, value = text.partition(" ")
        values = _SWITCHES if _is_switch(name) else {choice: choice for choice in CHOICES.get(name, ())}
        if value not in values:
            raise cruel.CruelError("there is no such setting, or no such value for it")
        self._change(**{name: values[value]})

    def do_toggle(self, name: str) -> None:
        self.do_set(f"{name} {'off' if _is_switch(name) and getattr(self.player.settings, name) else 'on'}")

    def do_look(self, _: str) -> None:
        settings = self.player.settings
        looks = [(look, four) for look in CHOICES["look"] for four in (False, True)]
        look, four = looks[(looks.index((settings.look, settings.four_colours)) + 1) % len(looks)]
        self._change(look=look, four_colours=four)
        self._desk.tell(f"{look.title()} table, {'four' if four else 'two'}-colour cards.")

    def do_lesson(self, text: str) -> None:
        from cruel.play.core.lesson import start_lesson

        start_lesson(self._desk, text)

    def do_puzzle(self, text: str) -> None:
        from cruel.play.core.puzzles import set_puzzle

        set_puzzle(self._desk, text.lower())

    def do_enter(self, _: str) -> None:
        self._desk.show(self._desk.activities[0], Editing(self._desk))

    def do_edit(self, _: str) -> None:
        self._desk.show(self._desk.activities[0], Editing(self._desk, self.view().position))

    def do_paste(self, text: str) -> None:
        self.bring(text)

    def do_done(self, _: str) -> None:
        if not isinstance(self.activity, Editing):
            raise cruel.CruelError("no position is being entered")
        self.player.begin(cruel.Game(self.activity.position()))
        self._play()

    def do_close(self, _: str) -> None:
        self._desk.show(*self._desk.activities[:-1] or self._desk.activities)

    def do_cancel(self, _: str) -> None:
        self._desk.stop("question")

    def do_tick(self, _: str) -> None:
        """One that comes late is nobody's."""

    def _attempt(self, action: Callable[[], object]) -> bool:
        self._desk.was_refused = False
        self._desk.attempt(action)
        return not self._desk.was_refused

    def _refuse(self, word: str) -> None:
        if self.knows(word):
            raise cruel.CruelError("that is for your own game. Leave this first")
        raise cruel.CruelError(f"{word[:40]!r} is not a command here")

    def _change(self, **changes: Any) -> None:
        self.player.change(**changes)
        if "indicator" in changes and isinstance(self.activity, Playing):
            self.activity.watch_verdict()
            if changes["indicator"]:
                self._desk.tell("A win with the indicator on counts as assisted.")

    def _play(self) -> None:
        assert self.player.session
        self._desk.stop()
        self._desk.show(Playing(self._desk, self.player.session))
        if self._offers_lessons and not self.view().standing.text:
            lessons = b.LEARN._replace(label="Lessons", command="lesson")
            self._desk.tell(
                "New to Cruel? Six lessons of a minute each teach the moves and how to win.", "good", lessons
            )

    def _deal(self, order: Order) -> None:
        def found(answer: tuple[cruel.Game, str] | None) -> None:
            if answer is None:
                self._desk.show(self._desk.activities[0])
                raise cruel.CruelError(order.failure)
            self.player.begin(*answer)
            self._play()

        self._desk.show(self._desk.activities[0], Waiting(self._desk, f"Looking for {order}..."))
        self._desk.think("activity", order.find, found)


def _is_switch(name: str) -> bool:
    return isinstance(vars(Settings()).get(name), bool)
