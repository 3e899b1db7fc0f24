"""PySolFC's saved games, written here as it writes them."""

import io
import json
import pickle
import random
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import cruel
from cruel import FormatError, Game
from cruel.cli import main

LINE = "2H-F JD-QD 3S-4S 9D-TD TH-JH 2C-F 8D-9D QS-KS R 7C-8C"


class Step:
    def __init__(self, **attributes):
        self.__dict__.update(attributes)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def number(card):
    return 13 * "CSHD".index(card.suit) + card.rank - 1


def steps(position, move):
    if move.is_redeal:
        return [Step(ncards=1, from_stack_id=5, to_stack_id=17), Step(stack_id=0)]
    stacks = {card: index for index, pile in enumerate(position.piles, 5) for card in pile}
    pile = position.piles[stacks[move.card] - 5]
    to = stacks[move.target] if move.target else 1 + "CSHD".index(move.card.suit)
    return [Step(ncards=len(pile) - pile.index(move.card), from_stack_id=stacks[move.card], to_stack_id=to)]


def save(game, kind=404, seed=2**1000 + 24, undone=0, protocol=5, hidden=1, generator=(24, 7)):
    history = [steps(before, move) for before, move in zip(game.positions, game.moves, strict=False)]
    played = len(history) - undone
    position = game.positions[played]
    tops = sorted(map(number, position.foundations))
    stacks = [[], *(range(top - top % 13, top + 1) for top in tops)]
    stacks += [list(map(number, pile)) for pile in position.piles] + [[]] * hidden
    values = ["PySolFC", "3.6.1", (3, 6, 1), 0, 2, kind, seed, generator, len(stacks)]
    for stack in stacks:
        values += [len(stack), *(value for card in stack for value in (card, 1))]
    values += [1 + sum(move.is_redeal for move in game.moves[:played]), False, SimpleNamespace(comment="")]
    values += [Step(current=[], history=history, index=played), [1.5], "EOF"]
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol)
    for value in values:
        pickler.dump(value)
    return file.getvalue()


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Game("pysol:ms24", "pysol_perseverance", moves=LINE)


@pytest.mark.parametrize("protocol", [1, 2, 4, 5])
def test_the_deal_and_the_moves_are_recovered(game, protocol):
    Path("game.pso").write_bytes(save(game, undone=1, protocol=protocol))
    loaded, last = Game.load("game.pso"), game.undo()
    assert (loaded, loaded.position.redeals_left) == (game, 1)
    assert loaded.redo() == last


@pytest.mark.parametrize(
    ("kind", "rules", "hidden"), [(104, "pysol", 1), (977, "pysol_relaxed", 1), (104, "cruel", 0)]
)
def test_whole_games_with_their_rules(kind, rules, hidden):
    for seed in range(10**19, 10**19 + 10):
        game, chance = Game(f"pysol:{seed}", rules), random.Random(seed)
        while len(game.moves) < 60 and (moves := game.position.legal_moves()):
            game.play(chance.choice(moves))
        assert Game.parse(save(game, kind, seed, hidden=hidden)) == game


@pytest.mark.parametrize("seed", [25, 0, 2**130, None, "24"])
def test_a_history_that_does_not_lead_there_leaves_the_position(game, seed):
    assert Game.parse(save(game, seed=seed)) == Game(game.position)


def test_a_save_is_a_target_and_a_list_of_moves(game):
    Path("game.pso").write_bytes(save(game))
    game.save("game.json")

    def answer(*arguments):
        return json.loads(CliRunner().invoke(main, [*arguments, "--json"], input=save(game)).stdout)

    assert answer("analyse", "game.pso") == answer("analyse", "-") == answer("analyse", "game.json")
    assert answer("replay", "pysol:24", "-", "--rules", "pysol_perseverance")["moves"] == LINE.split()
    assert "cannot take cruel" in CliRunner().invoke(main, ["deal", "game.pso", "--rules", "cruel"]).stderr


def test_nothing_in_a_save_is_run(game):
    assert Game.parse(save(game, generator=Trap())) == game
    assert not Path("sprung").exists()


def test_other_games_and_huge_files_are_refused(game):
    with pytest.raises(FormatError, match="save of its game 2, not of Cruel"):
        Game.parse(save(game, kind=2))
    with pytest.raises(FormatError, match="limit of 4 MiB"):
        Game.parse(save(game, generator=bytes(2**22)))


def test_damage_is_refused_or_leaves_the_position_whole(game):
    whole, chance = save(game), random.Random(0)
    for end in range(21, len(whole), 7):
        with pytest.raises(FormatError, match="PySolFC save is damaged"):
            Game.parse(whole[:end])
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            assert Game.parse(bytes(damaged)).position.piles == game.position.piles
        except cruel.CruelError as error:
            assert "PySolFC" in str(error) or "text" in str(error)


if __name__ == "__main__":  # a seed for the fuzzer
    sys.stdout.buffer.write(save(Game("pysol:ms24", "pysol_perseverance", moves=LINE)))
