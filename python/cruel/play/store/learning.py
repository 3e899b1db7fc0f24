"""How far the player has come with the lessons and the puzzles."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from dataclasses import field as default
from typing import Any

from cruel.play.store.folder import Folder, field, versioned

_FORMAT, _VERSION = "cruel-learning", 1


@dataclass
class Learning:
    """`tried` and `solved` count puzzles by grade. `studied` has the lost games that have been a puzzle."""

    offered: bool = False
    lessons: list[str] = default(default_factory=list)
    tried: dict[str, int] = default(default_factory=dict)
    solved: dict[str, int] = default(default_factory=dict)
    studied: list[str] = default(default_factory=list)


def _parse(document: object) -> Learning:
    data = versioned(document, _FORMAT, _VERSION)
    return Learning(
        field(data, "offered", bool),
        _names(data, "lessons"),
        _counts(data, "tried"),
        _counts(data, "solved"),
        _names(data, "studied"),
    )


def _names(data: dict[str, Any], name: str) -> list[str]:
    return [field({name: one}, name, str) for one in field(data, name, list)]


def _counts(data: dict[str, Any], name: str) -> dict[str, int]:
    return {grade: field({name: count}, name, int) for grade, count in field(data, name, dict).items()}


def load_learning(folder: Folder) -> Learning:
    return folder.read(folder.path / "learning.json", _parse) or Learning()


def change_learning(folder: Folder, change: Callable[[Learning], object]) -> bool:
    """The change is made to what is stored now, so that those made in another window survive."""
    change(learning := load_learning(folder))
    data = {"format": _FORMAT, "version": _VERSION, **asdict(learning)}
    return folder.write(folder.path / "learning.json", data)
