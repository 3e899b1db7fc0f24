"""What keys, clicks and drops mean. Every test runs for the terminal and for the browser.

The free cards of deal 42 are, from pile 1 to pile 12: 4S JS 2C QC QH 5H 4H 5C 2S 3D 3C KH.
The 2C can go home or onto the 3C. The 2S, the 4H and the QH have one move each.
"""

import random
from functools import partial

import pytest

import cruel
from cruel import Card, Move
from cruel.play.core import commands
from cruel.play.core.dialogs import Action, Menu
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.gestures import (
    Click,
    Drop,
    Key,
    OnDeck,
    OnFelt,
    OnFoundation,
    OnPile,
    OnTimeline,
    OnUnusedCard,
)
from cruel.play.core.view import DECK
from driver import Driver, lost_game
from tables import KEYS, TRAP

MOVES_OF_THE_2C = (Move("2C-F"), Move("2C-3C"))


@pytest.fixture(params=[FrontEnd.TERMINAL, FrontEnd.BROWSER], ids=lambda front_end: front_end.name)
def drive(request):
    """Makes a `Driver` for each front end in turn."""
    return partial(Driver, front_end=request.param)


def spot_of(driver, name):
    return OnPile(driver.view.pile_of(Card(name)), Card(name))


def click(driver, name, *, is_second=False):
    return driver.gesture(Click(spot_of(driver, name), is_second))


def test_a_held_card_is_refused_on_a_pile_that_does_not_fit_and_no_other_card_is_played(drive):
    driver = drive()
    assert driver.press("3").held_moves == MOVES_OF_THE_2C
    assert driver.gesture(Key("5")).is_refused
    assert "2C cannot go on QH" in driver.said
    assert driver.moves == ""
    assert driver.view.held_moves == ()


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("9", "2S-F"),
        ("5", "QH-KH"),
        ("1", ""),
        ("3", ""),
        ("3 3", "2C-F"),
        ("3 -", "2C-3C"),
        ("3 Enter", "2C-F"),
        ("3 Space", "2C-F"),
        ("3 ↑", "2C-F"),
        ("3 ↓", "2C-3C"),
        ("3 → Enter", "2C-3C"),
        ("3 ← Enter", "2C-3C"),
        ("3 → → Enter", "2C-F"),
        ("3 Esc 5", "QH-KH"),
        ("3 5 5", "QH-KH"),
        ("9 3 r 5", "2S-F R QH-KH"),
        ("→ → → ↑", "2C-F"),
        ("→ → → ↓", "2C-3C"),
        ("→ → → Enter Enter", "2C-F"),
        ("→ → → → → Space", "QH-KH"),
        ("→ ↓", ""),
        ("9 → ← Enter", "2S-F R"),
        ("→ 9 ← ← Enter", "2S-F 4H-5H"),
        ("Enter", ""),
        ("9 u", ""),
        ("9 z", ""),
        ("9 Backspace y", "2S-F"),
    ],
)
def test_each_sequence_of_keys_plays_its_moves(drive, keys, moves):
    driver = drive()
    driver.press(*keys.split())
    assert driver.moves == moves


def test_the_prompt_for_a_held_card_names_its_moves_and_their_keys(drive):
    view = drive().press("3")
    assert view.message.text == "Choose where it goes: 2C home, or 2C on 3C."
    assert view.message.key_advice == "Press 3 again, or -."
    assert view.marked_moves == MOVES_OF_THE_2C


def test_the_cursor_goes_round_the_piles_and_the_deck(drive):
    driver = drive()
    assert driver.view.cursor is None
    assert [driver.press("←").cursor for _ in range(3)] == [0, DECK, 11]
    assert [driver.press("→").cursor for _ in range(2)] == [DECK, 0]
    click(driver, "4S")
    assert driver.view.cursor is None


def test_enter_and_space_act_on_the_pile_or_deck_that_has_the_focus(drive):
    driver = drive()
    driver.gesture(Key("Enter", focus=8))
    driver.gesture(Key("Space", focus=DECK))
    assert driver.moves == "2S-F R"


def test_enter_plays_the_coachs_move_unless_the_player_has_chosen_a_card_since(drive):
    driver = drive()
    hinted = driver.press("h", "h").suggested_move
    driver.press("Enter")
    assert driver.game.moves == (hinted,)

    driver = drive(42)
    driver.press("h", "h", "→", "→", "→", "→", "→", "Enter")
    assert driver.moves == "QH-KH"


def test_a_warning_is_dropped_by_enter_or_esc_and_overruled_by_repeating_the_move(drive):
    driver = drive(TRAP)
    driver.press("r", "Esc", "r", "Enter", "r")
    assert driver.moves == ""
    driver.press("r")
    assert driver.moves == "R"


def test_an_empty_pile_gives_no_card_and_takes_none(drive):
    driver = drive("QS / - / KS")
    assert "That pile is empty" in driver.press("2").message.text
    assert "takes no card" in driver.press("1", "2").message.text
    driver.gesture(Drop(Card("QS"), OnPile(1)))
    assert "takes no card" in driver.said
    assert driver.moves == ""


def test_a_click_plays_a_card_with_one_move_and_holds_one_with_more(drive):
    driver = drive()
    click(driver, "2S")
    click(driver, "2C")
    assert driver.view.held_moves == MOVES_OF_THE_2C
    click(driver, "3C")
    assert driver.moves == "2S-F 2C-3C"


def test_a_click_on_a_covered_card_says_what_covers_it(drive):
    driver = drive()
    assert click(driver, "KS").is_refused
    assert "covered by the 2S" in driver.said


def test_a_click_on_the_background_releases_a_held_card_and_one_on_its_foundation_plays_it(drive):
    driver = drive()
    click(driver, "2C")
    driver.gesture(Click(OnFelt()))
    assert driver.view.held_moves == ()
    click(driver, "2C")
    driver.gesture(Click(OnFoundation("C")))
    assert driver.moves == "2C-F"


def test_a_click_on_a_foundation_points_out_the_card_that_it_wants(drive):
    driver = drive()
    driver.gesture(Click(OnFoundation("H")))
    assert driver.said == "That foundation wants the 2H, in pile 10."
    assert driver.view.suggested_move == Move("2H-F")
    assert driver.press("Esc").suggested_move is None
    assert not driver.is_assisted


def test_a_double_click_plays_one_move(drive):
    driver = drive("KS QS JS")
    click(driver, "JS")
    click(driver, "QS", is_second=True)
    assert driver.moves == "JS-F"

    driver = drive()
    click(driver, "2C")
    click(driver, "2C", is_second=True)
    driver.gesture(Click(OnDeck()))
    driver.gesture(Click(OnDeck(), is_second=True))
    assert driver.moves == "2C-F R"


def test_a_dropped_card_is_played_where_it_fits_and_refused_elsewhere(drive):
    driver = drive()
    assert driver.gesture(Drop(Card("4H"), spot_of(driver, "JS"))).is_refused
    assert driver.gesture(Drop(Card("4H"), OnFoundation("H"))).is_refused
    driver.gesture(Drop(Card("2C"), spot_of(driver, "TH")))
    driver.gesture(Drop(Card("2S"), OnFoundation("S")))
    assert driver.moves == "2C-3C 2S-F"


@pytest.mark.parametrize("card", ["2C", "7H"])
def test_a_card_that_is_dropped_on_its_own_pile_is_only_put_back(drive, card):
    driver = drive()
    driver.do(commands.Cancel())
    assert not driver.gesture(Drop(Card(card), OnPile(2))).is_refused
    assert (driver.moves, driver.said) == ("", "")


def test_a_run_is_moved_by_its_highest_card_or_by_a_free_card_that_cannot_move_alone(drive):
    layout = "QS JS / KS / TS KH"
    for card in ("QS", "JS"):
        driver = drive(layout, "perseverance", blocker_warning=False)
        click(driver, card)
        assert driver.moves == "QS-KS"


def test_a_piles_key_offers_both_its_free_card_and_its_run(drive):
    driver = drive("QS JS / KS", "perseverance")
    assert driver.press("1").held_moves == (Move("JS-F"), Move("QS-KS"))
    driver.press("2")
    assert driver.moves == "QS-KS"


def test_a_card_with_two_targets_can_go_on_either(drive):
    for key, move in (("1", "QS-KH"), ("2", "QS-KD"), ("3", "QS-F")):
        driver = drive("KH / KD / QS / KS", "build=alternate", blocker_warning=False)
        driver.press("3", key)
        assert driver.moves == move


def test_a_held_card_is_let_go_when_a_search_changes_the_cards(drive):
    driver = drive(holds_searches=True)
    driver.do(commands.Solution())
    assert driver.press("3").held_moves
    driver.finish_searches()
    assert driver.view.mode == "replay"
    assert driver.view.held_moves == ()


def test_in_a_review_no_card_can_be_played_but_the_timeline_can_be_moved_along():
    driver = lost_game()
    view = driver.do(commands.Review())
    for key in KEYS:
        driver.press(key)
    click(driver, "3D")
    driver.gesture(Drop(Card("3D"), spot_of(driver, "4D")))
    driver.gesture(Click(OnDeck()))
    assert driver.view == view

    assert [driver.press(key).timeline.at for key in ("End", "←", "Home", "→")] == [3, 2, 0, 1]
    driver.gesture(Click(OnTimeline(2)))
    assert driver.view.timeline.at == 2
    assert driver.press("q").mode == "game"


def test_only_the_terminal_quits_by_a_key():
    assert Driver(front_end=FrontEnd.TERMINAL).gesture(Key("q")).quits
    assert not Driver(front_end=FrontEnd.BROWSER).gesture(Key("q")).quits


def test_cards_are_typed_and_clicked_into_the_editor(drive):
    driver = drive()
    assert "10 of which suit" in driver.press("i", "1", "0").message.text
    driver.press("s", "1", "h", "t", "d", "q", "c")
    assert "rank first" in driver.press("s").message.text
    assert "rank first" in driver.press("k", "Esc", "s").message.text
    driver.gesture(Click(OnUnusedCard(Card("2C"))))
    assert driver.view.piles[:2] == (tuple(map(Card, ["TS", "TH", "TD", "QC"])), (Card("2C"),))

    # The first click chooses the pile, and the second takes its card back.
    click(driver, "TH")
    assert driver.view.editor.pile == 0
    click(driver, "TH")
    assert driver.press("Backspace").piles[0] == (Card("TS"), Card("TD"))


ALL_CARDS = [Card(rank + suit) for rank in "A23456789TJQK" for suit in "CDHS"]
ALL_KEYS = [*KEYS, *"abcdefghijklmnopqrstuvwxyz?#é", "Backspace", "Home", "End", ""]
#: These keys play cards and answer the coach, so they are pressed more often than the others.
COMMON_KEYS = ["←", "→", "↑", "↓", "Enter", "Space", "Esc", "r"]


def random_gesture(chance, view):
    """Any gesture, even one that no front end would make in this view."""
    pile = chance.randrange(len(KEYS))
    if view.moves and (card := chance.choice(view.moves).card):
        pile = view.pile_of(card)
    card = chance.choice([*view.piles[pile][-2:], *view.piles[pile][-1:], chance.choice(ALL_CARDS)])
    foundation = OnFoundation(chance.choice("CDHS"))
    other_spots = [foundation, OnDeck(), OnFelt(), OnUnusedCard(card), OnTimeline(chance.randint(-1, 5))]
    gestures = [
        Key(chance.choice(ALL_KEYS)),
        Key(chance.choice(ALL_KEYS)),
        Key(chance.choice(COMMON_KEYS)),
        Key(chance.choice(COMMON_KEYS), focus=chance.choice([None, DECK, pile])),
        Key(KEYS[pile]),
        Click(OnPile(pile, chance.choice([card, None])), is_second=chance.random() < 0.2),
        Click(chance.choice(other_spots)),
        Drop(card, chance.choice([foundation, OnPile(chance.randrange(len(KEYS)))])),
    ]
    return chance.choice(gestures)


def make_random_gestures(driver, seed, count):
    """Returns the piles after each gesture. If a gesture opens a menu, one of its actions may be chosen."""
    chance = random.Random(seed)
    seen = []
    for _ in range(count):
        dialog = driver.gesture(random_gesture(chance, driver.view)).dialog
        if isinstance(dialog, Menu):
            row = chance.choice(dialog.rows)
            if isinstance(row, Action) and row.command:
                driver.attempt(row.command)
        if chance.random() < 0.3:
            driver.tick()
        view = driver.view
        assert set(view.held_moves) <= set(view.moves)
        seen.append((view.mode, view.piles, view.held_moves, view.cursor))
    return seen


@pytest.mark.parametrize(
    ("mode", "opening"),
    [
        ("game", commands.Cancel()),
        ("review", commands.Review()),
        ("replay", commands.Solution()),
        ("lesson", commands.StartLesson(5)),
        ("puzzle", commands.StartPuzzle()),
        ("editor", commands.EditPosition()),
    ],
)
@pytest.mark.parametrize("rules", ["cruel", "perseverance,build=alternate"])
def test_random_gestures_raise_nothing_and_do_the_same_in_both_front_ends(
    mode, opening, rules, tmp_path, monkeypatch
):
    # One puzzle and one deal stand in for all, since looking for them would take most of the time.
    puzzle = next(filter(None, map(cruel.puzzle, range(1, 100))))
    monkeypatch.setattr(cruel, "puzzle", lambda target, **limits: puzzle)
    monkeypatch.setattr(cruel, "find_deal", lambda *arguments, **limits: 42)
    layout = "6H KS QS JS / 5H KH 8D TD / 9D KD QD 7D / JD QH JH TH / 9H 8H 7H"

    for seed in range(4):
        seen = {}
        for front_end in (FrontEnd.TERMINAL, FrontEnd.BROWSER):
            monkeypatch.setenv("CRUEL_HOME", str(tmp_path / f"{front_end.name}-{seed}"))
            random.seed(seed)
            driver = Driver(layout, rules, front_end=front_end, animation=True)
            # Otherwise a review would first ask whether the game may become assisted.
            driver.player.session.note_help()
            assert driver.do(opening).mode == mode
            seen[front_end] = make_random_gestures(driver, f"{mode} {seed}", count=60)
        assert seen[FrontEnd.TERMINAL] == seen[FrontEnd.BROWSER]


def test_random_gestures_raise_nothing_while_a_deal_is_looked_for(drive):
    for seed in range(10):
        driver = drive(holds_searches=True)
        assert driver.do(commands.NewDeal("hard")).mode == "waiting"
        make_random_gestures(driver, seed, count=30)
