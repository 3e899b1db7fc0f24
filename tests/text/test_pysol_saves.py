"""Tests the reading of PySolFC's saved games. The saves are made here, in the form that PySolFC writes."""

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
from constants import UNWINNABLE, WINNABLE
from cruel import FormatError, Game
from cruel.cli import main

MOVES = "2H-F JD-QD 3S-4S 9D-TD TH-JH 2C-F 8D-9D QS-KS R 7C-8C"

# These are PySolFC's numbers for its games.
CRUEL = 104
PERSEVERANCE = 404
RELAXED_CRUEL = 977

#: PySolFC marks the seed of a game number such as "ms24" by adding this to it.
MS_SEED = 2**1000
#: PySolFC numbers the suits in this order.
SUITS = "CSHD"

# PySolFC calls every place that holds cards a stack, and numbers the stacks in this order.
TALON = 0
FIRST_FOUNDATION = 1
FIRST_PILE = 5
HIDDEN_STACK = 17  # A redeal gathers the cards here.


class PySolObject:
    """Stands in for any object of one of PySolFC's own classes."""

    def __init__(self, **attributes):
        self.__dict__.update(attributes)


class Trap:
    """Makes a file called "sprung" if it is really unpickled."""

    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def card_number(card):
    return 13 * SUITS.index(card.suit) + card.rank - 1


def history_entry(position, move):
    """The steps that PySolFC records for a move. For a redeal, two of its many steps are enough."""
    if move.is_redeal:
        return [
            PySolObject(ncards=1, from_stack_id=FIRST_PILE, to_stack_id=HIDDEN_STACK),
            PySolObject(stack_id=TALON),
        ]
    stack_of = {card: stack for stack, pile in enumerate(position.piles, FIRST_PILE) for card in pile}
    source = stack_of[move.card]
    target = FIRST_FOUNDATION + SUITS.index(move.card.suit) if move.is_foundation else stack_of[move.target]
    pile = position.piles[source - FIRST_PILE]
    cards_moved = len(pile) - pile.index(move.card)
    return [PySolObject(ncards=cards_moved, from_stack_id=source, to_stack_id=target)]


def stacks_of(position, has_hidden_stack):
    """The numbers of the cards in each of PySolFC's stacks."""
    stacks = [[]]  # The talon is empty.
    for top in sorted(map(card_number, position.foundations)):
        ace = top - top % 13
        stacks.append(range(ace, top + 1))
    for pile in position.piles:
        stacks.append([card_number(card) for card in pile])
    if has_hidden_stack:
        stacks.append([])
    return stacks


def pysol_save(
    game,
    game_id=PERSEVERANCE,
    seed=MS_SEED + 24,
    undone=0,
    protocol=5,
    has_hidden_stack=True,
    random_state=(24, 7),
    last_move=None,
):
    """The bytes that PySolFC would save for a game, after its last `undone` moves had been taken back.

    `last_move` adds a move that our rules forbid, as its history entry and the stacks that it leaves.
    A save is a series of values, each pickled on its own.
    """
    history = [history_entry(before, move) for before, move in zip(game.positions, game.moves, strict=False)]
    moves_played = len(history) - undone
    round_number = 1 + sum(move.is_redeal for move in game.moves[:moves_played])
    stacks = stacks_of(game.positions[moves_played], has_hidden_stack)
    if last_move:
        entry, stacks = last_move
        history.append(entry)
        moves_played += 1

    # The program's name, its version as text and as a tuple, a bookmark and the version of the game.
    header = ["PySolFC", "3.6.1", (3, 6, 1), 0, 2]
    values = [*header, game_id, seed, random_state, len(stacks)]
    face_up = 1
    for stack in stacks:
        values.append(len(stack))
        for card in stack:
            values += [card, face_up]
    is_finished = False
    values += [round_number, is_finished, SimpleNamespace(comment="")]
    # The list [1.5] stands for the further records of a real save, which the reader must pass over.
    values += [PySolObject(current=[], history=history, index=moves_played), [1.5], "EOF"]

    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol)
    for value in values:
        pickler.dump(value)
    return file.getvalue()


def sample_game():
    return Game("pysol:ms24", "pysol_perseverance", moves=MOVES)


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The sample game. A test that uses it also runs in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return sample_game()


@pytest.mark.parametrize("protocol", [1, 2, 4, 5])
def test_the_deal_and_the_moves_are_recovered(game, protocol):
    Path("game.pso").write_bytes(pysol_save(game, undone=1, protocol=protocol))
    loaded = Game.load("game.pso")
    undone_move = game.undo()
    assert loaded == game
    assert loaded.position.redeals_left == 1
    assert loaded.redo() == undone_move


@pytest.mark.parametrize(
    ("game_id", "rules", "has_hidden_stack"),
    [(CRUEL, "pysol", True), (RELAXED_CRUEL, "pysol_relaxed", True), (CRUEL, "cruel,runs=true", False)],
)
def test_random_games_are_recovered_with_their_rules(game_id, rules, has_hidden_stack):
    for seed in range(10**19, 10**19 + 10):
        game = Game(f"pysol:{seed}", rules)
        rng = random.Random(seed)
        while len(game.moves) < 60 and (moves := game.position.legal_moves()):
            game.play(rng.choice(moves))
        assert Game.parse(pysol_save(game, game_id, seed, has_hidden_stack=has_hidden_stack)) == game


@pytest.mark.parametrize("seed", [25, 0, 2**130, None, "24"])
def test_with_a_wrong_seed_only_the_position_is_recovered(game, seed):
    # The right seed is MS_SEED + 24.
    with pytest.warns(cruel.ReadingWarning, match="do not lead from its deal to its table"):
        assert Game.parse(pysol_save(game, seed=seed)) == Game(game.position)


def save_with_a_card_taken_back(card, pile):
    """A save of the sample game, in which one more move has taken a card from its foundation to a pile."""
    game = sample_game()
    stacks = [list(stack) for stack in stacks_of(game.position, has_hidden_stack=True)]
    foundation = FIRST_FOUNDATION + SUITS.index(card[1])
    assert stacks[foundation][-1] == card_number(cruel.Card(card))
    stacks[FIRST_PILE + pile].append(stacks[foundation].pop())
    move = [PySolObject(ncards=1, from_stack_id=foundation, to_stack_id=FIRST_PILE + pile)]
    return pysol_save(game, last_move=(move, stacks))


def test_a_game_in_which_a_card_was_taken_back_starts_at_its_table(game):
    # A pile with fewer than four cards may have any card on top, so the table is still a possible one.
    pile = next(index for index, cards in enumerate(game.position.piles) if len(cards) < 4)
    with pytest.warns(cruel.ReadingWarning, match="A card was taken back") as warnings:
        loaded = Game.parse(save_with_a_card_taken_back("2H", pile))
    assert warnings[0].filename == __file__
    assert loaded.moves == ()
    assert loaded.position.piles[pile][-1] == cruel.Card("2H")


def test_an_ace_that_was_taken_back_is_named():
    with pytest.raises(FormatError, match=r"an ace was taken back.*undo that move"):
        Game.parse(save_with_a_card_taken_back("AS", pile=0))


@pytest.mark.parametrize("command", ["solve", "hint", "analyse", "difficulty"])
def test_only_a_loss_gets_the_note_that_pysolfc_lets_cards_come_back(command):
    verdicts = cruel.solve_many([f"pysol:{number}" for number in range(40_000, 40_200)]).verdicts.tolist()
    for is_lost in (True, False):
        seed = 40_000 + verdicts.index(UNWINNABLE if is_lost else WINNABLE)
        save = pysol_save(Game(f"pysol:{seed}"), CRUEL, seed)
        for target in (save, f"pysol:{seed}"):
            result = CliRunner().invoke(main, [command, "-"], input=target)
            assert result.exit_code == 0
            assert ("if no card is taken back" in result.stderr) == is_lost


def test_saves_that_pysolfc_wrote_by_its_other_rules(shared_data):
    def solve(name):
        return CliRunner().invoke(main, ["solve", str(shared_data.parent / "inputs" / "pysolfc" / name)])

    assert "verdict: winnable" in solve("version-2.14.1-cruel-246.pso").stdout
    assert "if no card is taken back" in solve("cruel-59-before-take-back.pso").stderr
    assert "A card was taken back" in solve("cruel-59-after-take-back.pso").stderr
    assert "an ace was taken back" in solve("cruel-24-ace-taken-back.pso").stderr


def test_a_save_is_a_target_and_a_list_of_moves(game):
    Path("game.pso").write_bytes(pysol_save(game))
    game.save("game.json")

    def answer(*arguments):
        return json.loads(CliRunner().invoke(main, [*arguments, "--json"], input=pysol_save(game)).stdout)

    assert answer("analyse", "game.pso") == answer("analyse", "-") == answer("analyse", "game.json")
    assert answer("replay", "pysol:24", "-", "--rules", "pysol_perseverance")["moves"] == MOVES.split()
    assert "cannot take cruel" in CliRunner().invoke(main, ["deal", "game.pso", "--rules", "cruel"]).stderr


@pytest.mark.parametrize("protocol", [1, 2, 4, 5])
def test_a_save_in_any_protocol_is_a_list_of_moves(game, protocol):
    arguments = ["replay", "pysol:24", "-", "--rules", "pysol_perseverance", "--json"]
    result = CliRunner().invoke(main, arguments, input=pysol_save(game, protocol=protocol))
    assert json.loads(result.stdout)["moves"] == MOVES.split()


def test_nothing_in_a_save_is_run(game):
    assert Game.parse(pysol_save(game, random_state=Trap())) == game
    assert not Path("sprung").exists()


def test_other_games_and_huge_files_are_refused(game):
    with pytest.raises(FormatError, match="save of its game 2, not of Cruel"):
        Game.parse(pysol_save(game, game_id=2))
    with pytest.raises(FormatError, match="limit of 4 MiB"):
        Game.parse(pysol_save(game, random_state=bytes(2**22)))


@pytest.mark.filterwarnings("ignore::cruel.ReadingWarning")
def test_damage_is_refused_or_leaves_the_position_whole(game):
    whole = pysol_save(game)
    # A file that is cut off before its 21st byte is too short to be recognised as PySolFC's.
    for end in range(21, len(whole), 7):
        with pytest.raises(FormatError, match="PySolFC save is damaged"):
            Game.parse(whole[:end])

    rng = random.Random(0)
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(256)
        try:
            assert Game.parse(bytes(damaged)).position.piles == game.position.piles
        except cruel.CruelError as error:
            assert "PySolFC" in str(error) or "text" in str(error)


if __name__ == "__main__":
    # `fuzz/run` runs this file to get a valid save for the fuzzer to start from.
    sys.stdout.buffer.write(pysol_save(sample_game()))
