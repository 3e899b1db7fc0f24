"""The editor, in which the player enters a position card by card, or checks one that they have pasted."""

import cruel
from cruel import Card, Position
from cruel.play.core import commands, words
from cruel.play.core.activities.activity import Activity, Context
from cruel.play.core.commands import Command
from cruel.play.core.view import PILE_COUNT, Button, Count, EditorView, Message, View

#: The 48 cards that are dealt, which are the same in every deal. The aces start at home.
_CARDS = sorted(cruel.deal(0).row)
_DEALT_TO_A_PILE = 4
#: The tallest pile is four dealt cards that end in a king, with the eleven from queen to two built on it.
_TALLEST_PILE = 15
_BUTTONS = (
    Button.of(commands.PlayEntered()),
    Button.of(commands.TakeBack()),
    Button.of(commands.OpenRedealMenu()),
    Button.of(commands.OpenRulesMenu()),
    Button.of(commands.OpenPasteQuestion()),
    Button.optional(commands.ClearTable()),
    Button.hidden(commands.PreviousPile()),
    Button.hidden(commands.NextPile()),
    Button.hidden(commands.NextPile(), key="Space"),
    Button.of(commands.Leave()),
)


class EditorActivity(Activity):
    def __init__(
        self, context: Context, position: Position | None = None, *, is_assisted: bool = False
    ) -> None:
        """Opens with `position` on the table, or with an empty table.

        `is_assisted` says that the solver has helped with that position. A win from it is then counted
        apart in the statistics, as an assisted one.
        """
        super().__init__(context)
        self.is_assisted = is_assisted
        #: The index of the pile that takes the next card.
        self._pile = 0
        if position:
            self._piles = [list(pile) for pile in position.piles]
            self._rules = position.rules
            self.redeals_left = position.redeals_left
        else:
            self._piles = _empty_piles()
            self._rules = context.player.rules
            self.redeals_left = self._rules.max_redeals

    @property
    def rules(self) -> cruel.Rules:
        return self._rules

    def entered_position(self) -> Position:
        """The position on the table. Raises `LayoutError`, with the cause, if no game could reach it."""
        if not any(self._piles):
            raise cruel.LayoutError("place some cards first, or paste a position")
        return Position.from_piles(self._piles, self._rules, redeals_left=self.redeals_left)

    def handle(self, command: Command) -> bool:
        match command:
            case commands.PlaceCard(card):
                self._place(card)
            case commands.TakeBack(card):
                self._take_back(card or self._last_card())
            case commands.ChoosePile(number):
                if not 1 <= number <= PILE_COUNT:
                    raise cruel.CruelError(f"a pile is from 1 to {PILE_COUNT}")
                self._pile = number - 1
            case commands.NextPile():
                self._pile = (self._pile + 1) % PILE_COUNT
            case commands.PreviousPile():
                self._pile = (self._pile - 1) % PILE_COUNT
            case commands.ClearTable():
                self._piles = _empty_piles()
                self._pile = 0
                self.is_assisted = False
            case commands.ChooseRules(rules):
                if rules.max_redeals != self._rules.max_redeals:
                    self.redeals_left = rules.max_redeals
                self._rules = rules
            case commands.SetRedealsLeft(redeals):
                if self._rules.max_redeals is None or not 0 <= redeals <= self._rules.max_redeals:
                    raise cruel.CruelError("these rules do not leave that many redeals")
                self.redeals_left = redeals
            case _:
                return False
        self.position_changed()
        return True

    def view(self) -> View:
        unused = self._unused_cards()
        counts = [
            Count("Cards", f"{len(_CARDS) - len(unused)} placed"),
            Count("Redeal", self._rules.redeal.replace("_", " ")),
        ]
        if self.redeals_left is not None:
            counts.append(Count("Redeals", f"{self.redeals_left} left"))
        if unused:
            text = f"Add to pile {self._pile + 1}, its buried card first. Cards that you leave out are home."
        else:
            text = "Every card is placed. Check the redeal, then play it."
        return View(
            mode="editor",
            title="Bring a position",
            rules=words.rules_name(self._rules),
            piles=tuple(map(tuple, self._piles)),
            buttons=_BUTTONS,
            status=Message(text),
            counts=tuple(counts),
            editor=EditorView(unused, self._pile),
        )

    def _place(self, card: Card) -> None:
        """Adds a card to the present pile, and goes on to the next pile when this one has four."""
        pile = self._piles[self._pile]
        if card not in _CARDS:
            raise cruel.LayoutError(f"the {card} is home from the start")
        if card not in self._unused_cards():
            raise cruel.LayoutError(f"the {card} is placed already")
        if len(pile) == _TALLEST_PILE:
            raise cruel.LayoutError(f"no pile can hold more than {_TALLEST_PILE} cards")
        pile.append(card)
        if len(pile) == _DEALT_TO_A_PILE and self._pile + 1 < PILE_COUNT:
            self._pile += 1

    def _last_card(self) -> Card | None:
        """The last card of the present pile, or else of the nearest pile to its left that has one."""
        for pile in reversed(self._piles[: self._pile + 1]):
            if pile:
                return pile[-1]
        return None

    def _take_back(self, card: Card | None) -> None:
        for index, pile in enumerate(self._piles):
            if card and card in pile:
                pile.remove(card)
                self._pile = index
                return
        raise cruel.CruelError("there is no such card to take back")

    def _unused_cards(self) -> tuple[Card, ...]:
        placed = {card for pile in self._piles for card in pile}
        return tuple(card for card in _CARDS if card not in placed)


def _empty_piles() -> list[list[Card]]:
    return [[] for _ in range(PILE_COUNT)]
