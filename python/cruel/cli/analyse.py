import click

import cruel
from cruel.cli._inputs import read_target_and_play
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
from cruel.cli._output import as_strings, cause_data, moves_text, position_data, position_lines, say, say_json


@click.command("analyse", epilog=f"{TARGET_HELP}\n\n{MOVES_HELP}")
@target_argument
@moves_argument(required=False)
@rules_option
@limit_options
@json_option
def command(target: str, moves: str | None, rules: str | None, limits: Limits, as_json: bool) -> None:
    """Judge each legal move, or find the move that lost a game.

    Given a deal or a layout, it lists each legal move as winning, losing or unknown. Given a saved game, or
    MOVES, it names the move that lost the game, the habit behind it, and moves that would have won.

    The limits apply to each position that is examined.
    """
    reading = read_target_and_play(target, moves, rules)
    game = reading.game
    if moves is not None or game.moves:
        review = cruel.analyse(game, **limits)
        reading.note_if_lost(review.verdict)
        data = _review_data(review)
        lines = _review_lines(review, moves_played=len(game.moves))
    else:
        analysis = cruel.analyse(game.position, **limits)
        reading.note_if_lost(analysis.verdict)
        data = _analysis_data(analysis)
        lines = _analysis_lines(analysis, game.position)
    if as_json:
        say_json(position_data(game) | data)
    else:
        say(*position_lines(game), *lines)


def _analysis_data(analysis: cruel.Analysis) -> dict[str, object]:
    return {
        "verdict": analysis.verdict,
        "winning": as_strings(analysis.winning),
        "losing": as_strings(analysis.losing),
        "unknown": as_strings(analysis.unknown),
    }


def _analysis_lines(analysis: cruel.Analysis, position: cruel.Position) -> list[str]:
    lines = [f"verdict: {analysis.verdict}"]
    groups = {"winning": analysis.winning, "losing": analysis.losing, "unknown": analysis.unknown}
    for name, moves in groups.items():
        if moves:
            lines.append(f"{name} moves: {moves_text(moves)}")
    if not any(groups.values()):
        lines.append("The game is won." if position.is_won else "There is no legal move.")
    return lines


def _review_data(review: cruel.Review) -> dict[str, object]:
    return {
        "verdict": review.verdict,
        "last_winnable": review.last_winnable,
        "losing_move": None if review.losing_move is None else str(review.losing_move),
        "winning_line": as_strings(review.winning_line),
        "reason": review.reason,
        "cause": cause_data(review.cause),
        "explanation": None if review.explanation is None else _explanation_data(review.explanation),
    }


def _explanation_data(explanation: cruel.Explanation) -> dict[str, object]:
    return {
        "kind": explanation.kind,
        "text": explanation.text,
        "habit": explanation.habit,
        "better": None if explanation.better is None else str(explanation.better),
        "cards": as_strings(explanation.cards),
        "stuck": as_strings(explanation.stuck),
        "blockers": as_strings(explanation.blockers),
        "tries": [as_strings(moves) for moves in explanation.tries],
    }


def _review_lines(review: cruel.Review, moves_played: int) -> list[str]:
    lines = [f"verdict: {review.verdict}", f"reason: {review.reason}"]
    if review.explanation is not None:
        lines.append(f"why: {review.explanation}")
    if review.last_winnable is not None and review.winning_line:
        if review.last_winnable == moves_played:
            lines.append("This wins from here:")
        elif review.last_winnable == 0:
            lines.append("This would have won from the start:")
        else:
            lines.append(f"This would have won after move {review.last_winnable}:")
        lines.append(moves_text(review.winning_line))
    return lines
