"""The programs in examples/ run, and the players that they make are as good as they claim."""

import re
import runpy
from pathlib import Path

import pytest

import cruel

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_little_training_beats_greedy_on_unseen_deals():
    example = runpy.run_path(str(EXAMPLES / "learn.py"))
    policy = example["train"](rounds=2, deals_per_round=300)
    unseen = range(1, 1001)
    least_gain, _ = cruel.simulate(unseen, policy).compare(cruel.simulate(unseen, "greedy")).interval
    assert least_gain > 0


@pytest.mark.parametrize("name", ["tune.py", "rollouts.py"])
def test_the_example_beats_greedy_beyond_doubt(name, capsys):
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    # Both the gain and the low end of its interval must be positive: "win rate +9.1 points (95% interval +".
    assert re.search(r"Against greedy:\nwin rate \+\S+ points \(95% interval \+", capsys.readouterr().out)
