"""The main screen: it gives the game's controller the keys and clicks, and draws what comes back."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from cruel import Card
from cruel.play.core.controller import Controller
from cruel.play.core.player import Order, Player
from cruel.play.core.view import Message
from cruel.play.screen.canvas import CardSpot, OnFoundation, OnPile, Spot
from cruel.play.screen.hand import Hand, Wish
from cruel.play.screen.looks import Look, look_for
from cruel.play.screen.scene import PILE_KEYS, Scene
from cruel.play.screen.view import TableView

_NAMED_KEYS = {
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "f1": "?",
    "ctrl+z": "u",
    "ctrl+y": "y",
}
_SAME_AS = {"z": "u", "Backspace": "u", "Space": "Enter", "u": "←", "y": "→"}
_RANKS = dict(zip("234567891tjqk", "23456789TTJQK", strict=True))
_WELCOME = Message("Click or drag a card, or press its pile's key. ? shows the rules.")


class GameScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, player: Player, order: Order | None) -> None:
        super().__init__()
        #: Work waits here until the frame that called for it is out.
        self._waiting: list[Callable[[], Callable[[], object]]] = []
        self.player, self.controller = player, Controller(player, self._waiting.append)
        self.controller.start(order)
        self._hand, self._settings = Hand(self.controller.view()), player.settings
        self._prompt: Message | None = None
        self._timer: Timer | None = None
        self._rank, self._is_new = "", True

    @property
    def look(self) -> Look:
        position = self._hand.view.position
        by_colour = position is not None and position.rules.build == "alternate"
        return look_for(self.player.settings, no_colour=self.app.no_color, by_colour=by_colour)

    def compose(self) -> ComposeResult:
        self.table = TableView(self._scene(), self._clicked, self._dropped)
        yield self.table

    def on_mount(self) -> None:
        self.call_after_refresh(self._settle)
        self._await_tick()

    def do(self, wish: Wish) -> bool:
        """False if it was refused."""
        is_done, self._is_new = True, self._is_new and wish == "tick"
        if isinstance(wish, Message):
            self._prompt = wish
        elif wish == "quit":
            self.app.exit()
        elif wish.startswith("open "):
            from cruel.play.screen.dialogs import open_dialog

            open_dialog(self, wish.removeprefix("open "))
        else:
            if wish != "tick":
                self._prompt, self._hand.choices = None, []
            is_done = self.controller.do(wish)
        self.redraw()
        return is_done

    def paste(self, text: str) -> None:
        self._prompt = None
        self.controller.bring(text)
        self.redraw()

    def press(self, event: events.Key) -> None:
        is_letter = event.is_printable and event.character and event.key != "space"
        key = _NAMED_KEYS.get(event.key) or (str(event.character).lower() if is_letter else event.key.title())
        view = self._hand.view
        if view.mode == "editor" and not self.table.is_too_small and self._types_card(key):
            return
        if key == "q":
            self.do("quit" if view.mode in ("game", "waiting") or self.table.is_too_small else "close")
        elif not self.table.is_too_small and (wish := self._wish(key)):
            self.do(wish)

    def redraw(self) -> None:
        view, settings = self.controller.view(), self.player.settings
        if view.serial != self._hand.view.serial:
            self._prompt, self._hand.choices = None, []
        self._hand.view = view
        self.app.theme = settings.look
        if settings.characters != self._settings.characters:
            for screen in self.app.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()
        self._settings = settings
        self.table.show(self._scene(), animate=settings.animation and self.app.animation_level != "none")
        self.call_after_refresh(self._settle)
        self._await_tick()

    def _await_tick(self) -> None:
        if self._timer:
            self._timer.stop()
        tick = self._hand.view.tick
        self._timer = None if tick is None else self.set_timer(tick, partial(self.do, "tick"))

    def _scene(self) -> Scene:
        view, hand = self._hand.view, self._hand
        message = self._prompt or view.said
        offered = tuple(hand.choices) or ((view.offer,) if view.offer else ())
        cursor = hand.cursor if view.moves else view.filling
        message = _WELCOME if self._is_new and not message.text else message
        return Scene(view, self.look, message, offered, cursor, self.player.settings.mark_movable)

    def _settle(self) -> None:
        async def job(work: Callable[[], Callable[[], object]]) -> None:
            (await asyncio.to_thread(work))()
            self.redraw()

        while self._waiting:
            self.run_worker(partial(job, self._waiting.pop(0)))  # type: ignore[arg-type]
        for notice in self.controller.settle():
            self.notify(notice, severity="warning", timeout=20, markup=False)

    def _wish(self, key: str) -> Wish | None:
        view, hand = self._hand.view, self._hand
        if key == "Esc" and (hand.choices or self._prompt):
            return "cancel"
        if not (hand.choices and key in ("Enter", "Space")):
            for name in (key, _SAME_AS.get(key, key)):
                if command := view.command_for(name):
                    return command
        if view.mode not in ("game", "lesson", "puzzle") or view.victory:
            return None
        if key in ("←", "→"):
            hand.step(1 if key == "→" else -1)
            return self._prompt if hand.choices else "cancel"
        gestures = {"↑": hand.send_home, "↓": hand.build, "Enter": hand.confirm, "Space": hand.confirm}
        gestures |= {name: partial(hand.pick, pile) for pile, name in enumerate(PILE_KEYS)}
        return gestures[key]() if key in gestures else None

    def _types_card(self, key: str) -> bool:
        """In the editor a card is typed as its rank, then its suit."""
        rank, self._rank = self._rank, ""
        if key in _RANKS or (key, rank) == ("0", "T"):
            self._rank = _RANKS.get(key, rank)
            self.do(Message(f"{self._rank.replace('T', '10')} of which suit? Press c, d, h or s."))
        elif key in ("c", "d", "h", "s"):
            self.do(f"card {rank}{key}" if rank else Message("Type the rank first, as in 7h or kc.", "bad"))
        else:
            return False
        return True

    def _clicked(self, spot: Spot | None) -> None:
        view, hand = self._hand.view, self._hand
        match spot:
            case str():
                self.do(spot)
            case OnPile(pile, card) if view.mode == "editor":
                self.do(f"take {card}" if card and pile == view.filling else f"pile {pile + 1}")
            case _ if view.mode not in ("game", "lesson", "puzzle") or view.victory:
                pass
            case OnPile(pile, card):
                hand.cursor = None
                self.do(hand.pick(pile, card))
            case OnFoundation(card):
                self.do(hand.send_home() if hand.choices else f"card {card}")
            case None:
                self.do("cancel")

    def _dropped(self, card: Card, spot: CardSpot) -> None:
        self.do(self._hand.drop(card, spot.pile) if isinstance(spot, OnPile) else f"play {card}-F")
