"""The arguments and options that commands share."""

import re
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

import click
from click.shell_completion import CompletionItem

import cruel

_Function = TypeVar("_Function", bound=Callable[..., Any])

TARGET_HELP = """\b
TARGET is one of:
  42, pysol:24         a deal number, or a PySolFC game number
  FILE                 a layout or a saved game, also PySolFC's; - reads standard input
  "KS 9S QS JS / TS"   a layout: the piles, each from its bottom card"""

MOVES_HELP = """\b
MOVES is a file, - for standard input, or text such as "5S-6S 2H-F R":
  5S-6S   the 5S onto the 6S
  2H-F    the 2H to its foundation
  R       a redeal"""

_RULE_WORDS = (
    *("cruel", "pysol", "reverse", "perseverance", "pysol_perseverance", "pysol_relaxed"),
    *("redeal=bottom_up", "redeal=top_down", "redeal=reverse", "redeal_when=anytime", "redeal_when=stuck"),
    *("max_redeals=", "build=suit", "build=alternate", "runs=true", "runs=false"),
)


class Limits(TypedDict):
    """What `limit_options` passes to a command, ready for `cruel.solve(..., **limits)`."""

    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None


def complete_files(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    return [CompletionItem(incomplete, type="file")]


def _complete_rules(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    before, comma, last = incomplete.rpartition(",")
    return [before + comma + word for word in _RULE_WORDS if word.startswith(last)]


def _check_rules(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    # It stays text, because overrides alone change the target's own rules.
    if text is not None:
        try:
            cruel.Rules.parse(text)
        except cruel.CruelError as error:
            raise click.BadParameter(str(error)) from None
    return text


def whole_number(text: str | int) -> int:
    """An option's type for counts, which may have their thousands marked."""
    if not re.fullmatch(r"[0-9]{1,20}|[0-9]{1,3}([,_][0-9]{3}){1,6}", digits := str(text).strip()):
        raise click.BadParameter(f"{digits!r} is not a whole number such as 1000 or 1,000,000")
    return int(digits.replace(",", ""))


def _size(text: str) -> int:
    if not (size := re.fullmatch(r"([0-9]{1,15}) ?(?:([KMG])I?)?B?", text.strip().upper())):
        raise click.BadParameter(f"{text.strip()!r} is not a size such as 500000, 64M or 2G")
    return int(size[1]) << {None: 0, "K": 10, "M": 20, "G": 30}[size[2]]


target_argument = click.argument("target", shell_complete=complete_files)

rules_option = click.option(
    "--rules",
    metavar="RULES",
    callback=_check_rules,
    shell_complete=_complete_rules,
    help="cruel (the default), pysol, reverse, perseverance, pysol_perseverance or pysol_relaxed, "
    "then any overrides, parted by commas: "
    "redeal=bottom_up|top_down|reverse, redeal_when=anytime|stuck, max_redeals=N|none, "
    "build=suit|alternate, runs=true|false.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")


def moves_argument(*, required: bool) -> Callable[[_Function], _Function]:
    return click.argument("moves", required=required, shell_complete=complete_files)


def limit_options(function: _Function) -> _Function:
    """Adds the solver's limits, which the command takes as `**limits: Unpack[Limits]`."""
    for name, kind, metavar, text in (
        ("--memory-limit", _size, "SIZE", "Memory for each search, in bytes or as 64M or 2G."),
        ("--node-limit", whole_number, "N", "Give up on a search after this many positions."),
        ("--time-limit", float, "SECONDS", "Give up on a search after this long."),
    ):
        function = click.option(name, type=kind, metavar=metavar, help=text)(function)
    return function
