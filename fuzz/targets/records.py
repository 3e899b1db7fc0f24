"""Values of any shape where a pickle holds a game or a record: `Game.from_dict` and `load_record`."""

import dataclasses
import pickle
import sys

import atheris

with atheris.instrument_imports(include=["cruel"]):
    import cruel
    from cruel._records import load_record

GAME = cruel.Game(42, "perseverance", moves="2C-F R").to_dict()
KNOWN = [None, True, 1, 2, 2**64, float("nan"), "", "pysol:24", "KS", "R", *GAME.values(), *cruel.Verdict]


def anything(data: atheris.FuzzedDataProvider, depth: int = 0) -> object:
    match data.ConsumeIntInRange(0, 6 if depth < 2 else 4):
        case 0:
            return data.ConsumeInt(2)
        case 1:
            return data.ConsumeUnicode(data.ConsumeIntInRange(0, 12))
        case 2:
            return data.ConsumeBytes(3)
        case 5:
            return [anything(data, depth + 1) for _ in range(data.ConsumeIntInRange(0, 3))]
        case 6:
            return {data.ConsumeUnicode(3): anything(data, depth + 1)}
    return data.PickValueInList(KNOWN)


def mostly(data: atheris.FuzzedDataProvider, usual: object) -> object:
    return usual if data.ConsumeIntInRange(0, 3) else anything(data)


def check(raw: bytes) -> None:
    data = atheris.FuzzedDataProvider(raw)
    name = data.PickValueInList(cruel.__all__)
    kind = getattr(cruel, name)
    names = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    try:
        if data.ConsumeBool():
            value = cruel.Game.from_dict({key: mostly(data, GAME[key]) for key in GAME})
        else:
            fields = {field: anything(data) for field in names}
            value = load_record(mostly(data, 1), mostly(data, name), mostly(data, fields))
    except cruel.FormatError:
        return
    assert repr(pickle.loads(pickle.dumps(value)).__reduce__()[1]) == repr(value.__reduce__()[1])


atheris.Setup(sys.argv, check)
atheris.Fuzz()
