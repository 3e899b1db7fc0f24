"""Writes results, warnings and JSON, and shows positions in a form that can be read back as a TARGET."""

import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import zip_longest

import cruel
from cruel._support.plural import counted
from cruel.cli._windows_pipe import translate_closed_pipe


def prepare_streams() -> None:
    """Makes the standard streams safe to use.

    A stream that was closed is replaced by the null device. A character that the output's encoding lacks is
    written as an escape, and does not raise. A closed pipe raises `BrokenPipeError` on every system.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if sys.platform == "win32":
        translate_closed_pipe()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """The text with its control characters escaped, so that a terminal shows them and does not obey them."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    is_space = unicodedata.category(character) == "Zs"
    if character.isprintable() or is_space:
        return character
    return character.encode("unicode_escape").decode()


def say(*lines: str) -> None:
    """Prints results on standard output, each argument on its own line."""
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def warn(*lines: str) -> None:
    """Prints on standard error, each argument on its own line. A failure to write there is ignored."""
    with suppress(OSError):
        sys.stderr.write("".join(f"{printable(line)}\n" for line in lines))
        sys.stderr.flush()


def note(*notes: str) -> None:
    """Prints on standard error what the user should know, though nothing has gone wrong."""
    warn(*(f"Note: {text}" for text in notes))


def say_json(data: Mapping[str, object]) -> None:
    """Prints a result on standard output, as one line of JSON."""
    say(json.dumps(data))


def as_strings(values: Iterable[cruel.Card | cruel.Move | cruel.Position]) -> list[str]:
    """The notation of each card, move or position."""
    return [str(value) for value in values]


def moves_text(moves: Iterable[cruel.Move]) -> str:
    """The moves on one line, as in "5S-6S 2H-F R"."""
    return " ".join(as_strings(moves))


def position_data(game: cruel.Game) -> dict[str, object]:
    """The keys that every command's JSON has, which describe the position that the game has reached."""
    position = game.position
    return {
        "deal": game.deal,
        "layout": str(position),
        "rules": str(position.rules),
        "redeals_left": position.redeals_left,
    }


def cause_data(cause: cruel.Cause | None) -> dict[str, object] | None:
    """The reason for a verdict as data. A win has none."""
    if cause is None:
        return None
    return {"kind": cause.kind, "cards": as_strings(cause.cards), "number": cause.number}


def position_lines(game: cruel.Game, *, table: bool = False) -> list[str]:
    """The position that the game has reached, as lines that can be read back as a TARGET.

    With `table`, the piles are also drawn as columns. Lines that are only for people are "#" comments.
    """
    position = game.position
    title = "Position" if game.deal is None else f"Deal {game.deal}"
    if game.moves:
        title += f" after {counted(len(game.moves), 'move')}"
    lines = [f"# {title}"]
    if table:
        lines += _piles_as_columns(position)
        lines.append(f"foundations: {' '.join(as_strings(position.foundations))}")
    if position.rules != cruel.Rules():
        lines.append(f"rules: {position.rules}")
    if position.redeals_left != position.rules.max_redeals:
        lines.append(f"redeals left: {position.redeals_left}")
    lines.append(str(position))
    return lines


def _piles_as_columns(position: cruel.Position) -> list[str]:
    """Comment lines that show each pile under its number, with "-" for an empty pile."""
    columns = []
    for number, pile in enumerate(position.piles, 1):
        cards = as_strings(pile) if pile else ["-"]
        columns.append([str(number), *cards])
    rows = zip_longest(*columns, fillvalue="")
    return ["#" + "".join(f"{cell:>4}" for cell in row).rstrip() for row in rows]
