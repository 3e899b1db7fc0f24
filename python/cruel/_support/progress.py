"""A progress bar on standard error, which shows the rate and the time left."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Progress:
    """Moves a tqdm bar, or does nothing if there is none."""

    def __init__(self, bar: Any = None) -> None:
        self._bar = bar

    def advance(self, deals: int) -> None:
        """Count deals that have just been finished."""
        if self._bar is not None:
            self._bar.update(deals)

    def skip(self, deals: int) -> None:
        """Count deals that an earlier run finished. They move the bar, but do not affect the rate."""
        if self._bar is not None:
            self._bar.initial += deals
            self._bar.update(deals)


@contextmanager
def progress_bar(total: int, wanted: bool | None) -> Iterator[Progress]:
    """Show a bar for `total` deals. If `wanted` is None, it is shown only on a terminal."""
    if wanted is None:
        wanted = sys.stderr is not None and sys.stderr.isatty()
    if not wanted:
        yield Progress()
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        # This turns off tqdm's redrawing thread, which would outlive the call. The caller redraws the bar.
        monitor_interval = 0

    with Bar(
        total=total,
        unit=" deals",
        unit_scale=True,
        smoothing=0,
        miniters=0,
        dynamic_ncols=True,
        leave=False,
        bar_format="{percentage:3.0f}% |{bar}| {n_fmt} of {total_fmt}, {rate_noinv_fmt}, {remaining} left",
    ) as bar:
        yield Progress(bar)
