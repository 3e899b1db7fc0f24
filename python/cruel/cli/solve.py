import json
from contextlib import closing
from threading import Event
from typing import Literal, Unpack

import click

import cruel
from cruel._support.files import write_atomically
from cruel._support.plural import counted
from cruel.cli._inputs import notes_on, read_target
from cruel.cli._options import (
    TARGET_HELP,
    Limits,
    complete_files,
    json_option,
    limit_options,
    rules_option,
)
from cruel.cli._output import move_line, position_data, position_lines, say, say_json, warn


@click.command("solve", epilog=TARGET_HELP)
@click.argument("target", required=False, shell_complete=complete_files)
@click.option(
    "--each",
    metavar="FILE",
    shell_complete=complete_files,
    help="Solve each line of this file, in place of TARGET.",
)
@click.option("--minimise", type=click.Choice(["redeals"]), help="Find the win with the fewest of these.")
@click.option(
    "--proof",
    metavar="FILE",
    shell_complete=complete_files,
    help="If it is lost, write the proof to this file.",
)
@rules_option
@limit_options
@json_option
def command(
    target: str | None,
    each: str | None,
    minimise: Literal["redeals"] | None,
    proof: str | None,
    rules: str | None,
    as_json: bool,
    **limits: Unpack[Limits],
) -> None:
    """Find a winning line, or prove that there is none.

    The verdict is "unknown" if a limit ends the search: 10 seconds, unless a time or node limit is given.
    The output can be given back as a TARGET, and to `cruel replay` as MOVES. `cruel verify` checks a proof.
    """
    if (target is None) == (each is None) or (each is not None and proof is not None):
        raise click.UsageError("give a TARGET, or --each FILE without --proof")
    if proof in ("", "-"):
        raise click.BadParameter("name a file for the proof", param_hint="--proof")
    if target is None:
        _solve_each(each or "", minimise, rules, as_json, limits)
        return
    game = read_target(target, rules)
    result = cruel.solve(game, minimise=minimise, **limits)
    data = _data(game, result, minimise)
    if proof is not None:
        data["proof"] = proof if _write_proof(game, result.verdict, proof, limits) else None
    if as_json:
        say_json(data)
        return
    say(*position_lines(game), f"verdict: {result.verdict}", f"reason: {result.reason}")
    if minimise and result.verdict is cruel.Verdict.WINNABLE:
        redeals = sum(move.is_redeal for move in result.moves)
        claim = (
            "it is proven that fewer cannot win"
            if result.optimal
            else "a limit left it open whether fewer can"
        )
        say(f"# It takes {counted(redeals, 'redeal')}; {claim}.")
    if result.moves:
        say(move_line(result.moves))


def _data(game: cruel.Game, result: cruel.Solution, minimise: str | None) -> dict[str, object]:
    moves = list(map(str, result.moves))
    data = {
        **position_data(game),
        "verdict": result.verdict,
        "moves": moves,
        "reason": result.reason,
        "nodes": result.nodes,
    }
    if minimise:
        is_won = result.verdict is cruel.Verdict.WINNABLE
        data |= {"redeals": moves.count("R") if is_won else None, "optimal": result.optimal}
    return data


def _solve_each(
    source: str, minimise: Literal["redeals"] | None, rules: str | None, as_json: bool, limits: Limits
) -> None:
    from cruel.cli._each import answers

    notes: list[str] = []

    def solve(line: str, cancel: Event) -> tuple[cruel.Game, cruel.Solution]:
        game = cruel.Game.parse(line, rules)
        notes.extend([] if notes else notes_on(line, game))
        return game, cruel.solve(game, minimise=minimise, cancel=cancel, **limits)

    cruel.solve_many([], **limits)
    bad_lines = 0
    with closing(answers(source, solve)) as answered:
        for number, answer in answered:
            if isinstance(answer, cruel.CruelError):
                bad_lines += 1
                # The reader saw only this line, and so calls it the first.
                cause = str(answer).removeprefix("line 1: ")
                warn(f"Error: line {number}: {cause}")
                say(
                    json.dumps({"line": number, "error": cause}) if as_json else f"# line {number}: no answer"
                )
            elif as_json:
                say_json({"line": number, **_data(*answer, minimise)})
            else:
                game, result = answer
                details = move_line(result.moves) or result.reason
                say(f"{game.deal or game.position}: {result.verdict}: {details}")
    warn(*notes[:1])
    if bad_lines:
        raise cruel.CruelError(f"{counted(bad_lines, 'line')} could not be read")


def _write_proof(game: cruel.Game, verdict: cruel.Verdict, path: str, limits: Limits) -> bool:
    if verdict is not cruel.Verdict.UNWINNABLE:
        warn(f"No proof was written: only a loss has one, and the verdict is {verdict}.")
    elif (proof := cruel.prove(game, **limits)) is None:
        warn("No proof was written: the position is lost, but its proof needs higher limits.")
    else:
        write_atomically(path, str(proof).encode())
        return True
    return False
