"""Counts the machine's cores, and refuses work that would not fit in its memory.

Linux and macOS may grant more memory than exists, and then kill the process that uses it. Windows
refuses such a request by itself.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath

from cruel import _core

# Finding the limit means reading several files, which is not worth doing for this many bytes or fewer.
_ALWAYS_FITS = 64 * 2**20
# Linux limits a container's memory through control groups. This file lists the groups of this process.
_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
# The file that holds a group's limit, by the name of the controller. Version 2 of control groups has
# one controller with an empty name, and version 1 has a controller for memory.
_LIMIT_FILE_NAMES = {"": "memory.max", "memory": "memory.limit_in_bytes"}


def cores() -> int:
    """Count the cores that this process may use. Unlike `os.cpu_count`, this heeds a container's quota."""
    return _core.cores()


def refuse_beyond_memory(needed: int, what: str) -> None:
    """Raise `MemoryError` if the `needed` bytes exceed the machine's memory.

    `what` begins the error's message, and is plural, as in "the results of 1,000 deals".
    """
    if needed <= _ALWAYS_FITS:
        return
    memory = _memory()
    if needed > memory:
        raise MemoryError(f"{what} need {needed / 2**30:,.1f} GiB, but there are only {memory / 2**30:,.1f}")


def _memory() -> int:
    """Return the machine's memory in bytes, or the limit of a control group if that is lower."""
    limits = [sys.maxsize]
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _group_limit_files():
        with suppress(OSError, ValueError):
            limits.append(int(path.read_bytes()))
    return min(limit for limit in limits if limit > 0)


def _group_limit_files() -> list[Path]:
    """List the files that could limit this process's control group, or any group above it."""
    group_by_controller = {}
    with suppress(OSError, ValueError):
        for line in _MEMBERSHIPS.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            for controller in controllers.split(","):
                group_by_controller[controller] = group

    files = []
    for controller, file_name in _LIMIT_FILE_NAMES.items():
        own_group = PurePosixPath(group_by_controller.get(controller, "/"))
        for folder in (own_group, *own_group.parents):
            files.append(_GROUPS / controller / folder.relative_to("/") / file_name)
    return files
