"""Finds what a TARGET or MOVES argument names, and reads it."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import cruel
from cruel._core import decode_text
from cruel._files import MAX_FILE_BYTES, read_limited

# Text of these shapes is refused as a bad deal or a missing file, rather than as a bad layout.
_LIKE_A_DEAL = re.compile(r"(?i)\s*+(#?py\w*+\s*+:.*+|#?ms\d++|#?[-+]?\d[\d ,._']*+(e\d++)?)\s*+")
_LIKE_A_FILE = re.compile(r"(?i).*\.[a-z]\w{0,4}|(?![tjqka][cdhs]\b)[a-z_~./\\](?=.*[a-z]{2})[\w~.:/\\-]++")


def read_target(target: str, rules: str | None) -> cruel.Game:
    """Standard input, a deal, a file or a layout, tried in that order. A saved game keeps its history."""
    if target != "-":
        with suppress(cruel.NotationError):
            return cruel.Game(target, rules)
    if not _names_a_source(target):
        if _LIKE_A_DEAL.fullmatch(target):
            return cruel.Game(target, rules)
        with _unless_missing_file(target, "a deal or a layout"):
            return _game_in(target, rules)
    with content(target) as text:
        return read_text(text, rules)


def read_text(text: str, rules: str | None) -> cruel.Game:
    """A deal, a layout or a saved game, but never the name of a file."""
    return cruel.Game(text, rules) if _LIKE_A_DEAL.fullmatch(text) else _game_in(text, rules)


def read_moves(moves: str) -> list[cruel.Move]:
    """Standard input, a file or text, tried in that order."""
    if not _names_a_source(moves):
        with _unless_missing_file(moves, "a list of moves"):
            return _moves_in(moves)
    with content(moves) as text:
        return _moves_in(text)


def read_played(target: str, moves: str | None, rules: str | None) -> cruel.Game:
    """The game of `target`, with `moves` played after any that it holds."""
    if target == moves == "-":
        raise cruel.CruelError("TARGET and MOVES cannot both come from standard input")
    game = read_target(target, rules)
    for number, move in enumerate([] if moves is None else read_moves(moves), 1):
        try:
            game.play(move)
        except cruel.IllegalMoveError as error:
            raise cruel.IllegalMoveError(f"move {number}, {move}: {error}") from None
    return game


def _names_a_source(argument: str) -> bool:
    # Unlike Path.exists, this takes a name that is too long for a file as no file.
    return argument == "-" or os.path.exists(argument)  # noqa: PTH110


@contextmanager
def _unless_missing_file(argument: str, expected: str) -> Iterator[None]:
    try:
        yield
    except cruel.NotationError:
        if not _LIKE_A_FILE.fullmatch(argument):
            raise
        raise cruel.NotationError(f"there is no file {argument!r}, and it is not {expected}") from None


@contextmanager
def content(source: str, most_bytes: int = MAX_FILE_BYTES) -> Iterator[str]:
    """The text of a file or of standard input. Any complaint about it is given the source's name."""
    data = _read_stdin(most_bytes) if source == "-" else read_limited(source, most_bytes)
    try:
        yield data.decode() if data.isascii() and len(data) > MAX_FILE_BYTES else decode_text(data)
    except cruel.CruelError as error:
        raise type(error)(f"{'standard input' if source == '-' else source}: {error}") from None


def _read_stdin(most_bytes: int) -> bytes:
    data = sys.stdin.buffer.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise cruel.CruelError(f"standard input is longer than the limit of {most_bytes // 2**20} MiB")
    return data


def _json_in(text: str) -> dict[str, Any] | None:
    if not text.lstrip().startswith("{"):
        return None
    try:
        data: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise cruel.FormatError(f"this is not a saved game, or it is damaged: {error}") from None
    return data


def _game_in(text: str, rules: str | None) -> cruel.Game:
    data = _json_in(text)
    if data is None:
        return cruel.Game(cruel.Position.parse(text, rules))
    if "version" not in data and {"layout", "rules", "redeals_left"} <= data.keys():  # printed by --json
        left = "" if data["redeals_left"] is None else f"redeals left: {data['redeals_left']}"
        return cruel.Game(cruel.Position.parse(f"{data['layout']}\nrules: {data['rules']}\n{left}", rules))
    game = cruel.Game.from_dict(data)
    cruel.deal(game.start, rules)  # refuses other rules than the game's own
    return game


def _moves_in(text: str) -> list[cruel.Move]:
    data = _json_in(text)
    if data is None:
        return cruel.parse_moves(text)
    if "version" in data:
        return list(cruel.Game.from_dict(data).moves)
    moves = data.get("moves")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise cruel.FormatError('this JSON has no list of "moves"')
    return [cruel.Move(move) for move in moves]
