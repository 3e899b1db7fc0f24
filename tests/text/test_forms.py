"""Positions and moves from real play, in every form: each is read exactly or refused, and none is misread."""

import random
import warnings
from collections import Counter

import pytest

import composed
import cruel
import forms

pytestmark = pytest.mark.filterwarnings("ignore::cruel.ReadingWarning")

GAME_COUNT = 8
MOVE_FORMS = [
    "{card}-{goal}",
    "{card} → {goal}",
    "{card}->{goal}",
    "{card} {goal}",
    "{card} to {place}",
    "move {card} onto {place}",
]
LIST_FORMS = [
    lambda moves: ", ".join(moves),
    lambda moves: "Solution:\n" + "\n".join(f"- {move}" for move in moves),
    lambda moves: "\r\n".join(f"{number}. {move}" for number, move in enumerate(moves, 1)),
    lambda moves: " ".join(f"#{number} {move}" for number, move in enumerate(moves, 1)),
    lambda moves: "My line\n\n" + "\n".join(f"{move}.  # so far so good" for move in moves),
    lambda moves: forms.markdown([["No", "Move"], *([str(at), move] for at, move in enumerate(moves, 1))]),
]


def read(text, like):
    """Read a layout with the rules and the redeals left of the position `like`."""
    return cruel.Position.parse(text, like.rules, redeals_left=like.redeals_left)


@pytest.mark.parametrize("name", forms.CLEAR)
def test_a_clear_form_is_always_read(name):
    for seed, position in enumerate(forms.positions(GAME_COUNT)):
        text = forms.write(position, forms.CLEAR[name], seed)
        assert read(text, position) == position, text


@pytest.mark.parametrize("name", forms.UNCLEAR)
def test_an_unclear_form_is_read_exactly_or_refused(name):
    times_read = 0
    for seed, position in enumerate(forms.positions(GAME_COUNT)):
        text = forms.write(position, forms.UNCLEAR[name], seed)
        try:
            assert read(text, position) == position, text
            times_read += 1
        except cruel.CruelError as error:
            assert error.line, f"a refusal must name a line of {text}"
    # Refusing every text would pass the loop above, so a fair share must be read.
    assert times_read > len(forms.positions(GAME_COUNT)) / 6


@pytest.mark.parametrize("name", forms.CLEAR | forms.UNCLEAR)
def test_a_mistyped_card_is_never_passed_over(name):
    form, chance = (forms.CLEAR | forms.UNCLEAR)[name], random.Random(name)
    for position in forms.positions(GAME_COUNT)[::5]:
        piles = [[str(card) for card in pile] for pile in position.piles]
        pile = chance.choice([pile for pile in piles if pile])
        rank, suit = pile[-1]
        pile[-1] = chance.choice([f"{rank}X", f"1{suit}", f"{rank}{suit}x", rank, suit, "??", "NaN", "#REF!"])
        with pytest.raises(cruel.CruelError):
            read(form(piles), position)


def outcome_of_reading(text, position):
    """Says what became of a text of `position`, and fails if another position was given without a note."""
    with warnings.catch_warnings(record=True, action="always") as notes:
        try:
            found = read(text, position)
        except cruel.CruelError:
            return "refused"
    if found == position:
        return "read"
    # Such a text has a usual reading, and the note must then offer the position that was meant.
    assert notes, text
    assert f'"{str(position).rstrip(" /-")}"' in str(notes[0].message), text
    return "read with a note"


def test_a_form_that_is_composed_at_random_gives_its_position_or_a_refusal():
    texts = composed.texts(forms.positions(GAME_COUNT), count=10_000, seed=0)
    outcomes = Counter(outcome_of_reading(text, position) for position, text in texts)
    assert outcomes["read"] > 8_000
    assert outcomes["read with a note"] < 50


def test_a_grid_with_single_spaces_is_never_taken_for_piles_without_a_note():
    outcomes = Counter()
    for position in forms.positions(GAME_COUNT):
        rows = forms.as_columns([[str(card) for card in pile] for pile in position.piles])
        if len(rows) > 1:
            outcomes[outcome_of_reading(forms.lined_up(rows, space=1), position)] += 1
    assert outcomes["read"] > outcomes["read with a note"] > 0


def spelt(move, chance):
    if move.is_redeal:
        return chance.choice(["R", "r", "Redeal"])
    spell = chance.choice(list(forms.SPELLINGS.values()))
    target = move.target and spell(str(move.target))
    form = chance.choice(MOVE_FORMS)
    return form.format(card=spell(str(move.card)), goal=target or "F", place=target or "the foundation")


@pytest.mark.parametrize("join", LIST_FORMS)
def test_a_list_of_moves_is_read_in_any_spelling_and_a_mistyped_move_is_refused(join):
    chance = random.Random(0)
    for game in forms.games(GAME_COUNT):
        for start in range(len(game.moves)):
            moves = list(game.moves[start : start + 20])
            texts = [spelt(move, chance) for move in moves]
            assert cruel.parse_moves(join(texts)) == moves, join(texts)
            slip = chance.choice(["2X-F", "too of clubs to foundation", "king home", "redael", "5S to 6"])
            texts.insert(chance.choice([0, len(texts)]), slip)
            with pytest.raises(cruel.NotationError):
                cruel.parse_moves(join(texts))
