"""The kinds of dialog: a menu, a page of text, and a question."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from cruel.play.core import menus, words
from cruel.play.core.record import statistics
from cruel.play.screen.game import GameScreen
from cruel.play.screen.help import help_text, redeal_picture

_ROW_WIDTH = 66


def open_dialog(game: GameScreen, name: str) -> None:
    store, view = game.player.store, game.controller.view()
    menu = menus.menu(game.controller, name)
    dialog: Dialog
    if isinstance(menu, menus.Menu):
        dialog = Menu(game, menu, lambda: menus.menu(game.controller, name))
    elif menu:
        dialog = Question(game, menu)
    elif name == "statistics":
        heading, *lines = words.statistics_lines(statistics(store.results()), store.learning())
        dialog = Page("Statistics", Text("\n").join([Text(heading, "bold"), *map(Text, lines)]))
    elif name == "copy" and view.position:
        game.app.copy_to_clipboard(text := "\n".join(menus.copied(view.position)))
        dialog = Page("Copied, if your terminal allows it", Text(text))
    else:
        rules = view.position.rules if view.position else game.player.rules
        dialog = Page(f"Keys, and the {words.rules_name(rules)}", help_text(rules, game.look))
    game.app.push_screen(dialog)


class Dialog(ModalScreen[None]):
    """Esc or a click outside closes it."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle; background: transparent;
        & > .box {
            width: 70; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
            background: $surface; border: round $primary; scrollbar-size-vertical: 1;
            border-title-style: bold; border-subtitle-color: $foreground;
        }
        & > .page { width: 80; }
        OptionList, OptionList:focus {
            height: auto; max-height: 22; border: none; padding: 0; scrollbar-size-vertical: 1;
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


class Menu(Dialog):
    def __init__(self, game: GameScreen, menu: menus.Menu, again: Callable[[], object]) -> None:
        has_choices = any(isinstance(row, menus.Choice) for row in menu.rows)
        super().__init__(menu.title, f"↑ ↓ Enter choose · {'← → change · ' * has_choices}Esc closes")
        self._game, self._menu, self._again, self._index = game, menu, again, 0
        self._list = OptionList(*(row and self._text(row, False) for row in menu.rows))
        self._list.can_focus = False

    @property
    def _rows(self) -> list[menus.Action | menus.Choice]:
        return [row for row in self._menu.rows if row]

    def compose(self) -> ComposeResult:
        yield self.framed(Vertical(self._list))

    def on_mount(self) -> None:
        self._rewrite()

    def press(self, event: events.Key) -> None:
        row, last = self._rows[self._index], len(self._rows) - 1
        places = {"up": self._index - 1, "down": self._index + 1, "home": 0, "end": last}
        places |= {"pageup": max(self._index - 8, 0), "pagedown": min(self._index + 8, last)}
        if event.key in ("escape", "q"):
            self.action_close()
        elif event.key in places:
            self._index = places[event.key] % (last + 1)
            self._rewrite()
        elif event.key == "enter" or (event.key in ("left", "right") and isinstance(row, menus.Choice)):
            self._use(row, -1 if event.key == "left" else 1)
        elif keyed := [
            row for row in self._rows if isinstance(row, menus.Action) and row.key == event.character
        ]:
            self._use(keyed[0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._index = event.option_index
            self._use(self._rows[self._index])

    def _use(self, row: menus.Action | menus.Choice, direction: int = 1) -> None:
        if isinstance(row, menus.Action):
            self.action_close()
            self._game.do(row.command)
            return
        values = list(row.commands)
        index = (values.index(row.value) + direction) % len(values) if row.value in values else 0
        self._game.do(row.commands[values[index]])
        if isinstance(menu := self._again(), menus.Menu):
            self._menu, self._index = menu, min(self._index, len([row for row in menu.rows if row]) - 1)
        self._rewrite()

    def _rewrite(self) -> None:
        if self._list.is_attached:
            current = self._rows[self._index]
            self._list.set_options(row and self._text(row, row is current) for row in self._menu.rows)
            self._list.highlighted = self._index

    def _text(self, row: menus.Action | menus.Choice, is_current: bool) -> Text:
        pointer = "▸" if is_current else " "
        if isinstance(row, menus.Choice):
            value = f"◂ {row.value} ▸"
            return Text(f"{pointer}    {row.label}".ljust(_ROW_WIDTH - 2 - len(value)) + value)
        text = Text(f"{pointer} {row.key:<2} {row.label}" + f"\n       {row.detail}" * bool(row.detail))
        return text + redeal_picture(*row.picture, self._game.look) + "\n" if row.picture else text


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
    """Stays open, showing the cause, for as long as the answer is refused."""

    def __init__(self, game: GameScreen, question: menus.Question) -> None:
        super().__init__(question.title, "Enter accepts · Esc closes")
        self._game, self._command = game, question.command
        self._note = Static(question.example, markup=False)
        self.takes_positions = question.command == "paste"

    def compose(self) -> ComposeResult:
        entry = Input(max_length=400, restrict=r"[^\x00-\x1f\x7f-\x9f]*")
        entry.cursor_blink = False
        yield self.framed(Vertical(entry, self._note))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._game.do(f"{self._command} {event.value}"):
            self.action_close()
        else:
            self._note.update(self._game.controller.view().said.text)
