import copy
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cruel
import reference
from cruel import Game, Move
from strategies import positions, to_cruel

steps = st.lists(st.integers(0, 59) | st.sampled_from(["undo", "undo", "redo", "restart"]), max_size=40)


@given(positions(), steps)
def test_history_follows_two_plain_stacks(start, steps):
    game, played, undone = Game(to_cruel(start)), [], []
    for step in steps:
        if step == "restart":
            game.restart()
            played, undone = [], undone + played[::-1]
        elif step == "undo":
            assert game.undo() == (played[-1] if played else None)
            played, undone = played[:-1], undone + played[-1:]
        elif step == "redo":
            assert game.redo() == (undone[-1] if undone else None)
            played, undone = played + undone[-1:], undone[:-1]
        elif moves := game.position.legal_moves():
            played, undone = [*played, moves[step % len(moves)]], []
            assert game.play(played[-1]) == game.position
        assert list(game.moves) == played
        assert reference.of(game.position) == reference.replay(start, played)
    assert game.positions == tuple(itertools.accumulate(played, cruel.Position.play, initial=game.start))
    assert eval(repr(game), dict(vars(cruel))) == game
    for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert twin == game
        assert list(iter(twin.redo, None)) == undone[::-1]
    assert list(game.moves) == played


@pytest.mark.parametrize("move", ["KH-F", "nonsense", None])
def test_a_refused_move_changes_nothing(move):
    game = Game(42, moves="2C-F 2S-F")
    game.undo()
    before = game.to_dict()
    with pytest.raises((cruel.CruelError, TypeError)):
        game.play(move)
    assert game.to_dict() == before


def test_a_bad_move_in_a_line_is_numbered():
    with pytest.raises(cruel.IllegalMoveError, match=r"^move 2: KH cannot go"):
        Game(42, moves=["2C-F", Move("KH-F")])


@pytest.mark.parametrize(
    "text",
    [
        "Game(42)",
        "Game(42, rules='pysol', moves='2C-F R')",
        "Game('pysol:24')",
        "Game('pysol:24', rules='cruel')",
    ],
)
def test_a_repr_is_the_shortest_call(text):
    assert repr(eval(text)) == text


def test_games_differ_by_deal_rules_and_moves():
    games = [Game(42), Game(43), Game(42, "pysol"), Game(42, moves="R"), Game(cruel.deal(42))]
    assert all(one != other for one, other in itertools.combinations(games, 2))


def test_a_game_has_a_limit_on_moves(monkeypatch):
    monkeypatch.setattr("cruel._game.game.MAX_MOVES", 5)
    with pytest.raises(cruel.CruelError, match=r"move 6: .* at most"):
        Game(42, moves=itertools.repeat("R"))
    with pytest.raises(cruel.FormatError, match="at most"):
        Game.from_dict(Game(42).to_dict() | {"undone": ["R"] * 6})


class NamedGame(Game):
    def __init__(self, player):
        super().__init__(42)
        self.player = player


def test_a_subclass_keeps_its_kind_and_attributes():
    game = NamedGame("north")
    game.play("2C-F")
    twin = copy.deepcopy(game)
    assert (type(twin), twin.player, twin.moves) == (NamedGame, "north", game.moves)
