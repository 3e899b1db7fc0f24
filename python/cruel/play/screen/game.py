"""The main screen: what each key and click does."""

from typing import Any, ClassVar

from textual.binding import BindingType
from textual.widget import Widget

import cruel
from cruel import Card, Move
from cruel.play import advice
from cruel.play.player import Order, Player
from cruel.play.screen.background import think
from cruel.play.screen.base import TableScreen
from cruel.play.screen.canvas import CardSpot, OnFoundation, OnPile
from cruel.play.screen.coach import Coach
from cruel.play.screen.scene import PILE_KEYS, Message, Scene
from cruel.play.screen.table import WELCOME, Table

_PILE_KEYS = (*PILE_KEYS[:10], "minus", "equals_sign")
_AFTER_A_WIN = {"confirm", "undo", "restart", "next_look"}
_FINISHING_PACE = 0.07


class GameScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *((key, f"pick({pile})") for pile, key in enumerate(_PILE_KEYS)),
        ("left", "step(-1)"),
        ("right", "step(1)"),
        ("up", "send_home"),
        ("down", "build"),
        ("enter,space", "confirm"),
        ("escape", "cancel"),
        ("r,R", "redeal"),
        ("u,U,z,backspace,ctrl+z", "undo"),
        ("y,Y,ctrl+y", "redo"),
        ("a,A", "restart"),
        ("f,F", "finish"),
        ("p,P", "toggle_setting('preview')"),
        ("w,W", "toggle_setting('indicator')"),
        ("v,V", "toggle_setting('mark_movable')"),
        ("c,C", "next_look"),
        ("h,H", "hint"),
        ("b,B", "rewind"),
        ("s,S", "solution"),
    ]

    def __init__(self, player: Player, order: Order | None) -> None:
        super().__init__(player)
        self.table = Table(player, order)
        self.coach = Coach(self, self.table, self.tell, self._changed)

    def scene(self) -> Scene:
        return self.table.scene(self.look)

    def on_mount(self) -> None:
        if self.table.order:
            self.deal(self.table.order)
        else:
            self.call_after_refresh(self.coach.update_indicator)
            self.call_after_refresh(self._save)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.view.is_too_small:
            return False
        if self.table.is_face_down:
            return action == "cancel"
        return action in _AFTER_A_WIN or not self.table.position.is_won

    def tell(self, message: Message | None) -> None:
        self.table.message = message
        self.redraw()

    def _changed(self, message: Message | None = None) -> None:
        """The position is another, so whatever the solver was working on is void."""
        self.workers.cancel_node(self)
        self.table.reset(message)
        self.coach.update_indicator()
        self.redraw()
        self.call_after_refresh(self._save)

    def _save(self) -> None:
        if session := self.player.session:
            session.saves_late = True
            session.save()
            self.report_trouble()

    def _try(self, wish: Move | Message) -> None:
        table = self.table
        if isinstance(wish, Message):
            self.tell(wish)
        elif refusal := advice.refusal(table.position, wish):
            table.hand.reset(table.position)
            self.tell(Message(refusal, "bad"))
        elif wish != table.warned_of and (warning := self._warning(wish)):
            table.warned_of = wish
            table.hand.propose(wish)
            self.tell(Message(f"{warning} Repeat to play it anyway.", "alert"))
        elif wish.is_redeal and wish not in table.position.legal_moves():
            self.tell(Message("A redeal would change nothing. Move a card first.", "bad"))
        else:
            self._play(wish)

    def _warning(self, move: Move) -> str | None:
        return (
            advice.blocker_warning(self.table.position, move)
            if self.player.settings.blocker_warning
            else None
        )

    def _play(self, move: Move) -> None:
        try:
            self.table.session.play(move)
        except cruel.CruelError as error:  # the limit on a game's length
            self.tell(Message(advice.sentence(error), "bad"))
        else:
            self._changed()

    def clicked(self, spot: CardSpot | None) -> None:
        hand = self.table.hand
        match spot:
            case OnPile(pile, card) if self.check_action("pick", ()):
                hand.cursor = None
                self._try(hand.pick(pile, card))
            case OnFoundation(card) if self.check_action("pick", ()):
                why = Message(advice.why_immovable(self.table.position, card), "bad")
                self._try(hand.send_home() if hand.choices else why)
            case _ if not self.table.is_face_down:
                self.action_cancel()

    def dropped(self, card: Card, spot: CardSpot) -> None:
        self._try(self.table.hand.drop(card, spot.pile) if isinstance(spot, OnPile) else advice.home(card))

    def action_pick(self, pile: int) -> None:
        self._try(self.table.hand.pick(pile))

    def action_step(self, direction: int) -> None:
        self.table.hand.step(direction)
        self.tell(self.table.message if self.table.hand.choices else None)

    def action_send_home(self) -> None:
        self._try(self.table.hand.send_home())

    def action_build(self) -> None:
        self._try(self.table.hand.build())

    def action_confirm(self) -> None:
        if self.table.position.is_won:
            self.deal(self.player.order())
        else:
            self._try(self.table.hand.confirm())

    def action_cancel(self) -> None:
        if self.table.order:
            self.table.order = None
            self._changed()
            return
        for group in ("question", "finish"):
            self.workers.cancel_group(self, group)
        self.table.hand.reset(self.table.position)
        self.table.warned_of = None
        self.tell(None)

    def action_redeal(self) -> None:
        self._try(advice.REDEAL)

    def action_undo(self) -> None:
        self._travelled(self.table.session.undo(), "Undid", "undo")

    def action_redo(self) -> None:
        self._travelled(self.table.session.redo(), "Redid", "redo")

    def _travelled(self, move: Move | None, done: str, verb: str) -> None:
        if move is None:
            self.tell(Message(f"There is nothing to {verb}.", "bad"))
        else:
            position = self.table.position
            is_over = position.is_stuck or position.is_won or advice.only_goes_round(position)
            self._changed(None if is_over else Message(f"{done} {advice.spoken(move)}."))

    def action_restart(self) -> None:
        self.table.session.go_back_to(0)
        self._changed(Message("The same cards again. y redoes your moves."))

    def action_finish(self) -> None:
        if not self.table.finishing_line:
            self.tell(Message("Sending cards home would not win the game from here.", "bad"))
        elif self.is_animated:
            self._play(self.table.finishing_line[0])
            if self.table.finishing_line:
                self.tell(Message("Finishing...", "good"))
                think(self, "finish", lambda stop: stop.wait(_FINISHING_PACE), lambda _: self.action_finish())
        else:
            for move in self.table.finishing_line:
                self._play(move)

    def deal(self, order: Order) -> None:
        def found(answer: tuple[cruel.Game, str] | None) -> None:
            if answer:
                self.player.begin(*answer)
            self.open_game(None if answer else Message(order.failure, "bad"))

        self.table.order = order
        self._changed()
        think(self, "question", order.find, found)

    def open_game(self, message: Message | None = None) -> None:
        """Show the game that the player has just begun or resumed."""
        self.table.order = None
        self._changed(message or WELCOME)

    def action_hint(self) -> None:
        self.coach.hint()

    def action_rewind(self) -> None:
        self.coach.rewind()

    def action_solution(self) -> None:
        self.coach.show_solution()

    def change(self, **changes: Any) -> None:
        """Change settings, and show it."""
        self.player.change(**changes)
        self.app.theme = self.player.settings.look
        if "indicator" in changes:
            self.coach.update_indicator()
        if "characters" in changes:
            for screen in self.app.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()
        self.redraw()

    def action_toggle_setting(self, name: str) -> None:
        is_on = not getattr(self.player.settings, name)
        if name == "indicator":
            self.table.message = Message("A win with the indicator on counts as assisted.") if is_on else None
        self.change(**{name: is_on})

    def action_next_look(self) -> None:
        settings = self.player.settings
        looks = [(look, four) for look in ("dark", "light") for four in (False, True)]
        look, four = looks[(looks.index((settings.look, settings.four_colours)) + 1) % len(looks)]
        self.table.message = Message(f"{look.title()} table, {'four' if four else 'two'}-colour cards.")
        self.change(look=look, four_colours=four)
