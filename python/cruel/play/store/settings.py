"""The player's choices."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import cruel
from cruel.play.store.folder import Folder, field, versioned

_FORMAT, _VERSION = "cruel-settings", 1

CHOICES = {
    "deals": ("winnable", *(grade.value for grade in cruel.Difficulty), "any"),
    "look": ("dark", "light"),
    "characters": ("auto", "unicode", "ascii"),
    "face": ("auto", "classic", "large"),
}


@dataclass(frozen=True)
class Settings:
    rules: str = "cruel"
    deals: str = "winnable"
    look: str = "dark"
    four_colours: bool = False
    characters: str = "auto"
    animation: bool = True
    mark_movable: bool = True
    preview: bool = False
    blocker_warning: bool = True
    indicator: bool = False
    clock: bool = False
    face: str = "auto"


def _parse(document: object) -> Settings:
    data = {**asdict(Settings()), **versioned(document, _FORMAT, _VERSION)}
    settings = Settings(
        **{name: field(data, name, type(usual)) for name, usual in asdict(Settings()).items()}
    )
    for name, choices in CHOICES.items():
        if data[name] not in choices:
            raise ValueError(f"its {name!r} is not one of {', '.join(choices)}")
    cruel.Rules.parse(settings.rules)
    return settings


def load_settings(folder: Folder) -> Settings:
    return folder.read(folder.path / "settings.json", _parse) or Settings()


def store_settings(folder: Folder, **changes: Any) -> bool:
    """Only the changes are stored, so that those made in another window survive."""
    settings = asdict(replace(load_settings(folder), **changes))
    return folder.write(folder.path / "settings.json", {"format": _FORMAT, "version": _VERSION, **settings})
