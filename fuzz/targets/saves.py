"""Any bytes as a saved game, through `Game.load` and through the commands' reader of files."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cruel", "json"]):
    import cruel
    from cruel.cli._inputs import read_moves, read_target


def check(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    with suppress(cruel.CruelError):
        read_moves(str(path))
    for read in (cruel.Game.load, lambda path: read_target(str(path), None)):
        try:
            game = read(path)
        except cruel.CruelError:
            continue
        assert cruel.Game.from_dict(game.to_dict()) == game


with tempfile.TemporaryDirectory() as folder:
    atheris.Setup(sys.argv, lambda data: check(Path(folder, "game.json"), data))
    atheris.Fuzz()
