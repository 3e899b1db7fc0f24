"""Bringing a position: card by card, by pasting, or by editing the one on the table."""

import pytest

import cruel
from cruel import Card
from cruel.play.core import commands
from driver import Driver, play, stored_totals


def place(cards):
    return [commands.PlaceCard(Card(name)) for name in cards.split()]


def paste(text):
    return commands.Paste(text.encode())


def copied_text(driver):
    return "\n".join(driver.attempt(commands.CopyPosition()).dialog.lines)


def win(driver):
    return driver.play(cruel.solve(driver.view.position).moves)


def test_a_position_is_entered_card_by_card_with_its_rules_and_redeals_left():
    driver = Driver()
    driver.do(commands.EnterPosition(), *place("KS QS JS TS 8S KH"))
    editor = driver.do(commands.TakeBack(), commands.TakeBack(Card("8S"))).editor
    assert (len(editor.unused), editor.pile) == (44, 1)
    assert "placed already" in driver.refusal_of(*place("KS"))
    driver.do(*place("8S"))
    assert "9S" in driver.refusal_of(commands.PlayEntered())

    driver.do(commands.ChoosePile(4), *place("9S"))
    driver.do(commands.ChooseRules(cruel.Rules.parse("perseverance")), commands.SetRedealsLeft(1))
    redeal_rows = driver.attempt(commands.OpenRedealMenu()).dialog.rows
    assert len({row.picture for row in redeal_rows}) == 3
    driver.do(redeal_rows[1].command, commands.PlayEntered())

    position = cruel.Position.parse("KS QS JS TS / 8S / - / 9S", "pysol_perseverance", redeals_left=1)
    assert driver.view.position == position
    assert cruel.Position.parse(copied_text(driver)) == position
    assert driver.player.rules == cruel.Rules()


def test_a_pasted_layout_is_shown_in_the_editor_first():
    driver = Driver()
    assert driver.do(paste("KS QS / KH\nrules: pysol")).mode == "editor"
    assert driver.press("Enter").position == cruel.Position.parse("KS QS / KH", "pysol")


def test_pasting_a_saved_game_opens_it_and_pasting_nonsense_changes_nothing(tmp_path):
    driver = Driver(7)
    cruel.Game(42, moves="2S-F").save(tmp_path / "game")
    driver.do(commands.Paste((tmp_path / "game").read_bytes()))
    assert driver.moves == "2S-F"
    driver.refusal_of(commands.Paste(b"\0\xff"))
    assert driver.moves == "2S-F"


def test_pasted_piles_take_the_rules_chosen_in_the_editor():
    driver = Driver()
    piles = "QS QH KH KS QD / KD"
    rules = cruel.Rules(build="alternate")
    driver.refusal_of(paste(piles))
    driver.do(commands.EnterPosition(), commands.ChooseRules(rules), paste(piles), commands.PlayEntered())
    assert driver.view.position == cruel.Position.parse(piles, rules)


@pytest.mark.parametrize("has_help", [True, False])
@pytest.mark.parametrize("way", ["edit", "copy", "copy and undo", "copy and deal again"])
def test_a_position_taken_from_a_game_is_assisted_only_if_that_game_was(way, has_help):
    driver = Driver()
    if has_help:
        driver.do(commands.Solution(), commands.Leave())
    driver.play(cruel.solve(42).moves[:1])

    if way == "edit":
        driver.do(commands.EditPosition())
    else:
        text = copied_text(driver)
        if way == "copy and undo":
            driver.do(commands.Undo())
        elif way == "copy and deal again":
            driver.do(commands.NewDeal("7"))
        driver.do(paste(text))

    assert driver.do(commands.PlayEntered()).title == "Your layout"
    assert win(driver).is_assisted == has_help
    assert stored_totals().won == int(not has_help)


def test_a_position_that_is_edited_out_of_a_solution_is_assisted():
    driver = Driver()
    driver.do(commands.Solution(), commands.GoTo(40), commands.EditPosition(), commands.PlayEntered())
    assert win(driver).is_assisted


def test_a_position_entered_after_clearing_the_table_is_not_assisted():
    driver = Driver()
    driver.do(commands.Hint(), commands.EditPosition(), commands.ClearTable(), *place("KS QS"))
    driver.do(commands.PlayEntered())
    assert not win(driver).is_assisted


def test_a_position_that_begins_assisted_counts_as_played_once_it_gets_help_of_its_own():
    driver = Driver()
    driver.do(commands.Hint(), play("2S-F"), commands.EditPosition(), commands.PlayEntered())
    assert stored_totals().played == 1
    driver.do(commands.Hint())
    assert stored_totals().played == 2


def test_the_game_says_how_it_read_an_ambiguous_layout():
    driver = Driver()
    driver.do(commands.Paste(b"KS QS\nJS"))
    assert driver.said.startswith("This text was read as a pile to a line.")

    driver.player.opening_notes = ["A note on the target."]
    driver.controller.start()
    assert driver.said == "A note on the target."
