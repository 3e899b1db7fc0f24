"""Tells what a user's text holds: a deal's name, a saved game, a command's output or a layout."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from cruel._core import FormatError, NotationError, Position, Rules, deal
from cruel._support.files import read_saved_json

# Text of this shape is read as a deal's name, so that a mistyped one is not refused as a bad layout.
_LOOKS_LIKE_A_DEAL = re.compile(
    r"(?i)\s*+#?("
    r"py\w*+\s*+:[^/\n]*+"  # "pysol:24", or "PySolFC: 24"
    r"|ms\d++"  # "ms24"
    r"|[-+]?\d[\d ,._']*+(e\d++)?"  # "42", "-1", "1,000" or "1e6"
    r")\s*+"
)
# This matches an item of a list or a row of a spreadsheet, such as `"42",` or `42  # a hard one`.
_ITEM_OF_A_LIST = re.compile(
    r"""\s*+(?P<quote>["']?)(?P<item>[^"\n]{0,80}?\d)(?P=quote)"""
    r"[\s,;]*+"  # A comma may follow it, or empty cells.
    r"((\#(?!\d)|//)[^\n]*+\s*+)?"  # So may a comment.
)
# The commands print this line above a deal.
_TITLE_OF_A_DEAL = re.compile(r"\s*+# Deal (?P<name>\S++)[ \r]*+\n")
# Our own JSON begins like this even when it is cut short. A layout such as "{KS QS} {JS}" does not.
_START_OF_OUR_JSON = re.compile(r'\s*+\{\s*+"[a-z]')


class Start(NamedTuple):
    position: Position
    #: The deal's name, if the text gives one and the position is that deal's opening.
    deal: str | None


def deal_named_in(text: str) -> str | None:
    """If the whole text looks like a deal's name, return that name, which may yet be refused. Else None."""
    item = _ITEM_OF_A_LIST.fullmatch(text)
    if item and _LOOKS_LIKE_A_DEAL.fullmatch(item["item"]):
        return item["item"]
    return text if _LOOKS_LIKE_A_DEAL.fullmatch(text) else None


def json_object_in(text: str) -> dict[str, Any] | None:
    """Return the JSON object that the text holds, or None if it is some other kind of text."""
    if not text.lstrip().startswith("{"):
        return None
    try:
        data: dict[str, Any] = read_saved_json(text)
    except FormatError:
        if _START_OF_OUR_JSON.match(text):
            raise
        return None
    return data


def is_saved_game(data: dict[str, Any]) -> bool:
    return "format" in data or "version" in data


def read_start(text: str, data: dict[str, Any] | None, rules: Rules | str | None) -> Start:
    """Read a layout, or the position that a command printed. `data` is the text's JSON object, if any."""
    name: object = None
    if data is not None and {"layout", "rules", "redeals_left"} <= data.keys():
        position = Position.parse(_layout_of_command_output(data), rules)
        name = data.get("deal")
    elif text.lstrip().startswith("{"):
        try:
            position = Position.parse(text, rules)
        except NotationError as error:
            raise FormatError(f"this is not a saved game, nor a layout: {error}") from None
    else:
        position = Position.parse(text, rules)
        if title := _TITLE_OF_A_DEAL.match(text):
            name = title["name"]

    # The name is kept only if it really gives this position. After a move, for example, it does not.
    with suppress(NotationError):
        if isinstance(name, str) and deal(name, position.rules) == position:
            return Start(position, name)
    return Start(position, deal=None)


def _layout_of_command_output(data: dict[str, Any]) -> str:
    text = f"{data['layout']}\nrules: {data['rules']}\n"
    if data["redeals_left"] is not None:
        text += f"redeals left: {data['redeals_left']}"
    return text
