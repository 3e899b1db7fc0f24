"""Runs the solver off the interface thread."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from textual.dom import DOMNode

_T = TypeVar("_T")


def think(node: DOMNode, group: str, work: Callable[[Event], _T], done: Callable[[_T], None]) -> None:
    """Replaces the work of this `group`. If that is cancelled, the search stops and `done` never runs."""

    async def job() -> None:
        cancel = Event()
        try:
            answer = await asyncio.to_thread(work, cancel)
        finally:
            cancel.set()
        done(answer)

    node.run_worker(job, group=group, exclusive=True)  # type: ignore[arg-type]
