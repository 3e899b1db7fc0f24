"""The page, played in Chromium."""

import json
import random
from itertools import pairwise
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import cruel
from cruel.play.core.controller import Controller
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.gestures import Key
from cruel.play.core.player import Player
from cruel.play.core.statistics import statistics
from cruel.play.store import Store
from tables import KEYS
from web import DEAL_TO_LOSE, LAPTOP, PHONE, Tab, middle, served

DEAL = 4122


def has_choice(position, move):
    """Whether the move's card has another move too."""
    return move.card is not None and sum(legal.card == move.card for legal in position.legal_moves()) > 1


def buttons_for(tab, position, move):
    """What must be clicked or tapped, in order, to make a move."""
    if move.is_redeal:
        return [tab.button("Redeal")]
    if has_choice(position, move):
        return [tab.card(move.card), tab.target(move)]
    return [tab.card(move.card)]


def by_mouse(tab, position, move):
    """Drags a build, and clicks any other move."""
    if move.target:
        tab.card(move.card).drag_to(tab.target(move))
        return
    for button in buttons_for(tab, position, move):
        button.click()


def by_touch(tab, position, move):
    """Drags a build, and taps any other move."""
    if move.target:
        session = tab.page.context.new_cdp_session(tab.page)
        start, end = middle(tab.card(move.card)), middle(tab.target(move))
        for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return
    for button in buttons_for(tab, position, move):
        button.tap()


def by_keys(tab, position, move):
    def key_of(card):
        return next(key for key, pile in zip(KEYS, position.piles, strict=True) if card in pile)

    tab.press("r" if move.is_redeal else key_of(move.card))
    if has_choice(position, move):
        tab.press(key_of(move.target or move.card))


@pytest.mark.parametrize(
    ("play", "size", "rules"),
    [(by_mouse, LAPTOP, "perseverance"), (by_touch, PHONE, "pysol"), (by_keys, LAPTOP, "cruel")],
)
def test_a_whole_game_is_won(browser, play, size, rules):
    deal = cruel.find_deal(DEAL, rules=rules)
    game = cruel.Game(deal, rules, moves=cruel.solve(deal, rules=rules).moves)
    with served(deal, "--rules", rules) as server, Tab(browser, server.address, size) as tab:
        for played, (position, move) in enumerate(zip(game.positions, game.moves, strict=False), 1):
            play(tab, position, move)
            tab.has_played(played)
        expect(tab.page.get_by_text("You won")).to_be_visible()
    assert next(Store().saves.latest_first()).game == game
    assert statistics(Store().results.all())[rules].won == 1


def test_choosing_a_pile_that_does_not_fit_the_held_card_is_refused_and_moves_no_card(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.press("3", "5")
        tab.sees("cannot go on")
        assert tab.position() == cruel.deal(42)


@pytest.mark.parametrize("rules", ["cruel", "build=alternate,runs=true"])
def test_the_same_keys_play_the_same_moves_as_in_the_terminal(browser, tmp_path, rules):
    browser_names = {"←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown", "Esc": "Escape"}
    keys = random.Random(1).choices([*KEYS, *browser_names, "→", "Enter", "Space", "r", "u"], k=150)
    player = Player(Store(tmp_path))
    game = player.begin(cruel.Game(42, rules)).game
    terminal = Controller(player, FrontEnd.TERMINAL, run=lambda job: None)
    terminal.start()
    for key in keys:
        terminal.gesture(Key(key))
    assert len(game.moves) > 5

    with served(42, "--rules", rules) as server, Tab(browser, server.address) as tab:
        # The key "t" opens the statistics, which shows that all the keys before it have been answered.
        tab.press(*(browser_names.get(key, key) for key in keys), "t")
        tab.sees("Fewest moves")
    assert next(Store().saves.latest_first()).game == game


def test_a_double_click_plays_one_card_and_a_wrong_drop_says_why(browser):
    with served(253) as server, Tab(browser, server.address) as tab:
        tab.card("2S").dblclick(delay=40)
        tab.has_played(1)
        tab.card("2H").drag_to(tab.card(cruel.deal(253).piles[5][-1]))
        tab.sees("cannot go on")
        assert tab.position() == cruel.deal(253).play("2S-F")


def test_a_screen_reader_can_play_by_focus_and_hears_each_move(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        names = []
        for _ in range(8):
            tab.press("Tab")
            names.append(tab.page.evaluate("document.activeElement.ariaLabel").split(",")[0])
        assert names[:2] == ["Redeal", "Clubs foundation"]
        assert names[5:] == ["4 of spades", "jack of spades", "2 of clubs"]
        tab.press(*["ArrowRight"] * 6, "Space")
        expect(tab.page.locator("[aria-live]")).to_have_text("2 of spades home.")
        expect(tab.card("KS")).to_be_focused()
        tab.press("Shift+ArrowUp")
        expect(tab.card("QD")).to_be_focused()


def test_a_redeal_is_animated_by_lining_the_cards_up_unless_motion_is_reduced(browser):
    # This stops the animation at a share of its time, and lists each card's name, x and y from left to right.
    sample = """share => {
        document.getAnimations().forEach(one => { one.pause(); one.currentTime = share * 2000; });
        return [...document.querySelectorAll('.card[data-pile]')]
            .map(card => [card.dataset.card, card.firstChild.getBoundingClientRect()])
            .sort((a, b) => a[1].x - b[1].x).map(([card, box]) => [card, box.x, Math.round(box.y)]);
    }"""
    with served(42, "--rules", "pysol") as server:
        with Tab(browser, server.address, motion="no-preference") as tab:
            tab.page.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
            tab.press("9", "r")
            tab.has_played(2)
            for share, gaps in [(0.35, 0), (0.65, 11)]:
                cards, xs, ys = zip(*tab.page.evaluate(sample, share), strict=True)
                assert list(cards) == [str(card) for card in cruel.deal(42, "pysol").play("2S-F").row]
                assert len(set(ys)) == 1
                assert sum(right - left > 40 for left, right in pairwise(xs)) == gaps
        with Tab(browser, server.address) as tab:
            tab.press("u", "y")
            tab.sees("Redid")
            assert tab.page.evaluate("document.getAnimations().length") == 0


def test_every_screen_is_reached_and_axe_finds_nothing_serious(browser):
    def check():
        violations = Axe().run(tab.page).response["violations"]
        serious = [found for found in violations if found["impact"] in ("serious", "critical")]
        assert [(found["id"], found["nodes"][0]["html"]) for found in serious] == []

    with served(DEAL_TO_LOSE) as server, Tab(browser, server.address) as tab:
        tab.lose()
        tab.press("p")
        tab.sees("A redeal (now|would)")
        for keys, words in [("x", "Why it is lost"), (["Escape", "e"], "Try again"), ("sc", "Wins: ")]:
            tab.press(*keys)
            tab.sees(words)
        check()
        tab.page.get_by_role("slider").fill("3")
        tab.sees("Already lost here")
        for keys, words in [
            (["Escape", "t"], "Fewest moves"),
            (["Escape", "o"], "Card faces"),
            (["Escape", "?"], "never shuffles"),
            (["Escape", "i"], "0 placed"),
        ]:
            tab.press(*keys)
            tab.sees(words)
            check()
        tab.press("Escape", "l", "p")
        tab.button("Easy puzzles").click()
        tab.sees("Only one move")


def test_menus_change_settings_and_open_dialogs_which_stay_open_after_a_bad_answer(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.press("m", "o")
        tab.page.get_by_role("combobox", name="Table").select_option("light")
        expect(tab.page.locator("html")).to_have_attribute("data-look", "light")
        tab.page.get_by_role("switch", name="Clock").check()
        tab.sees("Time")
        tab.press("Escape", "n", "#")
        tab.page.get_by_role("textbox").fill("forty")
        tab.press("Enter")
        expect(tab.page.locator("dialog [role=status]")).to_contain_text("is not a deal")
        tab.page.get_by_role("textbox").fill("7")
        tab.press("Enter")
        tab.sees("Deal 7")
        expect(tab.page.get_by_role("dialog")).to_be_hidden()
        tab.press("m", "c")
        expect(tab.page.get_by_role("textbox")).to_have_value(f"{cruel.deal(7)}\n# Deal 7")


def test_a_position_can_be_entered_pasted_or_dropped_and_html_in_it_is_not_rendered(browser):
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], '<img src=x>.json'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }"""
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.press("i")
        tab.card("KS").click()
        tab.sees("1 placed")
        tab.press("q", "s")
        tab.sees("2 placed")
        tab.button("Paste").click()
        tab.page.get_by_role("textbox").fill("KS <u>QS</u> / KH")
        tab.button("OK").click()
        expect(tab.page.locator("dialog [role=status]")).to_contain_text('"<" is not a card')
        assert tab.page.locator("u").count() == 0
        tab.page.get_by_role("textbox").fill("KS QS / KH")
        tab.button("OK").click()
        tab.sees("3 placed")
        tab.button("Play it").click()
        tab.sees("Your layout")
        assert tab.position() == cruel.Position.parse("KS QS / KH")
        tab.page.evaluate(drop, json.dumps(cruel.Game(7, moves="R").to_dict()))
        tab.sees("Deal 7")


def test_a_reload_a_second_tab_a_lost_connection_and_a_kill_lose_no_move(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        tab.press("9")
        with Tab(browser, server.address) as other:
            other.has_played(1)
            other.press("7")
            tab.has_played(2)
        sockets = []

        def keep(socket):
            sockets.append(socket)
            socket.connect_to_server()

        tab.page.route_web_socket("**/socket", keep)
        tab.page.reload()
        tab.has_played(2)
        sockets[0].close()
        while len(sockets) < 2:
            tab.page.wait_for_timeout(50)
        expect(tab.page.get_by_role("alert")).to_be_empty()
        tab.press("r")
        tab.has_played(3)
        server.kill()
        server.wait()
        tab.sees("Cut off")
        with served(port=urlsplit(server.address).port) as again, Tab(browser, again.address) as new:
            assert new.position() == cruel.Game(42, moves="2S-F 4H-5H R").position
            tab.sees("started again")
