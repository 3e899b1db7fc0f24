import logging
import math
import sys
import warnings

import click

import cruel
from cruel._core import POLICIES
from cruel._support.plural import counted
from cruel.cli._notes import notes_on_pysol_rules
from cruel.cli._options import Limits, complete_files, json_option, limit_options, rules_option, whole_number
from cruel.cli._output import note, say, say_json
from cruel.cli._range import DealRange, parse_range

#: This stands in place of a policy's name, in `--policy` and in the JSON, when the solver decides the deals.
_SOLVER = "solver"

_EXAMPLES = """\b
Examples:
  cruel survey 1..100,000 --rules pysol
  cruel survey pysol:1..32000 --policy home=100,redeal=-100,pile=1
  cruel survey 1..1,000,000 --policy greedy --plot greedy.png
  cruel survey 1..1,000,000 --out results --retry 10,000,000"""


def _complete_policy(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    return [name for name in POLICIES if name.startswith(incomplete)]


@click.command("survey", epilog=_EXAMPLES)
@click.argument("deals", metavar="FIRST..LAST")
@click.option(
    "--policy",
    metavar="POLICY",
    default=_SOLVER,
    shell_complete=_complete_policy,
    help=f"Instead of solving each deal, play it once with this automatic player: {', '.join(POLICIES)}, "
    "or weights such as home=100,redeal=-100,pile=1.",
)
@rules_option
@click.option(
    "--seed", type=whole_number, default=0, metavar="N", help="Seed the policy's random choices with this."
)
@limit_options
@click.option(
    "--retry",
    type=whole_number,
    metavar="NODES",
    help="Search each unknown deal again, with this higher node limit.",
)
@click.option(
    "--out",
    metavar="DIR",
    shell_complete=complete_files,
    help="Save each deal's result in this folder, as Parquet files. If the survey is stopped, running the "
    "same command again resumes it.",
)
@click.option(
    "--plot",
    metavar="FILE",
    shell_complete=complete_files,
    help="Draw the results in this .png, .jpg, .svg or .pdf file.",
)
@click.option(
    "--threads", type=whole_number, metavar="N", help="Use this many threads. The default is one per core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@json_option
def command(
    deals: str,
    policy: str,
    rules: str | None,
    seed: int,
    limits: Limits,
    retry: int | None,
    out: str | None,
    plot: str | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Solve or play a range of deals, and count the wins.

    The range includes both ends. The limits apply to each deal, and a deal whose search reaches one is
    counted as unknown.

    The report ends with a 95% confidence interval for the share won. Its low end counts every unknown deal
    as a loss, and its high end counts every one as a win.
    """
    deal_range = parse_range(deals)
    policy = policy.strip().lower()
    if deal_range.numbering is not None:
        # `rules` may only change a deal's own rules, as "max_redeals=2" does. All PySolFC's deals have the
        # same rules, so dealing any one of them shows which rules the survey will use.
        note(*notes_on_pysol_rules(cruel.deal("pysol:1", rules).rules))
    if scheduler is not None and not sys.flags.dev_mode:
        # Dask logs a traceback for each lost connection, which the survey reports in one line.
        logging.disable()
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        survey = cruel.survey(
            range(deal_range.first, deal_range.last + 1),
            policy=None if policy == _SOLVER else policy,
            numbering=deal_range.numbering,
            rules=rules,
            seed=seed,
            retry=retry,
            out=out,
            plot=plot,
            threads=threads,
            scheduler=scheduler,
            **limits,
        )
    if as_json:
        say_json(_survey_data(survey))
    else:
        say(*_survey_lines(survey, deal_range))


def _show_warning(message: Warning | str, *_details: object, **_more_details: object) -> None:
    """Prints one of the library's warnings as a note, without the file and line that Python would add."""
    note(str(message))


# The annotations below are quoted, because looking up `cruel.Survey` would import the whole survey package.
def _survey_data(survey: "cruel.Survey") -> dict[str, object]:
    return {
        "first": survey.first,
        "last": survey.last,
        "numbering": survey.numbering,
        "rules": str(survey.rules),
        "policy": _SOLVER if survey.policy is None else survey.policy,
        "seed": survey.seed,
        "deals": survey.deals,
        "won": survey.won,
        "lost": survey.lost,
        "unknown": survey.unknown,
        "interval": survey.interval,
    }


def _survey_lines(survey: "cruel.Survey", deal_range: DealRange) -> list[str]:
    how = "solved" if survey.policy is None else f"played by {survey.policy}"
    lines = [f"{counted(survey.deals, 'deal')} ({deal_range}), rules {survey.rules}, {how}"]

    # The narrower the interval is, the more decimals are needed to tell its ends apart.
    low, high = survey.interval
    decimals = max(1, math.ceil(-math.log10(high - low)) - 1)
    count_width = len(f"{survey.deals:,}")
    share_width = len(f"{1:.{decimals}%}")
    for name, count in (("won", survey.won), ("lost", survey.lost), ("unknown", survey.unknown)):
        share = f"{count / survey.deals:.{decimals}%}"
        lines.append(f"{name:<8}{count:>{count_width},}  {share:>{share_width}}")
    lines.append(f"95% interval of the share won: {low:.{decimals}%} to {high:.{decimals}%}")
    return lines
