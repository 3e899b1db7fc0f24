"""`cruel solve --each`."""

import json

import pytest
from click.testing import CliRunner

from cruel.cli import main

LINES = "42\n\n# a comment\n#5\nKS QS JS TS / 9S\nnonsense\npysol:24\n" + "9" * 30_000 + "\n- / KS"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_each_line_gets_its_answer_or_its_error_in_order(encoding, newline, tmp_path):
    (path := tmp_path / "deals.txt").write_text(LINES, encoding, newline=newline)
    for source, stdin in (str(path), None), ("-", path.read_bytes()):
        result = CliRunner().invoke(main, ["solve", "--each", source, "--json"], input=stdin)
        answers = {answer.pop("line"): answer for answer in map(json.loads, result.stdout.splitlines())}
        assert {line: answer.get("verdict") for line, answer in answers.items()} == {
            **{1: "winnable", 4: "unwinnable", 5: "winnable", 6: None},
            **{7: "winnable", 8: None, 9: "winnable"},
        }
        assert list(answers) == sorted(answers)
        assert answers[1] == json.loads(CliRunner().invoke(main, ["solve", "42", "--json"]).stdout)
        assert (
            result.exit_code == 2 and "line 6: " in result.stderr and "line 8: it is longer" in result.stderr
        )


def test_as_text():
    result = CliRunner().invoke(main, ["solve", "--each", "-", "--rules", "pysol"], input="22\nKS\n")
    assert (result.exit_code, result.stderr) == (0, "")
    assert [line.split(": ")[1] for line in result.stdout.splitlines()] == ["unwinnable", "winnable"]


@pytest.mark.parametrize("arguments", [[], ["42", "--each", "-"], ["--each", "-", "--proof", "x"]])
def test_a_target_or_a_file(arguments):
    assert CliRunner().invoke(main, ["solve", *arguments]).exit_code == 2
