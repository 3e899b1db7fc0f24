from contextlib import closing
from threading import Event
from typing import Literal, TypeAlias

import click

import cruel
from cruel._support.files import write_atomically
from cruel._support.plural import counted
from cruel.cli._inputs import read_target
from cruel.cli._notes import notes_on_target
from cruel.cli._options import (
    TARGET_HELP,
    Limits,
    complete_files,
    json_option,
    limit_options,
    rules_option,
)
from cruel.cli._output import as_strings, moves_text, position_data, position_lines, say, say_json, warn

_Minimise: TypeAlias = Literal["redeals", "moves", "cards_left"] | None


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
    minimise: _Minimise,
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
    if target is not None and each is None:
        _solve_target(target, proof, minimise, rules, limits, as_json=as_json)
    elif each is not None and target is None and proof is None:
        _solve_each(each, minimise, rules, limits, as_json=as_json)
    else:
        raise click.UsageError("give a TARGET, or --each FILE without --proof")


def _solve_target(
    target: str,
    proof_path: str | None,
    minimise: _Minimise,
    rules: str | None,
    limits: Limits,
    *,
    as_json: bool,
) -> None:
    if proof_path in ("", "-"):
        raise click.BadParameter("name a file for the proof", param_hint="--proof")
    game = read_target(target, rules)
    solution = cruel.solve(game, minimise=minimise, **limits)
    data = _solution_data(game, solution, minimise)
    if proof_path is not None:
        is_written = _write_proof(game, solution.verdict, proof_path, limits)
        data["proof"] = proof_path if is_written else None
    if as_json:
        say_json(data)
    else:
        say(*position_lines(game), *_solution_lines(game, solution, minimise))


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


def _solution_data(game: cruel.Game, solution: cruel.Solution, minimise: _Minimise) -> dict[str, object]:
    data = {
        **position_data(game),
        "verdict": solution.verdict,
        "moves": as_strings(solution.moves),
        "reason": solution.reason,
        "nodes": solution.nodes,
    }
    if minimise:
        is_winnable = solution.verdict is cruel.Verdict.WINNABLE
        data["redeals"] = _count_redeals(solution) if is_winnable else None
        data["optimal"] = solution.optimal
    if minimise == "cards_left":
        data["cards_left"] = _count_cards_left(game, solution)
    return data


def _solution_lines(game: cruel.Game, solution: cruel.Solution, minimise: _Minimise) -> list[str]:
    lines = [f"verdict: {solution.verdict}", f"reason: {solution.reason}"]
    if remark := _remark_on_line(game, solution, minimise):
        lines.append(f"# {remark}")
    if solution.moves:
        lines.append(moves_text(solution.moves))
    return lines


def _remark_on_line(game: cruel.Game, solution: cruel.Solution, minimise: _Minimise) -> str | None:
    """Says how good the line is by the measure that was minimised, and whether it is proven best."""
    is_winnable = solution.verdict is cruel.Verdict.WINNABLE
    if minimise == "cards_left" and not is_winnable:
        cards = counted(_count_cards_left(game, solution), "card")
        if solution.optimal:
            return f"The best line leaves {cards}; it is proven that none leaves fewer."
        return f"The best line so far leaves {cards}; a limit left it open whether one leaves fewer."
    if minimise == "redeals" and is_winnable:
        cost = counted(_count_redeals(solution), "redeal")
    elif minimise == "moves" and is_winnable:
        cost = counted(len(solution.moves), "move")
    else:
        return None
    if solution.optimal:
        return f"It takes {cost}; it is proven that fewer cannot win."
    return f"It takes {cost}; a limit left it open whether fewer can."


def _count_redeals(solution: cruel.Solution) -> int:
    return sum(move.is_redeal for move in solution.moves)


def _count_cards_left(game: cruel.Game, solution: cruel.Solution) -> int:
    end = cruel.Game(game.position, moves=solution.moves).position
    return sum(len(pile) for pile in end.piles)


def _summary(game: cruel.Game, solution: cruel.Solution, minimise: _Minimise) -> str:
    """Writes the answer for one line of `--each`."""
    details = moves_text(solution.moves) if solution.moves else solution.reason
    summary = f"{game.deal or game.position}: {solution.verdict}: {details}"
    remark = _remark_on_line(game, solution, minimise)
    # For "redeals" the line has always ended with its moves, and scripts may rely on that.
    return f"{summary}  # {remark}" if remark and minimise != "redeals" else summary


def _solve_each(
    source: str, minimise: _Minimise, rules: str | None, limits: Limits, *, as_json: bool
) -> None:
    """Prints an answer for each line of a file. Bad lines are reported as they come, and raise at the end."""
    from cruel.cli._each import answer_each_line

    def solve_line(text: str, cancel: Event) -> tuple[cruel.Game, cruel.Solution]:
        game = cruel.Game.parse(text, rules)
        return game, cruel.solve(game, minimise=minimise, cancel=cancel, **limits)

    # Solving no deals checks the limits, so that a bad one is refused before the file is read.
    cruel.solve_many([], **limits)

    first_notes: list[str] = []
    bad_lines = 0
    with closing(answer_each_line(source, solve_line)) as answers:
        for line, answer in answers:
            if isinstance(answer, cruel.CruelError):
                bad_lines += 1
                _report_bad_line(line.number, answer, as_json=as_json)
                continue
            game, solution = answer
            if not first_notes:
                first_notes = notes_on_target(line.text, game)
            if as_json:
                say_json({"line": line.number, **_solution_data(game, solution, minimise)})
            else:
                say(_summary(game, solution, minimise))
    warn(*first_notes)
    if bad_lines:
        raise cruel.CruelError(f"{counted(bad_lines, 'line')} could not be read")


def _report_bad_line(number: int, error: cruel.CruelError, *, as_json: bool) -> None:
    # The layout reader was given this line alone, so a line number in its message would not be the file's.
    problem = str(error) if error.line is None else error._message_without_line
    warn(f"Error: line {number}: {problem}")
    if as_json:
        say_json({"line": number, "error": problem})
    else:
        say(f"# line {number}: no answer")
