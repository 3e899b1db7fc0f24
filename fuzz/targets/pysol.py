"""Reads any bytes as a PySolFC save. A game that is accepted must be the same after we save and load it."""

import pickle
import sys

import atheris

with atheris.instrument_imports(include=["cruel", "pickletools"]):
    import cruel

    # The package would import this only when it is needed, which is too late for it to be instrumented.
    import cruel._game.pysol

#: A PySolFC save is recognised by these first bytes, so they replace the beginning of every input.
OPENING = pickle.dumps("PySolFC", protocol=5)


def check(data: bytes) -> None:
    try:
        game = cruel.Game.parse(OPENING + data[len(OPENING) :])
    except cruel.FormatError:
        return
    assert cruel.Game.from_dict(game.to_dict()) == game


atheris.Setup(sys.argv, check)
atheris.Fuzz()
