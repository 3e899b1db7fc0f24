"""Short lines, hints, analysis and grades."""

import random
import statistics

import pytest
from hypothesis import given

import cruel
import reference
from strategies import endgames, to_cruel


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_the_median_line_has_at_most_60_moves(rules):
    lines = [cruel.solve(deal, rules=rules).moves for deal in range(1, 101)]
    assert statistics.median(len(line) for line in lines if line) <= 60


@pytest.mark.parametrize(
    "rules",
    ["cruel", "pysol", "reverse", "perseverance", "pysol,build=alternate", "reverse,redeal_when=stuck"],
)
def test_hints_asked_afresh_win_without_a_loop(rules):
    position, seen = cruel.deal(cruel.find_deal(1, rules=rules), rules), set()
    while not position.is_won:
        assert position not in seen
        seen.add(position)
        position = position.play(cruel.hint(position).move)
    assert cruel.hint(position) == cruel.Hint("winnable", None, "the game is won")


def test_a_lost_game_has_a_reason_and_no_hint():
    hint = cruel.hint(cruel.Position.parse("QH KH"))
    assert hint == cruel.Hint("unwinnable", None, "the KH in pile 1 covers the QH and can never move")


@given(endgames(max_cards=9))
def test_each_move_is_judged_as_the_reference_judges_it(plain):
    analysis = cruel.analyse(to_cruel(plain))
    wins = {move: reference.is_winnable(reference.play(plain, move)) for move in reference.legal_moves(plain)}
    assert {str(move): move in analysis.winning for move in analysis.winning + analysis.losing} == wins
    assert analysis.unknown == ()
    assert (analysis.verdict == "winnable") == reference.is_winnable(plain)


def test_moves_that_are_not_decided_are_unknown():
    analysis = cruel.analyse(42, node_limit=0)
    assert (analysis.verdict, analysis.unknown) == ("unknown", tuple(cruel.deal(42).legal_moves()))


def test_the_losing_move_of_a_game_is_found():
    games, blunders = cruel.simulate(range(1, 41), "greedy"), 0
    for game in map(games.game, range(40)):
        review = cruel.analyse(game)
        if review.losing_move is None:
            assert review.last_winnable == (len(game.moves) if game.position.is_won else None)
            continue
        before = game.positions[review.last_winnable]
        assert review.verdict == "unwinnable" and review.losing_move == game.moves[review.last_winnable]
        assert review.reason.startswith(f"move {review.last_winnable + 1}, {review.losing_move}, lost it: ")
        assert reference.wins(reference.of(before), review.winning_line)
        assert cruel.solve(before.play(review.losing_move)).verdict == "unwinnable"
        blunders += 1
    assert blunders > 20


def test_an_undecided_game_blames_no_move():
    review = cruel.analyse(cruel.Game(42, moves="2S-F"), node_limit=0)
    assert review == cruel.Review("unknown", None, None, (), "the node limit of 0 was reached")


@pytest.mark.parametrize(
    ("rules", "grades"),
    [
        ("cruel", "emxm--mmehe-ehmmhmmxe-hmmmmmmx"),
        ("pysol", "ehhme-mhexh-ehxmxmehm-hhmmhmxe"),
        ("perseverance", "mmxm--eeehm-memmmeexh--eex--ee"),
    ],
)
def test_grades_never_change(rules, grades):
    letters = {"easy": "e", "medium": "m", "hard": "h", "expert": "x", None: "-"}
    assert "".join(letters[cruel.difficulty(deal, rules=rules)] for deal in range(1, 31)) == grades


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_grades_order_the_wins_of_another_randomised_player(rules):
    choose = random.Random(0).choice

    def moves_cards_first(position):
        moves = position.legal_moves()
        return choose([move for move in moves if not move.is_redeal] or moves)

    graded = {grade: [] for grade in [*cruel.Difficulty, None]}
    for deal in range(10**9, 10**9 + 500):
        graded[cruel.difficulty(deal, rules=rules)].append(deal)
    rates = [
        cruel.simulate(graded[grade] * 20, moves_cards_first, rules=rules).won.mean()
        for grade in cruel.Difficulty
    ]
    assert rates == sorted(rates, reverse=True) and rates[0] > 3 * rates[-1]


def test_find_deal_skips_no_deal():
    grades = {deal: cruel.difficulty(deal) for deal in range(5, 80)}
    assert cruel.find_deal(5) == next(deal for deal, grade in grades.items() if grade)
    for wanted in cruel.Difficulty:
        expected = next(deal for deal, grade in grades.items() if grade == wanted)
        assert cruel.find_deal(5, difficulty=wanted) == expected


def test_find_deal_takes_the_grade_by_position_and_ends_with_its_tries_or_the_numbers():
    assert cruel.find_deal(1000, "hard") == cruel.find_deal(1000, difficulty="hard")
    assert (cruel.find_deal(5, tries=2), cruel.find_deal(5, tries=3)) == (None, 7)
    assert cruel.find_deal(2**64 - 1, "expert") is None


def test_a_game_is_taken_as_it_stands():
    game = cruel.Game(42, moves="2S-F")
    for ask in (cruel.solve, cruel.hint, cruel.difficulty):
        assert ask(game) == ask(game.position)


@pytest.mark.parametrize("rules", ["cruel", "pysol", "perseverance", "reverse", "redeal_when=stuck"])
def test_the_fewest_redeals_win_and_one_fewer_does_not(rules):
    for deal in range(40, 48):
        best = cruel.solve(deal, rules=rules, minimise="redeals")
        assert best.optimal == cruel.Game(deal, rules, moves=best.moves).position.is_won
        if redeals := sum(move.is_redeal for move in best.moves):
            assert cruel.solve(deal, rules=f"{rules},max_redeals={redeals - 1}").verdict == "unwinnable"


def test_the_fewest_redeals_are_claimed_only_if_proven():
    best = cruel.solve(42, minimise="redeals")
    assert (sum(move.is_redeal for move in best.moves), best.optimal) == (1, True)
    cut_short = cruel.solve(42, minimise="redeals", node_limit=cruel.solve(42).nodes)
    assert (cut_short.verdict, cut_short.optimal, cruel.solve(42).optimal) == ("winnable", False, False)
