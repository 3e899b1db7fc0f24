"""The purposes of hints, puzzles, and what a position says of itself."""

import itertools
import re
import threading

import pytest
from hypothesis import given

import casual
import cruel
import reference
from claims import PurposeReader
from cruel import Position
from strategies import endgames, positions, to_cruel


def checked_hint(position):
    hint = cruel.hint(position)
    PurposeReader(position, hint.move, 50).read(hint.purpose)
    assert set(map(str, hint.cards)) == set(re.findall(r"\b[2-9TJQK][CDHS]\b", hint.purpose))
    assert str(hint.move.card) not in hint.nudge
    return hint


@given(endgames(max_cards=10))
def test_a_hint_knows_whether_it_is_the_only_win(plain):
    wins = [
        move for move in reference.legal_moves(plain) if reference.is_winnable(reference.after(plain, move))
    ]
    if wins:
        assert checked_hint(to_cruel(plain)).only is (len(wins) == 1)
    else:
        hint = cruel.hint(to_cruel(plain))
        assert (hint.purpose, hint.nudge, hint.cards, hint.only) == (None, None, (), None)


@pytest.mark.parametrize(("number", "rules"), [(1002, "cruel"), (3, "pysol"), (42, "perseverance")])
def test_purposes_are_true_through_a_game(number, rules):
    position = cruel.deal(number, rules)
    while not position.is_won:
        position = position.play(checked_hint(position).move)


def test_a_hint_says_what_it_guards_against():
    hint = checked_hint(Position.parse("JC / 7D 6D KC QC / TC / KD 9C 8C QD / JD TD 9D 8D"))
    assert hint.purpose == "It stops the next redeal from fixing the KC over the JC in pile 1."
    assert hint.only


def test_a_nudge_does_not_name_a_run_that_moves():
    layout = "QD JD TD / QC KH KD / - / 8D TC 9D JC / KC 9C KS"
    assert checked_hint(Position.parse(layout, "perseverance,redeal_when=stuck")).move == cruel.Move("QD-KD")


def check_puzzle(puzzle):
    plain = reference.of(puzzle.position)
    assert reference.greedy_move(plain) in set(reference.legal_moves(plain)) - {str(puzzle.move)}
    assert reference.wins(plain, [puzzle.move, *cruel.solve(puzzle.position.play(puzzle.move)).moves])
    for move in set(reference.legal_moves(plain)) - {str(puzzle.move)}:
        assert cruel.solve(puzzle.position.play(move)).verdict == "unwinnable"
        # An easy puzzle's wrong moves soon end, unless they fix a card and leave much else to play.
        if puzzle.difficulty == "easy" and plain.rules == reference.PYSOL:
            assert not reference.is_winnable(reference.after(plain, move))
    PurposeReader(puzzle.position, puzzle.move, 50).read(puzzle.purpose)


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_deals_give_puzzles_of_every_grade(rules):
    puzzles = {number: puzzle for number in range(1, 31) if (puzzle := cruel.puzzle(number, rules=rules))}
    assert len(puzzles) >= 24
    assert {puzzle.difficulty for puzzle in puzzles.values()} == set(cruel.Difficulty)
    for puzzle in puzzles.values():
        check_puzzle(puzzle)
    for number, puzzle in itertools.islice(puzzles.items(), 5):
        assert puzzle == cruel.puzzle(cruel.deal(number, rules)) == cruel.puzzle(puzzle.position)


@given(endgames(max_cards=10))
def test_a_puzzle_has_one_win_under_any_rules(plain):
    if puzzle := cruel.puzzle(to_cruel(plain)):
        check_puzzle(puzzle)
        posed = reference.of(puzzle.position)
        assert posed in reference.reachable(plain)
        wins = [
            move
            for move in reference.legal_moves(posed)
            if reference.is_winnable(reference.after(posed, move))
        ]
        assert wins == [str(puzzle.move)]


def test_a_game_gives_a_position_that_was_played():
    games = [casual.game(number, "cruel") for number in range(1, 21)]
    found = [(game, puzzle) for game in games if (puzzle := cruel.puzzle(game))]
    assert len(found) >= 5
    for game, puzzle in found:
        assert puzzle.position in game.positions
        check_puzzle(puzzle)


def test_there_may_be_no_puzzle():
    cancelled = threading.Event()
    cancelled.set()
    assert cruel.puzzle(5) is cruel.puzzle(Position.parse("KS")) is None
    assert cruel.puzzle(1, cancel=cancelled) is cruel.puzzle(1, time_limit=0) is None


@given(positions())
def test_a_card_has_a_move_or_a_reason(plain):
    position, movable = to_cruel(plain), {move[:2] for move in reference.card_moves(plain)}
    for card in reference.DECK:
        reason = position.why_not(card)
        assert reason is None if card in movable else reason.startswith(f"The {card} ")
        for under, cover in re.findall(r"(\w\w) is covered by the (\w\w)", reason or ""):
            assert any((under, cover) in itertools.pairwise(pile) for pile in plain.piles)


@pytest.mark.parametrize(
    ("rules", "card", "reason"),
    [
        ("perseverance", "QS", "cannot move: the KS is covered by the KH, and the 9S must go home first."),
        ("perseverance", "JS", "cannot move: it is on the QS already, and the 9S must go home first."),
        ("cruel", "QS", "is covered by the JS."),
        ("cruel", "8S", "is home, and cards never come back from a foundation."),
    ],
)
def test_why_not(rules, card, reason):
    assert Position.parse("9S QS JS / TS KS KH", rules).why_not(card) == f"The {card} {reason}"


def test_a_blocker_may_be_in_a_later_pile():
    position = Position.parse("QS / QH KH / KS").play("QS-F")
    assert position.blocker == position.piles[1][::-1]
    assert "pile 2" in cruel.explain(position).text


@given(endgames())
def test_going_round(plain):
    reached = list(itertools.islice(reference.reachable(plain), 41))
    is_idle = len(reached) <= 40 and not any(map(reference.foundation_moves, reached))
    assert to_cruel(plain).goes_round == (is_idle and not reference.is_won(plain))


def test_play_may_go_round_without_being_stuck():
    position = Position.parse("QS KS TS JS / 8S 9S JC KC / QC", "reverse")
    assert position.goes_round and not position.is_stuck


def test_the_rules_list_themselves():
    assert {"cruel", "pysol", "reverse", "perseverance", "pysol_relaxed"} <= set(cruel.Rules.NAMES)
    assert len(set(map(cruel.Rules.parse, cruel.Rules.NAMES))) == len(cruel.Rules.NAMES)
    assert list(cruel.Rules.OPTIONS) == list(reference.Rules._fields)
    assert cruel.Rules(**{name: choices[0] for name, choices in cruel.Rules.OPTIONS.items()}) == cruel.Rules()
    for name, choices in cruel.Rules.OPTIONS.items():
        assert {getattr(rules, name) for rules in reference.ALL_RULES} <= set(choices)
        assert [getattr(cruel.Rules(**{name: choice}), name) for choice in choices] == list(choices)
