"""Turns keys, clicks and drops into moves. Each gesture gives a move to try, or words that say why not."""

from cruel import Card, Move, Position
from cruel.play import advice
from cruel.play.screen.geometry import PILES
from cruel.play.screen.scene import PILE_KEYS, Message

DECK = -1


class Hand:
    """`choices` are the moves of a pile that has several; `offer` is a move that Enter would play."""

    def __init__(self, position: Position) -> None:
        self.cursor: int | None = None
        self.reset(position)

    def reset(self, position: Position) -> None:
        self._position = position
        self.choices: list[Move] = []
        self.offer: Move | None = None

    def propose(self, move: Move) -> None:
        self.choices, self.offer = [], move
        if self.cursor is not None:
            self.cursor = self._pile_of(move.card)

    def step(self, direction: int) -> None:
        """Move the cursor to the next pile or the deck; during a choice, to the next of its piles."""
        self.offer = None
        if self.cursor is None and not self.choices:
            self.cursor = 0
            return
        stops = sorted(self._choices_by_pile()) or list(range(DECK, PILES))
        here = self.cursor if self.cursor in stops else self._pile_of(self.choices[0].card)
        self.cursor = stops[(stops.index(here) + direction) % len(stops)]

    def confirm(self) -> Move | Message:
        if self.offer:
            return self.offer
        if self.cursor is None:
            return self.choices[0] if self.choices else self._show_cursor()
        return advice.REDEAL if self.cursor == DECK else self.pick(self.cursor)

    def pick(self, pile: int, card: Card | None = None) -> Move | Message:
        """A pile's key, or a click on one of its cards."""
        if self.cursor is not None:
            self.cursor = pile
        if self.choices:
            return self._choices_by_pile().get(pile) or self.drop(self._held(), pile)
        cards = self._position.piles[pile]
        if not cards:
            return Message("That pile is empty, and stays so until a redeal.", "bad")
        moves = self._moves_from(pile)
        if card is not None:
            moves = [move for move in moves if move.card == card] or moves * (card == cards[-1])
        return self._one_of(moves, card or cards[-1])

    def drop(self, card: Card, pile: int) -> Move | Message:
        self.choices = []
        cards = self._position.piles[pile]
        return Move(f"{card}-{cards[-1]}") if cards else Message("An empty pile takes no card.", "bad")

    def send_home(self) -> Move | Message:
        """The card that is held, or else the one at the cursor."""
        if self.choices:
            return advice.home(self._held())
        if self.cursor is None or self.cursor == DECK or not self._position.piles[self.cursor]:
            return self._show_cursor()
        return advice.home(self._position.piles[self.cursor][-1])

    def build(self) -> Move | Message:
        if self.choices:
            return self._one_of([move for move in self.choices if move.target], self._held())
        if self.cursor is None or self.cursor == DECK or not self._position.piles[self.cursor]:
            return self._show_cursor()
        if builds := [move for move in self._moves_from(self.cursor) if move.target]:
            return self._one_of(builds, self._position.piles[self.cursor][-1])
        return Message(f"No pile will take the {self._position.piles[self.cursor][-1]}.", "bad")

    def _show_cursor(self) -> Message:
        self.cursor = self.cursor or 0
        return Message("← → choose a pile. Enter plays its card, ↑ sends it home, ↓ builds.")

    def _one_of(self, moves: list[Move], card: Card) -> Move | Message:
        self.choices, self.offer = [], None
        if not moves:
            return Message(advice.why_immovable(self._position, card), "bad")
        if len(moves) == 1:
            return moves[0]
        self.choices = moves
        first = f"{PILE_KEYS[self._pile_of(moves[0].card)]} again for {advice.spoken(moves[0])}"
        rest = (f"{PILE_KEYS[self._pile_of(move.target)]} for {advice.spoken(move)}" for move in moves[1:])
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
        cards = self._position.piles[pile]
        return [move for move in self._position.legal_moves() if move.card in cards]

    def _pile_of(self, card: Card | None) -> int:
        return next((index for index, pile in enumerate(self._position.piles) if card in pile), DECK)
