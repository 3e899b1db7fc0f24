"""The widget that shows a scene, moves its cards smoothly, and turns the mouse into clicks and drops."""

from collections.abc import Callable

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from cruel import Card
from cruel.play.screen.canvas import Canvas, CardSpot, OnFoundation, OnPile, Row, Spot, strip_of
from cruel.play.screen.geometry import SMALLEST
from cruel.play.screen.motion import FRAME, Cascade, Slide
from cruel.play.screen.painter import Painter, paint_too_small
from cruel.play.screen.scene import Scene

_DOUBLE_CLICK_SECONDS = 0.4


class TableView(Widget):
    ALLOW_SELECT = False

    def __init__(
        self,
        scene: Scene,
        clicked: Callable[[Spot | None], None],
        dropped: Callable[[Card, CardSpot], None],
    ) -> None:
        """The mouse is answered by direct calls: a queued message could meet a position that has moved on."""
        super().__init__()
        self.scene, self._clicked, self._dropped = scene, clicked, dropped
        self._is_animated = False
        self.canvas = Canvas(0, 0, "")
        self._painter: Painter | None = None
        self._shown: list[Row] = []
        self._aloft: dict[Card, Region] = {}
        self._slide: Slide | None = None
        self._cascade: Cascade | None = None
        self._frames: Timer | None = None
        self._press: tuple[Offset, Spot | None] | None = None
        self._last_click = Offset(), 0.0

    @property
    def is_too_small(self) -> bool:
        return self._painter is None

    def show(self, scene: Scene, *, animate: bool) -> None:
        before, self.scene, self._is_animated = self._painter, scene, animate
        fits = self.size.width >= SMALLEST.width and self.size.height >= SMALLEST.height
        self._painter = after = Painter(scene, self.size) if fits else None
        if before and after and before.places == after.places and before.scene.face_down == scene.face_down:
            if self._cascade:
                self._cascade.painter = after
        else:
            self._slide = self._cascade = self._press = None
            if before and after and animate and not scene.face_down:
                self._start_motion(before, after)
            self._aloft = {}
        self._draw()

    def _start_motion(self, before: Painter, after: Painter) -> None:
        if after.scene.view.victory and not before.scene.view.victory:
            self._cascade = Cascade(after, after.paint({}))
            return
        trips = {}
        for card, place in after.places.items():
            old = before.places.get(card, place)
            if before.scene.face_down and place.pile is not None:
                trips[card] = after.geometry.deck, place.area
            elif card in self._aloft or old.pile != place.pile:
                trips[card] = self._aloft.get(card, old.area), place.area
        self._slide = Slide(trips)

    def _draw(self) -> None:
        is_moving = False
        if self._painter is None:
            self.canvas = paint_too_small(self.size, self.scene.look)
        elif self._cascade and self._cascade.advance():
            is_moving, self.canvas = True, self._cascade.canvas
        else:
            self._cascade = None
            if self._slide:
                self._aloft = self._slide.aloft()
                is_moving = bool(self._aloft)
                self._slide = self._slide if is_moving else None
            self.canvas = self._painter.paint(self._aloft, is_dragging=self._slide is None)
        self._keep_frames_coming(is_moving)
        rows, shown = self.canvas.rows, self._shown
        self._shown = [list(row) for row in rows]
        changed = [y for y, row in enumerate(rows) if y >= len(shown) or row != shown[y]]
        if changed:
            self.refresh(*(Region(0, y, self.canvas.width, 1) for y in changed))

    def _keep_frames_coming(self, is_moving: bool) -> None:
        if is_moving and not self._frames:
            self._frames = self.set_interval(FRAME, self._draw)
        elif self._frames and not is_moving:
            self._frames.stop()
            self._frames = None

    def render_line(self, y: int) -> Strip:
        return (
            strip_of(self._shown[y])
            if y < len(self._shown)
            else Strip.blank(self.size.width, self.rich_style)
        )

    def on_resize(self) -> None:
        self._painter = None
        self.show(self.scene, animate=self._is_animated)

    def _spot_at(self, offset: Offset) -> Spot | None:
        """Cards in flight count as landed, so that a quick player hits what they aim for."""
        return self._painter.paint({}).spot_at(*offset) if self._painter else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and not self._is_second_click(event):
            self._press = event.screen_offset, self._spot_at(event.screen_offset)
            self.capture_mouse()

    def _is_second_click(self, event: events.MouseDown) -> bool:
        """Of a double click on the table. The first did what was meant, unless it only took hold."""
        (place, when), self._last_click = self._last_click, (event.screen_offset, event.time)
        is_double = (
            event.time - when < _DOUBLE_CLICK_SECONDS
            and place.y == event.screen_y
            and abs(place.x - event.screen_x) <= 1
        )
        is_holding = len(self.scene.offered) > 1
        return (
            is_double
            and not is_holding
            and bool(self.scene.view.moves)
            and event.screen_y < self.size.height - 1
        )

    def on_mouse_move(self, event: events.MouseMove) -> None:
        match self._press:
            case (start, OnPile(pile, Card() as card)) if (
                self._painter and event.button and self.scene.view.moves
            ):
                cards = self.scene.view.piles[pile]
                places, shift = self._painter.places, event.screen_offset - start
                self._aloft = {one: places[one].area.translate(shift) for one in cards[cards.index(card) :]}
                self._slide = None
                self._draw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        if not self._press or not self._painter:
            return
        (start, pressed), self._press = self._press, None
        released = self._spot_at(event.screen_offset)
        if self._aloft and not self._slide:
            places = self._painter.places
            trips = {card: (area, places[card].area) for card, area in self._aloft.items()}
            self._slide = Slide(trips if self._is_animated else {})
            self._keep_frames_coming(True)
        match pressed, released:
            case OnPile(pile), OnPile(other) if pile == other:
                # A card that was carried off and brought back has not been clicked.
                if abs(event.screen_x - start.x) < 3 and abs(event.screen_y - start.y) < 2:
                    self._clicked(pressed)
            case OnPile(_, Card() as card), OnPile() | OnFoundation() if self.scene.view.moves:
                self._dropped(card, released)
            case _ if pressed == released:
                self._clicked(pressed)
