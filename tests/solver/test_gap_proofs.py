"""A loss that patterns with gaps have shown has a proof too, and the checker is sound for such proofs.

`GapPattern` in python/cruel/checker.py defines the terms used here: front, stretch and uncut.
"""

import random
from pathlib import Path

import pytest

import cruel
import reference
from cruel import checker
from cruel.checker import GAP, MARK, MAYBE_MARK, GapPattern

#: No front of this deal is soon shown to be dead, but its hearts alone lose it.
LOST_BY_HEARTS = 7_300_000_178_107
#: A proof for that deal. Its lines with gaps come first, and plain patterns for blocked first piles follow.
STORED_PROOF = (Path(__file__).parents[1] / "samples" / "gaps-v2.proof").read_text()


@pytest.mark.parametrize("deal", [LOST_BY_HEARTS, 7_300_000_416_377])
def test_a_loss_that_needs_gaps_has_a_proof(deal):
    solution = cruel.solve(deal, node_limit=600_000)
    assert (solution.verdict, solution.cause) == ("unwinnable", cruel.Cause("dead_ends"))
    proof = cruel.prove(deal, node_limit=600_000)
    assert str(proof).startswith("cruel-proof 2\ntrack ")
    assert cruel.Proof.parse(str(proof)) == proof
    cruel.verify(deal, proof)


def test_a_stored_proof_holds_also_where_redeals_are_rationed():
    for rules in ("cruel", "max_redeals=3", "redeal_when=stuck"):
        cruel.verify(LOST_BY_HEARTS, STORED_PROOF, rules=rules)


def test_a_proof_fails_without_any_one_of_its_lines():
    lines = STORED_PROOF.splitlines()
    # The plain patterns at the end cover each other in part, so only the lines before them are all needed.
    needed = [line for line in lines if "..." in line or line.startswith("track")]
    assert len(needed) == 16
    for left_out in needed:
        with pytest.raises(cruel.ProofError, match=r"escapes|no line of the proof covers the position"):
            cruel.verify(LOST_BY_HEARTS, "\n".join(line for line in lines if line != left_out))


def test_a_proof_fails_without_its_plain_patterns():
    with pytest.raises(cruel.ProofError, match="the move R escapes"):
        cruel.verify(LOST_BY_HEARTS, STORED_PROOF.partition("\n8H KH | AAAA")[0])


@pytest.mark.parametrize("rules", ["pysol", "reverse", "runs=true", "build=alternate"])
def test_gaps_are_refused_under_rules_that_the_argument_does_not_hold_for(rules):
    with pytest.raises(cruel.ProofError, match=r"patterns with gaps need|only whole positions count"):
        cruel.verify(LOST_BY_HEARTS, STORED_PROOF, rules=rules)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cruel-proof 1\nQS KS ... | AAAA", "'...' is not a card"),
        ("cruel-proof 2\n... QS KS ... | AAAA", "its front is empty"),
        ("cruel-proof 2\n/ ... QS KS ... | AAAA", "its front is empty"),
        ("cruel-proof 2\nQS ... KS | AAAA", "it is not FRONT"),
        ("cruel-proof 2\nQS/KS ... | AAAA", "it is not FRONT"),
        ("cruel-proof 2\nQS KS ... | AAAA | 2", "it is not FRONT"),
        ("cruel-proof 2\nQS ... QS KS ... | AAAA", "a card appears twice"),
        ("cruel-proof 2\nQS KS ... | AAAQ", "both in a pile and on its foundation"),
        ("cruel-proof 2\ntrack XX", "'XX' is not a card"),
    ],
)
def test_a_bad_line_is_refused(text, cause):
    with pytest.raises(cruel.ProofError, match=f"line 2: .*{cause}"):
        cruel.Proof.parse(text)


def whole_pattern(position):
    """The pattern that shows all of a reference position."""
    plain = checker.read_position(str(position), None)
    return GapPattern(MARK.join(plain.piles) + GAP, plain.home)


def covers(pattern, position):
    """Whether a pattern with gaps stands for a position. This states afresh what such a pattern means."""
    whole = whole_pattern(position)
    front, *stretches = pattern.row.split(GAP)[:-1]
    has_cards_home = all(rank >= least for rank, least in zip(whole.home, pattern.home, strict=True))
    if not whole.row.startswith(front) or not has_cards_home:
        return False
    behind_front = whole.row.removeprefix(front)
    for stretch in stretches:
        forms = [stretch]
        # An uncut stretch stands for each of the four ways in which a redeal could cut it into piles.
        if MAYBE_MARK in stretch:
            cards = stretch.split(MAYBE_MARK)
            forms = [
                b"".join(card + MARK if place % 4 == cut else card for place, card in enumerate(cards))
                for cut in range(4)
            ]
        if not any(form.removesuffix(MARK) in behind_front for form in forms):
            return False
    return True


def test_a_move_from_a_covered_position_is_covered_by_the_pattern_or_a_successor():
    """The checker is sound only if this holds. Each game goes on with any one pattern that covers it."""
    rng = random.Random(1)
    moves_with_uncut_stretches = 0
    for deal in range(25):
        tracked = frozenset(card for card in checker.DECK if rng.random() < 0.85)
        position = reference.deal(deal)
        pattern = checker.forget(whole_pattern(position), tracked)
        assert covers(pattern, position)
        for _ in range(40):
            candidates = [checker.forget(after, tracked) for _, after in checker.gap_successors(pattern)]
            options = []
            for move in reference.legal_moves(position):
                result = reference.after(position, move)
                covering = [candidate for candidate in [*candidates, pattern] if covers(candidate, result)]
                assert covering, (deal, str(position), move, pattern)
                options.append((result, rng.choice(covering)))
                moves_with_uncut_stretches += MAYBE_MARK in pattern.row
            if not options:
                break
            position, pattern = rng.choice(options)
    assert moves_with_uncut_stretches > 500
