"""A `Game` keeps its history through moves, undo and redo, and compares and copies as a value."""

import copy
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cruel
import reference
from cruel import Game, Move
from strategies import chosen_move, move_choices, positions, to_cruel

# A step is a move or a command. Undo is listed twice, so that there is often something to redo.
steps = st.lists(move_choices | st.sampled_from(["undo", "undo", "redo", "restart"]), max_size=40)


def move_top(source, destination):
    """Move the top of one stack to another, and return it. An empty stack gives None."""
    if not source:
        return None
    destination.append(source.pop())
    return destination[-1]


@given(positions(), steps)
def test_the_history_behaves_as_a_stack_of_played_moves_and_one_of_undone_moves(start, steps):
    game = Game(to_cruel(start))
    played = []
    undone = []
    for step in steps:
        if step == "restart":
            game.restart()
            undone.extend(reversed(played))
            played.clear()
        elif step == "undo":
            assert game.undo() == move_top(played, undone)
        elif step == "redo":
            assert game.redo() == move_top(undone, played)
        elif moves := game.position.legal_moves():
            move = chosen_move(moves, step)
            assert game.play(move) == game.position
            played.append(move)
            undone.clear()
        assert list(game.moves) == played
        assert reference.of(game.position) == reference.replay(start, played)

    assert game.positions == tuple(itertools.accumulate(played, cruel.Position.play, initial=game.start))
    assert eval(repr(game), dict(vars(cruel))) == game
    # A copy has the undone moves too, and redoing them in the copy leaves the original alone.
    for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert twin == game
        # This calls `redo` until it returns None.
        redone = list(iter(twin.redo, None))
        assert redone == undone[::-1]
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
    """A subclass such as a user might write, with a constructor and an attribute of its own."""

    def __init__(self, player):
        super().__init__(42)
        self.player = player


def test_a_copy_of_a_subclass_keeps_its_type_and_attributes():
    game = NamedGame("north")
    game.play("2C-F")
    twin = copy.deepcopy(game)
    assert (type(twin), twin.player, twin.moves) == (NamedGame, "north", game.moves)
