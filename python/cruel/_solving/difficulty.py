"""Grades winnable deals, and finds deals of a given grade."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from cruel import _core
from cruel._core import Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import PublicEnum

if TYPE_CHECKING:
    from threading import Event


class Difficulty(PublicEnum):
    """The grade of a winnable position. The more rarely casual play wins it, the harder it is.

    The members are `EASY`, `MEDIUM`, `HARD` and `EXPERT`, and each equals its name in lower case.
    """

    __module__ = "cruel"

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def difficulty(
    position: Target | Game, *, rules: Rules | str | None = None, cancel: Event | None = None
) -> Difficulty | None:
    """Grade a deal or a position. The grade is the same on every machine.

    Returns None if the position is not known to be winnable, or if another thread sets `cancel`.

    >>> difficulty(42)
    Difficulty.EASY
    """
    return _core.difficulty(position_of(position, rules), cancel)


def find_deal(
    start: SupportsIndex,
    difficulty: Difficulty | str | None = None,
    *,
    rules: Rules | str | None = None,
    tries: SupportsIndex = 100_000,
    cancel: Event | None = None,
) -> int | None:
    """Find the first winnable deal whose number is `start` or higher, and return its number.

    If a `difficulty` is given, the deal must have that grade. Returns None if `tries` deals were
    tried in vain, if the deal numbers run out, or if another thread sets `cancel`.

    >>> find_deal(1000, "hard")
    1002
    """
    return _core.find_deal(start, tries, difficulty, rules, cancel)
