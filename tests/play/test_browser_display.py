"""The page under other people's settings: forced colours, large text, translation, and a notch."""

import re

from playwright.sync_api import expect

from hands import boxes, emulate, resize, rewrite_states
from web import DEAL_TO_LOSE, PHONE, PHONE_ON_ITS_SIDE, Tab, served

#: The browser's font size is 16 pixels unless its user changes it.
DOUBLE_TEXT = {"standard": 32}


def picture(tab, element):
    """The pixels of an element and its outline."""
    box, margin = element.bounding_box(), 6
    clip = {
        "x": box["x"] - margin,
        "y": box["y"] - margin,
        "width": box["width"] + 2 * margin,
        "height": box["height"] + 2 * margin,
    }
    return tab.page.screenshot(clip=clip)


def test_marks_switches_and_the_review_s_timeline_show_in_forced_colours(browser):
    def shows(attribute, element, value=""):
        without = picture(tab, element)
        element.evaluate("(one, [name, value]) => one.setAttribute(name, value)", [attribute, value])
        return picture(tab, element) != without

    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address) as tab:
        tab.page.emulate_media(forced_colors="active")
        assert shows("data-held", tab.card("3D"))
        assert shows("data-wanted", tab.card("8C"))
        assert shows("data-wanted", tab.button("Clubs foundation, up to the ace"))
        assert shows("data-urged", tab.button("Redeal"))
        assert shows("aria-pressed", tab.button("Preview"), "true")
        tab.press("o")
        assert shows("checked", tab.page.get_by_role("switch", name="Clock"))
        tab.press("Escape")
        tab.lose()
        tab.press("e")
        tab.sees("Try again")
        line = tab.page.get_by_role("slider")
        as_played = picture(tab, line)
        line.evaluate("line => line.style.setProperty('--winnable', '100%')")
        assert picture(tab, line) != as_played


def test_text_doubles_with_the_browser_s_font_and_none_is_cut_off(browser):
    font_size = "one => parseFloat(getComputedStyle(one).fontSize)"
    # This lists each part of the page that holds more than it has room for.
    overflowing = """() => [...document.querySelectorAll('header, h1, #bar, #preview p, .body, .body > *')]
        .filter(part => part.scrollWidth > part.clientWidth + 1
            || (!part.matches('.body, h1') && part.scrollHeight > part.clientHeight + 1))
        .map(part => part.textContent)"""

    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address, PHONE) as tab:
        tab.lose()
        tab.press("p")
        tab.sees("A redeal (now|would)")
        texts = [tab.page.locator(one).first for one in ["h1", "#message", "#bar button", ".pile-label"]]
        usual_sizes = [text.evaluate(font_size) for text in texts]
        usual_card = tab.card("8C").bounding_box()
        emulate(tab, "Page.setFontSizes", fontSizes=DOUBLE_TEXT)
        assert [
            round(text.evaluate(font_size) / size, 2) for text, size in zip(texts, usual_sizes, strict=True)
        ] == [2] * 4
        assert tab.card("8C").bounding_box()["height"] >= usual_card["height"]

        screens = {
            "e": "Try again",
            "n": "Difficulty",
            "o": "Card faces",
            "t": "Fewest",
            "?": "never shuffles",
        }
        for key, words in screens.items():
            tab.press("Escape", key)
            tab.sees(words)
            for size in [PHONE, PHONE_ON_ITS_SIDE]:
                resize(tab, size)
                assert tab.page.evaluate(overflowing) == [], (key, size)


def test_with_large_text_a_warning_scrolls_into_view_and_the_help_button_can_be_reached(browser):
    def warn_once_the_two_has_gone(state):
        if "2S" in state["view"]["foundations"]:
            state["message"].update(text="Take care.", tone="alert")

    with served(42) as server, Tab(browser, server.address, PHONE) as tab:
        rewrite_states(tab, warn_once_the_two_has_gone)
        emulate(tab, "Page.setFontSizes", fontSizes=DOUBLE_TEXT)
        tab.press("p")
        expect(tab.page.locator("#preview")).to_be_visible()
        expect(tab.page.locator("#coach")).not_to_be_in_viewport()
        tab.press("9")
        expect(tab.page.locator("#message", has_text="Take care.")).to_be_in_viewport()
        tab.page.mouse.wheel(0, 2000)
        expect(tab.button("Help")).to_be_in_viewport(ratio=0.9)


def test_translation_leaves_cards_and_notation_alone_and_the_menus_still_work(browser):
    # This changes every text that a browser would translate, and returns what those texts were.
    translate = """() => {
        const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            const text = walker.currentNode;
            if (!text.parentElement.closest(':not(svg, svg *)').translate) continue;
            texts.push(text.data);
            text.data = text.data.toUpperCase();
        }
        return texts;
    }"""
    card_or_notation = re.compile(r"^[JQK]$|[♣♦♥♠]|\b[2-9TJQK][CDHS]\b|\w[=:]\w")

    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address) as tab:
        tab.lose()
        tab.press("p")
        tab.sees("A redeal (now|would)")
        texts = tab.page.evaluate(translate)
        for keys in [["m", "c"], ["Escape", "n", "#"], ["Escape", "n", "r", "t"]]:
            tab.press(*keys)
            expect(tab.page.get_by_role("textbox")).to_be_focused()
            texts += tab.page.evaluate(translate)
        assert "Undo" in texts
        assert [text for text in texts if card_or_notation.search(text)] == []

        tab.press("Escape", "o")
        tab.sees("Card faces")
        tab.page.evaluate(translate)
        tab.page.get_by_role("combobox", name="Table").select_option(label="LIGHT")
        expect(tab.page.locator("html")).to_have_attribute("data-look", "light")


def test_a_browser_that_darkens_pages_leaves_the_light_table_alone(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.page.emulate_media(color_scheme="dark")
        tab.press("o")
        tab.page.get_by_role("combobox", name="Table").select_option("light")
        expect(tab.page.locator("html")).to_have_attribute("data-look", "light")
        tab.press("Escape")
        usual = picture(tab, tab.card("2S"))
        emulate(tab, "Emulation.setAutoDarkModeOverride", enabled=True)
        assert picture(tab, tab.card("2S")) == usual


def test_nothing_lies_under_a_notch(browser):
    with served(42) as server, Tab(browser, server.address, PHONE) as tab:
        tab.press("p", "?")
        tab.sees("never shuffles")
        for (width, height), insets in [
            (PHONE, {"top": 47, "right": 0, "bottom": 34, "left": 0}),
            (PHONE_ON_ITS_SIDE, {"top": 0, "right": 59, "bottom": 21, "left": 59}),
        ]:
            resize(tab, (width, height))
            emulate(tab, "Emulation.setSafeAreaInsetsOverride", insets=insets)
            for box in boxes(tab, "h1, #counts, .card, .spot, #preview .mini, #bar button, dialog"):
                assert insets["left"] <= box["x"] < box["right"] <= width - insets["right"]
                assert insets["top"] <= box["y"] < box["bottom"] <= height - insets["bottom"]
