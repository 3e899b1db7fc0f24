"""The one place where a failure becomes a message and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
from click.exceptions import Exit, NoArgsIsHelpError

from cruel.cli._output import warn

BUG = 1
BAD_INPUT = 2
INTERRUPTED = 130


@contextmanager
def reported() -> Iterator[None]:
    """Commands just raise: `ValueError`, `OSError` and `ImportError` are the user's to mend."""
    try:
        yield
        sys.stdout.flush()
    except (Exit, SystemExit, NoArgsIsHelpError):
        raise
    except BaseException as error:
        status, message = _judge(error)
        if status == BUG and sys.flags.dev_mode:
            raise
        _flush_or_discard()
        if isinstance(error, click.UsageError) and error.ctx:
            warn(error.ctx.get_usage(), f"Try '{error.ctx.command_path} --help' for help.", "")
        if message:
            warn(f"Error: {message}")
        raise Exit(status) from None


def _judge(error: BaseException) -> tuple[int, str]:
    match error:
        case KeyboardInterrupt() | click.Abort():
            return INTERRUPTED, ""
        case BrokenPipeError():
            return 0, ""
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


def _flush_or_discard() -> None:
    """Output that cannot be written would fail again, loudly, as the interpreter exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
