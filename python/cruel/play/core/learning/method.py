"""The method's rules and the habits, in words. `cruel.look_ahead` applies the rules."""

import msgspec

import cruel
from cruel import Move, Position
from cruel.play.core import words

#: Each rule's name, by its number.
RULES = {
    1: "avoid dead ends",
    2: "guard pile 1",
    3: "spoil the fewest cards",
    4: "make a new card ready",
    5: "redeal, or work from the right",
}


class Habit(msgspec.Struct, frozen=True):
    title: str
    #: The number of the rule that cures it.
    rule: int


#: The habits, by the names that `cruel.Explanation` gives them.
HABITS = {
    "first_pile": Habit("Leaving pile 1 unguarded", rule=2),
    "spoilt_table": Habit("Spoiling a move on the table", rule=3),
    "spoilt_preview": Habit("Spoiling a move in the preview", rule=3),
    "early_redeal": Habit("Redealing too soon", rule=3),
    "missed_card": Habit("Missing a new move", rule=4),
    "wrong_order": Habit("Playing out of order", rule=5),
}


def look_at(position: Position, move: Move) -> cruel.LookAhead | None:
    """What the method sees in a legal move. None if the method passes the move over."""
    return next((look for look in cruel.look_ahead(position) if look.move == move), None)


def habit_of(position: Position, losing_move: Move, explanation: cruel.Explanation | None) -> str | None:
    """The name of the habit to count against a player. There is none if they followed the method."""
    if explanation is None or is_chosen(position, losing_move):
        return None
    return explanation.habit


def is_chosen(position: Position, move: Move) -> bool:
    look = look_at(position, move)
    return look is not None and look.dropped_by is None


def why_passed_over(position: Position, move: Move) -> str:
    """Says why the method does not count a move at all."""
    if move.is_redeal:
        return "The piles are in fours already"
    if position.play(move).row != position.row:
        return f"{words.spoken(move)} is idle: it only moves the card sideways"
    return f"{words.spoken(move)} is idle: it leaves the preview as it is"


def why_chosen(position: Position) -> str:
    """Says by which rule the method picks its move."""
    rules_used = [look.dropped_by for look in cruel.look_ahead(position) if look.dropped_by]
    if not rules_used:
        return "The method has no other move."
    # The rules drop moves in order, so the last one that drops any makes the choice.
    number = max(rules_used)
    return f"It follows rule {number}: {RULES[number]}."


def why_dropped(position: Position, move: Move) -> str:
    """Says why the method does not play a legal move."""
    look = look_at(position, move)
    if look is None:
        return words.sentence(why_passed_over(position, move))
    chosen = cruel.look_ahead(position)[0]
    match look.dropped_by:
        case 1 if position.play(move).blocker:
            fault = "would block pile 1"
        case 1:
            fault = "would leave no card ready"
        case 2:
            fault = "would let the next redeal block pile 1"
        case 3:
            others = "fewer cards" if chosen.spoilt else "nothing"
            fault = f"would spoil the {words.listed(look.spoilt)}, and another move spoils {others}"
        case 4:
            fault = "would make no new card ready, and another move does"
        case _ if chosen.move.is_redeal:
            fault = "is no better than the redeal, which comes first"
        case _ if chosen.move.card == move.card:
            fault = "is no better than sending that card home, which comes first"
        case _:
            fault = "is no better than a move further to the right"
    return f"Rule {look.dropped_by}: {words.spoken(move)} {fault}."
