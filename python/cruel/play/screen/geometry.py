"""Where everything lies, for a terminal of any size."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cruel import Card
from cruel.play.core.view import PILE_COUNT, View

SMALLEST_TERMINAL = Size(72, 22)
SUIT_ORDER = "CDHS"
_RANK_ORDER = "A23456789TJQK"
_DEALT_TO_A_PILE = 4
# The piles get rows for this many cards if there is room, so the preview below seldom has to move.
_ROOMY_PILE = 12
# The coach's words always get this many rows, so that a short message moves no card.
_LEAST_WORD_ROWS = 2


class _CardSize(NamedTuple):
    size: Size
    #: The rows that a terminal must have for cards of this size.
    terminal_rows: int


_LARGER_CARDS = (
    _CardSize(Size(13, 9), terminal_rows=50),
    _CardSize(Size(11, 7), terminal_rows=40),
    _CardSize(Size(9, 7), terminal_rows=36),
    _CardSize(Size(7, 7), terminal_rows=36),
    _CardSize(Size(7, 5), terminal_rows=29),
)
_SMALLEST_CARD = Size(5, 3)


class Place(NamedTuple):
    """Where a card lies."""

    #: The part of the card that shows.
    area: Region
    #: The index of its pile, or None if it is on a foundation.
    pile: int | None
    #: How many cards lie on it.
    depth: int = 0


class Geometry:
    """The parts of the screen, from the top down:

    1. the header;
    2. the top row, which has the deck, the counts and the foundations;
    3. the keys of the piles, and then the piles;
    4. the panel, which has the preview or the editor's unused cards;
    5. the coach's words, and the key bar.

    When a tall pile needs more rows, the top row shrinks first, and then the panel.
    """

    def __init__(self, terminal: Size, view: View, *, word_rows: int) -> None:
        self._view = view
        self.card = _largest_card_for(terminal)

        spare_columns = (terminal.width - 1) // PILE_COUNT - self.card.width
        widest_gap = 1 + self.card.width // 4
        gap = max(min(spare_columns, widest_gap), 1)
        #: The distance from one pile's left edge to the next one's.
        self._pitch = self.card.width + gap
        #: The width of the twelve piles together, and the column where they begin.
        self.width = PILE_COUNT * self._pitch - gap
        self.left = (terminal.width - self.width) // 2

        # A terminal that has room for larger cards also gets a blank row between its parts.
        margin = 0 if self.card == _SMALLEST_CARD else 1
        #: The row of the last line of the coach's words.
        self.message_y = terminal.height - 2 - margin
        words_y = self.message_y + 1 - max(word_rows, _LEAST_WORD_ROWS)
        has_panel = view.shows_preview or view.editor is not None
        # The panel wants a row for its caption, and one for each card of a pile.
        panel_rows = 1 + _DEALT_TO_A_PILE + margin if has_panel else 0
        tallest = max(map(len, view.piles))

        # The top row is full height if everything fits, and otherwise it shrinks to a single line.
        self._top_y = 2
        self._top_height = self.card.height
        self.keys_y = self._top_y + self._top_height + margin
        if self.keys_y + 1 + tallest + panel_rows > words_y:
            self._top_y = 1
            self._top_height = 1
            self.keys_y = 2
        self.piles_y = self.keys_y + 1

        # The piles and the panel share the rows above the coach's words.
        shared_rows = max(words_y - self.piles_y, tallest)
        most_useful_rows = max(tallest, _ROOMY_PILE) + self.card.height
        self.pile_height = min(max(shared_rows - panel_rows, tallest), most_useful_rows)
        self.panel_y = self.piles_y + self.pile_height
        self.panel_height = shared_rows - self.pile_height if has_panel else 0

    def column(self, pile: int, y: int, height: int) -> Region:
        """An area as wide as a card, in line with a pile."""
        return Region(self.left + pile * self._pitch, y, self.card.width, height)

    @property
    def deck(self) -> Region:
        return self.column(pile=0, y=self._top_y, height=self._top_height)

    def foundation(self, suit: str) -> Region:
        """The foundations stand above the last four piles."""
        pile = PILE_COUNT - len(SUIT_ORDER) + SUIT_ORDER.index(suit)
        return self.column(pile, self._top_y, self._top_height)

    def slot(self, pile: int) -> Region:
        """The outline that an empty pile leaves."""
        return self.column(pile, self.piles_y, self.card.height)

    def places(self) -> dict[Card, Place]:
        """The place of every card. Each comes after the cards that lie under it."""
        places = {}
        for top in self._view.foundations:
            area = self.foundation(top.suit)
            for rank, letter in enumerate(_RANK_ORDER[: top.rank], 1):
                places[Card(letter + top.suit)] = Place(area, pile=None, depth=top.rank - rank)
        for index, pile in enumerate(self._view.piles):
            y = self.piles_y
            for number, card in enumerate(pile, 1):
                depth = len(pile) - number
                height = self._rows_showing(depth, len(pile))
                places[card] = Place(self.column(index, y, height), index, depth)
                y += height
        return places

    def _rows_showing(self, depth: int, pile_length: int) -> int:
        """How many rows show of the card that has `depth` cards on it.

        A covered card needs one row, and the free card its whole height. If there are too few rows for
        that, the free card is cut short. Any spare rows go to the cards nearest the free one, one to each.
        """
        spare_rows = self.pile_height - (pile_length - 1) - self.card.height
        if depth == 0:
            return self.card.height + min(spare_rows, 0)
        return 2 if depth <= spare_rows else 1


def _largest_card_for(terminal: Size) -> Size:
    for card in _LARGER_CARDS:
        # There is at least one clear column between two piles, and at each side.
        if terminal.height >= card.terminal_rows and terminal.width > PILE_COUNT * (card.size.width + 1):
            return card.size
    return _SMALLEST_CARD
