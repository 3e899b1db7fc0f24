"""`cruel stats`, which prints the player's statistics."""

from typing import TYPE_CHECKING

import click

import cruel
from cruel._support.startup import importing
from cruel.cli._options import json_option, rules_option
from cruel.cli._output import say, say_json, warn

if TYPE_CHECKING:
    from cruel.play.core.statistics import Statistics
    from cruel.play.store import Store


@click.command("stats")
@rules_option
@json_option
def command(rules: str | None, as_json: bool) -> None:
    """Show your games played and won, for each rule set or for one, and your habits."""
    import msgspec

    with importing():
        from cruel.play.core.statistics import Statistics, statistics
        from cruel.play.store import Store

    store = Store()
    totals = statistics(store.results.all())
    name = None if rules is None else str(cruel.Rules.parse(rules))
    if name is not None:
        totals = {name: totals.get(name, Statistics())}
    if as_json:
        say_json(msgspec.to_builtins(totals))
    else:
        say(*_lines(store, totals, name))
    warn(*store.take_notices())


def _lines(store: "Store", totals: "dict[str, Statistics]", rules: str | None) -> list[str]:
    with importing():
        from cruel.play.core.learning.gathering import gather_while_waiting
        from cruel.play.core.learning.report import report_of
        from cruel.play.core.learning.training import Training
        from cruel.play.core.statistics_text import statistics_lines
        from cruel.play.core.table_text import next_step_line

    gather_while_waiting(store)
    report = report_of(Training(store, rules))
    return [*statistics_lines(totals, report), next_step_line(report.next_step)]
