"""Shows the core's dialogs over the table, each as a menu, a question or a page of text."""

from typing import ClassVar, Protocol, assert_never

from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from cruel.play.core import dialogs
from cruel.play.core.commands import Command
from cruel.play.core.dialogs import Action, Choice, Separator
from cruel.play.core.statistics_text import lines_below_table, table_lines
from cruel.play.screen.help import help_text, redeal_picture
from cruel.play.screen.keys import TakesInput, key_label, key_name
from cruel.play.screen.looks import Look

_MENU_ROW_WIDTH = 64
_ROWS_PER_PAGE = 8
_LONGEST_ANSWER = 400
_NO_CONTROL_CHARACTERS = r"[^\x00-\x1f\x7f-\x9f]*"


class Game(Protocol):
    """What a dialog needs of the game's screen."""

    @property
    def look(self) -> Look: ...

    def do(self, command: Command) -> None: ...

    def answer(self, kind: type[Command], text: str) -> str | None: ...

    def dialog_opened_by(self, command: Command) -> dialogs.Dialog | None: ...

    def take_paste(self, text: str) -> bool: ...


def show_dialog(app: App[object], dialog: dialogs.Dialog, game: Game) -> None:
    screen: DialogScreen
    match dialog:
        case dialogs.Menu():
            screen = MenuScreen(dialog, game)
        case dialogs.Question():
            screen = QuestionScreen(dialog, game)
        case dialogs.TextPage(title, lines):
            screen = PageScreen(title, Text("\n".join(lines)))
        case dialogs.PositionPage(lines):
            text = "\n".join(lines)
            app.copy_to_clipboard(text)
            screen = PageScreen("Copied, if your terminal allows it", Text(text))
        case dialogs.HelpPage():
            screen = PageScreen(f"Keys, and the {dialog.rules}", help_text(dialog, game.look))
        case dialogs.StatisticsPage():
            screen = StatisticsScreen(dialog, game)
        case _:
            assert_never(dialog)
    app.push_screen(screen)


class DialogScreen(ModalScreen[None], TakesInput):
    """A box in the middle of the screen. Esc or a click outside closes it."""

    DEFAULT_CSS = """
    DialogScreen {
        align: center middle;
        background: transparent;

        & > .box {
            width: 70;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 0 1;
            background: $surface;
            border: round $primary;
            border-title-style: bold;
            border-subtitle-color: $foreground;
            scrollbar-size-vertical: 1;
        }
        & > .page {
            width: 80;
        }
        OptionList, OptionList:focus {
            height: auto;
            max-height: 22;
            padding: 0;
            border: none;
            background: $surface;
            background-tint: transparent;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            scrollbar-size-vertical: 1;

            & > .option-list--option-highlighted {
                color: $surface;
                background: $primary;
                text-style: bold;
            }
        }
        Input, Input:focus {
            border: round $foreground;
            background-tint: transparent;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "close")]

    def __init__(self, title: str, footer: str) -> None:
        super().__init__()
        self._title = title
        self._footer = footer

    def as_box(self, widget: Widget) -> Widget:
        """Gives a widget the dialog's border, title and footer."""
        widget.add_class("box")
        # A plain string would be read as markup.
        widget.border_title = Content(self._title)
        widget.border_subtitle = Content(self._footer)
        return widget

    def action_close(self) -> None:
        # The second click of a double click arrives after the first has closed the dialog.
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.action_close()


class MenuScreen(DialogScreen):
    def __init__(self, menu: dialogs.Menu, game: Game) -> None:
        if any(isinstance(row, Choice) for row in menu.rows):
            super().__init__(menu.title, "↑ ↓ Enter choose · ← → change · Esc closes")
        else:
            super().__init__(menu.title, "↑ ↓ Enter choose · Esc closes")
        self._menu = menu
        self._game = game
        #: The index in `_rows` of the row that is pointed at.
        self._index = 0
        self._list = OptionList(*self._options())
        # The list only draws and takes clicks. Keys come to `take_key`.
        self._list.can_focus = False

    @property
    def _rows(self) -> list[Action | Choice]:
        """The rows that can be pointed at."""
        return [row for row in self._menu.rows if not isinstance(row, Separator)]

    def compose(self) -> ComposeResult:
        yield self.as_box(Vertical(self._list))

    def on_mount(self) -> None:
        self._redraw()

    def take_key(self, event: events.Key) -> bool:
        row, last = self._rows[self._index], len(self._rows) - 1
        match event.key.lower():
            case "escape" | "q":
                self.action_close()
            case "up":
                self._point_at(self._index - 1 if self._index > 0 else last)
            case "down":
                self._point_at(self._index + 1 if self._index < last else 0)
            case "home":
                self._point_at(0)
            case "end":
                self._point_at(last)
            case "pageup":
                self._point_at(max(self._index - _ROWS_PER_PAGE, 0))
            case "pagedown":
                self._point_at(min(self._index + _ROWS_PER_PAGE, last))
            case "enter":
                self._choose(row)
            case "left" if isinstance(row, Choice):
                self._change(row, step=-1)
            case "right" if isinstance(row, Choice):
                self._change(row, step=1)
            case _:
                self._choose_by_key(key_name(event))
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Answers a click on a row."""
        if self.is_active:
            self._index = event.option_index
            self._choose(self._rows[self._index])

    def _point_at(self, index: int) -> None:
        self._index = index
        self._redraw()

    def _choose_by_key(self, key: str) -> None:
        for row in self._rows:
            if isinstance(row, Action) and row.key == key:
                self._choose(row)
                return

    def _choose(self, row: Action | Choice) -> None:
        if isinstance(row, Choice):
            self._change(row, step=1)
            return
        self.action_close()
        if row.command:
            self._game.do(row.command)

    def _change(self, row: Choice, *, step: int) -> None:
        """Gives a row its next or its previous value, and shows the menu as it then is."""
        values = list(row.options)
        index = 0
        if row.value in values:
            index = (values.index(row.value) + step) % len(values)
        self._game.do(row.options[values[index]])

        menu = self._game.dialog_opened_by(self._menu.opened_by)
        if isinstance(menu, dialogs.Menu):
            self._menu = menu
        self._point_at(min(self._index, len(self._rows) - 1))

    def _redraw(self) -> None:
        # A key can come before the menu is mounted. In that case `on_mount` draws the key's effect.
        if self._list.is_attached:
            self._list.set_options(self._options())
            self._list.highlighted = self._index

    def _options(self) -> list[Text | None]:
        """The text of each row. An `OptionList` draws None as a separator."""
        return [None if isinstance(row, Separator) else self._text_of(row) for row in self._menu.rows]

    def _text_of(self, row: Action | Choice) -> Text:
        pointer = "▸" if row is self._rows[self._index] else " "
        if isinstance(row, Choice):
            value = f"◂ {row.value} ▸"
            return Text(f"{pointer}    {row.label}".ljust(_MENU_ROW_WIDTH - len(value)) + value)
        text = Text(f"{pointer} {key_label(row.key):<2} {row.label}")
        if row.detail:
            text.append(f"\n       {row.detail}")
        if row.picture:
            text = Text.assemble(text, "\n", redeal_picture(row.picture, self._game.look), "\n")
        return text


class PageScreen(DialogScreen):
    """Text to read. A click anywhere closes it, and so do the keys that open the help and the statistics."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,question_mark,t", "close")]

    def __init__(self, title: str, text: Text | Group) -> None:
        super().__init__(title, "Esc closes")
        self._text = text

    def compose(self) -> ComposeResult:
        yield self.as_box(VerticalScroll(Static(self._text), classes="page"))

    def on_click(self, event: events.Click) -> None:
        # Textual would otherwise call the base class's handler too.
        event.prevent_default()
        self.action_close()


class StatisticsScreen(PageScreen):
    """The statistics, which end with the next step and the key that takes it."""

    def __init__(self, page: dialogs.StatisticsPage, game: Game) -> None:
        self._next_step = page.training.next_step
        self._game = game
        heading, *rows = table_lines(page.totals, as_typed=False)
        # A narrow terminal has no room for the last column. Wrapping it would jumble the rows.
        table = Text("\n", no_wrap=True, overflow="crop").join([Text(heading, "bold"), *map(Text, rows)])
        below = map(Text, lines_below_table(page.totals, page.training))
        offer = f"Your next step: {self._next_step.label}. Press {key_label(self._next_step.key)}."
        super().__init__("Statistics", Group(table, *below, Text(), Text(offer, f"bold {game.look.accent}")))

    def take_key(self, event: events.Key) -> bool:
        if key_name(event) != self._next_step.key:
            return False
        self.action_close()
        self._game.do(self._next_step.command)
        return True


class QuestionScreen(DialogScreen):
    """Asks for a line of text. If the answer is refused, the dialog stays open and shows the cause."""

    def __init__(self, question: dialogs.Question, game: Game) -> None:
        super().__init__(question.title, "Enter accepts · Esc closes")
        self._question = question
        self._game = game
        self._note = Static(question.example, markup=False)

    def compose(self) -> ComposeResult:
        entry = Input(max_length=_LONGEST_ANSWER, restrict=_NO_CONTROL_CHARACTERS)
        entry.cursor_blink = False
        yield self.as_box(Vertical(entry, self._note))

    def take_paste(self, text: str) -> bool:
        """Gives a pasted position straight to the game, because the input would keep only its first line."""
        if not self._question.wants_position:
            return False
        self.action_close()
        return self._game.take_paste(text)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        refusal = self._game.answer(self._question.answered_by, event.value)
        if refusal is None:
            self.action_close()
        else:
            self._note.update(refusal)
