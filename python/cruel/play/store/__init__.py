"""What the game keeps between runs. The game's core knows only `Store` and the values that it gives."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cruel
from cruel.play.store import learning, results, saves, settings
from cruel.play.store.folder import Folder
from cruel.play.store.learning import Learning
from cruel.play.store.results import Result
from cruel.play.store.saves import Progress, Save, SaveFile, Step, fingerprint
from cruel.play.store.settings import CHOICES, Settings

__all__ = ["CHOICES", "Learning", "Progress", "Result", "Save", "Settings", "Step", "Store", "fingerprint"]


class Store:
    """No call fails. Trouble becomes a notice, and what a full disk refused is written once it can be."""

    def __init__(self, path: Path | None = None) -> None:
        self._folder = Folder(path)
        self._unstored: dict[str, Any] = {}
        self.take_notices, self.catch_up = self._folder.take_notices, self._folder.catch_up
        self.tidy = self._folder.tidy

    def settings(self) -> Settings:
        return settings.load_settings(self._folder)

    def change_settings(self, **changes: Any) -> None:
        self._unstored |= changes
        self._folder.insist(self._store_settings)

    def saves(self, start: cruel.Position | None = None) -> Iterator[Save]:
        return saves.saves(self._folder, start)

    def open_save(self, game: cruel.Game, progress: Progress) -> SaveFile:
        return SaveFile(self._folder, game, progress)

    def close_save(self, file: SaveFile) -> None:
        self._folder.insist(file.close)

    def discard(self, save: Save) -> None:
        saves.discard(self._folder, save)

    def results(self) -> list[Result]:
        return results.load_results(self._folder)

    def add_result(self, game_id: str, result: Result) -> None:
        self._folder.insist(partial(results.store_result, self._folder, game_id, result))

    def learning(self) -> Learning:
        return learning.load_learning(self._folder)

    def learn(self, change: Callable[[Learning], object]) -> None:
        self._folder.insist(partial(learning.change_learning, self._folder, change))

    def _store_settings(self) -> bool:
        if self._unstored and settings.store_settings(self._folder, **self._unstored):
            self._unstored = {}
        return not self._unstored
