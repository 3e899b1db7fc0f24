"""The statistics as lines of text."""

import cruel
from cruel._support.plural import counted
from cruel.play.core import words
from cruel.play.core.dialogs import TrainingReport
from cruel.play.core.statistics import Statistics

_NAME_WIDTH = 12
_COLUMN_WIDTHS = {
    "Played": 7,
    "Won": 5,
    "%": 6,
    "Assisted": 9,
    "Streak": 7,
    "Longest": 8,
    "Time": 7,
    "Moves": 6,
    "At par": 8,
}


def statistics_lines(totals: dict[str, Statistics], training: TrainingReport) -> list[str]:
    """The statistics as plain text, without the next step, which each front end offers in its own way."""
    return [*table_lines(totals, as_typed=True), *lines_below_table(totals, training)]


def table_lines(totals: dict[str, Statistics], *, as_typed: bool) -> list[str]:
    """A table with a row for each set of rules. With `as_typed` each has the name that is typed for it."""
    if not totals:
        return ["No games played yet."]
    lines = [_row("Rules", *_COLUMN_WIDTHS)]
    for rules, total in totals.items():
        lines += _rows_of(rules, total, as_typed=as_typed)
    return lines


def lines_below_table(totals: dict[str, Statistics], training: TrainingReport) -> list[str]:
    """The daily deal, and the player's training."""
    if not totals:
        return training.puzzles
    lines = ["Time and Moves are your best. Assisted wins are counted apart.", daily_line(totals), ""]
    lines += [line for line in (training.comparison, training.habits_heading) if line]
    return [*lines, *(f"  {habit}" for habit in training.habits), *training.puzzles]


def daily_line(totals: dict[str, Statistics]) -> str:
    return f"Daily deal: {daily_state(totals)}."


def daily_state(totals: dict[str, Statistics]) -> str:
    """Such as "today's is done, and your streak is 3 days"."""
    is_done = any(total.daily_done for total in totals.values())
    text = "today's is done" if is_done else "today's is still to win"
    streak = max((total.daily_streak for total in totals.values()), default=0)
    if streak:
        text += f", and your streak is {counted(streak, 'day')}"
    return text


def _rows_of(rules: str, total: Statistics, *, as_typed: bool) -> list[str]:
    lines = []
    name = rules if as_typed else words.RULE_SET_TITLES.get(rules, rules)
    # A name that does not fit its column gets a line of its own.
    if len(name) > _NAME_WIDTH:
        lines.append(words.rules_name(cruel.Rules.parse(rules), as_typed=as_typed))
        name = ""
    lines.append(
        _row(
            name,
            total.played,
            total.won,
            f"{total.win_rate or 0:.0%}",
            total.assisted_wins,
            total.streak,
            total.best_streak,
            "-" if total.best_seconds is None else words.clock(total.best_seconds),
            total.fewest_moves or "-",
            total.at_par,
        )
    )
    for grade, games in total.by_difficulty.items():
        lines.append(_row(f"  {grade}", games.played, games.won, f"{games.won / games.played:.0%}"))
    return lines


def _row(name: str, *cells: object) -> str:
    """A row of the table. It may have fewer cells than there are columns."""
    columns = zip(cells, _COLUMN_WIDTHS.values(), strict=False)
    return name.ljust(_NAME_WIDTH) + "".join(str(cell).rjust(width) for cell, width in columns)
