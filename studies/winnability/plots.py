"""The study's pictures."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from studies.winnability.findings import MAIN_RULES, AdviceEffect, Findings
from studies.winnability.measurements import Measurements
from studies.winnability.player import ADVICE

import cruel

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
_UNKNOWN_COLOUR = "#bbbbbb"
# The heights of bars, where 1 is the distance from one labelled row to the next.
_GROUP_HEIGHT = 0.84
_ADVICE_BAR_HEIGHT = 0.38


def draw(findings: Findings, measurements: Measurements, folder: Path) -> None:
    """Draws every picture of the page into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    _save(_rules_figure(findings), folder / "rules.png")
    _save(_redeals_figure(findings), folder / "redeals.png")
    _save(_advice_figure(findings), folder / "advice.png")
    for rules in MAIN_RULES:
        measurements.plot(findings.solved[rules].survey, folder / f"{rules}.png")


def _save(figure: Figure, path: Path) -> None:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def _rules_figure(findings: Findings) -> Figure:
    """A group of bars for each set of rules: the share that is winnable, and the share each policy wins."""
    all_rules = list(findings.solved)
    main_surveys = findings.played[all_rules[0]]
    best_policy_first = sorted(main_surveys, key=lambda policy: main_surveys[policy].won, reverse=True)
    series = {"winnable": [findings.solved[rules].survey for rules in all_rules]}
    for policy in best_policy_first:
        series[policy] = [findings.played[rules][policy] for rules in all_rules]

    figure = Figure(figsize=(10, 7.5), layout="constrained")
    axes = figure.subplots()
    height = _GROUP_HEIGHT / len(series)
    for index, (label, surveys) in enumerate(series.items()):
        places = np.arange(len(all_rules)) + _offset_in_group(index, len(series), height)
        won = _percent_won(surveys)
        unknown = np.array([100 * survey.unknown / survey.deals for survey in surveys])
        axes.barh(places, won, height, color=_COLOURS[index % len(_COLOURS)], label=label)
        # The grey parts of all the bars share one entry in the legend.
        _extend_bars(axes, places, height, won, unknown, legend="unknown" if index == 0 else None)
    axes.set_yticks(range(len(all_rules)), all_rules)
    axes.invert_yaxis()
    # The axis runs past 100 to leave room for the labels.
    axes.set(title="What can be won, and what the policies win", xlabel="% of deals", xlim=(0, 112))
    figure.legend(loc="outside lower center", ncols=len(series) + 1, frameon=False)
    return figure


def _redeals_figure(findings: Findings) -> Figure:
    """A curve for each set of rules: the share that is winnable against the number of redeals allowed."""
    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    for index, (rules, surveys) in enumerate(findings.by_redeal_limit.items()):
        colour = _COLOURS[index]
        limits = list(surveys)
        low, high = 100 * np.array([survey.interval for survey in surveys.values()]).T
        axes.fill_between(limits, low, high, color=colour, alpha=0.2, linewidth=0)
        axes.plot(limits, _percent_won(surveys.values()), "o-", color=colour, label=rules)
        unlimited = 100 * findings.unlimited_share[rules]
        axes.axhline(unlimited, color=colour, linestyle=":", label=f"{rules}, no limit")
    axes.set(title="What redeals are worth", xlabel="redeals allowed", ylabel="% winnable", ylim=(0, 101))
    axes.locator_params(axis="x", integer=True)
    axes.legend(frameon=False, loc="lower right")
    return figure


def _advice_figure(findings: Findings) -> Figure:
    """A row for each piece of advice, with its effect on a perfect player and on the aimless one."""
    figure = Figure(figsize=(12, 4.6), layout="constrained")
    perfect, aimless = figure.subplots(1, 2, sharey=True)
    height = _ADVICE_BAR_HEIGHT
    for index, (rules, effects) in enumerate(findings.advice.items()):
        rows = np.array([list(ADVICE).index(name) for name in effects])
        places = rows + _offset_in_group(index, len(findings.advice), height)
        colour = _COLOURS[index]

        winnable = np.array([max(effect.winnable, 1) for effect in effects.values()])
        thrown_away = 100 * np.array([effect.thrown_away for effect in effects.values()]) / winnable
        undecided = 100 * np.array([effect.undecided for effect in effects.values()]) / winnable
        perfect.barh(places, thrown_away, height, color=colour, label=rules)
        is_last = index == len(findings.advice) - 1
        _extend_bars(perfect, places, height, thrown_away, undecided, legend="undecided" if is_last else None)

        _draw_changes(aimless, places, effects.values(), colour)
    perfect.set_yticks(range(len(ADVICE)), [advice.title for advice in ADVICE.values()])
    perfect.invert_yaxis()
    perfect.set(title="What it costs a perfect player", xlabel="% of winnable deals thrown away")
    perfect.margins(x=0.2)
    aimless.axvline(0, color="black", linewidth=0.8)
    aimless.set(title="What it does for an aimless player", xlabel="change in win rate, percentage points")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _draw_changes(
    axes: Axes, places: NDArray[np.float64], effects: Iterable[AdviceEffect], colour: str
) -> None:
    """Draws a bar for each change in the aimless player's win rate, with its interval as an error bar."""
    comparisons = [effect.comparison for effect in effects]
    changes = 100 * np.array([comparison.difference for comparison in comparisons])
    lows_and_highs = 100 * np.array([comparison.interval for comparison in comparisons]).T
    axes.barh(places, changes, _ADVICE_BAR_HEIGHT, xerr=abs(lows_and_highs - changes), color=colour)


def _extend_bars(
    axes: Axes,
    places: NDArray[np.float64],
    height: float,
    known: NDArray[np.float64],
    unknown: NDArray[np.float64],
    *,
    legend: str | None,
) -> None:
    """Extends bars of the lengths `known` by a grey part, and labels each as "88.0 to 91.3" or as "86.8"."""
    bars = axes.barh(places, unknown, height, left=known, color=_UNKNOWN_COLOUR, label=legend)
    labels = []
    for least, most in zip(known, known + unknown, strict=True):
        low, high = f"{least:.1f}", f"{most:.1f}"
        labels.append(low if low == high else f"{low} to {high}")
    axes.bar_label(bars, labels, padding=3, fontsize=8)


def _offset_in_group(index: int, bars: int, height: float) -> float:
    """How far the bar at `index` lies from the middle of its group."""
    return (index - (bars - 1) / 2) * height


def _percent_won(surveys: Iterable[cruel.Survey]) -> NDArray[np.float64]:
    return np.array([100 * survey.won / survey.deals for survey in surveys])
