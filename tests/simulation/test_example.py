import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import cruel

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_little_training_beats_random_play_on_unseen_deals():
    example = runpy.run_path(str(EXAMPLES / "learn.py"))
    rng, unseen = np.random.default_rng(0), np.arange(1, 1001)
    weights = example["train"](rng, rounds=3, agents=20, games=30)
    cards_home = example["play"](unseen, np.tile(weights, (len(unseen), 1)), rng)
    assert cards_home.mean() > cruel.simulate(unseen, "random").cards_home.mean() + 3


@pytest.mark.parametrize("name", ["tune.py", "rollouts.py"])
def test_the_example_beats_greedy_beyond_doubt(name, capsys):
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert re.search(r"Against greedy:\nwin rate \+\S+ points \(95% interval \+", capsys.readouterr().out)
