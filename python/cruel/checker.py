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

Some proofs also have *patterns with gaps*. The same reasoning holds for them, and `GapPattern` defines them.
"""

import itertools
import operator
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

HEADER = "cruel-proof 1"
#: Only a proof with this header may have patterns with gaps.
HEADER_WITH_GAPS = "cruel-proof 2"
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
#: In a pattern with gaps, this byte stands for any number of unseen cards.
GAP = b"\xfe"
#: In a pattern with gaps, this byte stands between the cards of an uncut stretch.
MAYBE_MARK = b"\xfd"
#: How a proof writes each of those three bytes.
SEPARATORS = {"/": MARK, "...": GAP, "?": MAYBE_MARK}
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


class GapPattern(NamedTuple):
    """A pattern that shows the beginning of the row, called the *front*, and also some *stretches* of it.

    The cards of a stretch follow each other somewhere behind the front. The stretches may lie in any order.
    After a redeal a stretch is *uncut*: its piles end at every fourth card, but it is not known at which.
    """

    #: The front and then the stretches, each followed by a `GAP`.
    row: bytes
    #: For each suit, the least rank of its foundation.
    home: tuple[int, ...]


class Tracked(NamedTuple):
    """The cards that a proof's patterns with gaps keep track of. See `forget`."""

    cards: frozenset[int]


class Line(NamedTuple):
    """A line of a proof. The header and the line `LAST_ROUND` have no content but their text."""

    number: int
    text: str
    content: Pattern | GapPattern | Tracked | None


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


def cards_in(gap_row: bytes) -> bytes:
    """The cards in some part of the row of a pattern with gaps, without the bytes between them."""
    return gap_row.translate(None, MARK + GAP + MAYBE_MARK)


def is_unseen_in(pattern: GapPattern, card: int) -> bool:
    return card not in pattern.row and RANK[card] > pattern.home[SUIT[card]]


def rows_with_top(gap_row: bytes, card: int) -> Iterator[bytes]:
    """Yields the row if `card` is a top in it. If the card's stretch is uncut, it yields the row with each
    cut of that stretch that makes the card a top. The last card before a gap always counts as a top.
    """
    stretch = next(stretch for stretch in gap_row.split(GAP) if card in stretch)
    cuts = [stretch]
    if MAYBE_MARK in stretch:
        cards = cards_in(stretch)
        cuts = []
        for first_height in (1, 2, 3, 4):
            fours = [cards[start : start + 4] for start in range(first_height, len(cards), 4)]
            cuts.append(MARK.join([cards[:first_height], *fours]))
    for cut in cuts:
        if any(pile[-1] == card for pile in cut.split(MARK)):
            yield gap_row.replace(stretch, cut)


def gap_successors(pattern: GapPattern) -> Iterator[tuple[str, GapPattern]]:
    """Does what `successors` does, for a pattern with gaps. Piles build in suit, and runs do not move.

    It leaves out an unseen card's move unless that card lands within the front or within a stretch. The
    pattern itself covers the result of any other.
    """
    shown = set(cards_in(pattern.row))
    for card in sorted(shown):
        this = bytes([card])
        for cut_row in rows_with_top(pattern.row, card):
            if shown.isdisjoint(LOWER[card]):
                new_home = list(pattern.home)
                new_home[SUIT[card]] = RANK[card]
                yield f"{NAMES[card]}-F", GapPattern(cut_row.replace(this, b""), tuple(new_home))

            for target in TARGETS["suit"][card]:
                target_rows: Iterable[bytes] = []
                if target in shown:
                    target_rows = rows_with_top(cut_row, target)
                elif is_unseen_in(pattern, target):
                    target_rows = [cut_row + bytes([target]) + GAP]  # The target begins a new stretch.
                for target_row in target_rows:
                    new_row = target_row.replace(this, b"").replace(bytes([target]), bytes([target, card]))
                    yield f"{NAMES[card]}-{NAMES[target]}", GapPattern(new_row, pattern.home)

            for lower in FITTING["suit"][card]:
                if is_unseen_in(pattern, lower) and this + GAP not in cut_row:
                    new_row = cut_row.replace(this, bytes([card, lower]))
                    yield f"{NAMES[lower]}-{NAMES[card]}", GapPattern(new_row, pattern.home)

    front, *stretches = map(cards_in, pattern.row.split(GAP))
    dealt_front = MARK.join(redealt((front,), Rules()))
    uncut = [MAYBE_MARK.join(bytes([card]) for card in stretch) for stretch in stretches]
    yield "R", GapPattern(GAP.join([dealt_front, *uncut]), pattern.home)


def tidied(gap_row: bytes) -> bytes:
    """Drops empty piles, and each stretch of under three cards that is not a pile of two. Sorts the rest."""
    parts = [MARK.join(filter(None, part.split(MARK))).strip(MAYBE_MARK) for part in gap_row.split(GAP)]
    front, *stretches = parts
    kept = [stretch for stretch in stretches if len(cards_in(stretch)) >= 3 or len(stretch) == 2]
    return GAP.join([front, *sorted(kept)]) + GAP


def forget(pattern: GapPattern, tracked: frozenset[int]) -> GapPattern:
    """Forgets what a proof that tracks only some cards does not record.

    This only adds gaps and makes cards unseen, so the result covers all that the pattern does.
    """
    gap_row = pattern.row
    is_in_front = True
    for card, following in itertools.pairwise(gap_row):
        if card not in DECK:
            is_in_front = is_in_front and card not in GAP
            continue
        this = bytes([card])
        may_be_top = following not in DECK
        # A card that is not tracked is shown only while it lies covered in the front.
        if card not in tracked and (may_be_top or not is_in_front):
            return forget(GapPattern(gap_row.replace(this, GAP), pattern.home), tracked)
        # If such a card could land here, a gap is opened for it in advance.
        (lower,) = FITTING["suit"][card]
        if may_be_top and following not in GAP and lower not in tracked and is_unseen_in(pattern, lower):
            return forget(GapPattern(gap_row.replace(this, this + GAP), pattern.home), tracked)
    return GapPattern(tidied(gap_row), pattern.home)


def check(text: str, layout: str, rules: Rules, redeals_left: int | None) -> None:
    """Raises `InvalidProofError` unless the text proves that the position cannot be won."""
    lines = list(read(text))
    argues_last_round = any(line.text == LAST_ROUND for line in lines)
    # This runs from the last line to the first, so that a repeated pattern keeps its first line's number.
    line_numbers = {
        line.content: line.number for line in reversed(lines) if isinstance(line.content, Pattern)
    }
    by_row = group_by_row(line_numbers, rules)
    row_lengths = sorted(set(map(len, by_row)), reverse=True)

    def is_covered(other: Pattern) -> bool:
        other_row = row(other.piles, rules)
        for length in row_lengths:
            for pattern in by_row.get(other_row[:length], ()):
                if pattern.redeals >= other.redeals and all(map(operator.le, pattern.home, other.home)):
                    return True
        return argues_last_round and strands_a_card(other, rules)

    position = read_position(layout, redeals_left)
    if any(isinstance(line.content, GapPattern) for line in lines):
        check_gap_patterns(lines, position, rules, is_covered)
    elif not is_covered(position):
        raise InvalidProofError("no line of the proof covers the position")
    for pattern, number in reversed(line_numbers.items()):
        for move, after in successors(pattern, rules):
            if not is_covered(after):
                why = f"no line covers {piles_text(after.piles)}" if after.piles else "the row is empty"
                raise InvalidProofError(f"line {number}: the move {move} escapes, since {why}")


def check_gap_patterns(
    lines: list[Line], position: Pattern, rules: Rules, is_covered: Callable[[Pattern], bool]
) -> None:
    """Raises unless a proof covers the position, and every successor of its patterns with gaps.

    After `forget`, each of those must be a line of the proof, or else its front must pass `is_covered`, which
    looks among the proof's plain patterns.
    """
    if rules.redeal != "bottom_up" or rules.build != "suit" or rules.runs:
        raise InvalidProofError("patterns with gaps need redeal=bottom_up, build=suit and runs=false")
    tracked = frozenset(
        card for line in lines if isinstance(line.content, Tracked) for card in line.content.cards
    )
    contents = {line.content for line in lines}

    def is_in_proof(other: GapPattern) -> bool:
        other = forget(other, tracked)
        front = other.row.partition(GAP)[0]
        return other in contents or is_covered(Pattern(tuple(front.split(MARK)), other.home, UNLIMITED))

    if not is_in_proof(GapPattern(row(position.piles, rules) + GAP, position.home)):
        raise InvalidProofError("no line of the proof covers the position")
    for line in lines:
        if isinstance(line.content, GapPattern):
            for move, after in gap_successors(line.content):
                if not is_in_proof(after):
                    raise InvalidProofError(f"line {line.number}: the move {move} escapes")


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


def read_gap_pattern(line: str) -> GapPattern:
    """Reads a line such as `QH 9H / KH ... TH 8H ... 4S ? 2S ? 7H ... | A2AA`."""
    # Without its gaps the line is a plain pattern, which must be a proper one.
    plain = read_pattern(line.replace("...", " ").replace("?", " "))
    words = line.partition("|")[0].split()
    if not set(words) <= {*CARDS, *SEPARATORS} or words[-1] != "..." or line.count("|") > 1:
        raise InvalidProofError(
            "it is not FRONT ... STRETCH ... | FOUNDATIONS, with spaces between the parts"
        )
    gap_row = tidied(b"".join(SEPARATORS.get(word) or bytes([CARDS[word]]) for word in words))
    if gap_row.startswith(GAP):
        raise InvalidProofError("its front is empty, and so would cover a won game")
    return GapPattern(gap_row, plain.home)


def read_content(line: str, header: str) -> Pattern | GapPattern | Tracked | None:
    """Reads a line of a proof that has this header."""
    if line == LAST_ROUND:
        return None
    if header == HEADER_WITH_GAPS and line.split(maxsplit=1)[0] == "track":
        return Tracked(frozenset(b"".join(read_piles(line.removeprefix("track")))))
    if header == HEADER_WITH_GAPS and "..." in line:
        return read_gap_pattern(line)
    return read_pattern(line)


def read(text: str) -> Iterator[Line]:
    """Yields the lines of a proof, beginning with its header."""
    lines = lines_without_comments(text)
    number, first_line = next(lines, (0, ""))
    header = " ".join(first_line.split())
    if header not in (HEADER, HEADER_WITH_GAPS):
        must_begin = f"a proof must begin {HEADER!r} or {HEADER_WITH_GAPS!r}"
        if re.fullmatch(r"cruel-proof [0-9]{1,9}", header):  # Another version, such as "cruel-proof 3".
            raise InvalidProofError(f"this is a {header}, but {must_begin}")
        raise InvalidProofError(must_begin)
    yield Line(number, header, None)
    for number, line in lines:
        try:
            content = read_content(line, header)
        except InvalidProofError as error:
            raise InvalidProofError(f"line {number}: {error}") from None
        yield Line(number, line, content)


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
