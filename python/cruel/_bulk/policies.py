"""The two forms of a user's own policy that run at the speed of the core."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, ClassVar

from cruel._bulk.batch import Snapshot
from cruel._core import POLICIES, NotationError, Pool
from cruel._records import Record

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_MAX_WEIGHT = 1e100
_MAX_TEXT_LENGTH = 1000
# An error message quotes at most this many characters of the user's text.
_MAX_QUOTED = 40
# This matches one weight, such as "home=100" or " rank = -1.5e3 ".
_WEIGHT = re.compile(r"\s*(?P<feature>\w+)\s*=\s*(?P<weight>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Weighted(Record):
    """A policy that scores each legal move, and plays the one with the highest score.

    The score is a sum of the move's features, each multiplied by the weight of the same name. A
    weight that is not given is 0, and so is a feature that does not apply to the move. On a tie,
    the move that comes first in `Position.legal_moves` is played. `str` gives the weights as text,
    which is accepted wherever a policy's name is.

    Attributes:
        home: 1 if the move sends a card to its foundation.
        redeal: 1 if the move is the redeal.
        rank: The rank of the moved card, from 2 to 13.
        pile: The pile that the card leaves, from 1 to 12.
        target_pile: The pile that a build goes to, from 1 to 12.
        sideways: 1 for a build by a card that already lies on a card that it fits.
        empties: 1 if the move empties its pile.
        uncovered_rank: The rank of the card that the move uncovers.
        frees: 1 if the uncovered card can then move, other than sideways.
        blocks: 1 if the first pile would have a `Position.blocker` after the next redeal.
        after_redeal: How many cards could move after the next redeal, other than sideways.
        evaluation: The score that `Batch.evaluate` gives to the position after the move. The move
            that wins gets only the solver's estimate, like any other.
        revisits: How often this game has been in the position after the move.
        noise: A random number from a bell curve with a mean of 0 and a standard deviation of 1. It is
            drawn afresh for each move, from the simulation's seed.

    >>> print(Weighted(home=100, redeal=-100, pile=1))
    home=100,redeal=-100,pile=1
    """

    home: float = 0
    redeal: float = 0
    rank: float = 0
    pile: float = 0
    target_pile: float = 0
    sideways: float = 0
    empties: float = 0
    uncovered_rank: float = 0
    frees: float = 0
    blocks: float = 0
    after_redeal: float = 0
    evaluation: float = 0
    revisits: float = 0
    noise: float = 0

    def __post_init__(self) -> None:
        for name, weight in self._fields().items():
            if isinstance(weight, bool) or not isinstance(weight, Real):
                raise TypeError(f"the weight of {name} must be a number, not {type(weight).__name__}")
            if not abs(weight) <= _MAX_WEIGHT:  # type: ignore[operator]  # This refuses NaN too.
                raise ValueError(f"the weight of {name} must be from {-_MAX_WEIGHT} to {_MAX_WEIGHT}")
            object.__setattr__(self, name, float(weight))

    @classmethod
    def parse(cls, text: str) -> Weighted:
        """Read weights from text such as "home=100,redeal=-100,pile=1".

        Raises `NotationError` if the text cannot be read, or if it names an unknown feature.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        if len(text) > _MAX_TEXT_LENGTH:
            raise NotationError(
                f"the text of a policy is longer than the limit of {_MAX_TEXT_LENGTH:,} characters"
            )
        features = [field.name for field in dataclasses.fields(cls)]
        weights: dict[str, float] = {}
        for part in text.lower().split(","):
            found = _WEIGHT.fullmatch(part)
            if not found:
                raise NotationError(f"{part.strip()[:_MAX_QUOTED]!r} is not a weight such as home=100")
            feature = found["feature"]
            if feature not in features:
                raise NotationError(
                    f"there is no feature {feature[:_MAX_QUOTED]!r}: choose from {', '.join(features)}"
                )
            if feature in weights:
                raise NotationError(f"the weight of {feature} is given twice")
            weights[feature] = float(found["weight"])
        return cls(**weights)

    def __str__(self) -> str:
        parts = []
        for feature, weight in self._fields().items():
            if weight != 0:
                parts.append(f"{feature}={repr(weight).removesuffix('.0')}")
        # Empty text could not be read back, so a policy with no weights is written with one zero.
        return ",".join(parts) or "home=0"

    def __repr__(self) -> str:
        return f"Weighted({str(self).replace(',', ', ')})"


@dataclass(frozen=True, slots=True)
class Batched(Record):
    """A policy whose function chooses the moves of thousands of games in each call.

    Attributes:
        choose: A function that takes a `Snapshot`, and returns a legal action for each of its rows.
            In place of an action it may give `Batched.RESIGN`, which gives up that game.
        name: What results call this policy. `survey` needs one, but `simulate` does not.
    """

    RESIGN: ClassVar[int] = Pool.RESIGN

    choose: Callable[[Snapshot], ArrayLike]
    name: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.choose):
            raise TypeError(f"choose must be a function, not {type(self.choose).__name__}")
        if not isinstance(self.name, str | None):
            raise TypeError(f"name must be a str, not {type(self.name).__name__}")
        if self.name is None:
            return
        # `cruel survey` uses the word "solver" in place of a policy's name when the solver decides the deals.
        is_taken = self.name in (*POLICIES, "solver")
        if is_taken or not re.fullmatch(r"[\w .-]{1,100}", self.name):
            raise ValueError(
                "name must be up to 100 letters, digits, spaces, dots or dashes, and no built-in's"
            )


def parse_policy(policy: str | Weighted) -> str | Weighted:
    """Turn the text of some weights into a `Weighted`. A built-in policy's name is returned as it is."""
    if isinstance(policy, str) and "=" in policy:
        return Weighted.parse(policy)
    return policy


def draws_random_numbers(policy: str) -> bool:
    """Whether a built-in policy, or the text of some weights, plays differently with another seed."""
    parsed = parse_policy(policy)
    return parsed.noise != 0 if isinstance(parsed, Weighted) else parsed == "random"


def for_the_core(policy: str | Weighted) -> str | dict[str, float]:
    """Return a built-in policy's name, or a dictionary of weights, as the core's `Simulator` takes them."""
    policy = parse_policy(policy)
    return policy._fields() if isinstance(policy, Weighted) else policy
