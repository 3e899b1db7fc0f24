"""Moves, rules, games and statistics in plain English."""

import datetime
from collections.abc import Iterable

import cruel
from cruel import Move, Position, Verdict
from cruel._support.plural import counted
from cruel.play.core.record import Statistics
from cruel.play.core.view import movable, tops
from cruel.play.store import Learning, Progress, Save

_GATHERS = {
    "bottom_up": "first pile to last, each from its buried card to its free one, and deals in that order",
    "top_down": "first pile to last, each from its free card, and deals each four with its first card free",
    "reverse": "last pile to first, each from its free card to its buried one, and deals in that order",
}
VERDICTS = {
    Verdict.WINNABLE: "This game can still be won.",
    Verdict.UNWINNABLE: "This game can no longer be won.",
    Verdict.UNKNOWN: "Unknown: the solver could not decide this position.",
}
_OPTIONS = {
    "redeal=bottom_up": "bottom-up redeal",
    "redeal=top_down": "top-down redeal",
    "redeal=reverse": "reversed redeal",
    "redeal_when=anytime": "redeal at any time",
    "redeal_when=stuck": "redeal only when stuck",
    "max_redeals=none": "unlimited redeals",
    "max_redeals=0": "no redeals",
    "build=suit": "builds in suit",
    "build=alternate": "alternating colours",
    "runs=true": "movable runs",
    "runs=false": "one card at a time",
}
_LOSSES = ("blocked", "front", "buried", "searched", "dead_ends")
_EXAMPLE = "9S KS JS / QH TS JH QS / KH TH"
_STATISTICS = {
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


def listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def sentence(text: object) -> str:
    text = str(text)
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def spoken(move: Move) -> str:
    if move.is_redeal:
        return "redeal"
    return f"{move.card} home" if move.is_foundation else f"{move.card} on {move.target}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def redealt(before: Position, after: Position) -> str:
    """What a redeal changed."""
    old = tops(before)
    fresh = [pile[-1] for pile in after.piles if pile and pile[-1] not in old]
    if not fresh:
        return "Redealt: no new card came to the top."
    came = listed(fresh) if len(fresh) <= 5 else counted(len(fresh), "new card")
    free = sorted(movable(after) - movable(before))
    return f"Redealt: {came} came to the top." + (f" Now {listed(free)} can move." if free else "")


def was_hopeless(review: cruel.Review) -> bool:
    return review.last_winnable is None and review.cause is not None and review.cause.kind in _LOSSES


def blame(review: cruel.Review, *, with_answer: bool = False) -> str:
    """Where a game that is not known to be winnable was lost, and why."""
    why = f" {review.explanation}" if review.explanation else ""
    if review.last_winnable is None:
        if was_hopeless(review):
            return f"No move was to blame: this deal could never be won.{why}"
        return "Unknown: the solver found no point at which this game could be won."
    number, instead = review.last_winnable + 1, spoken(review.winning_line[0])
    if review.losing_move is None:
        return f"Winnable before move {number}{f', by {instead}' * with_answer}; after it, unknown."
    answer = f"; {instead} would have won" * with_answer
    return f"Move {number} ({spoken(review.losing_move)}) lost the game{answer}.{why}"


def title(game: cruel.Game, progress: Progress) -> str:
    name = "Your layout" if game.deal is None else f"Deal {game.deal}"
    return f"{name} ({progress.note})" if progress.note else name


def save_line(save: Save) -> str:
    position = save.game.position
    left = counted(sum(map(len, position.piles)), "card")
    return f"{title(save.game, save.progress)}, {position.rules}: {left} left{', stuck' * position.is_stuck}"


def save_detail(save: Save) -> str:
    when = datetime.datetime.fromtimestamp(save.stamp // 10**9)
    return f"{counted(len(save.game.moves), 'move')}, last played {when.day} {when:%b %Y at %H:%M}"


def option(name: str, value: object) -> str:
    return _OPTIONS.get(f"{name}={value}".lower()) or counted(int(str(value)), "redeal")


def rules_name(rules: cruel.Rules) -> str:
    name, *changes = str(rules).split(",")
    return ", ".join([f"{name} rules", *(option(*change.split("=")) for change in changes)])


def rules_lines(rules: cruel.Rules) -> list[str]:
    onto = "of its own suit" if rules.build == "suit" else "of the other colour"
    when = "at any time" if rules.redeal_when == "anytime" else "only when no card can move"
    most = rules.max_redeals
    often = "as often as you like" if most is None else f"at most {counted(most, 'time')}"
    return [
        "Send every card home to the foundations, which build up in suit.",
        f"A pile's free card may also go on the next higher card {onto}.",
        *(["A run of cards in that order may move as one."] if rules.runs else []),
        "An empty pile takes no card.",
        "There are no redeals." if most == 0 else f"You may redeal {when}, {often}.",
        f"A redeal deals fours, and never shuffles. It gathers {_GATHERS[rules.redeal]}.",
    ]


def redeal_example(redeal: object) -> tuple[Position, Position]:
    """Three piles, before and after the engine redeals them."""
    before = Position.parse(_EXAMPLE, f"redeal={redeal}")
    return before, before.play("R")


def statistics_lines(statistics: dict[str, Statistics], learning: Learning | None = None) -> list[str]:
    lines = [_statistics_row("Rules", *_STATISTICS)] if statistics else ["No games played yet."]
    for rules, total in statistics.items():
        best_time = "-" if total.best_seconds is None else clock(total.best_seconds)
        wins = total.played, total.won, f"{total.win_rate or 0:.0%}", total.assisted_wins
        records = total.streak, total.best_streak, best_time, total.fewest_moves or "-", total.at_par
        lines += [rules_name(cruel.Rules.parse(rules))] * (len(rules) > 12)
        lines.append(_statistics_row(rules * (len(rules) <= 12), *wins, *records))
        for grade, games in total.by_difficulty.items():
            lines.append(
                _statistics_row(f"  {grade}", *games.values(), f"{games['won'] / games['played']:.0%}")
            )
    if statistics:
        lines += [
            "",
            daily_line(statistics),
            "Time and Moves are your best. Assisted wins are counted apart.",
        ]
    return [*lines, *(["", *learning_lines(learning)] if learning else [])]


def daily_line(statistics: dict[str, Statistics]) -> str:
    streak = max((total.daily_streak for total in statistics.values()), default=0)
    is_done = any(total.daily_done for total in statistics.values())
    run = f", and your streak is {counted(streak, 'day')}" * bool(streak)
    return f"Daily deal: today's is {'done' if is_done else 'still to win'}{run}."


def learning_lines(learning: Learning) -> list[str]:
    grades = [grade for grade in map(str, cruel.Difficulty) if grade in learning.tried]
    scores = [f"{grade} {learning.solved.get(grade, 0)} of {learning.tried[grade]}" for grade in grades]
    return [f"Puzzles solved at the first try: {', '.join(scores)}." if scores else "No puzzle tried yet."]


def _statistics_row(name: str, *cells: object) -> str:
    columns = zip(cells, _STATISTICS.values(), strict=False)
    return f"{name:<12}" + "".join(f"{cell:>{width}}" for cell, width in columns)
