"""A game in progress: a start, the moves played, and those undone."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from typing import Any, Self

from cruel import _core
from cruel._bulk.deals import Target
from cruel._core import CruelError, FormatError, Move, Position, Rules
from cruel._support.files import read_limited, refuse_newer, write_atomically

MAX_MOVES = 1_000_000
_TOO_LONG = f"a game holds at most {MAX_MOVES:,} moves"
_FORMAT = "cruel-game"
_VERSION = 1
#: Text of this shape is refused as a bad deal, rather than as a bad layout.
_LIKE_A_DEAL = re.compile(r"(?i)\s*+(#?py\w*+\s*+:[^/\n]*+|#?ms\d++|#?[-+]?\d[\d ,._']*+(e\d++)?)\s*+")
# A pickle of the program's name, in any binary protocol.
_PYSOL_SAVE = re.compile(rb"(?s)(\x80.(\x95.{8})?)?([\x8cU]\x07|X\x07\0\0\0)PySolFC")


class Game:
    """A deal or a position with its history. `moves`, if given, are played at once.

    Games are equal if they have the same start and moves, whatever `redo` would bring back.
    """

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
            try:
                Game.play(self, move)
            except CruelError as error:
                error.args = (f"move {self._played + 1:,}: {error}",)
                raise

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
        played = self._played
        position = self._positions[played].play(move)
        if played >= MAX_MOVES:
            raise CruelError(_TOO_LONG)
        # No call comes between these lines, so Ctrl-C cannot part them.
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
        moves = data["moves"] + data["undone"]
        if len(moves) > MAX_MOVES:
            raise ValueError(_TOO_LONG)
        start = Position.parse(data["layout"], Rules.parse(data["rules"]), redeals_left=data["redeals_left"])
        deal = data["deal"]
        if deal is not None and _core.deal(deal, start.rules) != start:
            raise ValueError(f"its layout is not that of deal {_core.deal_name(deal)}")
        return cls._made(start if deal is None else deal, start.rules, moves, len(data["moves"]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, with what can be redone, as JSON. The file is replaced whole or not at all."""
        write_atomically(path, json.dumps(self.to_dict()).encode() + b"\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a saved game, ours or PySolFC's. One that is damaged or too new raises `FormatError`."""
        content = read_limited(path)
        return cls._from_pysol(content) if _is_pysol_save(content) else cls.from_dict(_json_in(content))

    @classmethod
    def parse(cls, text: str | bytes, rules: Rules | str | None = None) -> Self:
        """Read a deal's name, a layout or a saved game, ours or PySolFC's, from text or a file's bytes.

        `rules` win over those of a deal or a layout. A saved game refuses any but its own.
        """
        if isinstance(text, bytes) and _is_pysol_save(text):
            game = cls._from_pysol(text)
        elif not (text := _core.decode_text(text)).lstrip().startswith("{"):
            return cls._made(text if _LIKE_A_DEAL.fullmatch(text) else Position.parse(text, rules), rules)
        elif "version" in (data := _json_in(text)) or not {"layout", "rules", "redeals_left"} <= data.keys():
            game = cls.from_dict(data)
        else:  # as a command prints it with --json
            left = "" if data["redeals_left"] is None else f"redeals left: {data['redeals_left']}"
            return cls._made(Position.parse(f"{data['layout']}\nrules: {data['rules']}\n{left}", rules), None)
        _core.deal(game.start, rules)  # refuses other rules than the game's own
        return game

    @classmethod
    def _from_pysol(cls, content: bytes) -> Self:
        from cruel._game import pysol

        return cls._made(*pysol.read(content))

    @classmethod
    def _made(
        cls, start: Target, rules: Rules | str | None, moves: Iterable[Move | str] = (), played: int = 0
    ) -> Self:
        # A subclass may be made from other arguments.
        game = cls.__new__(cls)
        Game.__init__(game, start, rules, moves=moves)
        game._played = played
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.deal, self.start, self.moves) == (other.deal, other.start, other.moves)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_dict, (self.to_dict(),), getattr(self, "__dict__", None) or None

    def __repr__(self) -> str:
        if self._deal is None:
            arguments = [repr(self.start)]
        else:
            arguments = [self._deal if self._deal.isdecimal() else repr(self._deal)]
            if self.start != _core.deal(self._deal):
                arguments.append(f"rules='{self.start.rules}'")
        if self._played:
            arguments.append(f"moves='{' '.join(map(str, self.moves))}'")
        return f"Game({', '.join(arguments)})"


def _is_pysol_save(content: bytes) -> bool:
    return bool(_PYSOL_SAVE.match(content))


def _json_in(content: str | bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this is not a saved game, or it is damaged: {error}") from None
