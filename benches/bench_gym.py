"""The vector environment beside Gymnasium's NumPy CartPole, in one run, with autoresets included.

Cruel's actions are random but all legal, since an illegal one costs less. They are drawn in a first run and
replayed in the timed ones, so choosing them is not timed.
"""

import time

import gymnasium
import numpy as np
import pytest

import cruel.gym  # noqa: F401

ENVIRONMENTS, STEPS, ROUNDS = 4096, 200, 7


class Run:
    def __init__(self, name, **options):
        self.env = gymnasium.make_vec(name, ENVIRONMENTS, vectorization_mode="vector_entry_point", **options)
        rng, self.actions, self.episodes, self.best = np.random.default_rng(0), [], 0, 0.0
        _, info = self.env.reset(seed=0)
        for _ in range(STEPS):
            masks = info.get("action_mask", np.ones((ENVIRONMENTS, 2)))
            self.actions.append((masks * rng.random(masks.shape)).argmax(axis=1))
            self.last, _, terminated, _, info = self.env.step(self.actions[-1])
            self.episodes += terminated.sum()

    def time(self):
        self.env.reset(seed=0)
        start = time.perf_counter()
        for actions in self.actions:
            observations, *_ = self.env.step(actions)
        self.best = max(self.best, ENVIRONMENTS * STEPS / (time.perf_counter() - start))
        assert np.array_equal(observations, self.last) and self.episodes > ENVIRONMENTS / 2


@pytest.mark.parametrize("rules", ["cruel", "pysol", "reverse", "perseverance"])
def test_steps_a_second(rules, capsys):
    ours, theirs = Run("Cruel-v0", rules=rules), Run("CartPole-v1")
    for _ in range(ROUNDS):
        ours.time()
        theirs.time()
    with capsys.disabled():
        print(
            f"\nCruel-v0, {rules}: {ours.best:,.0f} steps/s; CartPole-v1: {theirs.best:,.0f}; "
            f"{ours.best / theirs.best:.2f} times"
        )
