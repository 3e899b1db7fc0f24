"""A game in progress: a start, the moves played, and those undone."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any, Self

from cruel import _core
from cruel._core import CruelError, FormatError, Move, Position, Rules
from cruel._deals import Target
from cruel._files import read_limited, refuse_newer, write_atomically

MAX_MOVES = 1_000_000
_FORMAT = "cruel-game"
_VERSION = 1


class Game:
    """A deal or a position with its history. `moves`, if given, are played at once."""

    __module__ = "cruel"
    __slots__ = ("_deal", "_moves", "_played", "_positions")

    def __init__(
        self, start: Target, rules: Rules | str | None = None, *, moves: Iterable[Move | str] | str = ()
    ) -> None:
        self._positions = [_core.deal(start, rules)]
        self._deal = None if isinstance(start, Position) else _core.deal_name(start)
        # Both lists run on past `_played` with what `redo` would bring back.
        self._moves: list[Move] = []
        self._played = 0
        for move in _core.parse_moves(moves) if isinstance(moves, str) else moves:
            self.play(move)

    @property
    def deal(self) -> str | None:
        """The deal's name, such as "42" or "pysol:24"; None for a game begun from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def position(self) -> Position:
        """The position now."""
        return self._positions[self._played]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(self._positions[: self._played + 1])

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played, without those undone."""
        return tuple(self._moves[: self._played])

    def play(self, move: Move | str) -> Position:
        """Play a move and return the new position. What was undone can no longer be redone."""
        move = Move(move)
        position = self.position.play(move)
        if self._played >= MAX_MOVES:
            raise CruelError(f"a game holds at most {MAX_MOVES:,} moves")
        self._moves[self._played :] = [move]
        self._played += 1
        self._positions[self._played :] = [position]
        return position

    def undo(self) -> Move | None:
        """Take back the last move and return it, or None if there is none."""
        if not self._played:
            return None
        self._played -= 1
        return self._moves[self._played]

    def redo(self) -> Move | None:
        """Play again the last move undone and return it, or None if there is none."""
        if self._played == len(self._moves):
            return None
        self._played += 1
        return self._moves[self._played - 1]

    def restart(self) -> None:
        """Undo every move."""
        self._played = 0

    def to_dict(self) -> dict[str, Any]:
        """The whole game as the JSON-ready data that `save` writes."""
        moves = [str(move) for move in self._moves]
        return {
            "format": _FORMAT,
            "version": _VERSION,
            "deal": self._deal,
            "rules": str(self.start.rules),
            "layout": str(self.start),
            "redeals_left": self.start.redeals_left,
            "moves": moves[: self._played],
            "undone": moves[self._played :],
        }

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Rebuild a game from `to_dict`, checking every move. Keys that it does not know are ignored."""
        if not isinstance(data, dict) or data.get("format") != _FORMAT:
            raise FormatError("this is not a saved game")
        refuse_newer("this saved game", data.get("version"), _VERSION)
        try:
            return cls._rebuild(data)
        except KeyError as error:
            raise FormatError(f"this saved game is damaged: it has no {error}") from None
        except (TypeError, ValueError) as error:
            raise FormatError(f"this saved game is damaged: {error}") from None

    @classmethod
    def _rebuild(cls, data: dict[str, Any]) -> Self:
        if type(data["version"]) is not int or data["version"] != _VERSION:
            raise ValueError("its version is not one that was ever written")
        if not isinstance(data["moves"], list) or not isinstance(data["undone"], list):
            raise ValueError("its moves are not a list")
        start = Position.parse(data["layout"], Rules.parse(data["rules"]), redeals_left=data["redeals_left"])
        game = cls(start if data["deal"] is None else data["deal"], start.rules)
        if game.start != start:
            raise ValueError(f"its layout is not that of deal {game.deal}")
        for move in data["moves"] + data["undone"]:
            game.play(move)
        game._played = len(data["moves"])
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, with what can be redone, as JSON. The file is replaced whole or not at all."""
        write_atomically(path, json.dumps(self.to_dict()).encode() + b"\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a saved game. One that is damaged or too new raises `FormatError`."""
        content = read_limited(path)
        try:
            data = json.loads(content)
        except (ValueError, RecursionError) as error:
            raise FormatError(f"this is not a saved game, or it is damaged: {error}") from None
        return cls.from_dict(data)

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        start = repr(self.start) if self._deal is None else f"{self._deal!r}, rules='{self.start.rules}'"
        moves = " ".join(map(str, self.moves))
        return f"Game({start}, moves={moves!r})" if moves else f"Game({start})"
