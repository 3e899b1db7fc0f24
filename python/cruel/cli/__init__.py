"""The `cruel` command. It is not part of the Python API.

Each command is the `command` of the module that bears its name; modules that begin with `_` are shared.
"""

import importlib
import re
from typing import Any

import click

import cruel
from cruel.cli._errors import reported
from cruel.cli._output import prepare_streams

# In the order of `--help`, which imports them all: import anything heavy inside the command's function.
COMMANDS = (
    "play",
    "deal",
    "solve",
    "verify",
    "replay",
    "hint",
    "analyse",
    "difficulty",
    "find",
    "survey",
    "stats",
    "completion",
)

# A layout whose first pile is empty, or a negative number: neither is an option.
_DASHED_VALUE = re.compile(r"-[\s/,;|]|-\d[\d,._-]*$")


class _Commands(click.Group):
    """Loads only the command that is run, and gives every failure its message and status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, *rest = args
        if name not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            likely = "".join(f" Did you mean {match!r}?" for match in get_close_matches(name, COMMANDS, 1))
            ctx.fail(f"No such command {name!r}.{likely}")
        return name, self.get_command(ctx, name), [f" {a}" if _DASHED_VALUE.match(a) else a for a in rest]

    def main(self, *args: Any, **options: Any) -> Any:
        prepare_streams()
        return super().main(*args, **{"prog_name": "cruel", "windows_expand_args": False, **options})

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reported():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reported():
            return super().invoke(ctx)


@click.group(
    "cruel", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(cruel.__version__, message="%(prog)s %(version)s")
def main() -> None:
    """Play, solve and survey Cruel solitaire.

    `cruel COMMAND --help` explains a command. The exit status is 0 for any answer, 2 for bad input
    and 130 for Ctrl-C.
    """
