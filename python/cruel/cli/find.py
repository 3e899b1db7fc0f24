import math
import sys
import time
from threading import Event

import click

import cruel
from cruel._support.plural import counted
from cruel._support.progress import progress_bar
from cruel.cli._options import json_option, rules_option
from cruel.cli._output import position_data, say, say_json, warn

_MOST_TRIES = 100_000
_PIECE = 200
_QUIET_SECONDS = 2.0


class _Deadline(Event):
    """Is set by the clock."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._time = time.monotonic() + seconds

    def is_set(self) -> bool:
        return time.monotonic() >= self._time


@click.command("find")
@click.argument("start", default="1")
@click.option(
    "--difficulty",
    type=click.Choice([str(grade) for grade in cruel.Difficulty], case_sensitive=False),
    help="Take only a deal of this grade.",
)
@rules_option
@click.option(
    "--time-limit", type=float, default=math.inf, metavar="SECONDS", help="Give up after this long."
)
@json_option
def command(start: str, difficulty: str | None, rules: str | None, time_limit: float, as_json: bool) -> None:
    """Find the next winnable deal, or the next of a grade.

    The search begins with deal START (1 by default), tries at most 100,000, and prints the first number
    that will do:

    \b
      cruel play $(cruel find 1000 --difficulty hard)
    """
    if not time_limit >= 0:
        raise click.BadParameter("it must be a number of seconds, 0 or more", param_hint="--time-limit")
    first = cruel.Game(start, rules)
    if not (first.deal or "").isdecimal():
        raise cruel.NotationError(f"START must be a plain deal number, not {first.deal}")
    numbers = range(int(first.deal or ""), 2**64)[:_MOST_TRIES]
    number, tried = _search(numbers, difficulty, rules, _Deadline(time_limit))
    if number is None:
        why = "the time limit was reached" if tried < len(numbers) else "the numbers end there"
        warn(
            f"No deal from {first.deal} on was found to be {difficulty or 'winnable'} by these rules: "
            f"{counted(tried, 'deal')} tried{'' if tried == _MOST_TRIES else f', and {why}'}."
        )
        if as_json:
            say_json({"deal": None, "rules": str(first.position.rules)})
    elif as_json:
        game = cruel.Game(number, rules)
        say_json({**position_data(game), "difficulty": cruel.difficulty(game)})
    else:
        say(str(number))


def _search(
    numbers: range, grade: str | None, rules: str | None, deadline: _Deadline
) -> tuple[int | None, int]:
    """The deal, if one is found, and how many are known not to do."""
    quiet: _Deadline | None = _Deadline(_QUIET_SECONDS)
    with progress_bar(len(numbers), None) as bar:
        for tried in range(0, len(numbers), _PIECE):
            number = cruel.find_deal(
                numbers[tried], difficulty=grade, rules=rules, tries=_PIECE, cancel=deadline
            )
            if number is not None or deadline.is_set():
                return number, tried
            bar.advance(_PIECE)
            if quiet is not None and quiet.is_set() and not sys.stderr.isatty():
                warn(f"Such deals are rare: still looking, through at most {len(numbers):,}.")
                quiet = None
    return None, len(numbers)
