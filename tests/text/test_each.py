"""Tests `cruel solve --each`, which solves every line of a file."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import cruel
from cruel.cli import main

LINES = ["42", "", "# a comment", "#5", "KS QS JS TS / 9S", "nonsense", "pysol:24", "9" * 30_000, "- / KS"]
#: The verdict for each line by its number, or None for an error. Blank lines and comments get no answer.
VERDICTS = {1: "winnable", 4: "unwinnable", 5: "winnable", 6: None, 7: "winnable", 8: None, 9: "winnable"}


def solve(*arguments, stdin=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=stdin)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_each_line_gets_its_answer_or_its_error_in_order(encoding, newline, tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text("\n".join(LINES), encoding, newline=newline)
    from_file = solve("--each", str(path), "--json")
    from_stdin = solve("--each", "-", "--json", stdin=path.read_bytes())
    for result in (from_file, from_stdin):
        answers = {}
        for printed in result.stdout.splitlines():
            answer = json.loads(printed)
            line_number = answer.pop("line")
            answers[line_number] = answer
        assert {number: answer.get("verdict") for number, answer in answers.items()} == VERDICTS
        assert list(answers) == sorted(answers)
        assert answers[1] == json.loads(solve("42", "--json").stdout)
        assert result.exit_code == 2
        assert "line 6: " in result.stderr
        assert "line 8: it is longer" in result.stderr


@pytest.mark.parametrize("header", ["deal", '"Deal number",', "# mine\n\nDeals:"])
def test_a_list_may_have_a_header_comments_quotes_and_commas(header):
    # Six of these lines name deal 42. The line ",," is a spreadsheet's empty row.
    lines = [header, "42 # note", '"42"', "42,", "'42' ,", "#42  # note", ",,", "42;; // note"]
    result = solve("--each", "-", "--json", stdin="\n".join(lines))
    assert result.exit_code == 0
    assert [json.loads(line)["deal"] for line in result.stdout.splitlines()] == ["42"] * 6


def test_a_cell_that_a_spreadsheet_has_lost_is_an_error_and_not_a_comment():
    # The two errors are "#N/A" and "#REF!;". The other lines are Excel's hint, a header and a comment.
    result = solve("--each", "-", stdin="sep=;\ndeal\n#N/A\n#REF!;\n#NOTE\n")
    assert "2 lines could not be read" in result.stderr


def test_a_header_is_passed_over_only_at_the_top():
    assert "line 2: " in solve("--each", "-", stdin="42\ndeal\n").stderr


def test_a_note_on_a_reading_names_its_line():
    assert solve("--each", "-", stdin="42\nKS QS/JS\n").stderr.startswith(
        "Note: line 2: This text was read as"
    )


@pytest.mark.parametrize("threads", ["1", "3"])
def test_without_shortening_each_line_is_the_first_that_is_found(threads):
    deals = range(300)
    result = solve(
        "--each", "-", "--json", "--no-shorten", "--threads", threads, stdin="\n".join(map(str, deals))
    )
    printed = [json.loads(line)["moves"] for line in result.stdout.splitlines()]
    assert printed == [[str(move) for move in cruel.solve(deal, shorten=False).moves] for deal in deals]


@pytest.mark.parametrize("arguments", [["--each", "-", "--threads", "0"], ["42", "--threads", "2"]])
def test_a_bad_use_of_threads_is_refused(arguments):
    result = solve(*arguments, stdin="42")
    assert result.exit_code == 2
    assert "threads" in result.stderr


def test_an_answer_does_not_wait_for_the_next_line():
    command = [sys.executable, "-m", "cruel", "solve", "--each", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for deal, verdict in [("42", "winnable"), ("5", "unwinnable")]:
            print(deal, file=process.stdin, flush=True)
            assert process.stdout.readline().startswith(f"{deal}: {verdict}")


def test_an_error_names_only_the_line_of_the_file():
    result = solve("--each", "-", stdin="42\nKS QS / JS XX\nKS KS\n")
    bad_card, repeated_card, _summary = result.stderr.splitlines()
    assert bad_card.startswith('Error: line 2: pile 2: "XX" is not a card')
    assert repeated_card == "Error: line 3: KS appears twice in pile 1"


def test_without_json_each_line_shows_its_verdict():
    result = solve("--each", "-", "--rules", "pysol", stdin="22\nKS\n")
    assert result.exit_code == 0
    assert result.stderr == ""
    assert [line.split(": ")[1] for line in result.stdout.splitlines()] == ["unwinnable", "winnable"]


@pytest.mark.parametrize("goal", ["redeals", "moves", "cards_left"])
def test_each_line_gets_the_best_line_that_it_would_get_alone(goal):
    printed = solve("--each", "-", "--minimise", goal, "--json", stdin="1\n5\n").stdout.splitlines()
    alone = [json.loads(solve(deal, "--minimise", goal, "--json").stdout) for deal in ("1", "5")]
    assert [json.loads(line) for line in printed] == [{"line": 1, **alone[0]}, {"line": 2, **alone[1]}]


def test_without_json_the_best_score_follows_its_line():
    result = solve("--each", "-", "--minimise", "cards_left", stdin="QH KH / KS QS\n")
    assert result.stdout.endswith(
        ": unwinnable: QS-F KS-F  # The best line leaves 2 cards; it is proven that none leaves fewer.\n"
    )


@pytest.mark.parametrize("arguments", [[], ["42", "--each", "-"], ["--each", "-", "--proof", "x"]])
def test_solve_needs_either_a_target_or_a_file_without_a_proof(arguments):
    assert solve(*arguments).exit_code == 2
