"""Turns keys, clicks and drops into commands. A gesture gives one, or words that say what to do next."""

from cruel import Card, Move
from cruel.play.core.view import Message, View
from cruel.play.core.words import spoken
from cruel.play.screen.geometry import PILES
from cruel.play.screen.scene import PILE_KEYS

DECK = -1
Wish = str | Message


class Hand:
    """`choices` are the moves of a pile that has several."""

    def __init__(self, view: View) -> None:
        self.cursor: int | None = None
        self.choices: list[Move] = []
        self.view = view

    def step(self, direction: int) -> None:
        """Move the cursor to the next pile or the deck; during a choice, to the next of its piles."""
        if self.cursor is None and not self.choices:
            self.cursor = 0
            return
        stops = sorted(self._choices_by_pile()) or list(range(DECK, PILES))
        here = self.cursor if self.cursor in stops else self._pile_of(self.choices[0].card)
        self.cursor = stops[(stops.index(here) + direction) % len(stops)]

    def confirm(self) -> Wish:
        if self.cursor is None:
            return f"play {self.choices[0]}" if self.choices else self._show_cursor()
        return "play R" if self.cursor == DECK else self.pick(self.cursor)

    def pick(self, pile: int, card: Card | None = None) -> Wish:
        """A pile's key, or a click on one of its cards."""
        if self.cursor is not None:
            self.cursor = pile
        if self.choices:
            move = self._choices_by_pile().get(pile)
            return f"play {move}" if move else self.drop(self._held(), pile)
        cards = self.view.piles[pile]
        if not cards:
            return Message("That pile is empty, and stays so until a redeal.", "bad")
        moves = self._moves_from(pile)
        if card is not None:
            moves = [move for move in moves if move.card == card] or moves * (card == cards[-1])
        return self._one_of(moves, card or cards[-1])

    def drop(self, card: Card, pile: int) -> Wish:
        self.choices = []
        cards = self.view.piles[pile]
        return f"play {card}-{cards[-1]}" if cards else Message("An empty pile takes no card.", "bad")

    def send_home(self) -> Wish:
        """The card that is held, or else the one at the cursor."""
        if self.choices:
            return f"play {self._held()}-F"
        if self.cursor is None or self.cursor == DECK or not self.view.piles[self.cursor]:
            return self._show_cursor()
        return f"play {self.view.piles[self.cursor][-1]}-F"

    def build(self) -> Wish:
        if self.choices:
            return self._one_of([move for move in self.choices if move.target], self._held())
        if self.cursor is None or self.cursor == DECK or not self.view.piles[self.cursor]:
            return self._show_cursor()
        if builds := [move for move in self._moves_from(self.cursor) if move.target]:
            return self._one_of(builds, self.view.piles[self.cursor][-1])
        return Message(f"No pile will take the {self.view.piles[self.cursor][-1]}.", "bad")

    def _show_cursor(self) -> Message:
        self.cursor = self.cursor or 0
        return Message("← → choose a pile. Enter plays its card, ↑ sends it home, ↓ builds.")

    def _one_of(self, moves: list[Move], card: Card) -> Wish:
        self.choices = []
        if len(moves) < 2:
            return f"play {moves[0]}" if moves else f"card {card}"
        self.choices = moves
        first = f"{PILE_KEYS[self._pile_of(moves[0].card)]} again for {spoken(moves[0])}"
        rest = (f"{PILE_KEYS[self._pile_of(move.target)]} for {spoken(move)}" for move in moves[1:])
        return Message(f"Choose a ▼, or press {first}, {', '.join(rest)}.")

    def _choices_by_pile(self) -> dict[int, Move]:
        """The held card's own pile stands for its first choice."""
        by_target = {self._pile_of(move.target): move for move in self.choices if move.target}
        return by_target | {self._pile_of(move.card): move for move in self.choices[:1]}

    def _held(self) -> Card:
        card = self.choices[0].card
        assert card
        return card

    def _moves_from(self, pile: int) -> list[Move]:
        return [move for move in self.view.moves if move.card in self.view.piles[pile]]

    def _pile_of(self, card: Card | None) -> int:
        return next((index for index, pile in enumerate(self.view.piles) if card in pile), DECK)
