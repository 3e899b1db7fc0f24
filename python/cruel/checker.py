"""Checks a proof that a position of Cruel solitaire cannot be won.

This file stands alone: it needs only Python 3.11, and states the rules for itself. To run it:

    python checker.py PROOF_FILE LAYOUT [RULES [REDEALS_LEFT]]

It uses these terms:

- A position's *row* is its piles from first to last, each in the order that a redeal picks it up.
- A *pattern* stands for many positions. It gives the beginning of their row, the rank that each foundation
  has at least reached and, optionally, the most redeals that are left.
- A pattern *covers* any position or pattern whose row begins with its own, whose foundations are at least
  as high, and which has no more redeals left.
- A card is *unseen* if the pattern has it neither in a pile nor on a foundation. A pattern with no unseen
  card is a *whole position*.
- A pattern's *successors* are the patterns that one move can turn it into.

A proof is a set of patterns that covers the position, and also covers every successor of every pattern.

To see why that is enough, make any move in a position that a pattern covers. The new position is covered by
the same pattern, or by one that is reached from it through one or more successors. So play never leaves the
positions that the proof covers, and a won game is not among them.
"""

import operator
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

HEADER = "cruel-proof 1"
#: A proof that has this line also covers every position that `strands_a_card` shows to be lost.
LAST_ROUND = "last-round"
BYTE_ORDER_MARK = "\ufeff"

MAX_CHARACTERS = 2**28
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 1000
#: Patterns with the same row are compared one by one with each successor, so their number is limited too.
MAX_LINES_FOR_A_ROW = 1000

# Cards are numbered 4 * rank + suit, both counted from 0. A pile is the `bytes` of its cards, bottom first.
RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = range(52)
RANK = [card // 4 for card in DECK]
SUIT = [card % 4 for card in DECK]
NAMES = [RANKS[RANK[card]] + SUITS[SUIT[card]] for card in DECK]
#: The cards that can lie in a pile, by name. The aces are always on the foundations.
CARDS = {NAMES[card]: card for card in DECK if RANK[card] > 0}
#: For each card, the lower cards of its suit.
LOWER = [range(SUIT[card], card, 4) for card in DECK]

#: This byte separates the piles in a row.
MARK = b"\xff"
#: This number of redeals means that there is no limit. It is higher than any that a proof can state.
UNLIMITED = 1000


class InvalidProofError(ValueError):
    """The text is not a proof, or not one for this position."""


class Rules(NamedTuple):
    """The rules of the game. The fields and their values are those of `cruel.Rules`."""

    redeal: str = "bottom_up"
    redeal_when: str = "anytime"
    max_redeals: int | None = None
    build: str = "suit"
    runs: bool = False


class Pattern(NamedTuple):
    """A pattern, as the top of this file defines it."""

    #: The piles that begin the row. None is empty.
    piles: tuple[bytes, ...]
    #: For each suit, the rank that its foundation has at least reached.
    home: tuple[int, ...]
    #: The most redeals that are left.
    redeals: int


class Line(NamedTuple):
    """A line of a proof. It has no pattern if its text is `LAST_ROUND`."""

    number: int
    text: str
    pattern: Pattern | None


def cards_it_fits_on(card: int, build: str) -> list[int]:
    """The cards that `card` may be put on: one rank higher, and of its suit or of the other colour."""
    suit = SUITS[SUIT[card]]
    if RANKS[RANK[card]] == "K":
        return []
    next_rank = RANKS[RANK[card] + 1]
    if build == "suit":
        return [CARDS[next_rank + suit]]
    other_colour = "DH" if suit in "CS" else "CS"
    return [CARDS[next_rank + other] for other in other_colour]


#: `TARGETS[build][card]` lists the cards that `card` fits on.
TARGETS = {build: [cards_it_fits_on(card, build) for card in DECK] for build in ("suit", "alternate")}
#: `FITTING[build][top]` lists the cards that fit on `top`.
FITTING = {
    build: [[card for card in DECK if top in targets[card]] for top in DECK]
    for build, targets in TARGETS.items()
}


def row(piles: tuple[bytes, ...], rules: Rules) -> bytes:
    """The piles joined by `MARK`, each in the order that a redeal picks it up."""
    if rules.redeal == "top_down":
        return MARK.join([pile[::-1] for pile in piles])
    return MARK.join(piles)


def redealt(piles: tuple[bytes, ...], rules: Rules) -> tuple[bytes, ...]:
    """The piles after a redeal, which gathers the cards and lays them out in fours."""
    cards = row(piles, rules).replace(MARK, b"")
    if rules.redeal == "reverse":
        cards = cards[::-1]
    fours = [cards[start : start + 4] for start in range(0, len(cards), 4)]
    if rules.redeal == "top_down":
        fours = [four[::-1] for four in fours]
    return tuple(fours)


def is_whole(pattern: Pattern) -> bool:
    """Whether every card is in the pattern's piles or on its foundations."""
    return sum(map(len, pattern.piles)) + sum(pattern.home) == len(CARDS)


def successors(pattern: Pattern, rules: Rules) -> Iterator[tuple[str, Pattern]]:
    """Yields the name of each move that might be possible, and the pattern that it gives.

    An unseen card could be anywhere, so it is taken to be wherever it would allow a move.
    """
    piles, home, redeals = pattern
    targets = TARGETS[rules.build]
    seen = set(b"".join(piles))
    pile_with_top = {pile[-1]: index for index, pile in enumerate(piles)}

    def is_unseen(card: int) -> bool:
        return card not in seen and RANK[card] > home[SUIT[card]]

    def with_piles(changes: dict[int, bytes], new_home: tuple[int, ...] = home) -> Pattern:
        """The pattern with the piles at these indices replaced, and without any that are then empty."""
        new_piles = list(piles)
        for index, pile in changes.items():
            new_piles[index] = pile
        return Pattern(tuple(filter(None, new_piles)), new_home, redeals)

    # This becomes true once a move is found that forbids the redeal under `redeal_when=stuck`.
    # A build does not forbid the redeal if it is sideways: if the card already lies on a card that it fits.
    can_advance = False

    for index, pile in enumerate(piles):
        # The top card, or a run if runs may move, goes on another pile's top or on an unseen card.
        for height in reversed(range(len(pile))):
            card = pile[height]
            fits_where_it_is = height > 0 and pile[height - 1] in targets[card]
            for target in targets[card]:
                if target in pile_with_top:
                    if not fits_where_it_is:
                        can_advance = True
                    other = pile_with_top[target]
                    changes = {index: pile[:height], other: piles[other] + pile[height:]}
                    yield f"{NAMES[card]}-{NAMES[target]}", with_piles(changes)
                elif is_unseen(target):
                    yield f"{NAMES[card]}-{NAMES[target]}", with_piles({index: pile[:height]})
            if not (rules.runs and fits_where_it_is):
                break

        # The top card goes to its foundation, unless a lower card of its suit is still in these piles.
        top = pile[-1]
        if seen.isdisjoint(LOWER[top]):
            can_advance = True
            new_home = list(home)
            new_home[SUIT[top]] = RANK[top]
            yield f"{NAMES[top]}-F", with_piles({index: pile[:-1]}, tuple(new_home))

        # An unseen card lands on the pile.
        for card in FITTING[rules.build][top]:
            if is_unseen(card):
                yield f"{NAMES[card]}-{NAMES[top]}", with_piles({index: pile + bytes([card])})

    must_move_first = rules.redeal_when == "stuck" and can_advance and is_whole(pattern)
    if redeals > 0 and not must_move_first:
        redeals_after = UNLIMITED if redeals == UNLIMITED else redeals - 1
        yield "R", Pattern(redealt(piles, rules), home, redeals_after)


def strands_a_card(pattern: Pattern, rules: Rules) -> bool:
    """Whether this is a whole position with no redeal left, in which some card can never be uncovered.

    To find out, it plays an easier game, in which a card that has once been uncovered stays within reach.
    There a card leaves its pile if a card that it fits on is within reach, if no lower card of its suit is
    buried, or if a run could carry it. No move in that game is a mistake, and it uncovers every card that
    the real game can. So a card that stays buried there stays buried in the real game too.
    """
    if pattern.redeals > 0 or not is_whole(pattern):
        return False
    targets = TARGETS[rules.build]
    piles = [list(pile) for pile in pattern.piles]
    buried = {card for pile in piles for card in pile[:-1]}
    within_reach = {pile[-1] for pile in piles}
    has_moved = True
    while has_moved:
        has_moved = False
        for pile in piles:
            while len(pile) > 1:
                top, beneath = pile[-1], pile[-2]
                can_leave = (
                    not within_reach.isdisjoint(targets[top])
                    or buried.isdisjoint(LOWER[top])
                    or (rules.runs and beneath in targets[top])
                )
                if not can_leave:
                    break
                pile.pop()
                buried.remove(beneath)
                within_reach.add(beneath)
                has_moved = True
    return bool(buried)


def check(text: str, layout: str, rules: Rules, redeals_left: int | None) -> None:
    """Raises `InvalidProofError` unless the text proves that the position cannot be won."""
    lines = list(read(text))
    argues_last_round = any(line.pattern is None for line in lines)
    # This runs from the last line to the first, so that a repeated pattern keeps its first line's number.
    line_numbers = {line.pattern: line.number for line in reversed(lines) if line.pattern is not None}
    by_row = group_by_row(line_numbers, rules)
    row_lengths = sorted(set(map(len, by_row)), reverse=True)

    def is_covered(other: Pattern) -> bool:
        other_row = row(other.piles, rules)
        for length in row_lengths:
            for pattern in by_row.get(other_row[:length], ()):
                if pattern.redeals >= other.redeals and all(map(operator.le, pattern.home, other.home)):
                    return True
        return argues_last_round and strands_a_card(other, rules)

    if not is_covered(read_position(layout, redeals_left)):
        raise InvalidProofError("no line of the proof covers the position")
    for pattern, number in reversed(line_numbers.items()):
        for move, after in successors(pattern, rules):
            if not is_covered(after):
                why = f"no line covers {piles_text(after.piles)}" if after.piles else "the row is empty"
                raise InvalidProofError(f"line {number}: the move {move} escapes, since {why}")


def group_by_row(line_numbers: dict[Pattern, int], rules: Rules) -> dict[bytes, list[Pattern]]:
    """Groups a proof's patterns by their rows, and refuses any pattern that cannot be used."""
    by_row: dict[bytes, list[Pattern]] = {}
    for pattern, number in line_numbers.items():
        # The reverse redeal brings the end of the row to the front, and only a whole position shows the end.
        if rules.redeal == "reverse" and not is_whole(pattern):
            raise InvalidProofError(f"line {number}: under the reverse redeal only whole positions count")
        group = by_row.setdefault(row(pattern.piles, rules), [])
        group.append(pattern)
        if len(group) > MAX_LINES_FOR_A_ROW:
            raise InvalidProofError(f"line {number}: more than {MAX_LINES_FOR_A_ROW:,} lines have this row")
    return by_row


# The rest of this file reads and writes text.


def piles_text(piles: tuple[bytes, ...]) -> str:
    """Writes piles in the form that `read_piles` reads."""
    return " / ".join(" ".join(NAMES[card] for card in pile) for pile in piles)


def read_piles(text: str) -> tuple[bytes, ...]:
    """Reads piles such as `8C 9S KS / - / 4H`, and leaves out the empty ones."""
    try:
        piles = [bytes([CARDS[name] for name in pile.split() if name != "-"]) for pile in text.split("/")]
    except KeyError as error:
        name = error.args[0]
        raise InvalidProofError(f"{name[:20]!r} is not a card of the piles") from None
    cards = b"".join(piles)
    if len(set(cards)) < len(cards):
        raise InvalidProofError("a card appears twice")
    return tuple(filter(None, piles))


def read_position(layout: str, redeals_left: int | None) -> Pattern:
    """Reads the position to be proved lost. Every card that the layout lacks is on its foundation."""
    piles = read_piles(layout)
    home = [RANKS.index("K")] * len(SUITS)
    for card in b"".join(piles):
        home[SUIT[card]] = min(home[SUIT[card]], RANK[card] - 1)
    return Pattern(piles, tuple(home), UNLIMITED if redeals_left is None else redeals_left)


def read_pattern(line: str) -> Pattern:
    """Reads a line such as `8C 9S KS / 4H | A2AA`, or with the redeals left, `8C 9S KS / 4H | A2AA | 2`."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise InvalidProofError(f"it is longer than {MAX_LINE_CHARACTERS:,} characters")
    parts = re.fullmatch(r"(?P<piles>[^|]*)\|\s*(?P<home>[A2-9TJQK]{4})(\s*\|\s*(?P<left>[0-9]{1,3}))?", line)
    if not parts:
        raise InvalidProofError("it is not PILES | FOUNDATIONS, or PILES | FOUNDATIONS | REDEALS")
    piles = read_piles(parts["piles"])
    home = tuple(map(RANKS.index, parts["home"]))
    if not piles:
        raise InvalidProofError("its row is empty, and so would cover a won game")
    for card in b"".join(piles):
        if RANK[card] <= home[SUIT[card]]:
            raise InvalidProofError(f"the {NAMES[card]} is both in a pile and on its foundation")
    return Pattern(piles, home, UNLIMITED if parts["left"] is None else int(parts["left"]))


def read(text: str) -> Iterator[Line]:
    """Checks a proof's header, and yields the lines that follow it."""
    lines = lines_without_comments(text)
    _, header = next(lines, (0, ""))
    if header.split() != HEADER.split():
        if re.fullmatch(r"cruel-proof [0-9]{1,9}", header):  # Another version, such as "cruel-proof 2".
            raise InvalidProofError(f"this is a {header}, but a proof must begin {HEADER!r}")
        raise InvalidProofError(f"a proof must begin {HEADER!r}")
    for number, line in lines:
        try:
            pattern = None if line == LAST_ROUND else read_pattern(line)
        except InvalidProofError as error:
            raise InvalidProofError(f"line {number}: {error}") from None
        yield Line(number, line, pattern)


def lines_without_comments(text: str) -> Iterator[tuple[int, str]]:
    """Yields the number and the text of each line that holds more than spaces and a `#` comment."""
    too_long = f"a proof has at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines"
    if len(text) > MAX_CHARACTERS:
        raise InvalidProofError(too_long)
    text = text.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InvalidProofError(too_long)
    for number, line in enumerate(text.split("\n"), 1):
        before_comment = line.partition("#")[0].strip()
        if before_comment:
            yield number, before_comment


#: Each name or override that the rules may be written with, and the fields of `Rules` that it sets.
RULE_WORDS: dict[str, dict[str, Any]] = {
    "cruel": {},
    "pysol": {"redeal": "top_down"},
    "reverse": {"redeal": "reverse"},
    "perseverance": {"runs": True, "max_redeals": 2},
    "redeal=bottom_up": {"redeal": "bottom_up"},
    "redeal=top_down": {"redeal": "top_down"},
    "redeal=reverse": {"redeal": "reverse"},
    "redeal_when=anytime": {"redeal_when": "anytime"},
    "redeal_when=stuck": {"redeal_when": "stuck"},
    "build=suit": {"build": "suit"},
    "build=alternate": {"build": "alternate"},
    "runs=true": {"runs": True},
    "runs=false": {"runs": False},
    "max_redeals=none": {"max_redeals": None},
}


def read_rules(text: str) -> Rules:
    """Reads the rules as `cruel` prints them: a name and any overrides, as in `pysol,max_redeals=2`."""
    rules = Rules()
    for word in text.split(","):
        if word in RULE_WORDS:
            rules = rules._replace(**RULE_WORDS[word])
        elif re.fullmatch(r"max_redeals=[0-9]{1,3}", word):
            rules = rules._replace(max_redeals=int(word.removeprefix("max_redeals=")))
        elif word:
            raise InvalidProofError(f"{word!r} is not a rule")
    return rules


def main(arguments: list[str]) -> int:
    """Runs the command line, and returns the exit status: 0 if the proof holds, and otherwise 2."""
    try:
        if not 2 <= len(arguments) <= 4:
            raise ValueError("usage: checker.py PROOF_FILE LAYOUT [RULES [REDEALS_LEFT]]")
        path, layout = arguments[:2]
        rules = read_rules(arguments[2]) if len(arguments) > 2 else Rules()
        redeals_left = int(arguments[3]) if len(arguments) > 3 else rules.max_redeals
        if redeals_left is not None and not 0 <= redeals_left <= 255:
            raise ValueError("the redeals left must be from 0 to 255")
        with open(path, encoding="utf-8", errors="replace") as file:  # noqa: PTH123
            check(file.read(MAX_CHARACTERS + 1), layout, rules, redeals_left)
    except (ValueError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    print("The proof holds: the position cannot be won.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
