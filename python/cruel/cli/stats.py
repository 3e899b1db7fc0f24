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
    from cruel.play.store.folder import Folder
    from cruel.play.store.results import Statistics, load_statistics
    from cruel.play.words import statistics_lines

    folder = Folder()
    statistics = load_statistics(folder)
    warn(*folder.take_notices())
    if rules is not None:
        name = str(cruel.Rules.parse(rules))
        statistics = {name: statistics.get(name, Statistics())}
    if as_json:
        say_json({name: asdict(total) for name, total in statistics.items()})
    else:
        say(*statistics_lines(statistics))
