"""Games of 1,000 to 100,000 moves. Cost in proportion shows as ratios of 10 and 100, or less."""

import random
import tracemalloc

import pytest

import cruel

RULES = "reverse,build=alternate"
lengths = pytest.mark.parametrize("length", [1_000, 10_000, 100_000])


def long_game(length):
    """Random builds and redeals, which never end a game."""
    chance, game = random.Random(1), cruel.Game(42, RULES)
    for _ in range(length):
        game.play(chance.choice([move for move in game.position.legal_moves() if not move.is_foundation]))
    return game


@lengths
@pytest.mark.benchmark(group="long game: play")
def test_play(benchmark, length):
    game = long_game(length)
    assert benchmark(cruel.Game, 42, RULES, moves=game.moves).position == game.position


@lengths
@pytest.mark.benchmark(group="long game: save")
def test_save(benchmark, length, tmp_path):
    game = long_game(length)
    benchmark(game.save, tmp_path / "game.json")
    assert cruel.Game.load(tmp_path / "game.json") == game


@lengths
@pytest.mark.benchmark(group="long game: load")
def test_load(benchmark, length, tmp_path):
    game = long_game(length)
    game.save(tmp_path / "game.json")
    assert benchmark(cruel.Game.load, tmp_path / "game.json") == game


@lengths
def test_memory(length, capsys):
    tracemalloc.start()
    game = long_game(length)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(game.moves) == length
    with capsys.disabled():
        print(f"\na game of {length:,} moves holds {held / length:.0f} bytes a move")
