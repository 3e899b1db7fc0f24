"""What a player's hands do in the terminal and in the browser. `selection.py` decides what it means."""

from typing import Annotated, Literal

import msgspec

from cruel import Card
from cruel.play.core.view import DECK, PILE_COUNT


class _Tagged(msgspec.Struct, frozen=True, tag=True):
    """In JSON, each of these has its class's name under the key "type"."""


class OnPile(_Tagged, frozen=True):
    pile: Annotated[int, msgspec.Meta(ge=0, lt=PILE_COUNT)]
    #: None for a part of the pile's column where there is no card.
    card: Card | None = None


class OnFoundation(_Tagged, frozen=True):
    suit: Literal["C", "D", "H", "S"]


class OnDeck(_Tagged, frozen=True):
    pass


class OnUnusedCard(_Tagged, frozen=True):
    """One of the cards that the editor offers."""

    card: Card


class OnTimeline(_Tagged, frozen=True):
    moves: int


class OnFelt(_Tagged, frozen=True):
    """A part of the table with nothing on it."""


#: A place on the table.
Spot = OnPile | OnFoundation | OnDeck | OnUnusedCard | OnTimeline | OnFelt


class Key(_Tagged, frozen=True):
    #: A character in lower case, an arrow such as "←", or Enter, Space, Esc, Backspace, Home or End.
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=20)]
    #: A browser's focus can move without the cursor. The page gives its pile, or `DECK`, to put that right.
    focus: Annotated[int, msgspec.Meta(ge=DECK, lt=PILE_COUNT)] | None = None


class Click(_Tagged, frozen=True):
    spot: Spot
    #: Whether this is the second click of a double click.
    is_second: bool = False


class Drop(_Tagged, frozen=True):
    """The end of a drag."""

    card: Card
    spot: OnPile | OnFoundation


Gesture = Key | Click | Drop
