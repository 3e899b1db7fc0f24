"""Takes each kind of measurement, and keeps it so that a second run need not take it again."""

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

# All effort is counted in nodes, never in seconds, so that any machine gets the same figures.
NODE_LIMIT = 100_000
RETRIES = (300_000, 1_000_000, 3_000_000, 10_000_000)
_FEWEST_DEALS = 4

_T = TypeVar("_T")


@dataclass(frozen=True)
class Solved:
    survey: cruel.Survey
    #: The highest limit that the unknowns were tried with.
    node_limit: int


class Lab:
    def __init__(self, folder: Path, scale: float) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.scale = folder, scale

    def sample(self, size: int) -> range:
        return range(1, 1 + max(round(size * self.scale), _FEWEST_DEALS))

    def solve(self, rules: str, deals: range, retry_nodes: int) -> Solved:
        """Retries the unknowns with rising limits, while the worst case is within `retry_nodes` a deal."""
        out = self._begin("solver", rules, deals)
        survey = cruel.survey(deals, rules=rules, node_limit=NODE_LIMIT, out=out)
        reached, budget = NODE_LIMIT, retry_nodes * len(deals)
        for limit in RETRIES:
            # Those that an earlier run retried are counted too, so that resuming changes no decision.
            rows = pd.read_parquet(out)
            budget -= limit * int(((rows.verdict < 0) | (rows.retry >= limit)).sum())
            if budget < 0:
                break
            survey = cruel.survey(deals, rules=rules, node_limit=NODE_LIMIT, retry=limit, out=out)
            reached = limit
        return Solved(survey, reached)

    def verdicts(self, survey: cruel.Survey, deals: range) -> NDArray[np.int8]:
        """What a survey found for the first so many of its deals."""
        verdicts: NDArray[np.int8] = pd.read_parquet(self._solved(survey)).verdict.to_numpy()
        return verdicts[: len(deals)]

    def plot(self, survey: cruel.Survey, path: Path) -> None:
        deals = range(survey.first, survey.last + 1)
        cruel.survey(deals, rules=survey.rules, node_limit=NODE_LIMIT, out=self._solved(survey), plot=path)

    def play(self, policy: str, rules: str, deals: range) -> cruel.Survey:
        return cruel.survey(deals, policy, rules=rules, out=self._begin(policy, rules, deals))

    def solve_following(self, advice: str, rules: str, deals: range) -> NDArray[np.int8]:
        """The verdicts for a perfect player who is bound by the advice."""
        return self._kept(
            self._begin(f"solver following {advice}", rules, deals),
            lambda: cruel.solve_many(deals, rules=rules, following=advice, node_limit=NODE_LIMIT).verdicts,
        )

    def play_following(self, advice: str | None, rules: str, deals: range) -> cruel.Simulation:
        """The games of the aimless player."""
        path = self._begin(f"aimless following {advice or 'nothing'}", rules, deals)
        return self._kept(path, lambda: cruel.simulate(deals, player.Aimless(advice), rules=rules))

    def check_proofs(self, survey: cruel.Survey, deals: range) -> NDArray[np.int64]:
        """The lines in the proof of each loss among the first so many of a survey's deals."""
        rules, lost = str(survey.rules), np.flatnonzero(self.verdicts(survey, deals) == 0) + deals.start
        return self._kept(
            self._begin("proofs", rules, deals), lambda: evidence.checked_lines(lost.tolist(), rules)
        )

    def fewest_redeals(self, rules: str, deals: range) -> NDArray[np.int64]:
        return self._kept(
            self._begin("fewest redeals", rules, deals), lambda: evidence.fewest_redeals(deals, rules)
        )

    def _kept(self, stem: Path, measure: Callable[[], _T]) -> _T:
        if not (path := stem.with_suffix(".pickle")).exists():
            (draft := stem.with_suffix(".tmp")).write_bytes(pickle.dumps(measure()))
            draft.replace(path)
        results: _T = pickle.loads(path.read_bytes())
        return results

    def _begin(self, who: str, rules: str, deals: range) -> Path:
        click.echo(f"{who}: {len(deals):,} deals, rules {rules}", err=True)
        return self._path(who, cruel.Rules.parse(rules), len(deals))

    def _solved(self, survey: cruel.Survey) -> Path:
        return self._path("solver", survey.rules, survey.deals)

    def _path(self, who: str, rules: cruel.Rules, deals: int) -> Path:
        return self.folder / re.sub(r"\W", "-", f"{who} {rules} {deals}")
