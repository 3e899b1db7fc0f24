"""The rows of the menu for learning, and of its menus of lessons and puzzles."""

import cruel
from cruel.play.core import commands
from cruel.play.core.dialogs import Action, Row, Separator
from cruel.play.core.learning.lessons import LESSONS
from cruel.play.core.learning.method import HABITS
from cruel.play.core.learning.puzzles import MINE
from cruel.play.core.learning.report import NEXT_STEP_KEY
from cruel.play.core.learning.training import Training
from cruel.play.store import Learning

#: The menu's key for each grade of puzzle: easy, medium, hard and expert.
_GRADE_KEYS = dict(zip(cruel.Difficulty, "emhx", strict=True))


def learn_rows(training: Training) -> list[Row]:
    step = training.next_step()
    return [
        Action("Your next step", step.command, NEXT_STEP_KEY, detail=step.label),
        Separator(),
        Action.of(commands.OpenLessonsMenu(), key="l"),
        Action.of(commands.OpenPuzzlesMenu(), key="p"),
        Action.of(commands.ShowStatistics()),
    ]


def lesson_rows(learning: Learning, *, finished_mark: str = "✓") -> list[Row]:
    rows: list[Row] = []
    for number, lesson in enumerate(LESSONS, 1):
        label = f"{lesson.title} {finished_mark}" if lesson.name in learning.lessons else lesson.title
        rows.append(Action(label, commands.StartLesson(number), key=str(number)))
    return rows


def puzzle_rows(learning: Learning) -> list[Row]:
    rows: list[Row] = [Action("Your own mistakes", commands.StartPuzzle(MINE), key="y"), Separator()]
    for number, (name, habit) in enumerate(HABITS.items(), 1):
        rows.append(Action(habit.title, commands.StartPuzzle(name), key=str(number)))
    rows.append(Separator())
    for grade, key in _GRADE_KEYS.items():
        label = f"{grade.title()} puzzles"
        if tried := learning.tried.get(grade):
            label += f": {learning.solved.get(grade, 0):,} of {tried:,} solved"
        rows.append(Action(label, commands.StartPuzzle(grade.value), key=key))
    return rows


def typed_lines(learning: Learning) -> list[str]:
    """The lessons and the puzzles for plain play, with what to type for each."""
    rows = [
        *lesson_rows(learning, finished_mark="(done)"),
        Action.of(commands.StartPuzzle()),
        *puzzle_rows(learning),
    ]
    return [
        f"{row.command.as_typed()}: {row.label}" for row in rows if isinstance(row, Action) and row.command
    ]
