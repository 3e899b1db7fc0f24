"""Draws a scene: the table here, and the words around it in `frame`."""

import textwrap
from collections.abc import Mapping

from textual.geometry import Region, Size

from cruel import Card
from cruel.play.core.view import REDEAL, Mark, Preview
from cruel.play.screen.canvas import Canvas, OnFoundation, OnPile
from cruel.play.screen.cards import HELD, MOVABLE, RISING, WANTED, draw_back, draw_card
from cruel.play.screen.frame import Frame
from cruel.play.screen.geometry import PILES, SMALLEST, Place
from cruel.play.screen.looks import Look
from cruel.play.screen.scene import PILE_KEYS, Scene

_SIGNS: dict[Mark, str] = {"stuck": "✗", "blocker": "■", "focus": "★", "wins": "✓", "loses": "✗"}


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
        self.scene, self._view, self._look, self._size = scene, scene.view, scene.look, size
        view, self.frame = scene.view, Frame(scene, size)
        self.geometry = self.frame.geometry
        self.places = self.geometry.places()
        self._after = Preview.of(view.position) if view.shows_preview and view.position else None
        self._rising = self._after.rising if self._after else frozenset()
        self._marks = self._find_marks()

    def _find_marks(self) -> dict[Card | None, str]:
        scene, view = self.scene, self._view
        marks = {move.card: MOVABLE for move in view.moves if scene.mark_movable}
        homes = {top.suit: top for top in view.foundations}
        for move in scene.offered:
            if move.card:
                marks[move.card] = HELD
                marks[move.target or homes[move.card.suit]] = WANTED
        return marks

    def paint(self, aloft: Mapping[Card, Region], *, is_dragging: bool = False) -> Canvas:
        """Cards that are `aloft`, dragged or in flight, are drawn there and not in their places."""
        canvas = Canvas(*self._size, self._look.felt)
        self._deck(canvas)
        self.frame.counts(canvas)
        self._keys(canvas)
        if self.scene.face_down:
            for pile in range(PILES):
                draw_back(canvas, self._look, self._slot(pile))
        else:
            self._unused(canvas) if self._view.mode == "editor" else self._preview(canvas)
            self._cards(canvas, aloft)
            paper = self._look.held if is_dragging else self._look.face
            for card, area in sorted(aloft.items(), key=lambda item: item[1].y):
                draw_card(canvas, self._look, card, area._replace(height=self.geometry.card.height), paper)
        self.frame.overlay(canvas)
        return canvas

    def _slot(self, pile: int) -> Region:
        return self.geometry.column(pile, self.geometry.piles_y, self.geometry.card.height)

    def _deck(self, canvas: Canvas) -> None:
        look, scene, area = self._look, self.scene, self.geometry.deck
        if scene.view.position and scene.view.position.preview() is None:
            canvas.box(area, look.slot)
            canvas.write(area.x + area.width // 2, area.y + area.height // 2, "✗", look.quiet)
        else:
            draw_back(canvas, look, area, "↻")
        if REDEAL in scene.offered or scene.cursor == -1:
            label = "[R]" if scene.cursor == -1 else "▸R◂"
            x, y = area.x + area.width // 2 - 1, area.y + area.height // 2
            canvas.write(x, y, label, look.accent, look.bar, "bold reverse")
        if command := scene.view.command_for("r"):
            canvas.claim(area, command)

    def _keys(self, canvas: Canvas) -> None:
        look, geometry = self._look, self.geometry
        for pile, key in enumerate(PILE_KEYS):
            column = geometry.column(pile, geometry.keys_y, geometry.pile_height + 1)
            canvas.claim(column.grow((0, 1, 0, 0)), OnPile(pile))
            x = column.x + column.width // 2
            if pile == self.scene.cursor:
                canvas.write(x - 1, column.y, f"[{key}]", look.accent, style="bold reverse")
            else:
                is_live = any(card in self._marks for card in self._view.piles[pile])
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
        look, mark, coached = self._look, self._marks.get(card, ""), self._view.marks.get(card)
        paper = look.covered[place.area.height == 1 and place.depth % 2 == 0] if place.depth else look.face
        if coached:
            papers = {
                "blocker": look.trouble[0],
                "stuck": look.trouble[1],
                "loses": look.trouble[1],
                "focus": look.wanted,
            }
            paper = papers.get(coached, look.fresh)
        paper = {HELD: look.held, WANTED: look.wanted}.get(mark, paper)
        if coached in _SIGNS and (mark in ("", MOVABLE) or coached in ("wins", "loses")):
            mark = _SIGNS[coached]
        rises = card in self._rising
        draw_card(canvas, look, card, place.area, paper, is_covered=place.depth > 0, mark=mark, rises=rises)

    def _rule(self, canvas: Canvas, label: str) -> None:
        geometry = self.geometry
        canvas.write(geometry.left, geometry.preview_y, "─" * geometry.width, self._look.slot)
        canvas.write(geometry.left + 2, geometry.preview_y, f" {label} ", self._look.quiet)

    def _preview(self, canvas: Canvas) -> None:
        look, geometry, after = self._look, self.geometry, self._after
        if (room := geometry.preview_height - 1) < 0:
            return
        if after is None or after.piles == self._view.piles:
            self._rule(canvas, "A redeal would change nothing" if after else "No more redeals")
        else:
            self._rule(canvas, f"After a redeal: {RISING} comes to the top, {MOVABLE} could then move")
        # The cards grow into the room that there is.
        step = 2 if room >= 10 else 1
        height = max(min(room - 1 - 3 * step, geometry.card.height), 1) if room > 5 else 1
        for index, pile in enumerate(after.piles if after and room else ()):
            shown = pile[-room:]
            for row, card in enumerate(shown):
                depth = len(shown) - 1 - row
                paper = look.ghost[depth % 2 == 0] if depth else look.face
                area = geometry.column(index, geometry.preview_y + 1 + row * step, step if depth else height)
                mark = MOVABLE * bool(after and card in after.movable)
                draw_card(
                    canvas,
                    look,
                    card,
                    area,
                    paper,
                    is_covered=depth > 0,
                    mark=mark,
                    rises=card in self._rising,
                )

    def _unused(self, canvas: Canvas) -> None:
        geometry = self.geometry
        self._rule(canvas, "Unused: click a card, or type it, as 7h")
        for card in self._view.unused:
            if (row := "CDHS".index(card.suit)) + 1 < geometry.preview_height:
                area = geometry.column(card.rank - 2, geometry.preview_y + 1 + row, 1)
                draw_card(canvas, self._look, card, area, self._look.ghost[row % 2])
                canvas.claim(area, f"card {card}")
