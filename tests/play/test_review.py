"""The review of a game."""

import pytest

import cruel
from cruel.play.core import best_lines, commands, words
from cruel.play.core.view import Count
from driver import Driver, lost_game, stored_totals


def listed_moves(view):
    """The moves, in words, that a review's notes list under each label, such as "Wins"."""
    labels_and_lists = (note.text.split(": ") for note in view.notes)
    return {label: set(moves.split(", ")) for label, moves in labels_and_lists}


def solved_moves(position):
    """What `listed_moves` should give, found by solving the position after each move."""
    by_label = {}
    for move in position.legal_moves():
        label = {"winnable": "Wins", "unwinnable": "Loses"}[cruel.solve(position.play(move)).verdict]
        by_label.setdefault(label, set()).add(words.spoken(move))
    return by_label


def test_a_review_opens_at_the_mistake_without_giving_the_answer():
    driver = lost_game()
    view = driver.do(commands.Review())
    timeline = view.timeline
    assert (timeline.at, timeline.last_winnable, timeline.first_lost) == (1, 1, 2)
    assert view.notes == ()
    assert "wins" not in view.marks.values()
    assert view.suggested_move not in cruel.analyse(view.position).winning
    assert "The habit is leaving pile 1 unguarded" in driver.said
    assert "2C" not in driver.said
    driver.do(commands.ShowAnswer())
    assert "Send the 2C home instead" in driver.said


def test_a_review_shows_the_players_redeals_beside_par_only_after_a_win():
    assert lost_game().do(commands.Review()).counts[2] == Count("Par", "2")
    driver = Driver(42)
    driver.play(cruel.solve(42, minimise="redeals").moves)
    par = driver.game.moves.count(cruel.Move("R"))
    assert driver.do(commands.Review()).counts[2] == Count("Par", f"{par} (you: {par})")


@pytest.mark.parametrize(("deal", "moves"), [(42, "2S-F"), (1002, "JD-QD 3D-4D R")])
def test_a_review_asks_before_making_the_game_assisted_when_no_loss_is_on_show(deal, moves):
    driver = Driver(deal, blocker_warning=False)
    driver.play(moves)
    assert driver.do(commands.Review()).mode == "game"
    assert "assisted" in driver.said
    assert driver.press("Enter").mode == "game"
    assert not driver.is_assisted
    assert driver.press("e", "e").mode == "review"
    assert driver.is_assisted


def test_a_review_judges_every_move_in_every_position():
    driver = lost_game()
    driver.do(commands.Review(), commands.ShowAnswer())
    for moves_played in range(4):
        view = driver.do(commands.GoTo(moves_played))
        assert listed_moves(view) == solved_moves(view.position)
    assert "from 0 to 3" in driver.refusal_of(commands.GoTo(4))


def test_a_review_changes_the_game_only_through_try_again_which_keeps_the_old_line():
    driver = lost_game()
    lost_line = driver.game.moves
    driver.do(commands.Review())
    assert "Leave this first" in driver.refusal_of(commands.Undo())

    view = driver.do(commands.GoTo(1), commands.Retry())
    assert view.mode == "game"
    assert view.suggested_move is None
    assert driver.game.moves == lost_line[:1]
    assert driver.do(commands.Review()).timeline.moves == lost_line


def test_the_marks_of_a_loss_do_not_follow_the_player_to_another_line():
    driver = Driver(1002)
    driver.play(cruel.solve(1002).moves[:6])
    driver.do(commands.Review(), commands.Review(), commands.GoTo(0), commands.Retry())
    driver.play("JD-QD 3D-4D R")
    assert driver.do(commands.Why(), commands.Leave()).marks

    view = driver.do(commands.Review(), commands.OtherLine(), commands.GoTo(6), commands.Retry())
    assert cruel.solve(view.position).verdict == "winnable"
    assert view.marks == {}


def test_the_review_of_a_win_gives_the_fewest_moves_if_they_are_proven(monkeypatch):
    shortest = cruel.solve(42, minimise="moves").moves
    longer = cruel.solve(42, shorten=False).moves

    def review_of(moves):
        driver = Driver(42)
        driver.play(moves)
        driver.do(commands.Review())
        return driver.said

    assert review_of(shortest).startswith(f"Won in {len(shortest)} moves, the fewest possible.")
    assert review_of(longer).startswith(
        f"Won in {len(longer)} moves; the fewest possible is {len(shortest)}."
    )
    # With so few nodes, the search cannot prove which win is the shortest.
    monkeypatch.setattr(best_lines, "_BRIEF_NODES", 100)
    assert review_of(longer).startswith("Won. ")


def test_a_win_can_be_reviewed_and_stays_unassisted():
    driver = Driver()
    driver.play(cruel.solve(42).moves)
    assert "Wins" in listed_moves(driver.do(commands.Review(), commands.GoTo(3)))
    assert stored_totals().won == 1
