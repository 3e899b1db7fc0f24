"""What a player's results add up to."""

import datetime
from collections.abc import Iterable

import msgspec

import cruel
from cruel.play.store import Result

_ONE_DAY = datetime.timedelta(days=1)


class GradeTotal(msgspec.Struct):
    played: int
    won: int


class Statistics(msgspec.Struct):
    """The totals under one set of rules. `cruel stats --json` prints these fields under these names.

    An assisted win counts only in `played`, `assisted_wins` and `daily_done`.
    """

    played: int = 0
    won: int = 0
    assisted_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None
    win_rate: float | None = None
    #: The wins that took no more redeals than the deal's par.
    at_par: int = 0
    #: It has only the grades that have been played.
    by_difficulty: dict[cruel.Difficulty, GradeTotal] = msgspec.field(default_factory=dict)
    daily_streak: int = 0
    #: Whether today's daily deal has been won.
    daily_done: bool = False


def statistics(results: Iterable[Result]) -> dict[str, Statistics]:
    """The totals for each set of rules, the most played first. `results` must come earliest first."""
    by_rules: dict[str, list[Result]] = {}
    for result in results:
        by_rules.setdefault(result.rules, []).append(result)
    most_played_first = sorted(by_rules, key=lambda rules: len(by_rules[rules]), reverse=True)
    return {rules: _add_up(by_rules[rules]) for rules in most_played_first}


def is_unassisted_win(result: Result) -> bool:
    return result.won and not result.assisted


def _add_up(results: list[Result]) -> Statistics:
    wins = [result for result in results if is_unassisted_win(result)]
    total = Statistics(played=len(results), won=len(wins), win_rate=len(wins) / len(results))
    for result in results:
        if result.won and result.assisted:
            total.assisted_wins += 1
        elif result.won:
            total.streak += 1
            total.best_streak = max(total.best_streak, total.streak)
        elif result is not results[-1]:  # The latest game may still be in play, so it ends no streak.
            total.streak = 0
    total.best_seconds = min((win.seconds for win in wins if win.seconds is not None), default=None)
    total.fewest_moves = min((win.moves for win in wins if win.moves is not None), default=None)
    total.at_par = sum(win.par is not None and win.redeals == win.par for win in wins)
    for grade in cruel.Difficulty:
        graded = [result for result in results if result.difficulty is grade]
        if graded:
            total.by_difficulty[grade] = GradeTotal(len(graded), sum(map(is_unassisted_win, graded)))
    _add_daily_deals(total, [result for result in results if result.daily])
    return total


def _add_daily_deals(total: Statistics, results: list[Result]) -> None:
    """Counts the days in a row whose deal was won. An assisted win keeps the streak but adds no day."""
    days_won = {result.daily for result in results if result.won}
    days_won_unassisted = {result.daily for result in results if is_unassisted_win(result)}
    day = datetime.date.today()
    total.daily_done = day in days_won
    # Today's deal can still be won, so the streak may end yesterday.
    if not total.daily_done:
        day -= _ONE_DAY
    while day in days_won:
        if day in days_won_unassisted:
            total.daily_streak += 1
        day -= _ONE_DAY
