"""Reads the TARGET and MOVES arguments. Each can be text, the name of a file, or "-" for standard input."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import cruel
from cruel._support.files import MAX_FILE_BYTES, read_limited, read_saved_json
from cruel._support.notes import collecting_notes
from cruel.cli._notes import NOTE_ON_TAKING_BACK, is_pysol_deal, names_pysol, notes_on_target
from cruel.cli._output import note

#: These bytes can come before the "{" of a JSON file: white space and byte order marks, in any encoding.
_BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
#: A note depends only on how the target begins, so only this much of a file is looked at for one.
_BYTES_FOR_NOTES = 100

# This matches a name with an extension, such as "my game.json".
_NAME_WITH_EXTENSION = r"(?i).*\.[a-z]\w{0,4}"
# This matches a single word or a path, such as "saves/monday".
_WORD_OR_PATH = r"""(?ix)
    (?! [tjqka][cdhs]\b | py\w*: | ms\d )  # It does not begin like a card or a deal: "KS", "pysol:", "ms24".
    [a-z_~./\\]                            # It begins as a path can, and not with a digit.
    (?= .*[a-z]{2} )                       # Two letters stand together somewhere after that.
    [\w~.:/\\-]++                          # It holds no space.
"""


class Reading(NamedTuple):
    """What was read from the TARGET argument."""

    game: cruel.Game
    #: What the user should know about how it was read.
    notes: list[str]
    #: Whether it is one of PySolFC's saves or game numbers.
    is_from_pysol: bool

    def note_if_lost(self, verdict: cruel.Verdict) -> None:
        """Prints a note on standard error if this is a loss that may not hold in PySolFC."""
        if self.is_from_pysol and verdict is cruel.Verdict.UNWINNABLE:
            note(NOTE_ON_TAKING_BACK)


def read_target(target: str, rules: str | None) -> Reading:
    """Reads TARGET as standard input, a deal, a file or a layout, in that order of preference.

    A saved game keeps its moves. Any note on the target is printed on standard error.
    """
    with collecting_notes() as notes:
        if _is_file_or_stdin(target) and not _is_deal(target):
            with _opened_as_bytes(target) as data:
                game = cruel.Game.parse(data, rules)
            text = _beginning(data)
        else:
            with _suspecting_a_missing_file(target, expected="a deal or a layout"):
                game = cruel.Game.parse(target, rules)
            text = target
    notes += notes_on_target(text, game)
    note(*notes)
    return Reading(game, notes, is_from_pysol=names_pysol(text) or is_pysol_deal(game))


def read_moves(moves: str) -> list[cruel.Move]:
    """Reads MOVES as standard input, a file or text, in that order of preference.

    It may hold a list of moves, a saved game, or the JSON that a command printed.
    """
    if _is_file_or_stdin(moves):
        with _opened_as_bytes(moves) as data:
            if _is_pysol_save(data):
                with collecting_notes() as notes:
                    game = cruel.Game.parse(data)
                note(*notes)
                return list(game.moves)
            if data.lstrip(_BEFORE_JSON).startswith(b"{"):
                return _moves_in_json(data)
            return cruel.parse_moves(data)
    with _suspecting_a_missing_file(moves, expected="a list of moves"):
        if moves.lstrip().startswith("{"):
            return _moves_in_json(moves)
        return cruel.parse_moves(moves)


def read_target_and_play(target: str, moves: str | None, rules: str | None) -> Reading:
    """Reads TARGET, and plays any MOVES from the position that it has reached."""
    if target == "-" and moves == "-":
        raise cruel.CruelError("TARGET and MOVES cannot both come from standard input")
    reading = read_target(target, rules)
    if moves is None:
        return reading
    for number, move in enumerate(read_moves(moves), 1):
        try:
            reading.game.play(move)
        except cruel.IllegalMoveError as error:
            raise cruel.IllegalMoveError(f"move {number}, {move}: {error}") from None
    return reading


@contextmanager
def opened_as_text(source: str, max_bytes: int) -> Iterator[str]:
    """Gives the text of a file or of standard input, and puts its name before any error in the block."""
    with _opened_as_bytes(source, max_bytes) as data:
        # `json.detect_encoding` tells UTF-8, UTF-16 and UTF-32 apart, even in text that is not JSON.
        yield data.decode(json.detect_encoding(data), errors="replace")


@contextmanager
def _opened_as_bytes(source: str, max_bytes: int = MAX_FILE_BYTES) -> Iterator[bytes]:
    """Gives the bytes of a file or of standard input, and puts its name before any error in the block."""
    if source == "-":
        name = "standard input"
        data = _read_stdin(max_bytes)
    else:
        name = source
        data = read_limited(source, max_bytes)
    try:
        yield data
    except cruel.CruelError as error:
        error.args = (f"{name}: {error}",)
        raise


def _read_stdin(max_bytes: int) -> bytes:
    data = sys.stdin.buffer.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise cruel.CruelError(f"standard input is longer than the limit of {max_bytes // 2**20} MiB")
    return data


def _beginning(data: bytes) -> str:
    """The first bytes of a file as text, without any that are not UTF-8."""
    return data[:_BYTES_FOR_NOTES].decode(errors="ignore")


def _is_pysol_save(data: bytes) -> bool:
    # A list of moves may name PySolFC in its title. Unlike a save, such a text has no zero bytes.
    return names_pysol(_beginning(data)) and b"\0" in data


def _is_deal(argument: str) -> bool:
    try:
        cruel.deal(argument)
    except cruel.NotationError:
        return False
    return True


def _is_file_or_stdin(argument: str) -> bool:
    # A layout can be too long for a file's name. `Path.exists` would then raise, where this returns False.
    return argument == "-" or os.path.exists(argument)  # noqa: PTH110


@contextmanager
def _suspecting_a_missing_file(argument: str, expected: str) -> Iterator[None]:
    """If the block cannot parse `argument` and it looks like a file's name, reports a missing file."""
    try:
        yield
    except cruel.NotationError:
        if re.fullmatch(_NAME_WITH_EXTENSION, argument) or re.fullmatch(_WORD_OR_PATH, argument):
            raise cruel.NotationError(f"there is no file {argument!r}, and it is not {expected}") from None
        raise


def _moves_in_json(text: str | bytes) -> list[cruel.Move]:
    """The moves of a saved game, or those in the JSON that a command such as `solve --json` printed."""
    data = read_saved_json(text)
    is_saved_game = "version" in data
    if is_saved_game:
        return list(cruel.Game.from_dict(data).moves)
    moves = data.get("moves")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise cruel.FormatError('this JSON has no list of "moves"')
    return [cruel.Move(move) for move in moves]
