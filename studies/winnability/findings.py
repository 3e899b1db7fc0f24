"""What the study measures, and on how many deals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from studies.winnability.lab import Lab, Solved
from studies.winnability.player import ADVICE

import cruel

MAIN_RULES = ("cruel", "pysol")
_POLICIES = ("random", "greedy", "careful")
_STUCK = {rules: f"{rules},redeal_when=stuck" for rules in MAIN_RULES}
_OTHER_RULES = ("reverse", "perseverance", "perseverance,build=alternate", *_STUCK.values())
_MAX_REDEALS = (0, 1, 2, 3, 4, 5, 6, 8, 10)

_MAIN_DEALS = 10_000_000
_PROVED_DEALS = 1_000_000
_MAIN_POLICY_DEALS = 300_000
_OTHER_DEALS = 30_000
_CURVE_DEALS = 10_000
_ADVICE_DEALS = 20_000
_AIMLESS_DEALS = 20_000
# Two searches cost twenty times as much as any other.
_SLOW_SEARCHES = {"perseverance,build=alternate", ("cruel", "level_foundations")}
_SLOW_DEALS = 2_500
# The most that retries may cost, in nodes for each deal of the sample.
_MAIN_RETRY_NODES = 50
_OTHER_RETRY_NODES = 2000


@dataclass(frozen=True)
class Trial:
    """One piece of advice under one set of rules."""

    #: The sample, its winnable deals, and of those the ones that the advice loses or leaves undecided.
    deals: int
    winnable: int
    thrown_away: int
    undecided: int
    #: The aimless player's wins without the advice, and its games with the advice less those.
    unadvised_wins: int
    change: cruel.Comparison


@dataclass(frozen=True)
class Findings:
    """Each table is keyed by the rules first."""

    solved: dict[str, Solved]
    played: dict[str, dict[str, cruel.Survey]]
    curves: dict[str, dict[int, cruel.Survey]]
    #: The share of the curve's own deals that are winnable with no limit on redeals.
    ceilings: dict[str, float]
    trials: dict[str, dict[str, Trial]]
    #: The lines in each proof that was checked, and the deals whose losses those are.
    proofs: dict[str, NDArray[np.int64]]
    proved_deals: int
    #: For each of the curve's deals, as `evidence.fewest_redeals` gives it.
    fewest: dict[str, NDArray[np.int64]]


def measure(lab: Lab) -> Findings:
    solved, played = {}, {}
    for rules in (*MAIN_RULES, *_OTHER_RULES):
        is_main = rules in MAIN_RULES
        deals = lab.sample(
            _MAIN_DEALS if is_main else _SLOW_DEALS if rules in _SLOW_SEARCHES else _OTHER_DEALS
        )
        solved[rules] = lab.solve(rules, deals, _MAIN_RETRY_NODES if is_main else _OTHER_RETRY_NODES)
        deals = lab.sample(_MAIN_POLICY_DEALS if is_main else _OTHER_DEALS)
        played[rules] = {policy: lab.play(policy, rules, deals) for policy in _POLICIES}
    deals = lab.sample(_CURVE_DEALS)
    curves = {
        rules: {
            n: lab.solve(f"{rules},max_redeals={n}", deals, _OTHER_RETRY_NODES).survey for n in _MAX_REDEALS
        }
        for rules in MAIN_RULES
    }
    ceilings = {rules: float(np.mean(lab.verdicts(solved[rules].survey, deals) == 1)) for rules in MAIN_RULES}
    trials = {rules: _trials(lab, rules, solved) for rules in MAIN_RULES}
    proved = lab.sample(_PROVED_DEALS)
    proofs = {rules: lab.check_proofs(solved[rules].survey, proved) for rules in MAIN_RULES}
    fewest = {rules: lab.fewest_redeals(rules, deals) for rules in MAIN_RULES}
    for rules, curve in curves.items():
        for most, survey in curve.items():
            verdicts = lab.verdicts(survey, deals)
            _check(
                (fewest[rules] >= 0) & (fewest[rules] <= most), verdicts, "the search for the fewest redeals"
            )
            _check(verdicts == 1, (fewest[rules] <= most).astype(np.int8), f"the solver with {most} redeals")
    return Findings(solved, played, curves, ceilings, trials, proofs, len(proved), fewest)


def _trials(lab: Lab, rules: str, solved: dict[str, Solved]) -> dict[str, Trial]:
    games = lab.sample(_AIMLESS_DEALS)
    unadvised = lab.play_following(None, rules, games)
    trials = {}
    for advice in ADVICE:
        # Only a bottom-up redeal leaves cards fixed in the first pile.
        if advice == "guard_first_pile" and cruel.Rules.parse(rules).redeal != "bottom_up":
            continue
        deals = lab.sample(_SLOW_DEALS if (rules, advice) in _SLOW_SEARCHES else _ADVICE_DEALS)
        free = lab.verdicts(solved[rules].survey, deals)
        bound = lab.solve_following(advice, rules, deals)
        advised = lab.play_following(advice, rules, games)
        _check(bound == 1, free, f"the solver following {advice}")
        _check(advised.won[: len(deals)], bound, f"the aimless player following {advice}")
        if advice == "move_before_redeal":
            by_rule = lab.verdicts(solved[_STUCK[rules]].survey, deals)
            _check(bound == 1, by_rule, f"the solver following {advice}")
            _check(by_rule == 1, bound, f"the solver under {_STUCK[rules]}")
        winnable = free == 1
        trials[advice] = Trial(
            deals=len(deals),
            winnable=int(winnable.sum()),
            thrown_away=int((winnable & (bound == 0)).sum()),
            undecided=int((winnable & (bound < 0)).sum()),
            unadvised_wins=int(unadvised.won.sum()),
            change=advised.compare(unadvised),
        )
    return trials


def _check(won: NDArray[np.bool_], verdicts: NDArray[np.int8], winner: str) -> None:
    """The measurements overlap, and no page is written if they contradict each other."""
    if (wrong := np.flatnonzero(won & (verdicts[: len(won)] == 0))).size:
        raise RuntimeError(f"{winner} won deal {wrong[0] + 1}, which another search calls unwinnable")
