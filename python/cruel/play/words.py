"""Rules, games and statistics put into words, for both interfaces."""

import cruel
from cruel._plural import counted
from cruel.play.session import Session
from cruel.play.store.results import Statistics
from cruel.play.store.saves import Progress, Save

_REDEALS = {
    "bottom_up": "first pile to last, each from its bottom, and lays them out in fours, first card lowest",
    "top_down": "first pile to last, each from its top, and lays them out in fours, first card on top",
    "reverse": "last pile to first, each from its top, and lays them out in fours, first card lowest",
}
_EXAMPLE = "9S KS JS / QH TS JH QS / KH TH"
_STATISTICS = ("Rules", "Played", "Won", "Assisted", "Streak", "Longest", "Best time", "Fewest moves")


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def title(game: cruel.Game, progress: Progress) -> str:
    name = "Your layout" if game.deal is None else f"Deal {game.deal}"
    return f"{name} ({progress.note})" if progress.note else name


def save_line(save: Save) -> str:
    position = save.game.position
    left = counted(sum(map(len, position.piles)), "card")
    return f"{title(save.game, save.progress)}, {position.rules}: {left} left{', stuck' * position.is_stuck}"


def win_line(session: Session) -> str:
    moves, redeals = counted(session.moves, "move"), counted(session.redeals, "redeal")
    return f"{moves}, {redeals}, {clock(session.progress.seconds)}{', assisted' * session.progress.assisted}"


def rules_lines(rules: cruel.Rules) -> list[str]:
    onto = "of its own suit" if rules.build == "suit" else "of the other colour"
    when = "at any time" if rules.redeal_when == "anytime" else "only when no card can move"
    often = (
        "as often as you like"
        if rules.max_redeals is None
        else f"at most {counted(rules.max_redeals, 'time')}"
    )
    return [
        "Send every card home to the foundations, which build up in suit.",
        f"A pile's top card may also go on the next higher card {onto}.",
        *(["A run of cards in that order may move as one."] if rules.runs else []),
        "An empty pile takes no card.",
        "There are no redeals." if rules.max_redeals == 0 else f"You may redeal {when}, {often}.",
        f"A redeal never shuffles. It gathers the cards {_REDEALS[rules.redeal]}.",
    ]


def redeal_example(rules: cruel.Rules) -> tuple[cruel.Position, cruel.Position]:
    """Three piles, before and after the engine redeals them."""
    before = cruel.Position.parse(_EXAMPLE, cruel.Rules(redeal=rules.redeal))
    return before, before.play("R")


def statistics_lines(statistics: dict[str, Statistics]) -> list[str]:
    if not statistics:
        return ["No games played yet."]
    lines = [_statistics_row(_STATISTICS)]
    for rules, total in statistics.items():
        counts = (total.played, total.won, total.assisted_wins, total.streak, total.best_streak)
        best_time = "-" if total.best_seconds is None else clock(total.best_seconds)
        if len(rules) > 12:
            lines.append(rules)
        lines.append(
            _statistics_row((rules * (len(rules) <= 12), *counts, best_time, total.fewest_moves or "-"))
        )
    return [*lines, "", "Assisted wins are counted apart from wins, streaks and records."]


def _statistics_row(cells: tuple[object, ...]) -> str:
    widths = (7, 6, 9, 7, 8, 10, 13)
    return f"{cells[0]:<12}" + "".join(
        f"{cell:>{width}}" for cell, width in zip(cells[1:], widths, strict=True)
    )
