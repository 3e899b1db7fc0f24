"""What the solver's account of a lost game shows: where it was lost, and which cards to mark."""

import cruel
from cruel import Card, Verdict
from cruel.play.core.view import Mark

#: The kinds of `Cause` that prove a loss. The other kinds of a review say why a search gave up.
_PROVEN_LOSSES = ("blocked", "front", "buried", "searched", "dead_ends")
#: An `Explanation` has `tries`, which are lines from the lost position to a dead end. Under these kinds, its
#: cards get stuck only at the end of the first of those lines.
_STUCK_ONLY_LATER = ("threat", "tries")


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
    """Points out the cards of an explanation, in a position where they are not yet stuck."""
    if explanation is None:
        return {}
    return dict.fromkeys((*explanation.stuck, *explanation.blockers), "focus")


def marks_after_loss(explanation: cruel.Explanation | None) -> dict[Card, Mark]:
    """Marks the cards of an explanation in a lost position. They count as stuck only if they already are."""
    if explanation is None or explanation.kind in _STUCK_ONLY_LATER:
        return marks_before_loss(explanation)
    return marks_at_dead_end(explanation)


def marks_at_dead_end(explanation: cruel.Explanation) -> dict[Card, Mark]:
    """Marks the cards of an explanation at the end of its first try."""
    marks: dict[Card, Mark] = dict.fromkeys(explanation.stuck, "stuck")
    for card in explanation.blockers:
        marks[card] = "blocker"
    return marks
