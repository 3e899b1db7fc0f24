from typing import Literal, Unpack

import click

import cruel
from cruel._files import write_atomically
from cruel._plural import counted
from cruel.cli._inputs import read_target
from cruel.cli._options import (
    TARGET_HELP,
    Limits,
    complete_files,
    json_option,
    limit_options,
    rules_option,
    target_argument,
)
from cruel.cli._output import move_line, position_data, position_lines, say, say_json, warn


@click.command("solve", epilog=TARGET_HELP)
@target_argument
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
    target: str,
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
    if proof in ("", "-"):
        raise click.BadParameter("name a file for the proof", param_hint="--proof")
    game = read_target(target, rules)
    result = cruel.solve(game, minimise=minimise, **limits)
    redeals = sum(move.is_redeal for move in result.moves)
    is_won = result.verdict is cruel.Verdict.WINNABLE
    extras: dict[str, object] = {}
    if minimise:
        extras |= {"redeals": redeals if is_won else None, "optimal": result.optimal}
    if proof is not None:
        extras["proof"] = proof if _write_proof(game, result.verdict, proof, limits) else None
    if as_json:
        answer = {"verdict": result.verdict, "moves": list(map(str, result.moves)), "reason": result.reason}
        say_json({**position_data(game), **answer, "nodes": result.nodes, **extras})
        return
    say(*position_lines(game), f"verdict: {result.verdict}", f"reason: {result.reason}")
    if minimise and is_won:
        claim = (
            "it is proven that fewer cannot win"
            if result.optimal
            else "a limit left it open whether fewer can"
        )
        say(f"# It takes {counted(redeals, 'redeal')}; {claim}.")
    if result.moves:
        say(move_line(result.moves))


def _write_proof(game: cruel.Game, verdict: cruel.Verdict, path: str, limits: Limits) -> bool:
    if verdict is not cruel.Verdict.UNWINNABLE:
        warn(f"No proof was written: only a loss has one, and the verdict is {verdict}.")
    elif (proof := cruel.prove(game, **limits)) is None:
        warn("No proof was written: the position is lost, but its proof needs higher limits.")
    else:
        write_atomically(path, str(proof).encode())
        return True
    return False
