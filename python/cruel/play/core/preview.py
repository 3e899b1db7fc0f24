"""What the next redeal would give, now or after a move. It uses only what the player could see anyway."""

from collections.abc import Mapping

import msgspec

from cruel import Card, Move, Position
from cruel.play.core import first_pile, words
from cruel.play.core.learning.method import look_at, why_passed_over
from cruel.play.core.view import Mark, Message, Piles, free_cards, movable_cards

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

        # Once pile 1 is blocked the game is lost, and no move can be blamed for a further danger.
        danger = None if position.blocker else _danger_in(after, ready=look.ready)
        if danger and look.spoilt:
            caption = Message(f"{name} {danger}; spoils {_cards_in_brief(look.spoilt)}", "bad")
        elif danger:
            caption = Message(f"{name} {danger}", "bad")
        elif look.spoilt:
            caption = Message(
                f"{name} spoils {_cards_in_brief(look.spoilt)}{_gain_clause(look.gained)}", "bad"
            )
        else:
            caption = Message(f"{name} spoils nothing{_gain_clause(look.gained)}", "good")
        return cls(previewed, look.spoilt, caption)


def _danger_in(after: Position, *, ready: tuple[Card, ...]) -> str | None:
    """What the first two rules of the method hold against a move, given the position `after` it."""
    if not ready and not after.is_won and not after.blocker:
        return "leaves no card ready"
    return first_pile.harm_shown_by(after)


def _gain_clause(gained: tuple[Card, ...]) -> str:
    """The end of a caption, which says what a move makes ready. It is empty if that is nothing."""
    if not gained:
        return ""
    if len(gained) == 1:
        return f"; makes {gained[0]} ready"
    return f"; makes {len(gained)} cards ready"


def _cards_in_brief(cards: tuple[Card, ...]) -> str:
    return words.listed(cards) if len(cards) <= _MOST_CARDS_NAMED else f"{len(cards)} cards"
