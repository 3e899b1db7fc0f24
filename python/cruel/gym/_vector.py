"""The environment for many games at once."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from cruel._bulk.batch import MAX_GAMES, Snapshot
from cruel._core import Position, Rules
from cruel.gym._arguments import RENDER_MODES, checked_integer, checked_render_mode, checked_seed
from cruel.gym._episodes import Episodes, Seeds
from cruel.gym._render import rendered

DEFAULT_MAX_STEPS = 1000

_Mask: TypeAlias = NDArray[np.bool_]


class CruelVectorEnv(VectorEnv[NDArray[np.uint8], ArrayLike, NDArray[Any]]):
    """Many environments like `CruelEnv`, which are all stepped in one call.

    Every array that it takes or returns has a row for each environment, and so has each value in `info`.

    Args:
        num_envs: The number of environments, from 1 to 1,000,000.
        rules: The rules, or their text. The default is "cruel".
        winnable: Whether to deal only games that the solver has won.
        max_episode_steps: The number of steps after which an episode is truncated. None or -1 means no limit.
        render_mode: What `render` returns: text for "ansi", or pixels for "rgb_array".
        autoreset_mode: When an environment whose episode has ended gets its next deal. With `NEXT_STEP` it is
            on the following step, whose action is ignored. With `SAME_STEP` it is at once, and `info` holds
            the old episode's end under "final_obs" and "final_info". With `DISABLED` you call `reset`.
    """

    __module__ = "cruel.gym"
    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: SupportsIndex = 1,
        rules: Rules | str | None = None,
        *,
        winnable: bool = False,
        max_episode_steps: SupportsIndex | None = DEFAULT_MAX_STEPS,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = checked_integer(num_envs, "num_envs", least=1, most=MAX_GAMES)
        self.max_episode_steps = _checked_max_steps(max_episode_steps)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(self.num_envs, rules, winnable)
        self.single_observation_space = self._episodes.observation_space()
        self.single_action_space = self._episodes.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        #: The number of steps in each episode so far.
        self._steps = np.zeros(self.num_envs, np.int32)
        #: Under `NEXT_STEP`, this marks the episodes that the last step ended, which the next step replaces.
        self._ended = np.zeros(self.num_envs, np.bool_)
        #: This marks every environment. Each step copies it, which is quicker than making it afresh.
        self._all = np.ones(self.num_envs, np.bool_)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The current position of each game."""
        self._episodes.require_reset()
        return tuple(self._episodes.batch)

    def reset(
        self,
        *,
        seed: SupportsIndex | Sequence[SupportsIndex | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start new episodes, and return the observations and `info`.

        Args:
            seed: A list with a seed or None for each environment, or one number. A number gives them the
                seeds `seed`, `seed + 1` and so on.
            options: The keys "deal" and "winnable" are as in `CruelEnv.reset`, but "deal" may also be a list
                with one for each environment. The key "reset_mask" gives a boolean array, and then only the
                environments that it marks are reset.
        """
        seeds = self._checked_seeds(seed)
        to_reset = self._all.copy()
        rows = None
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            to_reset = self._checked_reset_mask(options.pop("reset_mask"))
            rows = np.flatnonzero(to_reset)
        # If every environment has a seed, Gymnasium's own random generator gets the first of those seeds.
        super().reset(seed=int(seeds[0]) if isinstance(seeds, np.ndarray) else None)
        snapshot = self._episodes.reset(seeds, self.np_random, options, rows)
        self._steps[to_reset] = 0
        self._ended[to_reset] = False
        return snapshot.observations, self._info(snapshot, to_reset)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32], _Mask, _Mask, dict[str, Any]]:
        """Take an action in each game. An illegal action changes nothing, but it counts as a step.

        It returns the observations, the rewards, `terminated`, `truncated` and `info`.
        """
        newly_dealt = self._ended
        snapshot, rewards = self._episodes.step(actions, newly_dealt)
        self._steps += 1
        self._steps[newly_dealt] = 0

        # A deal can be stuck from the start. Its episode must not end on the step that dealt it, but on its
        # first action, just as it would after `reset`.
        terminated = (snapshot.won | snapshot.stuck) & ~newly_dealt
        if self.max_episode_steps is None:
            truncated = np.zeros_like(terminated)
        else:
            truncated = self._steps >= self.max_episode_steps
        ended = terminated | truncated

        final_info = {}
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._ended = ended
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            final_info = self._final_info(snapshot, ended)
            snapshot = self._episodes.restart(ended)
            self._steps[ended] = 0
        info = self._info(snapshot, self._all.copy()) | final_info
        return snapshot.observations, rewards, terminated, truncated, info

    def action_masks(self) -> _Mask:
        """Return an array that says, for each environment and each action, whether it is legal now."""
        return self._episodes.action_masks()

    def render(self) -> Any:
        """Return each position as text or as RGB pixels, or None if there is no `render_mode`."""
        if self.render_mode is None:
            return None
        return tuple(rendered(position, self.render_mode) for position in self.positions)

    def _checked_seeds(self, seed: SupportsIndex | Sequence[SupportsIndex | None] | None) -> Seeds | None:
        """Turns the argument `seed` into seeds for every environment, for some, or for none."""
        if not isinstance(seed, list | tuple | range | np.ndarray):
            first = checked_seed(seed)
            if first is None:
                return None
            return np.arange(self.num_envs, dtype=np.uint64) + np.uint64(first)

        if len(seed) != self.num_envs:
            raise ValueError(f"there are {self.num_envs:,} environments but {len(seed):,} seeds")
        seeds = [checked_seed(one) for one in seed]
        seeds_by_row = {row: one for row, one in enumerate(seeds) if one is not None}
        if len(seeds_by_row) == self.num_envs:
            return np.array(seeds, np.uint64)
        if not seeds_by_row:
            return None
        return seeds_by_row

    def _checked_reset_mask(self, value: ArrayLike) -> _Mask:
        mask = np.asarray(value)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be a boolean array of the shape ({self.num_envs},)")
        return mask

    def _final_info(self, snapshot: Snapshot, ended: _Mask) -> dict[str, Any]:
        """The extra keys of `info` that describe the episodes that `SAME_STEP` is about to replace."""
        observations = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended):
            observations[row] = snapshot.observations[row]
        info = self._info(snapshot, ended)
        return {"final_obs": observations, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def _info(self, snapshot: Snapshot, included: _Mask) -> dict[str, Any]:
        """The `info` of the environments that are marked in `included`.

        Beside each key such as "won", Gymnasium expects a key "_won" that marks the rows which have a value.
        """
        info = {
            "action_mask": snapshot.masks.view(np.int8),
            "won": snapshot.won,
            "is_success": snapshot.won,
            "_action_mask": included,
            "_won": included,
            "_is_success": included,
        }
        has_deal_number = self._episodes.is_numbered & included
        if np.count_nonzero(has_deal_number):
            info["deal"] = self._episodes.deals.copy()
            info["_deal"] = has_deal_number
        return info


def _checked_max_steps(steps: SupportsIndex | None) -> int | None:
    # Gymnasium's `make` takes -1 to mean no limit, so the same is accepted here.
    if steps is None or (type(steps) is int and steps == -1):
        return None
    return checked_integer(steps, "max_episode_steps", least=1, most=10**9)
