"""Moves, rules and games in plain English. Nothing reads these sentences back: facts travel as data."""

import datetime
from collections.abc import Iterable

import cruel
from cruel import Card, Move, Position, Verdict
from cruel._support.plural import counted
from cruel.play.core.best_lines import BestScore
from cruel.play.core.losses import is_plainly_lost, was_lost_from_the_start
from cruel.play.core.view import free_cards, movable_cards
from cruel.play.store import Progress, Save

VERDICTS = {
    Verdict.WINNABLE: "This game can still be won.",
    Verdict.UNWINNABLE: "This game can no longer be won.",
    Verdict.UNKNOWN: "Unknown: the solver could not decide this position.",
}
_HOW_A_REDEAL_GATHERS = {
    "bottom_up": "first pile to last, each from its buried card to its free one, and deals in that order",
    "top_down": "first pile to last, each from its free card, and deals each four with its first card free",
    "reverse": "last pile to first, each from its free card to its buried one, and deals in that order",
}
#: For each keyword of `Rules`, the words for its values.
_RULE_WORDS: dict[str, dict[object, str]] = {
    "redeal": {"bottom_up": "bottom-up redeal", "top_down": "top-down redeal", "reverse": "reversed redeal"},
    "redeal_when": {"anytime": "redeal at any time", "stuck": "redeal only when stuck"},
    "max_redeals": {None: "unlimited redeals", 0: "no redeals"},
    "build": {"suit": "builds in suit", "alternate": "alternating colours"},
    "runs": {True: "movable runs", False: "one card at a time"},
}
#: What players call each named rule set. The reader of layouts knows these too, and ignores their case.
RULE_SET_TITLES = {
    "cruel": "Cruel",
    "pysol": "PySol",
    "reverse": "Reverse",
    "perseverance": "Perseverance",
    "pysol_perseverance": "PySol Perseverance",
    "pysol_relaxed": "PySol Relaxed",
}
# When a redeal brings up more cards than this, they are counted and not named.
_MOST_CARDS_NAMED = 5


def listed(items: Iterable[object], last_joint: str = "and") -> str:
    """Such as "a, b and c"."""
    *others, last = map(str, items)
    if not others:
        return last
    return f"{', '.join(others)} {last_joint} {last}"


def capitalised(text: str) -> str:
    """The text with a capital first letter. `str.capitalize` would also spoil card names such as 5S."""
    return text[:1].upper() + text[1:]


def sentence(text: object) -> str:
    """The text with a capital letter and a full stop."""
    return capitalised(str(text)).rstrip(".") + "."


def spoken(move: Move) -> str:
    """Such as "5S home", "5S on 6S" or "redeal"."""
    if move.is_redeal:
        return "redeal"
    if move.is_foundation:
        return f"{move.card} home"
    return f"{move.card} on {move.target}"


def clock(seconds: float) -> str:
    """Such as "3:07", or "1:03:07" from an hour on."""
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def day(date: datetime.date) -> str:
    """Such as "tomorrow", or "on 5 Jan"."""
    if date == datetime.date.today() + datetime.timedelta(days=1):
        return "tomorrow"
    return f"on {date.day} {date:%b}"


def redealt(before: Position, after: Position) -> str:
    """Says what a redeal has changed."""
    free_before = free_cards(before)
    risen = [pile[-1] for pile in after.piles if pile and pile[-1] not in free_before]
    if not risen:
        return "Redealt: no new card came up."
    cards = listed(risen) if len(risen) <= _MOST_CARDS_NAMED else counted(len(risen), "new card")
    text = f"Redealt: {cards} came up."
    if movable := sorted(movable_cards(after)):
        text += f" Now {listed(movable)} can move."
    return text


def blockage(position: Position, blocker: Card, covered: Card) -> str:
    """Such as "KS over the TS in pile 1"."""
    number = next(number for number, pile in enumerate(position.piles, 1) if blocker in pile)
    return f"{blocker} over the {covered} in pile {number}"


def blame(review: cruel.Review, *, best: BestScore | None = None) -> str:
    """Says where a game was lost and why, as far as `review` knows.

    `best` is told if the deal could never be won.
    """
    why = f" {review.explanation}" if review.explanation else ""
    if was_lost_from_the_start(review):
        score = f" {best.text}" if best else ""
        return f"No move was to blame: this deal could never be won.{score}{why}"
    if review.last_winnable is None and review.verdict is Verdict.UNWINNABLE:
        return f"The game is lost now, but the search gave up before it found where it was lost.{why}"
    if review.last_winnable is None:
        return "Unknown: the search gave up before it found a point at which this game could be won."

    if review.losing_move is None:
        return f"Winnable before move {review.last_winnable + 1}; after it, unknown."
    return f"{lost_by(review.losing_move, moves_before=review.last_winnable)}{why}"


def lost_by(move: Move, *, moves_before: int) -> str:
    return f"Move {moves_before + 1} ({spoken(move)}) lost the game."


def title(game: cruel.Game, progress: Progress, *, is_live: bool = False) -> str:
    """Such as "Deal 42 (hard)".

    The note "winnable" is about the deal, but reads as if about the game. So it needs a game that `is_live`.
    """
    name = "Your layout" if game.deal is None else f"Deal {game.deal}"
    if not progress.note or (progress.note == "winnable" and not is_live):
        return name
    return f"{name} ({progress.note})"


def save_summary(save: Save, *, as_typed: bool = False) -> str:
    """Such as "Deal 42, PySol rules: 47 cards left". `as_typed` gives the rules as they are typed."""
    position = save.game.position
    cards_left = counted(sum(map(len, position.piles)), "card")
    rules = position.rules if as_typed else rules_name(position.rules)
    text = f"{title(save.game, save.progress)}, {rules}: {cards_left} left"
    if position.is_stuck:
        return f"{text}, stuck"
    return f"{text}, lost" if is_plainly_lost(position) else text


def save_detail(save: Save) -> str:
    """Such as "3 moves, last played 5 Dec 2026 at 14:30"."""
    when = datetime.datetime.fromtimestamp(save.written_ns // 10**9)
    return f"{counted(len(save.game.moves), 'move')}, last played {when.day} {when:%b %Y at %H:%M}"


def rule(keyword: str, value: object) -> str:
    """One rule in words. `keyword` is that of `Rules`, so "build" and "suit" give "builds in suit"."""
    if keyword == "max_redeals" and isinstance(value, int) and value > 0:
        return counted(value, "redeal")
    return _RULE_WORDS[keyword][value]


def rules_name(rules: cruel.Rules, *, as_typed: bool = False) -> str:
    """The nearest named set, and how these rules differ from it: "PySol rules, 2 redeals".

    With `as_typed` the set has the name that a player would type, such as "pysol".
    """
    # The text of any rules begins with the nearest named set, as in "cruel,max_redeals=2".
    set_name, _, _ = str(rules).partition(",")
    named = cruel.Rules.parse(set_name)
    differences = [
        rule(keyword, getattr(rules, keyword))
        for keyword in cruel.Rules.OPTIONS
        if getattr(rules, keyword) != getattr(named, keyword)
    ]
    set_title = set_name if as_typed else RULE_SET_TITLES[set_name]
    return ", ".join([f"{set_title} rules", *differences])


def rules_lines(rules: cruel.Rules) -> list[str]:
    """The rules of the game, a sentence to a line."""
    onto = "of its own suit" if rules.build == "suit" else "of the other colour"
    lines = [
        "Send every card home to the foundations, which build up in suit.",
        f"A pile's free card may also go on the next higher card {onto}.",
    ]
    if rules.runs:
        lines.append("A run of cards in that order may move as one.")
    lines.append("An empty pile takes no card.")

    when = "at any time" if rules.redeal_when == "anytime" else "only when no card can move"
    if rules.max_redeals is None:
        lines.append(f"You may redeal {when}, as often as you like.")
    elif rules.max_redeals == 0:
        lines.append("There are no redeals.")
    else:
        lines.append(f"You may redeal {when}, at most {counted(rules.max_redeals, 'time')}.")
    lines.append(
        f"A redeal deals fours, and never shuffles. It gathers {_HOW_A_REDEAL_GATHERS[rules.redeal]}."
    )
    return lines
