"""A program in a real pseudo-terminal."""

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

PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, size=(80, 24), **environment):
        self._master, self._slave = pty.openpty()
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.first_modes = self.modes()
        self.output = b""
        self._seen = 0
        unset = ("NO_COLOR", "COLUMNS", "LINES", "TEXTUAL_ANIMATIONS")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave),
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            cwd=os.environ["CRUEL_HOME"],
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def modes(self):
        return termios.tcgetattr(self._master)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def read_for(self, seconds):
        """Whatever comes first in that time."""
        chunk = os.read(self._master, 1 << 16) if select.select([self._master], [], [], seconds)[0] else b""
        self.output += chunk
        return chunk

    def settle(self, quiet=0.5):
        while self.read_for(quiet):
            pass
        self._seen = len(self.output)

    def expect(self, pattern):
        """Waits for output that has not been matched before."""
        deadline = time.monotonic() + PATIENCE
        while not (match := re.compile(pattern.encode()).search(self.output, self._seen)):
            assert time.monotonic() < deadline, f"no {pattern!r} in {self.output[-2000:]!r}"
            self.read_for(0.1)
        self._seen = match.end()

    def finish(self):
        """The exit status."""
        deadline = time.monotonic() + PATIENCE
        while self.read_for(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running after {self.output[-2000:]!r}"
        while self.read_for(0):
            pass
        return self.process.returncode
