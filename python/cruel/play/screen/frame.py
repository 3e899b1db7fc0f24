"""Draws what is around the cards: the header, the counts, the timeline, the coach's words and the key bar."""

import textwrap

from textual.geometry import Region, Size

from cruel.play.core import commands
from cruel.play.core.gestures import OnTimeline
from cruel.play.core.view import Button, Count, Message, Timeline, Tone, Victory
from cruel.play.screen.canvas import Canvas
from cruel.play.screen.geometry import Geometry
from cruel.play.screen.keys import key_label
from cruel.play.screen.looks import pretty
from cruel.play.screen.scene import Scene

#: These keys lead to all the others, so a narrow key bar keeps them.
_ESSENTIAL_KEYS = (commands.OpenMainMenu.key, commands.ShowHelp.key, commands.Quit.key, commands.Leave.key)
_LONGEST_LINE = 110
# The title and the rules share the header. However long the rules are, the title keeps this many characters.
_SHORTEST_TITLE = 26
_COUNTS_IN_A_COLUMN = 3
_COUNT_LABEL_WIDTH = 10
_YOU_WON = (
    "█ █ █▀█ █ █   █   █ █▀█ █▄ █ █",
    "▀█▀ █ █ █ █   █ █ █ █ █ █ ▀█ ▀",
    " ▀  ▀▀▀ ▀▀▀   ▀▀▀▀▀ ▀▀▀ ▀  ▀ ▀",
)


class Frame:
    """The border of text around the cards, like a picture's frame. It is not a frame of an animation.

    The `geometry` is made here, because the cards get only the rows that the coach's words leave free.
    """

    def __init__(self, scene: Scene, terminal: Size) -> None:
        self._scene = scene
        self._view = scene.view
        self._look = scene.look
        line_width = min(terminal.width - 2, _LONGEST_LINE)
        self._word_lines = [
            Message(line, message.tone)
            for message in (*scene.view.notes, scene.message)
            for line in textwrap.wrap(pretty(message.text), line_width)
        ]
        timeline_rows = 1 if scene.view.timeline else 0
        self.geometry = Geometry(terminal, scene.view, word_rows=len(self._word_lines) + timeline_rows)

    def draw_over_cards(self, canvas: Canvas) -> None:
        """Draws the parts that stay readable wherever the cards move."""
        self._draw_header(canvas)
        if self._view.timeline:
            self._draw_timeline(canvas, self._view.timeline)
        self._draw_words(canvas)
        self._draw_key_bar(canvas)
        if self._view.victory:
            self._draw_victory(canvas, self._view.victory)

    def draw_counts(self, canvas: Canvas) -> None:
        """Draws the counts, such as the number of moves, between the deck and the foundations."""
        deck = self.geometry.deck
        left, right = deck.right + 2, self.geometry.foundation("C").x - 2
        if deck.height == 1:
            self._draw_counts_in_a_row(canvas, left, right, deck.y)
            return

        top = deck.y + (deck.height - _COUNTS_IN_A_COLUMN) // 2
        counts = self._view.counts
        for y, count in enumerate(counts[:_COUNTS_IN_A_COLUMN], top):
            self._draw_count(canvas, left, y, count, label_width=_COUNT_LABEL_WIDTH)
        # Any further count stands at the right, and so does the word "assisted".
        for y, count in enumerate(counts[_COUNTS_IN_A_COLUMN:], top):
            self._draw_count(canvas, right - 1 - len(f"{count.label} {count.value}"), y, count)
        if self._view.is_assisted:
            canvas.write(right - 1 - len("assisted"), top + 2, "assisted", self._look.quiet)

    def _draw_counts_in_a_row(self, canvas: Canvas, left: int, right: int, y: int) -> None:
        """Draws as many of the counts as fit."""
        x = left
        for count in self._view.counts:
            if x + len(count.label) + len(count.value) > right:
                return
            x = self._draw_count(canvas, x, y, count) + 2

    def _draw_count(self, canvas: Canvas, x: int, y: int, count: Count, label_width: int = 0) -> int:
        """Returns the x after the count's value."""
        x = canvas.write(x, y, f"{count.label} ".ljust(label_width), self._look.quiet)
        return canvas.write(x, y, count.value, self.colour_of(count.tone), style="bold")

    def colour_of(self, tone: Tone) -> str:
        look = self._look
        return {"plain": look.text, "good": look.good, "bad": look.bad, "alert": look.accent}[tone]

    def _draw_header(self, canvas: Canvas) -> None:
        """The title is at the left and the rules at the right, in line with the piles if there is room."""
        look, view = self._look, self._view
        room = canvas.width - 4
        title = _shortened(view.title, max(room - len(view.rules), _SHORTEST_TITLE))
        rules = _shortened(view.rules, room - len(title))
        fits_over_piles = len(title) + len(rules) + 2 <= self.geometry.width
        margin = self.geometry.left if fits_over_piles else 1
        canvas.write(0, 0, " " * canvas.width, look.text, look.bar)
        canvas.write(margin, 0, title, look.text, style="bold")
        canvas.write(canvas.width - margin - len(rules), 0, rules, look.quiet)

    def _draw_timeline(self, canvas: Canvas, timeline: Timeline) -> None:
        """Draws a line above the words: green while the game could be won, and red once it was lost."""
        look, geometry = self._look, self.geometry
        y = geometry.message_y - max(len(self._word_lines), 1)
        last_column, move_count = geometry.width - 1, len(timeline.moves)
        last_winnable, first_lost = timeline.last_winnable, timeline.first_lost

        def column_after(moves: int) -> int:
            return round(moves * last_column / max(move_count, 1))

        for column in range(geometry.width):
            moves = round(column * move_count / last_column)
            if column == column_after(timeline.at):
                sign, colour = "┃", look.accent
            elif first_lost and column == column_after(first_lost):
                sign, colour = "✗", look.bad
            elif first_lost is not None and column >= column_after(first_lost):
                sign, colour = "─", look.bad
            # A move can span several columns. The losing move's columns are green up to its ✗.
            elif last_winnable is not None and (moves <= last_winnable or moves == first_lost):
                sign, colour = "━", look.good
            else:
                sign, colour = "━", look.quiet
            x = geometry.left + column
            canvas.write(x, y, sign, colour, look.felt, "bold")
            canvas.claim(Region(x, y, 1, 1), OnTimeline(moves))

    def _draw_words(self, canvas: Canvas) -> None:
        top = self.geometry.message_y - len(self._word_lines) + 1
        for y, line in enumerate(self._word_lines, top):
            style = "bold reverse" if line.tone == "alert" else ""
            canvas.write(
                0, y, line.text.center(canvas.width), self.colour_of(line.tone), self._look.felt, style
            )

    def _draw_key_bar(self, canvas: Canvas) -> None:
        look, y = self._look, canvas.height - 1
        buttons = self._buttons_that_fit(canvas.width)
        canvas.write(0, y, " " * canvas.width, look.text, look.bar)
        x = (canvas.width - _width_of(buttons)) // 2
        for button in buttons:
            key_end = canvas.write(x + 1, y, key_label(button.key), look.accent, style="bold")
            end = canvas.write(key_end, y, f" {button.label} ", look.text)
            canvas.claim(Region(x, y, end - x, 1), button.command)
            x = end

    def _buttons_that_fit(self, width: int) -> list[Button]:
        """The message's buttons and then the view's. If they do not all fit, the least needed are dropped."""
        message_buttons = self._scene.message.buttons
        # Where two buttons have the same key, it is the first that the key presses.
        by_key: dict[str, Button] = {}
        for button in (*message_buttons, *self._view.buttons):
            by_key.setdefault(button.key, button)
        buttons = [button for button in by_key.values() if button.shown != "never"]

        def rank(button: Button) -> int:
            """The lower the number, the more the button is needed."""
            if button in message_buttons:
                return 0
            if button.key in _ESSENTIAL_KEYS:
                return 1
            return 2 if button.shown == "always" else 3

        most_needed_first = sorted(buttons, key=rank)
        while _width_of(buttons) > width:
            buttons.remove(most_needed_first.pop())
        return buttons

    def _draw_victory(self, canvas: Canvas, victory: Victory) -> None:
        look = self._look
        large_letters = () if look.is_ascii else _YOU_WON
        lines = (victory.summary, *victory.records)
        width = max(map(len, (*_YOU_WON, *lines))) + 8
        height = len(large_letters) + len(lines) + 4
        area = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.box(area, look.accent, look.bar)
        for y, line in enumerate(large_letters, area.y + 2):
            canvas.centre(y, line, look.accent, "bold")
        for y, line in enumerate(lines, area.y + 2 + len(large_letters)):
            canvas.centre(y, line, look.text, "bold")


def _width_of(buttons: list[Button]) -> int:
    return sum(len(f" {button.key} {button.label} ") for button in buttons)


def _shortened(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return f"{text[: width - 3]}..."
