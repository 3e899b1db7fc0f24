"""The policies beside those of an earlier release, on the same deals and in the same run.

Set CRUEL_RELEASE_PYTHON to a Python that has the release installed.
"""

import json
import os
import statistics
import subprocess
import sys
from typing import NamedTuple

import pytest

RELEASE_PYTHON = os.environ.get("CRUEL_RELEASE_PYTHON", "")
pytestmark = pytest.mark.skipif(not RELEASE_PYTHON, reason="CRUEL_RELEASE_PYTHON is not set")

ROUNDS = 9
# This program plays deals on one thread, and prints the processor time and the length of each game.
PROBE = """
import cruel, json, time

policy = {policy}
cruel.simulate(range(1), policy)  # This pays for the lazy imports.
start = time.process_time()
games = cruel.simulate(range(1, 30_001), policy, threads=1)
print(json.dumps([time.process_time() - start, games.moves.tolist()]))
"""


class Run(NamedTuple):
    seconds: float
    moves: list[int]


def run(python, policy):
    # With -I, the release's Python cannot pick up this checkout through the environment.
    options = ["-I"] if python == RELEASE_PYTHON else []
    command = [python, *options, "-c", PROBE.format(policy=policy)]
    return Run(*json.loads(subprocess.check_output(command)))


@pytest.mark.parametrize(
    "policy",
    [
        "cruel.Weighted(home=100, redeal=-100, pile=1)",
        "cruel.Weighted(home=9, redeal=-9, frees=2, blocks=-50, after_redeal=1)",
        "cruel.Weighted(evaluation=1)",
        "cruel.Batched(lambda snapshot: snapshot.masks.argmax(axis=1))",
    ],
)
def test_policy(policy, say):
    ratios = []
    for _ in range(ROUNDS):
        ours = run(sys.executable, policy)
        theirs = run(RELEASE_PYTHON, policy)
        assert ours.moves == theirs.moves
        ratios.append(theirs.seconds / ours.seconds)
    say(f"{policy}: a median of {statistics.median(ratios):.2f} times as fast as the release")
