"""Cruel solitaire: deals, positions, an exact solver and fast simulation.

Begin with `deal` or `Game` to play, `solve` to decide a position, or `simulate` to try a
strategy on many deals.

>>> solve(deal(42)).verdict
Verdict.WINNABLE
"""

import importlib as _importlib
import typing as _typing

from cruel._core import VERSION as _VERSION
from cruel._core import (
    Card,
    CruelError,
    FormatError,
    IllegalMoveError,
    LayoutError,
    Move,
    NotationError,
    Position,
    ProofError,
    ReadingWarning,
    Rules,
    deal,
    parse_moves,
)
from cruel._game.game import Game, Target
from cruel._solving.analysis import Analysis, Review, analyse
from cruel._solving.cause import Cause
from cruel._solving.difficulty import Difficulty, difficulty, find_deal
from cruel._solving.explain import Explanation, explain
from cruel._solving.puzzle import Puzzle, puzzle
from cruel._solving.solve import Hint, Solution, Verdict, hint, solve

# These modules are imported only when one of their names is first used, so that programs start sooner.
_LAZY_MODULES = {
    "cruel._bulk.batch": ["Batch", "Snapshot"],
    "cruel._bulk.compare": ["Comparison"],
    "cruel._bulk.policies": ["Batched", "Weighted"],
    "cruel._bulk.simulate": ["Simulation", "Summary", "simulate"],
    "cruel._bulk.solve_many": ["Analyses", "Solutions", "Tally", "analyse_many", "solve_many"],
    "cruel._solving.method": ["LookAhead", "look_ahead", "play_method"],
    "cruel._solving.proof": ["Proof", "prove", "verify"],
    "cruel._survey": ["Survey", "survey"],
}

if _typing.TYPE_CHECKING:
    from cruel._bulk.batch import Batch, Snapshot
    from cruel._bulk.compare import Comparison
    from cruel._bulk.policies import Batched, Weighted
    from cruel._bulk.simulate import Simulation, Summary, simulate
    from cruel._bulk.solve_many import Analyses, Solutions, Tally, analyse_many, solve_many
    from cruel._solving.method import LookAhead, look_ahead, play_method
    from cruel._solving.proof import Proof, prove, verify
    from cruel._survey import Survey, survey
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_MODULES.items():
            if name in names:
                value = getattr(_importlib.import_module(module), name)
                globals()[name] = value
                return value
        raise AttributeError(f"module 'cruel' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__: str = _VERSION

__all__ = [
    "Analyses",
    "Analysis",
    "Batch",
    "Batched",
    "Card",
    "Cause",
    "Comparison",
    "CruelError",
    "Difficulty",
    "Explanation",
    "FormatError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "LayoutError",
    "LookAhead",
    "Move",
    "NotationError",
    "Position",
    "Proof",
    "ProofError",
    "Puzzle",
    "ReadingWarning",
    "Review",
    "Rules",
    "Simulation",
    "Snapshot",
    "Solution",
    "Solutions",
    "Summary",
    "Survey",
    "Tally",
    "Target",
    "Verdict",
    "Weighted",
    "analyse",
    "analyse_many",
    "deal",
    "difficulty",
    "explain",
    "find_deal",
    "hint",
    "look_ahead",
    "parse_moves",
    "play_method",
    "prove",
    "puzzle",
    "simulate",
    "solve",
    "solve_many",
    "survey",
    "verify",
]
