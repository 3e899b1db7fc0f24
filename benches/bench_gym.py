"""Steps a second of the vector environment, beside Gymnasium's NumPy CartPole. Automatic resets count.

Cruel's actions are random but all legal, since an illegal one costs less. They are drawn in a first run and
replayed in the timed ones, so choosing them is not timed.
"""

import time

import gymnasium
import numpy as np
import pytest

import cruel.gym  # noqa: F401

ENVIRONMENTS = 4096
STEPS = 200
ROUNDS = 7


class RecordedRun:
    """A seeded run of random actions in a vector environment, which can be played again and timed."""

    def __init__(self, name, **options):
        self.env = gymnasium.make_vec(name, ENVIRONMENTS, vectorization_mode="vector_entry_point", **options)
        self.actions_by_step = []
        rng = np.random.default_rng(0)
        episodes_ended = 0
        _, info = self.env.reset(seed=0)
        for _ in range(STEPS):
            # CartPole has no mask, because both its actions are always legal.
            masks = info.get("action_mask", np.ones((ENVIRONMENTS, 2)))
            actions = (masks * rng.random(masks.shape)).argmax(axis=1)
            self.actions_by_step.append(actions)
            self.last_observations, _, terminated, _, info = self.env.step(actions)
            episodes_ended += terminated.sum()
        assert episodes_ended > ENVIRONMENTS / 2, "the run must include many automatic resets"

    def steps_a_second(self):
        self.env.reset(seed=0)
        start = time.perf_counter()
        for actions in self.actions_by_step:
            observations, *_ = self.env.step(actions)
        seconds = time.perf_counter() - start
        assert np.array_equal(observations, self.last_observations)
        return ENVIRONMENTS * STEPS / seconds


@pytest.mark.parametrize("rules", ["cruel", "pysol", "reverse", "perseverance"])
def test_steps_a_second(rules, say):
    cruel_run = RecordedRun("Cruel-v0", rules=rules)
    cartpole_run = RecordedRun("CartPole-v1")
    cruel_rate = cartpole_rate = 0.0
    # The two take turns, so that a busy machine slows both alike. The best round of each counts.
    for _ in range(ROUNDS):
        cruel_rate = max(cruel_rate, cruel_run.steps_a_second())
        cartpole_rate = max(cartpole_rate, cartpole_run.steps_a_second())
    say(
        f"Cruel-v0, {rules}: {cruel_rate:,.0f} steps/s; CartPole-v1: {cartpole_rate:,.0f}; "
        f"{cruel_rate / cartpole_rate:.2f} times"
    )
