"""The search that `cruel solve` asks for, and its answer as text and as the data of its JSON."""

from threading import Event
from typing import Literal, NamedTuple, TypeAlias

import cruel
from cruel._support.plural import counted
from cruel.cli._options import Limits
from cruel.cli._output import as_strings, cause_data, moves_text, position_data

Minimise: TypeAlias = Literal["redeals", "moves", "cards_left"] | None


class SolverOptions(NamedTuple):
    minimise: Minimise
    shorten: bool
    limits: Limits

    def solve(self, game: cruel.Game, cancel: Event | None = None) -> cruel.Solution:
        return cruel.solve(game, minimise=self.minimise, shorten=self.shorten, cancel=cancel, **self.limits)


def solution_data(game: cruel.Game, solution: cruel.Solution, minimise: Minimise) -> dict[str, object]:
    data = {
        **position_data(game),
        "verdict": solution.verdict,
        "moves": as_strings(solution.moves),
        "reason": solution.reason,
        "cause": cause_data(solution.cause),
        "nodes": solution.nodes,
    }
    if minimise:
        is_winnable = solution.verdict is cruel.Verdict.WINNABLE
        data["redeals"] = _count_redeals(solution) if is_winnable else None
        data["optimal"] = solution.optimal
    if minimise == "cards_left":
        data["cards_left"] = _count_cards_left(game, solution)
    return data


def solution_lines(game: cruel.Game, solution: cruel.Solution, minimise: Minimise) -> list[str]:
    lines = [f"verdict: {solution.verdict}", f"reason: {solution.reason}"]
    if remark := _remark_on_best_line(game, solution, minimise):
        lines.append(f"# {remark}")
    if solution.moves:
        lines.append(moves_text(solution.moves))
    return lines


def _remark_on_best_line(game: cruel.Game, solution: cruel.Solution, minimise: Minimise) -> str | None:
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


def summary_line(game: cruel.Game, solution: cruel.Solution, minimise: Minimise) -> str:
    """Writes the answer for one line of `--each`."""
    details = moves_text(solution.moves) if solution.moves else solution.reason
    summary = f"{game.deal or game.position}: {solution.verdict}: {details}"
    remark = _remark_on_best_line(game, solution, minimise)
    # With `--minimise redeals` the remark is left out, because released versions end that output with the
    # moves, and scripts may rely on it.
    return f"{summary}  # {remark}" if remark and minimise != "redeals" else summary
