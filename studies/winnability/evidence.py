"""Proves each of many losses and has the checker judge it; finds the fewest redeals of many wins."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from studies.winnability.cores import on_all_cores

import cruel

PROOF_NODES = 100_000_000
FEWEST_NODES = 3_000_000
#: In place of a number of redeals.
NO_WIN, UNPROVEN = -1, -2
_PROOF_MEMORY = 2**31


def checked_lines(deals: Sequence[int], rules: str) -> NDArray[np.int64]:
    """The length of each lost deal's proof. Raises unless every one is found and holds."""
    return on_all_cores(partial(_checked_lines, rules=rules), deals)


def fewest_redeals(deals: Sequence[int], rules: str) -> NDArray[np.int64]:
    return on_all_cores(partial(_fewest_redeals, rules=rules), deals)


def _checked_lines(deal: int, rules: str) -> int:
    proof = cruel.prove(deal, rules=rules, node_limit=PROOF_NODES, memory_limit=_PROOF_MEMORY)
    if proof is None:
        raise RuntimeError(f"deal {deal} is called lost under {rules}, but no proof was found")
    cruel.verify(deal, proof, rules=rules)
    return str(proof).count("\n") - 1


def _fewest_redeals(deal: int, rules: str) -> int:
    best = cruel.solve(deal, rules=rules, minimise="redeals", node_limit=FEWEST_NODES)
    if not best.moves:
        return NO_WIN
    return sum(move.is_redeal for move in best.moves) if best.optimal else UNPROVEN
