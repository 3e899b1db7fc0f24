"""The player's settings."""

from typing import Literal, get_args

import msgspec

import cruel
from cruel.play.store.formats import Format

SETTINGS_FORMAT = Format("cruel-settings", version=1)

Deals = Literal["winnable", "easy", "medium", "hard", "expert", "any"]
Look = Literal["dark", "light"]
Characters = Literal["auto", "unicode", "ascii"]
Face = Literal["auto", "classic", "large"]


class Settings(msgspec.Struct, frozen=True):
    #: The rules of new deals, as text.
    rules: str = "cruel"
    #: Which deals are chosen as new ones.
    deals: Deals = "winnable"
    look: Look = "dark"
    four_colours: bool = False
    #: The characters that the terminal draws with.
    characters: Characters = "auto"
    animation: bool = True
    mark_movable: bool = True
    #: Whether the table shows what the next redeal would give.
    preview: bool = False
    #: Whether the game warns before a move that blocks the first pile for ever.
    blocker_warning: bool = True
    #: Whether the game says after every move if it can still be won.
    indicator: bool = False
    clock: bool = False
    #: The design of the cards in a browser.
    face: Face = "auto"


#: The settings that take one of a few words, with those words.
CHOICES: dict[str, tuple[str, ...]] = {
    "deals": get_args(Deals),
    "look": get_args(Look),
    "characters": get_args(Characters),
    "face": get_args(Face),
}
#: The names of the settings that are on or off.
SWITCHES = [name for name, value in msgspec.structs.asdict(Settings()).items() if isinstance(value, bool)]


def read_settings(document: object) -> Settings:
    settings = SETTINGS_FORMAT.read(document, Settings)
    cruel.Rules.parse(settings.rules)  # This raises if the rules are not valid.
    return settings
