"""A plain, slow Cruel that shares nothing with the engine, for the tests to hold it against.

Cards and moves are their text ("5S", "5S-6S"). A pile is a tuple of cards, bottom first.
`str()` of the rules and of a position give the text that `cruel` reads.
"""

import itertools
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = [rank + suit for suit in SUITS for rank in RANKS[1:]]
PILES = 12


class Rules(NamedTuple):
    redeal: str = "bottom_up"
    redeal_when: str = "anytime"
    max_redeals: int | None = None
    build: str = "suit"
    runs: bool = False

    def __str__(self):
        return ",".join(f"{name}={value}".lower() for name, value in self._asdict().items())


CRUEL = Rules()
PYSOL = Rules(redeal="top_down")
ALL_RULES = [
    Rules(*options)
    for options in itertools.product(
        ["bottom_up", "top_down", "reverse"],
        ["anytime", "stuck"],
        [None, 0, 2],
        ["suit", "alternate"],
        [False, True],
    )
]


class Position(NamedTuple):
    piles: tuple[tuple[str, ...], ...]
    rules: Rules
    redeals_left: int | None

    def __str__(self):
        return " / ".join(" ".join(pile) or "-" for pile in self.piles)


def rank(card):
    return RANKS.index(card[0]) + 1


def is_red(card):
    return card[1] in "DH"


def cards_of(position):
    return [card for pile in position.piles for card in pile]


def in_fours(cards):
    return tuple(tuple(cards[4 * pile : 4 * pile + 4]) for pile in range(PILES))


def parse(layout, rules=CRUEL):
    """Read a layout in its clean form, with no redeal used yet."""
    piles = [tuple(card for card in pile.split() if card != "-") for pile in layout.split("/")]
    return Position(tuple(piles + [()] * (PILES - len(piles))), rules, rules.max_redeals)


def of(position):
    """The reference's copy of a `cruel.Position`."""
    rules = Rules(*(getattr(position.rules, name) for name in Rules._fields))
    return parse(str(position), rules)._replace(redeals_left=position.redeals_left)


def splitmix64(state):
    while True:
        z = state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def deal(number, rules=CRUEL):
    cards = list(DECK)
    for i, z in zip(range(47, 0, -1), splitmix64(number), strict=False):
        j = z * (i + 1) // 2**64
        cards[i], cards[j] = cards[j], cards[i]
    return Position(in_fours(cards), rules, rules.max_redeals)


def is_won(position):
    return not any(position.piles)


def foundations(position):
    """The top card of each foundation: the one below the suit's lowest card in the piles."""
    lowest = dict.fromkeys(SUITS, 14)
    for card in cards_of(position):
        lowest[card[1]] = min(lowest[card[1]], rank(card))
    return [RANKS[lowest[suit] - 2] + suit for suit in SUITS]


def fits(card, target, rules):
    matches = card[1] == target[1] if rules.build == "suit" else is_red(card) != is_red(target)
    return matches and rank(card) + 1 == rank(target)


def foundation_moves(position):
    """From left to right."""
    home = foundations(position)
    tops = [pile[-1] for pile in position.piles if pile]
    return [f"{card}-F" for card in tops if RANKS[rank(card) - 2] + card[1] in home]


def builds(position, *, sideways=True):
    """From left to right by source, then by target."""
    rules = position.rules
    tops = [pile[-1] for pile in position.piles if pile]
    moves = []
    for pile in position.piles:
        for depth in reversed(range(len(pile))):
            card = pile[depth]
            rests_on_a_fit = depth > 0 and fits(card, pile[depth - 1], rules)
            if sideways or not rests_on_a_fit:
                moves += [f"{card}-{top}" for top in tops if fits(card, top, rules)]
            if not (rules.runs and rests_on_a_fit):
                break
    return moves


def card_moves(position):
    return foundation_moves(position) + builds(position)


def redealt(piles, how):
    if how == "bottom_up":
        return in_fours([card for pile in piles for card in pile])
    if how == "top_down":
        return tuple(four[::-1] for four in in_fours([card for pile in piles for card in pile[::-1]]))
    return in_fours([card for pile in piles[::-1] for card in pile[::-1]])


def may_redeal(position):
    if position.redeals_left == 0 or is_won(position):
        return False
    if position.rules.redeal_when == "anytime":
        return True
    return not foundation_moves(position) and not builds(position, sideways=False)


def legal_moves(position):
    """An allowed redeal that would change nothing is left out."""
    changes = redealt(position.piles, position.rules.redeal) != position.piles
    return card_moves(position) + (["R"] if changes and may_redeal(position) else [])


def is_allowed(position, move):
    return may_redeal(position) if move == "R" else move in card_moves(position)


def after(position, move):
    """The position after a move that is known to be allowed."""
    piles, rules, left = position
    if move == "R":
        return Position(redealt(piles, rules.redeal), rules, None if left is None else left - 1)
    card, target = move.split("-")
    source = next(pile for pile in piles if card in pile)
    kept, moved = source[: source.index(card)], source[source.index(card) :]
    piles = tuple(kept if pile == source else pile + moved if target in pile else pile for pile in piles)
    return Position(piles, rules, left)


def play(position, move):
    move = str(move)
    if not is_allowed(position, move):
        raise ValueError(f"{move} is not allowed in {position}")
    return after(position, move)


def replay(position, moves):
    """Play a line, checking each move, and return where it ends."""
    for move in moves:
        position = play(position, move)
    return position


def wins(position, moves):
    return is_won(replay(position, moves))


def reachable(start):
    """Every position that can be reached, each once and the start first."""
    seen = {start}
    stack = [start]
    while stack:
        position = stack.pop()
        yield position
        # Foundation moves go on the stack last, so a win tends to come early. Nothing is left out.
        for move in ["R"] * may_redeal(position) + builds(position) + foundation_moves(position):
            following = after(position, move)
            if following not in seen:
                seen.add(following)
                stack.append(following)


def is_winnable(position):
    """Complete search without pruning: for small positions only."""
    return any(is_won(reached) for reached in reachable(position))


def is_stuck(position):
    if is_won(position):
        return False
    layouts = set()
    a_card_can_move = False
    for reached in reachable(position):
        layouts.add(reached.piles)
        a_card_can_move = a_card_can_move or bool(card_moves(reached))
        if foundation_moves(reached) or (a_card_can_move and len(layouts) > 2):
            return False
    return True


def count_paths(position, depth):
    if depth == 0:
        return 1
    return sum(count_paths(after(position, move), depth - 1) for move in legal_moves(position))


def greedy_move(position):
    if home := foundation_moves(position):
        return home[0]
    return max(builds(position, sideways=False), key=rank, default="R")


def greedy(position):
    """Play the greedy policy: where it ends, and its moves without a last redeal that repeats a layout."""
    dealt = {position.piles}
    moves = []
    while not is_won(position):
        move = greedy_move(position)
        if move == "R" and not may_redeal(position):
            break
        following = after(position, move)
        if move == "R":
            if following.piles in dealt:
                break
            dealt.add(following.piles)
        position = following
        moves.append(move)
    return position, moves
