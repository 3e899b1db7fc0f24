"""Single calls, playouts and solving from Python, each beside the tests' list-based reference.

In each table, the figure in brackets is the ratio to the faster of the two.
"""

import pickle
import random

import pytest

import cruel
import reference

both = pytest.mark.parametrize("engine", [cruel, reference], ids=["cruel", "reference"])
DEAL_42 = reference.deal(42)


@both
@pytest.mark.benchmark(group="deal")
def test_deal(benchmark, engine):
    assert str(benchmark(engine.deal, 42)).startswith("7C 7S 6H 4S / 9H JH KD JS / TD 8S 7H 2C")


@both
@pytest.mark.benchmark(group="legal moves")
def test_legal_moves(benchmark, engine):
    legal_moves = cruel.Position.legal_moves if engine is cruel else reference.legal_moves
    moves = benchmark(legal_moves, engine.deal(42))
    assert sorted(map(str, moves)) == ["2C-3C", "2C-F", "2S-F", "4H-5H", "QH-KH"]


@both
@pytest.mark.parametrize("move", ["2C-F", "4H-5H", "R"])
def test_play(benchmark, engine, move):
    benchmark.group = f"play {move}"
    play, chosen = (cruel.Position.play, cruel.Move(move)) if engine is cruel else (reference.play, move)
    start = play(engine.deal(42), "2S-F")
    assert str(benchmark(play, start, chosen)) == str(reference.replay(DEAL_42, ["2S-F", move]))


@both
@pytest.mark.benchmark(group="pickle and unpickle")
def test_pickle(benchmark, engine):
    position = engine.deal(42)
    assert benchmark(lambda: pickle.loads(pickle.dumps(position))) == position


@both
@pytest.mark.benchmark(group="greedy playouts of 1,000 deals, one thread")
def test_playouts(benchmark, engine):
    deals = range(1, 1001)

    def wins():
        if engine is cruel:
            return int(cruel.simulate(deals, "greedy", threads=1).won.sum())
        return sum(reference.is_won(reference.greedy(reference.deal(deal))[0]) for deal in deals)

    assert benchmark(wins) == 67


def endgame(seed):
    """The tens to kings shuffled into four piles: the reference's search cannot take a whole deal."""
    chance = random.Random(seed)
    cards = sorted(
        (rank + suit for rank in "TJQK" for suit in reference.SUITS), key=lambda _: chance.random()
    )
    return DEAL_42._replace(piles=reference.in_fours(cards))


@both
@pytest.mark.benchmark(group="solving 100 endgames of 16 cards")
def test_solving(benchmark, engine):
    endgames = [endgame(seed) for seed in range(100)]
    positions = [cruel.Position.parse(str(position)) for position in endgames]

    def wins():
        if engine is cruel:
            return sum(cruel.solve(position, shorten=False).verdict == "winnable" for position in positions)
        return sum(map(reference.is_winnable, endgames))

    assert benchmark(wins) == 54
