"""What the coach tells the player about their own game, and which of it makes a win an assisted one."""

import re
from functools import partial
from threading import Event

import pytest

import cruel
from cruel import Card, Move
from cruel.play.core import best_lines, commands, words
from driver import Driver, lost_game, play, stored_totals
from tables import TRAP


def test_a_hint_nudges_and_then_shows_its_move_and_hints_win():
    driver = Driver("KS JS / QS / KH QH")
    while not driver.view.victory:
        hint = cruel.hint(driver.view.position)
        assert driver.do(commands.Hint()).suggested_move is None
        assert hint.nudge in driver.said
        assert driver.do(commands.Hint()).suggested_move == hint.move
        assert hint.purpose in driver.said
        assert ("only move" in driver.said) == bool(hint.only)
        driver.press("Enter")
    total = stored_totals()
    assert (total.played, total.won, total.assisted_wins) == (1, 0, 1)


def test_a_deal_that_is_lost_from_the_start_offers_no_rewind():
    driver = Driver(5)
    driver.do(commands.Hint())
    assert re.search("never be won.*KS.*9S", driver.said)
    assert commands.Rewind() not in driver.offered
    assert driver.do(commands.Why()).marks[Card("KS")] == "blocker"


def test_a_lost_deal_tells_its_best_score_and_shows_how():
    best = cruel.solve(5, minimise="cards_left")
    cards_home = cruel.Game(5, moves=best.moves).position.cards_home
    assert best.optimal
    for question in (commands.Hint(), commands.Rewind(), commands.Review()):
        driver = Driver(5)
        driver.do(question)
        assert f"At best {cards_home} cards of 48 can go home." in driver.said

        view = driver.press("s")
        while view.tick_after:
            view = driver.tick()
        assert view.position.cards_home == cards_home
        assert driver.said.startswith(f"At best {cards_home} cards")
        assert driver.moves == ""


def test_a_best_score_that_is_not_proven_is_only_a_lower_bound(monkeypatch):
    monkeypatch.setattr(best_lines, "_BRIEF_NODES", 1)
    assert best_lines.best_score(cruel.deal(5), Event()).text.startswith("At least ")


def test_a_solution_is_the_shortest_win():
    driver = Driver(42)
    assert len(driver.do(commands.Solution()).timeline.moves) == len(cruel.solve(42, minimise="moves").moves)


def test_a_search_that_gave_up_is_not_taken_for_a_deal_that_could_never_be_won():
    game = cruel.Game(1002, moves="JD-QD 3D-4D R")
    assert cruel.solve(game.start).verdict == "winnable"
    blame = words.blame(cruel.analyse(game, node_limit=0))
    assert "the search gave up" in blame
    assert "never be won" not in blame


def test_rewind_says_why_and_keeps_the_lost_line():
    driver = lost_game()
    lost_line = driver.game.moves
    driver.do(commands.Rewind())
    assert re.search(r"Move 2 \(3D on 4D\) lost the game; .* would have won.*KH.*JH", driver.said)
    assert cruel.solve(driver.press("Enter").position).verdict == "winnable"

    driver.player.close()
    driver.player.resume_latest()
    driver.controller.start()
    assert "line 1 of 2" in driver.do(commands.Review()).title
    assert driver.do(commands.OtherLine()).timeline.moves == lost_line


def test_why_plays_the_tries_to_their_dead_end():
    driver = lost_game()
    saved_game = driver.game.to_dict()
    view = driver.do(commands.Why())
    assert view.suggested_move == Move("3D-4D")
    assert view.tick_after is None
    assert "KH" in driver.said

    view = driver.press("Space")
    while view.tick_after:
        view = driver.tick()
    assert "dead end" in view.notes[0].text
    assert view.position.blocker == (Card("KH"), Card("JH"))
    assert driver.do(commands.Leave()).marks[Card("KH")] == "blocker"
    assert driver.game.to_dict() == saved_game


def test_a_solution_is_watched_on_a_copy():
    driver = Driver(TRAP, blocker_warning=False)
    driver.play("KH-F R")
    view = driver.do(commands.Solution())
    assert "from before move 2" in view.title
    while view.tick_after:
        view = driver.tick()
    assert view.position.is_won
    assert driver.do(commands.Leave()).is_assisted
    assert driver.moves == "KH-F R"
    assert stored_totals().assisted_wins == 0


@pytest.mark.parametrize(
    "steps",
    [
        [play("2S-F"), commands.AskWinnable()],
        [commands.ToggleIndicator(), play("2S-F")],
        [commands.Hint()],
        [commands.Nudge()],
        [commands.Why()],
        [commands.Rewind()],
        [commands.Review()],
        [commands.Solution()],
    ],
    ids=repr,
)
def test_help_that_assists(steps):
    driver = Driver()
    driver.do(*steps)
    assert driver.is_assisted


@pytest.mark.parametrize(
    "steps",
    [
        [commands.AskWinnable()],
        [commands.ToggleIndicator()],
        [commands.TogglePreview(), play("2S-F"), commands.Redeal(), commands.Undo()],
        [play("2S-F"), commands.StartLesson(), commands.Leave()],
    ],
    ids=repr,
)
def test_help_that_does_not_assist(steps):
    driver = Driver()
    driver.do(*steps)
    assert not driver.is_assisted


def test_unknown_is_shown_as_unknown_and_does_not_assist(monkeypatch):
    for name in ("solve", "hint", "analyse"):
        monkeypatch.setattr(cruel, name, partial(getattr(cruel, name), node_limit=0))
    driver = Driver()
    assert driver.do(play("2S-F"), commands.ToggleIndicator()).counts[2].value == "? unknown"
    for question in (commands.Hint, commands.Rewind, commands.Why, commands.Solution, commands.Review):
        assert driver.do(question()).message.text.startswith("Unknown")
    assert not driver.is_assisted
