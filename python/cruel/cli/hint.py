from typing import Unpack

import click

import cruel
from cruel.cli._inputs import read_played
from cruel.cli._options import (
    MOVES_HELP,
    TARGET_HELP,
    Limits,
    json_option,
    limit_options,
    moves_argument,
    rules_option,
    target_argument,
)
from cruel.cli._output import position_data, say, say_json


@click.command("hint", epilog=f"{TARGET_HELP}\n\n{MOVES_HELP}")
@target_argument
@moves_argument(required=False)
@rules_option
@limit_options
@json_option
def command(
    target: str, moves: str | None, rules: str | None, as_json: bool, **limits: Unpack[Limits]
) -> None:
    """Give one move that keeps the game winnable.

    Any MOVES are played first. Following the hints always ends in a win.
    """
    game = read_played(target, moves, rules)
    hint = cruel.hint(game.position, **limits)
    move = None if hint.move is None else str(hint.move)
    if as_json:
        say_json({**position_data(game), "verdict": hint.verdict, "move": move, "reason": hint.reason})
    elif move is None:
        say(
            "No hint: the game is won."
            if game.position.is_won
            else f"No hint ({hint.verdict}): {hint.reason}"
        )
    else:
        say(move)
