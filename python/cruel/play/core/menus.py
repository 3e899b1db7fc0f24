"""The menus, as data. A front end opens one for the command `open NAME`, and asks again after each choice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import cruel
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.controller import Controller
from cruel.play.core.editor import Editing
from cruel.play.core.lessons import LESSONS
from cruel.play.core.puzzles import OWN
from cruel.play.core.record import statistics
from cruel.play.core.view import Button, Piles
from cruel.play.store import CHOICES

_DEALS = {"winnable": "any winnable deal", "any": "any deal at all"}
_USUAL_LIMITS = (None, 0, 1, 2, 3, 5, 10, 20)
_LABELS = {
    "redeal": "Redeal",
    "redeal_when": "When",
    "max_redeals": "How many",
    "build": "Piles",
    "runs": "Runs",
}
_PLAYED_BY = {"bottom_up": "the usual", "top_down": "PySolFC", "reverse": "some web games"}


class Action(NamedTuple):
    """A row that closes its menu and gives a command. A `picture` is some piles, before and after."""

    label: str
    command: str
    key: str = ""
    detail: str = ""
    picture: tuple[Piles, Piles] | None = None


class Choice(NamedTuple):
    """A row with a command for each of its values, by their words."""

    label: str
    commands: dict[str, str]
    value: str


class Menu(NamedTuple):
    """A row that is None draws a line."""

    title: str
    rows: Sequence[Action | Choice | None]


class Question(NamedTuple):
    """The answer is the argument of `command`."""

    title: str
    example: str
    command: str


QUESTIONS = {
    "number": Question("A deal by number", "Such as 42, or pysol:24 for a PySolFC game.", "new"),
    "typed_rules": Question("Rules", "Such as perseverance,build=alternate or max_redeals=7.", "rules"),
    "paste": Question("Paste a position", "Piles from their buried cards: KS QS JS / 9S TS", "paste"),
}


def menu(controller: Controller, name: str, *, in_browser: bool = False) -> Menu | Question | None:
    """None for a page that each front end draws in its own way: `help`, `statistics` and `copy`."""
    makers: dict[str, Callable[[Controller], Menu]] = {
        "main": _main,
        "new": _new,
        "rules": _rules,
        "redeal": _redeal,
        "games": _games,
        "options": partial(_options, in_browser=in_browser),
        "learn": _learn,
    }
    return makers[name](controller) if name in makers else QUESTIONS.get(name)


def copied(position: cruel.Position) -> list[str]:
    """Lines that read back as this position."""
    left = [f"redeals left: {position.redeals_left}"] * (position.redeals_left != position.rules.max_redeals)
    return [str(position), *[f"rules: {position.rules}"] * (position.rules != cruel.Rules()), *left]


def _row(button: Button, label: str = "") -> Action:
    return Action(label or button.label, button.command, button.key)


def _main(controller: Controller) -> Menu:
    own = [
        _row(b.RESTART, "Restart with the same cards"),
        _row(b.REDO),
        _row(b.HINT),
        _row(b.WINNABLE, "Still winnable? Show or hide"),
        _row(b.WHY, "Why is it lost?"),
        _row(b.REWIND, "Rewind to the losing move"),
        _row(b.REVIEW, "Review the game"),
        _row(b.SOLUTION, "Watch the solution"),
        None,
    ]
    rows = [
        _row(b.NEW, "New deal..."),
        _row(b.LEARN, "Lessons and puzzles..."),
        _row(b.BRING),
        *[Action("Copy this position", "open copy", "c")] * (controller.view().position is not None),
        None,
        *own * (controller.activity.mode == "game"),
        _row(b.OPTIONS, "Options..."),
        _row(b.STATISTICS),
        _row(b.HELP, "Keys and rules"),
    ]
    return Menu("Menu", rows)


def _new(controller: Controller) -> Menu:
    daily = words.daily_line(statistics(controller.player.store.results())).partition(": ")[2]
    rows = [
        Action("Deal", "new", "n"),
        _setting(controller, "Difficulty", "deals", _DEALS),
        _rule_sets(controller, "Rules"),
        Action("Other rules...", "open rules", "r"),
        None,
        Action("Today's daily deal", "new daily", "d", words.sentence(daily)),
        Action("A deal by number...", "open number", "#"),
        _row(b.BRING),
        _row(b.GAMES, "Unfinished games..."),
    ]
    return Menu("New deal", rows)


def _rule_sets(controller: Controller, label: str) -> Choice:
    rules = controller.activity.rules
    named = {name: cruel.Rules.parse(name) for name in cruel.Rules.NAMES}
    value = next((name for name in named if named[name] == rules), "your own")
    return Choice(label, {name: f"rules {name}" for name in named}, value)


def _with(rules: cruel.Rules, name: str, value: object) -> str:
    fields: dict[str, Any] = {each: getattr(rules, each) for each in cruel.Rules.OPTIONS}
    fields[name] = value
    return f"rules {cruel.Rules(**fields)}"


def _rules(controller: Controller) -> Menu:
    activity, rules = controller.activity, controller.activity.rules
    rows: list[Action | Choice | None] = [_rule_sets(controller, "Rule set"), None]
    for name, values in cruel.Rules.OPTIONS.items():
        offered = _USUAL_LIMITS if name == "max_redeals" else values
        commands = {words.option(name, value): _with(rules, name, value) for value in offered}
        rows.append(Choice(_LABELS.get(name, name), commands, words.option(name, getattr(rules, name))))
    if isinstance(activity, Editing) and rules.max_redeals:
        counts = {str(left): f"left {left}" for left in range(rules.max_redeals + 1)}
        rows.append(Choice("Redeals left", counts, str(activity.redeals_left)))
    rows += [
        None,
        Action("See the redeals...", "open redeal", "r"),
        Action("Type the rules...", "open typed_rules", "t"),
    ]
    if isinstance(activity, Editing):
        return Menu("Rules for this position", rows)
    return Menu("Rules for new deals", [*rows, Action("Deal with these rules", "new", "n")])


def _redeal(controller: Controller) -> Menu:
    rules, rows = controller.activity.rules, list[Action | Choice | None]()
    for number, redeal in enumerate(cruel.Rules.OPTIONS["redeal"], 1):
        before, after = (position.piles[:3] for position in words.redeal_example(redeal))
        label = f"{words.option('redeal', redeal).capitalize()}: {_PLAYED_BY.get(str(redeal), '')}"
        chosen = " (chosen)" * (redeal == rules.redeal)
        rows.append(
            Action(label + chosen, _with(rules, "redeal", redeal), str(number), picture=(before, after))
        )
    return Menu("Which redeal does your game make?", rows)


def _games(controller: Controller) -> Menu:
    rows: list[Action | Choice | None] = [
        Action(words.save_line(save), f"resume {save.path.stem}", detail=words.save_detail(save))
        for save in controller.player.other_games()
    ]
    return Menu("Unfinished games", rows or [Action("You have no other unfinished game.", "tick")])


def _learn(controller: Controller) -> Menu:
    learning = controller.player.store.learning()
    rows: list[Action | Choice | None] = [
        Action(f"{lesson.title}{' ✓' * (lesson.name in learning.lessons)}", f"lesson {number}", str(number))
        for number, lesson in enumerate(LESSONS, 1)
    ]
    rows += [
        None,
        Action("A puzzle", "puzzle", "p"),
        Action("A puzzle from a game of yours", f"puzzle {OWN}", "y"),
    ]
    for key, grade in zip("emhx", map(str, cruel.Difficulty), strict=True):
        score = (
            f": {learning.solved.get(grade, 0):,} of {tried:,} solved"
            if (tried := learning.tried.get(grade))
            else ""
        )
        rows.append(Action(f"{grade.title()} puzzles{score}", f"puzzle {grade}", key))
    return Menu("Lessons and puzzles", rows)


def _options(controller: Controller, *, in_browser: bool) -> Menu:
    rows = [
        _setting(controller, "Table", "look"),
        _setting(controller, "Four-colour cards", "four_colours"),
        _setting(controller, *(("Card faces", "face") if in_browser else ("Characters", "characters"))),
        _setting(controller, "Animation", "animation"),
        _setting(controller, "Clock", "clock"),
        None,
        _setting(controller, "Mark movable cards", "mark_movable"),
        _setting(controller, "Redeal preview", "preview"),
        _setting(controller, "Blocker warning", "blocker_warning"),
        _setting(controller, "Still winnable? (counts as assistance)", "indicator"),
    ]
    return Menu("Options", rows)


def _setting(controller: Controller, label: str, name: str, wording: dict[str, str] | None = None) -> Choice:
    value = getattr(controller.player.settings, name)
    values = {choice: (wording or {}).get(choice, choice) for choice in CHOICES.get(name, ("on", "off"))}
    commands = {said: f"set {name} {choice}" for choice, said in values.items()}
    return Choice(label, commands, values.get(value) or ("on" if value else "off"))
