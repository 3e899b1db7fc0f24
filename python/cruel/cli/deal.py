import click

from cruel.cli._inputs import read_target
from cruel.cli._options import TARGET_HELP, json_option, rules_option, target_argument
from cruel.cli._output import as_strings, position_data, position_lines, say, say_json


@click.command("deal", epilog=TARGET_HELP)
@target_argument
@rules_option
@json_option
def command(target: str, rules: str | None, as_json: bool) -> None:
    """Show a deal or a position.

    Each pile is drawn as a column, with its playable card last. The whole output can be given to another
    command as its TARGET.
    """
    game = read_target(target, rules).game
    if as_json:
        say_json({**position_data(game), "foundations": as_strings(game.position.foundations)})
    else:
        say(*position_lines(game, table=True))
