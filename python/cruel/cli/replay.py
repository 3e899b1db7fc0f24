import click

from cruel.cli._inputs import read_played
from cruel.cli._options import (
    MOVES_HELP,
    TARGET_HELP,
    json_option,
    moves_argument,
    rules_option,
    target_argument,
)
from cruel.cli._output import position_data, position_lines, say, say_json


@click.command("replay", epilog=f"{TARGET_HELP}\n\n{MOVES_HELP}")
@target_argument
@moves_argument(required=True)
@click.option("--steps", is_flag=True, help="Also show the layout after each move.")
@rules_option
@json_option
def command(target: str, moves: str, steps: bool, rules: str | None, as_json: bool) -> None:
    """Check a line of play and show where it leads.

    An illegal move is refused with its number and the rule that it breaks. A saved game goes on from
    where it stands. The output can be given back as a TARGET.
    """
    game = read_played(target, moves, rules)
    position, played = game.position, list(map(str, game.moves))
    layouts = [str(after) for after in game.positions[1:]] if steps else []
    if as_json:
        outcome = {"won": position.is_won, "stuck": position.is_stuck, "moves": played}
        say_json({**position_data(game), **outcome, **({"steps": layouts} if steps else {})})
        return
    say(*(f"# {index + 1:>3}. {played[index]:<5}  {layout}" for index, layout in enumerate(layouts)))
    state = "won" if position.is_won else "stuck" if position.is_stuck else "not over"
    say(*position_lines(game, table=not position.is_won), f"# Every move is legal. The game is {state}.")
