import click

import cruel
from cruel._support.files import write_atomically
from cruel.cli._inputs import read_target
from cruel.cli._options import (
    TARGET_HELP,
    Limits,
    complete_files,
    json_option,
    limit_options,
    rules_option,
    whole_number,
)
from cruel.cli._output import position_lines, say, say_json, warn
from cruel.cli._solution import Minimise, SolverOptions, solution_data, solution_lines


@click.command("solve", epilog=TARGET_HELP)
@click.argument("target", required=False, shell_complete=complete_files)
@click.option(
    "--each",
    metavar="FILE",
    shell_complete=complete_files,
    help="Instead of a TARGET, solve the deal or layout on each line of this file.",
)
@click.option(
    "--minimise",
    type=click.Choice(["redeals", "moves", "cards_left"]),
    help="Find the win with the fewest redeals or moves, or the line that leaves the fewest cards.",
)
@click.option(
    "--shorten/--no-shorten",
    default=True,
    help="With --no-shorten, give the first winning line that is found, which is much quicker.",
)
@click.option(
    "--threads",
    type=whole_number,
    metavar="N",
    help="With --each: use this many threads. The default is one per core.",
)
@click.option(
    "--proof",
    metavar="FILE",
    shell_complete=complete_files,
    help="If the game cannot be won, write a proof of that to this file. `cruel verify` checks it.",
)
@rules_option
@limit_options
@json_option
def command(
    target: str | None,
    each: str | None,
    minimise: Minimise,
    shorten: bool,
    threads: int | None,
    proof: str | None,
    rules: str | None,
    limits: Limits,
    as_json: bool,
) -> None:
    """Find moves that win, or prove that there are none.

    The verdict is "winnable", "unwinnable", or "unknown" if the search reaches a limit first. Unless you
    give a time limit or a node limit, the search has 10 seconds.

    The whole output can be given to another command as its TARGET, or to `cruel replay` as its MOVES.
    """
    options = SolverOptions(minimise, shorten, limits)
    if threads is not None and each is None:
        raise click.UsageError("--threads is for --each, because one search uses one thread")
    if target is not None and each is None:
        _solve_target(target, proof, rules, options, as_json=as_json)
    elif each is not None and target is None and proof is None:
        from cruel.cli._each import solve_each

        solve_each(each, rules, options, threads, as_json=as_json)
    else:
        raise click.UsageError("give a TARGET, or --each FILE without --proof")


def _solve_target(
    target: str, proof_path: str | None, rules: str | None, options: SolverOptions, *, as_json: bool
) -> None:
    if proof_path in ("", "-"):
        raise click.BadParameter("name a file for the proof", param_hint="--proof")
    reading = read_target(target, rules)
    game = reading.game
    solution = options.solve(game)
    reading.note_if_lost(solution.verdict)
    data = solution_data(game, solution, options.minimise)
    if proof_path is not None:
        is_written = _write_proof(game, solution.verdict, proof_path, options.limits)
        data["proof"] = proof_path if is_written else None
    if as_json:
        say_json(data)
    else:
        say(*position_lines(game), *solution_lines(game, solution, options.minimise))


def _write_proof(game: cruel.Game, verdict: cruel.Verdict, path: str, limits: Limits) -> bool:
    """Writes the proof of a loss and returns True, or says why there is none and returns False."""
    if verdict is not cruel.Verdict.UNWINNABLE:
        warn(f"No proof was written: only a loss has one, and the verdict is {verdict}.")
        return False
    proof = cruel.prove(game, **limits)
    if proof is None:
        warn("No proof was written: the position is lost, but its proof needs higher limits.")
        return False
    write_atomically(path, str(proof).encode())
    return True
