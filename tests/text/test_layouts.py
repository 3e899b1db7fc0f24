"""Layouts as people bring them. Each file in a folder of `layouts/` is the position in its `clean.txt`."""

import json
import pickle
from pathlib import Path

import pytest

import cruel
from cruel import LayoutError, NotationError, Position

pytestmark = pytest.mark.filterwarnings("ignore::cruel.ReadingWarning")

FILES = sorted((Path(__file__).parent / "layouts").glob("*/*"))
# Deal 42 is written below as a pile to a line, as a grid with a column for each pile, and as a spreadsheet.
DEAL = cruel.deal(42)
PILES = [[str(card) for card in pile] for pile in DEAL.piles]
LINES = "\n".join(" ".join(pile) for pile in PILES)
GRID = "\n".join(" ".join(row) for row in zip(*PILES, strict=True))
SHEET = GRID.replace(" ", ",")
HEADER = ",".join(map(str, range(1, 13)))
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
HEARTS = SPADES.replace("S", "H")


def short_id(value):
    """A test's name for a parameter, which may be a very long text."""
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
        *("Ad hoc", "As dealt", "Stuck at KS", "My first game", "After 3 redeals", "House rules"),
        *("Piles, from bottom to top and left to right", "First,Second,Third,Top", "# Deal pysol:24"),
        *("2026-12-25", "25/12/2026", "Cruel / game 24", "残酷", "Пасьянс", "♠ Cruel ♥", "Ruled out"),
        *("Pile,Card 1,Card 2,Card 3,Card 4", "sep=;", "Layout:", "// 7C", "```", "-----", '"# 7C",,,'),
    ],
    ids=ascii,
)
def test_a_title_is_never_a_pile(title):
    for body in (str(DEAL), LINES, GRID, SHEET):
        assert Position.parse(f"{title}\n{body}") == DEAL
    assert Position.parse(f"{title}\nKS QS\nJS") == Position.parse("KS QS / JS")


@pytest.mark.parametrize(
    "line", ["42", "XX YY", "Game 2S", "2S oops", "deuce of spades", "Q", "1. Cruel", "2X foo"]
)
def test_a_doubtful_line_is_a_title_only_if_it_cannot_be_a_pile(line):
    # Above a whole deal the line cannot be hiding a card. Above three cards it could be a mistyped pile.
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
        ("9djh9h/khqhthtd/kdqdjd", "9D JH 9H / KH QH TH TD / KD QD JD"),
        ("KH,\nKS,QS\n,\nJS,\n" + ",\n" * 12 + "\n\n", "KH / KS QS / - / JS"),
        ("#1 " + "- " * 50 + "#2 KS", "- / KS"),
        ("KS QS | JS", "KS QS / JS"),
        ("SK SQ / ♠J S10.", "KS QS / JS TS"),
        ("🂮 🂭 / King of Hearts, Q ♥", "KS QS / KH QH"),
        ("Foundations: H-K C-K D-K S-10\nFreecells:\n: KS QS\n:\n: JS", "KS QS / - / JS"),
        ("KS      QS  JS\nTS      9S", "KS TS / - / QS 9S / JS"),
        ("Top row: KS / QS\n\n/ JS\nBest score: 12", "KS / QS / JS"),
        ("KS QS # the JS is home, and the queen is on top", "KS QS"),
        ("Pile,Top,Second,Bottom\n1,QS,KS\n2,JS", "KS QS / JS"),
        ("top card first\nListed from the top\nQS KS / JS", "KS QS / JS"),
        ("rules: cruel\nIt took perseverance\nKS", "KS"),
        ("foundations: C: K, D: K, H=K, S-J\nKS QS", "KS QS"),
        ("foundations: clubs KC, diamonds KD, hearts KH, spades JS\nKS QS", "KS QS"),
        ("Foundations are nearly full\nKS QS", "KS QS"),
        ("My layout: KS QS / JS", "KS QS / JS"),
        ("1st pile: KS QS\n3rd pile: JS", "KS QS / - / JS"),
        ("A: KS QS\nC: JS", "KS QS / - / JS"),
        ("Row 1: KS QS / - / - / - / - / -\nRow 2: JS / - / - / - / - / -", "KS QS / - / - / - / - / - / JS"),
        ("[('JH', 'QD'), (), ('KH',), ('KD', 'QH')]", "JH QD / - / KH / KD QH"),
        ('"JH QD" "" "KH" "KD QH"', "JH QD / - / KH / KD QH"),
        ("JHQD KH KDQH", "JH QD / KH / KD QH"),
        ("\n\n".join("\n".join(pile) for pile in PILES), str(DEAL)),
        ("KS QS,,JS", "KS QS / - / JS"),
        ("KS -- JS -- -- -- -- -- -- -- -- --\nQS", "KS QS / - / JS"),
        (",,KD QD,,,,,,,,,", "- / - / KD QD"),
        (json.dumps([["JH", "QD"], [], ["KH"], ["KD", "QH"]], indent=2), "JH QD / - / KH / KD QH"),
        (json.dumps({"piles": [["K♠", "Q♠"], None, "J♠"]}), "KS QS / - / JS"),
        ('```json\n{"rules": "cruel", "piles": ["KS QS", "JS"]}\n```', "KS QS / JS"),
        ("[\n[KS]/[QS]\n]/[\n[KH]/[QH]\n]", "KS QS / KH QH"),
        ("Free cards first\nQS KS / JS", "KS QS / JS"),
    ],
    ids=short_id,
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
        ("KS / QS\nthen QS-F", NotationError, 'line 2, pile 3: "then" is not a card'),
        (f"{DEAL}\nR", NotationError, '"R" is not a card'),
        (f"First 2C to the foundation\n{DEAL}", NotationError, '"First" is not a card'),
        ("KS QS # JS", NotationError, "this comment holds cards that the piles lack"),
        ("KS,QS\n" + ",\n" * 12 + "JS,", NotationError, 'could be read as a pile to a line, "KS QS / JS"'),
        ("Title KD1: KS / KH", NotationError, '"Title" is not a card'),
        (f"{HEADER}\n{SHEET.replace('JH', 'no idea')}", NotationError, 'line 3: "no" is not a card'),
        (f"{HEADER}\n{SHEET.replace('JH,8S', 'JH 8S')}", NotationError, "not clear where the piles end"),
        ("#1 KC\n#2 KDKSx", NotationError, '"KDKSx" is not a card'),
        ("KD // KSx", NotationError, "there is nothing before this /"),
        ("My layout: KS; KH; QS\nKDQCKCQH", NotationError, "join the piles with /"),
        ("KS QS ...", NotationError, '"..." is not a card'),
        (
            LINES.replace("2C", "7C"),
            LayoutError,
            "7C appears twice, in pile 1 and in pile 3, and 2C is missing",
        ),
        ("KS KS / JS", LayoutError, "KS appears twice in pile 1, and QS is missing"),
        ("KS / - oops", NotationError, 'pile 2: "oops" is not a card'),
        ("KS - QS", NotationError, "is a / missing"),
        ("KS // QS", NotationError, "pile 2: there is nothing before this /"),
        ("KS \x1b[2J", NotationError, r'"\u{1b}" is not a card'),
        ("KS \udcff", NotationError, "is not a card"),
        (GRID.replace(" 2C", ""), NotationError, "line 1: this could be read as a grid"),
        (GRID.replace(" 2C", " "), NotationError, "line 4: QC is not clearly in one column"),
        (SHEET.replace("7H", ""), LayoutError, "line 4, pile 3: the column has a gap above the 2C"),
        (f"{HEADER.replace('3,4', '4,3')}\n{SHEET}", NotationError, "line 1: the numbers above a grid"),
        (f"{HEADER.replace('5', 'NaN')}\n{SHEET}", NotationError, 'line 1: "NaN" is not a card'),
        (
            f"foundations: 2C AD AH AS\n{LINES}",
            LayoutError,
            "line 1: the foundations are said to hold the 2C",
        ),
        ("KS\nfoundations: KC KD KH JS", LayoutError, "line 2: QS is missing"),
        ("KS\nfoundations: KC KD QS", LayoutError, "line 2: 2H is missing"),
        ("foundations: 2 A A A\nKS", NotationError, 'line 1: "2" is not a foundation'),
        ("fundations: KC\nKS", LayoutError, "line 1: 2D is missing"),
        ("rules: pysl\nKS", NotationError, 'line 1: "pysl" is not a rule set: did you mean pysol?'),
        ("2 redeals left\nKS", LayoutError, "the rules set no limit"),
        ("rules: perseverance\nredeals left: -1\nKS", NotationError, '"-1" is not a number of redeals'),
        (
            "rules: pysol\nKS\nrules: cruel",
            NotationError,
            "line 3: this contradicts what was already stated in line 1",
        ),
        ("redeals left: 1\nKS", LayoutError, "the rules set no limit"),
        ("rules: perseverance\nredeals left: 3\nKS", LayoutError, "line 2: more redeals are left"),
        ("KS\nverdict: winnable\nKS-F\nQS", NotationError, "line 4"),
        ("#" * (2**20 + 1), NotationError, "limit of 1 MiB"),
        ("KS".encode("utf-16")[:-1], NotationError, "UTF-16, but is damaged"),
        (b"PK\x03\x04\0\0\0\0", NotationError, "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), NotationError, "not text"),
    ],
    ids=short_id,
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


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("KS QS, JS TS", "KS QS / JS TS", "KS QS JS TS"),
        ("KS / QS\nJS / TS", "KS / QS / JS / TS", "KS / QS JS / TS"),
        ("KS\nQS", "KS / QS", "KS QS"),
        ("JH,QD KH KD,QH", "JH QD / KH / KD QH", "JH / QD KH KD / QH"),
        ("KS QS || JS", "KS QS / JS", "KS QS / - / JS"),
        ("KS  QS\nJS", "KS QS / JS", "KS JS / QS"),
        ("KS,QS,JS\n,,TS", "KS QS JS / TS", "KS / QS / JS TS"),
        ("KS QS\n\nJS", "KS QS / JS", "KS QS / - / JS"),
        ("1 2 3 4\nKS QS JS TS", "KS / QS / JS / TS", "KS QS JS TS"),
        (",KS,QS,,,,,,,,,,\n,JS,,,,,,,,,,,", "- / KS JS / QS", "KS JS / QS"),
        (SPADES.replace(" ", ","), SPADES, SPADES.replace(" ", " / ")),
        (f"{SPADES}\n{HEARTS}", f"{SPADES} / {HEARTS}", " / ".join(f"{r}S {r}H" for r in "KQJT98765432")),
    ],
    ids=short_id,
)
def test_two_readings_are_both_shown(text, one, other):
    with pytest.raises(NotationError, match="join the piles with /") as refusal:
        Position.parse(text)
    assert f'"{one}"' in str(refusal.value) and f'"{other}"' in str(refusal.value)


@pytest.mark.parametrize(
    ("title", "rules", "left"),
    [
        ("Perseverance", "perseverance", 2),
        ("PySol rules", "pysol", None),
        ("PySol Perseverance\n1 redeal left", "pysol_perseverance", 1),
        (
            "Cruel\nDeal 7, reverse,max_redeals=5 rules.\nMoves: 9. Redeals: 2 (3 left).",
            "reverse,max_redeals=5",
            3,
        ),
        ("max_redeals=2\nNo redeals left", "max_redeals=2", 0),
        ("Perseverance\nrules: pysol", "pysol", None),
    ],
)
def test_a_title_that_states_the_game_is_honoured(title, rules, left):
    assert Position.parse(f"{title}\n{LINES}") == Position.parse(LINES, rules, redeals_left=left)


@pytest.mark.parametrize(
    ("title", "remedy"),
    [
        *(
            (title, "rules: cruel")
            for title in ("Game 24 from PySol", "Perseverence", "rule: x", "Runs allowed")
        ),
        *(
            (title, "redeals left: unlimited")
            for title in ("No redeals", "Redeals: 2", "two redeals allowed")
        ),
        *((title, "bottom card first") for title in ("Top to bottom", "Top,2,3,4", "first card on top")),
        *((title, "bottom card first") for title in ("The top card is on the left", "Right-to-left")),
    ],
)
@pytest.mark.parametrize("mark", ["", "# "])
def test_words_that_could_change_the_game_are_refused_until_settled(mark, title, remedy):
    with pytest.raises(NotationError, match=f'line 1: these words could change the game.*"{remedy}"'):
        Position.parse(f"{mark}{title}\n{LINES}")
    assert Position.parse(f"{mark}{title}\n{LINES}\n{remedy}") == DEAL


@pytest.mark.parametrize(
    ("text", "clean", "note"),
    [
        ("KS QS\nJS", "KS QS / JS", 'read as a pile to a line. If you meant it as a grid, "KS JS / QS"'),
        ("         QS KS", "QS KS", "If you meant it as a grid"),
        ("KS QS/JS", "KS QS / JS", '"KS QS / JS". If you meant it as joined piles, "KS / QS JS"'),
        ("House rules\nKS QS / JS", "KS QS / JS", "Line 1 may speak of the rules"),
        ("In the usual order\nKS QS / JS", "KS QS / JS", "Line 1 may speak of the order of the cards"),
    ],
)
def test_a_reading_that_leaves_room_for_doubt_gives_a_warning(text, clean, note):
    with pytest.warns(cruel.ReadingWarning, match=note):
        assert Position.parse(text) == Position.parse(clean)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text", [str(DEAL), LINES, GRID, SHEET, "KS QS", "My game\nKS QS / JS"], ids=short_id
)
def test_a_plain_text_gives_no_warning(text):
    assert Position.parse(text).piles[0]


def test_a_whole_deal_is_cut_into_fours_only_if_nothing_groups_its_cards():
    cards = [str(card) for card in DEAL.row]
    assert Position.parse(" ".join(cards)) == DEAL
    # The third pile gives its 2C to the eleventh, which has the 3C on top.
    moved = DEAL.play("2C-3C")
    assert Position.parse(" ".join("".join(map(str, pile)) for pile in moved.piles)) == moved


@pytest.mark.parametrize(
    "text", ["{KS QS} {JS}", '{"piles": ["KS QS", "JS"]}', "{1: ['KS', 'QS'], 2: ['JS']}"]
)
def test_a_game_can_be_a_layout_in_braces(text):
    assert cruel.Game.parse(text).position == Position.parse("KS QS / JS")


def test_redeals_that_were_made_matter_under_a_limit():
    text = "After the first redeal\nKS QS"
    with pytest.raises(NotationError, match="redeals left: 1"):
        Position.parse(text, "perseverance")
    assert Position.parse(text, "perseverance", redeals_left=1).redeals_left == 1


@pytest.mark.parametrize(
    ("read", "text", "place"),
    [
        (Position.parse, "Notes\r\nK♠ Q♠ / J♠ 1O♠", (2, 12)),
        (Position.parse, "KS,QS\n-\nJS,QS", (3, 4)),
        (Position.parse, "KS\n  rules: pysl", (2, 3)),
        (cruel.parse_moves, "R\n2C-F 5S-6X", (2, 6)),
        (cruel.Rules.parse, "pysl", (None, None)),
    ],
)
def test_errors_carry_their_place_even_through_a_pickle(read, text, place):
    with pytest.raises(cruel.CruelError) as refusal:
        read(text)
    for error in (refusal.value, pickle.loads(pickle.dumps(refusal.value))):
        assert (error.line, error.column) == place


def test_files_that_were_once_misread(shared_data):
    folder = shared_data.parent / "inputs"
    for expected in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        try:
            game = cruel.Game.parse((folder / expected["file"]).read_bytes())
        except NotationError as error:
            assert expected["may_refuse"] and f'"{expected["layout"].rstrip(" /-")}"' in str(error)
            continue
        rules, left = expected["rules"], expected.get("redeals_left")
        assert game.position == Position.parse(expected["layout"], rules, redeals_left=left)
        if "deal" in expected:
            assert game == cruel.Game(expected["deal"], rules, moves=expected["moves"])


@pytest.mark.parametrize(("lines", "cause"), [(slice(1, None), "copy it all"), (slice(0, 14), "is missing")])
def test_part_of_the_screen_is_refused(lines, cause):
    # The first case lacks the heading with the rules. The second ends before the last cards of the piles.
    screen = (Path(__file__).parent / "layouts/midgame/screen.txt").read_text(encoding="utf-8")
    with pytest.raises(cruel.CruelError, match=cause):
        Position.parse("\n".join(screen.splitlines()[lines]))
