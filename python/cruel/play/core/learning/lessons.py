"""What the lessons say. They teach the method of `docs/method.md`, under the usual rules."""

import msgspec

import cruel
from cruel import Card, Move, Position


class Step(msgspec.Struct, frozen=True):
    text: str
    #: The move that the player must make. A step without one is only read.
    move: Move | None
    #: The cards that are pointed out.
    cards: tuple[Card, ...]
    #: A deal's number or a layout. With None, the step goes on from where the last one ended.
    table: int | str | None


class Lesson(msgspec.Struct, frozen=True):
    #: The name is stored with the player's progress, so it must never change. Earlier releases stored
    #: "row", "shifts", "right", "first_pile" and "not_home" for other lessons, so those cannot be used.
    name: str
    title: str
    steps: tuple[Step, ...]
    #: The number of the last rule of the method that the player knows after it. It is 0 before rule 1.
    last_rule: int = 0
    shows_preview: bool = True

    def positions(self) -> list[Position]:
        """The position in which each step begins."""
        positions = []
        for step in self.steps:
            if isinstance(step.table, int):
                position = cruel.deal(step.table)
            elif step.table:
                position = Position.parse(step.table)
            positions.append(position)
            if step.move:
                position = position.play(step.move)
        return positions


def _step(text: str, *, table: int | str | None = None, move: str = "", cards: str = "") -> Step:
    return Step(text, Move(move) if move else None, tuple(map(Card, cards.split())), table)


_MOVES = (
    _step(
        "The aim is to send every card home, onto its ace, in order. Only a pile's free card can move: "
        "the one that nothing covers. Send the 2S home.",
        table=42,
        move="2S-F",
        cards="2S",
    ),
    _step(
        "A free card can also go on the next higher card of its suit. That uncovers what lay beneath. "
        "Put the 4H on the 5H.",
        move="4H-5H",
        cards="4H 5H",
    ),
    _step(
        "The 2C has two moves, so the game will ask where it goes: home, or onto the 3C. Send it home.",
        move="2C-F",
        cards="2C",
    ),
    _step(
        "You may redeal at any time, unless that would change nothing. It deals the same cards out in fours "
        "again, and so frees others. Redeal now.",
        move="R",
    ),
    _step("Those are all the moves. The redeal never shuffles, so you can plan it. That is the whole game."),
)
_ROW = (
    _step(
        "Read the piles as one row, from the buried card of pile 1: 6C 5C KH QH 8C and so on. A redeal cuts "
        "the row into fours, so every fourth card comes up. The preview shows you the result in advance.",
        table="6C 5C KH QH / 8C 7C JC TC 9C / KC QC / 9S KS QS JS TS",
        cards="QH TC 9S TS",
    ),
    _step(
        "A card is ready if it can move now, or could move straight after a redeal. The QH can go home now, "
        "and the preview shows that the 9S could, so both are ready. Redeal, to bring up the 9S.",
        move="R",
        cards="QH 9S",
    ),
    _step("There it is. Send the 9S home, and watch the preview.", move="9S-F", cards="9S"),
    _step(
        "The cards after the 9S have shifted along the row, so now the KS would come up. That is how one "
        "move changes which cards are ready.",
        cards="KS",
    ),
    _step(
        "The TS can go on the JS. But the TS already follows the JS in the row, so the preview would stay "
        "the same. Such a move is idle. Do not count an idle move at all, on the table or in the preview.",
        table="KH QH / KS 9S QS JS / TS",
        cards="TS JS",
    ),
    _step(
        "Five rules will choose your move. List your moves, the redeal too, and apply the rules in order. "
        "Each rule keeps the moves that do best by it, and drops the rest from your list. If all do equally "
        "well or badly, it keeps them all."
    ),
)
_DEAD_ENDS = (
    _step(
        "Rule 1: drop a move that blocks pile 1 at once. No redeal changes its first four cards, so a king "
        "among them over a lower card of its suit can never leave. A redeal would put the KC on the TC. Play "
        "the other move.",
        table="TH TD TC / KC QC JC 9D / 8D KH QH JH / KD QD JD",
        move="TC-F",
        cards="KC TC",
    ),
    _step("The TC is safe, and the KC will cover no lower club."),
    _step(
        "A card that is not a king blocks pile 1 if it lies over two cards: a lower card of its suit, and "
        "the card that it could go on. A redeal would put the 8C over both the 6C and the 9C. Avoid that.",
        table="9C 4S 6C / 8C 7C KC QC / JC TC 7S 6S / 5S KS QS JS / TS 9S 8S",
        move="6C-F",
        cards="8C 6C 9C",
    ),
    _step("The 6C is out of the way."),
    _step(
        "Rule 1 also drops a move that leaves no card ready. Here a redeal would cover the 4S, and nothing "
        "could move again. Play the other move.",
        table="QC KS / 6S 5S 4S / KC QS JS TS / 9S 8S 7S",
        move="4S-F",
        cards="4S",
    ),
    _step("So rule 1 is: avoid dead ends. Do not block pile 1, and always leave a card ready."),
)
_FIRST_PILE = (
    _step(
        "Rule 2 looks one step further: drop a move if the redeal after it would block pile 1. Sending the "
        "4H home leaves only three cards there, so a redeal would add the KH, over the 5H. Play the other "
        "move.",
        table="8H JC 5H 4H / KH KS 8C 7C / QH KC QC TC / 9C 7H 6H JH / TH 9H",
        move="7C-F",
        cards="KH 5H",
    ),
    _step("Pile 1 still has four cards, so a redeal adds none to it."),
    _step(
        "Now you choose. Look ahead at each move, and see what it would bring into pile 1.",
        table="6D 8C KH / TD KC QC JC / TC 9C KD QD JD / 9D 8D 7D",
        move="R",
    ),
    _step(
        "With the KH home, a redeal would have put the KC over the 8C. So rule 2 is: guard pile 1. Going "
        "home is not always safe.",
        cards="KC 8C",
    ),
)
_SPOILING = (
    _step(
        "If a move makes another card stop being ready, it spoils that card. Rule 3: keep the moves that "
        "spoil the fewest. The 6D is ready, and putting the 5D on it would spoil it. Play the other move.",
        table="9C JS TS 5D / 4D KS QS 6D / 9H 8H KH QH / JH TH KD QD / JD 9S QC JC / TC KC TD 9D / 8D 7D",
        move="6D-7D",
        cards="5D 6D",
    ),
    _step("That spoilt nothing: the 5D can still go on the 6D.", cards="5D 6D"),
    _step(
        "Most spoilt cards are in the preview. A redeal would let the 6C go home, but moving the JH would "
        "shift it away. Choose the move that spoils nothing.",
        table="8H KC 9D JH / JD KD QD / TD JC 8C 7C / 6C QC TC 9C / KS QS TH 9H / KH QH",
        move="R",
        cards="6C",
    ),
    _step("The 6C is free, and the JH still has its move. You have kept both.", cards="6C JH"),
    _step(
        "The redeal can spoil a card too, by covering it. Choose the move that spoils nothing.",
        table="9C TD 9D / JD 4D KC QC / JC TC KS / 8D 7D 6D 5D / KD QD",
        move="KS-F",
    ),
    _step(
        "A redeal would have buried the KS. So rule 3 is: spoil the fewest cards. Most lost games are lost "
        "by spoiling one."
    ),
)
_NEW_CARD = (
    _step(
        "Rule 4: of the moves that are left, keep those that make a new card ready, now or in the preview. "
        "One new card is as good as several. Neither move here spoils a card. Find the one that adds any.",
        table="5D 2S 9S QS / JD 6S 8S 7S / 5S 4S 3S KH / TD 9D 8D 7D / 6D JS TS KS / KD QD",
        move="QS-KS",
    ),
    _step(
        "The TD and the JD can now move in the preview. Sending the KH home would have added nothing.",
        cards="TD JD",
    ),
    _step(
        "Once more. Which move makes a new card ready?",
        table="KC JC 8C KS QS / QC 6S KH / TC 9C JS TS / 9S 8S 7S",
        move="KH-F",
    ),
    _step(
        "The 6S is ready, and was not before. A redeal adds no card, since those in the preview are ready "
        "already. So rule 4 is: make a new card ready.",
        cards="6S",
    ),
)
_RIGHT = (
    _step(
        "Rule 5 settles what is left. If the redeal is still in your list, redeal. Here neither move spoils "
        "a card or makes one ready, so save the 7H for later.",
        table="6H 4H 8S 7H / KD QD KH QH / JH TH 9H 8H / TC 9C KC / 9S 7S 6S 5S / 4S QC JC 5H / KS QS JS TS",
        move="R",
        cards="7H",
    ),
    _step("The 7H still has its move.", cards="7H"),
    _step(
        "If an earlier rule has dropped the redeal, or there is none, play the remaining move whose card is "
        "furthest to the right. The TH and the 9C tie on the first four rules. Choose.",
        table="7C JH TS TC / KH QH TD TH / KC QC JC 9C / 8C KD QD JD / KS QS JS",
        move="9C-TC",
        cards="TH 9C",
    ),
    _step("The 9C was in pile 3, and the TH only in pile 2."),
    _step(
        "If that card still has two moves in your list, send it home. The JS can go home or onto the QS, and "
        "the two tie.",
        table="KD 7H KS QS / QD JD TD KH / QH JH TH 9H / 8H JS",
        move="JS-F",
        cards="JS",
    ),
    _step("So rule 5 is: redeal, or work from the right."),
)

_WHOLE_DEAL_NUMBER = 3897
#: The method's moves in that deal, up to the point where every card can go straight home.
_WHOLE_DEAL_MOVES = (
    "2H-F 2D-F R 2S-F QH-KH R 6S-7S 2C-F 3S-F 4C-5C JC-QC 5S-6S 6C-7C R JS-QS 4H-5H 8D-9D QD-KD 5C-6C "
    "7D-8D 3D-F 4D-F R 4S-F 3H-F 4H-F 8S-9S 8C-9C 9D-TD"
)
_ALL_RULES = (
    "1 Avoid dead ends. 2 Guard pile 1. 3 Spoil the fewest cards. 4 Make a new card ready. "
    "5 Redeal, or work from the right."
)
#: The layout of a game that is won.
_NO_CARDS = "-"
_WHOLE_DEAL = (
    _step(
        "Now win a whole deal by the method. If you try another move, you are told which rule drops it.",
        table=_WHOLE_DEAL_NUMBER,
    ),
    *(_step(f"Your move. {_ALL_RULES}", move=move) for move in _WHOLE_DEAL_MOVES.split()),
    _step("Every card can now go straight home."),
    _step(
        "Won! The method wins about three deals in ten. When you lose, your mistake comes back as a puzzle.",
        table=_NO_CARDS,
    ),
)

LESSONS = (
    Lesson("moves", "The moves", _MOVES, shows_preview=False),
    Lesson("ready", "The preview", _ROW),
    Lesson("dead_ends", "Rule 1, avoid dead ends", _DEAD_ENDS, last_rule=1),
    Lesson("guard", "Rule 2, guard pile 1", _FIRST_PILE, last_rule=2),
    Lesson("spoiling", "Rule 3, spoil the fewest", _SPOILING, last_rule=3),
    Lesson("new_card", "Rule 4, make a card ready", _NEW_CARD, last_rule=4),
    Lesson("rightmost", "Rule 5, work from the right", _RIGHT, last_rule=5),
    Lesson("whole_deal", "A whole deal", _WHOLE_DEAL, last_rule=5),
)


def first_unfinished(finished_names: tuple[str, ...]) -> int | None:
    """The number of the first lesson that the player has not finished. Lessons are numbered from 1."""
    unfinished = (number for number, lesson in enumerate(LESSONS, 1) if lesson.name not in finished_names)
    return next(unfinished, None)


def lesson_on_rule(rule: int) -> int:
    """The number of the lesson that teaches a rule of the method."""
    return next(number for number, lesson in enumerate(LESSONS, 1) if lesson.last_rule == rule)
