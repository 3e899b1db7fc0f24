"""The text of the help page, and the picture of a redeal."""

from itertools import zip_longest

from rich.text import Text

from cruel.play.core.dialogs import HelpPage, KeyHelp, RedealPicture
from cruel.play.core.view import Piles
from cruel.play.screen.cards import RISING, Sign
from cruel.play.screen.keys import key_label
from cruel.play.screen.looks import Look, pretty

# The keys of the commands stand in this many rows, so that the page fits a terminal of 80 by 24.
_COMMAND_ROWS = 5
_COLUMN_GAP = "  "
_LEGEND = (
    f"{Sign.MOVABLE} can move  {Sign.HELD} held  {Sign.WANTED} target  {RISING} comes up  "
    f"{Sign.SPOILT} spoilt  {Sign.BLOCKER} blocks  {Sign.CROSS} stuck  {Sign.FOCUS} see"
)
_ARROW = "── redeal ─→"
_CARD_WIDTH = 5


def help_text(page: HelpPage, look: Look) -> Text:
    lines = [
        *_key_grid(page.table_keys, look, rows=2),
        *_key_grid(page.command_keys, look, rows=_COMMAND_ROWS),
        Text(_LEGEND),
        Text(),
        Text("Piles hang down, so the card that is free to move is the one drawn lowest."),
        *map(Text, page.rules_lines),
        redeal_picture(page.picture, look),
    ]
    return Text("\n").join(lines)


def _key_grid(keys: list[KeyHelp], look: Look, *, rows: int) -> list[Text]:
    """Lines that list the keys in columns, down the first column and then down the next."""
    columns = [_key_column(keys[start : start + rows], look) for start in range(0, len(keys), rows)]
    return [Text(_COLUMN_GAP).join(cells) for cells in zip_longest(*columns, fillvalue=Text())]


def _key_column(keys: list[KeyHelp], look: Look) -> list[Text]:
    key_width = max(len(key.keys) for key in keys)
    label_width = max(len(key.label) for key in keys)
    return [
        Text.assemble(
            (key_label(key.keys).ljust(key_width), f"bold {look.accent}"), " ", key.label.ljust(label_width)
        )
        for key in keys
    ]


def redeal_picture(picture: RedealPicture, look: Look) -> Text:
    """The piles before a redeal, an arrow, and the piles after it."""
    height = max(map(len, (*picture.before, *picture.after)))
    lines = []
    for row in range(height):
        arrow = _ARROW if row == 1 else " " * len(_ARROW)
        before, after = _row_of(picture.before, row, look), _row_of(picture.after, row, look)
        lines.append(Text.assemble("     ", before, arrow, _COLUMN_GAP, after))
    return Text("\n").join(lines)


def _row_of(piles: Piles, row: int, look: Look) -> Text:
    """The card that each pile has in one row of the picture."""
    text = Text()
    for pile in piles:
        if row < len(pile):
            card = pile[row]
            paper = look.face if card == pile[-1] else look.covered.by_turns(row)
            style = "reverse" if look.is_outline else f"bold {look.suit_colours[card.suit]} on {paper}"
            text.append(pretty(str(card)).ljust(_CARD_WIDTH), style)
        else:
            text.append(" " * _CARD_WIDTH)
        text.append(_COLUMN_GAP)
    return text
