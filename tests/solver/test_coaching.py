"""What the coach says is true: the purpose of a hint, a puzzle's answer, and why a card cannot move."""

import itertools
import re
import threading

import pytest
from hypothesis import given

import casual
import cruel
import method_reference
import reference
from claims import PurposeReader, obeys_nudge
from constants import BLOCKED_DEAL
from cruel import Position
from strategies import endgames, positions, to_cruel


def checked_hint(position):
    """The position's hint, after checking all that it says."""
    hint = cruel.hint(position)
    PurposeReader(position, hint.move, max_positions=50).read(hint.purpose)
    cards_in_the_purpose = re.findall(r"\b[2-9TJQK][CDHS]\b", hint.purpose)  # Such as "5S".
    assert set(map(str, hint.cards)) == set(cards_in_the_purpose)
    # A nudge points the way without giving the move away.
    assert str(hint.move.card) not in hint.nudge
    start = reference.of(position)
    obedient_moves = [move for move in reference.legal_moves(start) if obeys_nudge(start, move, hint.nudge)]
    assert str(hint.move) in obedient_moves
    for move in obedient_moves:
        assert cruel.solve(position.play(move), shorten=False).verdict == "winnable"
    for move in hint.losing:
        assert cruel.solve(position.play(move)).verdict == "unwinnable"
    obvious_move = cruel.Move(reference.greedy_move(start))
    assert hint.trap == (obvious_move if obvious_move in hint.losing else None)
    return hint


@given(endgames(max_cards=10))
def test_a_hint_knows_whether_it_is_the_only_win(endgame):
    winning_moves = reference.winning_moves(endgame)
    if winning_moves:
        assert checked_hint(to_cruel(endgame)).only is (len(winning_moves) == 1)
    else:
        hint = cruel.hint(to_cruel(endgame))
        assert (hint.purpose, hint.nudge, hint.cards, hint.only) == (None, None, (), None)


# Each of these deals can be won under its rules.
@pytest.mark.parametrize(("number", "rules"), [(1002, "cruel"), (3, "pysol"), (42, "perseverance")])
def test_purposes_are_true_through_a_game(number, rules):
    position = cruel.deal(number, rules)
    while not position.is_won:
        position = position.play(checked_hint(position).move)


@pytest.mark.parametrize(("number", "moves"), [(500194, "TS-JS"), (500021, "2H-F 2C-F")])
def test_no_losing_move_obeys_a_nudge(number, moves):
    # In both positions a losing move, as well as the winning one, makes the next redeal bring up the 2S.
    assert checked_hint(cruel.Game(number, moves=moves).position).losing


def test_nudges_are_sound_where_a_casual_player_goes_wrong():
    for position, _ in itertools.islice(casual.losing_moves("cruel"), 60):
        checked_hint(position)


def test_hints_follow_the_method_through_a_game_that_it_wins():
    game = cruel.play_method(42)
    assert game.position.is_won
    for position in game.positions[:-1]:
        assert str(cruel.hint(position).move) == method_reference.choose(reference.of(position))


def test_a_hint_says_what_it_guards_against():
    hint = checked_hint(Position.parse("JC / 7D 6D KC QC / TC / KD 9C 8C QD / JD TD 9D 8D"))
    assert hint.purpose == "It stops the next redeal from fixing the KC over the JC in pile 1."
    assert hint.only


def test_a_nudge_does_not_name_a_run_that_moves():
    position = Position.parse("8C 7C 6C 5C / KC QC / JC TC 9C", "perseverance,redeal_when=stuck")
    # The hint moves a run, and `checked_hint` asserts that its nudge does not name the run's highest card.
    hinted_card = checked_hint(position).move.card
    assert all(hinted_card != pile[-1] for pile in position.piles if pile)


def check_puzzle(puzzle):
    """The answer must be the only move that wins, and must not be the obvious, greedy move."""
    start = reference.of(puzzle.position)
    wrong_moves = set(reference.legal_moves(start)) - {str(puzzle.move)}
    assert reference.greedy_move(start) in wrong_moves
    rest_of_the_win = cruel.solve(puzzle.position.play(puzzle.move)).moves
    assert reference.wins(start, [puzzle.move, *rest_of_the_win])
    for move in wrong_moves:
        assert cruel.solve(puzzle.position.play(move)).verdict == "unwinnable"
        # The slow reference can confirm the loss only if play soon ends. It does in these puzzles. In others,
        # a wrong move may block one card and leave a great many moves to try.
        if puzzle.difficulty == "easy" and start.rules == reference.PYSOL:
            assert not reference.is_winnable(reference.after(start, move))
    PurposeReader(puzzle.position, puzzle.move, max_positions=50).read(puzzle.purpose)


@pytest.mark.parametrize("rules", ["cruel", "pysol"])
def test_deals_give_puzzles_of_every_grade(rules):
    puzzles = {number: puzzle for number in range(1, 31) if (puzzle := cruel.puzzle(number, rules=rules))}
    assert len(puzzles) >= 24
    assert {puzzle.difficulty for puzzle in puzzles.values()} == set(cruel.Difficulty)
    for puzzle in puzzles.values():
        check_puzzle(puzzle)
    for number, puzzle in itertools.islice(puzzles.items(), 5):
        assert cruel.puzzle(cruel.deal(number, rules)) == puzzle
        assert cruel.puzzle(puzzle.position) == puzzle


@given(endgames(max_cards=10))
def test_a_puzzle_has_one_winning_move_under_any_rules(endgame):
    if puzzle := cruel.puzzle(to_cruel(endgame)):
        check_puzzle(puzzle)
        start = reference.of(puzzle.position)
        assert start in reference.reachable(endgame)
        assert reference.winning_moves(start) == [str(puzzle.move)]


def test_a_puzzle_from_a_game_is_a_position_of_that_game():
    games = [casual.game(number, "cruel") for number in range(1, 21)]
    found = [(game, puzzle) for game in games if (puzzle := cruel.puzzle(game))]
    assert len(found) >= 5
    for game, puzzle in found:
        assert puzzle.position in game.positions
        check_puzzle(puzzle)


def test_a_lost_or_trivial_position_gives_no_puzzle():
    assert cruel.puzzle(BLOCKED_DEAL) is None
    assert cruel.puzzle(Position.parse("KS")) is None


def test_a_search_that_is_cut_short_gives_no_puzzle():
    cancel = threading.Event()
    cancel.set()
    assert cruel.puzzle(1, cancel=cancel) is None
    assert cruel.puzzle(1, time_limit=0) is None


@given(positions())
def test_each_card_has_either_a_move_or_a_reason_why_not(reference_position):
    position = to_cruel(reference_position)
    movable_cards = {reference.moved_card(move) for move in reference.card_moves(reference_position)}
    for card in reference.DECK:
        reason = position.why_not(card)
        if card in movable_cards:
            assert reason is None
            continue
        assert reason.startswith(f"The {card} ")
        # Where the reason says "KS is covered by the KH", the KH must lie directly on the KS.
        for lower, upper in re.findall(r"(\w\w) is covered by the (\w\w)", reason):
            assert any((lower, upper) in itertools.pairwise(pile) for pile in reference_position.piles)


@pytest.mark.parametrize(
    ("rules", "card", "reason"),
    [
        ("perseverance", "QS", "cannot move: the KS is covered by the KH, and the 9S must go home first."),
        ("perseverance", "JS", "cannot move: it is on the QS already, and the 9S must go home first."),
        ("cruel", "QS", "is covered by the JS."),
        ("cruel", "8S", "is home, and cards never come back from a foundation."),
    ],
)
def test_why_not_says_why_a_card_cannot_move(rules, card, reason):
    assert Position.parse("9S QS JS / TS KS KH", rules).why_not(card) == f"The {card} {reason}"


def test_a_blocker_may_be_in_a_later_pile_if_those_before_it_are_empty():
    position = Position.parse("QS / QH KH / KS").play("QS-F")
    assert position.blocker == (cruel.Card("KH"), cruel.Card("QH"))
    assert "pile 2" in cruel.explain(position).text


@given(endgames())
def test_play_goes_round_if_it_can_reach_few_positions_and_send_no_card_home(endgame):
    most_positions = 40
    reached = list(itertools.islice(reference.reachable(endgame), most_positions + 1))
    expected = (
        len(reached) <= most_positions
        and not any(reference.foundation_moves(position) for position in reached)
        and not reference.is_won(endgame)
    )
    assert to_cruel(endgame).goes_round == expected


def test_play_may_go_round_without_being_stuck():
    position = Position.parse("QS KS TS JS / 8S 9S JC KC / QC", "reverse")
    assert position.goes_round
    assert not position.is_stuck
