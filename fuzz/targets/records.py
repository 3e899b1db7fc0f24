"""Gives values of any shape to the two functions that rebuild our Python objects from a pickle.

`Game.from_dict` rebuilds a game, and `load_record` rebuilds a result such as a `Solution`. Each must either
raise `FormatError`, or return an object that is the same after it is pickled and loaded.
"""

import dataclasses
import pickle
import sys

import atheris

with atheris.instrument_imports(include=["cruel"]):
    import cruel
    from cruel._records import load_record

VALID_GAME = cruel.Game(42, "perseverance", moves="2C-F R").to_dict()
#: The fuzzer would seldom come upon these values by itself.
SPECIAL_VALUES = [None, True, 1, 2, 2**64, float("nan"), "", "pysol:24", "KS", "R"]
SPECIAL_VALUES += [*VALID_GAME.values(), *cruel.Verdict]
RECORD_VERSION = 1
#: Lists and dicts are nested at most this deep.
MAX_DEPTH = 2


def any_value(data: atheris.FuzzedDataProvider, depth: int = 0) -> object:
    """Makes a value of any type from the fuzzer's bytes."""
    # "special" is listed twice so that it is chosen twice as often.
    kinds = ["int", "str", "bytes", "special", "special"]
    if depth < MAX_DEPTH:
        kinds += ["list", "dict"]
    match data.PickValueInList(kinds):
        case "int":
            return data.ConsumeInt(2)
        case "str":
            return data.ConsumeUnicode(data.ConsumeIntInRange(0, 12))
        case "bytes":
            return data.ConsumeBytes(3)
        case "list":
            return [any_value(data, depth + 1) for _ in range(data.ConsumeIntInRange(0, 3))]
        case "dict":
            return {data.ConsumeUnicode(3): any_value(data, depth + 1)}
        case _:
            return data.PickValueInList(SPECIAL_VALUES)


def maybe_replaced(data: atheris.FuzzedDataProvider, valid: object) -> object:
    """Returns `valid` three times in four, and otherwise any value."""
    return any_value(data) if data.ConsumeIntInRange(0, 3) == 0 else valid


def load_any_game(data: atheris.FuzzedDataProvider) -> object:
    return cruel.Game.from_dict({key: maybe_replaced(data, value) for key, value in VALID_GAME.items()})


def load_any_record(data: atheris.FuzzedDataProvider) -> object:
    # A damaged pickle can name anything that the package exports, even if it is not a record.
    name = data.PickValueInList(cruel.__all__)
    exported = getattr(cruel, name)
    fields = {}
    if dataclasses.is_dataclass(exported):
        fields = {field.name: any_value(data) for field in dataclasses.fields(exported)}
    return load_record(
        maybe_replaced(data, RECORD_VERSION), maybe_replaced(data, name), maybe_replaced(data, fields)
    )


def pickled_contents(value: object) -> str:
    """What a pickle of the value holds. It is compared as text, because NaN is not equal to itself."""
    _loader, arguments, *_state = value.__reduce__()
    return repr(arguments)


def check(raw: bytes) -> None:
    data = atheris.FuzzedDataProvider(raw)
    try:
        value = load_any_game(data) if data.ConsumeBool() else load_any_record(data)
    except cruel.FormatError:
        return
    reloaded = pickle.loads(pickle.dumps(value))
    assert pickled_contents(reloaded) == pickled_contents(value)


atheris.Setup(sys.argv, check)
atheris.Fuzz()
