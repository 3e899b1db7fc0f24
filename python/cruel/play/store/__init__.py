"""What the game keeps between runs. The game's core knows only `Store` and the values that it gives."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cruel.play.store.documents import Documents
from cruel.play.store.folder import Folder
from cruel.play.store.learning import LEARNING_FORMAT, Learning, read_learning
from cruel.play.store.lines import PlayedLines, WaitingLines
from cruel.play.store.puzzles import KeptPuzzle, KeptPuzzles, Mistake
from cruel.play.store.results import Result, Results
from cruel.play.store.saves import Progress, Save, SaveFile, Saves, Step, fingerprint
from cruel.play.store.settings import CHOICES, SETTINGS_FORMAT, SWITCHES, Settings, read_settings

__all__ = [
    "CHOICES",
    "SWITCHES",
    "KeptPuzzle",
    "Learning",
    "Mistake",
    "PlayedLines",
    "Progress",
    "Result",
    "Save",
    "SaveFile",
    "Settings",
    "Step",
    "Store",
    "fingerprint",
]


class Store:
    """The player's settings, progress in lessons, results, saved games, and the puzzles made of mistakes.

    No call fails. Trouble with the disk becomes a notice for the player. A write that the disk refuses is
    "owed": it is kept in memory, every read sees it, and `catch_up` tries it again.

    A "window" is one running copy of the game. Several may use the same folder at once.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._folder = Folder(path)
        self._settings = Documents(self._folder, SETTINGS_FORMAT, read_settings)
        self._settings_path = self._folder.path / "settings.json"
        self._learning = Documents(self._folder, LEARNING_FORMAT, read_learning)
        self._learning_path = self._folder.path / "learning.json"
        self.results = Results(self._folder)
        self.saves = Saves(self._folder)
        self.lines = WaitingLines(self._folder)
        self.puzzles = KeptPuzzles(self._folder)

    @property
    def path(self) -> Path:
        return self._folder.path

    def settings(self) -> Settings:
        return self._settings.read(self._settings_path) or Settings()

    def change_settings(self, **changes: Any) -> None:
        self._settings.change(self._settings_path, lambda stored: replace(stored or Settings(), **changes))

    def learning(self) -> Learning:
        return self._learning.read(self._learning_path) or Learning()

    def change_learning(self, change: Callable[[Learning], Learning]) -> None:
        self._learning.change(self._learning_path, lambda stored: change(stored or Learning()))

    def catch_up(self) -> None:
        """Tries again every write that is owed, since a full disk may have been freed."""
        self.results.catch_up()
        self.saves.catch_up()
        self.lines.catch_up()
        self.puzzles.catch_up()
        self._settings.catch_up()
        self._learning.catch_up()

    def tidy(self) -> None:
        """Clears away the half-written files that killed windows left behind."""
        self._folder.clear_drafts()

    def take_notices(self) -> list[str]:
        """The troubles that the player has not yet been told of."""
        return self._folder.take_notices()

    def take_over_notices(self, other: "Store") -> None:
        """Makes the troubles of another store of the same folder this one's to tell."""
        self._folder.take_over_notices(other._folder)
