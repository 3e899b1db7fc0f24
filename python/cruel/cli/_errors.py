"""The one place where a failure becomes a message and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

import click
from click.exceptions import Exit, NoArgsIsHelpError

from cruel.cli._output import warn

# The exit statuses.
SUCCESS = 0
BUG = 1
BAD_INPUT = 2
INTERRUPTED = 130


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Reports any exception on standard error, without a traceback, and exits with the status that fits it.

    A command therefore only has to raise. `ValueError`, `OSError`, `ImportError` and `MemoryError` count as
    bad input, which the user can mend. Any unexpected exception is reported as a bug.
    """
    try:
        yield
        sys.stdout.flush()
    except (Exit, SystemExit, NoArgsIsHelpError):
        raise
    except BaseException as error:
        status, message = _status_and_message(error)
        if status == BUG and sys.flags.dev_mode:
            raise
        _flush_or_discard(sys.stdout)
        if isinstance(error, click.UsageError) and error.ctx:
            warn(error.ctx.get_usage(), f"Try '{error.ctx.command_path} --help' for help.", "")
        if message:
            warn(f"Error: {message}")
        raise Exit(status) from None
    finally:
        _flush_or_discard(sys.stderr)


def _status_and_message(error: BaseException) -> tuple[int, str | None]:
    match error:
        case KeyboardInterrupt() | click.Abort():
            return INTERRUPTED, None
        case BrokenPipeError():
            # A reader such as `head` has taken all the output that it wants.
            return SUCCESS, None
        case click.ClickException():
            return BAD_INPUT, error.format_message()
        case OSError(strerror=str(cause), filename=name):
            return BAD_INPUT, cause if name is None else f"{name}: {cause}"
        case MemoryError():
            return BAD_INPUT, "there is not enough memory for this"
        case ValueError() | OSError() | ImportError():
            return BAD_INPUT, str(error)
        case _:
            return BUG, f"this is a bug in cruel; `python -X dev -m cruel ...` shows where: {error!r}"


def _flush_or_discard(stream: TextIO) -> None:
    """Flushes a standard stream, or points it at the null device if it cannot be written.

    Otherwise Python would try to flush it again on exit, report that failure, and change the exit status.
    """
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
