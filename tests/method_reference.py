"""The method in plain Python, written from docs/method.md. It uses only the rules in reference.py."""

import reference
from reference import SUITS, after, moved_card, rank


def has_redeal(position):
    return position.redeals_left != 0


def piles_with_cards(position):
    return [pile for pile in position.piles if pile]


def is_idle(position, move):
    if move == "R":
        *full_piles, last_pile = piles_with_cards(position)
        return all(len(pile) == 4 for pile in full_piles) and len(last_pile) <= 4
    if move.endswith("-F"):
        return False
    is_sideways = move not in reference.builds(position, sideways=False)
    changes_no_redeal = after(after(position, move), "R").piles == after(position, "R").piles
    return is_sideways or (has_redeal(position) and changes_no_redeal)


def useful_moves(position):
    """The moves of cards, without the idle ones."""
    return [move for move in reference.card_moves(position) if not is_idle(position, move)]


def ready_cards(position):
    moves = useful_moves(position)
    if has_redeal(position):
        moves += useful_moves(after(position, "R"))
    return {moved_card(move) for move in moves}


def spoilt_cards(position, move):
    return ready_cards(position) - ready_cards(after(position, move)) - {moved_card(move)}


def gained_cards(position, move):
    return ready_cards(after(position, move)) - ready_cards(position)


def is_blocked(position):
    """Whether one of pile 1's first four cards lies over a lower card of its suit and can never leave."""
    rules = position.rules
    if rules.redeal != "bottom_up" or reference.is_won(position):
        return False
    first_pile = next(pile for pile in position.piles if pile)
    for height, card in enumerate(first_pile[:4]):
        beneath = first_pile[:height]
        covers_lower_card = any(other[1] == card[1] and rank(other) < rank(card) for other in beneath)
        targets = [other for other in reference.DECK if reference.fits(card, other, rules)]
        is_king = rank(card) == 13
        has_no_target = not rules.runs and all(target in beneath for target in targets)
        if covers_lower_card and (is_king or has_no_target):
            return True
    return False


def listed_moves(position):
    """The moves among which the rules choose."""
    moves = reference.card_moves(position)
    if reference.may_redeal(position):
        only_closes_gaps = piles_with_cards(after(position, "R")) == piles_with_cards(position)
        if not only_closes_gaps:
            moves.append("R")
    return [move for move in moves if not is_idle(position, move)] or moves


# Each rule gives a move a score. The moves with the lowest score do best by it.


def avoid_dead_ends(position, move):
    result = after(position, move)
    return is_blocked(result) or not (ready_cards(result) or reference.is_won(result))


def guard_pile_1(position, move):
    result = after(position, move)
    return has_redeal(result) and is_blocked(after(result, "R"))


def spoil_the_fewest_cards(position, move):
    return len(spoilt_cards(position, move))


def make_a_new_card_ready(position, move):
    return not gained_cards(position, move)


def redeal_or_work_from_the_right(position, move):
    if move == "R":
        return (0,)
    card, target = move.split("-")
    piles_to_the_right = next(count for count, pile in enumerate(reversed(position.piles)) if card in pile)
    if target == "F":
        return (1, piles_to_the_right, 0)
    return (1, piles_to_the_right, rank(card), SUITS.index(target[1]))


RULES = [
    avoid_dead_ends,
    guard_pile_1,
    spoil_the_fewest_cards,
    make_a_new_card_ready,
    redeal_or_work_from_the_right,
]


def rule_that_drops(position):
    """For each listed move, the number of the rule that drops it, or None for the move that is played."""
    kept = listed_moves(position)
    dropped_by = dict.fromkeys(kept)
    for number, rule in enumerate(RULES, 1):
        scores = {move: rule(position, move) for move in kept}
        kept = [move for move in kept if scores[move] == min(scores.values())]
        dropped_by |= {move: number for move in scores if move not in kept}
    return dropped_by


def choose(position):
    """The move that the method plays, or None if there is no move."""
    return next((move for move, rule in rule_that_drops(position).items() if rule is None), None)
