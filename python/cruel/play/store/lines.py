"""Lines of play that wait to be searched for mistakes. A file is deleted once it has been searched."""

import os
import time
from pathlib import Path
from typing import Any

import msgspec

import cruel
from cruel.play.store.documents import Documents
from cruel.play.store.folder import Folder
from cruel.play.store.formats import Format, GameId
from cruel.play.store.saves import Save

_FORMAT = Format("cruel-lines", version=1)
_SUBFOLDER = "lines"


class PlayedLines(msgspec.Struct, frozen=True):
    """Some lines that the player has played in one game."""

    game_id: GameId
    #: The game before its first move, as a saved game.
    start: dict[str, Any]
    #: The moves of each line, as text.
    lines: tuple[str, ...]

    @classmethod
    def of(cls, game_id: str, game: cruel.Game, lines: tuple[str, ...]) -> "PlayedLines":
        return cls(game_id, game.to_dict() | {"moves": [], "undone": []}, lines)

    def games(self) -> list[cruel.Game]:
        """Each line as a game."""
        return [cruel.Game.from_dict(self.start | {"moves": line.split()}) for line in self.lines]


class WaitingLines:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._documents = Documents(folder, _FORMAT, _read_lines)
        #: How many files this window has added. A change shows that there is something new to search.
        self.added_count = 0

    def add(self, lines: PlayedLines) -> None:
        # The name begins with the time, so the files sort in the order in which they were added.
        name = f"{time.time_ns():016x}{os.urandom(2).hex()}.json"
        self._documents.change(self._folder.path / _SUBFOLDER / name, lambda stored: lines)
        self.added_count += 1

    def rescue(self, save: Save) -> None:
        """Adds the lines of a save, unless the window that closed it has added them already."""
        if save.may_hold_unsearched_lines:
            record = save.game.to_dict()
            own_line = " ".join(record["moves"] + record["undone"])
            self.add(PlayedLines.of(save.progress.id, save.game, (own_line, *save.progress.lines)))

    def paths_latest_first(self) -> list[Path]:
        return sorted({*self._folder.list_documents(_SUBFOLDER), *self._documents.owed_paths}, reverse=True)

    def read(self, path: Path) -> PlayedLines | None:
        return self._documents.read(path)

    def remove(self, path: Path) -> None:
        self._documents.remove(path)

    def catch_up(self) -> None:
        self._documents.catch_up()


def _read_lines(document: object) -> PlayedLines:
    lines = _FORMAT.read(document, PlayedLines)
    lines.games()  # This raises if the start or a move is not valid.
    return lines
