"""Tab completion works in real shells."""

import os
import shlex
import shutil
import sys

import pytest

pytest.importorskip("termios", reason="the shells run in a pseudo-terminal, which only POSIX has")

from terminal import Terminal

# For each shell, the options that start it without the user's settings, and the line that sets up completion.
SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(cruel completion bash)"'),
    "zsh": (["-f", "-i"], 'eval "$(cruel completion zsh)"'),
    "fish": (["--no-config", "-i"], "cruel completion fish | source"),
}

# This program runs its arguments with the terminal as their controlling terminal, which Fish needs.
LOGIN = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"

# What is typed after `cruel`, with \t for the Tab key, and the arguments that it must become.
COMPLETIONS = {
    "sol\t42 --js\t": "solve 42 --json",
    "deal --rules build=al\t": "deal --rules build=alternate",
    "deal --rules pysol,build=s\t": "deal --rules pysol,build=suit",
    "deal pysol:24 --rules=reverse,max\t2": "deal pysol:24 --rules=reverse,max_redeals=2",
    "survey 1..9 --policy gr\t": "survey 1..9 --policy greedy",
    "solve lay\t": "solve layout.txt",
    "solve 'KS QS' --proof=lay\t": "solve KS QS --proof=layout.txt",
}


def write_echoing_cruel(path):
    """Write a stand-in for `cruel` that prints "ran <its arguments>". Only `cruel completion` really runs."""
    path.write_text(
        "#!/bin/sh\n"
        f'[ "$1" = completion ] && exec {shlex.quote(sys.executable)} -m cruel "$@"\n'
        'echo "ran <$*>"\n'
    )
    path.chmod(0o755)


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_completes_commands_options_rules_and_files(shell, cruel_home):
    program = shutil.which(shell)
    # The Bash that comes with macOS is too old for the completion script.
    if program is None or (shell == "bash" and sys.platform == "darwin"):
        pytest.skip(f"no recent {shell} is installed")
    (cruel_home / "layout.txt").touch()
    write_echoing_cruel(cruel_home / "cruel")
    # Without this folder, Fish would spend seconds on making completions from every manual page.
    (cruel_home / "fish" / "generated_completions").mkdir(parents=True)
    options, setup = SHELLS[shell]
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(cruel_home))
    environment = homes | {"PATH": f"{cruel_home}{os.pathsep}{os.environ['PATH']}", "TERM": "dumb"}
    with Terminal("-c", LOGIN, program, *options, size=(200, 50), **environment) as terminal:
        terminal.type(f"{setup}; cruel ready\n")
        terminal.expect("ran <ready>")
        for typed, completed in COMPLETIONS.items():
            terminal.type(f"cruel {typed}\n")
            terminal.expect("ran <.*>")
            last_echo = terminal.output.decode().split("ran <")[-1]
            assert last_echo.startswith(f"{completed}>")
