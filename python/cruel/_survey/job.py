"""What is done to each deal. This is the only part of a survey that runs on a worker."""

from __future__ import annotations

import math
import operator
import time
from dataclasses import dataclass
from threading import Event
from typing import Final, NamedTuple, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from cruel import _core
from cruel._bulk.policies import Batched, Weighted, parse_policy
from cruel._bulk.simulate import simulate
from cruel._bulk.solve_many import solve_many
from cruel._core import CruelError, Rules
from cruel._survey.results import UNKNOWN, Columns, Deals

#: A chunk is sized to take about this long.
CHUNK_SECONDS = 0.25
#: A worker does a chunk in this many steps, and after each one checks whether it should stop.
_STEPS_PER_CHUNK = 8

_MAX_NODE_LIMIT = 2**64 - 1
#: The column "nodes" holds no larger number than this, however long the search was.
_MAX_RECORDED_NODES = 2**32 - 1
#: What a `Survey` calls this project's own numbering. A job and a folder use None for it.
OWN_NUMBERING: Final = "cruel"
#: What comes before the number in a deal's name, under each numbering.
_PREFIXES = {None: "", "pysol": "pysol:", "pysol:ms": "pysol:ms"}


class JobLimits(NamedTuple):
    """The limits of the search for each deal, as the plain numbers that the keywords of `solve_many` take.

    A job is pickled and its limits are saved as JSON, so it cannot hold a `_core.Limits`, which is opaque.
    """

    time_limit: float | None = None
    node_limit: int | None = None
    memory_limit: int | None = None

    @classmethod
    def checked(
        cls, time_limit: float | None, node_limit: SupportsIndex | None, memory_limit: SupportsIndex | None
    ) -> Self:
        """Makes the limits from the arguments of `survey`, and raises if any of them is bad."""
        _core.Limits(time_limit, node_limit, memory_limit)
        seconds = None if time_limit is None else float(time_limit)
        nodes = None if node_limit is None else operator.index(node_limit)
        memory = None if memory_limit is None else operator.index(memory_limit)
        if seconds == math.inf:
            # JSON has no infinity. All that an endless time limit does is to lift the default node limit.
            seconds = None
            if nodes is None:
                nodes = _MAX_NODE_LIMIT
        return cls(seconds, nodes, memory)


DEFAULT_LIMITS = JobLimits()


@dataclass(frozen=True)
class Job:
    """How to solve or play a deal. It is pickled whenever a worker is in another process."""

    #: The policy's name, or None for the solver.
    policy: str | None
    #: The policy itself, if it is a `Batched`. A worker can make any other policy from its name.
    batched: Batched | None
    #: "pysol" or "pysol:ms" for PySolFC's deal numbers, or None for this project's own.
    numbering: str | None
    rules: Rules
    seed: int
    limits: JobLimits
    #: The node limit for a second search of each unknown deal, or None if there is to be none.
    retry: int | None

    @classmethod
    def checked(
        cls,
        policy: str | Weighted | Batched | None,
        *,
        numbering: str | None = None,
        rules: Rules | str | None = None,
        seed: SupportsIndex = 0,
        limits: JobLimits = DEFAULT_LIMITS,
        retry: SupportsIndex | None = None,
    ) -> Self:
        """Makes a job from the arguments of `survey`, and raises if any of them is bad."""
        if not isinstance(policy, str | Weighted | Batched | None):
            raise TypeError(
                f"a survey's policy must be a built-in one's name, a Weighted or a Batched, "
                f"not {type(policy).__name__}"
            )
        if not isinstance(numbering, str | None) or numbering not in (*_PREFIXES, OWN_NUMBERING):
            raise ValueError('numbering must be "cruel", "pysol", "pysol:ms" or None')
        if numbering == OWN_NUMBERING:
            numbering = None

        # Given no deals, `simulate` only checks its other arguments.
        simulate(range(0), "greedy" if policy is None else policy, seed=seed)
        policy_name = _policy_name(policy)
        if policy is not None and (limits != DEFAULT_LIMITS or retry is not None):
            raise ValueError("limits and retries are for the solver: leave them out, or leave out the policy")

        return cls(
            policy=policy_name,
            batched=policy if isinstance(policy, Batched) else None,
            numbering=numbering,
            # The default rules depend on the numbering, and any one of its deals shows what they are.
            rules=_core.deal(f"{_PREFIXES[numbering]}1", rules).rules,
            seed=operator.index(seed),
            limits=limits,
            retry=None if retry is None else _checked_retry(retry, limits),
        )

    @property
    def settings(self) -> dict[str, object]:
        """What two runs must agree on to share a folder. The folder stores this as JSON."""
        settings: dict[str, object] = {"rules": str(self.rules), "policy": self.policy}
        if self.numbering is not None:
            settings["numbering"] = self.numbering
        if self.policy is None:
            settings["node_limit"] = self.limits.node_limit
            settings["time_limit"] = self.limits.time_limit
        else:
            settings["seed"] = self.seed
        return settings

    def deal_name(self, number: int) -> str:
        """The name of a deal under this job's numbering, such as "24" or "pysol:24"."""
        return f"{_PREFIXES[self.numbering]}{number}"

    def results(self, deals: Deals, is_retry: bool, cancel: Event | None) -> Columns:
        """Solves or plays the deals, on the calling thread."""
        starts: Deals | list[str] = deals
        if self.numbering is not None:
            prefix = _PREFIXES[self.numbering]
            starts = [f"{prefix}{number}" for number in deals]

        if self.policy is not None:
            games = simulate(starts, self.batched or self.policy, rules=self.rules, seed=self.seed, threads=1)
            return {
                "won": games.won,
                "cards_home": games.cards_home,
                "moves": games.moves,
                "redeals": games.redeals,
            }

        limits = self.limits._replace(node_limit=self.retry, time_limit=None) if is_retry else self.limits
        solutions = solve_many(starts, rules=self.rules, threads=1, cancel=cancel, **limits._asdict())
        # The column "retry" records the node limit of a retry, and is 0 after a first search.
        retry = np.full(len(deals), self.retry if is_retry else 0, np.uint64)
        return {"verdict": solutions.verdicts, "nodes": solutions.nodes, "retry": retry}

    def rows_to_retry(self, columns: Columns) -> NDArray[np.bool_] | None:
        """Marks the unknown deals that have not yet had as many nodes as `retry`. None if there are none."""
        if self.retry is None:
            return None
        nodes_tried = np.maximum(columns["retry"], columns["nodes"])
        rows: NDArray[np.bool_] = (columns["verdict"] == UNKNOWN) & (nodes_tried < np.uint64(self.retry))
        return rows if rows.any() else None

    def rows_out_of_memory(self, columns: Columns) -> NDArray[np.bool_]:
        """Marks the saved results that should be searched afresh, because they ran out of memory.

        Those are the unknown deals whose search stopped short of its node limit.
        """
        if self.limits.time_limit is None:
            # This is the limit that `solve_many` used: the one given, or else its default for these rules.
            first_limit = _core.Limits(node_limit=self.limits.node_limit).batch_node_limit(self.rules)
        else:
            # The time limit may have stopped a first search. A limit of 0 keeps all first searches unmarked.
            first_limit = 0
        was_retried = columns["retry"] > 0
        node_limits = np.where(was_retried, columns["retry"], np.uint64(first_limit))
        stopped_short = columns["nodes"] < np.minimum(node_limits, np.uint64(_MAX_RECORDED_NODES))
        # A deal that was retried with more nodes than this run allows keeps its result.
        would_search_as_far = columns["retry"] <= np.uint64(self.retry or 0)
        rows: NDArray[np.bool_] = (columns["verdict"] == UNKNOWN) & stopped_short & would_search_as_far
        return rows


def _policy_name(policy: str | Weighted | Batched | None) -> str | None:
    """The name that stands for a policy in the result and in a folder's settings."""
    if policy is None:
        return None
    if isinstance(policy, Batched):
        if policy.name is None:
            raise ValueError("a survey needs a name for its policy: Batched(choose, name=...)")
        return policy.name
    return str(parse_policy(policy))


def _checked_retry(retry: SupportsIndex, limits: JobLimits) -> int:
    if isinstance(retry, bool) or not hasattr(retry, "__index__"):
        raise TypeError(f"retry must be a number of nodes, not {type(retry).__name__}")
    first_limit = limits.node_limit or 0
    if not first_limit < operator.index(retry) <= _MAX_NODE_LIMIT:
        raise ValueError(f"retry must be a node limit above {first_limit:,} and below 2^64")
    return operator.index(retry)


class ChunkResult(NamedTuple):
    #: The results of the chunk's deals. If the chunk proved slow, they are only those of its first deals.
    columns: Columns
    seconds: float


def work(client_version: str, job: Job, deals: Deals, is_retry: bool, cancel: Event | None) -> ChunkResult:
    """Does one chunk, as the task that a worker runs. It stops early if it runs over time or is cancelled."""
    refuse_other_version("a worker", has=_core.VERSION, needs=client_version)
    began = time.perf_counter()
    step_size = math.ceil(len(deals) / _STEPS_PER_CHUNK)
    steps = []
    for start in range(0, len(deals), step_size):
        steps.append(job.results(deals[start : start + step_size], is_retry, cancel))
        is_cancelled = cancel is not None and cancel.is_set()
        if is_cancelled or time.perf_counter() - began > CHUNK_SECONDS:
            break
    columns = {name: np.concatenate([step[name] for step in steps]) for name in steps[0]}
    return ChunkResult(columns, seconds=time.perf_counter() - began)


def refuse_other_version(worker: str, *, has: str | None, needs: str) -> None:
    """Raises unless a worker has the version of cruel that is needed. `has` is None if it has no cruel."""
    if has != needs:
        problem = "cannot import cruel" if has is None else f"has cruel {has}"
        raise CruelError(f"{worker} {problem}, and this survey needs cruel {needs} on every worker")
