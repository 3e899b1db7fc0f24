"""Reads any bytes as a saved game, both with `Game.load` and as the commands read their files.

A game that is accepted must be the same after we save and load it.
"""

import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cruel", "json"]):
    import cruel
    from cruel.cli._inputs import read_moves, read_target


def check(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    with suppress(cruel.CruelError):
        read_moves(str(path))
    for read in (cruel.Game.load, partial(read_target, rules=None)):
        try:
            game = read(str(path))
        except cruel.CruelError:
            continue
        assert cruel.Game.from_dict(game.to_dict()) == game


with tempfile.TemporaryDirectory() as folder:
    atheris.Setup(sys.argv, partial(check, Path(folder, "game.json")))
    atheris.Fuzz()
