"""What the lessons say. Each is played under the usual rules, on a deal or on a position from a won game."""

import msgspec

import cruel
from cruel import Card, Move


class Step(msgspec.Struct, frozen=True):
    text: str
    #: The move that the player must make. A lesson's last step has none.
    move: Move | None
    #: The cards that are pointed out.
    cards: tuple[Card, ...]


class Lesson(msgspec.Struct, frozen=True):
    #: The name is stored with the player's progress, so it must never change.
    name: str
    title: str
    #: A deal's number, or a layout.
    table: int | str
    steps: tuple[Step, ...]
    shows_preview: bool = True

    def start(self) -> cruel.Position:
        if isinstance(self.table, int):
            return cruel.deal(self.table)
        return cruel.Position.parse(self.table)


def _step(text: str, *, move: str = "", cards: str = "") -> Step:
    return Step(text, Move(move) if move else None, tuple(map(Card, cards.split())))


_MOVES = (
    _step(
        "The aim is to send every card home, onto its ace, in order. Only the free card at the end of a "
        "pile can move. Send the 2S home.",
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
        "The 2C has a choice: home, or onto the 3C. Take it, and send it home.",
        move="2C-F",
        cards="2C",
    ),
    _step(
        "You may redeal whenever you like. It deals the same cards out in fours again, and so brings "
        "others to the top. Redeal now.",
        move="R",
    ),
    _step("Those are all the moves. The redeal never shuffles, so you can plan it. That is the whole game."),
)
_ROW = (
    _step(
        "Read the piles as one row, from the first card of the first pile: KS QS QC 7S KC KD... A redeal "
        "cuts it into fours, so every fourth card comes up. Redeal.",
        move="R",
        cards="7S QH 8S",
    ),
    _step(
        "The 7S was fourth in the row, so now it is free. Send it home.",
        move="7S-F",
        cards="7S",
    ),
    _step(
        "Now the KC is fourth, and the JS eighth. The preview below shows the next cut. Send the 8S home.",
        move="8S-F",
        cards="KC JS",
    ),
    _step("To see what a redeal will bring up, count along the row in fours, or open the preview."),
)
_SHIFTS = (
    _step(
        "Every pile has four, so a redeal would change nothing. Send the 2H home from pile 9.",
        move="2H-F",
        cards="2H",
    ),
    _step(
        "A card that leaves the row shifts all that follow it by one. The first cards of piles 10 to 12 "
        "will come up, and piles 1 to 8 stay. Redeal.",
        move="R",
        cards="TH 9H 8D",
    ),
    _step(
        "A build keeps its card in the row, and only moves it along. Put the QC on the KC.",
        move="QC-KC",
        cards="QC KC",
    ),
    _step(
        "So it shifts only the cards between its two piles, 3 and 6. Three come up there, and the piles on "
        "either side stay as they are. Redeal.",
        move="R",
        cards="3D 2D 2S",
    ),
    _step("Going home stirs all that lies to the right. A build stirs only the stretch that it crosses."),
)
_RIGHT = (
    _step(
        "The JS and the 7D can both go home. A move on the left shifts the whole row, and may bury the "
        "other. Play the one on the right.",
        move="7D-F",
        cards="JS 7D",
    ),
    _step(
        "The preview shows that the JS stays free: nothing before it has moved. Redeal.",
        move="R",
        cards="JS",
    ),
    _step(
        "The JS is still there, and the JD has come up. Keep the JS, and put the TD on the JD.",
        move="TD-JD",
        cards="TD JD",
    ),
    _step("Redeal again.", move="R"),
    _step(
        "Work from the right. A move on the left is a redeal in the bank: keep it until you need it.",
        cards="JS",
    ),
)
_FIRST_PILE = (
    _step(
        "No redeal digs into pile 1, as nothing comes before it. It is one card short, so a redeal would "
        "drop the KD on the 8D for ever. Save the 8D.",
        move="8D-F",
        cards="8D KD",
    ),
    _step(
        "Now the KD will cover no diamond. It is safe to redeal.",
        move="R",
        cards="KD",
    ),
    _step("Before each redeal, look at what lands in pile 1. A king over its own suit there ends the game."),
)
_NOT_HOME = (
    _step(
        "The 7D can go home, but see what would then drop into pile 1: the KH, over the TH. "
        "Find the other move.",
        move="9D-TD",
        cards="KH TH",
    ),
    _step(
        "Pile 1 is still full, so nothing drops into it. Redeal.",
        move="R",
        cards="8D",
    ),
    _step(
        "The 8D has come up, so more can follow before the next redeal. Now send the 7D home.",
        move="7D-F",
        cards="7D",
    ),
    _step("Going home shifts the row like any other move. Look at the preview first."),
)

LESSONS = (
    Lesson("moves", "The moves", 42, _MOVES, shows_preview=False),
    Lesson(
        "row",
        "One row, cut into fours",
        "- / - / KS QS / QC 7S KC / - / KD KH QH JS TS / - / - / - / 9S 8S",
        _ROW,
    ),
    Lesson("shifts", "What a move shifts", 2587, _SHIFTS),
    Lesson(
        "right",
        "Work from the right",
        "6H KS QS JS / 5H KH 8D TD / 9D KD QD 7D / JD QH JH TH / 9H 8H 7H",
        _RIGHT,
    ),
    Lesson("first_pile", "Guard the first pile", "TS KH 8D / KD QD JD TD / 9D QS JS / KS", _FIRST_PILE),
    Lesson("not_home", "When not to go home", "TH 9H JD 7D / KH QH JH 9D / 8D KD QD KS / QS TD", _NOT_HOME),
)
