from typing import Unpack

import click

import cruel
from cruel.cli._inputs import read_target
from cruel.cli._options import TARGET_HELP, Limits, json_option, limit_options, rules_option, target_argument
from cruel.cli._output import move_line, position_data, position_lines, say, say_json


@click.command("solve", epilog=TARGET_HELP)
@target_argument
@rules_option
@limit_options
@json_option
def command(target: str, rules: str | None, as_json: bool, **limits: Unpack[Limits]) -> None:
    """Find a winning line, or prove that there is none.

    The verdict is "unknown" if a limit ends the search: 10 seconds, unless a time or node limit is given.
    The output can be given back as a TARGET, and to `cruel replay` as MOVES.
    """
    game = read_target(target, rules)
    result = cruel.solve(game.position, **limits)
    if as_json:
        answer = {"verdict": result.verdict, "moves": list(map(str, result.moves)), "reason": result.reason}
        say_json({**position_data(game), **answer, "nodes": result.nodes})
        return
    say(*position_lines(game), f"verdict: {result.verdict}", f"reason: {result.reason}")
    if result.moves:
        say(move_line(result.moves))
