"""The widget that shows a scene, moves its cards smoothly, and turns the mouse into clicks and drops."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from cruel import Card
from cruel.play.core.commands import Command
from cruel.play.core.gestures import Click, Drop, Gesture, OnDeck, OnFelt, OnFoundation, OnPile
from cruel.play.core.view import DECK
from cruel.play.screen.canvas import Canvas, Row, Target, strip_of
from cruel.play.screen.geometry import SMALLEST_TERMINAL
from cruel.play.screen.motion import SECONDS_PER_FRAME, Cascade, Slide, Trip
from cruel.play.screen.painter import Painter, paint_too_small
from cruel.play.screen.scene import Scene

_LEFT_BUTTON = 1
_DOUBLE_CLICK_SECONDS = 0.4
# A press becomes a drag, and not a click, once the mouse has moved this many columns or rows.
_DRAG_COLUMNS = 3
_DRAG_ROWS = 2


class _Press(NamedTuple):
    """Where and when the mouse's button went down."""

    offset: Offset
    time: float
    target: Target
    #: Whether it is the second press of a double click.
    is_second: bool


class Table(Widget):
    ALLOW_SELECT = False

    def __init__(
        self,
        scene: Scene,
        *,
        on_gesture: Callable[[Gesture], None],
        on_command: Callable[[Command], None],
        on_hover: Callable[[int | None], None],
    ) -> None:
        """The table reports the mouse by calling `on_gesture`, `on_command` and `on_hover` directly.

        It does not post Textual messages, because a queued one could arrive after the cards had moved.
        """
        super().__init__()
        self._scene = scene
        self._on_gesture = on_gesture
        self._on_command = on_command
        self._on_hover = on_hover
        self._is_animated = False
        #: This draws the current scene. It is None while the terminal is too small.
        self._painter: Painter | None = None
        #: The rows that are on the screen.
        self._rows: list[Row] = []
        #: The area of each card that is being dragged or is sliding.
        self._moving: dict[Card, Region] = {}
        self._slide: Slide | None = None
        #: The shower of cards that celebrates a win.
        self._cascade: Cascade | None = None
        self._frame_timer: Timer | None = None
        #: The press that has not yet been released, and the latest press of all.
        self._press: _Press | None = None
        self._latest_press: _Press | None = None

    @property
    def is_too_small(self) -> bool:
        return self._painter is None

    # Drawing

    def show(self, scene: Scene, *, animate: bool) -> None:
        """Draws a new scene. With `animate`, any cards that have moved slide to their new places."""
        self._scene = scene
        self._is_animated = animate
        before = self._painter
        fits = self.size.width >= SMALLEST_TERMINAL.width and self.size.height >= SMALLEST_TERMINAL.height
        after = self._painter = Painter(scene, self.size) if fits else None

        if before and after and after.has_same_cards_as(before):
            # No card has moved, so any animation goes on. Only the text around the cards may be new.
            if self._cascade:
                self._cascade.painter = after
        else:
            self._slide = None
            self._cascade = None
            self._press = None
            if before and after and animate and not scene.is_face_down:
                self._start_motion(before, after)
            # This is cleared last, because `_start_motion` lets dragged cards slide on from where they are.
            self._moving = {}
        self._draw()

    def on_resize(self) -> None:
        # With no earlier painter, the cards jump to their new places and do not slide there.
        self._painter = None
        self.show(self._scene, animate=self._is_animated)

    def render_line(self, y: int) -> Strip:
        if y < len(self._rows):
            return strip_of(self._rows[y])
        return Strip.blank(self.size.width, self.rich_style)

    def _start_motion(self, before: Painter, after: Painter) -> None:
        if after.scene.view.victory and not before.scene.view.victory:
            self._cascade = Cascade(after)
            return
        trips = {}
        for card, place in after.places.items():
            old_place = before.places.get(card, place)
            if before.scene.is_face_down and place.pile is not None:
                trips[card] = Trip(after.geometry.deck, place.area)
            elif card in self._moving:
                trips[card] = Trip(self._moving[card], place.area)
            elif old_place.pile != place.pile:
                trips[card] = Trip(old_place.area, place.area)
        self._slide = Slide(trips)

    def _draw(self) -> None:
        """Draws the next frame, and sends Textual only the rows that have changed."""
        canvas = self._next_frame()
        self._keep_frames_coming()
        old_rows = self._rows
        self._rows = [list(row) for row in canvas.rows]
        changed = [y for y, row in enumerate(self._rows) if y >= len(old_rows) or row != old_rows[y]]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def _next_frame(self) -> Canvas:
        """Moves any animation on by a frame, and drops it if it has ended."""
        if self._painter is None:
            return paint_too_small(self.size, self._scene.look)
        if self._cascade and self._cascade.advance():
            return self._cascade.canvas
        self._cascade = None
        if self._slide:
            self._moving = self._slide.areas_now()
            if not self._moving:
                self._slide = None
        return self._painter.paint(self._moving, is_dragging=self._slide is None)

    def _keep_frames_coming(self) -> None:
        """Runs the timer only during an animation, so that an idle game uses no processor."""
        is_animating = self._slide is not None or self._cascade is not None
        if is_animating and not self._frame_timer:
            self._frame_timer = self.set_interval(SECONDS_PER_FRAME, self._draw)
        elif self._frame_timer and not is_animating:
            self._frame_timer.stop()
            self._frame_timer = None

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != _LEFT_BUTTON:
            return
        offset = event.screen_offset
        press = _Press(offset, event.time, self._target_at(offset), self._is_second_press(event))
        self._press = self._latest_press = press
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        press, view = self._press, self._scene.view
        if not press and view.shows_preview:
            self._hover_over(self._target_at(event.screen_offset))
        if not (press and event.button and self._painter and view.moves):
            return
        if not isinstance(press.target, OnPile) or press.target.card is None:
            return
        pile = view.piles[press.target.pile]
        dragged = pile[pile.index(press.target.card) :]
        shift = event.screen_offset - press.offset
        self._moving = {card: self._painter.places[card].area.translate(shift) for card in dragged}
        self._slide = None
        self._draw()

    def _hover_over(self, target: Target) -> None:
        pile = None
        if isinstance(target, OnPile) and target.card:
            pile = target.pile
        elif isinstance(target, OnDeck):
            pile = DECK
        if pile != self._scene.hovered_pile:
            self._on_hover(pile)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        press = self._press
        self._press = None
        if not press or not self._painter:
            return
        self._send_dragged_cards_back(self._painter)

        pressed, released = press.target, self._target_at(event.screen_offset)
        if isinstance(pressed, OnPile) and isinstance(released, OnPile) and pressed.pile == released.pile:
            # A card that was carried along its own pile has not been clicked.
            distance = event.screen_offset - press.offset
            if abs(distance.x) < _DRAG_COLUMNS and abs(distance.y) < _DRAG_ROWS:
                self._click(press)
        elif isinstance(pressed, OnPile) and pressed.card and isinstance(released, OnPile | OnFoundation):
            self._on_gesture(Drop(pressed.card, released))
        elif pressed == released:
            self._click(press)

    def _click(self, press: _Press) -> None:
        if isinstance(press.target, Command):
            self._on_command(press.target)
        else:
            self._on_gesture(Click(press.target, press.is_second))

    def _send_dragged_cards_back(self, painter: Painter) -> None:
        """Slides the dragged cards back to their pile. If the drop is a move, `show` then redirects them."""
        if not self._moving or self._slide:
            return
        trips = {card: Trip(area, painter.places[card].area) for card, area in self._moving.items()}
        self._slide = Slide(trips if self._is_animated else {})
        self._keep_frames_coming()

    def _target_at(self, offset: Offset) -> Target:
        """What lies at a place. Sliding cards count as landed, so a quick player hits what they aim for."""
        if self._painter is None:
            return OnFelt()
        return self._painter.paint(moving={}).target_at(offset)

    def _is_second_press(self, event: events.MouseDown) -> bool:
        first = self._latest_press
        if first is None or event.time - first.time >= _DOUBLE_CLICK_SECONDS:
            return False
        distance = event.screen_offset - first.offset
        return distance.y == 0 and abs(distance.x) <= 1
