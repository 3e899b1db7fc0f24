"""The help of every front end, made from the definitions of the commands."""

import cruel
from cruel.play.core import commands, words
from cruel.play.core.commands import ALL_COMMANDS, Scope
from cruel.play.core.dialogs import HelpPage, KeyHelp, RedealPicture
from cruel.play.core.front_end import FrontEnd

#: The keys that `selection.py` gives a meaning.
_TABLE_KEYS = [
    KeyHelp("1-9 0 - =", "Play from a pile", "play from that pile"),
    KeyHelp("← →", "Choose a pile", "choose a pile or the deck"),
    KeyHelp("Enter", "Play it", "play the chosen card, or redeal"),
    KeyHelp("↑ ↓", "Send it home, build", "send the chosen card home, or build with it"),
]
#: What plain play reads as moves.
_MOVE_FORMS = {
    "5S-6S": "put the 5S on the 6S",
    "5S-F": "send the 5S home to its foundation",
    "5S": "play the 5S, when it has only one move",
    "r": commands.Redeal.help,
}
_SECTIONS = {
    "": (Scope.GAME, Scope.ANYWHERE),
    "In a review, a lesson or a puzzle:": (Scope.STUDY,),
    "While you enter a position, type its cards, with / between the piles, or:": (Scope.EDITOR,),
}
_USAGE_WIDTH = 17


def help_page(rules: cruel.Rules, front_end: FrontEnd) -> HelpPage:
    """The keys and the rules, for the terminal and the browser. Other activities show their own keys."""
    keyed = [kind for kind in ALL_COMMANDS if kind.key and kind.scope in (Scope.GAME, Scope.ANYWHERE)]
    # A page has no key that quits. The server is stopped from its terminal.
    if front_end is FrontEnd.BROWSER:
        keyed.remove(commands.Quit)
    return HelpPage(
        rules=words.rules_name(rules),
        rules_lines=words.rules_lines(rules),
        picture=RedealPicture.of(rules.redeal),
        table_keys=_TABLE_KEYS,
        command_keys=[KeyHelp(kind.key, kind.label, kind.help) for kind in keyed],
    )


def plain_help_lines() -> list[str]:
    """Everything that can be typed in plain play."""
    lines = [_help_line(form, meaning) for form, meaning in _MOVE_FORMS.items()]
    for heading, scopes in _SECTIONS.items():
        if heading:
            lines.append(heading)
        for kind in ALL_COMMANDS:
            if kind.word and kind.scope in scopes:
                lines.append(_help_line(f"{kind.word} {kind.argument}", kind.help))
    lines.append("A win after hint, nudge, winnable, why, rewind, review or solution is counted as assisted.")
    return lines


def _help_line(usage: str, meaning: str) -> str:
    return usage.ljust(_USAGE_WIDTH) + meaning
