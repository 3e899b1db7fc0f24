"""The rules of Cruel in plain, slow Python. It shares no code with the engine, and the tests compare the two.

The aces start on the four foundations, and the other 48 cards lie face up in 12 piles of four. The top card
of a pile may *go home* to its foundation, which is built up in suit. Or it may be *built* on another top card
that is one rank higher and of the same suit. A *redeal* gathers the piles without shuffling, and lays them
out in fours again. The game is won when the piles are empty. `Rules` lists the variations.

Here a card is its text, a rank and then a suit, such as "5S". A move is its text too: "5S-F" goes home,
"5S-6S" builds, and "R" redeals. A pile is a tuple of cards, bottom first. `str()` of the rules or of a
position is text that `cruel` reads.
"""

import itertools
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
#: The cards of the piles, in the order from which a deal is shuffled. The aces are left out.
DECK = [rank + suit for suit in SUITS for rank in RANKS[1:]]
PILES = 12


class Rules(NamedTuple):
    #: How a redeal gathers and lays out the cards: "bottom_up", "top_down" or "reverse". See `redealt`.
    redeal: str = "bottom_up"
    #: When a redeal is allowed: "anytime", or "stuck" for only when no card can move.
    redeal_when: str = "anytime"
    #: None means that there is no limit.
    max_redeals: int | None = None
    #: Piles are built down in "suit", or in "alternate" colours.
    build: str = "suit"
    #: Whether a *run*, the top part of a pile that is in build order, may move to another pile as one.
    runs: bool = False

    def __str__(self):
        return ",".join(f"{name}={value}".lower() for name, value in self._asdict().items())


CRUEL = Rules()
PYSOL = Rules(redeal="top_down")
#: Every combination of the options. The limits 0 and 2 stand for all limits on redeals.
ALL_RULES = [
    Rules(redeal, redeal_when, max_redeals, build, runs)
    for redeal, redeal_when, max_redeals, build, runs in itertools.product(
        ["bottom_up", "top_down", "reverse"],
        ["anytime", "stuck"],
        [None, 0, 2],
        ["suit", "alternate"],
        [False, True],
    )
]


class Position(NamedTuple):
    """The foundations are not stored, because they hold just the cards that are not in the piles."""

    piles: tuple[tuple[str, ...], ...]
    rules: Rules
    redeals_left: int | None

    def __str__(self):
        return " / ".join(" ".join(pile) or "-" for pile in self.piles)


# Cards and positions


def rank(card):
    """From 1 for an ace to 13 for a king."""
    return RANKS.index(card[0]) + 1


def is_red(card):
    return card[1] in "DH"


def card_of(rank_number, suit):
    """`card_of(10, "S")` is "TS"."""
    return RANKS[rank_number - 1] + suit


def cards_of(position):
    """The cards that are still in the piles."""
    return [card for pile in position.piles for card in pile]


def cards_home(position):
    """How many cards have gone to the foundations, not counting the aces."""
    return len(DECK) - len(cards_of(position))


def top_cards(position):
    """The top card of each pile that has one, from left to right."""
    return [pile[-1] for pile in position.piles if pile]


def foundations(position):
    """The top card of each foundation: the one below the suit's lowest card in the piles."""
    above_the_king = 14
    lowest_ranks = dict.fromkeys(SUITS, above_the_king)
    for card in cards_of(position):
        lowest_ranks[card[1]] = min(lowest_ranks[card[1]], rank(card))
    return [card_of(lowest_ranks[suit] - 1, suit) for suit in SUITS]


def is_won(position):
    return not any(position.piles)


# Making positions


def in_fours(cards):
    """Lay the cards out as 12 piles of four. If the cards run out, the last piles are short or empty."""
    return tuple(tuple(cards[4 * pile : 4 * pile + 4]) for pile in range(PILES))


def parse(layout, rules=CRUEL):
    """Read a layout such as "KS QS / - / JS", in which no redeal has been used yet."""
    piles = [tuple(card for card in pile.split() if card != "-") for pile in layout.split("/")]
    missing_piles = [()] * (PILES - len(piles))
    return Position(tuple(piles + missing_piles), rules, rules.max_redeals)


def of(position):
    """The reference's copy of a `cruel.Position`."""
    rules = Rules(*(getattr(position.rules, name) for name in Rules._fields))
    return parse(str(position), rules)._replace(redeals_left=position.redeals_left)


def splitmix64(seed):
    """The endless output of SplitMix64, a standard generator of random 64-bit numbers."""
    state = seed
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) % 2**64
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) % 2**64
        yield mixed ^ (mixed >> 31)


def deal(number, rules=CRUEL):
    """The numbered deal: a Fisher-Yates shuffle of the deck, with the number as the generator's seed."""
    cards = list(DECK)
    random_numbers = splitmix64(number)
    for last in range(len(cards) - 1, 0, -1):
        chosen = next(random_numbers) * (last + 1) // 2**64
        cards[last], cards[chosen] = cards[chosen], cards[last]
    return Position(in_fours(cards), rules, rules.max_redeals)


# Moves


def moved_card(move):
    """The "5S" of "5S-6S" or of "5S-F"."""
    return move[:2]


def fits(card, target, rules):
    """Whether the card may be built on the target."""
    suits_match = card[1] == target[1] if rules.build == "suit" else is_red(card) != is_red(target)
    return suits_match and rank(card) + 1 == rank(target)


def foundation_moves(position):
    """The moves that send a card home, from left to right."""
    foundation_tops = foundations(position)
    return [
        f"{card}-F" for card in top_cards(position) if card_of(rank(card) - 1, card[1]) in foundation_tops
    ]


def builds(position, *, sideways=True):
    """The moves from one pile to another, from left to right by source and then by target.

    A *sideways* move takes a card off one card that it fits and puts it on another. That is possible only
    with alternating colours, and `sideways=False` leaves such moves out.
    """
    rules = position.rules
    tops = top_cards(position)
    moves = []
    for pile in position.piles:
        # Start with the top card. If runs may move, go on down the pile for as long as the run lasts.
        for height in reversed(range(len(pile))):
            card = pile[height]
            fits_the_card_beneath = height > 0 and fits(card, pile[height - 1], rules)
            if sideways or not fits_the_card_beneath:
                moves += [f"{card}-{top}" for top in tops if fits(card, top, rules)]
            if not (rules.runs and fits_the_card_beneath):
                break
    return moves


def card_moves(position):
    """Every move but the redeal."""
    return foundation_moves(position) + builds(position)


def redealt(piles, redeal):
    """The piles after a redeal of the given kind. For `a b c / d e f g h / i j`, each bottom first:

    bottom_up gives `a b c d / e f g h / i j`,
    top_down gives `h a b c / d e f g / i j`, and
    reverse gives `j i h g / f e d c / b a`.
    """
    if redeal == "bottom_up":
        gathered = [card for pile in piles for card in pile]
        return in_fours(gathered)
    if redeal == "top_down":
        gathered = [card for pile in piles for card in reversed(pile)]
        # The first card of each four is laid on top.
        return tuple(four[::-1] for four in in_fours(gathered))
    gathered = [card for pile in reversed(piles) for card in reversed(pile)]
    return in_fours(gathered)


def may_redeal(position):
    if position.redeals_left == 0 or is_won(position):
        return False
    if position.rules.redeal_when == "anytime":
        return True
    # A sideways move can be repeated for ever, so it does not hold up the redeal.
    return not foundation_moves(position) and not builds(position, sideways=False)


def allowed_moves(position):
    """Every move that `play` accepts. Unlike `legal_moves`, it includes a redeal that changes nothing."""
    moves = card_moves(position)
    if may_redeal(position):
        moves.append("R")
    return moves


def legal_moves(position):
    """The moves that are offered to a player. An allowed redeal that would change nothing is left out."""
    moves = card_moves(position)
    redeal_changes_the_piles = redealt(position.piles, position.rules.redeal) != position.piles
    if redeal_changes_the_piles and may_redeal(position):
        moves.append("R")
    return moves


def is_allowed(position, move):
    return may_redeal(position) if move == "R" else move in card_moves(position)


def after(position, move):
    """The position after a move, without checking that the move is allowed."""
    piles, rules, redeals_left = position
    if move == "R":
        if redeals_left is not None:
            redeals_left -= 1
        return Position(redealt(piles, rules.redeal), rules, redeals_left)

    card, target = move.split("-")
    source = next(pile for pile in piles if card in pile)
    height = source.index(card)
    new_piles = []
    # The target "F" is in no pile, so a card that goes home just leaves the piles.
    for pile in piles:
        if pile == source:
            new_piles.append(source[:height])
        elif target in pile:
            new_piles.append(pile + source[height:])
        else:
            new_piles.append(pile)
    return Position(tuple(new_piles), rules, redeals_left)


def play(position, move):
    """The position after a move, which may be text or a `cruel.Move`. The move is checked."""
    move = str(move)
    if not is_allowed(position, move):
        raise ValueError(f"{move} is not allowed in {position}")
    return after(position, move)


def replay(position, moves):
    """Play the moves, checking each, and return the position in which they end."""
    for move in moves:
        position = play(position, move)
    return position


def wins(position, moves):
    """Whether these moves win the game from this position."""
    return is_won(replay(position, moves))


# Searching


def reachable(start):
    """Every position that can be reached, each once and the start first."""
    seen = {start}
    stack = [start]
    while stack:
        position = stack.pop()
        yield position
        # Foundation moves go on the stack last, so a win tends to come early. No move is left out.
        redeal = ["R"] if may_redeal(position) else []
        for move in redeal + builds(position) + foundation_moves(position):
            following = after(position, move)
            if following not in seen:
                seen.add(following)
                stack.append(following)


def is_winnable(position):
    """This is a complete search without pruning, so it suits only positions with few cards."""
    return any(is_won(reached) for reached in reachable(position))


def winning_moves(position):
    """The legal moves after which the game can still be won."""
    return [move for move in legal_moves(position) if is_winnable(after(position, move))]


def is_stuck(position):
    """Whether a game that is not won has nothing left to try. That is so in two cases:

    - No card can move, now or after any redeals that are still allowed.
    - At most two layouts can be reached, this one included, and in neither can a card go home.
    """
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
    """How many different sequences of `depth` legal moves begin at this position."""
    if depth == 0:
        return 1
    return sum(count_paths(after(position, move), depth - 1) for move in legal_moves(position))


# The greedy policy


def greedy_move(position):
    """The leftmost foundation move; else the build of the highest card, leftmost on a tie; else a redeal."""
    moves_home = foundation_moves(position)
    if moves_home:
        return moves_home[0]
    return max(builds(position, sideways=False), key=lambda move: rank(moved_card(move)), default="R")


def greedy(position):
    """Play the greedy policy to the end, and return the last position and the moves.

    The game is lost when no redeal is allowed, or when a redeal would give a layout that has been dealt
    before. Such a redeal is not played.
    """
    layouts_dealt = {position.piles}
    moves = []
    while not is_won(position):
        move = greedy_move(position)
        if move == "R" and not may_redeal(position):
            break
        following = after(position, move)
        if move == "R":
            if following.piles in layouts_dealt:
                break
            layouts_dealt.add(following.piles)
        position = following
        moves.append(move)
    return position, moves
