"""The definitions of the commands, the help and the menus that are made from them, and refusals."""

import ast
import re
from pathlib import Path

import pytest

import cruel
from cruel import Card
from cruel.play.core import commands
from cruel.play.core.commands import ALL_COMMANDS, parse_command
from cruel.play.core.dialogs import Action, Choice, HelpPage, Menu
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.help import plain_help_lines
from cruel.play.core.view import PILE_KEYS
from driver import Driver, play

TYPED_COMMANDS = [kind for kind in ALL_COMMANDS if kind.word]
#: Something that can be typed for each kind of argument that the help names.
EXAMPLE_ARGUMENTS = {
    "MOVE": "2S-F",
    "": "",
    "CARD": "KS",
    "DEAL": "7",
    "KIND": "easy",
    "LAYOUT": "KS QS / JS",
    "NAME VALUE": "deals hard",
    "NUMBER": "2",
    "RULES": "pysol",
}
MENU_COMMANDS = [
    commands.OpenGamesMenu(),
    commands.OpenMainMenu(),
    commands.OpenNewMenu(),
    commands.OpenRulesMenu(),
    commands.OpenRedealMenu(),
    commands.OpenOptions(),
    commands.OpenLearnMenu(),
]


@pytest.mark.parametrize("kind", TYPED_COMMANDS)
def test_a_command_with_a_word_is_in_the_plain_help_and_parses(kind):
    assert kind.help
    usage = f"{kind.word} {kind.argument}".split()
    assert [*usage, *kind.help.split()] in [line.split() for line in plain_help_lines()]

    argument = EXAMPLE_ARGUMENTS[kind.argument.strip("[]")]
    for word in (kind.word, *kind.aliases):
        assert type(parse_command(word, argument)) is kind
    if kind.argument.startswith("["):
        assert parse_command(kind.word, "") == kind()


def test_an_unwanted_argument_or_an_unknown_word_is_not_parsed_as_a_command():
    assert parse_command("undo", "2") is None
    assert parse_command("dance", "") is None
    assert parse_command("", "") is None


def test_no_key_has_two_meanings_in_the_game():
    in_game = [kind for kind in ALL_COMMANDS if kind.scope in (commands.Scope.GAME, commands.Scope.ANYWHERE)]
    # `z` is a second key for undo, and the browser keeps `j` for the preview.
    keys = [*PILE_KEYS, "z", "j", *(kind.key for kind in in_game if kind.key)]
    assert sorted(keys) == sorted(set(keys))


def test_edit_is_in_the_plain_help():
    assert any(line.startswith("edit ") for line in plain_help_lines())


def test_every_command_is_handled_somewhere():
    handled = set()
    for path in Path(commands.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.MatchClass):
                handled.add(ast.unparse(node.cls))
    unhandled = [kind for kind in ALL_COMMANDS if f"commands.{kind.__name__}" not in handled]
    # `Controller.do` answers this one before it reaches any `match`.
    assert unhandled == [commands.Quit]
    assert Driver().attempt(commands.Quit()).quits


@pytest.mark.parametrize("front_end", [FrontEnd.TERMINAL, FrontEnd.BROWSER])
def test_every_key_in_the_help_works_in_the_game(front_end):
    driver = Driver(front_end=front_end)
    page = driver.attempt(commands.ShowHelp()).dialog
    assert isinstance(page, HelpPage)
    assert len(page.command_keys) > 20
    view = driver.do(commands.Cancel())
    for entry in page.command_keys:
        assert view.command_for(entry.keys).help == entry.help


@pytest.mark.parametrize(
    ("target", "rules", "command", "reason"),
    [
        (42, None, commands.PlayCard(Card("4S")), "cannot move"),
        (42, None, commands.PlayCard(Card("7S")), "covered by the 6H"),
        (42, None, commands.PlayCard(Card("2C")), "2C-F or 2C-3C"),
        (42, None, play("4H-JS"), "build down in suit"),
        (42, "redeal_when=stuck", commands.Redeal(), "can still move"),
        ("9S QS JS / TS KS KH", "perseverance", commands.PlayCard(Card("QS")), "KS.*covered"),
        (42, None, commands.Undo(), "nothing to undo"),
        (42, None, commands.Finish(), "would not win"),
        (42, None, commands.ChangeSetting("rules", "on"), "no such setting"),
        (42, None, commands.StartLesson(9), "from 1 to 8"),
        (42, None, commands.StartPuzzle("nice"), "mine, easy"),
        (42, None, commands.Resume("../settings"), "no longer among"),
        (42, None, commands.ResumeListed(1), "no game '1'"),
        (42, None, commands.Retry(), "not a command here"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(target, rules, command, reason):
    assert re.search(reason, Driver(target, rules).refusal_of(command))


def test_the_answer_to_a_question_is_parsed_and_a_bad_one_is_refused():
    driver = Driver()
    question = driver.attempt(commands.OpenRulesQuestion()).dialog
    assert driver.controller.answer(question.answered_by, "nonsense").is_refused
    assert not driver.controller.answer(question.answered_by, " pysol ").is_refused
    assert driver.player.rules == cruel.Rules.parse("pysol")


@pytest.mark.parametrize("opening", MENU_COMMANDS, ids=repr)
def test_every_row_of_a_menu_works(opening):
    driver = Driver()
    driver.do(play("2S-F"), commands.NewDeal("7"))
    menu = driver.attempt(opening).dialog
    assert isinstance(menu, Menu)
    assert menu.opened_by == opening

    for choice in (row for row in menu.rows if isinstance(row, Choice)):
        for command in choice.options.values():
            driver.do(command)
            rows = driver.attempt(opening).dialog.rows
            (changed,) = (row for row in rows if isinstance(row, Choice) and row.label == choice.label)
            assert changed.value in changed.options

    actions = [row for row in menu.rows if isinstance(row, Action)]
    keys = [action.key for action in actions if action.key]
    assert len(keys) == len(set(keys))
    for action in actions:
        # The searches are never run, since other tests cover what they find.
        driver = Driver(1002, holds_searches=True)
        driver.do(play("JD-QD"), play("R"), commands.Undo(), action.command)


def test_the_rules_and_the_redeals_left_are_shown_in_plain_english():
    view = Driver(42, "build=alternate,max_redeals=1").view
    assert view.rules == "Cruel rules, 1 redeal, alternating colours"
    assert view.counts[1].value == "0 (1 left)"
