"""Notes for a user of PySolFC, whose game may not be quite the one that we answer for."""

import re

import cruel

NOTE_ON_TAKING_BACK = (
    "A loss holds only if no card is taken back from a foundation. PySolFC allows that, and our rules do not."
)


def notes_on_target(text: str, game: cruel.Game) -> list[str]:
    """Any note on a game that was read from `text`. The beginning of the text is enough."""
    # A saved game, ours in JSON or one of PySolFC's, states its own deal and rules, so it needs no note.
    if text.lstrip().startswith("{") or names_pysol(text):
        return []
    if is_pysol_deal(game):
        return notes_on_pysol_rules(game.start.rules)
    # PySolFC shows its random games as numbers of 20 digits, such as "#12345678901234567890".
    if re.fullmatch(r"#?[0-9]{20}", text.strip()):
        return [f"This is our deal {game.deal}. For PySolFC's game of that number, use pysol:{game.deal}."]
    return []


def names_pysol(text: str) -> bool:
    """Whether a text has the program's name in it. Each of its saves has that among the first bytes."""
    return "PySolFC" in text


def is_pysol_deal(game: cruel.Game) -> bool:
    return game.deal is not None and game.deal.startswith("pysol:")


def notes_on_pysol_rules(rules: cruel.Rules) -> list[str]:
    """A note if a PySolFC game number is to be played with a redeal that PySolFC does not use."""
    if rules.redeal == "top_down":
        return []
    if not rules.runs:
        closest = "pysol"
    elif rules.max_redeals is None:
        closest = "pysol_relaxed"
    else:
        closest = "pysol_perseverance"
    return [
        f"PySolFC redeals top_down, and these rules redeal {rules.redeal}. "
        f"For its game, use --rules {closest}."
    ]
