"""A position that the player brings: pasted whole, or entered card by card."""

import cruel
from cruel import Card, Position
from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Activity, Desk
from cruel.play.core.view import Button, Count, Message, View

_DEALT = cruel.deal(0).piles
_CARDS = sorted(card for pile in _DEALT for card in pile)
_TALLEST = 15
_BUTTONS = (
    Button("Enter", "Play it", "done"),
    Button("Backspace", "Take back", "take"),
    Button("r", "Redeal", "open redeal"),
    Button("o", "Rules", "open rules"),
    Button("v", "Paste", "open paste"),
    Button("x", "Clear", "clear").optional,
    Button("←", "Last pile", "pile -").hidden,
    Button("→", "Next pile", "pile +").hidden,
    Button("Space", "Next pile", "pile +").hidden,
    b.CLOSE,
)


class Editing(Activity):
    mode = "editor"

    def __init__(self, desk: Desk, position: Position | None = None) -> None:
        super().__init__(desk)
        self._piles = [list(pile) for pile in position.piles] if position else [[] for _ in _DEALT]
        self._rules = position.rules if position else desk.player.rules
        self.redeals_left = position.redeals_left if position else self._rules.max_redeals
        self._filling = 0

    @property
    def rules(self) -> cruel.Rules:
        return self._rules

    def view(self) -> View:
        unused = self._unused()
        counts = [
            Count("Cards", f"{len(_CARDS) - len(unused)} placed"),
            Count("Redeal", self._rules.redeal.replace("_", " ")),
        ]
        counts += [Count("Redeals", f"{self.redeals_left} left")] * (self.redeals_left is not None)
        text = f"Add to pile {self._filling + 1}, its buried card first. Cards that you leave out are home."
        return View(
            self.mode,
            "Bring a position",
            words.rules_name(self._rules),
            tuple(map(tuple, self._piles)),
            _BUTTONS,
            standing=Message(text if unused else "Every card is placed. Check the redeal, then play it."),
            counts=tuple(counts),
            unused=unused,
            filling=self._filling,
        )

    def do_card(self, text: str) -> None:
        """It goes on to the next pile when one has as many as are dealt."""
        card, pile = Card(text), self._piles[self._filling]
        if card not in self._unused():
            raise cruel.LayoutError(
                f"the {card} is {'placed already' if card in _CARDS else 'home from the start'}"
            )
        if len(pile) == _TALLEST:
            raise cruel.LayoutError(f"no pile can hold more than {_TALLEST} cards")
        pile.append(card)
        self._go_to(self._filling + (len(pile) == len(_DEALT[0]) and self._filling + 1 < len(self._piles)))

    def do_take(self, text: str) -> None:
        """Takes back the card that is named, or else the last one."""
        if text:
            card = Card(text)
            holding = [index for index, pile in enumerate(self._piles) if card in pile]
        else:
            holding = [index for index, pile in enumerate(self._piles[: self._filling + 1]) if pile]
        if not holding:
            raise cruel.CruelError("there is no such card to take back")
        pile = self._piles[holding[-1]]
        pile.remove(Card(text) if text else pile[-1])
        self._go_to(holding[-1])

    def do_pile(self, text: str) -> None:
        places = {str(index + 1): index for index in range(len(self._piles))}
        places |= {"+": self._filling + 1, "-": self._filling - 1}
        if text not in places:
            raise cruel.CruelError(f"a pile is from 1 to {len(self._piles)}")
        self._go_to(places[text] % len(self._piles))

    def do_clear(self, _: str) -> None:
        self._piles = [[] for _ in _DEALT]
        self._go_to(0)

    def do_rules(self, text: str) -> None:
        rules = cruel.Rules.parse(text)
        self.redeals_left = (
            self.redeals_left if rules.max_redeals == self._rules.max_redeals else rules.max_redeals
        )
        self._rules = rules
        self.desk.changed()

    def do_left(self, text: str) -> None:
        if text not in map(str, range((self._rules.max_redeals or -1) + 1)):
            raise cruel.CruelError("these rules do not leave that many redeals")
        self.redeals_left = int(text)
        self.desk.changed()

    def position(self) -> Position:
        if not any(self._piles):
            raise cruel.LayoutError("place some cards first, or paste a position")
        return Position.from_piles(self._piles, self._rules, redeals_left=self.redeals_left)

    def _unused(self) -> tuple[Card, ...]:
        return tuple(card for card in _CARDS if not any(card in pile for pile in self._piles))

    def _go_to(self, pile: int) -> None:
        self._filling = pile
        self.desk.changed()
