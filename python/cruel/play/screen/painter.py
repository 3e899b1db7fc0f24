"""Draws a scene on a canvas. The cards are drawn here, and what is around them in `frame.py`."""

import textwrap
from collections.abc import Mapping

from textual.geometry import Region, Size

from cruel import Card
from cruel.play.core.gestures import OnDeck, OnFoundation, OnPile, OnUnusedCard
from cruel.play.core.preview import MovePreview, Preview
from cruel.play.core.view import DECK, PILE_COUNT, PILE_KEYS, REDEAL, EditorView, Mark, Message
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.cards import RISING, Sign, draw_back, draw_card
from cruel.play.screen.frame import Frame
from cruel.play.screen.geometry import SMALLEST_TERMINAL, SUIT_ORDER, Place
from cruel.play.screen.looks import Look, pretty
from cruel.play.screen.scene import Scene

#: The sign for each of the coach's marks. A "fresh" card gets only a colour.
_SIGNS_OF_MARKS: dict[Mark, Sign] = {
    "stuck": Sign.CROSS,
    "blocker": Sign.BLOCKER,
    "focus": Sign.FOCUS,
    "spoilt": Sign.SPOILT,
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
        self._marks = dict(view.marks)
        self._preview: Preview | None = None
        #: What the move that the player points at would do.
        self._move_preview: MovePreview | None = None
        if view.shows_preview and view.position:
            previewed = view.position
            if move := view.move_to_preview(scene.pointed_pile):
                self._move_preview = MovePreview.of(view.position, move)
                previewed = self._move_preview.previewed
                self._marks |= dict.fromkeys(self._move_preview.spoilt, "spoilt")
            self._preview = Preview.of(previewed)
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
        self._draw_pile_labels(canvas)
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
        has_redeal = position is None or position.preview() is not None
        if has_redeal:
            draw_back(canvas, look, area, "↻")
        else:
            canvas.box(area, look.slot)
            canvas.write(middle_x, middle_y, "✗", look.quiet)

        is_marked = REDEAL in self._view.marked_moves
        if self.scene.cursor == DECK:
            canvas.write(middle_x - 1, middle_y, "[R]", look.accent, look.bar, "bold reverse")
        elif is_marked:
            canvas.write(middle_x - 1, middle_y, "▸R◂", look.accent, look.bar, "bold reverse")
        # A deck that has shrunk to one row has no free row above it, so its label is written on it.
        if area.height > 1:
            canvas.write(area.x, area.y - 1, "Deck".center(area.width), look.quiet)
        elif has_redeal and not is_marked and self.scene.cursor != DECK:
            canvas.write(area.x, area.y, "Deck".center(area.width), look.back_pattern, look.back_paper)
        canvas.claim(area, OnDeck())

    def _draw_pile_labels(self, canvas: Canvas) -> None:
        """Writes each pile's number above it, and then its key in brackets if that is not the same.

        The number is bright if a card there is marked movable, held or wanted.
        """
        look, geometry = self._look, self.geometry
        for pile, key in enumerate(PILE_KEYS):
            column = geometry.column(pile, geometry.keys_y, geometry.pile_height + 1)
            canvas.claim(_with_gap(column), OnPile(pile))
            number = str(pile + 1)
            middle = column.x + column.width // 2
            if pile == self.scene.cursor:
                canvas.write(middle - 1, column.y, f"[{number}]", look.accent, style="bold reverse")
                continue
            key_label = "" if key == number else f"({key})"
            x = middle - len(number + key_label) // 2
            if any(card in self._move_signs for card in self._view.piles[pile]):
                x = canvas.write(x, column.y, number, look.accent, style="bold")
            else:
                x = canvas.write(x, column.y, number, look.quiet)
            canvas.write(x, column.y, key_label, look.quiet)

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
        return self._paper_of_mark(self._marks.get(card)) or self._plain_paper(place)

    def _paper_of_mark(self, mark: Mark | None) -> str | None:
        look = self._look
        match mark:
            case "blocker":
                return look.blocker
            case "stuck" | "loses" | "spoilt":
                return look.stuck
            case "focus":
                return look.wanted
            case "fresh" | "wins":
                return look.fresh
        return None

    def _plain_paper(self, place: Place) -> str:
        look = self._look
        if place.depth == 0:
            return look.face
        # A card that shows only one row has no edge, so such cards are told apart by their shade.
        if place.area.height == 1 and place.depth % 2 == 0:
            return look.covered.dark
        return look.covered.light

    def _sign_of(self, card: Card) -> Sign | None:
        """A card has room for one sign, so this chooses between the sign of its move and the coach's mark."""
        move_sign, mark = self._move_signs.get(card), self._marks.get(card)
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

    def _draw_caption(self, canvas: Canvas, caption: Message) -> None:
        geometry = self.geometry
        colour = self._look.quiet if caption.tone == "plain" else self.frame.colour_of(caption.tone)
        canvas.write(geometry.left, geometry.panel_y, "─" * geometry.width, self._look.slot)
        canvas.write(geometry.left + 2, geometry.panel_y, f" {pretty(caption.text)} ", colour)

    def _preview_caption(self) -> Message:
        if self._move_preview:
            return self._move_preview.caption
        if self._preview is None:
            return Message("No more redeals")
        if self._preview.marks or not self._preview.rising:
            return self._preview.caption
        return Message(f"{self._preview.caption.text}: {RISING} comes up, {Sign.MOVABLE} could then move")

    def _draw_preview(self, canvas: Canvas) -> None:
        look, geometry, preview = self._look, self.geometry, self._preview
        self._draw_caption(canvas, self._preview_caption())
        rows = geometry.panel_height - 1
        if preview is None or rows == 0:
            return
        covered_height = 2 if rows >= _ROOMY_PREVIEW else 1
        free_height = 1
        if rows > _CRAMPED_PREVIEW:
            # The free card gets the rows that remain after three covered cards and one blank row.
            free_height = min(rows - 3 * covered_height - 1, geometry.card.height)
        marks = preview.marks_beside(self._marks)
        for index, pile in enumerate(preview.piles):
            y = geometry.panel_y + 1
            shown = pile[-rows:]
            for number, card in enumerate(shown, 1):
                depth = len(shown) - number
                is_covered = depth > 0
                mark = marks.get(card)
                plain_paper = look.faded.by_turns(depth - 1) if is_covered else look.face
                plain_sign = Sign.MOVABLE if card in preview.movable else None
                draw_card(
                    canvas,
                    look,
                    card,
                    geometry.column(index, y, covered_height if is_covered else free_height),
                    self._paper_of_mark(mark) or plain_paper,
                    is_covered=is_covered,
                    sign=_SIGNS_OF_MARKS.get(mark, plain_sign) if mark else plain_sign,
                    is_rising=card in preview.rising,
                )
                y += covered_height

    def _draw_unused_cards(self, canvas: Canvas, editor: EditorView) -> None:
        """Draws a row for each suit, from its 2 under the first pile to its king under the last."""
        geometry = self.geometry
        self._draw_caption(canvas, Message("Unused: click a card, or type it, as 7h"))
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
