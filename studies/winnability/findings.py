"""What the study measures, and on how many deals.

Each piece of advice in `player.py` is tested on two players. The "perfect player" is the solver, and the
"aimless player" is `player.Aimless`, which moves at random.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from studies.winnability.evidence import BestLines
from studies.winnability.measurements import UNKNOWN, UNWINNABLE, WINNABLE, Measurements, Solved
from studies.winnability.player import ADVICE

import cruel
from cruel._core import POLICIES

#: These rules get the large samples and every kind of measurement. The others are only solved and played.
MAIN_RULES = ("cruel", "pysol")
_REDEAL_WHEN_STUCK = {rules: f"{rules},redeal_when=stuck" for rules in MAIN_RULES}
_ALTERNATE_PERSEVERANCE = "perseverance,build=alternate"
_ALL_RULES = (
    *MAIN_RULES,
    "reverse",
    "perseverance",
    _ALTERNATE_PERSEVERANCE,
    *_REDEAL_WHEN_STUCK.values(),
    "perseverance,redeal_when=stuck",
)
_REDEAL_LIMITS = (0, 1, 2, 3, 4, 5, 6, 8, 10)

# The size of each sample, at a scale of 1.
_MAIN_DEALS = 10_000_000
_PROVED_DEALS = 1_000_000
_MAIN_POLICY_DEALS = 300_000
_OTHER_DEALS = 30_000
_REDEAL_DEALS = 10_000
_ADVICE_DEALS = 20_000
_AIMLESS_DEALS = 20_000
_ALTERNATE_PERSEVERANCE_DEALS = 200_000
_SHORTEST_WIN_DEALS = 1_000
_BEST_SCORE_DEALS = 100_000
# Under the cruel rules, the search that follows `_SLOWEST_ADVICE` costs twenty times as much as any other,
# and so gets this smaller sample.
_SLOW_DEALS = 2_500
_SLOWEST_ADVICE = "level_foundations"

# Unknown deals are retried with higher limits. These are the budgets, in nodes for each deal of the sample.
_MAIN_RETRY_NODES = 50
_OTHER_RETRY_NODES = 2000


@dataclass(frozen=True)
class AdviceEffect:
    """What one piece of advice does under one set of rules."""

    #: The number of deals that the solver was given, and how many of them are known to be winnable.
    deals: int
    winnable: int
    #: Of the winnable deals, how many cannot be won without breaking the advice.
    thrown_away: int
    #: Of the winnable deals, how many the solver could not decide while following the advice.
    undecided: int
    #: How many games the aimless player wins without any advice.
    unadvised_wins: int
    #: The aimless player's games with the advice (first), compared with its games without (second).
    comparison: cruel.Comparison


@dataclass(frozen=True)
class Findings:
    """All that the page and the plots show. Every dict here has the text of the rules as its key."""

    #: The solver's survey.
    solved: dict[str, Solved]
    #: Each policy's survey, by the policy's name.
    played: dict[str, dict[str, cruel.Survey]]
    #: The solver's surveys with a limit on redeals, by the limit.
    by_redeal_limit: dict[str, dict[int, cruel.Survey]]
    #: The share of those same deals that are winnable with no limit on redeals.
    unlimited_share: dict[str, float]
    #: For each of those same deals, the fewest redeals that win, as `evidence.fewest_redeals` gives them.
    fewest_redeals: dict[str, NDArray[np.int64]]
    #: The length of the shortest win in winnable deals, and the most cards that go home in unwinnable ones.
    shortest_wins: dict[str, BestLines]
    best_scores: dict[str, BestLines]
    #: The effect of each piece of advice, by its name.
    advice: dict[str, dict[str, AdviceEffect]]
    #: The number of lines in the proof of each loss among the first `proved_deals` deals.
    proof_lengths: dict[str, NDArray[np.int64]]
    proved_deals: int


def measure(measurements: Measurements) -> Findings:
    """Takes every measurement. Raises `RuntimeError` if two of them contradict each other."""
    redeal_deals = measurements.sample(_REDEAL_DEALS)
    proved_deals = measurements.sample(_PROVED_DEALS)
    findings = Findings(
        solved={rules: _solve(measurements, rules) for rules in _ALL_RULES},
        played={rules: _play(measurements, rules) for rules in _ALL_RULES},
        by_redeal_limit={},
        unlimited_share={},
        fewest_redeals={},
        shortest_wins={},
        best_scores={},
        advice={},
        proof_lengths={},
        proved_deals=len(proved_deals),
    )
    for rules in MAIN_RULES:
        survey = findings.solved[rules].survey
        fewest = measurements.fewest_redeals(rules, redeal_deals)
        findings.fewest_redeals[rules] = fewest
        findings.by_redeal_limit[rules] = _solve_with_redeal_limits(measurements, rules, redeal_deals, fewest)
        is_winnable = measurements.verdicts(survey, redeal_deals) == WINNABLE
        findings.unlimited_share[rules] = float(is_winnable.mean())
        findings.shortest_wins[rules] = measurements.shortest_wins(
            survey, measurements.sample(_SHORTEST_WIN_DEALS)
        )
        findings.best_scores[rules] = measurements.best_scores(survey, measurements.sample(_BEST_SCORE_DEALS))
        findings.advice[rules] = _test_advice(measurements, rules, findings.solved)
        findings.proof_lengths[rules] = measurements.check_proofs(survey, proved_deals)
    return findings


def _solve(measurements: Measurements, rules: str) -> Solved:
    if rules in MAIN_RULES:
        return measurements.solve(rules, measurements.sample(_MAIN_DEALS), _MAIN_RETRY_NODES)
    deals = measurements.sample(
        _ALTERNATE_PERSEVERANCE_DEALS if rules == _ALTERNATE_PERSEVERANCE else _OTHER_DEALS
    )
    return measurements.solve(rules, deals, _OTHER_RETRY_NODES)


def _play(measurements: Measurements, rules: str) -> dict[str, cruel.Survey]:
    deals = measurements.sample(_MAIN_POLICY_DEALS if rules in MAIN_RULES else _OTHER_DEALS)
    return {policy: measurements.play(policy, rules, deals) for policy in POLICIES}


def _solve_with_redeal_limits(
    measurements: Measurements, rules: str, deals: range, fewest_redeals: NDArray[np.int64]
) -> dict[int, cruel.Survey]:
    """Solves the deals under each limit on redeals, and checks the verdicts against `fewest_redeals`."""
    surveys = {}
    for limit in _REDEAL_LIMITS:
        survey = measurements.solve(f"{rules},max_redeals={limit}", deals, _OTHER_RETRY_NODES).survey
        verdicts = measurements.verdicts(survey, deals)
        # The marks `NO_WIN` and `UNPROVEN` are negative, so they count as neither of these.
        is_within_limit = (fewest_redeals >= 0) & (fewest_redeals <= limit)
        needs_more = fewest_redeals > limit
        _check_agreement(
            "the search for the fewest redeals", won=is_within_limit, lost=verdicts == UNWINNABLE
        )
        _check_agreement(f"the solver with {limit} redeals", won=verdicts == WINNABLE, lost=needs_more)
        surveys[limit] = survey
    return surveys


def _test_advice(
    measurements: Measurements, rules: str, solved: dict[str, Solved]
) -> dict[str, AdviceEffect]:
    """Measures what each piece of advice does to a perfect player and to the aimless one."""
    aimless_deals = measurements.sample(_AIMLESS_DEALS)
    unadvised_games = measurements.play_following(None, rules, aimless_deals)
    effects = {}
    for advice in ADVICE:
        # Only a bottom-up redeal leaves cards fixed in the first pile.
        if advice == "guard_first_pile" and cruel.Rules.parse(rules).redeal != "bottom_up":
            continue
        is_slow = rules == "cruel" and advice == _SLOWEST_ADVICE
        deals = measurements.sample(_SLOW_DEALS if is_slow else _ADVICE_DEALS)
        unadvised = measurements.verdicts(solved[rules].survey, deals)
        advised = measurements.solve_following(advice, rules, deals)
        advised_games = measurements.play_following(advice, rules, aimless_deals)

        solver = f"the solver following {advice}"
        aimless = f"the aimless player following {advice}"
        _check_agreement(solver, won=advised == WINNABLE, lost=unadvised == UNWINNABLE)
        _check_agreement(aimless, won=advised_games.won[: len(deals)], lost=advised == UNWINNABLE)
        if advice == "move_before_redeal":
            # This advice forbids just what the rule `redeal_when=stuck` forbids, so the two must agree.
            stuck_rules = _REDEAL_WHEN_STUCK[rules]
            by_rule = measurements.verdicts(solved[stuck_rules].survey, deals)
            _check_agreement(solver, won=advised == WINNABLE, lost=by_rule == UNWINNABLE)
            _check_agreement(
                f"the solver under {stuck_rules}", won=by_rule == WINNABLE, lost=advised == UNWINNABLE
            )

        is_winnable = unadvised == WINNABLE
        effects[advice] = AdviceEffect(
            deals=len(deals),
            winnable=int(is_winnable.sum()),
            thrown_away=int((is_winnable & (advised == UNWINNABLE)).sum()),
            undecided=int((is_winnable & (advised == UNKNOWN)).sum()),
            unadvised_wins=int(unadvised_games.won.sum()),
            comparison=advised_games.compare(unadvised_games),
        )
    return effects


def _check_agreement(winner: str, *, won: NDArray[np.bool_], lost: NDArray[np.bool_]) -> None:
    """Raises if `winner` won a deal that another search proved lost. Both arrays begin at deal 1."""
    contradictions = np.flatnonzero(won & lost)
    if len(contradictions):
        deal = contradictions[0] + 1
        raise RuntimeError(f"{winner} won deal {deal}, which another search calls unwinnable")
