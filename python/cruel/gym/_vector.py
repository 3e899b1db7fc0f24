from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cruel._bulk.batch import MAX_GAMES, Snapshot
from cruel._core import Position, Rules
from cruel.gym._episodes import (
    RENDER_MODES,
    Episodes,
    checked_render_mode,
    checked_seed,
    rendered,
    whole_number,
)

MAX_STEPS = 1000

_Flags: TypeAlias = NDArray[np.bool_]


class CruelVectorEnv(VectorEnv[NDArray[np.uint8], ArrayLike, NDArray[Any]]):
    """Up to a million `CruelEnv`s stepped in one call. `autoreset_mode` says when one is dealt anew."""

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
        max_episode_steps: int | None = MAX_STEPS,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = whole_number(num_envs, "num_envs", 1, MAX_GAMES)
        is_endless = max_episode_steps is None or (type(max_episode_steps) is int and max_episode_steps == -1)
        self.max_episode_steps = (
            None if is_endless else whole_number(max_episode_steps, "max_episode_steps", 1, 10**9)
        )
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(self.num_envs, rules, winnable)
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int32)
        self._ended, self._all = np.zeros(self.num_envs, np.bool_), np.ones(self.num_envs, np.bool_)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The games as they stand."""
        self._episodes.require_reset()
        return tuple(self._episodes.batch)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """As for `CruelEnv`, with `seed + i` for the i-th. A seed or a deal may also be given for each.

        `options["reset_mask"]` resets only some.
        """
        seeds, chosen = self._seeds(seed), np.ones(self.num_envs, np.bool_)
        rows = None
        if isinstance(options, Mapping) and "reset_mask" in options:
            chosen = np.asarray((options := dict(options)).pop("reset_mask"))
            if chosen.shape != (self.num_envs,) or chosen.dtype.kind != "b":
                raise ValueError(f"reset_mask must be a boolean array of the shape ({self.num_envs},)")
            rows = np.flatnonzero(chosen)
        super().reset(seed=int(seeds[0]) if isinstance(seeds, np.ndarray) else None)
        snapshot = self._episodes.reset(seeds, self.np_random, options, rows)
        self._steps[chosen], self._ended[chosen] = 0, False
        return snapshot.observations, self._info(snapshot, chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], _Flags, _Flags, dict[str, Any]]:
        """Take an action in each environment. An illegal one changes nothing, but counts as a step."""
        snapshot, rewards = self._episodes.step(actions, self._ended)
        playing = ~self._ended
        self._steps += 1
        self._steps[self._ended] = 0
        terminated = (snapshot.won | snapshot.stuck) & playing
        truncated = (
            self._steps >= self.max_episode_steps if self.max_episode_steps else np.zeros_like(playing)
        )
        ended, final = terminated | truncated, {}
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._ended = ended
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            final = self._final(snapshot, ended)
            snapshot, self._steps[ended] = self._episodes.restart(ended), 0
        return snapshot.observations, rewards, terminated, truncated, self._info(snapshot) | final

    def action_masks(self) -> _Flags:
        """For each environment and action, whether it is legal now."""
        return self._episodes.masks

    def render(self) -> Any:
        """Each layout as text or as pixels, as `render_mode` says."""
        mode = self.render_mode
        return None if mode is None else tuple(rendered(position, mode) for position in self.positions)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> NDArray[np.uint64] | dict[int, int] | None:
        if isinstance(seed, list | tuple | range | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"there are {self.num_envs:,} environments but {len(seed):,} seeds")
            given = {row: one for row, one in enumerate(map(checked_seed, seed)) if one is not None}
            return given or None if len(given) < len(seed) else np.array(list(given.values()), np.uint64)
        first = checked_seed(seed)
        return None if first is None else np.arange(self.num_envs, dtype=np.uint64) + np.uint64(first)

    def _final(self, snapshot: Snapshot, ended: _Flags) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended):
            observations[row] = snapshot.observations[row]
        info = self._info(snapshot, ended)
        return {"final_obs": observations, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def _info(self, snapshot: Snapshot, present: _Flags | None = None) -> dict[str, Any]:
        # Under "_key", Gymnasium expects to find which environments have "key".
        present = self._all.copy() if present is None else present
        info = {"action_mask": snapshot.masks.view(np.int8), "won": snapshot.won, "is_success": snapshot.won}
        info["_action_mask"] = info["_won"] = info["_is_success"] = present
        if np.count_nonzero(is_numbered := self._episodes.is_numbered & present):
            info["deal"], info["_deal"] = self._episodes.deals.copy(), is_numbered
        return info
