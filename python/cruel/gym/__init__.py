"""Importing this registers `Cruel-v0` with Gymnasium, for `make` and for `make_vec`."""

from cruel._support.extras import require

_gymnasium = require("gymnasium", extra="gym", purpose="cruel.gym")

from cruel.gym._single import CruelEnv  # noqa: E402
from cruel.gym._vector import MAX_STEPS, CruelVectorEnv  # noqa: E402

__all__ = ["CruelEnv", "CruelVectorEnv"]

_gymnasium.register(
    "Cruel-v0",
    entry_point="cruel.gym:CruelEnv",
    vector_entry_point="cruel.gym:CruelVectorEnv",
    max_episode_steps=MAX_STEPS,
)
