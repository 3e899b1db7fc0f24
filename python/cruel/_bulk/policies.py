"""A user's own policy, in the two forms that run at native speed."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING

from cruel._bulk.batch import Snapshot
from cruel._core import POLICIES, NotationError
from cruel._records import Record

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_MAX_WEIGHT = 1e100
_MAX_TEXT = 1000


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Weighted(Record):
    """Plays the move with the highest sum of weight times feature; on a tie, the first in `legal_moves`.

    A feature is 0 where it does not apply. `str` gives the text form, which any `policy` also takes.
    """

    #: 1 for a move to a foundation; for the redeal.
    home: float = 0
    redeal: float = 0
    #: Of the moved card: 2 to 13, and 1 to 12.
    rank: float = 0
    pile: float = 0
    #: Of a build: the pile that it goes to, and 1 if the card leaves another that it fits.
    target_pile: float = 0
    sideways: float = 0
    #: 1 if it empties its pile; else the rank of the card that it uncovers, and 1 if that can then move.
    empties: float = 0
    uncovered_rank: float = 0
    frees: float = 0
    #: Once the cards are next dealt: 1 if the first pile is blocked, and how many cards can move.
    blocks: float = 0
    after_redeal: float = 0
    #: The learned evaluation of the position that it gives, as `Batch.evaluate` has it.
    evaluation: float = 0

    def __post_init__(self) -> None:
        for name, weight in self._fields().items():
            if isinstance(weight, bool) or not isinstance(weight, Real):
                raise TypeError(f"the weight of {name} must be a number, not {type(weight).__name__}")
            if not abs(weight) <= _MAX_WEIGHT:  # type: ignore[operator]
                raise ValueError(f"the weight of {name} must be from {-_MAX_WEIGHT} to {_MAX_WEIGHT}")
            object.__setattr__(self, name, float(weight))

    @classmethod
    def parse(cls, text: str) -> Weighted:
        """Read weights such as "home=100,redeal=-100,pile=1"."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        if len(text) > _MAX_TEXT:
            raise NotationError(f"the text of a policy is longer than the limit of {_MAX_TEXT:,} characters")
        features, weights = [field.name for field in dataclasses.fields(cls)], dict[str, float]()
        for part in text.lower().split(","):
            if not (
                found := re.fullmatch(r"\s*(\w+)\s*=\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*", part)
            ):
                raise NotationError(f"{part.strip()[:40]!r} is not a weight such as home=100")
            if found[1] not in features:
                raise NotationError(
                    f"there is no feature {found[1][:40]!r}: choose from {', '.join(features)}"
                )
            if found[1] in weights:
                raise NotationError(f"the weight of {found[1]} is given twice")
            weights[found[1]] = float(found[2])
        return cls(**weights)

    def __str__(self) -> str:
        given = (
            f"{name}={repr(weight).removesuffix('.0')}" for name, weight in self._fields().items() if weight
        )
        return ",".join(given) or "home=0"

    def __repr__(self) -> str:
        return f"Weighted({str(self).replace(',', ', ')})"


@dataclass(frozen=True, slots=True)
class Batched(Record):
    """Plays by a function that takes a `Snapshot` of thousands of games, and gives an action for each row.

    A survey needs the `name`, which stands for the function in its results.
    """

    choose: Callable[[Snapshot], ArrayLike]
    name: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.choose):
            raise TypeError(f"choose must be a function, not {type(self.choose).__name__}")
        if not isinstance(self.name, str | None):
            raise TypeError(f"name must be a str, not {type(self.name).__name__}")
        is_taken = self.name in (*POLICIES, "solver")
        if self.name is not None and (is_taken or not re.fullmatch(r"[\w .-]{1,100}", self.name)):
            raise ValueError(
                "name must be up to 100 letters, digits, spaces, dots or dashes, and no built-in's"
            )


def native(policy: str | Weighted) -> tuple[str, object]:
    """The one text of a built-in or weighted policy, and the policy as the core takes it."""
    if isinstance(policy, str) and "=" in policy:
        policy = Weighted.parse(policy)
    return str(policy), policy._fields() if isinstance(policy, Weighted) else policy
