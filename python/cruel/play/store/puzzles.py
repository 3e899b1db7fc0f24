"""The puzzles that come back: the player's own mistakes, and other puzzles that they have failed."""

import datetime
import time
import zlib
from typing import Annotated

import msgspec
from msgspec.structs import replace

import cruel
from cruel import Position
from cruel.play.store.documents import Documents
from cruel.play.store.folder import Folder
from cruel.play.store.formats import Count, Format, GameId, Seconds

_FORMAT = Format("cruel-puzzle", version=1)
_SUBFOLDER = "puzzles"
#: How many days a puzzle waits after its first failure, after its second, and so on. The last wait repeats.
_DAYS_TO_WAIT = (1, 3, 7, 14, 30)


class Mistake(msgspec.Struct, frozen=True):
    """The move that lost one of the player's games."""

    game_id: GameId
    #: The deal's name, or None for a game that began from a layout.
    deal: Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9:]{1,40}\Z")] | None
    move: str
    #: The habit's name, or None if none fits or the move was the method's own.
    habit: str | None


class KeptPuzzle(msgspec.Struct, frozen=True):
    #: The cards of each pile, from its buried card to its free one.
    piles: tuple[tuple[str, ...], ...]
    rules: str
    redeals_left: Count | None
    #: The Unix time at which it was first kept.
    when: Seconds
    #: The day from which it is set again. It is None once the puzzle is solved.
    due: datetime.date | None
    failures: Count = 0
    #: None for a puzzle that does not come from one of the player's games.
    mistake: Mistake | None = None

    @classmethod
    def new(cls, position: Position, mistake: Mistake | None = None) -> "KeptPuzzle":
        """A puzzle that is due at once."""
        return cls(
            piles=cls.piles_of(position),
            rules=str(position.rules),
            redeals_left=position.redeals_left,
            when=time.time(),
            due=datetime.date.today(),
            mistake=mistake,
        )

    @staticmethod
    def piles_of(position: Position) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(map(str, pile)) for pile in position.piles)

    @property
    def position(self) -> Position:
        return Position.from_piles(self.piles, self.rules, redeals_left=self.redeals_left)

    @property
    def name(self) -> str:
        """The name of its file. A mistake that is found twice in one game has one name, and is kept once."""
        source = self.mistake.game_id if self.mistake else "deal"
        checksum = zlib.crc32(f"{self.position} {self.rules} {self.redeals_left}".encode())
        return f"{source}-{checksum:08x}.json"

    @property
    def is_due(self) -> bool:
        return self.due is not None and self.due <= datetime.date.today()

    def solved(self) -> "KeptPuzzle":
        return replace(self, due=None)

    def failed(self) -> "KeptPuzzle":
        days = _DAYS_TO_WAIT[min(self.failures, len(_DAYS_TO_WAIT) - 1)]
        return replace(self, failures=self.failures + 1, due=datetime.date.today() + datetime.timedelta(days))


class KeptPuzzles:
    def __init__(self, folder: Folder) -> None:
        self._path = folder.path / _SUBFOLDER
        self._documents = Documents(folder, _FORMAT, _read_puzzle)

    @property
    def are_all_written(self) -> bool:
        return not self._documents.owed_paths

    def all(self) -> list[KeptPuzzle]:
        """Every puzzle, the latest first."""
        puzzles = self._documents.read_all(_SUBFOLDER, KeptPuzzle).values()
        return sorted(puzzles, key=lambda puzzle: puzzle.when, reverse=True)

    def add(self, puzzle: KeptPuzzle) -> None:
        """Keeps a puzzle, unless it is kept already."""
        self._documents.change(self._path / puzzle.name, lambda stored: stored or puzzle)

    def update(self, puzzle: KeptPuzzle) -> None:
        self._documents.change(self._path / puzzle.name, lambda stored: puzzle)

    def catch_up(self) -> None:
        self._documents.catch_up()


def _read_puzzle(document: object) -> KeptPuzzle:
    puzzle = _FORMAT.read(document, KeptPuzzle)
    # These raise if the position or the move is not valid.
    position = puzzle.position
    if puzzle.mistake:
        position.play(cruel.Move(puzzle.mistake.move))
    return puzzle
