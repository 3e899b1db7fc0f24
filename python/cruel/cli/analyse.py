from typing import Unpack

import click

import cruel
from cruel._support.plural import counted
from cruel.cli._inputs import read_played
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
from cruel.cli._output import move_line, position_data, position_lines, say, say_json

_Report = tuple[dict[str, object], list[str]]


@click.command("analyse", epilog=f"{TARGET_HELP}\n\n{MOVES_HELP}")
@target_argument
@moves_argument(required=False)
@rules_option
@limit_options
@json_option
def command(
    target: str, moves: str | None, rules: str | None, as_json: bool, **limits: Unpack[Limits]
) -> None:
    """Judge each legal move, or find the move that lost a game.

    For a deal or a layout, each legal move is listed as winning, losing or unknown. For a saved game, or
    with MOVES, the move that lost the game is named, with a line that would have won in its place.
    The limits apply to each position that is examined.
    """
    game = read_played(target, moves, rules)
    is_played = moves is not None or bool(game.moves)
    data, lines = _review(game, limits) if is_played else _judge_moves(game.position, limits)
    if as_json:
        say_json({**position_data(game), **data})
    else:
        say(*position_lines(game), f"verdict: {data['verdict']}", *lines)


def _judge_moves(position: cruel.Position, limits: Limits) -> _Report:
    analysis = cruel.analyse(position, **limits)
    groups = {"winning": analysis.winning, "losing": analysis.losing, "unknown": analysis.unknown}
    data = {"verdict": analysis.verdict, **{name: list(map(str, moves)) for name, moves in groups.items()}}
    lines = [f"{name} moves: {move_line(moves)}" for name, moves in groups.items() if moves]
    return dict(data), lines or ["The game is won." if position.is_won else "There is no legal move."]


def _review(game: cruel.Game, limits: Limits) -> _Report:
    review = cruel.analyse(game, **limits)
    played = review.last_winnable
    data: dict[str, object] = {
        "verdict": review.verdict,
        "last_winnable": played,
        "losing_move": None if review.losing_move is None else str(review.losing_move),
        "winning_line": list(map(str, review.winning_line)),
        "reason": review.reason,
        "explanation": None if review.explanation is None else _explanation_data(review.explanation),
    }
    lines = [f"reason: {review.reason}"]
    if review.explanation is not None:
        lines.append(f"why: {review.explanation}")
    if played is not None and review.winning_line:
        start = f"after the first {counted(played, 'move')}" if played else "from the start"
        lines.append("This wins from here:" if played == len(game.moves) else f"This would have won {start}:")
        lines.append(move_line(review.winning_line))
    return data, lines


def _explanation_data(explanation: cruel.Explanation) -> dict[str, object]:
    return {
        "kind": explanation.kind,
        "text": explanation.text,
        "stuck": list(map(str, explanation.stuck)),
        "blockers": list(map(str, explanation.blockers)),
        "tries": [list(map(str, line)) for line in explanation.tries],
    }
