"""The time of single calls, whole games and solving, each beside the plain Python in tests/reference.py.

In each table, the figure in brackets is the ratio to the faster of the two.
"""

import pickle
import random

import pytest

import cruel
import reference
from constants import GREEDY_WINS_IN_A_THOUSAND

for_both_engines = pytest.mark.parametrize("engine", [cruel, reference], ids=["cruel", "reference"])
DEAL_42 = reference.deal(42)
WINNABLE_ENDGAMES_IN_A_HUNDRED = 54


@for_both_engines
@pytest.mark.benchmark(group="deal")
def test_deal(benchmark, engine):
    assert str(benchmark(engine.deal, 42)).startswith("7C 7S 6H 4S / 9H JH KD JS / TD 8S 7H 2C")


@for_both_engines
@pytest.mark.benchmark(group="legal moves")
def test_legal_moves(benchmark, engine):
    legal_moves = cruel.Position.legal_moves if engine is cruel else reference.legal_moves
    moves = benchmark(legal_moves, engine.deal(42))
    assert sorted(map(str, moves)) == ["2C-3C", "2C-F", "2S-F", "4H-5H", "QH-KH"]


@for_both_engines
@pytest.mark.parametrize("move", ["2C-F", "4H-5H", "R"])
def test_play(benchmark, engine, move):
    benchmark.group = f"play {move}"
    play = cruel.Position.play if engine is cruel else reference.play
    chosen = cruel.Move(move) if engine is cruel else move
    # One card goes home first, because a redeal of a fresh deal would change nothing.
    start = play(engine.deal(42), "2S-F")
    assert str(benchmark(play, start, chosen)) == str(reference.replay(DEAL_42, ["2S-F", move]))


@for_both_engines
@pytest.mark.benchmark(group="pickle and unpickle")
def test_pickle(benchmark, engine):
    position = engine.deal(42)
    assert benchmark(lambda: pickle.loads(pickle.dumps(position))) == position


@for_both_engines
@pytest.mark.benchmark(group="greedy playouts of 1,000 deals, one thread")
def test_playouts(benchmark, engine):
    deals = range(1, 1001)

    def wins():
        if engine is cruel:
            return int(cruel.simulate(deals, "greedy", threads=1).won.sum())
        games = (reference.greedy(reference.deal(deal)) for deal in deals)
        return sum(reference.is_won(end) for end, _ in games)

    assert benchmark(wins) == GREEDY_WINS_IN_A_THOUSAND


def endgame(seed):
    """The tens to kings, shuffled into four piles. A whole deal is too much for the reference's search."""
    rng = random.Random(seed)
    cards = [rank + suit for rank in "TJQK" for suit in reference.SUITS]
    # Python promises that `random()` gives the same numbers in every version, but not that `shuffle` does.
    cards.sort(key=lambda _: rng.random())
    return DEAL_42._replace(piles=reference.in_fours(cards))


@for_both_engines
@pytest.mark.benchmark(group="solving 100 endgames of 16 cards")
def test_solving(benchmark, engine):
    endgames = [endgame(seed) for seed in range(100)]
    positions = [cruel.Position.parse(str(position)) for position in endgames]

    def wins():
        if engine is cruel:
            return sum(cruel.solve(position, shorten=False).verdict == "winnable" for position in positions)
        return sum(map(reference.is_winnable, endgames))

    assert benchmark(wins) == WINNABLE_ENDGAMES_IN_A_HUNDRED
