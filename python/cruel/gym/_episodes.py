"""What the single and the vector environment share: the spaces, the dealing and the rewards."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from cruel._batch import Batch, Snapshot
from cruel._core import CruelError, Rules
from cruel._difficulty import find_deal

RENDER_MODES = ["ansi"]
# Environments play consecutive deals, so neighbouring seeds must start far apart.
_SPREAD = np.uint64(0xD1342543DE82EF95)


def whole_number(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}")
    return int(value)


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise ValueError("render_mode must be 'ansi' or None")
    return mode


def _flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


class Episodes:
    """A game for each environment, and a run of deals for each to take its next games from."""

    def __init__(self, size: int, rules: Rules | str | None, winnable: bool) -> None:
        self._winnable = _flag(winnable, "winnable")
        self.batch = Batch(range(size), rules)
        self._last_deals: NDArray[np.uint64] | None = None
        self._cards_home = np.zeros(size, np.uint8)

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Those of one environment: observations, then actions."""
        rules = self.batch.rules
        highest = np.array([48] * 48 + [1] * 60 + [rules.max_redeals or 1], np.uint8)
        actions = Batch([], rules).observe().masks.shape[1]
        return spaces.Box(np.zeros_like(highest), highest, dtype=np.uint8), spaces.Discrete(actions)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """Of the games as they stand: made anew, since the caller may have written on the last ones."""
        self.require_reset()
        return self.batch.observe().masks

    def require_reset(self) -> NDArray[np.uint64]:
        if self._last_deals is None:
            raise ResetNeeded("call reset() first")
        return self._last_deals

    def reset(
        self, seeds: NDArray[np.uint64] | None, chance: np.random.Generator, options: Mapping[str, Any] | None
    ) -> Snapshot:
        options = {} if options is None else options
        if not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {type(options).__name__}")
        if unknown := set(options) - {"deal", "winnable"}:
            raise ValueError(f"reset takes the options 'deal' and 'winnable', not {unknown.pop()!r}")
        winnable, deal = _flag(options.get("winnable", self._winnable), "winnable"), options.get("deal")
        size = len(self.batch)
        if seeds is not None:
            last = (seeds + np.uint64(1)) * _SPREAD
        elif self._last_deals is not None:
            last = self._last_deals
        else:
            last = chance.integers(2**64, size=size, dtype=np.uint64)
        deals: Iterable[Any]
        if deal is None:
            deals = last = self._following(last, winnable)
        else:
            deals = (
                deal if isinstance(deal, Iterable) and not isinstance(deal, str | bytes) else [deal] * size
            )
        self.batch.reset(np.arange(size), deals)
        self._last_deals, self._winnable = last, winnable
        snapshot = self.batch.observe()
        self._cards_home = snapshot.cards_home
        return snapshot

    def step(
        self, actions: ArrayLike, ended: NDArray[np.bool_] | None = None
    ) -> tuple[Snapshot, NDArray[np.float32]]:
        """The games after their actions, and the rewards. Those that had `ended` are dealt anew instead."""
        last, checked = self.require_reset(), self.batch._checked(actions)
        if ended is not None and len(rows := ended.nonzero()[0]):
            last[rows] = numbers = self._following(last[rows], self._winnable)
            self.batch._deal(rows, numbers)
        snapshot = self.batch._step(checked, ended)
        # A new deal has no card home, so it earns nothing.
        rewards = (snapshot.cards_home > self._cards_home).astype(np.float32)
        self._cards_home = snapshot.cards_home
        return snapshot, rewards

    def _following(self, last: NDArray[np.uint64], winnable: bool) -> NDArray[np.uint64]:
        numbers = last + np.uint64(1)
        for index in range(len(numbers) if winnable else 0):
            found = find_deal(int(numbers[index]), rules=self.batch.rules)
            if found is None:
                raise CruelError(f"the rules {self.batch.rules} give too few winnable deals to find one")
            numbers[index] = found
        return numbers
