from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cruel._batch import MAX_GAMES, Snapshot
from cruel._core import Position, Rules
from cruel.gym._episodes import RENDER_MODES, Episodes, checked_render_mode, checked_seed, whole_number

MAX_STEPS = 1000

_Flags: TypeAlias = NDArray[np.bool_]


class CruelVectorEnv(VectorEnv[NDArray[np.uint8], ArrayLike, NDArray[Any]]):
    """Up to a million `CruelEnv`s stepped in one call. One that ends is dealt anew at its next step."""

    __module__ = "cruel.gym"
    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | None = None,
        *,
        winnable: bool = False,
        max_episode_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = whole_number(num_envs, "num_envs", 1, MAX_GAMES)
        self.max_episode_steps = whole_number(max_episode_steps, "max_episode_steps", 1, 10**9)
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(self.num_envs, rules, winnable)
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int32)
        self._ended = np.zeros(self.num_envs, np.bool_)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The games as they stand."""
        self._episodes.require_reset()
        return tuple(self._episodes.batch)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """As for `CruelEnv`, with `seed + i` for the i-th. A seed or a deal may also be given for each."""
        seeds = self._seeds(seed)
        super().reset(seed=None if seeds is None else int(seeds[0]))
        snapshot = self._episodes.reset(seeds, self.np_random, options)
        self._steps[:], self._ended[:] = 0, False
        return snapshot.observations, self._info(snapshot)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], _Flags, _Flags, dict[str, Any]]:
        """Take an action in each environment. An illegal one changes nothing, but counts as a step."""
        snapshot, rewards = self._episodes.step(actions, self._ended)
        playing = ~self._ended
        self._steps += 1
        self._steps *= playing
        terminated = (snapshot.won | snapshot.stuck) & playing
        truncated = self._steps >= self.max_episode_steps
        self._ended = terminated | truncated
        return snapshot.observations, rewards, terminated, truncated, self._info(snapshot)

    def action_masks(self) -> _Flags:
        """For each environment and action, whether it is legal now."""
        return self._episodes.masks

    def render(self) -> Any:
        """Each layout as text, if `render_mode` is "ansi"."""
        return None if self.render_mode is None else tuple(map(str, self.positions))

    def _seeds(self, seed: int | Sequence[int] | None) -> NDArray[np.uint64] | None:
        if isinstance(seed, list | tuple | range | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"there are {self.num_envs:,} environments but {len(seed):,} seeds")
            return np.array([whole_number(one, "seed", 0, 2**64 - 1) for one in seed], np.uint64)
        first = checked_seed(seed)
        return None if first is None else np.arange(self.num_envs, dtype=np.uint64) + np.uint64(first)

    def _info(self, snapshot: Snapshot) -> dict[str, Any]:
        # Under "_key", Gymnasium expects to find which environments have "key".
        everywhere = np.ones(self.num_envs, np.bool_)
        masks = snapshot.masks.view(np.int8)
        return {"action_mask": masks, "_action_mask": everywhere, "won": snapshot.won, "_won": everywhere}
