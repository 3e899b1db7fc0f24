"""Proofs that a position is lost: the solver finds them, and `checker` judges them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cruel import _core
from cruel._core import Options, ProofError, Rules
from cruel._records import Record
from cruel._solving.solve import Subject, position_of

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True, repr=False)
class Proof(Record):
    """The text of a proof, which `str` gives. Only `verify` says whether it holds."""

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"a proof's text must be a str, not {type(self.text).__name__}")

    @classmethod
    def parse(cls, text: str) -> Proof:
        """Read a proof, without its comments and blank lines. Raises `ProofError` if it has not the form."""
        from cruel import checker

        with _refusing():
            lines = [" ".join(line.split()) for _, line, _ in checker.read(cls(text).text)]
        return cls("\n".join([checker.HEADER, *lines, ""]))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Proof.parse({self.text!r})"


def prove(
    position: Subject,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Proof | None:
    """A proof that a position or a deal is lost. None if it can be won, or a limit is met.

    Limits are as for `solve`. The node limit holds for the verdict, and again for the proof.
    """
    text = _core.prove(position_of(position, rules), Options(time_limit, node_limit, memory_limit), cancel)
    return None if text is None else Proof(text)


def verify(position: Subject, proof: Proof | str, *, rules: Rules | str | None = None) -> None:
    """Check a proof, or its text, with code that shares nothing with the solver.

    Raises `ProofError`, naming the line and the move that escapes, unless it shows the position to be lost.
    """
    from cruel import checker

    start, text = position_of(position, rules), (proof if isinstance(proof, Proof) else Proof(proof)).text
    own_rules = checker.Rules(*(getattr(start.rules, name) for name in checker.Rules._fields))
    with _refusing():
        checker.check(text, str(start), own_rules, start.redeals_left)


@contextmanager
def _refusing() -> Iterator[None]:
    from cruel import checker

    try:
        yield
    except checker.InvalidProofError as error:
        raise ProofError(str(error)) from None
