"""Every loss has a proof, and the checker accepts the proofs that hold and no others.

The docstring of python/cruel/checker.py defines the terms used here: row, pattern, cover and successor.
"""

import functools
import json
import shutil
import statistics
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

import cruel
import reference
from constants import BLOCKED_DEAL, UNWINNABLE
from cruel import checker
from strategies import endgames, positions, to_cruel

BLOCKED_DEAL_PROOF = "cruel-proof 1\n8C 9S KS | AAAA\n"


def lost_deals(rules, count):
    """Those of the first `count` deals that a short search finds to be lost."""
    verdicts = cruel.solve_many(range(count), rules=rules, node_limit=20_000).verdicts
    return np.flatnonzero(verdicts == UNWINNABLE)


def lines_after_the_header(proof):
    return str(proof).splitlines()[1:]


def test_the_proof_for_a_blocked_first_pile_is_one_line():
    assert str(cruel.prove(BLOCKED_DEAL)) == BLOCKED_DEAL_PROOF


def test_verify_takes_a_proof_or_its_text_and_returns_nothing():
    assert cruel.verify(BLOCKED_DEAL, BLOCKED_DEAL_PROOF) is None
    assert cruel.verify(cruel.Game(BLOCKED_DEAL), cruel.Proof.parse(BLOCKED_DEAL_PROOF)) is None


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_every_loss_has_a_proof_and_most_are_short(rules):
    proofs = {deal: cruel.prove(deal, rules=rules) for deal in lost_deals(rules, count=4000)}
    for deal, proof in proofs.items():
        cruel.verify(deal, proof, rules=rules)
    assert statistics.median(len(lines_after_the_header(proof)) for proof in proofs.values()) <= 2


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_deals_have_proofs_under_all_rules(rules):
    for deal in lost_deals(str(rules), count=8)[:3]:
        cruel.verify(deal, cruel.prove(deal, rules=str(rules)), rules=str(rules))


@settings(max_examples=400)
@given(endgames(max_cards=10))
def test_an_endgame_has_a_proof_if_and_only_if_it_is_lost(endgame):
    position = to_cruel(endgame)
    proof = cruel.prove(position)
    assert (proof is None) == reference.is_winnable(endgame)
    if proof is not None:
        cruel.verify(position, proof)
        assert cruel.Proof.parse(str(proof)) == proof


def test_a_winnable_deal_has_no_proof():
    assert cruel.prove(42) is None


def test_a_search_that_reaches_its_limit_gives_no_proof():
    hard_deal = 7_300_000_060_391
    assert cruel.prove(hard_deal, rules="pysol", node_limit=5) is None


def test_the_last_round_argument_needs_its_line_in_the_proof_and_no_redeal_left():
    lost = cruel.Position.parse("QH KS / QS KH", "pysol,max_redeals=0")
    assert lines_after_the_header(cruel.prove(lost)) == ["last-round"]
    with pytest.raises(cruel.ProofError, match="no line of the proof covers the position"):
        cruel.verify(lost, "cruel-proof 1")
    for rules in ("pysol,max_redeals=1", "pysol"):
        with pytest.raises(cruel.ProofError, match="no line of the proof covers the position"):
            cruel.verify(cruel.Position.parse(str(lost), rules), "cruel-proof 1\nlast-round")


@pytest.mark.parametrize(
    ("layout", "rules", "line", "cause"),
    [
        ("QS KS", "cruel", "QS KS | KKKJ | 0", "no line of the proof covers the position"),
        ("QS KS", "max_redeals=1", "QS KS | KKKJ | 0", "no line of the proof covers the position"),
        ("QS KS / KH", "cruel", "QS KS | KKKJ", "no line of the proof covers the position"),
        ("QS / KS", "cruel", "QS KS | AAAA", "no line of the proof covers the position"),
        ("KS", "cruel", "KS | AAAA", "line 2: the move KS-F escapes, since the row is empty"),
        ("TS QS / JS KS", "cruel", "TS QS | AAAA", "line 2: the move QS-KS escapes, since no line covers TS"),
        ("QS KS / KH", "reverse", "QS KS | AAAA", "line 2: under the reverse redeal only whole positions"),
        ("KS", "cruel", "- | AAAA", "line 2: its row is empty"),
        ("KS", "cruel", "KS KS | AAAA", "line 2: a card appears twice"),
        ("KS", "cruel", "KS | AAAK", "line 2: the KS is both in a pile and on its foundation"),
        ("KS", "cruel", "AS | AAAA", "line 2: 'AS' is not a card"),
        ("KS", "cruel", "KS | AAA", "line 2: it is not PILES"),
        ("KS", "cruel", "KS" + " " * 1000 + "| AAAA", "line 2: it is longer than 1,000 characters"),
        ("QS KS", "cruel", "\n" * 2_000_000, "at most 268,435,456 characters and 2,000,000 lines"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_line_and_the_cause(layout, rules, line, cause):
    position = cruel.Position.parse(layout, rules)
    with pytest.raises(cruel.ProofError, match=cause):
        cruel.verify(position, f"cruel-proof 1\n{line}\n")


def test_a_pattern_covers_a_position_whose_foundations_are_higher():
    assert cruel.verify(cruel.Position.parse("QS KS"), "cruel-proof 1\nQS KS | AAAA\n") is None


@pytest.mark.parametrize(
    ("text", "cause"), [("", "must begin"), ("cruel-proof 3", "this is a cruel-proof 3")]
)
def test_the_header_is_needed(text, cause):
    with pytest.raises(cruel.ProofError, match=cause):
        cruel.Proof.parse(text)


def test_comments_and_line_ends_are_skipped():
    text = "\ufeffcruel-proof 1\r\n# The king.\r\n\r  8C  9S\tKS | AAAA # pile 1"
    assert cruel.Proof.parse(text) == cruel.Proof(BLOCKED_DEAL_PROOF)


def test_the_checker_agrees_with_another_checker(shared_data):
    for case in map(json.loads, (shared_data / "proofs.jsonl").read_text().splitlines()):
        position = cruel.Position.parse(case["layout"], case["rules"])
        if case["holds"]:
            cruel.verify(position, case["proof"])
        else:
            with pytest.raises(cruel.ProofError):
                cruel.verify(position, case["proof"])


def test_the_checker_runs_by_itself(tmp_path):
    shutil.copy(checker.__file__, tmp_path)
    (tmp_path / "proof").write_text(str(cruel.prove(6, rules="perseverance")))
    lost_layout = str(cruel.deal(6))
    winnable_layout = str(cruel.deal(42))

    def run(*arguments):
        # With -I and -S, Python can import nothing but the standard library.
        command = [sys.executable, "-I", "-S", "checker.py", "proof", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    redeals_left = "2"
    assert run(lost_layout, "perseverance", redeals_left).stdout.startswith("The proof holds")
    # These give a position that the proof is not for, rules that are misspelt, and no layout at all.
    for bad_arguments in ([winnable_layout], [lost_layout, "perseverence"], []):
        done = run(*bad_arguments)
        assert done.returncode == 2
        assert done.stderr.startswith("Error: ")


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_the_checker_reads_rules_as_they_print(rules):
    assert checker.read_rules(str(cruel.Rules(**rules._asdict()))) == rules


def whole_pattern(position):
    """The pattern that holds all of a reference position: every card, the foundations and the redeals."""
    # The checker counts ranks from 0.
    home = tuple(reference.rank(card) - 1 for card in reference.foundations(position))
    redeals = checker.UNLIMITED if position.redeals_left is None else position.redeals_left
    return checker.Pattern(checker.read_piles(str(position)), home, redeals)


def covers(pattern, other, rules):
    """Whether the other begins with the pattern's row, with no more redeals and no lower foundation."""
    return (
        checker.row(other.piles, rules).startswith(checker.row(pattern.piles, rules))
        and other.redeals <= pattern.redeals
        and all(rank >= least for rank, least in zip(other.home, pattern.home, strict=True))
    )


def front(pattern, width, rules):
    """The same pattern with only the first `width` cards of its row."""
    piles = []
    cards_wanted = width
    for pile in pattern.piles:
        if cards_wanted <= 0:
            break
        # The row takes each pile from its top under the top_down redeal, and otherwise from its bottom.
        piles.append(pile[-cards_wanted:] if rules.redeal == "top_down" else pile[:cards_wanted])
        cards_wanted -= len(pile)
    return pattern._replace(piles=tuple(piles))


def draw_covering_patterns(data, whole, rules):
    """Patterns that cover a position: its whole pattern, its fronts, and its fronts with looser bounds."""
    patterns = {whole}
    # Under the reverse redeal, only whole positions may be patterns.
    if rules.redeal != "reverse":
        looser = whole._replace(
            home=tuple(data.draw(st.integers(0, rank)) for rank in whole.home),
            redeals=data.draw(st.sampled_from([whole.redeals, checker.UNLIMITED])),
        )
        for width in range(1, len(reference.DECK) + 1):
            patterns.add(front(whole, width, rules))
            patterns.add(front(looser, width, rules))
    # A won position gives a pattern without cards, and no proof may hold one of those.
    return [pattern for pattern in patterns if pattern.piles]


def builds_seen_in(pattern):
    """For each card that lies directly on another, the move that would have put it there, such as "5S-6S"."""
    return {
        f"{checker.NAMES[upper]}-{checker.NAMES[lower]}"
        for pile in pattern.piles
        for lower, upper in pairwise(pile)
    }


def successors_cover(pattern, result, rules, successors):
    """Whether the result of a move is covered by the pattern or by what its successors lead to."""
    candidates = {pattern, *(successor for _, successor in successors(pattern))}
    # A pattern sees a run arrive from beyond its row one card at a time, so a run may take a step for each of
    # its cards. We follow only the steps that put a card where it lies in the result.
    further_steps = len(reference.RANKS) if rules.runs else 0
    for _ in range(further_steps):
        if any(covers(candidate, result, rules) for candidate in candidates):
            return True
        useful_moves = builds_seen_in(result)
        candidates = {
            successor
            for candidate in candidates
            for move, successor in successors(candidate)
            if move in useful_moves
        }
    return any(covers(candidate, result, rules) for candidate in candidates)


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
@settings(max_examples=12, phases=[Phase.generate])
@given(data=st.data())
def test_a_move_from_a_covered_position_is_covered_by_the_pattern_or_its_successors(rules, data):
    """The checker is sound only if this holds, because then play can never leave what a proof covers."""
    position = data.draw(positions(st.just(rules)))
    checker_rules = checker.Rules(*rules)
    whole = whole_pattern(position)
    results = {
        move: whole_pattern(reference.after(position, move)) for move in reference.legal_moves(position)
    }

    @functools.cache
    def successors(pattern):
        return list(checker.successors(pattern, checker_rules))

    for pattern in draw_covering_patterns(data, whole, checker_rules):
        assert covers(pattern, whole, checker_rules)
        for move, result in results.items():
            assert successors_cover(pattern, result, checker_rules, successors), (move, pattern)

    # When the checker sees the whole position, it makes no move that the reference does not.
    checker_moves = {move for move, successor in successors(whole) if successor.piles != whole.piles}
    assert checker_moves <= set(results)


RULES_WITHOUT_REDEALS = [rules for rules in reference.ALL_RULES if rules.max_redeals == 0]


@settings(max_examples=300)
@example(reference.parse("9S QS JS / KS / TS", reference.Rules(max_redeals=0, runs=True)))
@given(endgames(st.sampled_from(RULES_WITHOUT_REDEALS), max_cards=10))
def test_the_checker_strands_a_card_only_in_a_lost_endgame_and_whenever_the_solver_does(endgame):
    """With no redeal left, a card is *stranded* if it can never be uncovered."""
    if checker.strands_a_card(whole_pattern(endgame), checker.Rules(*endgame.rules)):
        assert not reference.is_winnable(endgame)
    else:
        assert "uncovered" not in cruel.solve(to_cruel(endgame)).reason
