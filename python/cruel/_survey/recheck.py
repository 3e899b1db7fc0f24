"""Checks that a `Batched` policy is still the one whose results a folder holds.

A folder knows such a policy only by its name, so some of the stored games are played again.
"""

from __future__ import annotations

import math
import time
import warnings
from typing import TYPE_CHECKING

import numpy as np

from cruel._survey.results import Columns, Deals, count_rows, select_rows

if TYPE_CHECKING:
    from cruel._survey.folder import Folder
    from cruel._survey.job import Job
    from cruel._survey.workers import Workers

#: At most this many games are played again. A slow policy plays only as many as fit in one chunk's time.
_SAMPLE_SIZE = 512
_POLL_SECONDS = 0.01


def warn_if_policy_differs(job: Job, folder: Folder, workers: Workers) -> None:
    """Plays some stored games again, and warns if any of them ends in another way.

    This is not an error, because a policy that chooses by chance has every right to resume.
    """
    block = folder.load_first()
    if block is None:
        return
    deals, stored = block.results()
    every = math.ceil(len(deals) / _SAMPLE_SIZE)
    played = _play(job, deals[::every], workers)
    games = count_rows(played)
    stored = select_rows(stored, slice(0, games * every, every))
    differs = np.any([played[name] != stored[name] for name in played], axis=0)
    if differs.any():
        example = job.deal_name(int(deals[int(differs.argmax()) * every]))
        warnings.warn(
            f"the policy {job.policy!r} does not play as it did when this folder was written: "
            f"{differs.sum():,} of {games:,} stored games now end differently, such as deal {example}. "
            "The survey counts the stored results, so unless the policy chooses by chance, use a new folder",
            stacklevel=3,
        )


def _play(job: Job, deals: Deals, workers: Workers) -> Columns:
    """Plays one chunk on a worker, since the policy may need something that only the workers have."""
    result = None
    while result is None:
        future = workers.submit(job, deals, is_retry=False)
        while not future.done():
            workers.count()  # This notices if a cluster has lost its workers.
            time.sleep(_POLL_SECONDS)
        result = workers.result(future)
    return result.columns
