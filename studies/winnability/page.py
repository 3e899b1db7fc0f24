"""The text of the page. Each sentence either states the method or is chosen by the figures."""

import textwrap
from collections.abc import Iterable, Sequence

import numpy as np
from studies.winnability.evidence import FEWEST_NODES, NO_WIN, UNPROVEN
from studies.winnability.findings import MAIN_RULES, Findings, Trial
from studies.winnability.lab import NODE_LIMIT, Lab
from studies.winnability.player import ADVICE, RELUCTANCE

import cruel


def write(findings: Findings, lab: Lab) -> str:
    parts = [
        "<!-- Written by `make study`. Edit studies/winnability/, not this page. -->",
        "# How often can Cruel be won?",
        *_winnable(findings),
        *_proofs(findings),
        *_policies(findings),
        *_redeals(findings),
        *_fewest(findings),
        *_advice(findings),
        *_method(lab),
    ]
    wrapped = (
        part if part[0] in "<#|!-" else textwrap.fill(part, 110, break_on_hyphens=False) for part in parts
    )
    return "\n\n".join(wrapped) + "\n"


def _winnable(findings: Findings) -> list[str]:
    main = {rules: findings.solved[rules].survey for rules in MAIN_RULES}
    rows = [
        (
            *(f"`{rules}`", f"{s.deals:,}", f"{s.won:,}", f"{s.lost:,}", f"{s.unknown:,}"),
            *(_share(s), _interval(s), f"{solved.node_limit:,}" if s.unknown else "-"),
        )
        for rules, solved in findings.solved.items()
        for s in [solved.survey]
    ]
    counts = ("Deals", "Winnable", "Unwinnable", "Unknown")
    return [
        " ".join(
            f"Under the `{rules}` rules, **{_share(s)}** of {s.deals:,} deals were shown to be winnable "
            f"(95% interval {_interval(s)}; {s.unknown:,} left unknown)."
            for rules, s in main.items()
        ),
        "Winnable means that the solver found a winning line, and unwinnable that it proved there is none. "
        "Every interval of a share takes the unknown deals as losses at its low end and as wins at its high "
        "end. [The rules](rules.md) explains the variants.",
        _table(("Rules", *counts, "Share", "95% interval", "Last node limit"), rows),
        *(f"![The solver's effort and estimate under {rules}](winnability/{rules}.png)" for rules in main),
    ]


def _proofs(findings: Findings) -> list[str]:
    rows = []
    for rules, lines in findings.proofs.items():
        sizes = np.percentile(lines, [50, 90, 99, 100], method="higher") if lines.size else [0] * 4
        rows.append((f"`{rules}`", f"{len(lines):,}", *(f"{size:,}" for size in sizes)))
    return [
        "## The losses, checked",
        f"Every loss among the first {findings.proved_deals:,} deals was written out as a "
        "[proof](solver.md#proofs), and the checker accepted each one.",
        _table(("Rules", "Proofs", "Lines: median", "90th percentile", "99th", "Most"), rows),
    ]


def _fewest(findings: Findings) -> list[str]:
    won = {rules: redeals[redeals != NO_WIN] for rules, redeals in findings.fewest.items()}
    groups = {str(count): (count, count) for count in range(7)}
    groups |= {"7 or more": (7, 255), "Not proven": (UNPROVEN, UNPROVEN)}
    rows = []
    for label, (low, high) in groups.items():
        counts = [(int(((low <= each) & (each <= high)).sum()), max(len(each), 1)) for each in won.values()]
        rows.append((label, *(f"{count:,} ({count / total:.2%})" for count, total in counts)))
    return [
        "### The fewest redeals",
        "The winnable deals among the same ones, by the fewest redeals that win, as "
        f'`solve(minimise="redeals")` proves it within {FEWEST_NODES:,} nodes.',
        _table(("Fewest redeals", *(f"`{rules}`" for rules in won)), rows),
    ]


def _policies(findings: Findings) -> list[str]:
    policies = list(findings.played[MAIN_RULES[0]])
    rows = [
        (
            *(f"`{rules}`", _share(findings.solved[rules].survey), f"{played[policies[0]].deals:,}"),
            *(f"{_share(survey)} ({_interval(survey)})" for survey in played.values()),
        )
        for rules, played in findings.played.items()
    ]
    return [
        "## What the policies win",
        "Each [policy](simulation.md) plays a deal once, with seed 0. The 95% intervals are in brackets.",
        _table(("Rules", "Winnable", "Deals played", *(f"`{policy}`" for policy in policies)), rows),
        "![The share of winnable deals beside each policy's win rate](winnability/rules.png)",
    ]


def _redeals(findings: Findings) -> list[str]:
    first = findings.curves[MAIN_RULES[0]]
    heads = [head for rules in findings.curves for head in (f"`{rules}`", "95% interval", "Unknown")]
    rows = []
    for limit in first:
        surveys = [curve[limit] for curve in findings.curves.values()]
        rows.append((str(limit), *(c for s in surveys for c in (_share(s), _interval(s), f"{s.unknown:,}"))))
    return [
        "## What redeals are worth",
        f"The share of {first[0].deals:,} deals shown to be winnable when `max_redeals` limits the redeals. "
        "The bands in the plot are the intervals, and the dotted lines are the same deals with no limit.",
        "![The share of winnable deals against the redeals allowed](winnability/redeals.png)",
        _table(("Redeals", *heads), rows),
    ]


def _advice(findings: Findings) -> list[str]:
    parts = [
        "## The advice in the guides",
        "Each piece of advice is made exact, and then followed without exception:",
        "\n".join(f"- **{advice.title}.** {advice.meaning}" for advice in ADVICE.values()),
        "Advice only forbids moves, so it can save a perfect player nothing. The solver searches just the "
        "lines that follow it: a winnable deal with no such win is *thrown away*, and one that this search "
        "did not settle is *undecided*.",
        "A weaker player can gain. The *aimless* player picks an allowed move at random, each card move "
        f"being {RELUCTANCE} times as likely as the redeal, until there is none or its game "
        "[ends](simulation.md#policies) as any policy's does. "
        "It plays each deal with the advice and without. A deal is "
        "*saved* if only the advised game is won, and *spoilt* if only the other is. Luck adds to both "
        "counts, so their difference is what matters. A player with other habits may fare differently.",
        "![What each piece of advice does for a perfect player and an aimless one](winnability/advice.png)",
    ]
    for rules, trials in findings.trials.items():
        parts += [f"### Under `{rules}`", *_trials(trials)]
    return parts


def _trials(trials: dict[str, Trial]) -> list[str]:
    perfect, aimless = [], []
    for name, trial in trials.items():
        title = ADVICE[name].title
        thrown = f"{trial.thrown_away:,} ({trial.thrown_away / max(trial.winnable, 1):.2%})"
        perfect.append((title, f"{trial.deals:,}", f"{trial.winnable:,}", thrown, f"{trial.undecided:,}"))
        games, (low, high) = trial.change, trial.change.interval
        effect = "helps" if low > 0 else "harms" if high < 0 else "none shown"
        change = f"{100 * games.difference:+.2f} ({100 * low:+.2f} to {100 * high:+.2f})"
        aimless.append((title, f"{games.only_first:,}", f"{games.only_second:,}", change, effect))
    untried = [advice.title for name, advice in ADVICE.items() if name not in trials]
    return [
        *(f'"{title}" applies only to the `bottom_up` redeal.' for title in untried),
        "For a perfect player:",
        _table(("Advice", "Deals", "Known winnable", "Thrown away", "Undecided"), perfect),
        f"For the aimless player, who without advice wins {trial.unadvised_wins:,} of {games.games:,} deals "
        f"({trial.unadvised_wins / games.games:.2%}):",
        _table(("Advice", "Saved", "Spoilt", "Change in win rate, points", "Effect"), aimless),
    ]


def _method(lab: Lab) -> list[str]:
    command = "make study" if lab.scale == 1 else f'make study ARGS="--scale {lab.scale:g}"'
    return [
        "## Method",
        f"`{command}` wrote this page and its plots, with cruel {cruel.__version__}. Every sample is the "
        "numbered deals from 1 up, taken as a random sample of all shuffles. Shares have Wilson intervals, "
        "and a change in win rate has the 95% interval for paired games.",
        f"The solver had {NODE_LIMIT:,} nodes for each deal. Except in the test of advice, it then went "
        "back to the unknowns with higher limits for as long as a fixed budget of nodes allowed. No limit "
        "is in seconds, so the figures do not depend on the machine's speed.",
        "The measurements are kept in `studies/runs/`, most as [survey folders](surveys.md), so the command "
        'resumes if it is stopped. `ARGS="--scale 0.01"` makes a quick trial and leaves this page alone.',
    ]


def _share(survey: cruel.Survey) -> str:
    return f"{survey.won / survey.deals:.2%}"


def _interval(survey: cruel.Survey) -> str:
    return "{:.2%} to {:.2%}".format(*survey.interval)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(heads) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, rule, *rows))
