"""The player's training in sentences, for the statistics."""

import cruel
from cruel._support.plural import counted
from cruel.play.core.dialogs import TrainingReport
from cruel.play.core.learning.method import HABITS
from cruel.play.core.learning.training import HabitRecord, MethodComparison, Training
from cruel.play.core.view import Button
from cruel.play.store import Learning

#: The key that takes the next step, in the statistics and in the menu for learning.
NEXT_STEP_KEY = "n"


def report_of(training: Training) -> TrainingReport:
    step = training.next_step()
    return TrainingReport(
        comparison=_comparison_line(training.comparison()),
        habits_heading=_habits_heading(training),
        habits=[_habit_line(record) for record in training.habits],
        puzzles=[*_mistakes_lines(training), *_graded_puzzles_lines(training.learning)],
        next_step=Button.of(step.command, key=NEXT_STEP_KEY, label=step.label),
    )


def _comparison_line(comparison: MethodComparison) -> str:
    deals = comparison.deals
    if deals == 0:
        return ""
    own = f"{comparison.own_wins} ({comparison.own_wins / deals:.0%})"
    by_method = f"{comparison.method_wins} ({comparison.method_wins / deals:.0%})"
    return f"Of your {_last(deals, 'deal')} you won {own} unassisted. The method wins {by_method}."


def _habits_heading(training: Training) -> str:
    if training.recent_games == 0:
        return ""
    games = _last(training.recent_games, "game")
    if training.habits:
        return f"The habits that showed in your {games}:"
    return f"No habit showed in your {games}."


def _habit_line(record: HabitRecord) -> str:
    return f"{HABITS[record.name].title}: {counted(record.games, 'game')}, {record.trend or 'no trend yet'}"


def _mistakes_lines(training: Training) -> list[str]:
    due, waiting, solved = training.puzzles_due, training.puzzles_waiting, training.puzzles_solved
    if due + waiting + solved == 0:
        return []
    return [f"Mistakes: {due:,} due, {waiting:,} coming back later, {solved:,} put right."]


def _graded_puzzles_lines(learning: Learning) -> list[str]:
    scores = [
        f"{grade} {learning.solved.get(grade, 0)} of {learning.tried[grade]}"
        for grade in cruel.Difficulty
        if grade in learning.tried
    ]
    if not scores:
        return []
    return [f"Puzzles solved at the first try: {', '.join(scores)}."]


def _last(count: int, noun: str) -> str:
    """Such as "last game" or "last 5 games"."""
    return f"last {noun}" if count == 1 else f"last {counted(count, noun)}"
