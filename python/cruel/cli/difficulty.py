import click

import cruel
from cruel.cli._inputs import read_target
from cruel.cli._options import TARGET_HELP, json_option, rules_option, target_argument
from cruel.cli._output import position_data, say, say_json


@click.command("difficulty", epilog=TARGET_HELP)
@target_argument
@rules_option
@json_option
def command(target: str, rules: str | None, as_json: bool) -> None:
    """Grade a deal: easy, medium, hard or expert.

    The more rarely casual play wins a deal, the harder its grade. The grade is the same on every machine.
    A deal has a grade only if it is known to be winnable.
    """
    reading = read_target(target, rules)
    game = reading.game
    grade = cruel.difficulty(game.position)
    if grade is not None:
        verdict = cruel.Verdict.WINNABLE
        answer = str(grade)
    else:
        # The solver can tell whether the deal is lost, or only too hard to grade.
        solution = cruel.solve(game.position, shorten=False)
        verdict = solution.verdict
        if verdict is cruel.Verdict.WINNABLE:
            answer = "No grade (winnable): finding a win takes a longer search than grading allows"
        else:
            answer = f"No grade ({verdict}): {solution.reason}"
    reading.note_if_lost(verdict)
    if as_json:
        say_json({**position_data(game), "difficulty": grade, "verdict": verdict})
    else:
        say(answer)
