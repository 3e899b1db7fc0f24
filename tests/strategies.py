"""Hypothesis strategies that draw rules and positions.

They draw values of the reference (reference.py). `to_cruel` makes the engine's copy of such a position.
"""

from hypothesis import strategies as st

import cruel
import reference
from constants import LAST_DEAL

all_rules = st.sampled_from(reference.ALL_RULES)
deal_numbers = st.integers(0, LAST_DEAL)

#: A move is drawn as a number below this one, and `chosen_move` takes that number modulo the count of moves.
#: Every count up to 6 divides 60, so the moves are then equally likely.
MOVE_CHOICES = 60
move_choices = st.integers(0, MOVE_CHOICES - 1)

# Full piles are the most common, as they are in real games.
pile_sizes = st.sampled_from([4, 4, 4, 3, 2, 1, 0])


def chosen_move(moves, choice):
    """The move that a number drawn from `move_choices` stands for."""
    return moves[choice % len(moves)]


def to_cruel(position):
    """The engine's copy of a reference position."""
    rules = cruel.Rules(**position.rules._asdict())
    return cruel.Position.parse(str(position), rules, redeals_left=position.redeals_left)


def highest_cards(suit, count):
    """That many cards of the suit, from the king down. The ace is never among them."""
    ranks_from_the_king = reversed(reference.RANKS[1:])
    return [rank + suit for rank in ranks_from_the_king][:count]


@st.composite
def endgames(draw, rules=all_rules, max_cards=12):
    """The highest few cards of each suit in any order, in piles of up to four with gaps between them."""
    chosen_rules = draw(rules)
    suits = draw(st.lists(st.sampled_from(reference.SUITS), min_size=1, max_size=max_cards))
    cards = [card for suit in reference.SUITS for card in highest_cards(suit, suits.count(suit))]
    cards = draw(st.permutations(cards))
    piles = []
    for piles_to_come in reversed(range(reference.PILES)):
        # This pile must take whatever the later piles have no room for.
        least_size = len(cards) - 4 * piles_to_come
        size = max(draw(pile_sizes), least_size)
        piles.append(tuple(cards[:size]))
        cards = cards[size:]
    redeals_left = None
    if chosen_rules.max_redeals is not None:
        redeals_left = draw(st.integers(0, chosen_rules.max_redeals))
    return reference.Position(tuple(piles), chosen_rules, redeals_left)


@st.composite
def positions(draw, rules=all_rules):
    """A deal or an endgame after some random moves, so its piles may have more than four cards."""
    position = draw(st.builds(reference.deal, deal_numbers, rules) | endgames(rules, max_cards=32))
    for choice in draw(st.lists(move_choices, max_size=40)):
        if moves := reference.legal_moves(position):
            position = reference.after(position, chosen_move(moves, choice))
    return position
