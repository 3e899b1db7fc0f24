"""The lessons: that they can be played, that they teach the method, and that what they say is true."""

import re

import pytest

import cruel
from cruel import Card
from cruel.play.core import commands
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.learning.lessons import LESSONS
from cruel.play.core.learning.method import look_at
from cruel.play.core.preview import Preview
from cruel.play.core.status import finishing_moves
from cruel.play.core.view import free_cards, movable_cards
from cruel.play.store import Store
from driver import Driver, play

BY_NAME = {lesson.name: lesson for lesson in LESSONS}


def position_in(name, step_index):
    return BY_NAME[name].positions()[step_index]


def look_in(name, step_index, move):
    return look_at(position_in(name, step_index), cruel.Move(move))


def names(cards):
    return " ".join(map(str, cards))


def test_the_lessons_are_offered_once():
    assert Driver().tick().message.buttons[0].command == commands.StartLesson()
    assert Driver().offered == []


def test_every_lesson_can_be_played_and_is_remembered():
    driver = Driver()
    driver.do(commands.StartLesson())
    for lesson in LESSONS:
        assert lesson.title in driver.view.title
        for step in lesson.steps[:-1]:
            position = driver.view.position
            assert driver.said == step.text
            assert cruel.solve(position).verdict == "winnable"
            for wrong_move in set(driver.view.moves) - {step.move}:
                view = driver.do(play(wrong_move))
                assert (view.position, view.message.tone) == (position, "bad")
                assert view.notes[0].text == step.text
            if step.move:
                driver.do(commands.Hint())
            driver.press("Enter")
        driver.press("Enter")

    assert driver.view.mode == "game"
    assert driver.view.shows_preview
    assert Store().learning().lessons == tuple(lesson.name for lesson in LESSONS)


def test_each_rule_is_taught_in_positions_that_it_decides():
    rule_lessons = LESSONS[2:7]
    assert [lesson.last_rule for lesson in rule_lessons] == [1, 2, 3, 4, 5]
    for lesson in rule_lessons:
        for step, position in zip(lesson.steps, lesson.positions(), strict=True):
            if step.move:
                chosen, *dropped = cruel.look_ahead(position)
                assert chosen.move == step.move
                assert {look.dropped_by for look in dropped} == {lesson.last_rule}


def test_the_last_lesson_is_a_deal_that_the_method_wins():
    lesson = LESSONS[-1]
    game = cruel.play_method(lesson.steps[0].table)
    moves = tuple(step.move for step in lesson.steps if step.move)
    *_, before_finishing, end = lesson.positions()
    assert game.position.is_won
    assert game.moves[: len(moves)] == moves
    assert finishing_moves(before_finishing)
    assert end.is_won


@pytest.mark.parametrize(
    ("lesson_number", "move", "words"),
    [
        (3, "R", "Rule 1: redeal would block pile 1."),
        (4, "4H-F", "Rule 2: 4H home would let the next redeal block pile 1."),
        (5, "5D-6D", "Rule 3: 5D on 6D would spoil the 6D, and another move spoils nothing."),
        (6, "KH-F", "Rule 4: KH home would make no new card ready, and another move does."),
        (7, "7H-8H", "Rule 5: 7H on 8H is no better than the redeal, which comes first."),
    ],
)
def test_a_wrong_move_in_a_lesson_is_answered_with_the_rule_that_it_breaks(lesson_number, move, words):
    assert Driver().do(commands.StartLesson(lesson_number), play(move)).message.text == words


def test_enter_still_goes_to_the_next_step_after_a_refused_command():
    driver = Driver()
    driver.do(commands.StartLesson(2))
    assert "nothing to undo" in driver.refusal_of(commands.Undo())
    assert driver.press("Enter").counts[0].value == "2 of 6"


def test_lessons_in_the_browser_avoid_the_words_key_press_and_top():
    driver = Driver(front_end=FrontEnd.BROWSER)
    for number, lesson in enumerate(LESSONS[:-1], 1):
        driver.do(commands.StartLesson(number))
        for step in lesson.steps[:-1]:
            said = " ".join(message.text for message in (*driver.view.notes, driver.view.message))
            assert not re.search(r"\b(key|press|top)", said, re.IGNORECASE)
            driver.do(play(step.move) if step.move else commands.StepForward())


def test_what_the_lesson_on_the_row_claims():
    start = position_in("ready", 0)
    assert names(start.row[:5]) == "6C 5C KH QH 8C"
    assert start.row[3::4] == BY_NAME["ready"].steps[0].cards
    assert names(movable_cards(start)) == "QH"
    assert Card("9S") in Preview.of(start).movable
    assert Card("KS") in Preview.of(position_in("ready", 3)).rising
    assert look_in("ready", 4, "TS-JS") is None


def test_what_the_lessons_on_pile_1_claim():
    assert names(position_in("dead_ends", 0).preview().blocker) == "KC TC"
    assert position_in("dead_ends", 1).preview().blocker is None
    assert names(position_in("dead_ends", 2).preview().piles[0]) == "9C 4S 6C 8C"
    assert look_in("dead_ends", 4, "R").ready == ()
    assert names(position_in("guard", 0).play("4H-F").preview().blocker) == "KH 5H"
    assert len(position_in("guard", 1).piles[0]) == 4
    assert names(position_in("guard", 2).play("KH-F").preview().blocker) == "KC 8C"


def test_what_the_lesson_on_spoiling_claims():
    assert cruel.Move("5D-6D") in position_in("spoiling", 1).legal_moves()
    assert names(look_in("spoiling", 2, "JH-QH").spoilt) == "6C"
    assert {Card("6C"), Card("JH")} <= set(look_in("spoiling", 2, "R").ready)
    assert Card("6C") in free_cards(position_in("spoiling", 3))
    assert names(look_in("spoiling", 4, "R").spoilt) == "KS"


def test_what_the_lessons_on_the_last_two_rules_claim():
    assert {Card("TD"), Card("JD")} <= Preview.of(position_in("new_card", 1)).movable
    assert names(look_in("new_card", 0, "QS-KS").gained) == "TD JD"
    assert names(look_in("new_card", 2, "KH-F").gained) == "6S"
    assert all(not look.spoilt and not look.gained for look in cruel.look_ahead(position_in("rightmost", 0)))
    assert Card("7H") in movable_cards(position_in("rightmost", 1))
    assert [names(pile[-1:]) for pile in position_in("rightmost", 2).piles[1:3]] == ["TH", "9C"]
