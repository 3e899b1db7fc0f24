"""The programs in examples/ run, and the players that they make are as good as they claim."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import cruel

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_little_training_beats_random_play_on_unseen_deals():
    example = runpy.run_path(str(EXAMPLES / "learn.py"))
    rng = np.random.default_rng(0)
    unseen = np.arange(1, 1001)
    weights = example["train"](rng, rounds=3, agents=20, games=30)
    weights_for_each_deal = np.tile(weights, (len(unseen), 1))
    cards_home = example["play"](unseen, weights_for_each_deal, rng)
    assert cards_home.mean() > cruel.simulate(unseen, "random").cards_home.mean() + 3


@pytest.mark.parametrize("name", ["tune.py", "rollouts.py"])
def test_the_example_beats_greedy_beyond_doubt(name, capsys):
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    # Both the gain and the low end of its interval must be positive: "win rate +9.1 points (95% interval +".
    assert re.search(r"Against greedy:\nwin rate \+\S+ points \(95% interval \+", capsys.readouterr().out)
