"""The manual's examples, run in an empty folder.

The `pycon` blocks of a page are one doctest. In the README's `console` blocks, each `cruel` command must
succeed and print what is shown, if anything is. In both, `...` stands for any text and all spaces are alike.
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
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    """The page with every line outside that language's blocks blank, so that line numbers hold."""
    lines, inside = [], False
    for line in page.read_text(encoding="utf-8").splitlines():
        is_fence = line.strip().startswith("```")
        if is_fence:
            inside = line.strip() == "```" + language
        lines.append(line if inside and not is_fence else "")
    return "\n".join(lines) + "\n"


def commands(page):
    """Each `cruel` command that needs no terminal, with the output shown for it."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks(page, "console"), re.MULTILINE):
        is_ours = re.search(r"(^|\| *)(python3? -m )?cruel ", command)
        if is_ours and not re.match(r"[^|<]*cruel play[^<]*$", command):
            yield command, shown


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon").strip()], ids=lambda p: p.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    test = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), names, page.name, str(page), 0)
    report = []
    results = doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=report.append)
    assert results.attempted
    assert not results.failed, "".join(report)


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize(("command", "shown"), list(commands(README)), ids=[c for c, _ in commands(README)])
def test_readme_commands(command, shown, tmp_path):
    python = shlex.quote(sys.executable)
    script = f'cruel() {{ {python} -m cruel "$@"; }}\n' + re.sub(r"\bpython3? -m cruel", "cruel", command)
    done = subprocess.run(script, shell=True, cwd=tmp_path, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    if shown.strip():
        assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
