"""Layouts as people bring them. Each file in a folder of `layouts/` is the position in its `clean.txt`."""

from pathlib import Path

import pytest

import cruel
from cruel import LayoutError, NotationError, Position

FILES = sorted((Path(__file__).parent / "layouts").glob("*/*"))
DEAL = cruel.deal(42)
PILES = [[str(card) for card in pile] for pile in DEAL.piles]
LINES = "\n".join(" ".join(pile) for pile in PILES)
GRID = "\n".join(" ".join(row) for row in zip(*PILES, strict=True))
SHEET = GRID.replace(" ", ",")
HEADER = ",".join(map(str, range(1, 13)))
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
HEARTS = SPADES.replace("S", "H")


def short(value):
    return ascii(value)[:40] if isinstance(value, str | bytes) else ""


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_reads_as_its_clean_form(path):
    assert str(Position.parse(path.read_bytes())) == (path.parent / "clean.txt").read_text().strip()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=ascii)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"], ids=ascii)
def test_encodings_and_line_endings(encoding, mark, ending):
    text = mark + LINES.replace("S", "♠\ufe0f").replace("\n", ending)
    assert Position.parse(text) == Position.parse(text.encode(encoding)) == DEAL


@pytest.mark.parametrize(
    "title",
    [
        *("Cruel", "Deal 42", "#42", "Cruel #42", "Deal: 42", "Monday's game", "My 2nd try", "1st game"),
        *("Ad hoc", "As dealt", "Stuck at KS"),
        *("2026-12-25", "25/12/2026", "Cruel / PySol 24", "残酷", "Пасьянс", "♠ Cruel ♥", "Ruled out"),
        *("Pile,Card 1,Card 2,Card 3,Card 4", "sep=;", "Layout:", "// 7C", "```", "-----", '"# 7C",,,'),
    ],
    ids=ascii,
)
def test_a_title_is_never_a_pile(title):
    for body in (str(DEAL), LINES, GRID, SHEET):
        assert Position.parse(f"{title}\n{body}") == DEAL
    assert Position.parse(f"{title}\nKS QS\nJS") == Position.parse("KS QS / JS")


@pytest.mark.parametrize(
    "line", ["42", "XX YY", "Game 2S", "2S oops", "two of spades", "Q", "1. Cruel", "2X foo"]
)
def test_a_doubtful_line_is_a_title_only_if_it_cannot_be_a_pile(line):
    assert Position.parse(f"{line}\n{LINES}") == DEAL
    with pytest.raises(NotationError, match=r"line 1: .* if the line is a title, begin it with #"):
        Position.parse(f"{line}\nKS QS\nJS")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("- / KS", "- / KS"),
        ("ks,qs;js\t10s /", "KS QS JS TS"),
        ("KS / QS // the queen is free", "KS / QS"),
        ("layout: KS / QS", "KS / QS"),
        ("3: KS\n1: QS", "QS / - / KS"),
        ("#1: KS\n#2: QS", "KS / QS"),
        ("Pile #1: KS\nPile #2: (empty)\nPile #3: QS", "KS / - / QS"),
        ("1: KS / 2: / 3: QS", "KS / - / QS"),
        ("Pile,1,2,3,4\n1,KS,QS\n2,JS", "KS QS / JS"),
        (SPADES, SPADES),
        (f"{SPADES}\nKH", f"{SPADES} / KH"),
        (f"{SPADES.replace(' ', ',')}\n" + "KH,QH,,,,,,,,,,\n" + "-,,,,,,,,,,,\n" * 10, f"{SPADES} / KH QH"),
        (f"{HEADER}\n{SPADES.replace(' ', ',')}", SPADES.replace(" ", " / ")),
        ("KS,QS,,,,,,,,,,\nJS,TS,,,,,,,,,,", "KS JS / QS TS"),
        ("KS - QS - - - - - - - - -", "KS / - / QS"),
        (
            "\n".join(f",{card},,,,,,,,,," for card in SPADES.split()).replace(",KS,,", "KH,KS,,"),
            f"KH / {SPADES}",
        ),
        ("foundations: C: K, D: K, H=K, S-J\nKS QS", "KS QS"),
    ],
    ids=short,
)
def test_other_forms(text, clean):
    assert Position.parse(text) == Position.parse(clean)


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("", NotationError, "no layout"),
        ("# 7C\nrules: pysol", NotationError, "no layout"),
        ("KS / QS KS", LayoutError, "KS appears twice, in pile 1 and in pile 2"),
        ("KS / JS", LayoutError, "QS is missing"),
        ("KS / AS", LayoutError, "pile 2 holds the AS"),
        ("KS QS JS TS 8S 9S", LayoutError, "pile 1 has the 8S on the TS"),
        (" ".join(reversed(SPADES.split())), LayoutError, "pile 1 has the 6S on the 5S"),
        (f"{LINES}\n-", LayoutError, "line 13, pile 13: there is a thirteenth pile"),
        (f"{DEAL} / KS", LayoutError, "line 1, pile 13: there is a thirteenth pile"),
        (GRID.replace("\n", " -\n"), LayoutError, "line 1, pile 13: there is a thirteenth pile"),
        ("13: KS", LayoutError, "thirteenth pile"),
        ("0: KS", LayoutError, "line 1: there is no pile 0"),
        ("1: KS\n1: QS", LayoutError, "line 2: pile 1 was already given in line 1"),
        ("1: KS\nQS", NotationError, "line 2: a pile here has no label"),
        (str(DEAL).replace("2C", "2X"), NotationError, 'line 1, pile 3: "2X" is not a card'),
        (LINES.replace("7C", "7"), NotationError, 'line 1, pile 1: "7" is not a card'),
        (f"4X\n{LINES}", NotationError, 'line 1, pile 1: "4X" is not a card'),
        (GRID.replace("8S", "88"), NotationError, 'line 2, pile 3: "88" is not a card'),
        (SHEET.replace("3D", "#REF!"), NotationError, 'line 4, pile 10: "#REF!" is not a card'),
        ("KS\nQS\nThe end", NotationError, 'line 3, pile 3: "The" is not a card'),
        ("KS / - oops", NotationError, 'pile 2: "oops" is not a card'),
        ("KS - QS", NotationError, "is a / missing"),
        ("KS // QS", NotationError, "pile 2: there is nothing before this /"),
        ("KS \x1b[2J", NotationError, r'"\u{1b}[2J" is not a card'),
        ("KS \udcff", NotationError, "is not a card"),
        ("KS QS, JS TS", NotationError, "one pile or several"),
        ("KS / QS\nJS / TS", NotationError, "line 1: its last pile may end here or go on"),
        (f"{SPADES}\n{HEARTS}", NotationError, "a grid or a pile to a line"),
        (SPADES.replace(" ", ","), NotationError, "a grid or a pile to a line"),
        ("KS,QS,JS\n,,TS", NotationError, "a grid or a pile to a line"),
        ("KS QS JS\n      TS", NotationError, "a grid or a pile to a line"),
        (GRID.replace(" 2C", ""), NotationError, "line 4: this row fills 11 of the grid's 12 columns"),
        (GRID.replace(" 2C", " "), NotationError, "line 4: QC is not clearly in one column"),
        (SHEET.replace("7H", ""), LayoutError, "line 4, pile 3: the column has a gap above the 2C"),
        (f"{HEADER.replace('3,4', '4,3')}\n{SHEET}", NotationError, "line 1: the numbers above a grid"),
        (f"{HEADER.replace('5', 'NaN')}\n{SHEET}", NotationError, "line 1: the numbers above a grid"),
        ("1 2 3 4\nKS QS JS TS", NotationError, "could count piles or cards"),
        (
            f"foundations: 2C AD AH AS\n{LINES}",
            LayoutError,
            "line 1: the foundations are said to hold the 2C",
        ),
        ("KS\nfoundations: KC KD KH JS", LayoutError, "line 2: QS is missing"),
        ("KS\nfoundations: KC KD QS", LayoutError, "line 2: 2H is missing"),
        ("foundations: 2 A A A\nKS", NotationError, 'line 1: "2" is not a foundation'),
        ("fundations: KC\nKS", NotationError, 'write it like "foundations'),
        ("rules: pysl\nKS", NotationError, 'line 1: "pysl" is not a rule set: did you mean pysol?'),
        ("rule: pysol\nKS", NotationError, 'write it like "rules'),
        ("Deal 42, rules: pysol\nKS", NotationError, 'write it like "rules'),
        ("max_redeals=2\nKS", NotationError, 'write it like "rules'),
        ("2 redeals left\nKS", NotationError, 'write it like "redeals left'),
        ("rules: pysol\nKS\nrules: cruel", NotationError, "line 3: the rules were already stated in line 1"),
        ("redeals left: 1\nKS", LayoutError, "the rules set no limit"),
        ("rules: perseverance\nredeals left: 3\nKS", LayoutError, "line 2: more redeals are left"),
        ("KS\nverdict: winnable\nKS-F\nQS", NotationError, "line 4"),
        ("#" * (2**20 + 1), NotationError, "limit of 1 MiB"),
        ("KS".encode("utf-16")[:-1], NotationError, "UTF-16, but is damaged"),
        (b"PK\x03\x04\0\0\0\0", NotationError, "not text"),
    ],
    ids=short,
)
def test_refusals_give_the_place_and_the_cause(text, kind, cause):
    with pytest.raises(kind) as refusal:
        Position.parse(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "rules", "left"),
    [
        ({}, "perseverance", 1),
        ({"rules": "redeal=top_down"}, "perseverance,redeal=top_down", 1),
        ({"rules": "pysol"}, "pysol", None),
        ({"rules": "max_redeals=0"}, "perseverance,max_redeals=0", 0),
        ({"redeals_left": 2}, "perseverance", 2),
    ],
)
def test_the_callers_rules_win(given, rules, left):
    position = Position.parse("Rules: Perseverance\nKS QS\nRedeals left = 1", **given)
    assert (position.rules, position.redeals_left) == (cruel.Rules.parse(rules), left)
