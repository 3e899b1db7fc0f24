"""What a player's results add up to."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field

import cruel
from cruel.play.store import Result

_DAY = datetime.timedelta(1)


@dataclass
class Statistics:
    """Wins with the solver's help count only in `played`, `assisted_wins` and `daily_done`."""

    played: int = 0
    won: int = 0
    assisted_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None
    win_rate: float | None = None
    at_par: int = 0
    #: For each grade that has been played, `played` and `won`.
    by_difficulty: dict[str, dict[str, int]] = field(default_factory=dict)
    daily_streak: int = 0
    daily_done: bool = False


def statistics(results: Iterable[Result]) -> dict[str, Statistics]:
    """By rule set, the most played first. The results come earliest first."""
    by_rules: dict[str, list[Result]] = {}
    for result in results:
        by_rules.setdefault(result.rules, []).append(result)
    return {rules: _add_up(by_rules[rules]) for rules in sorted(by_rules, key=lambda r: -len(by_rules[r]))}


def is_unaided_win(result: Result) -> bool:
    return result.won and not result.assisted


def _add_up(results: list[Result]) -> Statistics:
    wins = list(filter(is_unaided_win, results))
    total = Statistics(len(results), len(wins), win_rate=len(wins) / len(results))
    for result in results:
        if result.won and result.assisted:
            total.assisted_wins += 1
        elif result.won:
            total.streak += 1
            total.best_streak = max(total.best_streak, total.streak)
        elif result is not results[-1]:  # the latest may still be in play
            total.streak = 0
    total.best_seconds = min((win.seconds for win in wins if win.seconds is not None), default=None)
    total.fewest_moves = min((win.moves for win in wins if win.moves is not None), default=None)
    total.at_par = sum(win.par is not None and win.redeals == win.par for win in wins)
    for grade in map(str, cruel.Difficulty):
        if graded := [result for result in results if result.difficulty == grade]:
            total.by_difficulty[grade] = {"played": len(graded), "won": sum(map(is_unaided_win, graded))}
    total.daily_streak, total.daily_done = _dailies([result for result in results if result.daily])
    return total


def _dailies(results: list[Result]) -> tuple[int, bool]:
    """Days in a row up to today, or to yesterday while today's is open; and whether today's is won."""
    done = {result.daily for result in results if result.won}
    unaided = {result.daily for result in results if is_unaided_win(result)}
    today = datetime.date.today()
    day, streak = today if str(today) in done else today - _DAY, 0
    while str(day) in done:
        day, streak = day - _DAY, streak + (str(day) in unaided)
    return streak, str(today) in done
