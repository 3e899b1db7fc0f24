"""What the next redeal would give, now or after a move. It uses only what the player could see anyway."""

from collections.abc import Mapping

import msgspec

from cruel import Card, Move, Position
from cruel.play.core import words
from cruel.play.core.learning.method import look_at, why_passed_over
from cruel.play.core.view import Mark, Message, Piles, Tone, free_cards, movable_cards

#: The marks of the table that the preview shows too. The others are about the table's own moves.
_SHARED_MARKS: tuple[Mark, ...] = ("stuck", "blocker", "focus", "spoilt")
# A caption has one line, so more cards than this are counted and not named.
_MOST_CARDS_NAMED = 3


class Preview(msgspec.Struct, frozen=True):
    """What the next redeal would give."""

    piles: Piles
    #: The cards that would come up.
    rising: frozenset[Card]
    #: The cards that could then move.
    movable: frozenset[Card]
    #: If the redeal would block pile 1, the card that would block it and the card under that.
    marks: dict[Card, Mark]
    caption: Message

    @classmethod
    def of(cls, position: Position) -> "Preview | None":
        """None if there will be no other redeal."""
        after = position.preview()
        if after is None:
            return None
        marks: dict[Card, Mark] = {}
        caption = Message("After a redeal")
        if after.piles == position.piles:
            caption = Message("A redeal would change nothing")
        elif after.blocker and not position.blocker:
            blocker, covered = after.blocker
            marks = {blocker: "blocker", covered: "stuck"}
            caption = Message(f"A redeal would block pile 1: {blocker} over {covered}", "bad")
        return cls(
            after.piles, free_cards(after) - free_cards(position), movable_cards(after), marks, caption
        )

    def marks_beside(self, table_marks: Mapping[Card, Mark]) -> dict[Card, Mark]:
        """The marks to draw in the preview: its own, and those of the table that make sense there."""
        return {card: mark for card, mark in table_marks.items() if mark in _SHARED_MARKS} | self.marks


class MovePreview(msgspec.Struct, frozen=True):
    """What the player is shown on looking ahead at a move."""

    #: The position whose preview is drawn. For a card's move, that is the position after it.
    previewed: Position
    #: The ready cards that the move would spoil.
    spoilt: tuple[Card, ...]
    caption: Message

    @classmethod
    def of(cls, position: Position, move: Move) -> "MovePreview":
        after = position.play(move)
        previewed = position if move.is_redeal else after
        name = words.capitalised(words.spoken(move))
        look = look_at(position, move)
        if look is None:
            return cls(previewed, (), Message(why_passed_over(position, move)))

        danger = _danger_in(after, has_ready_card=bool(look.ready)) if not position.blocker else None
        effects = [danger] if danger else []
        if look.spoilt:
            effects.append(f"spoils {_cards_in_brief(look.spoilt)}")
        elif not danger:
            effects.append("spoils nothing")
        if look.gained and not danger:
            gained = str(look.gained[0]) if len(look.gained) == 1 else f"{len(look.gained)} cards"
            effects.append(f"makes {gained} ready")
        tone: Tone = "bad" if danger or look.spoilt else "good"
        return cls(previewed, look.spoilt, Message(f"{name} {'; '.join(effects)}", tone))


def _danger_in(position: Position, *, has_ready_card: bool) -> str | None:
    """What the first two rules of the method hold against the move that led to a position."""
    redealt = position.preview()
    if position.blocker:
        return "blocks pile 1"
    if not has_ready_card and not position.is_won:
        return "leaves no card ready"
    if redealt and redealt.blocker:
        return "lets a redeal block pile 1"
    return None


def _cards_in_brief(cards: tuple[Card, ...]) -> str:
    return words.listed(cards) if len(cards) <= _MOST_CARDS_NAMED else f"{len(cards)} cards"
