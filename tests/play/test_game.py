"""The player's own game: its warnings, its remarks, its clock, and the searches behind it."""

import itertools

import pytest

import casual
import cruel
from cruel import Card
from cruel.play.core import commands, first_pile
from cruel.play.core.preview import Preview
from driver import Driver, lost_game, play
from tables import TRAP


def test_a_fatal_move_is_warned_of_and_if_it_is_played_the_trapped_cards_stay_marked():
    driver = Driver(TRAP)
    assert driver.do(commands.Redeal()).message.tone == "alert"
    assert "KS over the TS in pile 1" in driver.said
    assert driver.moves == ""

    view = driver.do(commands.Redeal(), commands.Cancel())
    assert view.marks == {Card("KS"): "blocker", Card("TS"): "stuck"}
    assert {commands.Why(), commands.Rewind()} <= set(driver.offered)
    assert not driver.is_assisted


def test_the_warning_comes_at_the_move_that_does_the_harm_and_the_preview_shows_it():
    driver = Driver(1002)
    view = driver.do(play("JD-QD"), play("3D-4D"))
    assert "KH over the JH in pile 1" in driver.said
    assert view.shows_preview
    assert Preview.of(view.position.play(view.previewed_move)).marks == {
        Card("KH"): "blocker",
        Card("JH"): "stuck",
    }

    # Enter is the safe choice.
    assert not driver.press("Enter").shows_preview
    assert driver.moves == "JD-QD"
    driver.do(play("3D-4D"))
    driver.press("y", "r")
    assert driver.moves == "JD-QD 3D-4D R"


def test_every_move_that_is_warned_of_loses_and_every_move_that_dooms_pile_1_is_warned_of():
    warned = 0
    for position, move in itertools.islice(casual.losing_moves("cruel"), 60):
        for legal in position.legal_moves():
            if first_pile.warning_against(position, legal):
                warned += 1
                assert cruel.solve(position.play(legal)).verdict == "unwinnable"
        if first_pile.is_doomed(position.play(move)):
            assert first_pile.warning_against(position, move)
    assert warned >= 10


def test_a_lost_game_is_no_longer_called_winnable():
    driver = lost_game()
    driver.player.session.progress.note = "winnable"
    assert driver.view.title == "Deal 1002"
    assert driver.do(commands.Undo(), commands.Undo()).title == "Deal 1002 (winnable)"
    driver.do(commands.Redo(), commands.Redo(), commands.NewDeal("42"))
    (row,) = driver.attempt(commands.OpenGamesMenu()).dialog.rows
    assert row.label == "Deal 1002, Cruel rules: 48 cards left, lost"


def test_a_copied_position_names_the_deal_and_the_moves_and_can_be_parsed():
    driver = Driver("pysol:24")
    driver.play(cruel.solve("pysol:24").moves[:3])
    text = "\n".join(driver.attempt(commands.CopyPosition()).dialog.lines)
    assert "deal pysol:24" in text
    assert driver.moves in text
    assert cruel.Position.parse(text) == driver.game.position


def test_without_the_warning_a_fatal_move_is_played_like_any_other():
    view = Driver(TRAP, blocker_warning=False).do(commands.Redeal())
    assert view.marks[Card("KS")] == "fresh"


def test_the_warning_names_pile_2_when_the_move_empties_pile_1():
    assert "in pile 2" in Driver("QS / QH KH / KS").do(play("QS-F")).message.text


def test_a_redeal_that_changes_nothing_is_not_spent():
    driver = Driver(42, "perseverance")
    assert driver.do(commands.Redeal(), commands.Redeal()).position.redeals_left == 2
    assert "would change nothing" in driver.said


def test_a_redeal_shows_what_changed_and_the_preview_what_could_then_move():
    driver = Driver()
    preview = Preview.of(driver.play("2S-F").position)
    assert len(preview.rising) == 3
    assert preview.movable == {Card("2C"), Card("4H"), Card("QH")}
    assert driver.play("R").marks == dict.fromkeys(preview.rising, "fresh")
    assert driver.said == "Redealt: 8D, TH and 5D came up. Now 2C, 4H and QH can move."


def test_finishing_is_offered_and_then_sends_one_card_at_each_tick():
    driver = Driver("KS QS / KH", animation=True)
    assert driver.offered == [commands.Finish()]
    assert driver.view.tick_after is None
    assert sum(map(len, driver.press("f").piles)) == 2
    assert not driver.tick().victory
    assert driver.tick().victory


@pytest.mark.parametrize(
    ("layout", "rules"), [("KS 9S QS JS / TS", None), ("QS KS TS JS / 8S 9S JC KC / QC", "reverse")]
)
def test_a_game_that_is_plainly_over_says_so(layout, rules):
    driver = Driver(layout, rules)
    assert driver.view.message.tone == "alert"
    assert {commands.Undo(), commands.OpenNewMenu(), commands.Restart()} <= set(driver.offered)


def test_the_clock_is_shown_only_when_switched_on_and_pauses_during_a_lesson():
    driver = Driver()
    assert driver.view.tick_after is None
    view = driver.do(commands.ToggleClock())
    assert view.counts[-1].label == "Time"
    assert 0 < view.tick_after <= 1

    driver.do(commands.StartLesson())
    seconds = driver.player.session.seconds
    assert not driver.player.session.is_clock_running
    assert driver.player.session.seconds == seconds
    driver.do(commands.Leave())
    assert driver.player.session.is_clock_running


@pytest.mark.parametrize(
    "question",
    [
        commands.Hint(),
        commands.Why(),
        commands.Rewind(),
        commands.Solution(),
        commands.AskWinnable(),
        commands.NewDeal("expert"),
        commands.StartPuzzle(),
    ],
    ids=repr,
)
def test_the_solvers_answer_is_dropped_if_the_player_has_moved_since_asking(question):
    driver = Driver(holds_searches=True)
    if driver.do(play("2S-F"), question).mode == "waiting":
        driver.press("Esc")
    before = driver.do(play("4H-5H"))
    driver.finish_searches()
    assert driver.view == before
    assert not driver.is_assisted


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (commands.NewDeal("easy"), "Looking for an easy deal..."),
        (commands.NewDeal("daily"), "Looking for the daily deal..."),
        (commands.StartPuzzle("hard"), "Looking for a puzzle..."),
    ],
)
def test_a_search_says_what_it_is_looking_for_and_esc_cancels_it(command, text):
    driver = Driver(holds_searches=True)
    assert driver.do(command).message.text == text
    assert driver.press("Esc").title == "Deal 42"
    driver.finish_searches()
    assert driver.view.title == "Deal 42"


@pytest.mark.parametrize("leaves_by", ["a new deal", "quitting"])
def test_grading_goes_on_past_a_move_and_is_cancelled_when_the_game_is_left(monkeypatch, leaves_by):
    cancel_events = []

    def difficulty(start, *, cancel):
        cancel_events.append(cancel)
        return cruel.Difficulty.HARD

    monkeypatch.setattr(cruel, "difficulty", difficulty)
    driver = Driver(holds_searches=True)
    progress = driver.player.session.progress
    driver.play("2S-F 4H-5H")
    _gathering_mistakes, grading = driver.jobs
    hand_over = grading()
    (cancel,) = cancel_events
    assert not cancel.is_set()

    if leaves_by == "a new deal":
        driver.do(commands.NewDeal("7"))
    else:
        driver.controller.close()
    assert cancel.is_set()
    hand_over()
    assert progress.difficulty is None
