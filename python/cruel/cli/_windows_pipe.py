"""Makes a closed pipe raise `BrokenPipeError` on Windows, as it does on other systems.

When the reader of a pipe has gone, Windows answers a write with "Invalid argument". Real faults give that
error too, so it is translated here, at the only place where it is known to come from standard output.
"""

import errno
import io
import os
import stat
import sys
from typing import Any


def translate_closed_pipe() -> None:
    """If standard output is a pipe, replaces `sys.stdout` with a stream that translates the error."""
    original = sys.__stdout__
    # A program that calls the command in its own process, as a test does, may have put in its own stream.
    if original is None or sys.stdout is not original:
        return
    if stat.S_ISFIFO(os.fstat(original.fileno()).st_mode):
        pipe = _Pipe(original.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(pipe), encoding=original.encoding)


class _Pipe(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise
