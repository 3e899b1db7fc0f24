"""What is done to each deal. This is the only part of a survey that runs on a worker."""

from __future__ import annotations

import math
import operator
import time
from dataclasses import dataclass
from threading import Event
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cruel import _core
from cruel._bulk.policies import Batched, Weighted, native
from cruel._bulk.simulate import simulate
from cruel._bulk.solve_many import solve_many
from cruel._core import CruelError, Options, Rules

Deals: TypeAlias = range | NDArray[np.uint64]
Columns: TypeAlias = dict[str, NDArray[Any]]

CHUNK_SECONDS = 0.25
#: How many times in a chunk a worker looks at the clock.
_LOOKS = 8
_NO_LIMIT = 2**64 - 1
_LEAST_MEMORY = 10_000
_PREFIXES = {None: "", "pysol": "pysol:", "pysol:ms": "pysol:ms"}


@dataclass(frozen=True)
class Job:
    policy: str | None
    rules: Rules
    seed: int
    node_limit: int | None
    time_limit: float | None
    memory_limit: int | None
    retry: int | None
    #: What stands before a number to name a deal, and the player if `policy` is only its name.
    prefix: str = ""
    player: Batched | None = None

    @classmethod
    def checked(
        cls,
        policy: str | Weighted | Batched | None,
        rules: Rules | str | None,
        seed: int,
        node_limit: int | None,
        time_limit: float | None,
        memory_limit: int | None,
        retry: int | None,
        numbering: str | None = None,
    ) -> Self:
        """Refuses bad arguments before a folder is made or a worker hears of them."""
        if not isinstance(policy, str | Weighted | Batched | None):
            raise TypeError(
                f"a survey's policy must be a built-in one's name, a Weighted or a Batched, "
                f"not {type(policy).__name__}"
            )
        if not isinstance(numbering, str | None) or numbering not in _PREFIXES:
            raise ValueError('numbering must be "pysol", "pysol:ms" or None')
        simulate(range(0), "greedy" if policy is None else policy, seed=seed)
        player = policy if isinstance(policy, Batched) else None
        if isinstance(policy, Batched):
            if (policy := policy.name) is None:
                raise ValueError("a survey needs a name for its policy: Batched(choose, name=...)")
        elif policy is not None:
            policy = native(policy)[0]
        solve_many(range(0), node_limit=node_limit, time_limit=time_limit, memory_limit=memory_limit)
        if policy is not None and (node_limit, time_limit, memory_limit, retry) != (None,) * 4:
            raise ValueError("limits and retries are for the solver: leave them out, or leave out the policy")
        if memory_limit is not None and memory_limit < _LEAST_MEMORY:
            raise ValueError(
                f"memory_limit is in bytes, and a survey needs at least {_LEAST_MEMORY:,} to search"
            )
        if time_limit == math.inf:
            node_limit, time_limit = _NO_LIMIT if node_limit is None else node_limit, None
        if retry is not None:
            if isinstance(retry, bool) or not hasattr(retry, "__index__"):
                raise TypeError(f"retry must be a number of nodes, not {type(retry).__name__}")
            if not (node_limit or 0) < retry <= _NO_LIMIT:
                raise ValueError(f"retry must be a node limit above {node_limit or 0:,} and below 2^64")
        return cls(
            policy,
            _core.deal(f"{_PREFIXES[numbering]}1", rules).rules,
            operator.index(seed),
            None if node_limit is None else operator.index(node_limit),
            None if time_limit is None else float(time_limit),
            memory_limit,
            None if retry is None else operator.index(retry),
            _PREFIXES[numbering],
            player,
        )

    @property
    def settings(self) -> dict[str, object]:
        """What two runs must agree on to share a folder."""
        common: dict[str, object] = {"rules": str(self.rules), "policy": self.policy}
        if self.prefix:
            common["numbering"] = self.prefix.removesuffix(":")
        if self.policy is None:
            return common | {"node_limit": self.node_limit, "time_limit": self.time_limit}
        return common | {"seed": self.seed}

    def results(self, deals: Deals, is_retry: bool, cancel: Event | None) -> Columns:
        starts = [f"{self.prefix}{number}" for number in deals] if self.prefix else deals
        if self.policy is not None:
            games = simulate(starts, self.player or self.policy, rules=self.rules, seed=self.seed, threads=1)
            return {name: getattr(games, name) for name in ("won", "cards_home", "moves", "redeals")}
        solutions = solve_many(
            starts,
            rules=self.rules,
            threads=1,
            node_limit=self.retry if is_retry else self.node_limit,
            time_limit=None if is_retry else self.time_limit,
            memory_limit=self.memory_limit,
            cancel=cancel,
        )
        retry = np.full(len(deals), self.retry if is_retry else 0, np.uint64)
        return {"verdict": solutions.verdicts, "nodes": solutions.nodes, "retry": retry}

    def to_retry(self, columns: Columns) -> NDArray[np.bool_] | None:
        """Which of these results call for a retry, or None if none does."""
        if self.retry is None:
            return None
        tried = np.maximum(columns["retry"], columns["nodes"])
        wanted: NDArray[np.bool_] = (columns["verdict"] < 0) & (tried < np.uint64(self.retry))
        return wanted if wanted.any() else None

    def cut_short(self, columns: Columns) -> NDArray[np.bool_]:
        """Which of an earlier run's results ended before their node limit, for want of memory.

        Those that were retried count only if this run will retry them as far.
        """
        options = Options(self.time_limit, self.node_limit, None, batch=True)
        first_limit = 0 if self.time_limit is not None else options.nodes_under(self.rules)
        limits = np.where(columns["retry"] > 0, columns["retry"], np.uint64(first_limit))
        is_short = columns["nodes"] < np.minimum(limits, np.uint64(2**32 - 1))
        wanted: NDArray[np.bool_] = (
            (columns["verdict"] < 0) & is_short & (columns["retry"] <= np.uint64(self.retry or 0))
        )
        return wanted


def work(version: str, job: Job, deals: Deals, is_retry: bool, cancel: Event | None) -> tuple[Columns, float]:
    """The results of a chunk, or of its first deals if it proves slow, and the seconds that they took."""
    refuse_other_version(_core.VERSION, version)
    began, step, parts = time.perf_counter(), math.ceil(len(deals) / _LOOKS), []
    for start in range(0, len(deals), step):
        parts.append(job.results(deals[start : start + step], is_retry, cancel))
        if time.perf_counter() - began > CHUNK_SECONDS or (cancel is not None and cancel.is_set()):
            break
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return columns, time.perf_counter() - began


def refuse_other_version(workers: object, clients: str, worker: str = "a worker") -> None:
    if workers != clients:
        has = f"has cruel {workers}" if isinstance(workers, str) else "cannot import cruel"
        raise CruelError(f"{worker} {has}, and this survey needs cruel {clients} on every worker")
