import logging
import math
import sys
from typing import Unpack

import click

import cruel
from cruel._support.plural import counted
from cruel.cli._inputs import notes_on
from cruel.cli._options import Limits, complete_files, json_option, limit_options, rules_option, whole_number
from cruel.cli._output import say, say_json, warn
from cruel.cli._range import parse_range

POLICIES = ("random", "greedy", "careful")
_EXAMPLES = """\b
Examples:
  cruel survey 1..100,000 --rules pysol
  cruel survey pysol:1..32000 --policy home=100,redeal=-100,pile=1
  cruel survey 1..1,000,000 --policy greedy --plot greedy.png
  cruel survey 1..1,000,000 --out results --retry 10,000,000"""


@click.command("survey", epilog=_EXAMPLES)
@click.argument("deals", metavar="FIRST..LAST")
@click.option(
    "--policy",
    metavar="POLICY",
    default="solver",
    shell_complete=lambda ctx, param, typed: [name for name in POLICIES if name.startswith(typed)],
    help=f"Who plays: {', '.join(POLICIES)}, or weights such as home=100,redeal=-100,pile=1. "
    "By default the solver decides each deal.",
)
@rules_option
@click.option("--seed", type=whole_number, default=0, metavar="N", help="Seeds a policy's random choices.")
@limit_options
@click.option(
    "--retry", type=whole_number, metavar="NODES", help="Go back to the unknowns with this higher node limit."
)
@click.option(
    "--out",
    metavar="DIR",
    shell_complete=complete_files,
    help="Write each deal's result to this folder, as Parquet. The same command resumes.",
)
@click.option(
    "--plot", metavar="FILE", shell_complete=complete_files, help="Draw the results: .png, .svg or .pdf."
)
@click.option("--threads", type=whole_number, metavar="N", help="By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@json_option
def command(
    deals: str,
    policy: str,
    rules: str | None,
    seed: int,
    retry: int | None,
    out: str | None,
    plot: str | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
    **limits: Unpack[Limits],
) -> None:
    """Solve or play a range of deals, and count the wins.

    The range includes both ends, and the limits apply to each deal. The 95% interval takes every unknown
    as a loss at its low end and as a win at its high end.
    """
    asked, policy = parse_range(deals), policy.strip().lower()
    first, last, numbering = asked
    if numbering:
        warn(*notes_on(deals, cruel.Game("pysol:1", rules)))
    if scheduler is not None and not sys.flags.dev_mode:
        # Dask logs a traceback for each lost connection, which the survey reports in one line.
        logging.disable()
    result = cruel.survey(
        range(first, last + 1),
        None if policy == "solver" else policy,
        numbering=numbering,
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
        counts = {name: getattr(result, name) for name in ("deals", "won", "lost", "unknown", "interval")}
        say_json(
            {
                "first": first,
                "last": last,
                "rules": str(result.rules),
                "policy": result.policy or policy,
                **counts,
            }
        )
    else:
        say(*_report(result, asked.prefix))


def _report(result: cruel.Survey, prefix: str) -> list[str]:
    low, high = result.interval
    # Enough decimals to show the interval's width.
    places = max(1, math.ceil(-math.log10(high - low)) - 1)
    player = "solved" if result.policy is None else f"played by {result.policy}"
    width = len(f"{result.deals:,}")
    counts = {"won": result.won, "lost": result.lost, "unknown": result.unknown}
    return [
        f"{counted(result.deals, 'deal')} ({prefix}{result.first}..{result.last}), "
        f"rules {result.rules}, {player}",
        *(
            f"{name:<8}{n:>{width},}  {n / result.deals:>{places + 5}.{places}%}"
            for name, n in counts.items()
        ),
        f"95% interval of the share won: {low:.{places}%} to {high:.{places}%}",
    ]
