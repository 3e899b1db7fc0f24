"""The examples in the manual work as they are shown, and its links lead to files.

The examples run in an empty folder. The `pycon` blocks of a page are one doctest. In the README's `console`
blocks, each `cruel` command must succeed, and must print what is shown if anything is shown. In both kinds of
block, `...` stands for any text, and differences in white space are ignored.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
DOCTEST_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

# Matches a line such as "$ cruel deal 42", and then all the lines up to the next prompt.
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# Finds the command in "cruel deal 42", "python -m cruel deal 42" or "echo 42 | cruel deal -".
RUNS_CRUEL = re.compile(r"(^|\| *)(python3? -m )?cruel ")
# Matches "cruel play 42", but not if its input comes from a pipe or a file, as in "cruel play < moves.txt".
NEEDS_A_TERMINAL = re.compile(r"[^|<]*cruel play[^<]*$")
# Finds the path in "[text](rules.md#redeals)". It skips links to the web and links within a page.
LINK_TO_A_FILE = re.compile(r"\]\((?!https?:|#)([^)#\s]+)")


def blocks(page, language):
    """The page's code blocks in that language. All other lines are blank, so line numbers stay right."""
    lines = []
    inside = False
    for line in page.read_text(encoding="utf-8").splitlines():
        is_fence = line.strip().startswith("```")
        if is_fence:
            inside = line.strip() == "```" + language
        lines.append(line if inside and not is_fence else "")
    return "\n".join(lines) + "\n"


def commands(page):
    """Each `cruel` command that needs no terminal, with the output shown for it."""
    return [
        pytest.param(command, shown, id=command)
        for command, shown in COMMAND_AND_OUTPUT.findall(blocks(page, "console"))
        if RUNS_CRUEL.search(command) and not NEEDS_A_TERMINAL.match(command)
    ]


PAGES_WITH_PYTHON = [page for page in PAGES if blocks(page, "pycon").strip()]


@pytest.mark.parametrize("page", PAGES_WITH_PYTHON, ids=lambda page: page.name)
def test_python_examples_give_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        blocks(page, "pycon"), globs={"__name__": "__main__"}, name=page.name, filename=str(page), lineno=0
    )
    report = []
    results = doctest.DocTestRunner(verbose=False, optionflags=DOCTEST_FLAGS).run(test, out=report.append)
    assert results.attempted
    assert not results.failed, "".join(report)


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize(("command", "shown"), commands(README))
def test_readme_commands_print_what_is_shown(command, shown, tmp_path):
    # A shell function makes both "cruel" and "python -m cruel" use the Python that runs these tests.
    define_cruel = f'cruel() {{ {shlex.quote(sys.executable)} -m cruel "$@"; }}\n'
    script = define_cruel + re.sub(r"\bpython3? -m cruel", "cruel", command)
    done = subprocess.run(script, shell=True, cwd=tmp_path, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    if shown.strip():
        assert doctest.OutputChecker().check_output(shown, done.stdout, DOCTEST_FLAGS), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = LINK_TO_A_FILE.findall(page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
