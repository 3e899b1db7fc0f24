"""`cruel stats`, which prints the player's statistics."""

import click

import cruel
from cruel._support.startup import importing
from cruel.cli._options import json_option, rules_option
from cruel.cli._output import say, say_json, warn


@click.command("stats")
@rules_option
@json_option
def command(rules: str | None, as_json: bool) -> None:
    """Show your games played and won, for each rule set or for one."""
    import msgspec

    with importing():
        from cruel.play.core.statistics import Statistics, statistics
        from cruel.play.core.statistics_text import statistics_lines
        from cruel.play.store import Store

    store = Store()
    totals = statistics(store.results.all())
    learning = store.learning()
    warn(*store.take_notices())
    if rules is not None:
        name = str(cruel.Rules.parse(rules))
        totals = {name: totals.get(name, Statistics())}
    if as_json:
        say_json(msgspec.to_builtins(totals))
    else:
        say(*statistics_lines(totals, learning))
