"""What the single and the vector environment share: the spaces, the dealing and the rewards."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from cruel._bulk.batch import Batch, Snapshot
from cruel._bulk.deals import indexable
from cruel._core import CruelError, Position, Rules, deal_name
from cruel._solving.difficulty import find_deal
from cruel.gym._picture import picture

RENDER_MODES = ["ansi", "rgb_array"]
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
        raise ValueError("render_mode must be 'ansi', 'rgb_array' or None")
    return mode


def rendered(position: Position, mode: str) -> str | NDArray[np.uint8]:
    return str(position) if mode == "ansi" else picture(position)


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
        self._chance: np.random.Generator | None = None
        #: Each game's deal number, and whether it has one.
        self.deals, self.is_numbered = np.zeros(size, np.uint64), np.zeros(size, np.bool_)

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
        self,
        seeds: Mapping[int, int] | NDArray[np.uint64] | None,
        chance: np.random.Generator,
        options: Mapping[str, Any] | None,
        rows: NDArray[np.intp] | None = None,
    ) -> Snapshot:
        """Deals anew in `rows`, or in all. `seeds` has one for each environment, or for some."""
        options = {} if options is None else options
        if not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {type(options).__name__}")
        if unknown := set(options) - {"deal", "winnable"}:
            raise ValueError(f"reset takes the options 'deal' and 'winnable', not {unknown.pop()!r}")
        winnable, deal = _flag(options.get("winnable", self._winnable), "winnable"), options.get("deal")
        last = self._runs(seeds, chance)
        if rows is None:
            rows = np.arange(len(self.batch))
        else:
            last, chosen = self.require_reset().copy(), last[rows]
            last[rows] = chosen
        if deal is None:
            last[rows] = self._following(last[rows], winnable)
            self._deal(rows, last[rows])
        else:
            self._start_from(rows, deal)
        self._last_deals, self._winnable, self._chance = last, winnable, chance
        return self._observe()

    def step(
        self, actions: ArrayLike, ended: NDArray[np.bool_] | None = None
    ) -> tuple[Snapshot, NDArray[np.float32]]:
        """The games after their actions, and the rewards. Those that had `ended` are dealt anew instead."""
        self.require_reset()
        checked = self.batch._checked(actions, ended)
        if ended is not None:
            self._deal_next(ended)
        snapshot = self.batch._step(checked)
        # A new deal has no card home, so it earns nothing.
        rewards = (snapshot.cards_home > self._cards_home).astype(np.float32)
        self._cards_home = snapshot.cards_home
        return snapshot, rewards

    def restart(self, ended: NDArray[np.bool_]) -> Snapshot:
        self._deal_next(ended)
        return self._observe()

    def _runs(
        self, seeds: Mapping[int, int] | NDArray[np.uint64] | None, chance: np.random.Generator
    ) -> NDArray[np.uint64]:
        """The deal before each environment's next: from its seed, its run so far, or a new generator."""
        if isinstance(seeds, np.ndarray):
            return (seeds + np.uint64(1)) * _SPREAD
        if self._last_deals is not None and (seeds is not None or chance is self._chance):
            last = self._last_deals.copy()
        else:
            last = chance.integers(2**64, size=len(self.batch), dtype=np.uint64)
        if seeds:
            last[list(seeds)] = self._runs(np.array(list(seeds.values()), np.uint64), chance)
        return last

    def _start_from(self, rows: NDArray[np.intp], deal: Any) -> None:
        is_each = isinstance(deal, Iterable) and not isinstance(deal, str | bytes)
        starts = list(indexable(deal)) if is_each else [deal] * len(self.batch)
        if len(starts) != len(self.batch):
            raise ValueError(f"there are {len(self.batch):,} environments but {len(starts):,} deals")
        starts = [starts[row] for row in rows]
        self.batch.reset(rows, starts)
        names = ["" if isinstance(start, Position) else deal_name(start) for start in starts]
        self.deals[rows] = np.array([int(name) if name.isdecimal() else 0 for name in names], np.uint64)
        self.is_numbered[rows] = [name.isdecimal() for name in names]

    def _deal_next(self, ended: NDArray[np.bool_]) -> None:
        if len(rows := ended.nonzero()[0]):
            last = self.require_reset()
            last[rows] = numbers = self._following(last[rows], self._winnable)
            self._deal(rows, numbers)

    def _deal(self, rows: NDArray[np.intp], numbers: NDArray[np.uint64]) -> None:
        self.batch._deal(rows, numbers)
        self.deals[rows], self.is_numbered[rows] = numbers, True

    def _observe(self) -> Snapshot:
        snapshot = self.batch.observe()
        self._cards_home = snapshot.cards_home
        return snapshot

    def _following(self, last: NDArray[np.uint64], winnable: bool) -> NDArray[np.uint64]:
        numbers = last + np.uint64(1)
        for index in range(len(numbers) if winnable else 0):
            found = find_deal(int(numbers[index]), rules=self.batch.rules)
            if found is None:
                raise CruelError(f"the rules {self.batch.rules} give too few winnable deals to find one")
            numbers[index] = found
        return numbers
