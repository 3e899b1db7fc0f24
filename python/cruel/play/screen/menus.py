"""What the menus hold."""

from functools import partial
from typing import Any

from rich.text import Text

import cruel
from cruel.play import words
from cruel.play.player import DAILY
from cruel.play.screen.dialogs import Action, Choice, Menu, Page, Question
from cruel.play.screen.game import GameScreen
from cruel.play.screen.help import help_text
from cruel.play.store.results import load_statistics
from cruel.play.store.saves import Save
from cruel.play.store.settings import CHOICES

_ON_OFF: dict[object, str] = {True: "on", False: "off"}
_RULE_SETS: dict[object, str] = {name: name for name in ("cruel", "pysol", "reverse", "perseverance")}
_RULES: dict[str, tuple[str, dict[object, str]]] = {
    "redeal": ("Redeal gathers", {"bottom_up": "bottom up", "top_down": "top down", "reverse": "in reverse"}),
    "redeal_when": ("Redeal when", {"anytime": "you like", "stuck": "no card can move"}),
    "max_redeals": (
        "Redeals",
        {None: "unlimited", **{count: str(count) for count in (0, 1, 2, 3, 5, 10, 20)}},
    ),
    "build": ("Piles build down", {"suit": "in suit", "alternate": "in alternating colours"}),
    "runs": ("Runs move as one", _ON_OFF),
}


class Menus:
    def __init__(self, screen: GameScreen) -> None:
        self._screen, self._player, self._show = screen, screen.player, screen.app.push_screen

    def main(self) -> None:
        def action(key: str, label: str, name: str) -> Action:
            return Action(label, partial(self._screen.app.run_action, name, self._screen), key)

        rows = [
            Action("New deal...", self.new, "n"),
            action("a", "Restart with the same cards", "restart"),
            action("y", "Redo", "redo"),
            Action("Unfinished games...", self.games, "g"),
            None,
            action("h", "Hint", "hint"),
            action("w", "Still winnable? Show or hide", "toggle_setting('indicator')"),
            action("b", "Rewind to the losing move", "rewind"),
            action("s", "Watch the solution", "solution"),
            None,
            Action("Options...", self.options, "o"),
            Action("Statistics", self.statistics, "t"),
            Action("Keys and rules", self.help, "?"),
            Action("Quit", self._screen.app.exit, "q"),
        ]
        self._show(Menu("Menu", rows))

    def new(self) -> None:
        kinds = {"winnable": "any winnable deal", "any": "any deal at all"}
        rows: list[Action | Choice | None] = [
            Action("Deal", lambda: self._screen.deal(self._player.order()), "n"),
            self._setting("Difficulty", "deals", {kind: kinds.get(kind, kind) for kind in CHOICES["deals"]}),
            self._setting("Rules", "rules", _RULE_SETS),
            Action("Other rules...", self.rules, "r"),
            None,
            Action("Today's daily deal", lambda: self._screen.deal(self._player.order(DAILY)), "d"),
            Action("A deal by number...", self.number, "#"),
            Action("Unfinished games...", self.games, "g"),
        ]
        self._show(Menu("New deal", rows))

    def number(self) -> None:
        def begin(name: str) -> None:
            self._player.begin(self._player.numbered(name))
            self._screen.open_game()

        self._show(Question("A deal by number", "Such as 42, or pysol:24 for a PySolFC game.", begin))

    def rules(self) -> None:
        def write(name: str, value: Any) -> None:
            fields = {each: getattr(self._player.rules, each) for each in _RULES}
            self._screen.change(rules=str(cruel.Rules(**fields | {name: value})))

        def read(name: str) -> object:
            return getattr(self._player.rules, name)

        def deal_with(text: str) -> None:
            self._screen.change(rules=str(cruel.Rules.parse(text)))
            self._screen.deal(self._player.order())

        example = "Such as perseverance,build=alternate or max_redeals=7."
        rows = [
            self._setting("Rule set", "rules", _RULE_SETS),
            None,
            *(
                Choice(label, values, partial(read, name), partial(write, name))
                for name, (label, values) in _RULES.items()
            ),
            None,
            Action("Deal with these rules", lambda: self._screen.deal(self._player.order()), "n"),
            Action("Type the rules...", lambda: self._show(Question("Rules", example, deal_with)), "t"),
        ]
        self._show(Menu("Rules for new deals", rows))

    def games(self) -> None:
        def resume(save: Save) -> None:
            self._player.resume(save)
            self._screen.open_game()

        rows = [Action(words.save_line(save), partial(resume, save)) for save in self._player.other_games()]
        self._show(
            Menu("Unfinished games", rows or [Action("You have no other unfinished game.", lambda: None)])
        )
        self._screen.report_trouble()

    def options(self) -> None:
        rows = [
            self._setting("Table", "look", {look: look for look in CHOICES["look"]}),
            self._setting("Four-colour cards", "four_colours", _ON_OFF),
            self._setting("Characters", "characters", {kind: kind for kind in CHOICES["characters"]}),
            self._setting("Animation", "animation", _ON_OFF),
            None,
            self._setting("Mark movable cards", "mark_movable", _ON_OFF),
            self._setting("Redeal preview", "preview", _ON_OFF),
            self._setting("Blocker warning", "blocker_warning", _ON_OFF),
            self._setting("Still winnable? (counts as assistance)", "indicator", _ON_OFF),
        ]
        self._show(Menu("Options", rows))

    def statistics(self) -> None:
        heading, *lines = words.statistics_lines(load_statistics(self._player.folder))
        self._show(Page("Statistics", Text("\n").join([Text(heading, "bold"), *map(Text, lines)])))
        self._screen.report_trouble()

    def help(self) -> None:
        rules = self._screen.table.position.rules
        self._show(Page(f"Keys, and the {rules} rules", help_text(rules, self._screen.look)))

    def _setting(self, label: str, name: str, values: dict[object, str]) -> Choice:
        return Choice(
            label,
            values,
            lambda: getattr(self._player.settings, name),
            lambda value: self._screen.change(**{name: value}),
        )
