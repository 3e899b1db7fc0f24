"""Where everything lies, for a terminal of any size."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cruel import Card, Position

PILES = 12
SMALLEST = Size(72, 22)
_USUAL_ROWS = 12
_DEALT = 4
# A card's size, and the rows that a terminal needs for it.
_CARDS = ((Size(13, 9), 50), (Size(11, 7), 40), (Size(9, 7), 36), (Size(7, 5), 29), (Size(5, 3), 0))


class Place(NamedTuple):
    """The part of a card that shows. `pile` is None at home, and `depth` counts the cards on top."""

    area: Region
    pile: int | None
    depth: int = 0


class Geometry:
    """From the top: a header, deck and foundations, the piles' keys, piles, preview, message, key bar.

    When a tall pile needs the rows, the foundations give up theirs first, and then the preview.
    """

    def __init__(self, size: Size, position: Position, *, preview: bool) -> None:
        self.card = next(
            card for card, rows in _CARDS if size.height >= rows and size.width >= PILES * (card.width + 1)
        )
        gap = min(size.width // PILES - self.card.width, 1 + self.card.width // 4)
        self._pitch = self.card.width + gap
        self.width = PILES * self._pitch - gap
        self.left = (size.width - self.width) // 2
        self._position = position

        air = int(self.card.height > 3)
        self.message_y = size.height - 2 - air
        tallest = max(map(len, position.piles))
        wanted = (1 + _DEALT + air) * preview
        self.top_y, self.top_height = 2, self.card.height
        self.keys_y = self.top_y + self.top_height + air
        if self.keys_y + 1 + tallest + wanted > self.message_y:
            self.top_y, self.top_height, self.keys_y = 1, 1, 2
        self.piles_y = self.keys_y + 1
        room = self.message_y - self.piles_y
        self.preview_height = min(wanted, room - tallest)
        self.pile_height = min(room - self.preview_height, max(tallest, _USUAL_ROWS) + self.card.height)
        self.preview_y = self.piles_y + self.pile_height

    def column(self, pile: int, y: int, height: int) -> Region:
        return Region(self.left + pile * self._pitch, y, self.card.width, height)

    @property
    def deck(self) -> Region:
        return self.column(0, self.top_y, self.top_height)

    def foundation(self, suit: str) -> Region:
        return self.column(PILES - 4 + "CDHS".index(suit), self.top_y, self.top_height)

    def places(self) -> dict[Card, Place]:
        """All 52 cards, each after those that lie under it."""
        places = {}
        for top in self._position.foundations:
            area = self.foundation(top.suit)
            for rank, letter in enumerate("A23456789TJQK"[: top.rank], 1):
                places[Card(letter + top.suit)] = Place(area, None, top.rank - rank)
        for index, pile in enumerate(self._position.piles):
            y, spare = self.piles_y, self.pile_height - (len(pile) - 1) - self.card.height
            for depth, card in zip(reversed(range(len(pile))), pile, strict=True):
                # Spare rows go to the cards nearest the top, one each.
                height = 1 + (depth <= spare) if depth else self.card.height + min(spare, 0)
                places[card] = Place(self.column(index, y, height), index, depth)
                y += height
        return places
