"""The text of the page.

Every figure and every conclusion comes from the findings, so the page stays true when the study is run
again. Each function for a section returns its blocks of Markdown: headings, paragraphs, tables and pictures.
"""

import textwrap
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from studies.winnability.evidence import (
    BEST_SCORE_NODE_LIMIT,
    FEWEST_REDEALS_NODE_LIMIT,
    NO_WIN,
    SHORTEST_WIN_NODE_LIMIT,
    UNPROVEN,
    BestLines,
)
from studies.winnability.findings import MAIN_RULES, AdviceEffect, Findings
from studies.winnability.measurements import NODE_LIMIT
from studies.winnability.player import ADVICE, CARD_MOVE_WEIGHT

import cruel

_LINE_WIDTH = 110
#: In the table of the fewest redeals, this many redeals or more share one row.
_MANY_REDEALS = 7


def text(findings: Findings, scale: float) -> str:
    """The whole page, for a study that was run with `--scale scale`."""
    blocks = [
        "<!-- Written by `make study`. Edit studies/winnability/, not this page. -->",
        *_opening(findings),
        *_winnable_section(findings),
        *_policies_section(findings),
        *_redeals_section(findings),
        *_fewest_redeals_section(findings),
        *_shortest_wins_section(findings),
        *_best_scores_section(findings),
        *_advice_section(findings),
        *_proofs_section(findings),
        *_method_section(scale),
    ]
    return "\n\n".join(blocks) + "\n"


def _opening(findings: Findings) -> list[str]:
    default = findings.solved["cruel"].survey
    pysol = findings.solved["pysol"].survey
    return [
        "# How often can Cruel be won?",
        _paragraph(
            f"With perfect play, **{_share(default)}** of deals can be won under the default rules, and "
            f"**{_share(pysol)}** under the rules of the solitaire program PySolFC. These figures come from "
            f"running this project's solver on {default.deals:,} deals under each set of rules."
        ),
        _paragraph(
            "This page also shows how often automatic players win, how many redeals and moves a win needs, "
            "how far a lost deal can get, and whether the usual advice helps. "
            "If you are new to the game, read [the rules](rules.md) first."
        ),
    ]


def _winnable_section(findings: Findings) -> list[str]:
    rows = []
    for rules, solved in findings.solved.items():
        survey = solved.survey
        counts = [f"{count:,}" for count in (survey.deals, survey.won, survey.lost, survey.unknown)]
        node_limit = f"{solved.node_limit:,}" if survey.unknown else "-"
        rows.append([f"`{rules}`", *counts, _share(survey), _interval(survey), node_limit])
    headings = [
        "Rules",
        "Deals",
        "Winnable",
        "Unwinnable",
        "Unknown",
        "Share winnable",
        "95% interval",
        "Last node limit",
    ]
    return [
        "## Winnable deals under each set of rules",
        _paragraph(
            "A deal is *winnable* if the solver found moves that win it, and *unwinnable* if the solver "
            "proved that no moves do. It is *unknown* if the solver reached its *node limit* first, which "
            "is the number of positions that it may look at."
        ),
        _paragraph(
            "The default rules are named `cruel`, and PySolFC's are named `pysol`. The two differ in the "
            "order in which a redeal gathers the cards and lays them out again. [The rules page](rules.md) "
            "explains these and the other variants in the table."
        ),
        _table(headings, rows),
        _paragraph(
            "The *95% interval* is the range in which the share of all possible deals is likely to lie, "
            "given this sample. The last column is the highest node limit that the unknown deals were "
            "tried with."
        ),
        _paragraph(
            "The plots below are for `cruel` and then for `pysol`. From left to right, they show how many "
            "positions the solver looked at for each deal, the share of deals that it decided within a "
            "given number of positions, and how the estimate settled as deals were added."
        ),
        *(
            f"![The solver's effort and estimate under {rules}](winnability/{rules}.png)"
            for rules in MAIN_RULES
        ),
    ]


def _policies_section(findings: Findings) -> list[str]:
    policies = list(findings.played[MAIN_RULES[0]])
    rows = []
    for rules, surveys in findings.played.items():
        winnable = _share(findings.solved[rules].survey)
        deals_played = surveys[policies[0]].deals
        win_rates = [f"{_share(survey)} ({_interval(survey)})" for survey in surveys.values()]
        rows.append([f"`{rules}`", winnable, f"{deals_played:,}", *win_rates])
    return [
        "## How often automatic players win",
        _paragraph(
            "A *policy* is an automatic player. Unlike the solver, it plays each deal once and never takes a "
            "move back. The table gives the win rate of each [built-in policy](simulation.md#policies), "
            "with its 95% interval in brackets. The share of winnable deals is repeated for comparison."
        ),
        _table(["Rules", "Winnable", "Deals played", *(f"`{policy}`" for policy in policies)], rows),
        "![The share of winnable deals beside each policy's win rate](winnability/rules.png)",
    ]


def _redeals_section(findings: Findings) -> list[str]:
    headings = ["Redeals allowed"]
    for rules in findings.by_redeal_limit:
        headings += [f"`{rules}`", "95% interval", "Unknown"]
    main_surveys = findings.by_redeal_limit[MAIN_RULES[0]]
    rows = []
    for limit in main_surveys:
        row = [str(limit)]
        for surveys in findings.by_redeal_limit.values():
            survey = surveys[limit]
            row += [_share(survey), _interval(survey), f"{survey.unknown:,}"]
        rows.append(row)
    return [
        "## What redeals are worth",
        _paragraph(
            "By default a player may redeal as often as they like, but the rule `max_redeals` can set a "
            f"limit. The plot and the table show the share of {main_surveys[0].deals:,} deals that the "
            "solver won under each limit. In the plot, the shaded bands are the 95% intervals, and the "
            "dotted lines are the shares of the same deals with no limit."
        ),
        "![The share of winnable deals against the redeals allowed](winnability/redeals.png)",
        _table(headings, rows),
    ]


def _fewest_redeals_section(findings: Findings) -> list[str]:
    columns = [_fewest_redeals_column(fewest) for fewest in findings.fewest_redeals.values()]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    return [
        "### The fewest redeals",
        _paragraph(
            "This table takes the winnable deals of the same sample, and counts them by the fewest redeals "
            'that win. Each number of redeals was found and proven by `solve(minimise="redeals")`, with a '
            f'node limit of {FEWEST_REDEALS_NODE_LIMIT:,}. A deal is "not proven" if the solver won it, but '
            "reached that limit before it could rule out a win with fewer redeals."
        ),
        _table(["Fewest redeals", *(f"`{rules}`" for rules in findings.fewest_redeals)], rows),
    ]


def _fewest_redeals_column(fewest: NDArray[np.int64]) -> dict[str, str]:
    """The cells for one set of rules, by the label of their row."""
    won = fewest[fewest != NO_WIN]
    counts = {str(redeals): np.count_nonzero(won == redeals) for redeals in range(_MANY_REDEALS)}
    counts[f"{_MANY_REDEALS} or more"] = np.count_nonzero(won >= _MANY_REDEALS)
    counts["Not proven"] = np.count_nonzero(won == UNPROVEN)
    return {label: _count_and_share(count, len(won)) for label, count in counts.items()}


def _shortest_wins_section(findings: Findings) -> list[str]:
    sample_size = findings.shortest_wins[MAIN_RULES[0]].sample_size
    return [
        "## The shortest win",
        _paragraph(
            "Every win has 48 moves to the foundations, and also some builds and redeals. The table counts "
            f"all the moves in the shortest win, for each winnable deal among the first {sample_size:,}. "
            f'They were found by `minimise="moves"`, with a node limit of {SHORTEST_WIN_NODE_LIMIT:,}. '
            'A deal that is "not proven" counts with the shortest win that was found, so its true figure '
            "may be lower."
        ),
        _best_lines_table(findings.shortest_wins),
    ]


def _best_scores_section(findings: Findings) -> list[str]:
    sample_size = findings.best_scores[MAIN_RULES[0]].sample_size
    return [
        "## The best score in a lost deal",
        _paragraph(
            "Even in an unwinnable deal, some of the 48 cards can go to the foundations. The table gives the "
            f"most that can, for each unwinnable deal among the first {sample_size:,}. They were found by "
            f'`minimise="cards_left"`, with a node limit of {BEST_SCORE_NODE_LIMIT:,}. A deal that is "not '
            'proven" counts with the best score that was found, so its true figure may be higher.'
        ),
        _best_lines_table(findings.best_scores),
    ]


def _best_lines_table(lines_by_rules: dict[str, BestLines]) -> str:
    percentiles = {"Least": 0, "10th percentile": 10, "Median": 50, "90th percentile": 90, "Most": 100}
    rows = []
    for rules, lines in lines_by_rules.items():
        row = [f"`{rules}`", f"{len(lines.figures):,}", f"{np.count_nonzero(~lines.optimal):,}"]
        if len(lines.figures):
            row.append(f"{lines.figures.mean():.1f}")
            row += map(str, np.percentile(lines.figures, list(percentiles.values()), method="higher"))
        else:
            row += ["-"] * (1 + len(percentiles))
        rows.append(row)
    return _table(["Rules", "Deals", "Not proven", "Mean", *percentiles], rows)


def _advice_section(findings: Findings) -> list[str]:
    blocks = [
        "## The advice in the guides",
        _paragraph(
            "Guides to Cruel offer rules of thumb. To test them, the study states each one exactly, and has "
            "a player follow it without exception:"
        ),
        "\n".join(f"- **{advice.title}.** {advice.meaning}" for advice in ADVICE.values()),
        _paragraph("Each piece of advice is tested on two players."),
        _paragraph(
            "The *perfect player* is the solver, allowed only the moves that follow the advice. Advice only "
            "forbids moves, so it can never help this player, but it can do harm. A winnable deal is "
            "*thrown away* if every way to win it breaks the advice. It is *undecided* if the solver could "
            "not tell within its node limit."
        ),
        _paragraph(
            "The *aimless player* is weak enough that advice can help it. It picks at random among the moves "
            f"that the advice allows, and each card move is {CARD_MOVE_WEIGHT} times as likely as the "
            "redeal. It plays each deal twice, once with the advice and once without. A deal is *saved* if "
            "it is won only with the advice, and *spoilt* if it is won only without. Luck adds to both "
            "counts, so what matters is their difference. A player with other habits may fare differently."
        ),
        _paragraph(
            "The tables give that difference as a change in the win rate, in percentage points, with its 95% "
            "interval in brackets. The advice *helps* if the whole interval is above zero, and *harms* if "
            "it is all below."
        ),
        "![What each piece of advice does for a perfect player and an aimless one](winnability/advice.png)",
    ]
    for rules, effects in findings.advice.items():
        blocks.append(f"### Under `{rules}`")
        blocks += _perfect_player_blocks(effects)
        blocks += _aimless_player_blocks(effects)
        for name, advice in ADVICE.items():
            if name not in effects:
                blocks.append(
                    _paragraph(
                        f'"{advice.title}" is left out of these tables, because it applies only to the '
                        "`bottom_up` redeal, which the `cruel` rules use."
                    )
                )
    return blocks


def _perfect_player_blocks(effects: dict[str, AdviceEffect]) -> list[str]:
    rows = [
        [
            ADVICE[name].title,
            f"{effect.deals:,}",
            f"{effect.winnable:,}",
            _count_and_share(effect.thrown_away, effect.winnable),
            f"{effect.undecided:,}",
        ]
        for name, effect in effects.items()
    ]
    return [
        _paragraph("This is what each piece of advice costs the perfect player:"),
        _table(["Advice", "Deals", "Known winnable", "Thrown away", "Undecided"], rows),
    ]


def _aimless_player_blocks(effects: dict[str, AdviceEffect]) -> list[str]:
    rows = []
    for name, effect in effects.items():
        comparison = effect.comparison
        saved = f"{comparison.only_first:,}"
        spoilt = f"{comparison.only_second:,}"
        low, high = comparison.interval
        change = f"{100 * comparison.difference:+.2f} ({100 * low:+.2f} to {100 * high:+.2f})"
        rows.append([ADVICE[name].title, saved, spoilt, change, _conclusion(comparison)])
    # Every piece of advice is compared with the same unadvised games, so any of them gives these two numbers.
    any_effect = next(iter(effects.values()))
    wins = any_effect.unadvised_wins
    games = any_effect.comparison.games
    return [
        _paragraph(
            f"Without advice, the aimless player wins {wins:,} of {games:,} deals ({wins / games:.2%}). "
            "This is what each piece of advice changes:"
        ),
        _table(["Advice", "Saved", "Spoilt", "Change in win rate, points", "Effect"], rows),
    ]


def _conclusion(comparison: cruel.Comparison) -> str:
    low, high = comparison.interval
    if low > 0:
        return "helps"
    if high < 0:
        return "harms"
    return "none shown"


def _proofs_section(findings: Findings) -> list[str]:
    percentiles = {"Median length": 50, "90th percentile": 90, "99th percentile": 99, "Longest": 100}
    rows = []
    for rules, lengths in findings.proof_lengths.items():
        row = [f"`{rules}`", f"{len(lengths):,}"]
        for percentile in percentiles.values():
            length = np.percentile(lengths, percentile, method="higher") if len(lengths) else 0
            row.append(f"{length:,}")
        rows.append(row)
    return [
        "## How the losses were checked",
        _paragraph(
            "The solver can write down why a deal is unwinnable as a [proof](solver.md#proofs), which a "
            "small separate program then checks. This was done for every unwinnable deal among the first "
            f"{findings.proved_deals:,}, and the checker accepted every proof. The table gives the number of "
            "proofs, and their lengths in lines."
        ),
        _table(["Rules", "Proofs", *percentiles], rows),
    ]


def _method_section(scale: float) -> list[str]:
    command = "make study" if scale == 1 else f'make study ARGS="--scale {scale:g}"'
    return [
        "## Method",
        _paragraph(
            "Every sample consists of the numbered deals from 1 up, which are treated as a random sample of "
            "all shuffles. The built-in policies played with the seed 0. The aimless player stops when the "
            "advice allows no move, or when its game "
            "[ends as any policy's does](simulation.md#when-a-game-ends)."
        ),
        _paragraph(
            "The interval of a share is Wilson's. To be safe, its low end counts every unknown deal as a "
            "loss, and its high end counts every unknown deal as a win. The interval of a change in win rate "
            "is one for paired games, since both rates come from the same deals."
        ),
        _paragraph(
            f"The solver first had a node limit of {NODE_LIMIT:,} for each deal. It then tried the unknown "
            "deals again with higher and higher limits, for as long as a fixed budget of nodes allowed. The "
            "test of the advice made no such retries. No limit is in seconds, so the figures do not depend "
            "on the speed of the machine."
        ),
        _paragraph(
            f"The command `{command}` wrote this page and its plots, with cruel {cruel.__version__}. It "
            "keeps its measurements in `studies/runs/`, most of them as [survey folders](surveys.md), and "
            'resumes from them if it is stopped. For a quick trial, `make study ARGS="--scale 0.01"` uses '
            "samples a hundredth of the size, and leaves this page alone."
        ),
    ]


def _share(survey: cruel.Survey) -> str:
    return f"{survey.won / survey.deals:.2%}"


def _interval(survey: cruel.Survey) -> str:
    low, high = survey.interval
    return f"{low:.2%} to {high:.2%}"


def _count_and_share(count: int, total: int) -> str:
    return f"{count:,} ({count / max(total, 1):.2%})"


def _paragraph(sentences: str) -> str:
    return textwrap.fill(sentences, _LINE_WIDTH, break_on_hyphens=False)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table, with its first column aligned to the left and the others to the right."""
    alignments = ["---"] + ["---:"] * (len(headings) - 1)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, alignments, *rows))
