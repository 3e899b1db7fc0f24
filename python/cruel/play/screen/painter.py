"""Draws a scene on a canvas. The cards are drawn here, and what is around them in `frame.py`."""

import textwrap
from collections.abc import Mapping

from textual.geometry import Region, Size

from cruel import Card
from cruel.play.core.gestures import OnDeck, OnFoundation, OnPile, OnUnusedCard
from cruel.play.core.view import DECK, PILE_COUNT, PILE_KEYS, REDEAL, EditorView, Mark, Preview
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.cards import RISING, Sign, draw_back, draw_card
from cruel.play.screen.frame import Frame
from cruel.play.screen.geometry import SMALLEST_TERMINAL, SUIT_ORDER, Place
from cruel.play.screen.looks import Look
from cruel.play.screen.scene import Scene

#: The sign for each of the coach's marks. A "fresh" card gets only a colour.
_SIGNS_OF_MARKS: dict[Mark, Sign] = {
    "stuck": Sign.CROSS,
    "blocker": Sign.BLOCKER,
    "focus": Sign.FOCUS,
    "wins": Sign.WINS,
    "loses": Sign.CROSS,
}
# With this many rows or more in the preview, two rows show of each covered card.
_ROOMY_PREVIEW = 10
# With this many rows or fewer, one row shows of every card.
_CRAMPED_PREVIEW = 5


def paint_too_small(terminal: Size, look: Look) -> Canvas:
    canvas = Canvas(terminal.width, terminal.height, look.felt)
    text = (
        f"Terminal too small: {terminal.width}x{terminal.height}, "
        f"and the game needs {SMALLEST_TERMINAL.width}x{SMALLEST_TERMINAL.height}. "
        "Enlarge it, or press q and use --plain."
    )
    lines = textwrap.wrap(text, max(terminal.width - 2, 1))
    top = max((terminal.height - len(lines)) // 2, 0)
    for y, line in enumerate(lines, top):
        canvas.centre(y, line, look.text)
    return canvas


class Painter:
    """Lays a scene out once, and then paints as many frames of it as an animation needs."""

    def __init__(self, scene: Scene, terminal: Size) -> None:
        view = scene.view
        self.scene = scene
        self.frame = Frame(scene, terminal)
        self.geometry = self.frame.geometry
        self.places = self.geometry.places()
        self._view = view
        self._look = scene.look
        self._terminal = terminal
        self._preview = Preview.of(view.position) if view.shows_preview and view.position else None
        self._rising = self._preview.rising if self._preview else frozenset()
        self._move_signs = _signs_of_moves(scene)

    def has_same_cards_as(self, other: "Painter") -> bool:
        """Whether every card is in the same place in both scenes, and the same side up."""
        return self.places == other.places and self.scene.is_face_down == other.scene.is_face_down

    def paint(self, moving: Mapping[Card, Region], *, is_dragging: bool = False) -> Canvas:
        """Paints a frame. `moving` has the areas of the cards that are being dragged or are sliding."""
        canvas = Canvas(self._terminal.width, self._terminal.height, self._look.felt)
        self._draw_deck(canvas)
        self.frame.draw_counts(canvas)
        self._draw_pile_keys(canvas)
        if self.scene.is_face_down:
            for pile in range(PILE_COUNT):
                draw_back(canvas, self._look, self.geometry.slot(pile))
        else:
            self._draw_panel(canvas)
            self._draw_resting_cards(canvas, moving)
            self._draw_moving_cards(canvas, moving, self._look.held if is_dragging else self._look.face)
        self.frame.draw_over_cards(canvas)
        return canvas

    def _draw_deck(self, canvas: Canvas) -> None:
        look, position, area = self._look, self._view.position, self.geometry.deck
        middle_x, middle_y = area.x + area.width // 2, area.y + area.height // 2
        if position and position.preview() is None:
            canvas.box(area, look.slot)
            canvas.write(middle_x, middle_y, "✗", look.quiet)
        else:
            draw_back(canvas, look, area, "↻")
        if self.scene.cursor == DECK:
            canvas.write(middle_x - 1, middle_y, "[R]", look.accent, look.bar, "bold reverse")
        elif REDEAL in self._view.marked_moves:
            canvas.write(middle_x - 1, middle_y, "▸R◂", look.accent, look.bar, "bold reverse")
        canvas.claim(area, OnDeck())

    def _draw_pile_keys(self, canvas: Canvas) -> None:
        """Writes each pile's key above it. It is bright if a card there is marked movable, held or wanted."""
        look, geometry = self._look, self.geometry
        for pile, key in enumerate(PILE_KEYS):
            column = geometry.column(pile, geometry.keys_y, geometry.pile_height + 1)
            canvas.claim(_with_gap(column), OnPile(pile))
            x = column.x + column.width // 2
            if pile == self.scene.cursor:
                canvas.write(x - 1, column.y, f"[{key}]", look.accent, style="bold reverse")
            elif any(card in self._move_signs for card in self._view.piles[pile]):
                canvas.write(x, column.y, key, look.accent, style="bold")
            else:
                canvas.write(x, column.y, key, look.quiet)

    # The cards on the table

    def _draw_resting_cards(self, canvas: Canvas, moving: Mapping[Card, Region]) -> None:
        """Draws the cards that are not moving. One that a moving card will cover is drawn uncovered."""
        resting = {card: place for card, place in self.places.items() if card not in moving}
        # The cards come from the bottom up, so the last that is entered for a pile or a suit is on top.
        pile_tops = {place.pile: card for card, place in resting.items() if place.pile is not None}
        foundation_tops = {card.suit: card for card, place in resting.items() if place.pile is None}

        for pile in range(PILE_COUNT):
            if pile not in pile_tops:
                canvas.box(self.geometry.slot(pile), self._look.slot)
        for card in foundation_tops.values():
            area = resting[card].area
            self._draw_resting_card(canvas, card, Place(area, pile=None))
            canvas.claim(_with_gap(area), OnFoundation(card.suit))
        for card, place in resting.items():
            if place.pile is None:
                continue
            shown = self._uncovered(place) if card == pile_tops[place.pile] else place
            self._draw_resting_card(canvas, card, shown)
            canvas.claim(_with_gap(shown.area), OnPile(place.pile, card))

    def _uncovered(self, place: Place) -> Place:
        """A place as it is when no card lies on it."""
        if place.depth == 0:
            return place
        height = min(self.geometry.card.height, self.geometry.panel_y - place.area.y)
        return Place(place.area._replace(height=height), place.pile)

    def _draw_resting_card(self, canvas: Canvas, card: Card, place: Place) -> None:
        draw_card(
            canvas,
            self._look,
            card,
            place.area,
            self._paper_of(card, place),
            is_covered=place.depth > 0,
            sign=self._sign_of(card),
            is_rising=card in self._rising,
        )

    def _paper_of(self, card: Card, place: Place) -> str:
        """The colour of a card's background."""
        look, move_sign = self._look, self._move_signs.get(card)
        if move_sign is Sign.HELD:
            return look.held
        if move_sign is Sign.WANTED:
            return look.wanted
        match self._view.marks.get(card):
            case "blocker":
                return look.blocker
            case "stuck" | "loses":
                return look.stuck
            case "focus":
                return look.wanted
            case "fresh" | "wins":
                return look.fresh
        if place.depth == 0:
            return look.face
        # A card that shows only one row has no edge, so such cards are told apart by their shade.
        if place.area.height == 1 and place.depth % 2 == 0:
            return look.covered.dark
        return look.covered.light

    def _sign_of(self, card: Card) -> Sign | None:
        """A card has room for one sign, so this chooses between the sign of its move and the coach's mark."""
        move_sign, mark = self._move_signs.get(card), self._view.marks.get(card)
        if mark is None or mark not in _SIGNS_OF_MARKS:
            return move_sign
        if move_sign in (Sign.HELD, Sign.WANTED) and mark not in ("wins", "loses"):
            return move_sign
        return _SIGNS_OF_MARKS[mark]

    def _draw_moving_cards(self, canvas: Canvas, moving: Mapping[Card, Region], paper: str) -> None:
        # A card lower on the screen is drawn over one higher up, as in a pile.
        for card in sorted(moving, key=lambda card: moving[card].y):
            whole_card = moving[card]._replace(height=self.geometry.card.height)
            draw_card(canvas, self._look, card, whole_card, paper)

    # The panel below the piles

    def _draw_panel(self, canvas: Canvas) -> None:
        if self._view.editor:
            self._draw_unused_cards(canvas, self._view.editor)
        elif self.geometry.panel_height > 0:
            self._draw_preview(canvas)

    def _draw_caption(self, canvas: Canvas, text: str) -> None:
        geometry = self.geometry
        canvas.write(geometry.left, geometry.panel_y, "─" * geometry.width, self._look.slot)
        canvas.write(geometry.left + 2, geometry.panel_y, f" {text} ", self._look.quiet)

    def _draw_preview(self, canvas: Canvas) -> None:
        look, geometry, preview = self._look, self.geometry, self._preview
        if preview is None:
            self._draw_caption(canvas, "No more redeals")
            return
        if preview.piles == self._view.piles:
            self._draw_caption(canvas, "A redeal would change nothing")
        else:
            self._draw_caption(
                canvas, f"After a redeal: {RISING} comes to the top, {Sign.MOVABLE} could then move"
            )

        rows = geometry.panel_height - 1
        if rows == 0:
            return
        covered_height = 2 if rows >= _ROOMY_PREVIEW else 1
        free_height = 1
        if rows > _CRAMPED_PREVIEW:
            # The free card gets the rows that remain after three covered cards and one blank row.
            free_height = min(rows - 3 * covered_height - 1, geometry.card.height)
        for index, pile in enumerate(preview.piles):
            y = geometry.panel_y + 1
            shown = pile[-rows:]
            for number, card in enumerate(shown, 1):
                depth = len(shown) - number
                is_covered = depth > 0
                draw_card(
                    canvas,
                    look,
                    card,
                    geometry.column(index, y, covered_height if is_covered else free_height),
                    look.faded.by_turns(depth - 1) if is_covered else look.face,
                    is_covered=is_covered,
                    sign=Sign.MOVABLE if card in preview.movable else None,
                    is_rising=card in preview.rising,
                )
                y += covered_height

    def _draw_unused_cards(self, canvas: Canvas, editor: EditorView) -> None:
        """Draws a row for each suit, from its 2 under the first pile to its king under the last."""
        geometry = self.geometry
        self._draw_caption(canvas, "Unused: click a card, or type it, as 7h")
        for card in editor.unused:
            row = SUIT_ORDER.index(card.suit)
            if row + 1 < geometry.panel_height:
                area = geometry.column(card.rank - 2, geometry.panel_y + 1 + row, height=1)
                draw_card(canvas, self._look, card, area, self._look.faded.by_turns(row))
                canvas.claim(area, OnUnusedCard(card))


def _signs_of_moves(scene: Scene) -> dict[Card, Sign]:
    """The signs of the cards that can move, of the held or suggested card, and of where that would go."""
    view = scene.view
    signs = {}
    if scene.marks_movable:
        signs = {move.card: Sign.MOVABLE for move in view.moves if move.card}
    foundation_tops = {top.suit: top for top in view.foundations}
    for move in view.marked_moves:
        if move.card:
            signs[move.card] = Sign.HELD
            signs[move.target or foundation_tops[move.card.suit]] = Sign.WANTED
    return signs


def _with_gap(area: Region) -> Region:
    """An area and the column to its right, so that a click just beside a card still hits it."""
    return area._replace(width=area.width + 1)
