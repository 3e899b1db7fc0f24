"""What a key, a click or a drop means. It is decided here for the terminal and the browser alike.

A card with one move is played at once. A card with several is "held" until the player says where it goes.
While a card is held, every pile stands for a place to put it, so no other card can be played by accident.
"""

from cruel import Card, Move
from cruel.play.core import commands, words
from cruel.play.core.commands import Command
from cruel.play.core.gestures import (
    Click,
    Drop,
    Gesture,
    Key,
    OnDeck,
    OnFelt,
    OnFoundation,
    OnPile,
    OnTimeline,
    OnUnusedCard,
    Spot,
)
from cruel.play.core.view import DECK, PILE_COUNT, PILE_KEYS, Message, View

#: A key that has no button of its own is tried as this other key. So z undoes a move, and in a review the
#: keys for undo and redo step back and forward.
_STAND_INS = {"z": "u", "Backspace": "u", "Space": "Enter", "u": "←", "y": "→"}
#: In the editor a card is typed as its rank and then its suit. A ten may be typed as 1, 10 or t.
_RANK_KEYS = dict(zip("234567891tjqk", "23456789TTJQK", strict=True))
_SUIT_KEYS = ("c", "d", "h", "s")


class Selection:
    """The state between one gesture and the next: the cursor, the held card, and a half-typed card."""

    def __init__(self) -> None:
        #: The index of the pile that the arrow keys have reached, or `DECK`. It is None until one is pressed.
        self.cursor: int | None = None
        #: The moves among which the player must choose. It is empty when no card is held.
        self.held_moves: tuple[Move, ...] = ()
        #: Words that say what to do next. They hide the activity's message until `put_down`.
        self.prompt: Message | None = None
        #: The move that would give a foundation the card that it wants, if the player has asked for that.
        self.wanted_move: Move | None = None
        self._typed_rank = ""

    def put_down(self) -> None:
        """Lets go of the held card, and takes back the prompt."""
        self.held_moves = ()
        self.prompt = None
        self.wanted_move = None

    def interpret(self, gesture: Gesture, view: View) -> Command | None:
        """The command that a gesture asks for. None if it only changes the selection, or means nothing."""
        match gesture:
            case Key(name, focus):
                if focus is not None:
                    self.cursor = focus
                return self._key(name, view)
            case Click(spot, is_second):
                # The first click of a double click did what was meant, unless it only took hold of a card.
                if is_second and view.moves and not self.held_moves:
                    return None
                return self._click(spot, view)
            case Drop(card, spot):
                # A view has no moves where its cards are only looked at.
                if not view.moves:
                    return None
                if isinstance(spot, OnFoundation):
                    return _send_home(card)
                # A card that is dropped on its own pile stays where it was.
                if card in view.piles[spot.pile]:
                    self.put_down()
                    return None
                return self._put_on_pile(card, spot.pile, view)

    def _key(self, key: str, view: View) -> Command | None:
        rank = self._typed_rank
        self._typed_rank = ""
        # A 0 belongs to a card only as the second digit of a ten.
        if view.editor and (key in _RANK_KEYS or key in _SUIT_KEYS or (key == "0" and rank == "T")):
            return self._type_card(rank, key)
        if key == "Esc" and self.prompt:
            self.put_down()
            return None

        # A key normally presses its button, and Enter and Space press one such as a hint's "Play it". But
        # while a card is held both keys choose its move, and once there is a cursor Space plays from there.
        skips_buttons = bool(self.held_moves) and key in ("Enter", "Space")
        if key == "Space" and self.cursor is not None and view.moves:
            skips_buttons = True
        if not skips_buttons:
            command = view.command_for(key) or view.command_for(_STAND_INS.get(key, key))
            if command:
                return command
        return self._table_key(key, view) if view.moves else None

    def _table_key(self, key: str, view: View) -> Command | None:
        match key:
            case "←":
                return self._move_cursor(-1, view)
            case "→":
                return self._move_cursor(1, view)
            case "↑":
                card = self._held_card or self._card_at_cursor(view)
                return _send_home(card) if card else self._explain_cursor()
            case "↓":
                return self._build(view)
            case "Enter" | "Space":
                return self._confirm(view)
        # It is made a list because `in` on a string would also match several characters.
        if key in list(PILE_KEYS):
            pile = PILE_KEYS.index(key)
            if self.cursor is not None:
                self.cursor = pile
            return self._pick(pile, None, view)
        return None

    def _click(self, spot: Spot, view: View) -> Command | None:
        match spot:
            case OnPile(pile, card) if view.editor:
                # A first click chooses a pile. A click on a card of the chosen pile takes that card back.
                if card and pile == view.editor.pile:
                    return commands.TakeBack(card)
                return commands.ChoosePile(pile + 1)
            case OnPile(pile, card) if view.moves:
                self.cursor = None
                return self._pick(pile, card, view)
            case OnFoundation(suit) if view.moves:
                if held := self._held_card:
                    return _send_home(held)
                self._point_out_wanted_card(suit, view)
            case OnDeck():
                return view.command_for(commands.Redeal.key)
            case OnUnusedCard(card):
                return commands.PlaceCard(card)
            case OnTimeline(moves):
                return commands.GoTo(moves)
            case OnFelt():
                self.put_down()
        return None

    def _pick(self, pile: int, card: Card | None, view: View) -> Command | None:
        """Answers a click on a pile's `card`. With None, as for the pile's key, any of its cards may move."""
        if held := self._held_card:
            move = self._held_moves_by_pile(view).get(pile)
            return commands.Play(move) if move else self._put_on_pile(held, pile, view)
        cards = view.piles[pile]
        if not cards:
            self._refuse("That pile is empty, and stays so until a redeal.")
            return None
        moves = [move for move in view.moves if move.card in cards]
        if card is None:
            return self._play_or_hold(moves, cards[-1], view)
        own_moves = [move for move in moves if move.card == card]
        # Some rules let a run of cards move as one, and that move belongs to the run's highest card. A click
        # on a free card that cannot move alone takes the run that it ends.
        if not own_moves and card == cards[-1]:
            return self._play_or_hold(moves, card, view)
        return self._play_or_hold(own_moves, card, view)

    def _play_or_hold(self, moves: list[Move], card: Card, view: View) -> Command | None:
        """Plays the only move, or holds the card if there are several."""
        if not moves:
            # The activity will refuse this, and say why the card cannot move.
            return commands.PlayCard(card)
        if len(moves) == 1:
            return commands.Play(moves[0])
        self.put_down()
        self.held_moves = tuple(moves)
        self.prompt = self._choice_prompt(view)
        return None

    def _choice_prompt(self, view: View) -> Message:
        first, *others = self.held_moves
        assert first.card
        # The key of the card's own pile plays the first move, and a target pile's key plays each other one.
        keys = [f"{PILE_KEYS[view.pile_of(first.card)]} again"]
        keys += [PILE_KEYS[view.pile_of(move.target)] for move in others if move.target]
        choices = ", or ".join(words.spoken(move) for move in self.held_moves)
        return Message(f"Choose where it goes: {choices}.", key_advice=f"Press {', or '.join(keys)}.")

    def _put_on_pile(self, card: Card, pile: int, view: View) -> Command | None:
        if not view.piles[pile]:
            self._refuse("An empty pile takes no card.")
            return None
        return commands.Play(Move(f"{card}-{view.piles[pile][-1]}"))

    def _confirm(self, view: View) -> Command | None:
        """Answers Enter and Space."""
        if self.cursor == DECK:
            return commands.Redeal()
        if self.cursor is not None:
            return self._pick(self.cursor, None, view)
        if self.held_moves:
            return commands.Play(self.held_moves[0])
        return self._explain_cursor()

    def _build(self, view: View) -> Command | None:
        """Puts the held card, or else a card of the cursor's pile, onto another pile."""
        if held := self._held_card:
            return self._play_or_hold([move for move in self.held_moves if move.target], held, view)
        card = self._card_at_cursor(view)
        if card is None:
            return self._explain_cursor()
        pile = view.piles[view.pile_of(card)]
        builds = [move for move in view.moves if move.card in pile and move.target]
        if not builds:
            self._refuse(f"No pile will take the {card}.")
            return None
        return self._play_or_hold(builds, card, view)

    def _move_cursor(self, step: int, view: View) -> Command | None:
        """Goes round the deck and the piles. While a card is held, it goes round that card's choices."""
        if held := self._held_card:
            stops = sorted(self._held_moves_by_pile(view))
            here = self.cursor if self.cursor in stops else view.pile_of(held)
            self.cursor = stops[(stops.index(here) + step) % len(stops)]
            return None
        if self.cursor is None:
            self.cursor = 0
        else:
            stops = [DECK, *range(PILE_COUNT)]
            self.cursor = stops[(stops.index(self.cursor) + step) % len(stops)]
        # This drops any move that the coach offers, so that Enter plays the card at the cursor.
        return commands.Cancel()

    def _explain_cursor(self) -> Command | None:
        """Answers a key that needs a card at the cursor when there is none, by saying how the keys work."""
        if self.cursor is None:
            self.cursor = 0
        self.put_down()
        self.prompt = Message("← → choose a pile. Enter plays its card, ↑ sends it home, ↓ builds.")
        return None

    def _point_out_wanted_card(self, suit: str, view: View) -> None:
        cards = [card for pile in view.piles for card in pile if card.suit == suit]
        if cards:
            wanted = min(cards)
            self.wanted_move = Move(f"{wanted}-F")
            self.prompt = Message(f"That foundation wants the {wanted}, in pile {view.pile_of(wanted) + 1}.")

    def _type_card(self, rank: str, key: str) -> Command | None:
        """Takes one key of a card that is typed in the editor. `rank` is what the last key gave, if any."""
        if key not in _SUIT_KEYS:
            # The 0 of a ten is not a rank's key, and leaves the rank as it was.
            self._typed_rank = _RANK_KEYS.get(key, rank)
            self.prompt = Message(f"{self._typed_rank.replace('T', '10')} of which suit? Press c, d, h or s.")
            return None
        if not rank:
            self._refuse("Type the rank first, as in 7h or kc.")
            return None
        return commands.PlaceCard(Card(rank + key))

    def _refuse(self, text: str) -> None:
        self.put_down()
        self.prompt = Message(text, "bad")

    @property
    def _held_card(self) -> Card | None:
        return self.held_moves[0].card if self.held_moves else None

    def _card_at_cursor(self, view: View) -> Card | None:
        if self.cursor is None or self.cursor == DECK or not view.piles[self.cursor]:
            return None
        return view.piles[self.cursor][-1]

    def _held_moves_by_pile(self, view: View) -> dict[int, Move]:
        """The move that each pile stands for. The held card's own pile stands for its first move."""
        by_pile = {view.pile_of(move.target): move for move in self.held_moves if move.target}
        if held := self._held_card:
            by_pile[view.pile_of(held)] = self.held_moves[0]
        return by_pile


def _send_home(card: Card) -> Command:
    return commands.Play(Move(f"{card}-F"))
