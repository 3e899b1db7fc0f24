"""The kinds of dialog: a menu, a page of text, and a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

import cruel
from cruel.play import advice

_ROW_WIDTH = 60


class Dialog(ModalScreen[None]):
    """Esc or a click outside closes it."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle; background: transparent;
        & > .box {
            width: 64; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
            background: $surface; border: round $primary; scrollbar-size-vertical: 1;
            border-title-style: bold; border-subtitle-color: $foreground;
        }
        & > .page { width: 80; }
        OptionList, OptionList:focus {
            height: auto; max-height: 19; border: none; padding: 0; scrollbar-size-vertical: 1;
            background: $surface; background-tint: transparent; text-wrap: nowrap; text-overflow: ellipsis;
            & > .option-list--option-highlighted {
                color: $surface; background: $primary; text-style: bold;
            }
        }
        Input, Input:focus { border: round $foreground; background-tint: transparent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "close")]

    def __init__(self, title: str, footer: str) -> None:
        super().__init__()
        self._title, self._footer = title, footer

    def framed(self, box: Widget) -> Widget:
        box.add_class("box")
        box.border_title, box.border_subtitle = Content(self._title), Content(self._footer)
        return box

    def action_close(self) -> None:
        # A double click arrives twice.
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.action_close()


@dataclass(frozen=True)
class Action:
    """A row that closes its menu and does something. `key` does the same."""

    label: str
    run: Callable[[], object]
    key: str = ""


@dataclass(frozen=True)
class Choice:
    """A row that steps through its values, each with its words."""

    label: str
    values: dict[object, str]
    read: Callable[[], object]
    write: Callable[[object], None]

    def step(self, direction: int) -> None:
        values = list(self.values)
        self.write(
            values[(values.index(self.read()) + direction) % len(values) if self.read() in values else 0]
        )


class Menu(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
    ]

    def __init__(self, title: str, rows: Sequence[Action | Choice | None]) -> None:
        """A row that is None draws a line."""
        has_choices = any(isinstance(row, Choice) for row in rows)
        super().__init__(title, f"↑ ↓ Enter choose · {'← → change · ' * has_choices}Esc closes")
        self._rows = [row for row in rows if row]
        self._list = OptionList(*(_row_text(row) if row else None for row in rows))

    def compose(self) -> ComposeResult:
        yield self.framed(Vertical(self._list))

    def on_key(self, event: events.Key) -> None:
        for row in self._rows:
            if isinstance(row, Action) and row.key == event.character:
                event.stop()
                self._use(row)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._use(self._rows[event.option_index])

    def action_step(self, direction: int) -> None:
        if isinstance(row := self._rows[self._list.highlighted or 0], Choice):
            self._use(row, direction)

    def _use(self, row: Action | Choice, direction: int = 1) -> None:
        if not self.is_active:
            return
        if isinstance(row, Action):
            self.action_close()
            self.app.call_later(row.run)
            return
        row.step(direction)
        self._rewrite()

    def on_option_list_option_highlighted(self) -> None:
        self._rewrite()

    def _rewrite(self) -> None:
        for index, row in enumerate(self._rows):
            self._list.replace_option_prompt_at_index(index, _row_text(row, index == self._list.highlighted))


def _row_text(row: Action | Choice, is_current: bool = False) -> Content:
    pointer = "▸" if is_current else " "
    if isinstance(row, Action):
        return Content(f"{pointer} {row.key:<2} {row.label}")
    value = f"◂ {row.values.get(row.read(), str(row.read()))[:34]} ▸"
    return Content(f"{pointer}    {row.label}".ljust(_ROW_WIDTH - 2 - len(value)) + value)


class Page(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,question_mark,t", "close")]

    def __init__(self, title: str, text: Text) -> None:
        super().__init__(title, "Esc closes")
        self._text = text

    def compose(self) -> ComposeResult:
        yield self.framed(VerticalScroll(Static(self._text), classes="page"))

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        self.action_close()


class Question(Dialog):
    """Stays open, showing the cause, for as long as `use` refuses the answer."""

    def __init__(self, title: str, example: str, use: Callable[[str], None]) -> None:
        super().__init__(title, "Enter accepts · Esc closes")
        self._use, self._note = use, Static(example, markup=False)

    def compose(self) -> ComposeResult:
        entry = Input(max_length=200, restrict=r"[^\x00-\x1f\x7f-\x9f]*")
        entry.cursor_blink = False
        yield self.framed(Vertical(entry, self._note))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._use(event.value)
        except cruel.CruelError as error:
            self._note.update(advice.sentence(error))
        else:
            self.action_close()
