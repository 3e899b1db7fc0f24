"""What the coach tells the player about their own game, and which of it makes a win an assisted one."""

import itertools
import re
from functools import partial
from threading import Event

import pytest

import casual
import cruel
from cruel import Card, Move
from cruel.play.core import best_lines, commands, words
from cruel.play.core.learning.method import RULES
from driver import Driver, lost_game, play, stored_totals
from tables import TRAP


def test_a_hint_gives_a_clue_and_then_its_move_and_following_hints_wins():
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


def hint_in(position):
    driver = Driver(str(position))
    driver.do(commands.Hint())
    nudge = driver.said
    driver.do(commands.Hint())
    return nudge, driver.said


def test_a_hint_names_its_rule_or_says_that_the_method_fails():
    endings = set()
    for position, _ in itertools.islice(casual.losing_moves("cruel"), 30):
        _, said = hint_in(position)
        chosen, *dropped = cruel.look_ahead(position)
        if cruel.solve(position.play(chosen.move)).verdict == "unwinnable":
            # The hint's search is brief, and may not have proved the loss.
            is_proven = chosen.move in cruel.hint(position).losing
            assert ("The method fails here" if is_proven else "The method may fail here") in said
            endings.add("fails")
        else:
            rule = max(look.dropped_by for look in dropped)
            assert f"It follows rule {rule}: {RULES[rule]}." in said
            endings.add(rule)
    assert {"fails", 2, 3, 5} <= endings


def test_a_hint_says_what_is_wrong_with_the_obvious_move():
    faults = set()
    for position, _ in itertools.islice(casual.losing_moves("cruel"), 30):
        hint = cruel.hint(position)
        for said in hint_in(position):
            found = re.search(r"The obvious move, (.*), loses: (it \w+|after it|every line)(.*)", said)
            assert bool(found) == bool(hint.trap)
            if not found:
                continue
            move, fault, rest = found.groups()
            assert move == words.spoken(hint.trap)
            faults.add(fault)
            if fault == "it spoils":
                (look,) = [look for look in cruel.look_ahead(position) if look.move == hint.trap]
                assert set(re.findall(r"\b\w[CDHS]\b", rest)) <= set(map(str, look.spoilt))
    assert {"it spoils", "it lets", "after it"} <= faults


@pytest.mark.parametrize("command", [commands.TogglePreview(), commands.ToggleMarks()], ids=repr)
def test_a_hint_stays_when_a_display_setting_changes(command):
    driver = Driver()
    before = driver.do(commands.Hint(), commands.Hint())
    after = driver.do(command)
    assert (after.message, after.suggested_move) == (before.message, before.suggested_move)


def test_asking_why_marks_the_cards_to_blame_and_previews_the_redeal_that_traps_them():
    driver = lost_game()
    view = driver.do(commands.Why())
    assert view.marks == dict.fromkeys([Card("KH"), Card("JH")], "focus")
    assert view.shows_preview
    assert view.position.play(view.previewed_move).preview().blocker == (Card("KH"), Card("JH"))
    assert not driver.do(commands.TogglePreview()).shows_preview
    assert not driver.do(commands.Leave()).shows_preview


def test_a_deal_that_is_lost_from_the_start_offers_no_rewind():
    driver = Driver(5)
    driver.do(commands.Hint())
    assert re.search("never be won.*KS.*9S", driver.said)
    assert commands.Rewind() not in driver.offered
    assert driver.do(commands.Why()).marks[Card("KS")] == "blocker"


def test_an_unwinnable_deal_gives_its_best_score_and_can_replay_the_line_that_reaches_it():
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


def test_rewind_explains_the_losing_move_and_keeps_the_lost_line_for_review():
    driver = lost_game()
    lost_line = driver.game.moves
    driver.do(commands.Rewind())
    assert re.search(r"Move 2 \(3D on 4D\) lost the game\. You left pile 1 unguarded.*KH.*JH", driver.said)
    assert cruel.solve(driver.press("Enter").position).verdict == "winnable"

    driver.player.close()
    driver.player.resume_latest()
    driver.controller.start()
    assert "line 1 of 2" in driver.do(commands.Review()).title
    assert driver.do(commands.OtherLine()).timeline.moves == lost_line


def test_asking_why_replays_a_line_to_its_dead_end_and_leaves_the_game_unchanged():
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


def test_watching_a_solution_makes_the_game_assisted_but_plays_none_of_its_moves():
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
        # The first request for a review only asks whether the game may become assisted.
        [commands.Review(), commands.Review()],
        [commands.Solution()],
    ],
    ids=repr,
)
def test_hints_reviews_solutions_and_a_verdict_after_a_move_make_the_game_assisted(steps):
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
def test_the_preview_undo_lessons_and_a_verdict_before_any_move_leave_the_game_unassisted(steps):
    driver = Driver()
    driver.do(*steps)
    assert not driver.is_assisted


def test_an_unknown_verdict_is_shown_as_unknown_and_leaves_the_game_unassisted(monkeypatch):
    for name in ("solve", "hint", "analyse"):
        monkeypatch.setattr(cruel, name, partial(getattr(cruel, name), node_limit=0))
    driver = Driver()
    assert driver.do(play("2S-F"), commands.ToggleIndicator()).counts[2].value == "? unknown"
    for question in (commands.Hint, commands.Rewind, commands.Why, commands.Solution):
        assert driver.do(question()).message.text.startswith("Unknown")
    assert driver.do(commands.Review(), commands.Review()).message.text.startswith("Unknown")
    assert not driver.is_assisted
