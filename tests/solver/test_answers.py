"""The solver's answers for a player: short winning lines, hints, the analysis of a game, and grades."""

import statistics

import pytest
from hypothesis import given

import casual
import cruel
import reference
from constants import LAST_DEAL
from strategies import endgames, to_cruel


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_the_median_line_has_at_most_60_moves(rules):
    # `solve` shortens its line by default. A lost deal has an empty line, and is left out.
    lines = [cruel.solve(deal, rules=rules).moves for deal in range(1, 101)]
    assert statistics.median(len(line) for line in lines if line) <= 60


@pytest.mark.parametrize(
    "rules",
    ["cruel", "pysol", "reverse", "perseverance", "pysol,build=alternate", "reverse,redeal_when=stuck"],
)
def test_following_a_new_hint_at_each_move_wins_without_repeating_a_position(rules):
    winnable_deal = cruel.find_deal(1, rules=rules)
    position = cruel.deal(winnable_deal, rules)
    seen = set()
    while not position.is_won:
        assert position not in seen
        seen.add(position)
        position = position.play(cruel.hint(position).move)
    assert cruel.hint(position) == cruel.Hint("winnable", None, "the game is won")


def test_a_lost_game_has_a_reason_and_no_hint():
    hint = cruel.hint(cruel.Position.parse("QH KH", "cruel"))
    assert hint == cruel.Hint("unwinnable", None, "the KH in pile 1 covers the QH and can never move")


@given(endgames(max_cards=9))
def test_each_move_is_judged_as_the_reference_judges_it(endgame):
    analysis = cruel.analyse(to_cruel(endgame))
    winning = set(reference.winning_moves(endgame))
    assert set(map(str, analysis.winning)) == winning
    assert set(map(str, analysis.losing)) == set(reference.legal_moves(endgame)) - winning
    assert analysis.unknown == ()
    assert (analysis.verdict == "winnable") == reference.is_winnable(endgame)


def test_moves_that_are_not_decided_are_unknown():
    analysis = cruel.analyse(42, node_limit=0)
    assert (analysis.verdict, analysis.unknown) == ("unknown", tuple(cruel.deal(42).legal_moves()))


def test_the_losing_move_of_a_game_is_found():
    games = cruel.simulate(range(1, 41), "greedy")
    losing_moves_found = 0
    for index in range(len(games)):
        game = games.game(index)
        review = cruel.analyse(game)
        if review.losing_move is None:
            # The game was won, or else it was lost from the start.
            assert review.last_winnable == (len(game.moves) if game.position.is_won else None)
            continue
        assert review.verdict == "unwinnable"
        assert review.losing_move == game.moves[review.last_winnable]
        assert review.reason.startswith(f"move {review.last_winnable + 1}, {review.losing_move}, lost it: ")
        before = game.positions[review.last_winnable]
        assert reference.wins(reference.of(before), review.winning_line)
        assert cruel.solve(before.play(review.losing_move)).verdict == "unwinnable"
        losing_moves_found += 1
    assert losing_moves_found > 20


def test_an_undecided_game_blames_no_move():
    review = cruel.analyse(cruel.Game(42, moves="2S-F"), node_limit=0)
    assert review == cruel.Review("unknown", None, None, (), "the node limit of 0 was reached")


def test_a_review_says_that_the_search_gave_up_before_a_proven_loss():
    # The last position is plainly lost and needs no search, but the start of this deal can be won.
    review = cruel.analyse(cruel.Game(1002, moves="JD-QD 3D-4D R"), node_limit=0)
    assert (review.verdict, review.last_winnable, review.losing_move) == ("unwinnable", None, None)
    assert review.cause == cruel.Cause("node_limit", number=0)
    assert "the search gave up" in review.reason
    assert "from the start" not in review.reason


def test_the_cause_of_a_review_tells_a_loss_from_the_start_from_a_search_that_gave_up():
    games = cruel.simulate(range(1, 41), "greedy")
    lost_from_the_start = gave_up_on_a_winnable_start = 0
    for game in map(games.game, range(len(games))):
        start_verdict = cruel.solve(game.start, shorten=False).verdict
        for node_limit in (0, 10):
            review = cruel.analyse(game, node_limit=node_limit)
            if review.verdict != "unwinnable" or review.last_winnable is not None:
                continue
            gave_up = review.cause.kind == "node_limit"
            assert review.reason.startswith("it was lost from the start") != gave_up
            if gave_up:
                gave_up_on_a_winnable_start += start_verdict == "winnable"
            else:
                assert start_verdict == "unwinnable"
                lost_from_the_start += 1
    assert lost_from_the_start > 3
    assert gave_up_on_a_winnable_start > 3


@pytest.mark.parametrize(
    ("rules", "grades"),
    [
        ("cruel", "emxm--mmehe-ehmmhmmxe-hmmmmmmx"),
        ("pysol", "ehhme-mhexh-ehxmxmehm-hhmmhmxe"),
        ("perseverance", "mmxm--eeehm-memmmeexh--eex--ee"),
    ],
)
def test_grades_never_change(rules, grades):
    # `grades` has a letter for each of the deals from 1 to 30. A lost deal has no grade.
    letters = {"easy": "e", "medium": "m", "hard": "h", "expert": "x", None: "-"}
    assert "".join(letters[cruel.difficulty(deal, rules=rules)] for deal in range(1, 31)) == grades


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_a_random_player_wins_less_often_as_the_grade_gets_harder(rules):
    deals_by_grade = {grade: [] for grade in [*cruel.Difficulty, None]}
    for deal in range(10**9, 10**9 + 500):
        deals_by_grade[cruel.difficulty(deal, rules=rules)].append(deal)
    # This is not the player that the grades were measured with. It plays each deal 20 times.
    player = casual.random_policy(seed=0)
    win_rates = [
        cruel.simulate(deals_by_grade[grade] * 20, player, rules=rules).won.mean()
        for grade in cruel.Difficulty
    ]
    assert win_rates == sorted(win_rates, reverse=True)
    easiest, *_, hardest = win_rates
    assert easiest > 3 * hardest


def test_find_deal_skips_no_deal():
    grades = {deal: cruel.difficulty(deal) for deal in range(5, 80)}
    assert cruel.find_deal(5) == next(deal for deal, grade in grades.items() if grade)
    for wanted in cruel.Difficulty:
        expected = next(deal for deal, grade in grades.items() if grade == wanted)
        assert cruel.find_deal(5, difficulty=wanted) == expected


def test_find_deal_takes_the_grade_as_its_second_argument():
    assert cruel.find_deal(1000, "hard") == cruel.find_deal(1000, difficulty="hard")


def test_find_deal_gives_up_when_its_tries_or_the_deal_numbers_run_out():
    # Deals 5 and 6 are lost, and deal 7 can be won.
    assert cruel.find_deal(5, tries=2) is None
    assert cruel.find_deal(5, tries=3) == 7
    # The last deal is not graded "expert", and no deal comes after it.
    assert cruel.find_deal(LAST_DEAL, "expert") is None


def test_a_question_about_a_game_is_about_its_current_position():
    game = cruel.Game(42, moves="2S-F")
    for ask in (cruel.solve, cruel.hint, cruel.difficulty):
        assert ask(game) == ask(game.position)
