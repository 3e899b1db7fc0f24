"""Cruel as an environment for Gymnasium, the reinforcement learning library.

Importing this module registers the name "Cruel-v0". Then `gymnasium.make("Cruel-v0")` gives a `CruelEnv`,
and `gymnasium.make_vec("Cruel-v0", 4096)` gives a `CruelVectorEnv`. It needs the `gym` extra.
"""

from cruel._support.extras import require

# This comes before the other imports, so that a user without Gymnasium is told how to install it.
_gymnasium = require("gymnasium", extra="gym", purpose="cruel.gym")

from cruel.gym._single import CruelEnv  # noqa: E402
from cruel.gym._vector import DEFAULT_MAX_STEPS, CruelVectorEnv  # noqa: E402

__all__ = ["CruelEnv", "CruelVectorEnv"]

_gymnasium.register(
    "Cruel-v0",
    entry_point="cruel.gym:CruelEnv",
    vector_entry_point="cruel.gym:CruelVectorEnv",
    max_episode_steps=DEFAULT_MAX_STEPS,
)
