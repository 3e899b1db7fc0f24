"""What the machine has: its cores, and the memory that an allocation must fit in.

Linux and macOS may grant more memory than exists, and then kill the process that uses it.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath

from cruel._core import Simulator

_ALWAYS_FITS = 64 * 2**20
_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def cores() -> int:
    """As the core counts them, since it heeds a control group's quota."""
    return Simulator(0, 1, None).threads


def refuse_beyond_memory(needed: int, what: str) -> None:
    if needed > _ALWAYS_FITS and needed > (memory := _memory()):
        raise MemoryError(f"{what} need {needed / 2**30:,.1f} GiB, but there are only {memory / 2**30:,.1f}")


def _memory() -> int:
    """The bytes of the machine or of its control groups. Windows refuses by itself what it does not have."""
    limits = [sys.maxsize]
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _group_limits():
        with suppress(OSError, ValueError):
            limits.append(int(path.read_bytes()))
    return min(limit for limit in limits if limit > 0)


def _group_limits() -> list[Path]:
    """The files that limit this process's control group and each one above it, in either version."""
    groups = {"": "/", "memory": "/"}
    with suppress(OSError, ValueError):
        for line in _MEMBERSHIPS.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            groups |= dict.fromkeys(controllers.split(","), group)
    return [
        _GROUPS / controller / folder.relative_to("/") / name
        for controller, name in (("", "memory.max"), ("memory", "memory.limit_in_bytes"))
        for folder in (PurePosixPath(groups[controller]), *PurePosixPath(groups[controller]).parents)
    ]
