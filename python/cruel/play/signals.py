"""Lets the terminal game and the web server end tidily when the system asks them to."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

# By custom, a program that a signal ends exits with this number plus the signal's.
_SIGNAL_STATUS = 128
#: The exit status after Ctrl-C.
INTERRUPTED = _SIGNAL_STATUS + signal.SIGINT


def on_ending_signal(end: Callable[[int], object], *, needs_terminal: bool = True) -> None:
    """Has the running event loop call `end` with an exit status on Ctrl-C, a kill or a hang-up.

    A hang-up is the signal that the terminal has closed. `nohup` starts a program with that signal ignored,
    and a program that does not need its terminal leaves it so.
    """
    # The event loop on Windows takes no handlers, and Ctrl-C raises KeyboardInterrupt there.
    if sys.platform == "win32":
        return
    numbers = [signal.SIGINT, signal.SIGTERM]
    if needs_terminal or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    loop = asyncio.get_running_loop()
    # Only the main thread may add a handler.
    with suppress(RuntimeError):
        for number in numbers:
            loop.add_signal_handler(number, end, _SIGNAL_STATUS + number)
