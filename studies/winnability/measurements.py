"""Takes each kind of measurement, and stores it so that a second run need not take it again."""

import pickle
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import click
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from studies.winnability import evidence, player

import cruel

# The codes in an array of verdicts.
WINNABLE = 1
UNWINNABLE = 0
UNKNOWN = -1

# All effort is counted in nodes, never in seconds, so that any machine gets the same figures.
NODE_LIMIT = 100_000
_RETRY_NODE_LIMITS = (300_000, 1_000_000, 3_000_000, 10_000_000)
_SMALLEST_SAMPLE = 4

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Solved:
    """A survey by the solver, and the highest node limit that its unknown deals were tried with."""

    survey: cruel.Survey
    node_limit: int


class Measurements:
    """The measurements of one study. Each method takes one, or reads it from `folder` if it is there."""

    def __init__(self, folder: Path, scale: float) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._scale = scale

    def sample(self, full_size: int) -> range:
        """The deals from 1 up: `full_size` of them, multiplied by the study's scale."""
        size = max(round(full_size * self._scale), _SMALLEST_SAMPLE)
        return range(1, size + 1)

    def solve(self, rules: str, deals: range, retry_nodes_per_deal: int) -> Solved:
        """Surveys the deals with the solver, and then retries the unknown ones with ever higher limits.

        The retries share a budget of `retry_nodes_per_deal` for each deal of the sample. They stop before
        a round that could exceed it.
        """
        out = self._announce("solver", rules, deals)
        solved = Solved(cruel.survey(deals, rules=rules, node_limit=NODE_LIMIT, out=out), NODE_LIMIT)
        budget = retry_nodes_per_deal * len(deals)
        for limit in _RETRY_NODE_LIMITS:
            # The column `retry` has the limit of a deal's latest retry. Deals that an earlier run retried are
            # charged to the budget too, so a resumed run stops at the same limit.
            rows = pd.read_parquet(out)
            needs_this_limit = (rows.verdict == UNKNOWN) | (rows.retry >= limit)
            budget -= limit * int(needs_this_limit.sum())
            if budget < 0:
                break
            survey = cruel.survey(deals, rules=rules, node_limit=NODE_LIMIT, retry=limit, out=out)
            solved = Solved(survey, limit)
        return solved

    def verdicts(self, survey: cruel.Survey, deals: range) -> NDArray[np.int8]:
        """The verdicts that a survey from `solve` gave to `deals`, which must be its first deals."""
        verdicts: NDArray[np.int8] = pd.read_parquet(self._folder_of(survey)).verdict.to_numpy()
        return verdicts[: len(deals)]

    def plot(self, survey: cruel.Survey, path: Path) -> None:
        """Draws a survey from `solve`. The survey is repeated, but finds all its results in its folder."""
        deals = range(survey.first, survey.last + 1)
        cruel.survey(deals, rules=survey.rules, node_limit=NODE_LIMIT, out=self._folder_of(survey), plot=path)

    def play(self, policy: str, rules: str, deals: range) -> cruel.Survey:
        """Surveys the deals with a built-in policy."""
        return cruel.survey(deals, policy, rules=rules, out=self._announce(policy, rules, deals))

    def solve_following(self, advice: str, rules: str, deals: range) -> NDArray[np.int8]:
        """The verdicts for a perfect player who never breaks the advice."""
        return _cached(
            self._announce(f"solver following {advice}", rules, deals),
            lambda: cruel.solve_many(deals, rules=rules, following=advice, node_limit=NODE_LIMIT).verdicts,
        )

    def play_following(self, advice: str | None, rules: str, deals: range) -> cruel.Simulation:
        """The games of the aimless player, who follows the advice if there is any."""
        return _cached(
            self._announce(f"aimless following {advice or 'nothing'}", rules, deals),
            lambda: cruel.simulate(deals, player.Aimless(advice), rules=rules),
        )

    def check_proofs(self, survey: cruel.Survey, deals: range) -> NDArray[np.int64]:
        """Proves each loss among `deals`, the first deals of the survey, and returns the proofs' lengths."""
        rules = str(survey.rules)
        lost_deals = self._deals_with(UNWINNABLE, survey, deals)
        return _cached(
            self._announce("proofs", rules, deals),
            lambda: evidence.checked_proof_lengths(lost_deals, rules),
        )

    def fewest_redeals(self, rules: str, deals: range) -> NDArray[np.int64]:
        """For each deal, the fewest redeals that win it, as `evidence.fewest_redeals` gives them."""
        return _cached(
            self._announce("fewest redeals", rules, deals),
            lambda: evidence.fewest_redeals(deals, rules),
        )

    def shortest_wins(self, survey: cruel.Survey, deals: range) -> evidence.BestLines:
        """The shortest win of each winnable deal among `deals`, the first deals of the survey."""
        rules = str(survey.rules)
        return _cached(
            self._announce("shortest wins", rules, deals),
            lambda: evidence.shortest_wins(self._deals_with(WINNABLE, survey, deals), len(deals), rules),
        )

    def best_scores(self, survey: cruel.Survey, deals: range) -> evidence.BestLines:
        """The best score of each unwinnable deal among `deals`, the first deals of the survey."""
        rules = str(survey.rules)
        return _cached(
            self._announce("best scores", rules, deals),
            lambda: evidence.best_scores(self._deals_with(UNWINNABLE, survey, deals), len(deals), rules),
        )

    def _deals_with(self, verdict: int, survey: cruel.Survey, deals: range) -> list[int]:
        """Those of `deals`, the first deals of the survey, that it gave this verdict."""
        return [deals[index] for index in np.flatnonzero(self.verdicts(survey, deals) == verdict)]

    def _announce(self, name: str, rules: str, deals: range) -> Path:
        """Prints that a measurement is beginning, and returns the path that it is stored under."""
        click.echo(f"{name}: {len(deals):,} deals, rules {rules}", err=True)
        return self._path(name, cruel.Rules.parse(rules), len(deals))

    def _folder_of(self, survey: cruel.Survey) -> Path:
        return self._path("solver", survey.rules, survey.deals)

    def _path(self, name: str, rules: cruel.Rules, sample_size: int) -> Path:
        # Spaces and punctuation become dashes, as in "solver-cruel-max_redeals-2-10000".
        return self.folder / re.sub(r"\W", "-", f"{name} {rules} {sample_size}")


def _cached(stem: Path, measure: Callable[[], _Result]) -> _Result:
    """Returns the result that is pickled at `stem`. If there is none yet, it calls `measure` to make it."""
    path = stem.with_suffix(".pickle")
    if not path.exists():
        # The file gets its name only when it is whole, in case the study is stopped while writing it.
        draft = stem.with_suffix(".tmp")
        draft.write_bytes(pickle.dumps(measure()))
        draft.replace(path)
    result: _Result = pickle.loads(path.read_bytes())
    return result
