"""The commands that open a dialog, and what each dialog holds. None of them changes the game."""

from typing import Any

import cruel
from cruel.play.core import commands, table_text, words
from cruel.play.core.activities.activity import Activity
from cruel.play.core.activities.editor import EditorActivity
from cruel.play.core.commands import Command
from cruel.play.core.deals import DAILY
from cruel.play.core.dialogs import (
    Action,
    Choice,
    Dialog,
    Menu,
    PositionPage,
    Question,
    RedealPicture,
    Row,
    Separator,
    StatisticsPage,
    TextPage,
)
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.help import help_page, plain_help_lines
from cruel.play.core.learning import menus as learning_menus
from cruel.play.core.learning.report import report_of
from cruel.play.core.learning.training import Training
from cruel.play.core.player import Player
from cruel.play.core.statistics import statistics
from cruel.play.core.statistics_text import daily_state
from cruel.play.store import CHOICES

_REDEALS = [str(redeal) for redeal in cruel.Rules.OPTIONS["redeal"]]
_WHERE_A_REDEAL_IS_USED = {"bottom_up": "the usual", "top_down": "PySolFC", "reverse": "some web games"}
_DEAL_WORDS = {"winnable": "any winnable deal", "any": "any deal at all"}
#: The limits on redeals that the menu offers. Any other can be typed.
_USUAL_REDEAL_LIMITS = (None, 0, 1, 2, 3, 5, 10, 20)
_RULE_LABELS = {
    "redeal": "Redeal",
    "redeal_when": "When",
    "max_redeals": "How many",
    "build": "Piles",
    "runs": "Runs",
}
_NO_OTHER_GAME = "You have no other unfinished game."


def dialog_for(command: Command, activity: Activity) -> Dialog | None:
    """The dialog that a command opens while `activity` is in front, or None if it opens none."""
    player, front_end = activity.context.player, activity.context.front_end
    match command:
        case commands.OpenMainMenu():
            return Menu("Menu", _main_rows(activity), command)
        case commands.OpenNewMenu():
            return Menu("New deal", _new_deal_rows(activity), command)
        case commands.OpenRulesMenu():
            purpose = "this position" if isinstance(activity, EditorActivity) else "new deals"
            return Menu(f"Rules for {purpose}", _rules_rows(activity), command)
        case commands.OpenRedealMenu():
            return Menu("Which redeal does your game make?", _redeal_rows(activity.rules), command)
        case commands.OpenGamesMenu():
            return Menu("Unfinished games", _game_rows(player), command)
        case commands.OpenOptions():
            return Menu("Options", _option_rows(player, front_end), command)
        case commands.OpenLearnMenu():
            return Menu("Learn", learning_menus.learn_rows(Training(player.store)), command)
        case commands.OpenLessonsMenu():
            return Menu("Lessons", learning_menus.lesson_rows(player.store.learning()), command)
        case commands.OpenPuzzlesMenu():
            return Menu("Puzzles", learning_menus.puzzle_rows(player.store.learning()), command)
        case commands.OpenCoachMenu():
            return Menu("Ask the coach (a win then counts as assisted)", _coach_rows(), command)

        case commands.OpenNumberQuestion():
            return Question(
                "A deal by number", "Such as 42, or pysol:24 for a PySolFC game.", commands.NewDeal
            )
        case commands.OpenRulesQuestion():
            example = "Such as perseverance,build=alternate or max_redeals=7."
            return Question("Rules", example, commands.ChooseRules)
        case commands.OpenPasteQuestion():
            example = "Piles from their buried cards: KS QS JS / 9S TS"
            return Question("Paste a position", example, commands.Paste, wants_position=True)

        case commands.ShowHelp() if front_end.draws_table:
            position = activity.view().position
            return help_page(position.rules if position else player.rules, front_end)
        case commands.ShowHelp():
            return TextPage("Help", plain_help_lines())
        case commands.ShowStatistics():
            results = player.store.results.all()
            return StatisticsPage(statistics(results), results, report_of(Training(player.store)))
        case commands.CopyPosition():
            return PositionPage(table_text.position_lines(_position_of(activity), activity.game_so_far()))
        case commands.ShowBoard():
            return TextPage("The table", table_text.board_lines(activity.view()))
        case commands.ShowPreview():
            return TextPage("Preview", table_text.preview_lines(_position_of(activity)))
        case commands.LookAhead(move):
            return TextPage("Looking ahead", table_text.look_ahead_lines(_position_of(activity), move))
        case commands.ShowMoves():
            return TextPage("Moves", [table_text.legal_moves_line(_position_of(activity))])
        case commands.ShowRules():
            rules = _position_of(activity).rules
            return TextPage(
                "Rules", [*words.rules_lines(rules), table_text.redeal_example_line(rules.redeal)]
            )
        case commands.ShowRedeals():
            return TextPage("Redeals", [table_text.redeal_example_line(redeal) for redeal in _REDEALS])
        case commands.ListLessons():
            return TextPage("Lessons and puzzles", learning_menus.typed_lines(player.store.learning()))
        case commands.ListGames():
            return TextPage("Unfinished games", _game_lines(player))
    return None


def _position_of(activity: Activity) -> cruel.Position:
    position = activity.view().position
    if position is None:
        raise cruel.CruelError("there is no whole position on the table")
    return position


def _main_rows(activity: Activity) -> list[Row]:
    view = activity.view()
    rows: list[Row] = [Action.of(commands.OpenNewMenu())]
    if view.mode == "game":
        rows += [
            Action.of(commands.Restart()),
            Action.of(commands.Redo()),
            Action.of(commands.OpenCoachMenu(), key="k"),
        ]
    rows += [Action.of(commands.OpenLearnMenu()), Separator()]
    if view.position:
        rows.append(Action.of(commands.CopyPosition(), key="c"))
    return [*rows, Action.of(commands.OpenOptions()), Action.of(commands.ShowHelp())]


def _coach_rows() -> list[Row]:
    return [
        Action.of(commands.Hint()),
        Action.of(commands.ToggleIndicator()),
        Action.of(commands.Why()),
        Action.of(commands.Rewind()),
        Action.of(commands.Review()),
        Action.of(commands.Solution()),
    ]


def _new_deal_rows(activity: Activity) -> list[Row]:
    player = activity.context.player
    daily_detail = words.sentence(daily_state(statistics(player.store.results.all())))
    return [
        Action("Deal", commands.NewDeal(), key="n"),
        _setting_row(player, "Difficulty", "deals", _DEAL_WORDS),
        _rule_set_row("Rules", activity.rules),
        Action.of(commands.OpenRulesMenu(), key="r"),
        Separator(),
        Action("Today's daily deal", commands.NewDeal(DAILY), key="d", detail=daily_detail),
        Action.of(commands.OpenNumberQuestion(), key="#"),
        Action.of(commands.EnterPosition()),
        Action.of(commands.OpenGamesMenu()),
    ]


def _rule_set_row(label: str, rules: cruel.Rules) -> Choice:
    named_sets = {words.RULE_SET_TITLES[name]: cruel.Rules.parse(name) for name in cruel.Rules.NAMES}
    value = next((name for name, named in named_sets.items() if named == rules), "your own")
    return Choice(label, {name: commands.ChooseRules(named) for name, named in named_sets.items()}, value)


def _change_one_rule(rules: cruel.Rules, keyword: str, value: object) -> Command:
    keywords: dict[str, Any] = {name: getattr(rules, name) for name in cruel.Rules.OPTIONS}
    keywords[keyword] = value
    return commands.ChooseRules(cruel.Rules(**keywords))


def _rules_rows(activity: Activity) -> list[Row]:
    rules = activity.rules
    rows: list[Row] = [_rule_set_row("Rule set", rules), Separator()]
    for keyword, values in cruel.Rules.OPTIONS.items():
        offered = _USUAL_REDEAL_LIMITS if keyword == "max_redeals" else values
        options = {words.rule(keyword, value): _change_one_rule(rules, keyword, value) for value in offered}
        rows.append(Choice(_RULE_LABELS[keyword], options, words.rule(keyword, getattr(rules, keyword))))
    if isinstance(activity, EditorActivity) and rules.max_redeals:
        options = {str(left): commands.SetRedealsLeft(left) for left in range(rules.max_redeals + 1)}
        rows.append(Choice("Redeals left", options, str(activity.redeals_left)))
    rows += [
        Separator(),
        Action.of(commands.OpenRedealMenu()),
        Action.of(commands.OpenRulesQuestion(), key="t"),
    ]
    if not isinstance(activity, EditorActivity):
        rows.append(Action("Deal with these rules", commands.NewDeal(), key="n"))
    return rows


def _redeal_rows(rules: cruel.Rules) -> list[Row]:
    rows: list[Row] = []
    for number, redeal in enumerate(_REDEALS, 1):
        label = f"{words.capitalised(words.rule('redeal', redeal))}: {_WHERE_A_REDEAL_IS_USED[redeal]}"
        if redeal == rules.redeal:
            label += " (chosen)"
        command = _change_one_rule(rules, "redeal", redeal)
        rows.append(Action(label, command, key=str(number), picture=RedealPicture.of(redeal)))
    return rows


def _game_rows(player: Player) -> list[Row]:
    rows: list[Row] = [
        Action(words.save_summary(save), commands.Resume(save.path.stem), detail=words.save_detail(save))
        for save in player.other_games()
    ]
    return rows or [Action(_NO_OTHER_GAME, command=None)]


def _game_lines(player: Player) -> list[str]:
    lines = [
        f"{number}: {words.save_summary(save, as_typed=True)}; {words.save_detail(save)}"
        for number, save in enumerate(player.other_games(), 1)
    ]
    return lines or [_NO_OTHER_GAME]


def _option_rows(player: Player, front_end: FrontEnd) -> list[Row]:
    if front_end is FrontEnd.BROWSER:
        drawing_row = _setting_row(player, "Card faces", "face")
    else:
        drawing_row = _setting_row(player, "Characters", "characters")
    return [
        _setting_row(player, "Table", "look"),
        _switch_row(player, "Four-colour cards", "four_colours"),
        drawing_row,
        _switch_row(player, "Animation", "animation"),
        _switch_row(player, "Clock", "clock"),
        Separator(),
        _switch_row(player, "Mark movable cards", "mark_movable"),
        _switch_row(player, "Redeal preview", "preview"),
        _switch_row(player, "Warning for pile 1", "blocker_warning"),
        _switch_row(player, "Still winnable? (counts as assistance)", "indicator"),
    ]


def _setting_row(player: Player, label: str, name: str, wording: dict[str, str] | None = None) -> Choice:
    """The row of a setting with several choices. `wording` has longer words for some of them."""
    wording = wording or {}
    options: dict[str, Command] = {
        wording.get(choice, choice): commands.ChangeSetting(name, choice) for choice in CHOICES[name]
    }
    chosen = getattr(player.settings, name)
    return Choice(label, options, wording.get(chosen, chosen))


def _switch_row(player: Player, label: str, name: str) -> Choice:
    options: dict[str, Command] = {value: commands.ChangeSetting(name, value) for value in ("on", "off")}
    return Choice(label, options, "on" if getattr(player.settings, name) else "off", is_switch=True)
