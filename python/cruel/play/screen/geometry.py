"""Where everything lies, for a terminal of any size."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cruel import Card
from cruel.play.core.view import View

PILES = 12
SMALLEST = Size(72, 22)
_USUAL_ROWS = 12
_DEALT = 4
# A card's size, and the rows that a terminal needs for it.
_CARDS = (
    (Size(13, 9), 50),
    (Size(11, 7), 40),
    (Size(9, 7), 36),
    (Size(7, 7), 36),
    (Size(7, 5), 29),
    (Size(5, 3), 0),
)


class Place(NamedTuple):
    """The part of a card that shows. `pile` is None at home, and `depth` counts the cards on top."""

    area: Region
    pile: int | None
    depth: int = 0


class Geometry:
    """From the top: a header, deck and foundations, the piles' keys, piles, preview, words, key bar.

    The editor has its unused cards in place of the preview.

    When a tall pile needs the rows, the foundations give up theirs first, and then the preview.
    """

    def __init__(self, size: Size, view: View, *, word_rows: int) -> None:
        # A column stays clear at each side.
        fitting = (
            card for card, rows in _CARDS if size.height >= rows and size.width > PILES * (card.width + 1)
        )
        self.card = next(fitting, _CARDS[-1][0])
        gap = max(min((size.width - 1) // PILES - self.card.width, 1 + self.card.width // 4), 1)
        self._pitch = self.card.width + gap
        self.width = PILES * self._pitch - gap
        self.left = (size.width - self.width) // 2
        self._view = view

        air = int(self.card.height > 3)
        tallest = max(map(len, view.piles))
        self.message_y = size.height - 2 - air
        # Two rows are kept for words, so that most of them move nothing.
        floor = self.message_y + 1 - max(word_rows, 2)
        wanted = (1 + _DEALT + air) * (view.shows_preview or view.mode == "editor")
        self.top_y, self.top_height = 2, self.card.height
        self.keys_y = self.top_y + self.top_height + air
        if self.keys_y + 1 + tallest + wanted > floor:
            self.top_y, self.top_height, self.keys_y = 1, 1, 2
        self.piles_y = self.keys_y + 1
        room = max(floor - self.piles_y, tallest)
        self.pile_height = min(max(room - wanted, tallest), max(tallest, _USUAL_ROWS) + self.card.height)
        self.preview_y = self.piles_y + self.pile_height
        self.preview_height = room - self.pile_height if wanted else 0

    def column(self, pile: int, y: int, height: int) -> Region:
        return Region(self.left + pile * self._pitch, y, self.card.width, height)

    @property
    def deck(self) -> Region:
        return self.column(0, self.top_y, self.top_height)

    def foundation(self, suit: str) -> Region:
        return self.column(PILES - 4 + "CDHS".index(suit), self.top_y, self.top_height)

    def places(self) -> dict[Card, Place]:
        """The cards, each after those that lie under it."""
        places = {}
        for top in self._view.foundations:
            area = self.foundation(top.suit)
            for rank, letter in enumerate("A23456789TJQK"[: top.rank], 1):
                places[Card(letter + top.suit)] = Place(area, None, top.rank - rank)
        for index, pile in enumerate(self._view.piles):
            y, spare = self.piles_y, self.pile_height - (len(pile) - 1) - self.card.height
            for depth, card in zip(reversed(range(len(pile))), pile, strict=True):
                # Spare rows go to the cards nearest the top, one each.
                height = 1 + (depth <= spare) if depth else self.card.height + min(spare, 0)
                places[card] = Place(self.column(index, y, height), index, depth)
                y += height
        return places
