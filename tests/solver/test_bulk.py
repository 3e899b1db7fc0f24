"""Lines, labels and summaries for many deals at once."""

import threading

import pytest

import cruel


@pytest.mark.parametrize("lines", [True, "short"])
@pytest.mark.parametrize("rules", ["cruel", "pysol", "perseverance", "pysol,build=alternate"])
def test_lines_are_those_of_solve(rules, lines):
    solved = cruel.solve_many(range(40), rules=rules, lines=lines, threads=3, node_limit=5000)
    assert solved == cruel.solve_many(range(40), rules=rules, node_limit=5000)
    for deal in range(40):
        alone = cruel.solve(deal, rules=rules, shorten=lines == "short", node_limit=5000)
        assert solved.line(deal - 40) == list(alone.moves)


def test_lines_must_be_asked_for_and_a_cancelled_deal_has_none():
    with pytest.raises(ValueError, match="lines=True"):
        cruel.solve_many([1]).line(0)
    (cancel := threading.Event()).set()
    assert cruel.solve_many([1, 2], lines=True, cancel=cancel).line(1) == []


def test_the_summary_and_columns():
    solved, survey = (
        cruel.solve_many(range(1, 500), node_limit=200),
        cruel.survey(range(1, 500), node_limit=200),
    )
    assert solved.summary() == cruel.Tally(survey.won, survey.lost, survey.unknown)
    assert solved.summary().interval == survey.interval
    assert [list(column[:2]) for column in solved.columns().values()][:2] == [
        [1, 2],
        list(solved.verdicts[:2]),
    ]


@pytest.mark.parametrize(
    ("rules", "limit"), [("cruel", 5000), ("perseverance", 50_000), ("build=alternate", 40)]
)
def test_labels_are_those_of_analyse(rules, limit):
    found = cruel.analyse_many(range(1, 9), rules=rules, node_limit=limit)
    for deal, labels, verdict in zip(range(1, 9), found.labels, found.verdicts, strict=True):
        position = cruel.deal(deal, rules)
        analysis = cruel.analyse(position, node_limit=limit)
        groups = {1: analysis.winning, 0: analysis.losing, -1: analysis.unknown}
        expected = {position.action(move): label for label, moves in groups.items() for move in moves}
        assert all(expected.get(action, -2) == label or label == -1 for action, label in enumerate(labels))
        assert set((labels != -2).nonzero()[0]) == set(expected)
        assert verdict == {"winnable": 1, "unwinnable": 0, "unknown": -1}[analysis.verdict]


def test_a_player_who_follows_advice_wins_fewer_and_never_breaks_it():
    deals = range(1, 301)
    free, bound = cruel.solve_many(deals), cruel.solve_many(deals, following="home_at_once", lines=True)
    assert not ((bound.verdicts == 1) & (free.verdicts == 0)).any()
    assert ((bound.verdicts == 0) & (free.verdicts == 1)).any()
    for index in (bound.verdicts == 1).nonzero()[0][:40]:
        game = cruel.Game(deals[index], moves=bound.line(index))
        assert game.position.is_won
        for position, move in zip(game.positions, game.moves, strict=False):
            assert move.is_foundation or not any(other.is_foundation for other in position.legal_moves())
    with pytest.raises(ValueError, match="one of home_before_redeal"):
        cruel.solve_many(deals, following="kings_first")
    with pytest.raises(ValueError, match="might not follow"):
        cruel.solve_many(deals, following="home_at_once", lines="short")
