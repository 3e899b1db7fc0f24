"""The study, at the smallest scale."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import cruel

ROOT = Path(__file__).parents[2]
KEPT = (".parquet", ".pickle")


def study(work):
    command = [sys.executable, "-m", "studies.winnability", "--scale", "0.00002", "--work", work]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Path(done.stdout.strip())


def test_the_page_is_written_from_measurements_and_a_second_run_repeats_none(tmp_path):
    page = study(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert page.is_relative_to(tmp_path)
    greedy = cruel.survey(range(1, 7), "greedy", rules="pysol")
    low, high = greedy.interval
    assert re.search(rf"^\| `pysol` \|.*\| {greedy.won / 6:.2%} \({low:.2%} to {high:.2%}\)", text, re.M)
    assert "| `cruel` | 200 |" in text
    lost = int((cruel.solve_many(range(1, 21)).verdicts == 0).sum())
    assert f"| `cruel` | {lost} | 1 |" in text
    assert all(f"`{policy}`" in text for policy in cruel._core.POLICIES)
    pictures = re.findall(r"\]\((.*\.png)\)", text)
    assert len(pictures) == 5
    assert all((page.parent / name).read_bytes().startswith(b"\x89PNG") for name in pictures)

    def measurements():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if path.suffix in KEPT}

    before = measurements()
    assert study(tmp_path).read_text(encoding="utf-8") == text
    assert measurements() == before != {}


def test_it_uses_only_the_public_api():
    for path in (ROOT / "studies").rglob("*.py"):
        assert not re.search(r"cruel\._[a-z]|from cruel import .*\b_", path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize(
    ("advice", "layout", "forbidden"),
    [
        ("home_before_redeal", "KS QS / JS / 9S TS", set()),
        ("home_before_redeal", "KS QS / JS / TS", {"R"}),
        ("move_before_redeal", "KS QS / JS / 9S TS", {"R"}),
        ("home_at_once", "KS QS / JS / TS", {"R", "JS-QS", "TS-JS"}),
        ("level_foundations", "JS QS KS / KH / KD QD", {"KH-F"}),
        ("guard_first_pile", "QS / KS JS", {"R"}),
    ],
)
def test_the_aimless_player_is_forbidden_what_the_advice_forbids(advice, layout, forbidden, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from studies.winnability.player import ADVICE

    position = cruel.Position.parse(layout)
    moves = position.legal_moves()
    assert {str(move) for move in moves if not ADVICE[advice].allows(position, moves, move)} == forbidden
