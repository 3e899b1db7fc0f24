"""Hypothesis strategies for rules and positions, as values of the reference."""

from hypothesis import strategies as st

import cruel
import reference

all_rules = st.sampled_from(reference.ALL_RULES)
deal_numbers = st.integers(0, 2**64 - 1)


def to_cruel(position):
    """The engine's copy of a reference position."""
    rules = cruel.Rules(**position.rules._asdict())
    return cruel.Position.parse(str(position), rules, redeals_left=position.redeals_left)


@st.composite
def endgames(draw, rules=all_rules, max_cards=12):
    """The highest few cards in any order, in piles of up to four with gaps between them."""
    chosen = draw(rules)
    suits = draw(st.lists(st.sampled_from(reference.SUITS), min_size=1, max_size=max_cards))
    cards = [rank + suit for suit in reference.SUITS for rank in reference.RANKS[:0:-1][: suits.count(suit)]]
    cards = draw(st.permutations(cards))
    piles = []
    for piles_after in reversed(range(reference.PILES)):
        size = max(draw(st.sampled_from([4, 4, 4, 3, 2, 1, 0])), len(cards) - 4 * piles_after)
        piles.append(tuple(cards[:size]))
        cards = cards[size:]
    left = None if chosen.max_redeals is None else draw(st.integers(0, chosen.max_redeals))
    return reference.Position(tuple(piles), chosen, left)


@st.composite
def positions(draw, rules=all_rules):
    """A deal or an endgame after some random play, so with tall piles too."""
    position = draw(st.builds(reference.deal, deal_numbers, rules) | endgames(rules, max_cards=32))
    for choice in draw(st.lists(st.integers(0, 59), max_size=40)):
        if moves := reference.legal_moves(position):
            position = reference.after(position, moves[choice % len(moves)])
    return position
