"""The player's folder of JSON documents. Trouble with it becomes a notice, and never stops the game."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from cruel._support.files import clear_drafts, read_limited, refuse_newer, write_atomically

_T = TypeVar("_T")


class NewerError(Exception):
    """A document from a later release, which must be left as it is."""


def versioned(data: object, kind: str, version: int) -> dict[str, Any]:
    """`data`, if it is a document of this kind and version."""
    if not isinstance(data, dict) or data.get("format") != kind:
        raise ValueError(f"its format is not {kind}")
    try:
        refuse_newer("it", data.get("version"), version)
    except ValueError as error:
        raise NewerError(error) from None
    if field(data, "version", int) != version:
        raise ValueError("its version is not one that was ever written")
    return data


def field(data: dict[str, Any], name: str, *kinds: type) -> Any:
    """A value of one of these types. No stored number is negative or huge."""
    value: Any = data.get(name)
    if type(value) not in kinds or (type(value) in (int, float) and not 0 <= value < 1e15):
        raise ValueError(f"its {name!r} is missing or impossible")
    return value


def _usual_place() -> Path:
    if home := os.environ.get("CRUEL_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    from platformdirs import user_data_path

    return user_data_path("cruel", appauthor=False)


class Folder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _usual_place()).absolute()
        self._notices: dict[str, str | None] = {}
        self._off_limits: set[Path] = set()
        self._owed: list[Callable[[], bool]] = []

    def tidy(self) -> None:
        """Clear away the half-written files of games that were killed."""
        for subfolder in ("", "games", "results"):
            clear_drafts(self.path / subfolder)

    def insist(self, store: Callable[[], bool]) -> None:
        """Call `store` now, and at every `catch_up` until it succeeds: a full disk may be freed."""
        self._owed.append(store)
        self.catch_up()

    def catch_up(self) -> None:
        self._owed = [store for store in self._owed if not store()]

    def take_notices(self) -> list[str]:
        """What the player has not yet been told. Each trouble is told once."""
        fresh = [text for text in self._notices.values() if text]
        self._notices = dict.fromkeys(self._notices)
        return fresh

    def _notice(self, topic: object, text: str) -> None:
        # It quotes paths and files, whose control characters must not reach a terminal.
        self._notices.setdefault(str(topic), "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text))

    def documents(self, subfolder: str) -> list[Path]:
        try:
            return [path for path in (self.path / subfolder).iterdir() if path.suffix == ".json"]
        except OSError:
            return []

    def read(self, path: Path, parse: Callable[[object], _T]) -> _T | None:
        """None for a file that is missing, unreadable, newer (left alone) or damaged (set aside)."""
        self._off_limits.discard(path)
        try:
            return parse(json.loads(read_limited(path)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (NewerError, OSError) as error:
            self._off_limits.add(path)
            self._notice(path, f"{path} is left untouched and unused: {getattr(error, 'strerror', error)}.")
        except (ValueError, RecursionError) as error:
            self.set_aside(path, str(error))
        return None

    def set_aside(self, path: Path, cause: str) -> None:
        aside = path.with_name(f"{path.name}.{os.urandom(3).hex()}.damaged")
        try:
            path.rename(aside)
            self._notice(aside, f"A damaged file was set aside as {aside} ({cause[:200]}).")
        except OSError:
            self._off_limits.add(path)
            self._notice(path, f"{path} is damaged, and is left untouched ({cause[:200]}).")

    def write(self, path: Path, data: dict[str, Any]) -> bool:
        if path in self._off_limits:
            return False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, json.dumps(data).encode() + b"\n")
        except OSError as error:
            return self._cannot_write(error)
        return True

    def append(self, path: Path, line: object) -> bool:
        try:
            with path.open("ab") as file:
                file.write(json.dumps(line).encode() + b"\n")
        except OSError as error:
            return self._cannot_write(error)
        return True

    def remove(self, *paths: Path) -> None:
        for path in paths:
            with suppress(OSError):
                path.unlink()

    def _cannot_write(self, error: OSError) -> bool:
        self._notice("write", f"Cannot save in {self.path}: {error.strerror}. The game goes on unsaved.")
        return False
