"""The games behind the single and the vector environment: how they are dealt, stepped and rewarded.

Each environment has one *row* in a `Batch` and in the arrays here. It plays a *sequence* of consecutive deal
numbers, one for each episode, and its seed decides where that sequence starts.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import ArrayLike, NDArray

from cruel._bulk.batch import Batch, Snapshot
from cruel._bulk.deals import indexable
from cruel._core import CruelError, Position, Rules, deal_name
from cruel._solving.difficulty import find_deal
from cruel.gym._arguments import checked_bool

#: An array has a seed for every environment. A dict has seeds for only some, by row.
Seeds: TypeAlias = NDArray[np.uint64] | dict[int, int]

#: A seed is multiplied by this large odd number, so that the sequences of neighbouring seeds start far apart.
_SEED_MULTIPLIER = np.uint64(0xD1342543DE82EF95)

#: The aces start on the foundations, so an observation describes only the other cards.
_CARDS = 48
_PILES = 12
_REDEAL_ACTION = 48


class Episodes:
    """The current game of each environment, and how far it has come in its sequence of deals."""

    # Users pickle environments with their training runs, so renaming an attribute would break their files.
    def __init__(self, size: int, rules: Rules | str | None, winnable: bool) -> None:
        #: Whether the sequences skip every deal that the solver has not won.
        self._winnable = checked_bool(winnable, "winnable")
        #: The game of each environment. Until the first reset, these are placeholders that are never played.
        self.batch = Batch(range(size), rules)
        #: Whether each game began from a deal number, and not from a position or a PySolFC game.
        self.is_numbered = np.zeros(size, np.bool_)
        #: The deal number of each game that has one.
        self.deals = np.zeros(size, np.uint64)
        #: The deal number that each sequence has reached. This is None until the first reset.
        self._last_deals: NDArray[np.uint64] | None = None
        #: How many cards each game had home after the last step. The next reward is measured against it.
        self._cards_home = np.zeros(size, np.uint8)
        #: The environment's random generator at the last reset, which shows whether a user has replaced it.
        self._chance: np.random.Generator | None = None
        #: Whether each game is still waiting for its first action.
        self._is_new = np.zeros(size, np.bool_)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of earlier versions lack `_is_new`.
        self._is_new = np.ones(len(state["batch"]), np.bool_)
        self.__dict__.update(state)

    def observation_space(self) -> Space[Any]:
        """The observations of one environment."""
        # These are the highest values of the four parts of an observation.
        place_of_each_card = [_CARDS] * _CARDS
        is_card_free = [1] * _CARDS
        is_pile_used = [1] * _PILES
        # Gymnasium warns about an entry whose highest value is also its lowest, so this is at least 1.
        redeals_left = [self.batch.rules.max_redeals or 1]
        highest = np.array(place_of_each_card + is_card_free + is_pile_used + redeals_left, np.uint8)
        return Box(np.zeros_like(highest), highest, dtype=np.uint8)

    def action_space(self) -> Space[Any]:
        """The actions of one environment."""
        # The number of actions depends on the rules. Even an empty batch has a column of masks for each.
        _, action_count = Batch([], self.batch.rules).observe().masks.shape
        return Discrete(action_count)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game. The array is new, as a user may have changed the last one."""
        self.require_reset()
        return self._with_a_first_action(self.batch.observe()).masks

    def require_reset(self) -> None:
        """Raises unless `reset` has been called."""
        self._sequences()

    def reset(
        self,
        seeds: Seeds | None,
        generator: np.random.Generator,
        options: Mapping[str, Any] | None,
        rows: NDArray[np.intp] | None = None,
    ) -> Snapshot:
        """Starts new episodes in `rows`, or in every row. `options` are those of `CruelEnv.reset`."""
        options = _checked_options(options)
        winnable = checked_bool(options.get("winnable", self._winnable), "winnable")

        restarted = self._sequences_after_seeding(seeds, generator)
        if rows is None:
            rows = np.arange(len(self.batch))
            last_deals = restarted
        else:
            last_deals = self._sequences().copy()
            last_deals[rows] = restarted[rows]

        if options.get("deal") is None:
            last_deals[rows] = self._deals_after(last_deals[rows], winnable)
            self._deal(rows, last_deals[rows])
        else:
            self._start_from(rows, options["deal"])

        # These are stored last, so that a reset that raises leaves them as they were.
        self._last_deals = last_deals
        self._winnable = winnable
        self._chance = generator
        return self._observe_new_games()

    def step(
        self, actions: ArrayLike, ended: NDArray[np.bool_] | None = None
    ) -> tuple[Snapshot, NDArray[np.float32]]:
        """Takes an action in each game, and returns the games and the rewards.

        A game that is marked in `ended` ignores its action, and is replaced by the next deal.
        """
        self.require_reset()
        checked_actions = self.batch._check_actions(actions, ended)
        self._is_new.fill(False)
        if ended is None:
            snapshot = self.batch._take_actions(checked_actions)
        else:
            self._deal_next(ended)
            snapshot = self._with_a_first_action(self.batch._take_actions(checked_actions))
        # A move sends at most one card home. A new deal has no card home, so it earns nothing.
        rewards = (snapshot.cards_home > self._cards_home).astype(np.float32)
        self._cards_home = snapshot.cards_home
        return snapshot, rewards

    def restart(self, ended: NDArray[np.bool_]) -> Snapshot:
        """Replaces each game that is marked in `ended` by the next deal, and returns all the games."""
        self._deal_next(ended)
        return self._observe_new_games()

    def _sequences(self) -> NDArray[np.uint64]:
        """The number that each sequence has reached. This raises before the first reset."""
        if self._last_deals is None:
            raise ResetNeeded("call reset() first")
        return self._last_deals

    def _sequences_after_seeding(
        self, seeds: Seeds | None, generator: np.random.Generator
    ) -> NDArray[np.uint64]:
        """For each environment, the number that its next deal should follow.

        An environment with a seed starts that seed's sequence. One without a seed carries on with its own,
        except in two cases where it starts at a random deal: on the first reset, and when no environment has
        a seed and the user has replaced the random generator.
        """
        if isinstance(seeds, np.ndarray):
            return _sequence_starts(seeds)
        has_new_generator = seeds is None and generator is not self._chance
        if self._last_deals is None or has_new_generator:
            last_deals = generator.integers(2**64, size=len(self.batch), dtype=np.uint64)
        else:
            last_deals = self._last_deals.copy()
        if seeds is not None:
            last_deals[list(seeds.keys())] = _sequence_starts(np.array(list(seeds.values()), np.uint64))
        return last_deals

    def _start_from(self, rows: NDArray[np.intp], deal: Any) -> None:
        """Starts `rows` from the option "deal": one deal or position for all, or one for each environment."""
        has_one_for_each = isinstance(deal, Iterable) and not isinstance(deal, str | bytes)
        all_starts = list(indexable(deal if has_one_for_each else [deal] * len(self.batch)))
        if len(all_starts) != len(self.batch):
            raise ValueError(f"there are {len(self.batch):,} environments but {len(all_starts):,} deals")
        starts = [all_starts[row] for row in rows]
        self.batch.reset(rows, starts)
        self._is_new[rows] = True
        numbers = [_deal_number(start) for start in starts]
        self.is_numbered[rows] = [number is not None for number in numbers]
        self.deals[rows] = np.array([number or 0 for number in numbers], np.uint64)

    def _deal_next(self, ended: NDArray[np.bool_]) -> None:
        """Gives each environment that is marked in `ended` the next deal of its sequence."""
        (rows,) = ended.nonzero()
        if len(rows) == 0:
            return
        last_deals = self._sequences()
        numbers = self._deals_after(last_deals[rows], self._winnable)
        last_deals[rows] = numbers
        self._deal(rows, numbers)

    def _deal(self, rows: NDArray[np.intp], numbers: NDArray[np.uint64]) -> None:
        self.batch._reset_unchecked(rows, numbers)
        self.deals[rows] = numbers
        self.is_numbered[rows] = True
        self._is_new[rows] = True

    def _observe_new_games(self) -> Snapshot:
        """Observes every game, and notes its cards home, so that those it starts with earn no reward."""
        snapshot = self.batch.observe()
        self._cards_home = snapshot.cards_home
        return self._with_a_first_action(snapshot)

    def _with_a_first_action(self, snapshot: Snapshot) -> Snapshot:
        """Allows the redeal in the mask of each new game that has no legal move.

        An episode cannot end before its first step, so an agent must have some action to choose. That redeal
        changes nothing, and its step ends the episode.
        """
        (over_at_once,) = (self._is_new & (snapshot.stuck | snapshot.won)).nonzero()
        for row in over_at_once.tolist():
            if not snapshot.masks[row].any():
                snapshot.masks[row, _REDEAL_ACTION] = True
        return snapshot

    def _deals_after(self, last_deals: NDArray[np.uint64], winnable: bool) -> NDArray[np.uint64]:
        """The deal that follows each of `last_deals`, or with `winnable`, the next winnable one."""
        numbers = last_deals + np.uint64(1)
        if winnable:
            for index, number in enumerate(numbers.tolist()):
                found = find_deal(number, rules=self.batch.rules)
                if found is None:
                    raise CruelError(f"the rules {self.batch.rules} give too few winnable deals to find one")
                numbers[index] = found
        return numbers


def _checked_options(options: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options:
        if name not in ("deal", "winnable"):
            raise ValueError(f"reset takes the options 'deal' and 'winnable', not {name!r}")
    return options


def _sequence_starts(seeds: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """For each seed, the number just before its first deal. The arithmetic wraps round at 2^64."""
    return (seeds + np.uint64(1)) * _SEED_MULTIPLIER


def _deal_number(start: Any) -> int | None:
    """The number of one of cruel's own deals. A position has none, and nor has a deal such as "pysol:24"."""
    if isinstance(start, Position):
        return None
    name = deal_name(start)
    return int(name) if name.isdecimal() else None
