"""The study's pictures."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from studies.winnability.findings import MAIN_RULES, Findings
from studies.winnability.lab import Lab
from studies.winnability.player import ADVICE

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
_UNKNOWN = "#bbbbbb"


def draw(findings: Findings, lab: Lab, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, plot in (("rules", _rules), ("redeals", _redeals), ("advice", _advice)):
        figure = plot(findings)
        for axes in figure.axes:
            axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(folder / f"{name}.png", dpi=110)
    for rules in MAIN_RULES:
        lab.plot(findings.solved[rules].survey, folder / f"{rules}.png")


def _labels(known: Any, unknown: Any) -> list[str]:
    ends = zip(known, known + unknown, strict=True)
    return [" to ".join(dict.fromkeys(f"{end:.1f}" for end in pair)) for pair in ends]


def _rules(findings: Findings) -> Figure:
    figure = Figure(figsize=(10, 6), layout="constrained")
    axes = figure.subplots()
    names = list(findings.solved)
    series = {"winnable": [findings.solved[rules].survey for rules in names]}
    for policy in sorted(first := findings.played[names[0]], key=lambda policy: -first[policy].won):
        series[policy] = [findings.played[rules][policy] for rules in names]
    height = 0.84 / len(series)
    for index, (label, surveys) in enumerate(series.items()):
        places = np.arange(len(names)) + (index - (len(series) - 1) / 2) * height
        won, unknown = np.array([(100 * s.won / s.deals, 100 * s.unknown / s.deals) for s in surveys]).T
        axes.barh(places, won, height, color=_COLOURS[index % len(_COLOURS)], label=label)
        ends = axes.barh(places, unknown, height, won, color=_UNKNOWN, label=None if index else "unknown")
        axes.bar_label(ends, _labels(won, unknown), padding=3, fontsize=8)
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.set(title="What can be won, and what the policies win", xlabel="% of deals", xlim=(0, 112))
    figure.legend(loc="outside lower center", ncols=len(series) + 1, frameon=False)
    return figure


def _redeals(findings: Findings) -> Figure:
    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    for colour, (rules, curve) in zip(_COLOURS, findings.curves.items(), strict=False):
        low, high = 100 * np.array([survey.interval for survey in curve.values()]).T
        axes.fill_between(list(curve), low, high, color=colour, alpha=0.2, linewidth=0)
        axes.plot(
            list(curve), [100 * s.won / s.deals for s in curve.values()], "o-", color=colour, label=rules
        )
        axes.axhline(100 * findings.ceilings[rules], color=colour, linestyle=":", label=f"{rules}, no limit")
    axes.set(title="What redeals are worth", xlabel="redeals allowed", ylabel="% winnable", ylim=(0, 101))
    axes.locator_params(axis="x", integer=True)
    axes.legend(frameon=False, loc="lower right")
    return figure


def _advice(findings: Findings) -> Figure:
    figure = Figure(figsize=(12, 4.6), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    for index, (rules, trials) in enumerate(findings.trials.items()):
        places = np.array([list(ADVICE).index(advice) for advice in trials]) + (index - 0.5) * 0.38
        shares = [np.array([t.thrown_away, t.undecided]) / max(t.winnable, 1) for t in trials.values()]
        lost, undecided = 100 * np.array(shares).T
        left.barh(places, lost, 0.38, color=_COLOURS[index], label=rules)
        ends = left.barh(places, undecided, 0.38, lost, color=_UNKNOWN, label="undecided" if index else None)
        left.bar_label(ends, _labels(lost, undecided), padding=3, fontsize=8)
        changes = [trial.change for trial in trials.values()]
        gain, low, high = 100 * np.array([(change.difference, *change.interval) for change in changes]).T
        right.barh(places, gain, 0.38, xerr=abs(np.array([low, high]) - gain), color=_COLOURS[index])
    left.set_yticks(range(len(ADVICE)), [advice.title for advice in ADVICE.values()])
    left.invert_yaxis()
    left.set(title="What it costs a perfect player", xlabel="% of winnable deals thrown away")
    left.margins(x=0.2)
    right.axvline(0, color="black", linewidth=0.8)
    right.set(title="What it does for an aimless player", xlabel="change in win rate, percentage points")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure
