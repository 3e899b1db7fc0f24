"""The environment for one game."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cruel._bulk.batch import Snapshot
from cruel._core import Move, Position, Rules
from cruel.gym._arguments import RENDER_MODES, checked_render_mode, checked_seed
from cruel.gym._episodes import Episodes
from cruel.gym._render import rendered


class CruelEnv(gymnasium.Env[NDArray[np.uint8], np.int64]):
    """A Gymnasium environment in which each episode is one game of Cruel.

    Each card that goes to a foundation earns a reward of 1, so a win earns 48. An episode terminates when
    the game is won or stuck. The actions and the observations are those of `cruel.Batch`.

    The `info` of a reset or a step has these keys:

    - "action_mask" marks the legal actions, in the form that `action_space.sample(mask)` takes. If a
      game has no legal move from the start, it allows the redeal, which ends the episode.
    - "won" and "is_success" both say whether the game is won.
    - "deal" is the deal number. It is absent if the game did not begin from one.

    Args:
        rules: The rules, or their text. The default is "cruel". A dictionary of these three arguments
            may be given in their place, as RLlib does.
        winnable: Whether to deal only games that the solver has won.
        render_mode: What `render` returns: text for "ansi", or pixels for "rgb_array".
    """

    __module__ = "cruel.gym"
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | Mapping[str, Any] | None = None,
        *,
        winnable: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(rules, Mapping):
            CruelEnv.__init__(self, **{"winnable": winnable, "render_mode": render_mode, **rules})
            return
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(size=1, rules=rules, winnable=winnable)
        self.observation_space = self._episodes.observation_space()
        self.action_space = self._episodes.action_space()

    @property
    def position(self) -> Position:
        """The current position of the game."""
        self._episodes.require_reset()
        return self._episodes.batch[0]

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Start a new episode, and return its first observation and its `info`.

        Args:
            seed: A number that starts a repeatable sequence of deals. It is not itself a deal number.
                Without a seed, the next deal of the current sequence is played.
            options: The key "deal" gives a deal or a position to play in this one episode. The key
                "winnable" replaces the constructor's argument, for this episode and all later ones.
        """
        seed = checked_seed(seed)
        super().reset(seed=seed)
        seeds = None if seed is None else np.array([seed], np.uint64)
        snapshot = self._episodes.reset(seeds, self.np_random, options)
        return snapshot.observations[0], self._info(snapshot)

    def step(self, action: np.int64 | int) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Take an action, and return the observation, the reward, `terminated`, `truncated` and `info`.

        An illegal action changes nothing. This class never truncates an episode itself: `gymnasium.make`
        adds a wrapper that does.
        """
        snapshot, rewards = self._episodes.step(np.array([action]))
        terminated = bool(snapshot.won[0] or snapshot.stuck[0])
        return snapshot.observations[0], float(rewards[0]), terminated, False, self._info(snapshot)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return an array that says, for each action, whether it is legal now."""
        mask: NDArray[np.bool_] = self._episodes.action_masks()[0]
        return mask

    def move(self, action: np.int64 | int) -> Move | None:
        """Return the move that an action stands for now, whether or not it is legal.

        It returns None for an action that would add a card to a foundation that is already full.
        """
        self._episodes.require_reset()
        return self._episodes.batch.move(row=0, action=action)

    def render(self) -> Any:
        """Return the position as text or as an array of RGB pixels, or None if there is no `render_mode`."""
        return None if self.render_mode is None else rendered(self.position, self.render_mode)

    def _info(self, snapshot: Snapshot) -> dict[str, Any]:
        won = bool(snapshot.won[0])
        # `Discrete.sample` takes its mask only as int8.
        info = {"action_mask": snapshot.masks[0].view(np.int8), "won": won, "is_success": won}
        if self._episodes.is_numbered[0]:
            info["deal"] = self._episodes.deals[0]
        return info
