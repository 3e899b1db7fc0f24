"""What the solver's account of a lost game shows: where it was lost, and which cards to mark."""

from msgspec.structs import replace

import cruel
from cruel import Card, Move, Position, Verdict
from cruel.play.core.view import Mark, View

#: The kinds of `Cause` that prove a loss. The other kinds of a review say why a search gave up.
_PROVEN_LOSSES = ("blocked", "front", "buried", "searched", "dead_ends")
#: An `Explanation` has `tries`, which are lines from the lost position to a dead end. Under these kinds, its
#: cards get stuck only at the end of the first of those lines.
_STUCK_ONLY_LATER = ("threat", "tries")


def is_plainly_lost(position: Position) -> bool:
    """Whether a player can see that the position is lost, without the solver."""
    return position.is_stuck or position.goes_round or position.blocker is not None


def cards_stuck_in_every_line(explanation: cruel.Explanation) -> tuple[Card, ...]:
    return () if explanation.kind in _STUCK_ONLY_LATER else explanation.stuck


def was_lost_from_the_start(review: cruel.Review) -> bool:
    """Whether it is proven that the game's first position could not be won."""
    return review.last_winnable is None and review.cause is not None and review.cause.kind in _PROVEN_LOSSES


def first_lost(review: cruel.Review, move_count: int) -> int | None:
    """After how many of its moves a game is first known to be lost. None if it is not known to be lost."""
    if review.verdict is not Verdict.UNWINNABLE:
        return None
    if was_lost_from_the_start(review):
        return 0
    if review.losing_move and review.last_winnable is not None:
        return review.last_winnable + 1
    # The search gave up on the earlier positions, so only the last one is known to be lost.
    return move_count


def marks_before_loss(explanation: cruel.Explanation | None) -> dict[Card, Mark]:
    """Points out the cards that an explanation names, in a position where they are not yet stuck."""
    if explanation is None:
        return {}
    return dict.fromkeys((*explanation.cards, *explanation.stuck), "focus")


def shown_before_loss(view: View, explanation: cruel.Explanation, losing_move: Move | None) -> View:
    """Makes a view of the position before a losing move show what the explanation says."""
    previewed_move = move_to_preview(explanation, losing_move)
    return replace(view, marks=marks_before_loss(explanation), previewed_move=previewed_move)


def move_to_preview(explanation: cruel.Explanation, losing_move: Move | None) -> Move | None:
    """The losing move, if the preview should show its result. Only the words for pile 1's habit need that."""
    return losing_move if explanation.habit == "first_pile" else None


def marks_after_loss(explanation: cruel.Explanation | None) -> dict[Card, Mark]:
    """Marks the cards of an explanation in a lost position. They count as stuck only if they already are."""
    if explanation is None:
        return {}
    if explanation.kind in _STUCK_ONLY_LATER:
        return dict.fromkeys((*explanation.stuck, *explanation.blockers), "focus")
    return marks_at_dead_end(explanation)


def marks_at_dead_end(explanation: cruel.Explanation) -> dict[Card, Mark]:
    """Marks the cards of an explanation at the end of its first try."""
    marks: dict[Card, Mark] = dict.fromkeys(explanation.stuck, "stuck")
    for card in explanation.blockers:
        marks[card] = "blocker"
    return marks
