"""No argument of any public call may give anything but an answer, a `ValueError` or a `TypeError`."""

import inspect
import itertools
import math
import os
import subprocess
import sys

import numpy as np
import pytest

import cruel

ENDGAME = cruel.Position.parse("QS / KS JS")
# Each call with good values for the arguments that it needs, or that keep it short.
CALLS = {
    cruel.Card: {"text": "5S"},
    cruel.Move: {"text": "R"},
    cruel.Rules: {},
    cruel.Rules.parse: {"text": "cruel"},
    cruel.Position.parse: {"text": "KS", "rules": "perseverance"},
    ENDGAME.play: {"move": "R"},
    cruel.parse_moves: {"text": "R"},
    cruel.deal: {"deal": 1},
    cruel.Game: {"start": 1},
    cruel.Game(ENDGAME).play: {"move": "R"},
    cruel.Game.from_dict: {"data": cruel.Game(1).to_dict()},
    cruel.solve: {"position": ENDGAME},
    cruel.hint: {"position": ENDGAME},
    cruel.explain: {"position": ENDGAME},
    cruel.puzzle: {"target": ENDGAME},
    ENDGAME.why_not: {"card": "KS"},
    cruel.prove: {"position": ENDGAME},
    cruel.verify: {"position": 5, "proof": cruel.prove(5)},
    cruel.Proof.parse: {"text": "cruel-proof 1"},
    cruel.analyse: {"target": ENDGAME},
    cruel.difficulty: {"position": ENDGAME},
    cruel.find_deal: {"start": 1},
    cruel.solve_many: {"deals": [ENDGAME]},
    cruel.analyse_many: {"positions": [ENDGAME]},
    cruel.Position.from_piles: {"piles": [["KS"]], "rules": "perseverance"},
    cruel.Position.from_observation: {"observation": cruel.Batch([1]).observe().observations[0]},
    ENDGAME.action: {"move": "R"},
    cruel.Weighted.parse: {"text": "home=1"},
    cruel.simulate: {"deals": [ENDGAME]},
    cruel.Batch: {"deals": [ENDGAME]},
    cruel.Batch([ENDGAME]).step: {"actions": [0]},
    cruel.Batch([ENDGAME]).reset: {"rows": [0], "deals": [1]},
    cruel.survey: {"deals": range(1, 2)},
}
PARAMETERS = [
    pytest.param(call, name, id=f"{call.__qualname__}-{name}")
    for call in CALLS
    for name in inspect.signature(call).parameters
]
NEVER_RIGHT = [
    -1,
    -(2**70),
    2**200,
    10**5000,
    math.nan,
    -math.inf,
    1e300,
    1j,
    b"1",
    object(),
    [[-1]],
    np.eye(2),
]
# Names and paths are text too, so these are wrong for some arguments only.
SOMETIMES_RIGHT = [
    None,
    True,
    0,
    1.5,
    math.inf,
    2**64 - 1,
    "",
    "\0",
    "\ud800",
    (),
    np.int8(1),
    np.float32("nan"),
]


def call_with(call, changes):
    bound = inspect.signature(call).bind_partial()
    bound.arguments.update(CALLS[call] | changes)
    return call(*bound.args, **bound.kwargs)


@pytest.mark.parametrize(("call", "name"), PARAMETERS)
def test_bad_arguments_are_refused(call, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The other arguments are good, so a refusal is of this one.
    call_with(call, {})

    def is_accepted(value):
        try:
            call_with(call, {name: value})
        except (TypeError, ValueError):
            return False
        return True

    # An address is left out: any text is one to connect to.
    for value in SOMETIMES_RIGHT if name != "scheduler" else []:
        is_accepted(value)
    assert [index for index, value in enumerate(NEVER_RIGHT) if is_accepted(value)] == []


batches = pytest.mark.parametrize("batch", [cruel.solve_many, cruel.simulate])


@batches
@pytest.mark.parametrize(
    "deals",
    [
        range(-1, 3),
        range(2**64 - 1, 2**64 + 1),
        range(2**41),
        range(10**30),
        [1, True],
        [1, 2.0],
        [1, None],
        "42",
        np.array([1, -1]),
        np.array([1.0]),
        np.array(1),
        np.broadcast_to(1, 2**41),
    ],
    ids=lambda deals: type(deals).__name__,
)
def test_bad_deals_are_refused(batch, deals):
    with pytest.raises((TypeError, ValueError)):
        batch(deals)


@batches
def test_an_endless_iterator_is_refused(batch):
    with pytest.raises(ValueError, match="more than 10,000,000 deals"):
        batch(itertools.repeat(1))


@pytest.mark.parametrize(
    "deals",
    [
        (9, 6, 3),
        range(9, 0, -3),
        ["9", 6, cruel.deal(3)],
        [np.int64(9), np.uint8(6), 3],
        np.array([9, 6, 3], ">i2"),
        np.arange(10, dtype=np.uint64)[:0:-3],
        np.array(["9", "6", "3"]),
    ],
    ids=repr,
)
def test_deals_come_in_any_form(deals):
    expected = [len(cruel.simulate([deal]).game(0).moves) for deal in (9, 6, 3)]
    assert list(cruel.simulate(deals).moves) == list(cruel.simulate(iter(deals)).moves) == expected


def test_a_batch_of_many_pieces_keeps_its_order(monkeypatch):
    monkeypatch.setattr("cruel._bulk.deals._LIST_PIECE", 7)
    monkeypatch.setattr("cruel._bulk.deals._ARRAY_PIECE", 7)
    expected = list(cruel.simulate(range(50)).moves)
    for deals in list(range(50)), iter(range(50)), np.arange(50):
        assert list(cruel.simulate(deals).moves) == expected


@batches
def test_a_batch_larger_than_memory_is_an_ordinary_exception(batch):
    with pytest.raises(MemoryError):
        batch(range(2**40))


CAPPED = """
import cruel, numpy, resource
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 2**27,) * 2)
for batch in cruel.solve_many, cruel.simulate:
    try:
        batch(range(10**8))
    except MemoryError:
        print("refused")
print(cruel.simulate(range(1, 1001), threads=1024).won.sum())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_batches_under_a_cap_on_memory():
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.check_output([sys.executable, "-c", CAPPED], text=True, env=environment, timeout=100)
    assert printed.split() == ["refused", "refused", "67"]
