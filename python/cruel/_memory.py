"""Refuses an allocation that could never be filled.

Linux and macOS may grant more memory than exists, and then kill the process that uses it.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

_ALWAYS_FITS = 64 * 2**20
_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def refuse_beyond_memory(needed: int, what: str) -> None:
    if needed > _ALWAYS_FITS and needed > (memory := _memory()):
        raise MemoryError(f"{what} need {needed / 2**30:,.1f} GiB, but there are only {memory / 2**30:,.1f}")


def _memory() -> int:
    """The bytes of the machine or of the container. Windows refuses by itself what it does not have."""
    limits = [sys.maxsize]
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_bytes()))
    return min(limit for limit in limits if limit > 0)
