"""The lessons. Each is played under the usual rules, on a deal or on a position from a game that was won."""

from typing import NamedTuple

import cruel


class Step(NamedTuple):
    """What is said, the move that is wanted (none at the end), and the cards to look at."""

    text: str
    move: str = ""
    cards: str = ""


class Lesson(NamedTuple):
    """Its `name` is stored with the player's progress, so it never changes."""

    name: str
    title: str
    target: int | str
    steps: tuple[Step, ...]
    shows_preview: bool = True

    def start(self) -> cruel.Position:
        return cruel.deal(self.target) if isinstance(self.target, int) else cruel.Position.parse(self.target)


_MOVES = (
    Step(
        "The aim is to send every card home, onto its ace, in order. Only the free card at the end of a "
        "pile can move. Send the 2S home.",
        "2S-F",
        "2S",
    ),
    Step(
        "A free card can also go on the next higher card of its suit. That uncovers what lay beneath. "
        "Put the 4H on the 5H.",
        "4H-5H",
        "4H 5H",
    ),
    Step("The 2C has a choice: home, or onto the 3C. Take it, and send it home.", "2C-F", "2C"),
    Step(
        "You may redeal whenever you like. It deals the same cards out in fours again, and so brings "
        "others to the top. Redeal now.",
        "R",
    ),
    Step("Those are all the moves. The redeal never shuffles, so you can plan it. That is the whole game."),
)
_ROW = (
    Step(
        "Read the piles as one row, from the first card of the first pile: KS QS QC 7S KC KD... A redeal "
        "cuts it into fours, so every fourth card comes up. Redeal.",
        "R",
        "7S QH 8S",
    ),
    Step("The 7S was fourth in the row, so now it is free. Send it home.", "7S-F", "7S"),
    Step(
        "Now the KC is fourth, and the JS eighth. The preview below shows the next cut. Send the 8S home.",
        "8S-F",
        "KC JS",
    ),
    Step("To see what a redeal will bring up, count along the row in fours, or open the preview."),
)
_SHIFTS = (
    Step(
        "Every pile has four, so a redeal would change nothing. Send the 2H home from pile 9.", "2H-F", "2H"
    ),
    Step(
        "A card that leaves the row shifts all that follow it by one. The first cards of piles 10 to 12 "
        "will come up, and piles 1 to 8 stay. Redeal.",
        "R",
        "TH 9H 8D",
    ),
    Step(
        "A build keeps its card in the row, and only moves it along. Put the QC on the KC.", "QC-KC", "QC KC"
    ),
    Step(
        "So it shifts only the cards between its two piles, 3 and 6. Three come up there, and the piles on "
        "either side stay as they are. Redeal.",
        "R",
        "3D 2D 2S",
    ),
    Step("Going home stirs all that lies to the right. A build stirs only the stretch that it crosses."),
)
_RIGHT = (
    Step(
        "The JS and the 7D can both go home. A move on the left shifts the whole row, and may bury the "
        "other. Play the one on the right.",
        "7D-F",
        "JS 7D",
    ),
    Step("The preview shows that the JS stays free: nothing before it has moved. Redeal.", "R", "JS"),
    Step(
        "The JS is still there, and the JD has come up. Keep the JS, and put the TD on the JD.",
        "TD-JD",
        "TD JD",
    ),
    Step("Redeal again.", "R"),
    Step(
        "Work from the right. A move on the left is a redeal in the bank: keep it until you need it.",
        "",
        "JS",
    ),
)
_FIRST_PILE = (
    Step(
        "No redeal digs into pile 1, as nothing comes before it. It is one card short, so a redeal would "
        "drop the KD on the 8D for ever. Save the 8D.",
        "8D-F",
        "8D KD",
    ),
    Step("Now the KD will cover no diamond. It is safe to redeal.", "R", "KD"),
    Step("Before each redeal, look at what lands in pile 1. A king over its own suit there ends the game."),
)
_NOT_HOME = (
    Step(
        "The 7D can go home, but see what would then drop into pile 1: the KH, over the TH. "
        "Find the other move.",
        "9D-TD",
        "KH TH",
    ),
    Step("Pile 1 is still full, so nothing drops into it. Redeal.", "R", "8D"),
    Step(
        "The 8D has come up, so more can follow before the next redeal. Now send the 7D home.", "7D-F", "7D"
    ),
    Step("Going home shifts the row like any other move. Look at the preview first."),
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
