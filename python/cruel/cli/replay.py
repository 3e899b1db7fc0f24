import click

import cruel
from cruel.cli._inputs import read_target_and_play
from cruel.cli._options import (
    MOVES_HELP,
    TARGET_HELP,
    json_option,
    moves_argument,
    rules_option,
    target_argument,
)
from cruel.cli._output import as_strings, position_data, position_lines, say, say_json


@click.command("replay", epilog=f"{TARGET_HELP}\n\n{MOVES_HELP}")
@target_argument
@moves_argument(required=True)
@click.option("--steps", is_flag=True, help="Also show the layout after each move.")
@rules_option
@json_option
def command(target: str, moves: str, steps: bool, rules: str | None, as_json: bool) -> None:
    """Check a list of moves and show where it leads.

    If a move is illegal, the error gives its number and the rule that it breaks. If TARGET is a saved game,
    the moves follow those that it already has. The whole output can be given to another command as its
    TARGET.
    """
    game = read_target_and_play(target, moves, rules).game
    position = game.position
    if as_json:
        data = position_data(game)
        data |= {"won": position.is_won, "stuck": position.is_stuck, "moves": as_strings(game.moves)}
        if steps:
            data["steps"] = as_strings(game.positions[1:])
        say_json(data)
        return
    if steps:
        say(*_step_lines(game))
    say(
        *position_lines(game, table=not position.is_won),
        f"# Every move is legal. The game is {_state_in_words(position)}.",
    )


def _step_lines(game: cruel.Game) -> list[str]:
    """A comment line for each move, with its number and the layout after it."""
    steps = zip(game.moves, game.positions[1:], strict=True)
    return [f"# {number:>3}. {move!s:<5}  {after}" for number, (move, after) in enumerate(steps, 1)]


def _state_in_words(position: cruel.Position) -> str:
    if position.is_won:
        return "won"
    if position.is_stuck:
        return "stuck"
    return "not over"
