import sys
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
    At a terminal, a second line says what the move is for.
    """
    game = read_played(target, moves, rules)
    hint = cruel.hint(game.position, **limits)
    move = None if hint.move is None else str(hint.move)
    if as_json:
        answer = {"verdict": hint.verdict, "move": move, "reason": hint.reason}
        say_json({**position_data(game), **answer, "purpose": hint.purpose, "only": hint.only})
    elif move is None:
        say(
            "No hint: the game is won."
            if game.position.is_won
            else f"No hint ({hint.verdict}): {hint.reason}"
        )
    else:
        say(move)
        # A script that plays the move reads it alone.
        if sys.stdout.isatty():
            say(f"{hint.purpose} No other move wins." if hint.only else f"{hint.purpose}")
