import click

import cruel
from cruel.cli._inputs import content, read_target
from cruel.cli._options import TARGET_HELP, complete_files, json_option, rules_option, target_argument
from cruel.cli._output import position_data, say, say_json


@click.command("verify", epilog=TARGET_HELP)
@target_argument
@click.argument("file", shell_complete=complete_files)
@rules_option
@json_option
def command(target: str, file: str, rules: str | None, as_json: bool) -> None:
    """Check a proof that a position is lost.

    FILE is as `cruel solve --proof` writes it, or - for standard input. The check shares no code with the
    solver. A proof that does not hold is bad input, and the error names the line and the move that escapes.
    """
    from cruel.checker import MAX_CHARACTERS

    if target == file == "-":
        raise cruel.CruelError("TARGET and FILE cannot both come from standard input")
    game = read_target(target, rules)
    with content(file, MAX_CHARACTERS) as text:
        cruel.verify(game, text)
    if as_json:
        say_json({**position_data(game), "verified": True})
    else:
        say("The proof holds: the position cannot be won.")
