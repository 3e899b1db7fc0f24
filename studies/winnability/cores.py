"""Shares a measurement that is written in Python between processes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from numpy.typing import NDArray

_CHUNK = 250


def on_all_cores(measure: Callable[[int], int], deals: Sequence[int]) -> NDArray[np.int64]:
    if len(deals) <= _CHUNK:
        return np.fromiter(map(measure, deals), np.int64)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return np.fromiter(pool.map(measure, deals, chunksize=_CHUNK), np.int64)
