from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cruel._bulk.batch import Snapshot
from cruel._core import Move, Position, Rules
from cruel.gym._episodes import RENDER_MODES, Episodes, checked_render_mode, checked_seed, rendered


class CruelEnv(gymnasium.Env[NDArray[np.uint8], np.int64]):
    """One game. A card home earns 1, and an episode ends when the game is won or stuck."""

    __module__ = "cruel.gym"
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, rules: Rules | str | None = None, *, winnable: bool = False, render_mode: str | None = None
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(1, rules, winnable)
        self.observation_space, self.action_space = self._episodes.spaces()

    @property
    def position(self) -> Position:
        """The game as it stands."""
        self._episodes.require_reset()
        return self._episodes.batch[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start the next deal, or `options["deal"]`. `options["winnable"]` holds for later resets too."""
        seed = checked_seed(seed)
        super().reset(seed=seed)
        seeds = None if seed is None else np.array([seed], np.uint64)
        snapshot = self._episodes.reset(seeds, self.np_random, options)
        return snapshot.observations[0], self._info(snapshot)

    def step(self, action: np.int64 | int) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Take an action. An illegal one changes nothing."""
        snapshot, rewards = self._episodes.step(np.array([action]))
        terminated = bool(snapshot.won[0] or snapshot.stuck[0])
        return snapshot.observations[0], float(rewards[0]), terminated, False, self._info(snapshot)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal now."""
        mask: NDArray[np.bool_] = self._episodes.masks[0]
        return mask

    def move(self, action: np.int64 | int) -> Move | None:
        """The move that an action stands for now, legal or not. None if its foundation is full."""
        self._episodes.require_reset()
        return self._episodes.batch.move(0, action)

    def render(self) -> Any:
        """The layout as text or as pixels, as `render_mode` says."""
        return None if self.render_mode is None else rendered(self.position, self.render_mode)

    def _info(self, snapshot: Snapshot) -> dict[str, Any]:
        won, episodes = bool(snapshot.won[0]), self._episodes
        deal = {"deal": episodes.deals[0]} if episodes.is_numbered[0] else {}
        # `Discrete.sample` takes its mask only as int8.
        return {"action_mask": snapshot.masks[0].view(np.int8), "won": won, "is_success": won, **deal}
