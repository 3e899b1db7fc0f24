"""Draws what is around the cards: the header, the counts, the timeline, the coach's words and the key bar."""

import textwrap

from textual.geometry import Region, Size

from cruel.play.core.view import Button, Message, Tone
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.geometry import Geometry
from cruel.play.screen.looks import pretty
from cruel.play.screen.scene import Scene

_QUIT = Button("q", "Quit", "quit")
_WAYS_OUT = ("m", "?", "q", "Esc")
_LONGEST_LINE = 110
_VICTORY = (
    "█ █ █▀█ █ █   █   █ █▀█ █▄ █ █",
    "▀█▀ █ █ █ █   █ █ █ █ █ █ ▀█ ▀",
    " ▀  ▀▀▀ ▀▀▀   ▀▀▀▀▀ ▀▀▀ ▀  ▀ ▀",
)


class Frame:
    """The words take their rows first, so the `geometry` is made here."""

    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene, self._view, self._look = scene, scene.view, scene.look
        width = min(size.width - 2, _LONGEST_LINE)
        self._words = [
            Message(line, said.tone)
            for said in (*scene.view.notes, scene.message)
            for line in textwrap.wrap(pretty(said.text), width)
        ]
        self.geometry = Geometry(size, scene.view, word_rows=len(self._words) + bool(scene.view.timeline))

    def overlay(self, canvas: Canvas) -> None:
        """What stays readable whatever the cards do."""
        self._header(canvas)
        self._timeline(canvas)
        self._message(canvas)
        self._buttons(canvas)
        if self._view.victory:
            self._victory(canvas)

    def counts(self, canvas: Canvas) -> None:
        look, view, deck = self._look, self._view, self.geometry.deck
        left, top, end = (
            deck.right + 2,
            deck.y + max(deck.height - 3, 0) // 2,
            self.geometry.foundation("C").x - 2,
        )
        x, y = left, top
        for index, (label, value, tone) in enumerate(view.counts):
            if deck.height == 1 and x + len(label) + len(value) > end:
                break
            if index == 3 and deck.height > 1:
                x, y = end - 1 - len(f"{label} {value}"), top
            is_flat = deck.height == 1 or index == 3
            start = canvas.write(x, y, f"{label} " if is_flat else f"{label:<10}", look.quiet)
            stop = canvas.write(start, y, value, self._colour(tone), style="bold")
            x, y = (stop + 2, y) if is_flat else (x, y + 1)
        if view.tag and deck.height > 1:
            canvas.write(end - 1 - len(view.tag), top + 2, view.tag, look.quiet)

    def _colour(self, tone: Tone) -> str:
        return {"plain": self._look.text, "good": self._look.good}.get(tone, self._look.bad)

    def _header(self, canvas: Canvas) -> None:
        look, view = self._look, self._view
        canvas.write(0, 0, " " * canvas.width, look.text, look.bar)
        rules = view.rules
        room = canvas.width - 4
        title = _shortened(view.title, max(room - len(rules), 26))
        rules = _shortened(rules, room - len(title))
        is_narrow = len(title) + len(rules) + 2 > self.geometry.width
        margin = 1 if is_narrow else self.geometry.left
        canvas.write(margin, 0, title, look.text, style="bold")
        canvas.write(canvas.width - margin - len(rules), 0, rules, look.quiet)

    def _timeline(self, canvas: Canvas) -> None:
        if (line := self._view.timeline) is None:
            return
        look, geometry, length = self._look, self.geometry, len(line.moves)
        y, width = geometry.message_y - max(len(self._words), 1), geometry.width
        here, lost = (
            round(index * (width - 1) / max(length, 1)) for index in (line.at, line.first_lost or 0)
        )
        for x in range(width):
            index, sign, colour = round(x * length / (width - 1)), "━", look.quiet
            if x == here:
                sign, colour = "┃", look.accent
            elif line.first_lost is not None and x >= lost:
                sign, colour = "✗" if line.first_lost and x == lost else "─", look.bad
            elif line.last_winnable is not None and (index <= line.last_winnable or index == line.first_lost):
                colour = look.good
            canvas.write(geometry.left + x, y, sign, colour, look.felt, "bold")
            canvas.claim(Region(geometry.left + x, y, 1, 1), f"goto {index}")

    def _message(self, canvas: Canvas) -> None:
        for y, (line, tone, _) in enumerate(self._words, self.geometry.message_y - len(self._words) + 1):
            style = "bold reverse" if tone == "alert" else ""
            colour = self._look.accent if tone == "alert" else self._colour(tone)
            canvas.write(0, y, line.center(canvas.width), colour, self._look.felt, style)

    def _buttons(self, canvas: Canvas) -> None:
        look, y = self._look, canvas.height - 1
        view, ways = self._view, self.scene.message.ways
        by_key: dict[str, Button] = {}
        for button in (*ways, *view.buttons, *[_QUIT] * (view.mode in ("game", "waiting"))):
            by_key.setdefault(button.key, button)
        buttons = [button for button in by_key.values() if button.shown != "never"]
        # The last to give way are what the message calls for, and the keys that lead to all the rest.
        kept = sorted(
            buttons, key=lambda one: (one not in ways, one.key not in _WAYS_OUT, one.shown != "always")
        )
        while (width := sum(len(key) + len(label) + 3 for key, label, *_ in buttons)) > canvas.width:
            buttons.remove(kept.pop())
        canvas.write(0, y, " " * canvas.width, look.text, look.bar)
        x = (canvas.width - width) // 2
        for key, label, command, _ in buttons:
            end = canvas.write(
                canvas.write(x + 1, y, key, look.accent, style="bold"), y, f" {label} ", look.text
            )
            canvas.claim(Region(x, y, end - x, 1), command)
            x = end

    def _victory(self, canvas: Canvas) -> None:
        look = self._look
        art = () if look.is_ascii else _VICTORY
        width, height = (
            max(map(len, (*_VICTORY, *self._view.victory))) + 8,
            len(art) + len(self._view.victory) + 4,
        )
        area = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.box(area, look.accent, look.bar)
        for y, line in enumerate((*art, *self._view.victory), area.y + 2):
            canvas.centre(y, line, look.accent if line in art else look.text, style="bold")


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."
