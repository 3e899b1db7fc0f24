"""The page's table and its preview: what they show, and that they fit the screen and keep still."""

from playwright.sync_api import expect

import cruel
from hands import Fingers, boxes, resize, rewrite_states
from tables import TALL
from web import DEAL_TO_LOSE, LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SMALLEST_PHONE, Tab, served

TABLET = (768, 1024)
LONG_MESSAGE = (
    "Move 12 (3D on 4D) lost the game. You spoilt a move. A redeal would have brought up the 3H, and your "
    "move shifted it away. Redeal first, and then send the 3H home. After your move the KH comes down over "
    "the JH in pile 1, where it stays for good, so the JH, the QH and the KH can never go home again."
)
AFTER_THE_TWO = "After 2♠. home, a redeal gives"


def test_piles_are_numbered_everywhere_and_keys_are_named_only_where_there_is_a_keyboard(browser):
    numbers = [str(number) for number in range(1, 13)]
    with served(42) as server:
        with Tab(browser, server.address) as laptop:
            assert laptop.page.locator(".pile-label kbd:visible").all_inner_texts() == ["0", "-", "="]
            assert laptop.button("Redeal").inner_text() == "RedealR"
            letters = [key for key in laptop.page.locator("kbd").all_inner_texts() if len(key) == 1]
            assert letters == [key.upper() for key in letters]
        with Tab(browser, server.address, PHONE) as phone:
            for size in [PHONE, PHONE_ON_ITS_SIDE, TABLET]:
                resize(phone, size)
                assert phone.page.locator(".pile-label:visible").all_inner_texts() == numbers
                assert phone.button("Redeal").inner_text() == "Redeal"
                assert boxes(phone, "kbd") == []
            # A tablet may have a keyboard after all.
            phone.press("Tab")
            assert phone.page.locator(".pile-label kbd:visible").count() == 3


def test_the_mouse_the_keys_and_a_finger_look_ahead_without_playing(browser):
    with served(42) as server:
        with Tab(browser, server.address) as laptop:
            laptop.button("Preview").click()
            laptop.sees("would change nothing")
            laptop.card("2S").hover()
            laptop.sees(AFTER_THE_TWO)
            expect(laptop.page.locator("[data-rising]:visible")).to_have_text(["8", "10", "5"])
            laptop.page.mouse.move(0, 0)
            laptop.sees("would change nothing")
            laptop.press(*["ArrowRight"] * 9)
            laptop.sees(AFTER_THE_TWO)
        with Tab(browser, server.address, PHONE) as phone:
            fingers = Fingers(phone)
            fingers.press(phone.card("2S"), seconds=0.45)
            phone.sees(AFTER_THE_TWO)
            fingers.press(phone.button("Redeal"), seconds=0.45)
            phone.sees("would change nothing")
            fingers.press(phone.card("4H"), seconds=0.1)
            phone.has_played(1)
            fingers.press(phone.button("Redeal"), seconds=0.45)
            fingers.press(phone.card("2S"), seconds=0.1)
            phone.has_played(2)
            assert phone.position() == cruel.Game(42, moves="4H-5H 2S-F").position


def test_the_preview_of_a_hovered_card_stays_when_the_clock_ticks_and_goes_at_a_hint(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.press("p", "7", "o")
        tab.page.get_by_role("switch", name="Clock").check()
        tab.press("Escape")
        tab.card("2S").hover()
        clock = tab.page.locator("#counts div", has_text="Time")
        expect(clock).not_to_have_text(clock.text_content())
        expect(tab.page.locator("#preview-title")).to_contain_text("After 2♠")
        tab.press("h")
        expect(tab.page.locator("#message-buttons button").first).to_be_visible()
        tab.press("h")
        tab.sees("Play it")
        expect(tab.page.locator("#preview-title")).not_to_contain_text("After 2♠")


def test_a_look_ahead_at_a_card_or_at_the_deck_shows_what_it_would_spoil(browser):
    layout = "9C JS TS 5D / 4D KS QS 6D / 9H 8H KH QH / JH TH KD QD / JD 9S QC JC / TC KC TD 9D / 8D 7D"
    assert [str(look.move) for look in cruel.look_ahead(cruel.Position.parse(layout))] == ["6D-7D", "5D-6D"]
    with served(layout) as server, Tab(browser, server.address) as tab:
        tab.press("p")
        tab.sees("would change nothing")
        table = boxes(tab, "#table")
        expect(tab.page.locator("#preview-caption")).to_be_empty()
        tab.card("5D").hover()
        tab.sees("5♦. on 6♦. spoils 6♦")
        expect(tab.page.locator(".card[data-spoilt]")).to_have_attribute("data-card", "6D")
        assert boxes(tab, "#table") == table
        tab.press("2")
        tab.button("Redeal").hover()
        tab.sees("Redeal spoils nothing")


def test_a_warning_offers_the_safe_choice_and_the_preview_shows_the_danger(browser):
    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address, PHONE) as tab:
        tab.card("JD").tap()
        tab.has_played(1)
        tab.card("3D").tap()
        tab.sees("lets a redeal block pile 1")
        expect(tab.button("Choose another move")).to_have_attribute("aria-keyshortcuts", "Enter")
        expect(tab.page.locator("#preview-cards [data-mark=blocker]")).to_contain_text("K")
        tab.button("Play it anyway").tap()
        tab.has_played(2)


def test_asking_why_or_reviewing_opens_the_preview_and_a_legend_explains_the_marks(browser):
    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address) as tab:
        tab.lose()
        expect(tab.page.locator("#legend")).to_have_text("✕ stuck! blocking")
        tab.press("x")
        tab.sees("You left pile 1 unguarded")
        expect(tab.page.locator("#legend")).to_have_text("★ pointed out")
        expect(tab.page.locator("#preview-cards [data-mark=stuck]")).to_contain_text("J")
        tab.press("Escape", "e")
        tab.sees("Try again")
        expect(tab.page.locator("[data-held]")).to_have_count(1)
        expect(tab.page.locator("#preview-cards .mini:visible")).to_have_count(48)


def test_the_statistics_name_the_habit_and_lead_to_its_puzzle(browser):
    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address, PHONE) as tab:
        tab.lose()
        tab.sees("Lost: ")
        # The mistake is gathered in the background, so the statistics are opened until they have it.
        next_step = tab.button("Next step: Put right 1 mistake")
        while not next_step.is_visible():
            tab.press("Escape", "t")
            tab.sees("Next step")
        tab.sees("Leaving pile 1 unguarded: 1 game")
        next_step.tap()
        tab.sees("You lost the game here")


def test_a_long_message_can_be_read_whole_and_does_not_move_the_table(browser):
    def speak_at_length(state):
        labels = ["Try again from here", "Why?", "Answer"]
        buttons = [{"key": "x", "label": label, "shown": "always", "is_on": None} for label in labels]
        state["message"].update(text=LONG_MESSAGE, buttons=buttons)

    with served(42) as server, Tab(browser, server.address, PHONE) as quiet:
        quiet.button("Preview").tap()
        quiet.sees("would change nothing")
        with Tab(browser, server.address, PHONE) as tab:
            rewrite_states(tab, speak_at_length)
            for size in [SMALLEST_PHONE, PHONE, PHONE_ON_ITS_SIDE, TABLET, LAPTOP]:
                resize(quiet, size)
                resize(tab, size)
                assert boxes(tab, ".card") == boxes(quiet, ".card"), size
                [preview], [bar] = boxes(tab, "#preview"), boxes(tab, "#bar")
                for part in boxes(tab, "#message, #message-buttons"):
                    assert preview["bottom"] <= part["y"] < part["bottom"] <= bar["y"], size
                assert round(bar["bottom"]) == size[1]


def test_the_tallest_pile_fits_every_screen_and_moves_nothing_else(browser):
    # For each card this lists whether it is on the table and can be clicked, its height, and its x.
    measure = """() => [...document.querySelectorAll('.card[data-pile]')].map(card => {
        const box = card.getBoundingClientRect(), table = card.closest('#table').getBoundingClientRect();
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return [hit === card && box.bottom <= table.bottom + 1 && box.right <= innerWidth, box.height, box.x];
    })"""
    with (
        served(TALL) as server,
        served(42) as usual_server,
        Tab(browser, server.address) as tab,
        Tab(browser, usual_server.address) as usual,
    ):
        for width, height in [PHONE, (412, 915), (844, 390), TABLET, LAPTOP, (3840, 2160)]:
            resize(tab, (width, height))
            resize(usual, (width, height))
            can_be_clicked, heights, xs = zip(*tab.page.evaluate(measure), strict=True)
            assert all(can_be_clicked), (width, height)
            assert min(heights) >= 7, (width, height)
            assert len(set(xs)) == (6 if width < height else 10), (width, height)
            page_size = tab.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
            assert page_size == [width, height]
            assert boxes(tab, ".spot") == boxes(usual, ".spot"), (width, height)


def test_on_a_phone_the_deck_is_at_the_bottom_right_and_the_deal_button_has_a_background(browser):
    with served(42) as server, Tab(browser, server.address, PHONE) as tab:
        width, height = PHONE
        deck = tab.button("Redeal").bounding_box()
        assert deck["x"] > width / 2
        assert deck["y"] > height / 2
        tab.button("New").tap()
        expect(tab.page.get_by_role("dialog").get_by_role("button", name="Deal").first).not_to_have_css(
            "background-color", "rgba(0, 0, 0, 0)"
        )
