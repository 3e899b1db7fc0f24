import click

import cruel
from cruel.cli._inputs import opened_as_text, read_target
from cruel.cli._options import TARGET_HELP, complete_files, json_option, rules_option, target_argument
from cruel.cli._output import position_data, say, say_json


@click.command("verify", epilog=TARGET_HELP)
@target_argument
@click.argument("file", shell_complete=complete_files)
@rules_option
@json_option
def command(target: str, file: str, rules: str | None, as_json: bool) -> None:
    """Check a proof that a position cannot be won.

    FILE holds the proof, as `cruel solve --proof` writes it, or is - for standard input. The check shares no
    code with the solver.

    If the proof does not hold, the exit status is 2. The error names the line of the proof that fails, and
    the move that the proof does not account for.
    """
    from cruel.checker import MAX_CHARACTERS

    if target == "-" and file == "-":
        raise cruel.CruelError("TARGET and FILE cannot both come from standard input")
    reading = read_target(target, rules)
    game = reading.game
    with opened_as_text(file, max_bytes=MAX_CHARACTERS) as text:
        cruel.verify(game, text)
    reading.note_if_lost(cruel.Verdict.UNWINNABLE)
    if as_json:
        say_json({**position_data(game), "verified": True})
    else:
        say("The proof holds: the position cannot be won.")
