"""Checks a proof that a position of Cruel solitaire cannot be won.

This file stands alone: it needs only Python 3.11, and states the rules for itself. To run it:

    python checker.py PROOF_FILE LAYOUT [RULES [REDEALS_LEFT]]

A position's *row* is its piles in order, each as the redeal picks it up. A *pattern* is the beginning of a
row, the least rank of each foundation, and perhaps the most redeals that are left. It *covers* whatever
begins so and meets both bounds. A proof is a set of patterns that covers the position, and each pattern's
`successors`.

Why that is enough: a move from a position that a pattern covers gives one that the pattern covers, or that
its successors lead to. So play never leaves what the proof covers, and a won game is not in it.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

HEADER = "cruel-proof 1"
LAST_ROUND = "last-round"
MAX_CHARACTERS = 2**28
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 1000
#: Each of these is compared with every successor that begins with their row.
MAX_LINES_FOR_A_ROW = 1000

RANKS, SUITS = "A23456789TJQK", "CDHS"
#: A card is 4 * rank + suit, both counted from 0. A pile is `bytes`, and a row is piles joined by `MARK`.
NAMES = [rank + suit for rank in RANKS for suit in SUITS]
CARDS = {name: card for card, name in enumerate(NAMES) if card >= 4}
MARK = b"\xff"
UNLIMITED = 1000


class InvalidProofError(ValueError):
    """The text is not a proof, or not one for this position."""


class Rules(NamedTuple):
    redeal: str = "bottom_up"
    redeal_when: str = "anytime"
    max_redeals: int | None = None
    build: str = "suit"
    runs: bool = False


class Pattern(NamedTuple):
    #: Each from its bottom card, and none empty.
    piles: tuple[bytes, ...]
    #: By suit, the rank of the foundation.
    home: tuple[int, ...]
    redeals: int


def _fits_on(card: int, build: str) -> list[int]:
    suits = [card % 4] if build == "suit" else [1, 2] if card % 4 in (0, 3) else [0, 3]
    return [card // 4 * 4 + 4 + suit for suit in suits if card < 48]


TARGETS = {build: [_fits_on(card, build) for card in range(52)] for build in ("suit", "alternate")}
FITTING = {
    build: [[c for c in range(52) if top in on[c]] for top in range(52)] for build, on in TARGETS.items()
}


def row(piles: tuple[bytes, ...], rules: Rules) -> bytes:
    return MARK.join([pile[::-1] for pile in piles] if rules.redeal == "top_down" else piles)


def redealt(piles: tuple[bytes, ...], rules: Rules) -> tuple[bytes, ...]:
    cards = row(piles, rules).replace(MARK, b"")[:: -1 if rules.redeal == "reverse" else 1]
    way = -1 if rules.redeal == "top_down" else 1
    return tuple([cards[start : start + 4][::way] for start in range(0, len(cards), 4)])


def is_whole(pattern: Pattern) -> bool:
    return sum(map(len, pattern.piles)) + sum(pattern.home) == 48


def successors(pattern: Pattern, rules: Rules) -> Iterator[tuple[str, Pattern]]:
    """What the moves make of a pattern, given all the help that unseen cards could be. Each has its name."""
    piles, home, redeals = pattern
    targets, seen = TARGETS[rules.build], set(b"".join(piles))
    tops = {pile[-1]: index for index, pile in enumerate(piles)}
    can_advance = False

    def is_unseen(card: int) -> bool:
        return card not in seen and card // 4 > home[card % 4]

    def changed(changes: dict[int, bytes], home: tuple[int, ...] = home) -> Pattern:
        return Pattern(tuple(filter(None, map(changes.get, range(len(piles)), piles))), home, redeals)

    for index, pile in enumerate(piles):
        for height in reversed(range(len(pile))):
            card, rest, run = pile[height], pile[:height], pile[height:]
            is_resting = height > 0 and pile[height - 1] in targets[card]
            for target in targets[card]:
                if target in tops:
                    can_advance |= not is_resting
                    built = {index: rest, tops[target]: piles[tops[target]] + run}
                    yield f"{NAMES[card]}-{NAMES[target]}", changed(built)
                elif is_unseen(target):
                    yield f"{NAMES[card]}-{NAMES[target]}", changed({index: rest})
            if not (rules.runs and is_resting):
                break
        top, suit = pile[-1], pile[-1] % 4
        if seen.isdisjoint(range(suit, top, 4)):
            can_advance = True
            yield f"{NAMES[top]}-F", changed({index: pile[:-1]}, (*home[:suit], top // 4, *home[suit + 1 :]))
        for card in filter(is_unseen, FITTING[rules.build][top]):
            yield f"{NAMES[card]}-{NAMES[top]}", changed({index: pile + bytes([card])})
    if redeals > 0 and not (rules.redeal_when == "stuck" and can_advance and is_whole(pattern)):
        yield "R", Pattern(redealt(piles, rules), home, redeals if redeals == UNLIMITED else redeals - 1)


def strands_a_card(pattern: Pattern, rules: Rules) -> bool:
    """Whether this is a whole position with no redeal left, in which some card can never be uncovered.

    Play a kinder game, in which a card once uncovered stays within reach. It leaves its place if a card
    that it fits on is within reach, if no lower card of its suit is covered, or if a run could carry it.
    No move in that game is a mistake, and it uncovers all that the real one can.
    """
    if pattern.redeals > 0 or not is_whole(pattern):
        return False
    targets, piles = TARGETS[rules.build], list(pattern.piles)
    covered, reached = {card for pile in piles for card in pile[:-1]}, {pile[-1] for pile in piles}
    is_moving = True
    while is_moving:
        is_moving = False
        for index, pile in enumerate(piles):
            while len(pile) > 1 and (
                not reached.isdisjoint(targets[pile[-1]])
                or covered.isdisjoint(range(pile[-1] % 4, pile[-1], 4))
                or (rules.runs and pile[-2] in targets[pile[-1]])
            ):
                piles[index] = pile = pile[:-1]
                covered.remove(pile[-1])
                reached.add(pile[-1])
                is_moving = True
    return bool(covered)


def read_piles(text: str) -> tuple[bytes, ...]:
    try:
        piles = [bytes([CARDS[name] for name in pile.split() if name != "-"]) for pile in text.split("/")]
    except KeyError as error:
        raise InvalidProofError(f"{error.args[0][:20]!r} is not a card of the piles") from None
    if len(set(cards := b"".join(piles))) < len(cards):
        raise InvalidProofError("a card appears twice")
    return tuple(filter(None, piles))


def read_pattern(line: str) -> Pattern:
    if len(line) > MAX_LINE_CHARACTERS:
        raise InvalidProofError(f"it is longer than {MAX_LINE_CHARACTERS:,} characters")
    if not (parts := re.fullmatch(r"([^|]*)\|\s*([A2-9TJQK]{4})(?:\s*\|\s*([0-9]{1,3}))?", line)):
        raise InvalidProofError("it is not PILES | FOUNDATIONS, or PILES | FOUNDATIONS | REDEALS")
    piles, home = read_piles(parts[1]), tuple(map(RANKS.index, parts[2]))
    if not piles:
        raise InvalidProofError("its row is empty, and so would cover a won game")
    if at_home := [card for card in b"".join(piles) if card // 4 <= home[card % 4]]:
        raise InvalidProofError(f"the {NAMES[at_home[0]]} is both in a pile and on its foundation")
    return Pattern(piles, home, UNLIMITED if parts[3] is None else int(parts[3]))


def read(text: str) -> Iterator[tuple[int, str, Pattern | None]]:
    """Each line after the header that says anything: its number, its text and any pattern."""
    if len(text) > MAX_CHARACTERS or (text := re.sub("\r\n?", "\n", text)).count("\n") > MAX_LINES:
        raise InvalidProofError(f"a proof has at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines")
    lines = (line.partition("#")[0].strip() for line in text.removeprefix("\ufeff").split("\n"))
    lines_that_count = ((number, line) for number, line in enumerate(lines, 1) if line)
    if (first := next(lines_that_count, (0, ""))[1]).split() != HEADER.split():
        is_other = re.fullmatch(r"cruel-proof [0-9]{1,9}", first)
        raise InvalidProofError(
            f"{f'this is a {first}, but ' if is_other else ''}a proof must begin {HEADER!r}"
        )
    for number, line in lines_that_count:
        try:
            yield number, line, None if line == LAST_ROUND else read_pattern(line)
        except InvalidProofError as error:
            raise InvalidProofError(f"line {number}: {error}") from None


def check(text: str, layout: str, rules: Rules, redeals_left: int | None) -> None:
    """Raises `InvalidProofError` unless the text proves the position lost."""
    lines = [(number, pattern) for number, _, pattern in read(text)]
    argues_last_round = any(pattern is None for _, pattern in lines)
    patterns = {pattern: number for number, pattern in reversed(lines) if pattern}
    by_row: dict[bytes, list[Pattern]] = {}
    for pattern, number in patterns.items():
        if rules.redeal == "reverse" and not is_whole(pattern):
            raise InvalidProofError(f"line {number}: under the reverse redeal only whole positions count")
        (alike := by_row.setdefault(row(pattern.piles, rules), [])).append(pattern)
        if len(alike) > MAX_LINES_FOR_A_ROW:
            raise InvalidProofError(f"line {number}: more than {MAX_LINES_FOR_A_ROW:,} lines have this row")
    lengths = sorted(set(map(len, by_row)), reverse=True)

    def is_covered(other: Pattern) -> bool:
        whole_row = row(other.piles, rules)
        for length in lengths:
            for _, home, redeals in by_row.get(whole_row[:length], ()):
                if redeals >= other.redeals and all(map(int.__le__, home, other.home)):
                    return True
        return argues_last_round and strands_a_card(other, rules)

    piles = read_piles(layout)
    ranks = [[card // 4 for card in b"".join(piles) if card % 4 == suit] for suit in range(4)]
    home = tuple(min(in_suit, default=13) - 1 for in_suit in ranks)
    if not is_covered(Pattern(piles, home, UNLIMITED if redeals_left is None else redeals_left)):
        raise InvalidProofError("no line of the proof covers the position")
    for pattern, number in reversed(patterns.items()):
        for move, after in successors(pattern, rules):
            if not is_covered(after):
                left = " / ".join(" ".join(NAMES[card] for card in pile) for pile in after.piles)
                outcome = f"no line covers {left}" if left else "the row is empty"
                raise InvalidProofError(f"line {number}: the move {move} escapes, since {outcome}")


def read_rules(text: str) -> Rules:
    """The rules as `cruel` prints them: a name, then any overrides."""
    named = {"cruel": "", "pysol": "redeal=top_down", "reverse": "redeal=reverse"}
    named["perseverance"] = "runs=true,max_redeals=2"
    words = ",".join(named.get(word, word) for word in text.split(",")).split(",")
    known = "redeal=(bottom_up|top_down|reverse)|redeal_when=(anytime|stuck)|build=(suit|alternate)"
    rules = Rules()
    for word in filter(None, words):
        if not re.fullmatch(known + "|runs=(true|false)|max_redeals=(none|[0-9]{1,3})", word):
            raise InvalidProofError(f"{word!r} is not a rule")
        name, value = word.split("=")
        meaning = (
            int(value) if value.isdigit() else {"true": True, "false": False, "none": None}.get(value, value)
        )
        rules = rules._replace(**{name: meaning})  # type: ignore[arg-type]
    return rules


def main(arguments: list[str]) -> int:
    try:
        if not 2 <= len(arguments) <= 4:
            raise ValueError("usage: checker.py PROOF_FILE LAYOUT [RULES [REDEALS_LEFT]]")
        rules = read_rules(arguments[2] if arguments[2:] else "cruel")
        left = int(arguments[3]) if arguments[3:] else rules.max_redeals
        if left is not None and not 0 <= left <= 255:
            raise ValueError("the redeals left must be from 0 to 255")
        with open(arguments[0], encoding="utf-8", errors="replace") as file:  # noqa: PTH123
            check(file.read(MAX_CHARACTERS + 1), arguments[1], rules, left)
    except (ValueError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    print("The proof holds: the position cannot be won.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
