"""The `cruel` command. It is not part of the Python API.

Each subcommand has a module of the same name, which defines it as `command`. The modules whose names begin
with `_` hold what the subcommands share.
"""

import importlib
import re
from typing import Any

import click

import cruel
from cruel.cli._errors import reporting_errors
from cruel.cli._output import prepare_streams

# `cruel --help` lists the commands in this order. It imports every one of their modules, so a command should
# import anything heavy inside its function.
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

# These arguments begin with a dash but are not options: a layout whose first pile is empty, such as
# "- / KS QS", and a negative number or range, such as "-5" or "-1..5".
_DASHED_VALUE = re.compile(r"-[\s/,;|]|-\d[\d,._-]*$")


class _Commands(click.Group):
    """Imports only the command that is run, and turns every failure into a message and an exit status."""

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
        name, *arguments = args
        # Click sets `resilient_parsing` during shell completion, when a half-typed name is no error.
        if name not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(_no_such_command(name))
        return name, self.get_command(ctx, name), [_protect_dash(argument) for argument in arguments]

    def main(self, *args: Any, **options: Any) -> Any:
        prepare_streams()
        options.setdefault("prog_name", "cruel")
        # On Windows, Click would otherwise expand wildcards and variables in the arguments.
        options.setdefault("windows_expand_args", False)
        return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_errors():
            return super().invoke(ctx)


def _no_such_command(name: str) -> str:
    from difflib import get_close_matches

    message = f"No such command {name!r}."
    if matches := get_close_matches(name, COMMANDS, n=1):
        message += f" Did you mean {matches[0]!r}?"
    return message


def _protect_dash(argument: str) -> str:
    """Puts a space before a value that begins with a dash, so that Click does not take it for an option."""
    return f" {argument}" if _DASHED_VALUE.match(argument) else argument


@click.group(
    "cruel", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(cruel.__version__, message="%(prog)s %(version)s")
def main() -> None:
    """Play, solve and survey Cruel solitaire.

    `cruel COMMAND --help` explains a command. The exit status is 0 for any answer (even that a deal cannot
    be won), 2 for bad input and 130 after Ctrl-C.
    """
