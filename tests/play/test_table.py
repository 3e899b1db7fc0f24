"""The terminal game's table and dialogs, as they appear on the screen."""

import queue
import re
from itertools import product

import pytest
from textual import events
from textual.geometry import Size

import cruel
from cruel.play.core import commands
from cruel.play.core.controller import Controller
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.player import Player
from cruel.play.screen.keys import key_label
from cruel.play.screen.looks import Look
from cruel.play.screen.painter import Painter
from cruel.play.screen.scene import Scene
from cruel.play.store import Store
from seat import seated, synchronous
from tables import TALL, face, game_of


def columns(seat, first_row, end_row):
    """The cards that can be read in each pile's column, on those rows of an 80-column screen."""
    lines = seat.lines[first_row:end_row]
    piles = []
    for x in range(4, 76, 6):
        column = "\n".join(line[x : x + 5] for line in lines)
        piles.append(re.findall(r"^\w+[♣♦♥♠]", column, re.MULTILINE))
    return piles


def faces(position):
    return [[face(card) for card in pile] for pile in position.piles]


@pytest.mark.parametrize("target", [42, TALL])
@synchronous
async def test_every_card_is_readable_at_80_by_24_with_or_without_the_preview(target):
    async with seated(target) as seat:
        assert columns(seat, 6, 22) == faces(seat.game.position)
        assert re.search(r"(?s)Cruel rules.*Moves +0.*A♣.*Redeals +0", seat.text)
        await seat.press("p")
        keys_row, caption_row = seat.find("=").y, seat.find("redeal").y
        assert columns(seat, keys_row, caption_row) == faces(seat.game.position)


@synchronous
async def test_the_preview_follows_the_moves_and_marks_the_cards_that_a_redeal_would_free():
    async with seated(42, preview=True) as seat:
        await seat.sees("would change nothing")
        await seat.press("9")
        assert columns(seat, 17, 21) == faces(seat.game.position.play("R"))
        assert re.findall(r"(\w+\S) +↑", "\n".join(seat.lines[:16])) == ["8♦", "10♥", "5♦"]


@synchronous
async def test_pointing_at_a_card_shows_what_its_move_would_spoil():
    layout = "8H KC 9D JH / JD KD QD / TD JC 8C 7C / 6C QC TC 9C / KS QS TH 9H / KH QH"
    async with seated(layout, preview=True, clock=True) as seat:
        await seat.pilot.hover(offset=seat.find("J♥"))
        await seat.sees("J♥ on Q♥ spoils 6♣")
        assert seat.text.count("6♣  ⊘") == 2
        seat.pilot.app.game_screen._tick()
        await seat.pilot.pause()
        assert "spoils 6♣" in seat.text

        # The first arrow puts the cursor on pile 1, and the second on the deck.
        await seat.press("left", "left")
        await seat.sees("Redeal spoils nothing")
        assert not seat.player.session.progress.assisted


@synchronous
async def test_piles_are_numbered_and_the_last_three_show_their_keys_in_brackets():
    async with seated(42) as seat:
        assert re.search(r"1 +2 +3 +4 +5 +6 +7 +8 +9 +10\(0\) +11\(-\) +12\(=\)", seat.text)
        assert "Deck" in seat.text


@synchronous
async def test_the_statistics_offer_one_next_step():
    async with seated(42) as seat:
        await seat.press("t")
        await seat.sees("Your next step: Lesson 1: The moves. Press N.")
        await seat.press("N")
        await seat.sees("Step +1 of 5")


@pytest.mark.parametrize(("size", "last_column"), [((80, 24), "At par"), ((72, 22), "Moves")], ids=str)
@synchronous
async def test_the_table_of_statistics_is_never_wrapped(size, last_column):
    async with seated(42, size=size) as seat:
        await seat.press("9", "t")
        await seat.sees("Played")
        heading_row = seat.find("Played").y
        assert seat.lines[heading_row].strip("│ ").endswith(last_column)
        assert "Cruel" in seat.lines[heading_row + 1]


@synchronous
async def test_resizing_changes_the_cards_and_never_the_game():
    async with seated(TALL, preview=True) as seat:
        pitches = []
        for size in [(200, 60), (1, 1), (72, 22), (130, 38), (300, 23), (40, 12), (100, 30)]:
            await seat.pilot.resize_terminal(*size)
            await seat.pilot.pause()
            if size == (40, 12):
                await seat.sees("too small")
                await seat.press("1", "r")
            elif size != (1, 1):
                assert all(face(card) in seat.text for pile in seat.game.position.piles for card in pile)
                pitches.append(seat.find("A♦").x - seat.find("A♣").x)
        assert pitches == [16, 6, 10, 7, 8]
        await seat.press("1")
        assert seat.moves == "2S-F"


@synchronous
async def test_an_illegal_move_says_why_and_changes_nothing():
    async with seated(42, "redeal_when=stuck") as seat:
        await seat.press("1")
        await seat.sees("The 4♠ cannot move: the 5♠ is covered by the Q♥")
        await seat.drag("4♥", "J♠")
        await seat.sees("4♥ cannot go on J♠: piles build down in suit")
        await seat.click("7♠")
        await seat.sees("The 7♠ is covered by the 6♥")
        await seat.press("r")
        await seat.sees("Cannot redeal: the 2. can still move")
        assert seat.moves == ""


@synchronous
async def test_restart_undo_and_redo_work_and_a_resumed_game_can_still_redo():
    async with seated(42) as seat:
        await seat.press("9", "7", "r", "a")
        assert seat.game.position == cruel.deal(42)
        await seat.press("y", "y", "y", "u", "p")
        await seat.until(lambda: cruel.Game.load(seat.player.session.path) == seat.game)
    async with seated() as seat:
        await seat.sees("(?s)Deal 42.*Moves +2.*After a redeal")
        await seat.press("y")
        await seat.sees("Redeals +1")
        assert seat.moves == "2S-F 4H-5H R"


@synchronous
async def test_a_stuck_game_says_so_at_once_and_offers_what_to_do_next():
    async with seated("KS 9S QS JS / TS 8S") as seat:
        assert "stuck" not in seat.text
        await seat.press("2")
        assert re.search("(?s)stuck.*Why.*Undo.*Rewind.*Restart.*New deal", seat.text)
        await seat.click("A Restart")
        assert "stuck" not in seat.text


@synchronous
async def test_the_c_key_cycles_through_dark_and_light_tables_in_two_and_four_colours():
    async with seated(42) as seat:
        seen = []
        for _ in range(4):
            suit_colours = {seat.style_of(f"A{suit}").color for suit in "♣♦♥♠"}
            is_light = sum(seat.style_of("Moves").bgcolor.triplet) > 3 * 128
            seen.append((len(suit_colours), is_light))
            await seat.press("c")
        assert seen == [(2, False), (4, False), (2, True), (4, True)]


@synchronous
async def test_dialogs_can_be_drawn_in_ascii_and_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(42, characters="ascii", preview=True) as seat:
        for key, words in [
            ("3", "#2C"),
            ("?", "redeal ->"),
            ("m", "> N"),
            ("o", "< dark >"),
            ("t", "No games"),
        ]:
            await seat.press(key)
            await seat.sees(words)
            assert seat.text.isascii()
            # A character that has no ASCII form would be drawn as a question mark.
            assert "?" not in re.sub(r"\w\?|\? +(Help|Keys)", "", seat.text)
            styles = [part.style for strip in seat.strips for part in strip if part.style]
            colours = [colour for style in styles for colour in (style.color, style.bgcolor) if colour]
            assert all(colour.is_default for colour in colours)
            await seat.press("escape")


@synchronous
async def test_help_illustrates_the_redeal_of_the_current_rules():
    async with seated("pysol:24") as seat:
        await seat.press("?")
        await seat.sees("first card free")
        first_row = seat.lines[seat.find("redeal ─→").y - 1]
        assert re.findall(r"\w+[♥♠]", first_row) == ["9♠", "Q♥", "K♥", "Q♠", "10♥", "K♥"]


@synchronous
async def test_help_shows_every_key_at_80_by_24():
    async with seated(42) as seat:
        await seat.press("?")
        await seat.sees("redeal ─→")
        page = seat.pilot.app.game_screen.dialog_opened_by(commands.ShowHelp())
        for entry in (*page.table_keys, *page.command_keys):
            assert re.search(f"{re.escape(key_label(entry.keys))} +{re.escape(entry.label)}", seat.text)


@synchronous
async def test_the_menus_choose_a_deal_number_new_rules_and_an_earlier_game():
    async with seated(42) as seat:
        await seat.press("9", "n", "#", *"[b]x", "enter")
        await seat.sees(r"\[b\]x. is not a deal")
        await seat.press("ctrl+u", *"pysol:24", "enter")
        await seat.sees("Deal pysol:24 +PySol rules")
        await seat.press("n", "down", "left", "down", "right", "right", "right", "n")
        await seat.sees(r"Deal \d+ +Perseverance rules")
        await seat.press("g")
        await seat.sees(r"Deal 42, Cruel rules: 47 cards left.*\n.*1 move, last played")
        await seat.click("Deal 42,")
        await seat.until(lambda: seat.moves == "2S-F")
    settings = Player(Store()).settings
    assert (settings.rules, settings.deals) == ("perseverance", "any")


@synchronous
async def test_a_notice_shows_markup_and_control_characters_as_text(cruel_home):
    Player(Store()).begin(game_of(42))
    (cruel_home / "games" / "[b]\x7f.json").write_text("{")
    async with seated(size=(200, 24)) as seat:
        await seat.press("g")

        def notices():
            """The text at the right of the screen, without the spaces and borders at which it is wrapped."""
            return re.sub(r"[\s▌]", "", "".join(line[138:] for line in seat.lines))

        await seat.until(lambda: "[b]\\x7f.json" in notices())


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 60)], ids=str)
@synchronous
async def test_the_coach_hides_no_card_and_nothing_touches_the_edge(size):
    async with seated(1002, size=size, preview=True) as seat:
        await seat.press("7", "1", "1", "r")
        for key, words in [("x", "lost the game"), ("escape", "Lost"), ("e", "Try again"), ("s", "Wins: ")]:
            await seat.press(key)
            await seat.sees(words)
            piles = seat.pilot.app.game_screen.controller.view().piles
            assert all(face(card) in seat.text for pile in piles for card in pile)
            assert all(line[0] == " " for line in seat.lines[:-1])
        await seat.click("━")
        await seat.sees("Moves +0 ")


@synchronous
async def test_a_position_is_typed_clicked_or_pasted_and_copied_out():
    async with seated(42) as seat:
        await seat.press("i", *"ksqs", "space", *"10h", "backspace")
        await seat.click("K♥")
        await seat.press("r", "2", "enter")
        assert seat.game.position == cruel.Position.parse("KS QS / KH", "pysol")
        await seat.press("m", "c")
        assert cruel.Position.parse(seat.pilot.app.clipboard) == seat.game.position
        await seat.press("escape")
        seat.pilot.app.post_message(events.Paste("KD\nKC QC\n" + "-\n" * 10))
        await seat.sees("3 placed")


@synchronous
async def test_a_key_is_answered_while_the_solver_works(monkeypatch):
    asked = queue.Queue()

    def endless_hint(position, cancel):
        asked.put(cancel)
        cancel.wait(60)
        return cruel.Hint(cruel.Verdict.UNKNOWN, None, "cancelled")

    monkeypatch.setattr(cruel, "hint", endless_hint)
    async with seated(42) as seat:
        await seat.press("h")
        await seat.until(lambda: not asked.empty())
        await seat.press("9")
        assert seat.moves == "2S-F"
        assert asked.get().is_set()


@synchronous
async def test_four_colours_keep_both_red_suits_red_when_piles_build_in_alternating_colours():
    async with seated(42, "build=alternate", four_colours=True) as seat:
        inks = {suit: seat.style_of(f"A{suit}").color.triplet for suit in "♣♦♥♠"}
        assert len(set(inks.values())) == 4
        assert {suit for suit, ink in inks.items() if ink.red > 2 * max(ink.green, ink.blue)} == set("♦♥")


def screen_text(view, size):
    rows = Painter(Scene(view, Look(), view.message), size).paint({}).rows
    return "\n".join("".join(character for character, _ in row) for row in rows)


def test_a_copy_of_the_screen_parses_as_its_position_unless_the_rules_did_not_fit_on_it():
    options = dict(cruel.Rules.OPTIONS) | {"max_redeals": (None, 0, 1, 2)}
    for values in product(*options.values()):
        rules = cruel.Rules(**dict(zip(options, values, strict=True)))
        player = Player(Store())
        player.begin(cruel.Game(42, rules, moves="2S-F"))
        controller = Controller(player, FrontEnd.TERMINAL, run=lambda job: None)
        controller.start()
        view = controller.view()
        for size in (Size(80, 24), Size(140, 40)):
            text = screen_text(view, size)
            if view.rules in text:
                assert cruel.Position.parse(text) == view.position
            else:
                with pytest.raises(cruel.NotationError):
                    cruel.Position.parse(text)
