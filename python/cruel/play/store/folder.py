"""The player's folder of JSON files. Trouble with it becomes a notice, and never stops the game."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from cruel._support.files import clear_drafts, read_limited, write_atomically
from cruel.play.store.formats import NewerError

_T = TypeVar("_T")
# A notice quotes at most this many characters of the error that showed a file to be damaged.
_LONGEST_CAUSE = 200


class Folder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _usual_path()).absolute()
        self._untold_notices: dict[Path, str] = {}
        self._noticed_paths: set[Path] = set()
        #: These files could not be read or set aside. Writing over one would destroy what it holds.
        self._protected: set[Path] = set()

    def list_documents(self, subfolder: str) -> list[Path]:
        try:
            return [path for path in (self.path / subfolder).iterdir() if path.suffix == ".json"]
        except OSError:
            return []

    def read(self, path: Path, parse: Callable[[object], _T]) -> _T | None:
        """What `parse` makes of a JSON file, or None if the file is missing or cannot be used.

        A damaged file is set aside. A file that is unreadable, or from a later release, is left alone.
        """
        self._protected.discard(path)
        try:
            return parse(json.loads(read_limited(path)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (NewerError, OSError) as error:
            self._protected.add(path)
            cause = error.strerror if isinstance(error, OSError) else error
            self._notice(path, f"{path} is left untouched and unused: {cause}.")
        except (ValueError, RecursionError) as error:
            self.set_aside(path, str(error))
        return None

    def set_aside(self, path: Path, cause: str) -> None:
        """Renames a damaged file, so that the game can go on and the player can still inspect it."""
        cause = cause[:_LONGEST_CAUSE]
        aside = path.with_name(f"{path.name}.{os.urandom(3).hex()}.damaged")
        try:
            path.rename(aside)
            self._notice(aside, f"A damaged file was set aside as {aside} ({cause}).")
        except OSError:
            self._protected.add(path)
            self._notice(path, f"{path} is damaged, and is left untouched ({cause}).")

    def write(self, path: Path, document: dict[str, Any]) -> bool:
        """Replaces a file whole, and says whether that worked."""
        if path in self._protected:
            return False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, json.dumps(document).encode() + b"\n")
        except OSError as error:
            self._notice_failed_write(error)
            return False
        return True

    def append(self, path: Path, line: object) -> bool:
        """Adds one line of JSON to a file, and says whether that worked."""
        try:
            with path.open("ab") as file:
                file.write(json.dumps(line).encode() + b"\n")
        except OSError as error:
            self._notice_failed_write(error)
            return False
        return True

    def remove(self, *paths: Path) -> None:
        for path in paths:
            with suppress(OSError):
                path.unlink()

    def clear_drafts(self) -> None:
        clear_drafts(self.path)
        for subfolder in ("games", "results", "lines", "puzzles"):
            clear_drafts(self.path / subfolder)

    def take_notices(self) -> list[str]:
        notices = list(self._untold_notices.values())
        self._untold_notices = {}
        return notices

    def take_over_notices(self, other: "Folder") -> None:
        """Adds the notices of another `Folder` for the same path, except those that this one has had."""
        for path, text in other._untold_notices.items():
            self._notice(path, text)

    def _notice_failed_write(self, error: OSError) -> None:
        self._notice(self.path, f"Cannot save in {self.path}: {error.strerror}. The game goes on unsaved.")

    def _notice(self, path: Path, text: str) -> None:
        """Keeps `text` for the player, unless there has already been a notice about this path."""
        if path not in self._noticed_paths:
            self._noticed_paths.add(path)
            self._untold_notices[path] = _printable(text)


def _printable(text: str) -> str:
    """Spells out control characters. A terminal would obey any in the paths and text that notices quote."""
    return "".join(letter if letter.isprintable() else ascii(letter).strip("'") for letter in text)


def _usual_path() -> Path:
    if home := os.environ.get("CRUEL_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    from platformdirs import user_data_path

    return user_data_path("cruel", appauthor=False)
