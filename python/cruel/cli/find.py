import math
import sys
import time
from threading import Event
from typing import NamedTuple

import click

import cruel
from cruel._support.plural import counted
from cruel._support.progress import progress_bar
from cruel.cli._options import json_option, rules_option
from cruel.cli._output import position_data, say, say_json, warn

_END_OF_DEAL_NUMBERS = 2**64
_MAX_TRIES = 100_000
#: The progress bar moves after each step of this many deals.
_DEALS_PER_STEP = 200
#: Where no progress bar is shown, a search that lasts this long says that it is still running.
_SECONDS_BEFORE_NOTICE = 2.0


class _Deadline(Event):
    """An event that counts as set once some seconds have passed. It can cancel a search without a thread."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._ends_at = time.monotonic() + seconds

    def is_set(self) -> bool:
        return time.monotonic() >= self._ends_at


class _SearchResult(NamedTuple):
    #: The number of the deal that was found, if one was.
    deal: int | None
    #: How many deals were ruled out, counting only the steps that were finished.
    tried: int


@click.command("find")
@click.argument("start", default="1")
@click.option(
    "--difficulty",
    type=click.Choice([str(grade) for grade in cruel.Difficulty], case_sensitive=False),
    help="Accept only a deal of this grade.",
)
@rules_option
@click.option(
    "--time-limit", type=float, default=math.inf, metavar="SECONDS", help="Give up after this many seconds."
)
@json_option
def command(start: str, difficulty: str | None, rules: str | None, time_limit: float, as_json: bool) -> None:
    """Find the next winnable deal, or the next of a grade.

    It tries up to 100,000 deals in order, beginning with number START (1 by default). It prints only the
    number of the first one that fits, so another command can use it:

    \b
      cruel play $(cruel find 1000 --difficulty hard)
    """
    if time_limit < 0 or math.isnan(time_limit):
        raise click.BadParameter("it must be a number of seconds, 0 or more", param_hint="--time-limit")
    first_game = cruel.Game(start, rules)
    if first_game.deal is None or not first_game.deal.isdecimal():
        raise cruel.NotationError(f"START must be a plain deal number, not {first_game.deal}")
    numbers = range(int(first_game.deal), _END_OF_DEAL_NUMBERS)[:_MAX_TRIES]

    result = _search(numbers, difficulty, rules, _Deadline(time_limit))
    if result.deal is None:
        warn(_nothing_found(numbers, difficulty, result.tried))
        if as_json:
            say_json({"deal": None, "rules": str(first_game.position.rules)})
    elif as_json:
        game = cruel.Game(result.deal, rules)
        say_json({**position_data(game), "difficulty": cruel.difficulty(game)})
    else:
        say(str(result.deal))


def _search(numbers: range, difficulty: str | None, rules: str | None, deadline: _Deadline) -> _SearchResult:
    """Looks through `numbers` for the first deal that fits, and shows the progress."""
    owes_notice = not sys.stderr.isatty()
    time_for_notice = _Deadline(_SECONDS_BEFORE_NOTICE)
    # With `wanted=None`, the bar is shown only on a terminal.
    with progress_bar(len(numbers), wanted=None) as bar:
        for tried in range(0, len(numbers), _DEALS_PER_STEP):
            deal = cruel.find_deal(
                numbers[tried], difficulty=difficulty, rules=rules, tries=_DEALS_PER_STEP, cancel=deadline
            )
            if deal is not None or deadline.is_set():
                return _SearchResult(deal, tried)
            bar.advance(_DEALS_PER_STEP)
            if owes_notice and time_for_notice.is_set():
                warn(f"Such deals are rare: still looking, through at most {len(numbers):,}.")
                owes_notice = False
    return _SearchResult(deal=None, tried=len(numbers))


def _nothing_found(numbers: range, difficulty: str | None, tried: int) -> str:
    message = (
        f"No deal from {numbers.start} on was found to be {difficulty or 'winnable'} by these rules: "
        f"{counted(tried, 'deal')} tried"
    )
    if tried < len(numbers):
        return f"{message}, and the time limit was reached."
    if len(numbers) < _MAX_TRIES:
        return f"{message}, and the numbers end there."
    return f"{message}."
