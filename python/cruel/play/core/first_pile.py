"""What a move does to pile 1, and the warning against one that loses there. This needs no solver."""

from cruel import Move, Position
from cruel.play.core import words

# The search for a way out runs between a key and its frame, so it gives up after this many positions.
_MOST_POSITIONS = 150


def harm_shown_by(after: Position) -> str | None:
    """What a move has done to pile 1, such as "blocks pile 1", given the position `after` that move."""
    if after.blocker:
        return "blocks pile 1"
    redealt = after.preview()
    if redealt and redealt.blocker:
        return "lets a redeal block pile 1"
    return None


def warning_against(position: Position, move: Move) -> str | None:
    """A warning if the move blocks pile 1, or leaves no way to stop the next redeal from blocking it."""
    after = position.play(move)
    if position.blocker:
        return None
    if after.blocker:
        return f"That fixes the {words.blockage(after, *after.blocker)} for ever."
    redealt = after.preview()
    if redealt and redealt.blocker and is_doomed(after) and not is_doomed(position):
        blocker, covered = redealt.blocker
        danger = f"a redeal fixes the {blocker} over the {covered} in pile 1"
        return f"After that, {danger}, and no other move can save that pile."
    return None


def is_doomed(position: Position) -> bool:
    """Whether it is certain that the next redeal blocks pile 1, whichever cards are moved before it.

    Every position that can be reached without a redeal is looked at. If there are too many, the answer is no.
    """
    seen = {position}
    pending = [position]
    while pending:
        reached = pending.pop()
        redealt = reached.preview()
        if redealt is None or redealt.blocker is None or len(seen) > _MOST_POSITIONS:
            return False
        following = {reached.play(move) for move in reached.legal_moves() if not move.is_redeal}
        pending.extend(following - seen)
        seen |= following
    return True
