"""Layouts and small helpers that the tests of the game and of its front ends share."""

import cruel

#: The key of each pile, from left to right.
KEYS = "1234567890-="
#: A layout whose first pile is as tall as a pile can be.
TALL = (
    "2H 3H 4H KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S / 5H 6H 7H 8H / 9H TH JH QH / KH 2D 3D 4D / 5D 6D 7D 8D / "
    "9D TD JD QD / KD 2C 3C 4C / 5C 6C 7C 8C / 9C TC JC QC / KC"
)
#: This can be won. But a redeal, before or after the KH goes home, puts the KS over the TS for good.
TRAP = "TS JS KH / KS QS / KD"

_SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def game_of(target, rules=None):
    """A new game of a deal, or of a layout. A layout is told from a deal's name by its spaces."""
    if " " in str(target):
        return cruel.Game(cruel.Position.parse(target, rules))
    return cruel.Game(target, rules)


def face(card):
    """A card as the table shows it, such as "10♠" for the TS."""
    rank, suit = str(card)
    return rank.replace("T", "10") + _SUIT_SYMBOLS[suit]
