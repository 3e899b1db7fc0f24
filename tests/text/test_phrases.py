"""Moves, rule sets, deal names and ranges are read as people type them, or refused with a reason."""

from pathlib import Path

import pytest

import cruel
from cruel import Move, NotationError, Rules
from cruel.cli._range import parse_range

MOVE_FILES = sorted((Path(__file__).parent / "moves").glob("[!.]*"))


def moves(text):
    """Read a list of moves, and return its standard text."""
    return " ".join(map(str, cruel.parse_moves(text)))


def rules(text):
    """Read a rule set, and return its standard text."""
    return str(Rules.parse(text))


def deal(text):
    """Read the name of a deal, and return its standard text."""
    return cruel.Game(text).deal


@pytest.mark.parametrize("path", MOVE_FILES, ids=lambda path: path.name)
def test_each_sample_file_gives_the_same_moves(path):
    assert moves(path.read_bytes()) == "2C-F 3C-F 4H-5H 2S-F R"


@pytest.mark.parametrize(
    "text", ["9s 10s", "9♠→T♠", " 9S - TS\n", "9♤->10♠\ufe0f", "9STS", "9s onto ts"], ids=ascii
)
def test_one_move_has_many_spellings(text):
    assert Move(text) == Move("9S-TS")


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (moves, "", ""),
        (moves, "5s 6s 7h f redeal", "5S-6S 7H-F R"),
        (moves, "1. 5S-6S 2. R 3) 2H-F", "5S-6S R 2H-F"),
        (moves, "#1 5S-6S\n#2: R\n#3 is a guess", "5S-6S R"),
        (moves, "Move 1: R\nMove 2: 2H home", "R 2H-F"),
        (moves, "Solution:\n- 5S-6S\n- R", "5S-6S R"),
        (moves, "KS / QS\nverdict: unwinnable\nreason: the KS is on the 4S", ""),
        (moves, "1. two of clubs to foundation\n2. 2S-F", "2C-F 2S-F"),
        (moves, "#1 2C-F #2 3C-F", "2C-F 3C-F"),
        (moves, "Move 2C to the foundation, then redeal.", "2C-F R"),
        (moves, "1.2cf 2.R # 3C-F would lose", "2C-F R"),
        (rules, "pysol_perseverance", "perseverance,redeal=top_down"),
        (rules, "PySol-Relaxed", "pysol,runs=true"),
        (rules, " PySol ", "pysol"),
        (rules, "Redeal = Top-Down", "pysol"),
        (rules, "cruel; runs=yes; max-redeals: 2,", "perseverance"),
        (rules, "perseverance,max_redeals=None", "cruel,runs=true"),
        (deal, "#42", "42"),
        (deal, " 042\n", "42"),
        (deal, "1,000,000", "1000000"),
        (deal, "1_000", "1000"),
        (deal, "1\u202f000\u202f000", "1000000"),
        (deal, "1.000.000", "1000000"),
        (deal, "PySol: #ms32000", "pysol:ms32000"),
        (deal, "pysol:#00000000000000032000", "pysol:32000"),
        # A range is its first deal, its last deal, and their numbering if that is PySolFC's.
        (parse_range, "1..1,000,000", (1, 1_000_000, None)),
        (parse_range, "#5 .. #5", (5, 5, None)),
        (parse_range, "1-20", (1, 20, None)),
        (parse_range, f"0..{2**64 - 1}", (0, 2**64 - 1, None)),
    ],
)
def test_loose_text_is_read_as_it_was_meant(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (moves, "R\nR 5S-6X", 'line 2, move 3: "5S-6X" is not a move'),
        (moves, "5S 6S 7H", 'move 2: "7H" does not say where the card goes'),
        (moves, "5S, 6S, 7S, 8S", '"5S" does not say where the card goes'),
        (moves, "5S\n6S", '"5S" does not say where the card goes'),
        (moves, "5S-6S-7S", "is not a move"),
        (moves, "1. R\n3. R\n2. R", "line 3, move 3: its number, 2, is out of order"),
        (moves, "redael\n2C-F", 'line 1, move 1: "redael" is not a move'),
        (moves, "undo\n2C-F", 'line 1, move 1: "undo" is not a move'),
        (moves, "No moves here", '"No" is not a move'),
        (moves, "move,from,to\n#N/A,2C,F\n2,3C,F", 'line 2, move 1: "#N/A" is not a move'),
        (moves, "2C-F\nverdict: winnable\nR", "line 1: moves cannot come before the verdict"),
        (moves, "King to foundation\n2S-F", 'line 1, move 1: "King" is not a move'),
        (moves, "Deal the cards\n2S-F", '"Deal" is not a move'),
        (moves, "1. wait a bit\n2. 2S-F", '"wait" is not a move'),
        (moves, "Last move first\n2S-F R", '"Last" is not a move'),
        (moves, "2C-F # 3C-F", "this comment holds only moves"),
        (deal, "#98765432109876543210", "write pysol:98765432109876543210"),
        (Move, "5S-6S R", "is not one move"),
        (Move, "", "is not a move"),
        (cruel.Card, "1S", "is not a card"),
        (rules, "perseverence", "did you mean perseverance?"),
        (rules, "top_down", "did you mean redeal=top_down?"),
        (rules, "redeal=topdown", "did you mean top_down?"),
        (rules, "buld=suit", "did you mean build?"),
        (rules, "redeals=2", "did you mean max_redeals?"),
        (rules, "klondike", "use one of cruel, pysol, reverse, perseverance"),
        (rules, "", "is not a rule set"),
        (rules, "max_redeals=256", "use 0 to 255, or none"),
        (rules, "pysol max_redeals=2", "put a comma between rules"),
        (rules, "runs=true,pysol", "must come first"),
        (rules, "runs=true,runs=false", "runs is given twice"),
        (deal, "-1", "cannot be negative"),
        (deal, "1.000", "could begin a fraction"),
        (deal, "1,00", "not grouped in threes"),
        (deal, "1e6", "write a whole number"),
        (deal, str(2**64), f"the largest number is {2**64 - 1}"),
        (deal, "pysl:24", 'did you mean "pysol:24"?'),
        (deal, "ms24", "did you mean pysol:ms24?"),
        (parse_range, "9..1", "runs backwards"),
        (parse_range, "7", "write FIRST..LAST"),
        (parse_range, "1..", "write FIRST..LAST"),
        (parse_range, "1...5", "write FIRST..LAST"),
        (parse_range, "-1..5", "cannot be negative"),
        (parse_range, "1..pysol:5", "numbered in one way"),
    ],
)
def test_bad_text_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(NotationError) as refusal:
        read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("read", [Move, cruel.Card, rules, deal, parse_range])
def test_a_long_phrase_is_refused_in_few_words(read):
    # At most 80 characters may come before the limit is named, so the message cannot quote the whole text.
    with pytest.raises(NotationError, match=r"^.{,80}limit of 1000 bytes$"):
        read("1" * 1001)


def test_a_list_holds_at_most_a_million_moves_and_16_mib():
    assert len(cruel.parse_moves("R " * 1_000_000)) == 1_000_000
    with pytest.raises(NotationError, match="the limit is 1,000,000 moves"):
        cruel.parse_moves("R " * 1_000_001)
    with pytest.raises(NotationError, match="limit of 16 MiB"):
        cruel.parse_moves(" " * (16 * 2**20 + 1))
