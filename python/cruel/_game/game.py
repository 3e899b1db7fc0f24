"""A game in progress: a start, the moves played, and those undone."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from typing import Any, Self, SupportsIndex, TypeAlias

from cruel import _core
from cruel._core import CruelError, FormatError, Move, Position, Rules
from cruel._game import reading
from cruel._support.files import read_limited, read_saved_json, refuse_newer, write_atomically

# What play can start from: a deal's number, a deal's name such as "pysol:24", or a position.
Target: TypeAlias = SupportsIndex | str | Position

MAX_MOVES = 1_000_000
_TOO_LONG = f"a game holds at most {MAX_MOVES:,} moves"
_FORMAT = "cruel-game"
_VERSION = 1
# PySolFC's saves begin with a pickle of the program's name, in any of the binary protocols.
_PYSOL_SAVE = re.compile(
    rb"(?s)(\x80.(\x95.{8})?)?"  # The protocol's number and the frame's length may come first.
    rb"([\x8cU]\x07|X\x07\0\0\0)PySolFC"  # Then come an opcode for a string, its length and its text.
)


class Game:
    """A starting position and the moves played from it. Moves can be undone, and the game saved.

    `start` is a deal's number or name, or a `Position`. `rules` are the rules for a deal. Any `moves`
    are played at once, and may be given as one text. Two games are equal if they have the same deal
    name, start and moves, whatever `redo` would bring back.

    >>> game = Game(42, moves="2S-F 4H-5H")
    >>> game.undo()
    Move('4H-5H')
    """

    __module__ = "cruel"
    __slots__ = ("_deal", "_moves", "_played", "_positions")

    def __init__(
        self, start: Target, rules: Rules | str | None = None, *, moves: Iterable[Move | str] | str = ()
    ) -> None:
        self._positions = [_core.deal(start, rules)]
        self._deal = None if isinstance(start, Position) else _core.deal_name(start)
        self._moves: list[Move] = []
        # This many of the moves are played. The rest of both lists is what `redo` would bring back.
        self._played = 0
        if isinstance(moves, str):
            moves = _core.parse_moves(moves)
        for move in moves:
            try:
                # A subclass's own `play` may need attributes that it has not set yet.
                Game.play(self, move)
            except CruelError as error:
                error.args = (f"move {self._played + 1:,}: {error}",)
                raise

    @property
    def deal(self) -> str | None:
        """The deal's name, such as "42" or "pysol:24", or None if the game began from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def position(self) -> Position:
        """The current position."""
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
        """Play a move, given as a `Move` or its text, and return the new position.

        Moves that were undone can then no longer be redone. Raises `IllegalMoveError` if the rules
        forbid the move.
        """
        move = Move(move)
        played = self._played
        position = self._positions[played].play(move)
        if played >= MAX_MOVES:
            raise CruelError(_TOO_LONG)
        # These three lines make no call, so Ctrl-C cannot interrupt them and leave the game half changed.
        self._moves[played:] = [move]
        self._positions[played + 1 :] = [position]
        self._played = played + 1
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
        """Undo every move. The moves can still be redone."""
        self._played = 0

    def to_dict(self) -> dict[str, Any]:
        """Return the game and its undone moves as the plain data that `save` writes as JSON."""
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
        """Rebuild a game from the data that `to_dict` gave, and check every move.

        Unknown keys are ignored. Raises `FormatError` if the data is damaged or from a newer version.
        """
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
        moves = data["moves"] + data["undone"]
        if len(moves) > MAX_MOVES:
            raise ValueError(_TOO_LONG)
        start = Position.parse(data["layout"], Rules.parse(data["rules"]), redeals_left=data["redeals_left"])
        deal = data["deal"]
        if deal is not None and _core.deal(deal, start.rules) != start:
            raise ValueError(f"its layout is not that of deal {_core.deal_name(deal)}")
        return cls._create(start if deal is None else deal, start.rules, moves, played=len(data["moves"]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game and its undone moves to a JSON file, which is replaced whole or not at all."""
        write_atomically(path, json.dumps(self.to_dict()).encode() + b"\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file that `save` wrote, or one of PySolFC's saved games.

        Raises `FormatError` if the file is damaged or from a newer version.
        """
        content = read_limited(path)
        if _PYSOL_SAVE.match(content):
            return cls._from_pysol(content)
        return cls.from_dict(read_saved_json(content))

    @classmethod
    def parse(cls, text: str | bytes, rules: Rules | str | None = None) -> Self:
        """Read a game from text, or from the bytes of a file.

        The text may be a deal's name, a layout, a command's `--json` output or a saved game, and the
        bytes may also be a PySolFC save. `rules` replace those of a deal or a layout, but a saved
        game refuses any rules other than its own. Gives a `ReadingWarning` if there is room for doubt.

        >>> Game.parse("pysol:24").deal
        'pysol:24'
        """
        if isinstance(text, bytes) and _PYSOL_SAVE.match(text):
            saved_game = cls._from_pysol(text)
        else:
            text = _core.decode_text(text)
            if (name := reading.deal_named_in(text)) is not None:
                return cls._create(name, rules)
            data = reading.json_object_in(text)
            if data is None or not reading.is_saved_game(data):
                start = reading.read_start(text, data, rules)
                return cls._create(start.deal or start.position, start.position.rules)
            saved_game = cls.from_dict(data)
        _core.deal(saved_game.start, rules)  # This refuses rules other than the game's own.
        return saved_game

    @classmethod
    def _from_pysol(cls, content: bytes) -> Self:
        from cruel._game import pysol

        save = pysol.read(content)
        return cls._create(save.start, save.rules, save.moves, played=save.played)

    @classmethod
    def _create(
        cls,
        start: Target,
        rules: Rules | str | None = None,
        moves: Iterable[Move | str] = (),
        *,
        played: int = 0,
    ) -> Self:
        """Make a game in which the first `played` of the moves are played, and the rest are undone."""
        # A subclass's own `__init__` is not called, because it may take other arguments.
        game = cls.__new__(cls)
        Game.__init__(game, start, rules, moves=moves)
        game._played = played
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.deal, self.start, self.moves) == (other.deal, other.start, other.moves)

    def __reduce__(self) -> tuple[Any, ...]:
        # A `Game` has only slots, so any `__dict__` holds what a subclass added. None tells pickle there is
        # none.
        subclass_attributes = getattr(self, "__dict__", None) or None
        return type(self).from_dict, (self.to_dict(),), subclass_attributes

    def _repr_svg_(self) -> str:
        """Draw the current position in a notebook."""
        return self.position._repr_svg_()

    def __repr__(self) -> str:
        if self._deal is None:
            arguments = [repr(self.start)]
        else:
            arguments = [self._deal if self._deal.isdecimal() else repr(self._deal)]
            # The rules are shown only if they are not the ones that this deal has by default.
            if self.start != _core.deal(self._deal):
                arguments.append(f"rules='{self.start.rules}'")
        if self._played:
            arguments.append(f"moves='{' '.join(map(str, self.moves))}'")
        return f"Game({', '.join(arguments)})"


def position_of(target: Target | Game, rules: Rules | str | None) -> Position:
    """Return a deal's opening position, a game's current one, or a position as it is.

    A game or a position has its own rules, and any others are refused.
    """
    return _core.deal(target.position if isinstance(target, Game) else target, rules)
