"""Writing to the terminal: results, warnings, JSON, and positions that paste back."""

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


def prepare_streams() -> None:
    """Stand in for any standard stream that is closed, and let none fail over a character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a terminal shows them and obeys none."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def say(*lines: str) -> None:
    """Print results, one argument to a line."""
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def warn(*lines: str) -> None:
    """Print on standard error, one argument to a line."""
    with suppress(OSError):
        sys.stderr.write("".join(f"{printable(line)}\n" for line in lines))
        sys.stderr.flush()


def say_json(data: Mapping[str, object]) -> None:
    say(json.dumps(data))


def move_line(moves: Iterable[cruel.Move]) -> str:
    return " ".join(map(str, moves))


def position_data(game: cruel.Game) -> dict[str, object]:
    """What every command's JSON says of the position that a game has reached."""
    position = game.position
    return {
        "deal": game.deal,
        "layout": str(position),
        "rules": str(position.rules),
        "redeals_left": position.redeals_left,
    }


def position_lines(game: cruel.Game, *, table: bool = False) -> list[str]:
    """The position that a game has reached, as text that reads back. The `table` is drawn in comments."""
    position, played = game.position, len(game.moves)
    title = "Position" if game.deal is None else f"Deal {game.deal}"
    lines = [f"# {title} after {counted(played, 'move')}" if played else f"# {title}"]
    if table:
        rows = [range(1, 13), *zip_longest(*(pile or ("-",) for pile in position.piles), fillvalue="")]
        lines += ["#" + "".join(f"{cell!s:>4}" for cell in row).rstrip() for row in rows]
        lines.append(f"foundations: {' '.join(map(str, position.foundations))}")
    if position.rules != cruel.Rules():
        lines.append(f"rules: {position.rules}")
    if position.redeals_left != position.rules.max_redeals:
        lines.append(f"redeals left: {position.redeals_left}")
    return [*lines, str(position)]
