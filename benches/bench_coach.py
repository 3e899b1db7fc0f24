"""Explanations, hints and puzzles: how often there is one, and how long it takes."""

import itertools
import time
from collections import Counter, defaultdict

import numpy as np
import pytest

import casual
import cruel
from claims import check_explanation

# The coach's sentences were worked out on lower deals, so the deals from this one on are a fair sample.
FIRST_DEAL = 1_000_001
OTHER_RULES = ["reverse", "perseverance", "redeal_when=stuck", "build=alternate"]


def timed(call, inputs):
    """Make the call for each input. Return the answers, and a phrase that says how long a call takes."""
    answers = []
    milliseconds = []
    for given in inputs:
        started = time.process_time()
        answers.append(call(given))
        milliseconds.append(1000 * (time.process_time() - started))
    median, p99 = np.percentile(milliseconds, [50, 99])
    return answers, f"median {median:.1f} ms, 99th percentile {p99:.0f} ms"


def shares(values):
    """How common each value is, as in "buried 40.0%, covered 60.0%"."""
    counts = Counter(map(str, values))
    return ", ".join(f"{value} {count / counts.total():.1%}" for value, count in sorted(counts.items()))


@pytest.mark.parametrize(
    ("rules", "count"), [("cruel", 2000), ("pysol", 2000), *((rules, 200) for rules in OTHER_RULES)]
)
def test_explanations(say, rules, count):
    mistakes = list(itertools.islice(casual.losing_moves(rules, FIRST_DEAL), count))
    explanations, took = timed(lambda mistake: cruel.explain(*mistake), mistakes)
    named = sum(bool(explanation.stuck) for explanation in explanations)
    say(f"{rules}: {named:,} of {count:,} losing moves get a reason that names cards; {took}")
    say(f"    {shares(explanation.kind for explanation in explanations)}")
    say(f"    habits: {shares(explanation.habit for explanation in explanations)}")
    # The check asserts that each claim in an explanation is true. That is slow, so it gets only a hundred.
    for (position, move), explanation in zip(mistakes[:100], explanations, strict=False):
        check_explanation(position, move, explanation, max_positions=200)


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_hints(say, rules):
    games = [casual.game(deal, rules) for deal in range(FIRST_DEAL, FIRST_DEAL + 100)]
    positions = [position for game in games for position in game.positions[::4]]
    # A solution has moves only if a win was found.
    winnable = [
        position for position in positions if cruel.solve(position, node_limit=20_000, shorten=False).moves
    ]
    hints, hints_took = timed(cruel.hint, winnable)
    assert all(hint.purpose for hint in hints)
    _, lines_took = timed(cruel.solve, winnable)
    say(f"{rules}: {len(hints):,} hints, {hints_took}; a short line alone, {lines_took}")
    # `only` says whether the hinted move is the only one that wins.
    say(f"    only: {shares(hint.only for hint in hints)}")


def chance_of_solving(puzzle):
    """The chance that a simple player finds the answer.

    After each legal move, the player plays eight random games. It then picks at random among the moves whose
    best game sent the most cards home.
    """
    moves = puzzle.position.legal_moves()
    games = cruel.simulate([puzzle.position.play(move) for move in moves], "random", repeats=8, threads=1)
    furthest = games.cards_home.reshape(len(moves), -1).max(axis=1)
    is_best = furthest == furthest.max()
    if not is_best[moves.index(puzzle.move)]:
        return 0.0
    return 1 / is_best.sum()


@pytest.mark.parametrize(
    ("rules", "count"), [("cruel", 1000), ("pysol", 1000), *((rules, 50) for rules in OTHER_RULES)]
)
def test_puzzles(say, rules, count):
    deals = [cruel.deal(number, rules) for number in range(FIRST_DEAL, FIRST_DEAL + count)]
    answers, took = timed(cruel.puzzle, deals)
    puzzles = [puzzle for puzzle in answers if puzzle is not None]
    chances_by_grade = defaultdict(list)
    for puzzle in puzzles:
        assert cruel.analyse(puzzle.position).winning == (puzzle.move,)
        chances_by_grade[puzzle.difficulty].append(chance_of_solving(puzzle))
    with_many_moves = sum(len(puzzle.position.legal_moves()) > 2 for puzzle in puzzles)
    redeals = sum(puzzle.move.is_redeal for puzzle in puzzles)
    say(f"{rules}: {len(puzzles):,} of {count:,} deals give a puzzle; {took}")
    say(f"    {with_many_moves:,} have two wrong moves or more, and the redeal answers {redeals:,}")
    for grade in cruel.Difficulty:
        if chances := chances_by_grade[grade]:
            say(f"    {grade}: {len(chances) / len(puzzles):.0%}, solved {np.mean(chances):.0%}")


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_puzzles_from_games(say, rules):
    games = [casual.game(number, rules) for number in range(FIRST_DEAL, FIRST_DEAL + 300)]
    lost = [game for game in games if cruel.analyse(game, node_limit=20_000).losing_move]
    puzzles, took = timed(cruel.puzzle, lost)
    found = [(game, puzzle) for game, puzzle in zip(lost, puzzles, strict=True) if puzzle is not None]
    assert all(puzzle.position in game.positions for game, puzzle in found)
    say(f"{rules}: {len(found)} of {len(lost)} games lost by a move give a puzzle; {took}")
