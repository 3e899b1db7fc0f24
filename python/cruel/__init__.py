"""Cruel solitaire: deals, positions, an exact solver and fast simulation."""

from cruel._analysis import Analysis, Review, analyse
from cruel._batch import Batch, Snapshot
from cruel._cause import Cause
from cruel._compare import Comparison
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
    Rules,
    deal,
    parse_moves,
)
from cruel._difficulty import Difficulty, difficulty, find_deal
from cruel._explain import Explanation, explain
from cruel._game import Game
from cruel._policies import Batched, Weighted
from cruel._proof import Proof, prove, verify
from cruel._puzzle import Puzzle, puzzle
from cruel._simulate import Simulation, Summary, simulate
from cruel._solve import Hint, Solution, Verdict, hint, solve
from cruel._solve_many import Analyses, Solutions, Tally, analyse_many, solve_many
from cruel._survey import Survey, survey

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
    "Move",
    "NotationError",
    "Position",
    "Proof",
    "ProofError",
    "Puzzle",
    "Review",
    "Rules",
    "Simulation",
    "Snapshot",
    "Solution",
    "Solutions",
    "Summary",
    "Survey",
    "Tally",
    "Verdict",
    "Weighted",
    "analyse",
    "analyse_many",
    "deal",
    "difficulty",
    "explain",
    "find_deal",
    "hint",
    "parse_moves",
    "prove",
    "puzzle",
    "simulate",
    "solve",
    "solve_many",
    "survey",
    "verify",
]
