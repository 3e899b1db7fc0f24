"""The main screen. It gives keys and clicks to the controller, and draws the view that comes back."""

import asyncio

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from cruel.play.core import commands
from cruel.play.core.commands import Command
from cruel.play.core.controller import Controller, Reply
from cruel.play.core.deals import DealRequest
from cruel.play.core.dialogs import Dialog
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.gestures import Gesture, Key
from cruel.play.core.player import Player
from cruel.play.core.search import Job
from cruel.play.core.view import Message
from cruel.play.screen.keys import TakesInput, key_name
from cruel.play.screen.looks import Look, look_for
from cruel.play.screen.scene import Scene
from cruel.play.screen.table import Table

_WELCOME = Message("Click or drag a card, or press its pile's key. ? shows the rules.")
_SECONDS_PER_NOTICE = 20


class GameScreen(Screen[None], TakesInput, inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, player: Player, request: DealRequest | None) -> None:
        super().__init__()
        self._player = player
        #: A job is slow work, such as a search. It waits here until the next frame is drawn, so that it does
        #: not delay that frame.
        self._waiting_jobs: list[Job] = []
        self.controller = Controller(player, FrontEnd.TERMINAL, self._waiting_jobs.append)
        self.controller.start(request)
        self._view = self.controller.view()
        #: The `characters` setting with which the screen was last drawn.
        self._characters = player.settings.characters
        self._tick_timer: Timer | None = None
        self._shows_welcome = True
        self._hovered_pile: int | None = None

    @property
    def look(self) -> Look:
        position = self._view.position
        builds_by_colour = position is not None and position.rules.build == "alternate"
        return look_for(self._player.settings, no_colour=self.app.no_color, builds_by_colour=builds_by_colour)

    def compose(self) -> ComposeResult:
        self._table = Table(
            self._scene(), on_gesture=self._do_gesture, on_command=self.do, on_hover=self._hover
        )
        yield self._table

    def on_mount(self) -> None:
        self.call_after_refresh(self._save_and_start_jobs)
        self._schedule_tick()

    # What the player does

    def take_key(self, event: events.Key) -> bool:
        key = key_name(event)
        if not self._table.is_too_small:
            self._do_gesture(Key(key))
        elif key == commands.Quit.key:
            self.do(commands.Quit())
        return True

    def take_paste(self, text: str) -> bool:
        self.do(commands.Paste.parse(text))
        return True

    def do(self, command: Command) -> None:
        self._follow(self.controller.do(command))

    def answer(self, kind: type[Command], text: str) -> str | None:
        """Gives the controller the answer to a question. If the answer is refused, returns the reason."""
        reply = self.controller.answer(kind, text)
        self._follow(reply)
        return self._view.message.text if reply.is_refused else None

    def dialog_opened_by(self, command: Command) -> Dialog | None:
        return self.controller.do(command).dialog

    def _do_gesture(self, gesture: Gesture) -> None:
        self._follow(self.controller.gesture(gesture))

    def _hover(self, pile: int | None) -> None:
        self._hovered_pile = pile
        self._redraw()

    def _follow(self, reply: Reply) -> None:
        """Does what a reply asks for, and draws the new view."""
        self._shows_welcome = False
        # The cards under the mouse may have changed, so it points at nothing until it moves again.
        self._hovered_pile = None
        if reply.quits:
            self.app.exit()
            return
        if reply.dialog:
            # The dialogs need many of Textual's widgets, and importing those would delay the first frame.
            from cruel.play.screen.dialogs import show_dialog

            show_dialog(self.app, reply.dialog, self)
        self._redraw()

    # Drawing

    def _scene(self) -> Scene:
        message = self._view.message
        if message.key_advice:
            message = replace(message, text=f"{message.text} {message.key_advice}")
        if self._shows_welcome and not message.text:
            message = _WELCOME
        return Scene(self._view, self.look, message, self._player.settings.mark_movable, self._hovered_pile)

    def _redraw(self) -> None:
        settings = self._player.settings
        self._view = self.controller.view()
        self.app.theme = settings.look
        if settings.characters != self._characters:
            self._characters = settings.characters
            self._refresh_every_widget()
        self._table.show(self._scene(), animate=settings.animation and self.app.animation_level != "none")
        self.call_after_refresh(self._save_and_start_jobs)
        self._schedule_tick()

    def _refresh_every_widget(self) -> None:
        for screen in self.app.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    # Time, searches and saving

    def _schedule_tick(self) -> None:
        if self._tick_timer:
            self._tick_timer.stop()
            self._tick_timer = None
        if self._view.tick_after is not None:
            self._tick_timer = self.set_timer(self._view.tick_after, self._tick)

    def _tick(self) -> None:
        self.controller.tick()
        self._redraw()

    def _save_and_start_jobs(self) -> None:
        for notice in self.controller.save():
            self.notify(notice, severity="warning", timeout=_SECONDS_PER_NOTICE, markup=False)
        while self._waiting_jobs:
            self._start_job(self._waiting_jobs.pop(0))

    def _start_job(self, job: Job) -> None:
        async def run() -> None:
            # The job runs on another thread. It returns a function that gives its result to the game.
            hand_over = await asyncio.to_thread(job)
            hand_over()
            self._redraw()

        # A worker takes a coroutine function too, though Textual's types do not say so.
        self.run_worker(run)  # type: ignore[arg-type]
