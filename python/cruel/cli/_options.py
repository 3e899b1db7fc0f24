"""The arguments and options that commands share."""

import functools
import re
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

import click
from click.shell_completion import CompletionItem

import cruel

_Function = TypeVar("_Function", bound=Callable[..., Any])

# In help text, a line of just "\b" tells Click not to rewrap the paragraph that follows.
TARGET_HELP = """\b
TARGET is one of:
  42, pysol:24         a deal number, or a game number from PySolFC
  FILE                 a layout or a saved game, also one from PySolFC
  -                    the same, read from standard input
  "KS 9S QS JS / TS"   a layout: the piles, each from bottom to top"""

MOVES_HELP = """\b
MOVES is a file, - for standard input, or text such as "5S-6S 2H-F R":
  5S-6S   puts the 5 of spades on the 6 of spades
  2H-F    puts the 2 of hearts on its foundation
  R       redeals"""

#: The words that a shell offers after `--rules`.
_RULE_WORDS = (
    "cruel",
    "pysol",
    "reverse",
    "perseverance",
    "pysol_perseverance",
    "pysol_relaxed",
    "redeal=bottom_up",
    "redeal=top_down",
    "redeal=reverse",
    "redeal_when=anytime",
    "redeal_when=stuck",
    "max_redeals=",
    "build=suit",
    "build=alternate",
    "runs=true",
    "runs=false",
)

_BYTES_PER_UNIT = {None: 1, "K": 2**10, "M": 2**20, "G": 2**30}


class Limits(TypedDict):
    """The limits of a search. The keys are the API's keywords, as in `cruel.solve(game, **limits)`."""

    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None


def complete_files(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    """Tells the shell to complete an argument as the name of a file."""
    return [CompletionItem(incomplete, type="file")]


def _complete_rules(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    """Completes the word after the last comma, so that "pysol,build=s" becomes "pysol,build=suit"."""
    before, comma, last = incomplete.rpartition(",")
    return [before + comma + word for word in _RULE_WORDS if word.startswith(last)]


def _check_rules(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    """Refuses bad rules, and returns good ones as the same text.

    They cannot be made into `Rules` yet, because text such as "max_redeals=2" names no rule set. It changes
    the rules of the target, which has not been read.
    """
    if text is not None:
        try:
            cruel.Rules.parse(text)
        except cruel.CruelError as error:
            raise click.BadParameter(str(error)) from None
    return text


def whole_number(value: str | int) -> int:
    """Converts an option such as "1000", "1,000" or "1_000". Click also passes an option's default here."""
    text = str(value).strip()
    if not re.fullmatch(r"[0-9]{1,20}|[0-9]{1,3}([,_][0-9]{3}){1,6}", text):
        raise click.BadParameter(f"{text!r} is not a whole number such as 1000 or 1,000,000")
    return int(text.replace(",", ""))


def _size_in_bytes(value: str) -> int:
    """Converts an option such as "500000", "64M", "64 MB" or "2GiB"."""
    text = value.strip()
    size = re.fullmatch(r"(?P<number>[0-9]{1,15}) ?((?P<unit>[KMG])I?)?B?", text.upper())
    if not size:
        raise click.BadParameter(f"{text!r} is not a size such as 500000, 64M or 2G")
    return int(size["number"]) * _BYTES_PER_UNIT[size["unit"]]


target_argument = click.argument("target", shell_complete=complete_files)

rules_option = click.option(
    "--rules",
    metavar="RULES",
    callback=_check_rules,
    shell_complete=_complete_rules,
    help="Use these rules: a name and any overrides, separated by commas, as in pysol,max_redeals=2. "
    "The names are cruel (the default), pysol, reverse, perseverance, pysol_perseverance and pysol_relaxed. "
    "The overrides are redeal=bottom_up|top_down|reverse, redeal_when=anytime|stuck, max_redeals=N|none, "
    "build=suit|alternate and runs=true|false.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")


def moves_argument(*, required: bool) -> Callable[[_Function], _Function]:
    """Returns a decorator that adds the argument MOVES to a command."""
    return click.argument("moves", required=required, shell_complete=complete_files)


def limit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the three options that limit a search, and gives them to the command as one argument, `limits`."""

    @click.option(
        "--time-limit", type=float, metavar="SECONDS", help="Give up on a search after this many seconds."
    )
    @click.option(
        "--node-limit",
        type=whole_number,
        metavar="N",
        help="Give up on a search after it has looked at this many positions.",
    )
    @click.option(
        "--memory-limit",
        type=_size_in_bytes,
        metavar="SIZE",
        help="Let each search use this much memory: a number of bytes, or a size such as 64M or 2G.",
    )
    @functools.wraps(command)
    def with_limits(
        time_limit: float | None, node_limit: int | None, memory_limit: int | None, **others: object
    ) -> None:
        limits = Limits(time_limit=time_limit, node_limit=node_limit, memory_limit=memory_limit)
        command(limits=limits, **others)

    return with_limits
