"""Losses have proofs, and the checker accepts those that hold and no others."""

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
from cruel import checker
from strategies import endgames, positions, to_cruel

DEAL_5 = "cruel-proof 1\n8C 9S KS | AAAA\n"


def lost_deals(rules, count):
    return np.flatnonzero(cruel.solve_many(range(count), rules=rules, node_limit=20_000).verdicts == 0)


def lines(proof):
    return str(proof).splitlines()[1:]


def test_a_blocked_first_pile_is_one_line():
    assert str(cruel.prove(5)) == DEAL_5
    assert cruel.verify(5, DEAL_5) is cruel.verify(cruel.Game(5), cruel.Proof.parse(DEAL_5)) is None


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_every_loss_has_a_proof_and_most_are_short(rules):
    proofs = {deal: cruel.prove(deal, rules=rules) for deal in lost_deals(rules, 4000)}
    for deal, proof in proofs.items():
        cruel.verify(deal, proof, rules=rules)
    assert statistics.median(len(lines(proof)) for proof in proofs.values()) <= 2


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_deals_have_proofs_under_all_rules(rules):
    for deal in lost_deals(str(rules), 8)[:3]:
        cruel.verify(deal, cruel.prove(deal, rules=str(rules)), rules=str(rules))


@settings(max_examples=400)
@given(endgames(max_cards=10))
def test_an_ending_has_a_proof_just_if_it_is_lost(plain):
    position = to_cruel(plain)
    proof = cruel.prove(position)
    assert (proof is None) == reference.is_winnable(plain)
    if proof is not None:
        cruel.verify(position, proof)
        assert cruel.Proof.parse(str(proof)) == proof


def test_no_proof_without_a_loss_or_past_a_limit():
    assert cruel.prove(42) is None
    assert cruel.prove(7300000060391, rules="pysol", node_limit=5) is None


def test_the_last_round_is_argued_only_if_the_proof_says_so():
    lost = cruel.Position.parse("QH KS / QS KH", "pysol,max_redeals=0")
    assert lines(cruel.prove(lost)) == ["last-round"]
    with pytest.raises(cruel.ProofError, match="no line of the proof covers the position"):
        cruel.verify(lost, "cruel-proof 1")
    for rules in ("pysol,max_redeals=1", "pysol"):
        with pytest.raises(cruel.ProofError, match="no line of the proof covers the position"):
            cruel.verify(cruel.Position.parse(str(lost), rules), "cruel-proof 1\nlast-round")


@pytest.mark.parametrize(
    ("layout", "rules", "line", "cause"),
    [
        ("QS KS", "cruel", "QS KS | AAAA", None),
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
    position, text = cruel.Position.parse(layout, rules), f"cruel-proof 1\n{line}\n"
    if cause is None:
        cruel.verify(position, text)
    else:
        with pytest.raises(cruel.ProofError, match=cause):
            cruel.verify(position, text)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "must begin"), ("cruel-proof 2", "this is a cruel-proof 2")]
)
def test_the_header_is_needed(text, cause):
    with pytest.raises(cruel.ProofError, match=cause):
        cruel.Proof.parse(text)


def test_comments_and_line_ends_are_skipped():
    text = "\ufeffcruel-proof 1\r\n# The king.\r\n\r  8C  9S\tKS | AAAA # pile 1"
    assert cruel.Proof.parse(text) == cruel.Proof(DEAL_5)


def test_the_checker_agrees_with_another(shared_data):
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

    def run(*arguments):
        command = [sys.executable, "-I", "-S", "checker.py", "proof", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert run(str(cruel.deal(6)), "perseverance", "2").stdout.startswith("The proof holds")
    for wrong in [str(cruel.deal(42))], [str(cruel.deal(6)), "perseverence"], []:
        assert (done := run(*wrong)).returncode == 2 and done.stderr.startswith("Error: ")


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
def test_the_checker_reads_rules_as_they_print(rules):
    assert checker.read_rules(str(cruel.Rules(**rules._asdict()))) == rules


def whole(plain):
    home = tuple(reference.rank(card) - 1 for card in reference.foundations(plain))
    left = checker.UNLIMITED if plain.redeals_left is None else plain.redeals_left
    return checker.Pattern(checker.read_piles(str(plain)), home, left)


def covers(pattern, other, rules):
    begins_so = checker.row(other.piles, rules).startswith(checker.row(pattern.piles, rules))
    return begins_so and pattern.redeals >= other.redeals and all(map(int.__le__, pattern.home, other.home))


def front(pattern, width, rules):
    piles, way = [], -1 if rules.redeal == "top_down" else 1
    for pile in pattern.piles:
        piles.append(pile[::way][: max(width - sum(map(len, piles)), 0)][::way])
    return pattern._replace(piles=tuple(filter(None, piles)))


@pytest.mark.parametrize("rules", reference.ALL_RULES, ids=str)
@settings(max_examples=12, phases=[Phase.generate])
@given(data=st.data())
def test_a_move_from_a_covered_position_is_covered_by_the_pattern_or_its_successors(rules, data):
    plain = data.draw(positions(st.just(rules)))
    own, exact = checker.Rules(*rules), whole(plain)
    patterns = [exact]
    if rules.redeal != "reverse":
        home = tuple(data.draw(st.integers(0, rank)) for rank in exact.home)
        weaker = exact._replace(
            home=home, redeals=data.draw(st.sampled_from([exact.redeals, checker.UNLIMITED]))
        )
        patterns += [front(bounds, width, own) for bounds in (exact, weaker) for width in range(1, 49)]
    results = {move: whole(reference.after(plain, move)) for move in reference.legal_moves(plain)}
    successors = functools.cache(lambda pattern: list(checker.successors(pattern, own)))
    for pattern in filter(lambda pattern: pattern.piles, set(patterns)):
        assert covers(pattern, exact, own)
        first = [pattern, *(after for _, after in successors(pattern))]
        for move, result in results.items():
            layer = first
            # A run arrives card by card, each on its way to where the move puts it.
            for _ in range(13 * rules.runs):
                if any(covers(one, result, own) for one in layer):
                    break
                pairs = {bytes(pair) for pile in result.piles for pair in pairwise(pile)}
                layer = {
                    after
                    for one in layer
                    for name, after in successors(one)
                    if bytes(checker.CARDS.get(card, 0) for card in name.split("-")[::-1]) in pairs
                }
            assert any(covers(one, result, own) for one in layer), (move, pattern)
    assert {name for name, after in checker.successors(exact, own) if after.piles != exact.piles} <= set(
        results
    )


@settings(max_examples=300)
@example(reference.parse("9S QS JS / KS / TS", reference.Rules(max_redeals=0, runs=True)))
@given(endgames(st.sampled_from([rules for rules in reference.ALL_RULES if rules.max_redeals == 0]), 10))
def test_the_checkers_last_round_strands_no_card_of_a_winnable_ending(plain):
    is_stranded = checker.strands_a_card(whole(plain), checker.Rules(*plain.rules))
    assert not (is_stranded and reference.is_winnable(plain))
    assert is_stranded or "uncovered" not in cruel.solve(to_cruel(plain)).reason
