"""Finds what a TARGET or MOVES argument names, and reads it."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import cruel
from cruel._support.files import MAX_FILE_BYTES, read_limited
from cruel.cli._output import warn

# Text of this shape is refused as a missing file, rather than as a bad layout.
_LIKE_A_FILE = re.compile(
    r"(?i).*\.[a-z]\w{0,4}|(?![tjqka][cdhs]\b|py\w*:|ms\d)[a-z_~./\\](?=.*[a-z]{2})[\w~.:/\\-]++"
)
# Spaces and byte order marks, in any encoding; and how a save of PySolFC's begins.
_BEFORE_JSON, _PICKLE = b" \t\r\n\0\xef\xbb\xbf\xfe\xff", b"\x80"


def read_target(target: str, rules: str | None) -> cruel.Game:
    """Standard input, a deal, a file or a layout, tried in that order. A saved game keeps its history."""
    if _names_a_source(target) and not _is_deal(target):
        with _bytes_of(target) as data:
            game, target = cruel.Game.parse(data, rules), data[:100].decode(errors="ignore")
    else:
        with _unless_missing_file(target, "a deal or a layout"):
            game = cruel.Game.parse(target, rules)
    warn(*notes_on(target, game))
    return game


def notes_on(text: str, game: cruel.Game) -> list[str]:
    """What a player of PySolFC more likely meant, unless `text` is a saved game."""
    if text.lstrip().startswith("{") or "PySolFC" in text:
        return []
    rules = game.start.rules
    if (game.deal or "").startswith("pysol:") and rules.redeal != "top_down":
        name = "pysol_relaxed" if rules.max_redeals is None else "pysol_perseverance"
        return [
            f"Note: PySolFC redeals top_down, and these rules redeal {rules.redeal}. "
            f"For its game, use --rules {name if rules.runs else 'pysol'}."
        ]
    if re.fullmatch(r"#?[0-9]{20}", text.strip()):
        return [
            f"Note: this is our deal {game.deal}. For PySolFC's game of that number, use pysol:{game.deal}."
        ]
    return []


def read_moves(moves: str) -> list[cruel.Move]:
    """Standard input, a file or text, tried in that order."""
    if not _names_a_source(moves):
        with _unless_missing_file(moves, "a list of moves"):
            return _moves_in(moves) if moves.lstrip().startswith("{") else cruel.parse_moves(moves)
    with _bytes_of(moves) as data:
        if data.startswith(_PICKLE):
            return list(cruel.Game.parse(data).moves)
        return _moves_in(data) if data.lstrip(_BEFORE_JSON).startswith(b"{") else cruel.parse_moves(data)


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


def _is_deal(argument: str) -> bool:
    with suppress(cruel.NotationError):
        return bool(cruel.deal(argument))
    return False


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
def content(source: str, most_bytes: int) -> Iterator[str]:
    """The text of a file or of standard input."""
    with _bytes_of(source, most_bytes) as data:
        yield data.decode(json.detect_encoding(data), "replace")


@contextmanager
def _bytes_of(source: str, most_bytes: int = MAX_FILE_BYTES) -> Iterator[bytes]:
    """Any complaint about what is in them is given the source's name."""
    data = _read_stdin(most_bytes) if source == "-" else read_limited(source, most_bytes)
    try:
        yield data
    except cruel.CruelError as error:
        error.args = (f"{'standard input' if source == '-' else source}: {error}",)
        raise


def _read_stdin(most_bytes: int) -> bytes:
    data = sys.stdin.buffer.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise cruel.CruelError(f"standard input is longer than the limit of {most_bytes // 2**20} MiB")
    return data


def _moves_in(text: str | bytes) -> list[cruel.Move]:
    """Those of a saved game, or of a command's JSON."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise cruel.FormatError(f"this is not a saved game, or it is damaged: {error}") from None
    if "version" in data:
        return list(cruel.Game.from_dict(data).moves)
    moves = data.get("moves")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise cruel.FormatError('this JSON has no list of "moves"')
    return [cruel.Move(move) for move in moves]
