"""Runs a Python program in a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

PATIENCE_SECONDS = 60
#: These would make the program look different from one machine to the next.
_UNSET_VARIABLES = ("NO_COLOR", "COLUMNS", "LINES", "TEXTUAL_ANIMATIONS")


class Terminal:
    def __init__(self, *arguments, size=(80, 24), **environment):
        """`arguments` are Python's, and `environment` has further variables."""
        self._our_end, self._programs_end = pty.openpty()
        columns, rows = size
        # This sets the terminal's size. The last two numbers are its size in pixels, which is not known.
        fcntl.ioctl(self._programs_end, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.first_modes = self.modes()
        #: All that the program has written. `expect` searches it from `_seen` on.
        self.output = b""
        self._seen = 0
        inherited = {name: value for name, value in os.environ.items() if name not in _UNSET_VARIABLES}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=self._programs_end,
            stdout=self._programs_end,
            stderr=self._programs_end,
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            cwd=os.environ["CRUEL_HOME"],
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._our_end)
        os.close(self._programs_end)

    def modes(self):
        """The terminal's settings, such as whether it echoes what is typed."""
        return termios.tcgetattr(self._our_end)

    def type(self, keys):
        os.write(self._our_end, keys.encode())

    def read_for(self, seconds):
        """Returns the first output that comes within that time, or nothing."""
        ready, _, _ = select.select([self._our_end], [], [], seconds)
        chunk = os.read(self._our_end, 65536) if ready else b""
        self.output += chunk
        return chunk

    def settle(self, quiet_seconds=0.5):
        """Waits until the program has been silent for a while, and passes over what it wrote."""
        while self.read_for(quiet_seconds):
            pass
        self._seen = len(self.output)

    def expect(self, pattern):
        """Waits for output that matches, after whatever was matched before."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.compile(pattern.encode()).search(self.output, self._seen)):
            assert time.monotonic() < deadline, f"no {pattern!r} in {self.output[-2000:]!r}"
            self.read_for(0.1)
        self._seen = match.end()

    def finish(self):
        """Waits for the program to end, and returns its exit status."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.read_for(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running after {self.output[-2000:]!r}"
        while self.read_for(0):
            pass
        return self.process.returncode


def click_at(column, row):
    """What a terminal sends for a click of the left button. Columns and rows are counted from 1."""
    return f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"
