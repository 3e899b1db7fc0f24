from dataclasses import asdict

import click

import cruel
from cruel.cli._options import json_option, rules_option
from cruel.cli._output import say, say_json, warn


@click.command("stats")
@rules_option
@json_option
def command(rules: str | None, as_json: bool) -> None:
    """Show your games played and won, for each rule set or for one."""
    from cruel.play.core import record
    from cruel.play.core.words import statistics_lines
    from cruel.play.store import Store

    store = Store()
    statistics, learning = record.statistics(store.results()), store.learning()
    warn(*store.take_notices())
    if rules is not None:
        name = str(cruel.Rules.parse(rules))
        statistics = {name: statistics.get(name, record.Statistics())}
    if as_json:
        say_json({name: asdict(total) for name, total in statistics.items()})
    else:
        say(*statistics_lines(statistics, learning))
