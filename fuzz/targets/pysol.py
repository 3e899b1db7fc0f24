"""Any bytes after the opening of a PySolFC save. What is read must survive our own saved form."""

import pickle
import sys

import atheris

with atheris.instrument_imports(include=["cruel", "pickletools"]):
    import cruel
    import cruel._game.pysol

OPENING = pickle.dumps("PySolFC", 5)


def check(data: bytes) -> None:
    try:
        game = cruel.Game.parse(OPENING + data[len(OPENING) :])
    except cruel.FormatError:
        return
    assert cruel.Game.from_dict(game.to_dict()) == game


atheris.Setup(sys.argv, check)
atheris.Fuzz()
