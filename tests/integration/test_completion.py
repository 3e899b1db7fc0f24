"""Completion in real shells: words are typed with a Tab among them, and the shell prints what they became."""

import os
import shlex
import shutil
import sys

import pytest

pytest.importorskip("termios")

from terminal import Terminal

SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(cruel completion bash)"'),
    "zsh": (["-f", "-i"], 'eval "$(cruel completion zsh)"'),
    "fish": (["--no-config", "-i"], "cruel completion fish | source"),
}

# Fish will not start unless the terminal is its own.
LOGIN = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"

LINES = {
    "sol\t42 --js\t": "solve 42 --json",
    "deal --rules build=al\t": "deal --rules build=alternate",
    "deal --rules pysol,build=s\t": "deal --rules pysol,build=suit",
    "deal pysol:24 --rules=reverse,max\t2": "deal pysol:24 --rules=reverse,max_redeals=2",
    "survey 1..9 --policy gr\t": "survey 1..9 --policy greedy",
    "solve lay\t": "solve layout.txt",
    "solve 'KS QS' --proof=lay\t": "solve KS QS --proof=layout.txt",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_completes(shell, cruel_home):
    if not (program := shutil.which(shell)) or (shell, sys.platform) == ("bash", "darwin"):
        pytest.skip(f"no recent {shell} is installed")
    (cruel_home / "layout.txt").touch()
    (cruel_home / "cruel").write_text(
        "#!/bin/sh\n"
        f'[ "$1" = completion ] && exec {shlex.quote(sys.executable)} -m cruel "$@"\n'
        'echo "ran <$*>"\n'
    )
    (cruel_home / "cruel").chmod(0o755)
    # Or fish would spend seconds on making completions from every manual page.
    (cruel_home / "fish" / "generated_completions").mkdir(parents=True)
    options, setup = SHELLS[shell]
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(cruel_home))
    path = f"{cruel_home}{os.pathsep}{os.environ['PATH']}"
    with Terminal(
        "-c", LOGIN, program, *options, size=(200, 50), PATH=path, TERM="dumb", **homes
    ) as terminal:
        terminal.type(f"{setup}; cruel ready\n")
        terminal.expect("ran <ready>")
        for typed, meant in LINES.items():
            terminal.type(f"cruel {typed}\n")
            terminal.expect("ran <.*>")
            assert terminal.output.decode().rpartition("ran <")[2].startswith(f"{meant}>")
