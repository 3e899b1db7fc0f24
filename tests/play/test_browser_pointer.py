"""The mouse and fingers, as people really use them: with a resting thumb, a pinch or a change of mind."""

from playwright.sync_api import expect

import cruel
from hands import Fingers, wait_for_drawing
from web import PHONE, Tab, middle, served


def test_a_resting_thumb_blocks_neither_a_tap_nor_a_drag(browser):
    with served(42) as server, Tab(browser, server.address, PHONE) as tab:
        fingers = Fingers(tab)
        fingers.put("thumb", middle(tab.card("QD")))
        fingers.wait(1)
        fingers.press(tab.card("2S"), seconds=0.1)
        tab.has_played(1)
        fingers.put("index", middle(tab.card("4H")))
        fingers.move("index", middle(tab.card("5H")))
        fingers.lift("index")
        fingers.wait(1)
        tab.has_played(2)
        fingers.press(tab.button("Undo"), seconds=0.1)
        tab.has_played(1)
        fingers.lift("thumb")
        assert tab.position() == cruel.deal(42).play("2S-F")


def test_a_pinch_on_the_cards_zooms_and_plays_nothing(browser):
    with served(42) as server, Tab(browser, server.address, PHONE) as tab:
        fingers = Fingers(tab)
        left, right = middle(tab.card("4H")), middle(tab.card("2S"))
        fingers.put("thumb", left)
        fingers.put("index", right)
        for step in range(1, 6):
            fingers.wait(0.02)
            fingers.move("index", {"x": right["x"] + 30 * step})
        fingers.lift("index")
        fingers.lift("thumb")
        tab.page.wait_for_function("() => visualViewport.scale > 1.5")
        tab.press("t")
        tab.sees("No games")
        assert tab.position() == cruel.deal(42)


def test_esc_or_leaving_the_window_puts_a_dragged_card_back(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        mouse, dragged = tab.page.mouse, tab.page.locator("[data-dragged]")
        for give_up in [
            lambda: tab.press("Escape"),
            lambda: tab.page.evaluate("dispatchEvent(new Event('blur'))"),
        ]:
            tab.card("4H").hover()
            mouse.down()
            mouse.move(**middle(tab.card("5H")))
            expect(dragged).to_have_count(1)
            give_up()
            expect(dragged).to_have_count(0)
            mouse.up()
        tab.press("9")
        expect(tab.card("2S")).to_have_count(0)
        assert tab.position() == cruel.deal(42).play("2S-F")


def test_a_click_outside_a_dialog_closes_it_but_selecting_text_past_its_edge_does_not(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        mouse, field = tab.page.mouse, tab.page.get_by_role("textbox")
        tab.press("n", "#")
        field.fill("12345")
        field.hover()
        mouse.down()
        mouse.move(5, 300)
        mouse.up()
        wait_for_drawing(tab)
        assert field.is_visible()
        assert field.input_value() == "12345"
        mouse.click(5, 300)
        expect(field).to_be_hidden()
