"""Whatever a public call is given, it answers or raises an ordinary exception. It never crashes."""

import inspect
import itertools
import math
import os
import subprocess
import sys

import numpy as np
import pytest

import cruel
from constants import BLOCKED_DEAL, GREEDY_WINS_IN_A_THOUSAND

ENDGAME = cruel.Position.parse("QS / KS JS")
# Each public call, with good values for its required arguments and for any that keep the call short.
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
    cruel.verify: {"position": BLOCKED_DEAL, "proof": cruel.prove(BLOCKED_DEAL)},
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
# Every parameter must refuse each of these.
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
# Each of these suits some parameter. Even odd text may be a name or a path.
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
    """Make the call with its good arguments, apart from the changes."""
    # Binding the arguments lets us give even a positional-only parameter by its name.
    bound = inspect.signature(call).bind_partial()
    bound.arguments.update(CALLS[call] | changes)
    return call(*bound.args, **bound.kwargs)


@pytest.mark.parametrize(("call", "name"), PARAMETERS)
def test_bad_arguments_are_refused(call, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # This shows that the other arguments are good, so any refusal below is a refusal of this argument.
    call_with(call, {})

    def is_accepted(value):
        try:
            call_with(call, {name: value})
        except (TypeError, ValueError):
            return False
        return True

    # These values may be accepted or refused, but must raise no other exception. A scheduler is not given
    # them, because a survey would try to connect to any text.
    if name != "scheduler":
        for value in SOMETIMES_RIGHT:
            is_accepted(value)
    # A failure lists indexes, because Python refuses to print a number as long as 10**5000.
    assert [index for index, value in enumerate(NEVER_RIGHT) if is_accepted(value)] == []


for_each_bulk_call = pytest.mark.parametrize("bulk_call", [cruel.solve_many, cruel.simulate])


@for_each_bulk_call
@pytest.mark.parametrize(
    "deals",
    [
        range(-1, 3),
        range(2**64 - 1, 2**64 + 1),
        # A call takes at most 2**40 deals.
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
def test_bad_deals_are_refused(bulk_call, deals):
    with pytest.raises((TypeError, ValueError)):
        bulk_call(deals)


@for_each_bulk_call
def test_an_endless_iterator_is_refused(bulk_call):
    with pytest.raises(ValueError, match="more than 10,000,000 deals"):
        bulk_call(itertools.repeat(1))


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
def test_deals_may_be_any_sequence_array_or_iterator(deals):
    # Each case holds deals 9, 6 and 3. The lengths of their games show which were played, and in what order.
    expected = [len(cruel.simulate([deal]).game(0).moves) for deal in (9, 6, 3)]
    assert list(cruel.simulate(deals).moves) == expected
    assert list(cruel.simulate(iter(deals)).moves) == expected


def test_deals_that_are_read_in_several_pieces_keep_their_order(monkeypatch):
    monkeypatch.setattr("cruel._bulk.deals._LIST_PIECE", 7)
    monkeypatch.setattr("cruel._bulk.deals._ARRAY_PIECE", 7)
    expected = list(cruel.simulate(range(50)).moves)
    for deals in list(range(50)), iter(range(50)), np.arange(50):
        assert list(cruel.simulate(deals).moves) == expected


@for_each_bulk_call
def test_more_deals_than_memory_can_hold_raise_memory_error(bulk_call):
    with pytest.raises(MemoryError):
        bulk_call(range(2**40))


# This program allows itself 128 MiB more than it has. It then asks for more results than fit in that, and for
# more threads than there is room for.
WITH_LITTLE_MEMORY = """
import cruel, numpy, resource
pages_in_use = int(open("/proc/self/statm").read().split()[0])
cap = pages_in_use * resource.getpagesize() + 128 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for bulk_call in cruel.solve_many, cruel.simulate:
    try:
        bulk_call(range(10**8))
    except MemoryError:
        print("refused")
print(cruel.simulate(range(1, 1001), "greedy", threads=1024).won.sum())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_under_a_cap_on_memory_a_large_call_is_refused_and_a_small_one_works():
    # NumPy's OpenBLAS would otherwise start a thread for each core, and reserve memory for each.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", WITH_LITTLE_MEMORY]
    printed = subprocess.check_output(command, text=True, env=environment, timeout=100)
    assert printed.split() == ["refused", "refused", str(GREEDY_WINS_IN_A_THOUSAND)]
