"""Lets the terminal game and the web server end tidily when the system asks them to."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

# By custom, a program that a signal ends exits with this number plus the signal's.
_SIGNAL_STATUS = 128
#: The exit status after Ctrl-C.
INTERRUPTED = _SIGNAL_STATUS + signal.SIGINT


def on_ending_signal(end: Callable[[int], object]) -> None:
    """Has the running event loop call `end` with an exit status on Ctrl-C, a kill or a hang-up."""
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # Windows has no SIGHUP and its loop takes no handlers, and only the main thread may add one.
        with suppress(AttributeError, NotImplementedError, RuntimeError):
            number = getattr(signal, name)
            loop.add_signal_handler(number, end, _SIGNAL_STATUS + number)
