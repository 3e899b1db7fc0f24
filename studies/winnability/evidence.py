"""The measurements that look at each deal's own answer: the proofs of losses, and the best lines."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

import numpy as np
from numpy.typing import NDArray

import cruel

FEWEST_REDEALS_NODE_LIMIT = 3_000_000
SHORTEST_WIN_NODE_LIMIT = 100_000_000
BEST_SCORE_NODE_LIMIT = 1_000_000
_PROOF_NODE_LIMIT = 100_000_000
_PROOF_MEMORY_LIMIT = 2**31
_DEALS_PER_TASK = 250

#: In an array of fewest redeals, this marks a deal for which no win was found.
NO_WIN = -1
#: This marks a deal for which a win was found, but not proven to have the fewest redeals.
UNPROVEN = -2


@dataclass(frozen=True)
class BestLines:
    """The best line that was found for each of some deals."""

    #: The number of deals that these were picked from.
    sample_size: int
    #: A figure for each line, such as its length.
    figures: NDArray[np.int64]
    #: Whether it is proven that no line is better.
    optimal: NDArray[np.bool_]


def shortest_wins(winnable_deals: Sequence[int], sample_size: int, rules: str) -> BestLines:
    """The number of moves in the shortest win of each deal."""
    best = cruel.solve_many(winnable_deals, rules=rules, minimise="moves", node_limit=SHORTEST_WIN_NODE_LIMIT)
    return _best_lines(best, sample_size, len)


def best_scores(lost_deals: Sequence[int], sample_size: int, rules: str) -> BestLines:
    """The most cards that can go home in each deal."""
    best = cruel.solve_many(lost_deals, rules=rules, minimise="cards_left", node_limit=BEST_SCORE_NODE_LIMIT)
    return _best_lines(best, sample_size, lambda line: sum(move.is_foundation for move in line))


def _best_lines(
    best: cruel.Solutions, sample_size: int, figure_of: Callable[[list[cruel.Move]], int]
) -> BestLines:
    figures = [figure_of(best.line(index)) for index in range(len(best.verdicts))]
    return BestLines(sample_size, np.array(figures, np.int64), np.array(best.optimal, np.bool_))


def checked_proof_lengths(lost_deals: Sequence[int], rules: str) -> NDArray[np.int64]:
    """Proves each deal lost, has the checker confirm it, and returns the number of lines in each proof.

    Raises unless every proof is found and holds.
    """
    return _on_all_cores(partial(_checked_proof_length, rules=rules), lost_deals)


def fewest_redeals(deals: Sequence[int], rules: str) -> NDArray[np.int64]:
    """For each deal, the fewest redeals that win it, or else `NO_WIN` or `UNPROVEN`."""
    return _on_all_cores(partial(_fewest_redeals, rules=rules), deals)


def _checked_proof_length(deal: int, rules: str) -> int:
    proof = cruel.prove(deal, rules=rules, node_limit=_PROOF_NODE_LIMIT, memory_limit=_PROOF_MEMORY_LIMIT)
    if proof is None:
        raise RuntimeError(f"deal {deal} is called lost under {rules}, but no proof was found")
    cruel.verify(deal, proof, rules=rules)
    _header, *lines = str(proof).splitlines()
    return len(lines)


def _fewest_redeals(deal: int, rules: str) -> int:
    best = cruel.solve(deal, rules=rules, minimise="redeals", node_limit=FEWEST_REDEALS_NODE_LIMIT)
    if not best.moves:
        return NO_WIN
    if not best.optimal:
        return UNPROVEN
    return sum(move.is_redeal for move in best.moves)


def _on_all_cores(measure: Callable[[int], int], deals: Sequence[int]) -> NDArray[np.int64]:
    """Measures each deal. It uses processes, because only one thread at a time could run the checker."""
    # So few deals would all go to one process, which is not worth starting.
    if len(deals) <= _DEALS_PER_TASK:
        return np.fromiter(map(measure, deals), np.int64)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return np.fromiter(pool.map(measure, deals, chunksize=_DEALS_PER_TASK), np.int64)
