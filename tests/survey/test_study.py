"""The study in studies/winnability writes its page from real measurements. Here it runs at a tiny scale."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import cruel
from constants import UNWINNABLE

ROOT = Path(__file__).parents[2]


def run_study(work):
    """Run the study with its files in the folder `work`, and return the path of the page."""
    command = [sys.executable, "-m", "studies.winnability", "--scale", "0.00002", "--work", work]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Path(done.stdout.strip())


def times_of_measurements(work):
    """When each of the study's files of measurements was last written."""
    files = [*work.rglob("*.parquet"), *work.rglob("*.pickle")]
    return {file: file.stat().st_mtime_ns for file in files}


def test_the_page_is_written_from_measurements_and_a_second_run_repeats_none(tmp_path):
    page = run_study(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert page.is_relative_to(tmp_path)

    # At this scale the study solves 200 deals, examines the losses among 20, and has each policy play 6.
    assert "| `cruel` | 200 |" in text
    lost = int((cruel.solve_many(range(1, 21)).verdicts == UNWINNABLE).sum())
    assert f"| `cruel` | {lost} | 1 |" in text
    greedy = cruel.survey(range(1, 7), "greedy", rules="pysol")
    low, high = greedy.interval
    greedy_cell = f"| {greedy.won / greedy.deals:.2%} ({low:.2%} to {high:.2%})"
    pysol_rows = [line for line in text.splitlines() if line.startswith("| `pysol` |")]
    assert any(greedy_cell in row.removeprefix("| `pysol` |") for row in pysol_rows)
    assert all(f"`{policy}`" in text for policy in cruel._core.POLICIES)

    # The best lines are looked for in the smallest sample, which is four deals that can all be won.
    lengths = [len(cruel.solve(deal, minimise="moves").moves) for deal in range(1, 5)]
    assert f"| `cruel` | 4 | 0 | {sum(lengths) / 4:.1f} | {min(lengths)} |" in text
    assert "| `cruel` | 0 | 0 | - |" in text

    pictures = re.findall(r"\]\((.*\.png)\)", text)  # Finds the file in "![A caption](rules.png)".
    assert len(pictures) == 5
    assert all((page.parent / name).read_bytes().startswith(b"\x89PNG") for name in pictures)

    times_before = times_of_measurements(tmp_path)
    assert times_before
    assert run_study(tmp_path).read_text(encoding="utf-8") == text
    assert times_of_measurements(tmp_path) == times_before


def test_the_study_uses_only_the_public_api():
    # This finds "cruel._core" and "from cruel import _core".
    private_name = re.compile(r"cruel\._[a-z]|from cruel import .*\b_")
    for path in (ROOT / "studies").rglob("*.py"):
        # The one exception is the list of the built-in policies, which has no public name.
        source = path.read_text(encoding="utf-8").replace("from cruel._core import POLICIES\n", "")
        assert not private_name.search(source), path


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
def test_each_piece_of_advice_forbids_the_right_moves(advice, layout, forbidden, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from studies.winnability.player import ADVICE

    position = cruel.Position.parse(layout)
    moves = position.legal_moves()
    assert {str(move) for move in moves if not ADVICE[advice].allows(position, moves, move)} == forbidden
