import click

import cruel
from cruel.cli._options import json_option, rules_option
from cruel.cli._output import position_data, say, say_json, warn


@click.command("find")
@click.argument("start", default="1")
@click.option(
    "--difficulty",
    type=click.Choice([str(grade) for grade in cruel.Difficulty], case_sensitive=False),
    help="Take only a deal of this grade.",
)
@rules_option
@json_option
def command(start: str, difficulty: str | None, rules: str | None, as_json: bool) -> None:
    """Find the next winnable deal, or the next of a grade.

    The search begins with deal START (1 by default) and prints the first number that will do:

    \b
      cruel play $(cruel find 1000 --difficulty hard)
    """
    first = cruel.Game(start, rules)
    if not (first.deal or "").isdecimal():
        raise cruel.NotationError(f"START must be a plain deal number, not {first.deal}")
    number = cruel.find_deal(int(first.deal or ""), difficulty=difficulty, rules=rules)
    if as_json and number is None:
        say_json({"deal": None, "rules": str(first.position.rules)})
    elif number is None:
        warn(f"None of the 100,000 deals from {first.deal} on is {difficulty or 'winnable'} by these rules.")
    elif as_json:
        game = cruel.Game(number, rules)
        say_json({**position_data(game), "difficulty": cruel.difficulty(game.position)})
    else:
        say(str(number))
