"""Explanations, hints and puzzles: how often there is one, and how long it takes."""

import itertools
import time
from collections import Counter, defaultdict

import numpy as np
import pytest

import casual
import cruel
from claims import ExplanationReader

# The wording was settled on lower deals.
FIRST = 1_000_001
OTHERS = ["reverse", "perseverance", "redeal_when=stuck", "build=alternate"]


def timed(call, cases):
    """The answers, and their times in words."""
    answers, times = [], []
    for case in cases:
        started = time.process_time()
        answers.append(call(*case))
        times.append(1000 * (time.process_time() - started))
    return answers, "median {:.1f} ms, 99th percentile {:.0f} ms".format(*np.percentile(times, [50, 99]))


def shares(values):
    counts = Counter(map(str, values))
    return ", ".join(f"{value} {count / counts.total():.1%}" for value, count in sorted(counts.items()))


@pytest.mark.parametrize(("rules", "count"), [("cruel", 2000), ("pysol", 2000), *((r, 200) for r in OTHERS)])
def test_explanations(say, rules, count):
    mistakes = list(itertools.islice(casual.losing_moves(rules, FIRST), count))
    explanations, took = timed(cruel.explain, mistakes)
    named = sum(bool(explanation.stuck) for explanation in explanations)
    say(f"{rules}: {named:,} of {count:,} losing moves get a reason that names cards; {took}")
    say(f"    {shares(explanation.kind for explanation in explanations)}")
    for mistake, explanation in zip(mistakes[:100], explanations, strict=False):
        ExplanationReader(*mistake, max_positions=200).check(explanation)


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_hints(say, rules):
    played = [(p,) for number in range(FIRST, FIRST + 100) for p in casual.game(number, rules).positions[::4]]
    winnable = [case for case in played if cruel.solve(*case, node_limit=20_000, shorten=False).moves]
    hints, took = timed(cruel.hint, winnable)
    assert all(hint.purpose for hint in hints)
    say(f"{rules}: {len(hints):,} hints, {took}; a short line alone, {timed(cruel.solve, winnable)[1]}")
    say(f"    only: {shares(hint.only for hint in hints)}")


def chance_of_solving(puzzle):
    """For a player who plays each move out at random eight times, and takes one that once got furthest."""
    moves = puzzle.position.legal_moves()
    games = cruel.simulate([puzzle.position.play(move) for move in moves], "random", repeats=8, threads=1)
    furthest = games.cards_home.reshape(len(moves), -1).max(axis=1)
    best = furthest == furthest.max()
    return best[moves.index(puzzle.move)] / best.sum()


@pytest.mark.parametrize(("rules", "count"), [("cruel", 1000), ("pysol", 1000), *((r, 50) for r in OTHERS)])
def test_puzzles(say, rules, count):
    deals = [(cruel.deal(number, rules),) for number in range(FIRST, FIRST + count)]
    answers, took = timed(cruel.puzzle, deals)
    puzzles, chances = list(filter(None, answers)), defaultdict(list)
    for puzzle in puzzles:
        assert cruel.analyse(puzzle.position).winning == (puzzle.move,)
        chances[puzzle.difficulty].append(chance_of_solving(puzzle))
    wide = sum(len(puzzle.position.legal_moves()) > 2 for puzzle in puzzles)
    redeals = sum(puzzle.move.is_redeal for puzzle in puzzles)
    say(f"{rules}: {len(puzzles):,} of {count:,} deals give a puzzle; {took}")
    say(f"    {wide:,} have two wrong moves or more, and the redeal answers {redeals:,}")
    for grade in filter(chances.__contains__, cruel.Difficulty):
        say(f"    {grade}: {len(chances[grade]) / len(puzzles):.0%}, solved {np.mean(chances[grade]):.0%}")


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_puzzles_from_games(say, rules):
    games = [casual.game(number, rules) for number in range(FIRST, FIRST + 300)]
    lost = [(game,) for game in games if cruel.analyse(game, node_limit=20_000).losing_move]
    puzzles, took = timed(cruel.puzzle, lost)
    assert all(
        puzzle.position in game.positions for puzzle, (game,) in zip(puzzles, lost, strict=True) if puzzle
    )
    say(f"{rules}: {sum(map(bool, puzzles))} of {len(lost)} games lost by a move give a puzzle; {took}")
