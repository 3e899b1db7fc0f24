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

    The grade says how rarely casual play wins, and is the same on every machine. Only what is known to
    be winnable has one.
    """
    game = read_target(target, rules)
    grade = cruel.difficulty(game.position)
    # Without a grade, the solver says whether the deal is lost or only too hard to grade.
    result = None if grade else cruel.solve(game.position, shorten=False)
    if as_json:
        verdict = result.verdict if result else cruel.Verdict.WINNABLE
        say_json({**position_data(game), "difficulty": grade, "verdict": verdict})
    elif result is None:
        say(str(grade))
    elif result.verdict is cruel.Verdict.WINNABLE:
        say("No grade (winnable): finding a win takes a longer search than grading allows")
    else:
        say(f"No grade ({result.verdict}): {result.reason}")
