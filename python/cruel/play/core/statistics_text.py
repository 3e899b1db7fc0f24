"""The statistics as lines of text."""

import cruel
from cruel._support.plural import counted
from cruel.play.core import words
from cruel.play.core.statistics import Statistics
from cruel.play.store import Learning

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


def statistics_lines(totals: dict[str, Statistics], learning: Learning) -> list[str]:
    """A table with a row for each set of rules, and then the daily deal and the puzzles."""
    if not totals:
        return ["No games played yet.", "", puzzles_line(learning)]
    lines = [_row("Rules", *_COLUMN_WIDTHS)]
    for rules, total in totals.items():
        lines += _rows_of(rules, total)
    return [
        *lines,
        "",
        daily_line(totals),
        "Time and Moves are your best. Assisted wins are counted apart.",
        "",
        puzzles_line(learning),
    ]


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


def puzzles_line(learning: Learning) -> str:
    scores = [
        f"{grade} {learning.solved.get(grade, 0)} of {learning.tried[grade]}"
        for grade in cruel.Difficulty
        if grade in learning.tried
    ]
    if not scores:
        return "No puzzle tried yet."
    return f"Puzzles solved at the first try: {', '.join(scores)}."


def _rows_of(rules: str, total: Statistics) -> list[str]:
    lines = []
    name = rules
    # A name that does not fit its column gets a line of its own.
    if len(rules) > _NAME_WIDTH:
        lines.append(words.rules_name(cruel.Rules.parse(rules)))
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
