"""Grades of winnable deals, and finding the next deal of one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cruel import _core
from cruel._core import Rules
from cruel._records import Word
from cruel._solving.solve import Subject, position_of

if TYPE_CHECKING:
    from threading import Event


class Difficulty(Word):
    """How rarely casual play wins a winnable deal."""

    __module__ = "cruel"

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def difficulty(
    position: Subject, *, rules: Rules | str | None = None, cancel: Event | None = None
) -> Difficulty | None:
    """Grade a deal or a position. The grade is the same on every machine.

    Returns None if the position is not known to be winnable, or if another thread sets `cancel`.
    """
    grade = _core.difficulty(position_of(position, rules), cancel)
    return None if grade is None else list(Difficulty)[grade]


def find_deal(
    start: int,
    difficulty: Difficulty | str | None = None,
    *,
    rules: Rules | str | None = None,
    tries: int = 100_000,
    cancel: Event | None = None,
) -> int | None:
    """The first winnable deal numbered `start` or later, of that `difficulty` if one is given.

    None if so many `tries` in a row find none, if the numbers end first, or if another thread sets `cancel`.
    """
    grades = list(Difficulty)
    if difficulty is not None and difficulty not in grades:
        raise ValueError(f"difficulty must be one of {', '.join(grades)}, not {difficulty!r}")
    grade = None if difficulty is None else grades.index(Difficulty(difficulty))
    return _core.find_deal(start, tries, grade, rules, cancel)
