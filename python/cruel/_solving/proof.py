"""Proofs that a position is lost. The solver finds them, and `cruel.checker` checks them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from cruel import _core
from cruel._core import Limits, ProofError, Rules
from cruel._game.game import Game, Target, position_of
from cruel._records import Record

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True, repr=False)
class Proof(Record):
    """A proof that a position is lost, from `prove` or `Proof.parse`. Only `verify` says if it holds.

    Attributes:
        text: The proof as text. `str` gives it too.
    """

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"a proof's text must be a str, not {type(self.text).__name__}")

    @classmethod
    def parse(cls, text: str) -> Proof:
        """Read a proof from its text, and drop its comments and blank lines.

        Raises `ProofError` if the text is not laid out as a proof.
        """
        from cruel import checker

        unchecked = cls(text)  # This refuses anything but a str.
        with _raising_proof_error():
            lines = [" ".join(line.split()) for _number, line, _content in checker.read(unchecked.text)]
        return cls("\n".join([*lines, ""]))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Proof.parse({self.text!r})"


def prove(
    position: Target | Game,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: SupportsIndex | None = None,
    memory_limit: SupportsIndex | None = None,
    cancel: Event | None = None,
) -> Proof | None:
    """Find a proof that a position is lost, which `verify` can check.

    Returns None if the position can be won, or if the search reaches a limit. The arguments are the
    same as for `solve`. The node limit applies once to the verdict, and afresh to the proof.
    """
    limits = Limits(time_limit, node_limit, memory_limit, cancel)
    text = _core.prove(position_of(position, rules), limits)
    return None if text is None else Proof(text)


def verify(position: Target | Game, proof: Proof | str, *, rules: Rules | str | None = None) -> None:
    """Check a proof, or its text, with code that shares nothing with the solver.

    Raises `ProofError` unless the proof shows that this position is lost. The error names the line
    of the proof that fails, and any move that the proof overlooks.

    >>> verify(5, prove(5))
    """
    from cruel import checker

    start = position_of(position, rules)
    if not isinstance(proof, Proof):
        proof = Proof(proof)
    checker_rules = checker.Rules(**{name: getattr(start.rules, name) for name in checker.Rules._fields})
    with _raising_proof_error():
        checker.check(proof.text, str(start), checker_rules, start.redeals_left)


@contextmanager
def _raising_proof_error() -> Iterator[None]:
    """Turn the checker's own exception into the public one, which the checker cannot import."""
    from cruel import checker

    try:
        yield
    except checker.InvalidProofError as error:
        raise ProofError(str(error)) from None
