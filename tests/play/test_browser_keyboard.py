"""The page's keys: other countries' keyboards, Caps Lock, held keys, and where the focus goes."""

from playwright.sync_api import expect

import cruel
from hands import press_key
from web import Tab, served


def test_pile_keys_and_letter_keys_work_on_french_russian_and_german_keyboards(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        # On a French keyboard, "-" is where the 6 is, and ")" is where a US keyboard has its "-".
        press_key(tab, types="-", at="Digit6")
        tab.sees("The 5♥. cannot move")
        press_key(tab, types=")", at="Minus")
        tab.sees("The 3♣. cannot move")
        press_key(tab, types="ç", at="Digit9")
        tab.has_played(1)
        # These are the keys for undo and redo on a Russian keyboard.
        press_key(tab, types="\N{CYRILLIC SMALL LETTER GHE}", at="KeyU")
        tab.has_played(0)
        press_key(tab, types="н", at="KeyY")
        tab.has_played(1)
        press_key(tab, types="я", at="KeyZ", ctrlKey=True)
        tab.has_played(0)
        # A German keyboard has its Y where a US one has its Z, and pile 12's key accents the next letter.
        press_key(tab, types="y", at="KeyZ")
        tab.has_played(1)
        press_key(tab, types="Dead", at="Equal")
        tab.sees("The K♥. cannot move")
        press_key(tab, types="ú", at="KeyU")
        tab.has_played(0)


def test_the_keys_of_a_menu_work_with_caps_lock_and_on_other_keyboards(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        title = tab.page.locator("dialog[open] h2")
        press_key(tab, types="M", at="KeyM", modifierCapsLock=True)
        expect(title).to_have_text("Menu")
        press_key(tab, types="O", at="KeyO", modifierCapsLock=True)
        expect(title).to_have_text("Options")
        tab.press("Escape", "m")
        expect(title).to_have_text("Menu")
        press_key(tab, types="т", at="KeyN")
        expect(title).to_have_text("New deal")
        # A French keyboard types "#" with AltGr, which Windows reports as Ctrl and Alt too.
        press_key(tab, types="#", at="Digit3", ctrlKey=True, altKey=True, modifierAltGraph=True)
        expect(tab.page.get_by_role("textbox")).to_be_focused()


def test_a_key_that_is_held_down_acts_once(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        keyboard = tab.page.keyboard
        # Playwright repeats a key that goes down again without having come up.
        for key in ["9", "r", "r", "n"]:
            keyboard.down(key)
        expect(tab.button("Close")).to_be_visible()
        keyboard.down("n")
        tab.press("Escape", "t")
        tab.sees("Fewest moves|No games")
        assert tab.position() == cruel.Game(42, moves="2S-F R").position


def test_enter_plays_the_free_card_after_an_undo_a_new_deal_or_a_click_on_a_button(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.press(*["ArrowRight"] * 9, "Enter")
        expect(tab.card("KS")).to_be_focused()
        tab.button("Undo").click()
        expect(tab.card("2S")).to_be_focused()
        tab.press("Enter")
        tab.has_played(1)

        tab.press("n", "#")
        tab.page.get_by_role("textbox").fill("7")
        tab.press("Enter")
        tab.sees("Deal 7")
        chosen_pile = int(tab.page.locator("[data-cursor]").get_attribute("data-pile"))
        expect(tab.card(cruel.deal(7).piles[chosen_pile][-1])).to_be_focused()
