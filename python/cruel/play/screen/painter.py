"""Draws a scene."""

import textwrap
from collections.abc import Mapping

from textual.geometry import Region, Size

from cruel import Card
from cruel.play import advice
from cruel.play.screen.canvas import Canvas, OnFoundation, OnPile
from cruel.play.screen.cards import HELD, MOVABLE, RISING, WANTED, draw_back, draw_card
from cruel.play.screen.geometry import PILES, SMALLEST, Geometry, Place
from cruel.play.screen.looks import Look, pretty
from cruel.play.screen.scene import PILE_KEYS, Scene, Tone

_VICTORY = (
    "█ █ █▀█ █ █   █   █ █▀█ █▄ █ █",
    "▀█▀ █ █ █ █   █ █ █ █ █ █ ▀█ ▀",
    " ▀  ▀▀▀ ▀▀▀   ▀▀▀▀▀ ▀▀▀ ▀  ▀ ▀",
)


def paint_too_small(size: Size, look: Look) -> Canvas:
    canvas = Canvas(*size, look.felt)
    needed, actual = (f"{width}x{height}" for width, height in (SMALLEST, size))
    text = (
        f"Terminal too small: {actual}, and the game needs {needed}. Enlarge it, or press q and use --plain."
    )
    lines = textwrap.wrap(text, max(size.width - 2, 1))
    for y, line in enumerate(lines, max((size.height - len(lines)) // 2, 0)):
        canvas.centre(y, line, look.text)
    return canvas


class Painter:
    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene, self._look, self._size = scene, scene.look, size
        self.geometry = Geometry(size, scene.position, preview=scene.preview)
        self.places = self.geometry.places()
        self._rising = advice.rising(scene.position) if scene.preview else frozenset()
        self._marks = self._find_marks()

    def _find_marks(self) -> dict[Card | None, str]:
        scene = self.scene
        marks = {move.card: MOVABLE for move in scene.position.legal_moves() if scene.mark_movable}
        homes = {top.suit: top for top in scene.position.foundations}
        for move in scene.offered:
            if move.card:
                marks[move.card] = HELD
                marks[move.target or homes[move.card.suit]] = WANTED
        return marks

    def paint(self, aloft: Mapping[Card, Region], *, is_dragging: bool = False) -> Canvas:
        """Cards that are `aloft`, dragged or in flight, are drawn there and not in their places."""
        canvas = Canvas(*self._size, self._look.felt)
        self._deck(canvas)
        self._counts(canvas)
        self._keys(canvas)
        if self.scene.face_down:
            for pile in range(PILES):
                draw_back(canvas, self._look, self._slot(pile))
        else:
            self._preview(canvas)
            self._cards(canvas, aloft)
            paper = self._look.held if is_dragging else self._look.face
            for card, area in sorted(aloft.items(), key=lambda item: item[1].y):
                draw_card(canvas, self._look, card, area._replace(height=self.geometry.card.height), paper)
        self.overlay(canvas)
        return canvas

    def overlay(self, canvas: Canvas) -> None:
        """What stays readable whatever the cards do."""
        self._header(canvas)
        self._message(canvas)
        self._buttons(canvas)
        if self.scene.victory:
            self._victory(canvas)

    def _slot(self, pile: int) -> Region:
        return self.geometry.column(pile, self.geometry.piles_y, self.geometry.card.height)

    def _colour(self, tone: Tone) -> str:
        return {"plain": self._look.text, "good": self._look.good}.get(tone, self._look.bad)

    def _header(self, canvas: Canvas) -> None:
        look, scene = self._look, self.scene
        canvas.write(0, 0, " " * canvas.width, look.text, look.bar)
        rules = f"{scene.position.rules} rules"
        room = canvas.width - 4
        title = _shortened(scene.title, max(room - len(rules), 26))
        rules = _shortened(rules, room - len(title))
        is_narrow = len(title) + len(rules) + 2 > self.geometry.width
        margin = 1 if is_narrow else self.geometry.left
        canvas.write(margin, 0, title, look.text, style="bold")
        canvas.write(canvas.width - margin - len(rules), 0, rules, look.quiet)

    def _deck(self, canvas: Canvas) -> None:
        look, scene, area = self._look, self.scene, self.geometry.deck
        if scene.position.preview() is None:
            canvas.box(area, look.slot)
            canvas.write(area.x + area.width // 2, area.y + area.height // 2, "✗", look.quiet)
        else:
            draw_back(canvas, look, area, "↻")
        if advice.REDEAL in scene.offered or scene.cursor == -1:
            label = "[R]" if scene.cursor == -1 else "▸R◂"
            x, y = area.x + area.width // 2 - 1, area.y + area.height // 2
            canvas.write(x, y, label, look.accent, look.bar, "bold reverse")
        canvas.claim(area, "redeal")

    def _counts(self, canvas: Canvas) -> None:
        look, scene, deck = self._look, self.scene, self.geometry.deck
        left = "" if scene.position.redeals_left is None else f", {scene.position.redeals_left} left"
        x, y = deck.right + 2, deck.y + max(deck.height - 3, 0) // 2
        is_flat = deck.height == 1
        for label, count in (("Moves", f"{scene.moves:,}"), ("Redeals", f"{scene.redeals:,}{left}")):
            start = canvas.write(x, y, f"{label} " if is_flat else f"{label:<10}", look.quiet)
            end = canvas.write(start, y, count, look.text, style="bold")
            x, y = (end + 1, y) if is_flat else (x, y + 1)
        if scene.indicator:
            x = x if is_flat else canvas.write(x, y, "Winnable? ", look.quiet)
            canvas.write(x, y, scene.indicator.text, self._colour(scene.indicator.tone), style="bold")
        if scene.tag and not is_flat:
            canvas.write(
                self.geometry.foundation("C").x - len(scene.tag) - 3,
                y - 2,
                scene.tag,
                look.quiet,
                style="italic",
            )

    def _keys(self, canvas: Canvas) -> None:
        look, geometry = self._look, self.geometry
        for pile, key in enumerate(PILE_KEYS):
            column = geometry.column(pile, geometry.keys_y, geometry.pile_height + 1)
            canvas.claim(column.grow((0, 1, 0, 0)), OnPile(pile))
            x = column.x + column.width // 2
            if pile == self.scene.cursor:
                canvas.write(x - 1, column.y, f"[{key}]", look.accent, style="bold reverse")
            else:
                is_live = any(card in self._marks for card in self.scene.position.piles[pile])
                canvas.write(x, column.y, key, look.accent if is_live else look.quiet, style="bold" * is_live)

    def _cards(self, canvas: Canvas, aloft: Mapping[Card, Region]) -> None:
        geometry = self.geometry
        # A card shows its face until the one that will cover it has landed.
        uppermost = {
            place.area.x + (place.pile is None) * canvas.width: card
            for card, place in self.places.items()
            if card not in aloft
        }
        showing = set(uppermost.values())
        occupied = {self.places[card].pile for card in showing}
        for pile in range(PILES):
            if pile not in occupied:
                canvas.box(self._slot(pile), self._look.slot)
        for card, place in self.places.items():
            if card in aloft or (place.pile is None and card not in showing):
                continue
            area = place.area
            if card in showing and place.pile is not None and place.depth:
                area = area._replace(height=min(geometry.card.height, geometry.preview_y - area.y))
            self._card(canvas, card, Place(area, place.pile, 0 if card in showing else place.depth))
            spot = OnFoundation(card) if place.pile is None else OnPile(place.pile, card)
            canvas.claim(area.grow((0, 1, 0, 0)), spot)

    def _card(self, canvas: Canvas, card: Card, place: Place) -> None:
        look, mark = self._look, self._marks.get(card, "")
        usual = (
            look.face if not place.depth else look.covered[place.area.height == 1 and place.depth % 2 == 0]
        )
        paper = {HELD: look.held, WANTED: look.wanted}.get(mark, usual)
        rises = card in self._rising
        draw_card(canvas, look, card, place.area, paper, is_covered=place.depth > 0, mark=mark, rises=rises)

    def _preview(self, canvas: Canvas) -> None:
        look, geometry = self._look, self.geometry
        if not geometry.preview_height:
            return
        after = self.scene.position.preview()
        y, rows = geometry.preview_y, min(geometry.preview_height - 1, 4)
        label = f" After a redeal: {RISING} comes to the top "
        if after is None or after.piles == self.scene.position.piles:
            label = " A redeal would change nothing " if after else " No more redeals "
        canvas.write(geometry.left, y, f"──{label}".ljust(geometry.width, "─"), look.slot)
        canvas.write(geometry.left + 2, y, label, look.quiet)
        for index, pile in enumerate(after.piles if after else ()):
            shown = pile[-rows:]
            for row, card in enumerate(shown):
                depth = len(shown) - 1 - row
                paper = look.ghost[depth % 2 == 0] if depth else look.face
                area = geometry.column(index, y + 1 + row, 1)
                draw_card(canvas, look, card, area, paper, rises=card in self._rising)

    def _message(self, canvas: Canvas) -> None:
        text, tone = self.scene.message
        lines = textwrap.wrap(pretty(text), canvas.width - 2)
        for y, line in enumerate(lines, self.geometry.message_y - len(lines) + 1):
            style = "bold reverse" if tone == "alert" else ""
            colour = self._look.accent if tone == "alert" else self._colour(tone)
            canvas.write(0, y, line.center(canvas.width), colour, self._look.felt, style)

    def _buttons(self, canvas: Canvas) -> None:
        look, y = self._look, canvas.height - 1
        buttons = list(self.scene.buttons)
        while (width := sum(len(key) + len(label) + 3 for key, label, *_ in buttons)) > canvas.width:
            buttons.remove(next((button for button in reversed(buttons) if button.optional), buttons[-1]))
        canvas.write(0, y, " " * canvas.width, look.text, look.bar)
        x = (canvas.width - width) // 2
        for key, label, action, _ in buttons:
            end = canvas.write(
                canvas.write(x + 1, y, key, look.accent, style="bold"), y, f" {label} ", look.text
            )
            canvas.claim(Region(x, y, end - x, 1), action)
            x = end

    def _victory(self, canvas: Canvas) -> None:
        look = self._look
        art = () if look.is_ascii else _VICTORY
        width, height = (
            max(map(len, (*_VICTORY, *self.scene.victory))) + 8,
            len(art) + len(self.scene.victory) + 4,
        )
        area = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.box(area, look.accent, look.bar)
        for y, line in enumerate((*art, *self.scene.victory), area.y + 2):
            canvas.centre(y, line, look.accent if line in art else look.text, style="bold")


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."
