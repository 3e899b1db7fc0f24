"""Ways in which people and programs write a position, and positions from real play to write in them.

A *form* is a function that takes the twelve piles, each a list of the texts of its cards, and returns a text.
A *table* is a list of rows, each a list of the texts of its cells.
"""

import json
import random
import textwrap
from functools import cache
from itertools import zip_longest

import cruel

NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANKS = dict(zip("23456789TJQK", [*NUMBERS, "jack", "queen", "king"], strict=True))
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
SPELLINGS = {
    "clean": str,
    "lower": str.lower,
    "tens": lambda card: card.replace("T", "10"),
    "symbols": lambda card: card.replace("T", "10").translate(SYMBOLS),
    "suit first": lambda card: card[::-1].replace("T", "10"),
    # 0x1F0A2 is Unicode's two of spades. Each suit has 16 places, and "?" holds that of the unused knight.
    "pictures": lambda card: chr(0x1F0A2 + 16 * "SHDC".index(card[1]) + "23456789TJ?QK".index(card[0])),
    "words": lambda card: f"{RANKS[card[0]]} of {SUITS[card[1]]}",
}


@cache
def games(count):
    """That many won games, under several rule sets. More deals are tried, because not all are won quickly."""
    rules = ["cruel", "pysol", "perseverance", "build=alternate"]
    starts = [cruel.deal(number, rules[number % 4]) for number in range(4 * count)]
    solved = ((start, cruel.solve(start, node_limit=3000, shorten=False).moves) for start in starts)
    return [cruel.Game(start, moves=moves) for start, moves in solved if moves][:count]


def positions(count):
    """Every position of that many won games, except the last of each, which has no cards."""
    return [position for game in games(count) for position in game.positions[:-1]]


def as_columns(piles, gap=""):
    """A table with a column for each pile, and `gap` in the cells below a short pile."""
    return [list(row) for row in zip_longest(*piles, fillvalue=gap)]


def lined_up(rows, space=2, align="<", strip=True, width=None):
    """A table as text, with columns of one width and `space` spaces between them."""
    width = width or max(2, *(len(cell) for row in rows for cell in row))
    lines = [(" " * space).join(f"{cell:{align}{width}}" for cell in row) for row in rows]
    return "\n".join(line.rstrip() if strip else line for line in lines)


def fitted(rows):
    """A table as text, with each column as wide as its widest cell."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def cells(rows, mark=","):
    """A table as a spreadsheet exports it, with `mark` between the cells."""
    return "\n".join(mark.join(row) for row in rows)


def markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def headed(piles, first=1, name="{}"):
    """A table with a column for each pile, under a row that numbers the piles from `first`."""
    return [[name.format(number) for number in range(first, first + len(piles))], *as_columns(piles)]


def bands(piles, width, write):
    """The piles in groups of `width`, one below another. `write` gets a group and its first pile's number."""
    return "\n\n".join(write(piles[at : at + width], at + 1) for at in range(0, 12, width))


def written(piles, between=" ", empty="-"):
    """The text of each pile."""
    return [between.join(pile) or empty for pile in piles]


def labelled(piles, label, between=" ", empty="-"):
    """The text of each pile, after `label` with the pile's number filled in."""
    return [label.format(number) + pile for number, pile in enumerate(written(piles, between, empty), 1)]


def padded(piles):
    """The piles, made equally long with empty cells."""
    return [list(pile) for pile in zip(*as_columns(piles), strict=True)]


def widest_card(piles):
    """The length of the longest card's text, but at least that of "10S"."""
    return max(3, *(len(card) for pile in piles for card in pile))


def data_frame(piles):
    """The piles as pandas exports them, with the columns and the rows both numbered from 0."""
    header, *rows = headed(piles, first=0)
    return cells([["", *header], *([str(number), *row] for number, row in enumerate(rows))])


def trimmed(piles):
    """The piles without the empty ones at the end."""
    return piles[: max(at for at, pile in enumerate(piles) if pile) + 1]


# These forms show where every pile ends, so the reader must never refuse one.
CLEAR = {
    "slashes": lambda p: " / ".join(written(p)),
    "slashes and a stop": lambda p: " / ".join(written(p, ", ")) + ".",
    "a slash at each line's end": lambda p: " /\n".join(written(p)),
    "slashes in two rows": lambda p: " / ".join(written(p[:6])) + "\n" + " / ".join(written(p[6:])),
    "pipes": lambda p: " | ".join(written(p)),
    "commas and semicolons": lambda p: "; ".join(written(p, ", ")),
    "a pile to a cell": lambda p: ",".join(f'"{pile}"' for pile in written(p, ", ", "")),
    "lists": lambda p: json.dumps(p, ensure_ascii=False),
    "lines": lambda p: "\n".join(written(p)),
    "lines with wide spaces": lambda p: "\n".join(written(p, "  ")),
    "lines with commas": lambda p: "\n\n".join(written(p, ", ", "(empty)")),
    "bullets": lambda p: "\n".join(f"- {pile}" for pile in written(p)),
    "stars": lambda p: "\n".join(f"* {pile}" for pile in written(p)),
    "colons": lambda p: "\n".join(f": {pile}" for pile in written(p, empty="")),
    "labels": lambda p: "\n".join(labelled(p, "{}: ", empty="")),
    "labels backwards": lambda p: "\n".join(reversed(labelled(p, "- **Pile {}** - ", ", "))),
    "labels in a line": lambda p: " ".join(labelled(p, "#{} ")),
    "labels above": lambda p: "\n".join(labelled(p, "Pile {}:\n", "\n", "")),
    "numbered rows": lambda p: "Pile,Bottom,,,Top\n" + "\n".join(labelled(p, "{},", ",", "")),
    "a table of piles": lambda p: markdown(
        [["Pile", "Cards"], *(line.split("=") for line in labelled(p, "{}="))]
    ),
    "top first": lambda p: "Top card first\n" + " / ".join(written([pile[::-1] for pile in p])),
    "a sheet": lambda p: cells(as_columns(p)),
    "a sheet with tabs": lambda p: cells(as_columns(p), "\t"),
    "a sheet with a header": lambda p: cells(headed(p, name="Pile {}"), ";"),
    "a data frame": data_frame,
    "markdown": lambda p: markdown(headed(p)),
    "markdown without a header": lambda p: markdown(as_columns(p)),
    "a grid with dashes": lambda p: lined_up(as_columns(p, "--")),
    "a grid with a header": lambda p: lined_up(headed(p)),
    "a grid to the right": lambda p: textwrap.indent(lined_up(headed(p), space=1, align=">"), "    "),
    "a fitted grid": lambda p: fitted(headed(p)),
    "numbered bands": lambda p: bands(p, 6, lambda band, first: lined_up(headed(band, first))),
    "numbered bands in a sheet": lambda p: bands(p, 4, lambda band, first: cells(headed(band, first))),
}
# A text in one of these forms may fit more than one position, so the reader may refuse it.
UNCLEAR = {
    "wrapped": lambda p: textwrap.fill(" / ".join(written(p)), width=60),
    "pipes in two rows": lambda p: " | ".join(written(p[:6])) + "\n" + " | ".join(written(p[6:])),
    "wide gaps in two rows": lambda p: "    ".join(written(p[:6])) + "\n" + "    ".join(written(p[6:])),
    "lines that end early": lambda p: "\n".join(written(trimmed(p))),
    "blank lines": lambda p: "\n".join(written(p, empty="")) + "\n",
    "ruled lines": lambda p: "\n".join(written(p, empty="---")),
    "a row to a pile": lambda p: cells(padded(p)) + "\n",
    "a trimmed sheet": lambda p: cells(as_columns(trimmed(p))),
    "a sheet with a margin": lambda p: cells([["", *row] for row in as_columns(p)]),
    "a ruled grid": lambda p: cells([[f"{cell:3}" for cell in row] for row in as_columns(p)], " | "),
    "a grid": lambda p: lined_up(as_columns(p)),
    "a wide grid": lambda p: lined_up(as_columns(p), space=3, align=">"),
    "a padded grid": lambda p: lined_up(as_columns(p), space=1, strip=False),
    "an indented grid": lambda p: textwrap.indent(lined_up(as_columns(p)), "    "),
    # The columns are too narrow for the widest cards, which push their neighbours out of line.
    "a pushed grid": lambda p: lined_up(as_columns(p), width=widest_card(p) - 1),
    "a tight grid with dashes": lambda p: cells(as_columns(p, "-"), " "),
    "bands": lambda p: bands(p, 6, lambda band, _: lined_up(as_columns(band, "--") or [["--"] * 6])),
    "bands with gaps": lambda p: bands(
        p, 6, lambda band, _: lined_up(as_columns(band) or [["--"] * 6], width=widest_card(p))
    ),
    "three bands": lambda p: bands(p, 4, lambda band, _: lined_up(as_columns(band, "--") or [["--"] * 4])),
    "bands in a sheet": lambda p: bands(p, 6, lambda band, _: cells(as_columns(band) or [["-"] * 6])),
}
# What may surround the piles. The bare form is listed twice, so that it is chosen more often.
FRAMES = [
    "{}",
    "{}",
    "My game, as dealt\n{}",
    "# Stuck on the train\n{}",
    "```\n{}\n```",
    "Foundations: {home}\n{}",
]


def write(position, form, seed):
    """The position in this form, with some spelling of its cards, surroundings and line ending."""
    chance = random.Random(seed)
    spell = chance.choice([str, str, *SPELLINGS.values()])
    text = form([[spell(str(card)) for card in pile] for pile in position.piles])
    text = chance.choice(FRAMES).format(text, home=" ".join(map(str, position.foundations)))
    return text.replace("\n", chance.choice(["\n", "\r\n"]))
