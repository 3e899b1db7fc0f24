"""The lessons: that they can be played, and that what they say is true."""

import cruel
from cruel import Card
from cruel.play.core import commands
from cruel.play.core.lessons import LESSONS
from cruel.play.core.view import Preview, free_cards
from cruel.play.store import Store
from driver import Driver, play


def position_in(lesson_number, *, after_steps):
    lesson = LESSONS[lesson_number - 1]
    return cruel.Game(lesson.start(), moves=[step.move for step in lesson.steps[:after_steps]]).position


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
                assert driver.do(play(wrong_move)).position == position
                loses = cruel.solve(position.play(wrong_move)).verdict == "unwinnable"
                assert ("would lose" in driver.said) == loses
                # The step's text is shown again, unless the account of a losing move takes its place.
                assert bool(driver.view.notes) != loses
            driver.do(commands.Hint())
            driver.press("Enter")
        driver.press("Enter")

    assert driver.view.mode == "puzzle"
    assert driver.do(commands.Leave()).title == "Deal 42"
    assert driver.moves == ""
    assert Store().learning().lessons == tuple(lesson.name for lesson in LESSONS)


def test_what_the_lesson_on_the_row_claims():
    row = position_in(2, after_steps=0).row
    assert names(row[:6]) == "KS QS QC 7S KC KD"
    assert names(row[3::4]) == "7S QH 8S"
    assert names(position_in(2, after_steps=2).row[3:8:4]) == "KC JS"


def test_what_the_lesson_on_shifts_claims():
    assert names(sorted(Preview.of(position_in(3, after_steps=1)).rising)) == "8D 9H TH"
    assert names(sorted(Preview.of(position_in(3, after_steps=3)).rising)) == "2D 2S 3D"


def test_what_the_lesson_on_working_from_the_right_claims():
    assert {Card("JS"), Card("JD")} <= free_cards(position_in(4, after_steps=2))
    assert Card("JS") in free_cards(position_in(4, after_steps=4))


def test_what_the_lesson_on_the_first_pile_claims():
    assert names(position_in(5, after_steps=0).play("R").blocker) == "KD 8D"
    assert position_in(5, after_steps=2).blocker is None


def test_what_the_lesson_on_not_going_home_claims():
    assert names(position_in(6, after_steps=0).play("7D-F").play("R").piles[0]) == "TH 9H JD KH"
    assert Card("8D") in free_cards(position_in(6, after_steps=2))
