import sys

import click

import cruel
from cruel.cli._inputs import read_target_and_play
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
from cruel.cli._output import cause_data, position_data, say, say_json


@click.command("hint", epilog=f"{TARGET_HELP}\n\n{MOVES_HELP}")
@target_argument
@moves_argument(required=False)
@rules_option
@limit_options
@json_option
def command(target: str, moves: str | None, rules: str | None, limits: Limits, as_json: bool) -> None:
    """Give one move that keeps the game winnable.

    Any MOVES are played first. If you keep following the hints, you will win. At a terminal, a second line
    says what the move is for.
    """
    reading = read_target_and_play(target, moves, rules)
    game = reading.game
    hint = cruel.hint(game.position, **limits)
    reading.note_if_lost(hint.verdict)
    if as_json:
        say_json(position_data(game) | _hint_data(hint))
    elif game.position.is_won:
        say("No hint: the game is won.")
    elif hint.move is None:
        say(f"No hint ({hint.verdict}): {hint.reason}")
    else:
        say(str(hint.move))
        # A script that reads the output gets the move and nothing else.
        if sys.stdout.isatty():
            say(f"{hint.purpose} No other move wins." if hint.only else f"{hint.purpose}")


def _hint_data(hint: cruel.Hint) -> dict[str, object]:
    return {
        "verdict": hint.verdict,
        "move": None if hint.move is None else str(hint.move),
        "reason": hint.reason,
        "cause": cause_data(hint.cause),
        "purpose": hint.purpose,
        "only": hint.only,
    }
