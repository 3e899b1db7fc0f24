"""`minimise` finds the fewest redeals, moves or cards left, and says whether that is proven."""

import pickle
import threading

import pytest
from hypothesis import given

import cruel
import reference
from constants import BLOCKED_DEAL, VERDICT_CODES
from strategies import endgames, to_cruel

GOALS = ["redeals", "moves", "cards_left"]


def fewest_moves(start):
    """The length of the shortest win by breadth-first search in the reference, or 0 if there is no win."""
    seen = {start}
    layer = {start}
    moves_made = 0
    while layer:
        if any(map(reference.is_won, layer)):
            return moves_made
        layer = {reference.after(near, move) for near in layer for move in reference.legal_moves(near)} - seen
        seen |= layer
        moves_made += 1
    return 0


def cards_home_after(start, moves):
    return reference.cards_home(reference.replay(start, moves))


def read_numbers(path):
    """Reads a file whose lines each hold a deal and a number."""
    return dict(map(int, line.split()) for line in path.read_text().splitlines())


@given(endgames(max_cards=9))
def test_the_shortest_win_is_as_long_as_the_reference_finds(endgame):
    best = cruel.solve(to_cruel(endgame), minimise="moves")
    assert len(best.moves) == fewest_moves(endgame)
    assert best.optimal == reference.wins(endgame, best.moves)


@given(endgames(max_cards=9))
def test_the_best_score_is_the_one_that_the_reference_finds(endgame):
    best = cruel.solve(to_cruel(endgame), minimise="cards_left")
    assert cards_home_after(endgame, best.moves) == max(
        map(reference.cards_home, reference.reachable(endgame))
    )
    assert best.optimal
    assert (best.verdict == "winnable") == reference.is_winnable(endgame)


def test_shortest_wins_are_as_long_as_another_program_finds(shared_data):
    recorded = read_numbers(shared_data / "shortest.tsv")
    solved = cruel.solve_many(list(recorded), minimise="moves", node_limit=1_000_000)
    assert solved.optimal.mean() > 0.5
    for index, (deal, length) in enumerate(recorded.items()):
        line = solved.line(index)
        assert reference.wins(reference.deal(deal), line)
        assert len(line) == length if solved.optimal[index] else len(line) >= length


def test_best_scores_are_those_that_another_program_finds(shared_data):
    recorded = read_numbers(shared_data / "best-scores.tsv")
    solved = cruel.solve_many(list(recorded), minimise="cards_left")
    assert solved.optimal.all()
    found = {deal: cards_home_after(reference.deal(deal), solved.line(i)) for i, deal in enumerate(recorded)}
    assert found == recorded


@pytest.mark.parametrize("rules", ["cruel", "pysol", "perseverance", "reverse", "redeal_when=stuck"])
def test_the_fewest_redeals_win_and_one_fewer_does_not(rules):
    for deal in range(40, 48):
        best = cruel.solve(deal, rules=rules, minimise="redeals")
        assert best.optimal == cruel.Game(deal, rules, moves=best.moves).position.is_won
        redeals = sum(move.is_redeal for move in best.moves)
        if redeals > 0:
            assert cruel.solve(deal, rules=f"{rules},max_redeals={redeals - 1}").verdict == "unwinnable"


@pytest.mark.parametrize("goal", ["redeals", "moves"])
def test_a_win_is_called_optimal_only_if_that_is_proven(goal):
    assert cruel.solve(42, minimise=goal).optimal is True
    any_win = cruel.solve(42)
    assert any_win.optimal is False

    # This limit is enough to find a win, but leaves nothing for proving it the best.
    cut_short = cruel.solve(42, minimise=goal, node_limit=any_win.nodes)
    assert reference.wins(reference.deal(42), cut_short.moves)
    assert cut_short.optimal is False


@pytest.mark.parametrize("limit", [{"node_limit": 3}, {"time_limit": 0}, {"memory_limit": 0}])
def test_a_score_that_a_limit_cut_short_is_legal_and_not_optimal(limit):
    best = cruel.solve(BLOCKED_DEAL, minimise="cards_left", **limit)
    assert (best.verdict, best.optimal) == ("unwinnable", False)
    best_score = 37  # The blocked first pile keeps 11 of the 48 cards on the table.
    assert cards_home_after(reference.deal(BLOCKED_DEAL), best.moves) < best_score


def test_a_lost_deal_has_moves_only_for_its_best_score():
    assert [bool(cruel.solve(BLOCKED_DEAL, minimise=goal).moves) for goal in GOALS] == [False, False, True]


@pytest.mark.parametrize("goal", GOALS)
def test_a_cancelled_search_claims_nothing(goal):
    cancel = threading.Event()
    cancel.set()
    best = cruel.solve(42, minimise=goal, cancel=cancel)
    assert (best.verdict, best.moves, best.optimal) == ("unknown", (), False)
    assert not cruel.solve_many(range(1, 40), minimise=goal, cancel=cancel).optimal.any()


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("rules", ["cruel", "perseverance"])
def test_solve_many_gives_the_answers_of_solve(rules, goal):
    options = {"rules": rules, "minimise": goal, "node_limit": 200_000}
    solved = cruel.solve_many(range(12), lines="short", threads=3, **options)
    solved = pickle.loads(pickle.dumps(solved))
    for deal in range(12):
        alone = cruel.solve(deal, **options)
        assert solved.verdicts[deal] == VERDICT_CODES[alone.verdict]
        assert solved.line(deal) == list(alone.moves)
        assert (solved.nodes[deal], solved.columns()["optimal"][deal]) == (alone.nodes, alone.optimal)


@pytest.mark.parametrize("goal", ["cards", "", 1])
def test_an_unknown_goal_is_refused(goal):
    with pytest.raises(ValueError, match='"redeals", "moves", "cards_left" or None'):
        cruel.solve(1, minimise=goal)
    with pytest.raises(ValueError, match='"redeals", "moves", "cards_left" or None'):
        cruel.solve_many([1], minimise=goal)


def test_the_best_line_cannot_be_asked_for_with_advice():
    with pytest.raises(ValueError, match="might not follow"):
        cruel.solve_many([1], following="home_at_once", minimise="moves")
