"""Measures games of 1,000 to 100,000 moves. Ten times the moves should cost at most ten times as much."""

import random
import tracemalloc

import pytest

import cruel

RULES = "reverse,build=alternate"
for_each_length = pytest.mark.parametrize("length", [1_000, 10_000, 100_000])


def long_game(length):
    """A game of random builds and redeals. No card goes to a foundation, so it is never won."""
    rng = random.Random(1)
    game = cruel.Game(42, RULES)
    for _ in range(length):
        moves = [move for move in game.position.legal_moves() if not move.is_foundation]
        game.play(rng.choice(moves))
    return game


@for_each_length
@pytest.mark.benchmark(group="long game: play")
def test_play(benchmark, length):
    game = long_game(length)
    assert benchmark(cruel.Game, 42, RULES, moves=game.moves).position == game.position


@for_each_length
@pytest.mark.benchmark(group="long game: save")
def test_save(benchmark, length, tmp_path):
    game = long_game(length)
    benchmark(game.save, tmp_path / "game.json")
    assert cruel.Game.load(tmp_path / "game.json") == game


@for_each_length
@pytest.mark.benchmark(group="long game: load")
def test_load(benchmark, length, tmp_path):
    game = long_game(length)
    game.save(tmp_path / "game.json")
    assert benchmark(cruel.Game.load, tmp_path / "game.json") == game


@for_each_length
def test_memory(length, say):
    tracemalloc.start()
    game = long_game(length)
    bytes_held, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(game.moves) == length
    say(f"a game of {length:,} moves holds {bytes_held / length:.0f} bytes a move")
