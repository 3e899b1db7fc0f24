"""Games played in the terminal by keys and by mouse."""

import pytest

import cruel
from cruel.play.core.statistics import statistics
from cruel.play.store import Store
from seat import seated, synchronous
from tables import face

DEAL = 4122


def assert_won_unassisted(seat):
    total = statistics(Store().results.all())["cruel"]
    assert seat.game.position.is_won
    assert (total.played, total.won, total.fewest_moves) == (1, 1, len(seat.game.moves))


@synchronous
async def test_a_game_is_won_by_keyboard_alone():
    async with seated(DEAL) as seat:
        for move in cruel.solve(DEAL).moves:
            played = len(seat.game.moves)
            await seat.press("r" if move.is_redeal else seat.pile_key(move.card))
            if len(seat.game.moves) == played:
                await seat.press(seat.pile_key(move.target or move.card))
            assert seat.game.moves[played:] == (move,)
        await seat.sees("You won")
        assert_won_unassisted(seat)


@synchronous
async def test_a_game_is_won_by_mouse_alone():
    async with seated(DEAL) as seat:
        for move in cruel.solve(DEAL).moves:
            if "F Finish" in seat.text:
                break
            position = seat.game.position
            if move.is_redeal:
                await seat.click("↻")
            elif sum(legal.card == move.card for legal in position.legal_moves()) == 1:
                await seat.click(face(move.card))
            else:
                home = next(top for top in position.foundations if top.suit == move.card.suit)
                await seat.drag(face(move.card), face(move.target or home))
            assert seat.game.position == position.play(move)
        await seat.click("Finish")
        await seat.sees("You won")
        assert_won_unassisted(seat)
        await seat.click("Next deal")
        await seat.sees(r"Deal \d+ \(winnable\)")


@synchronous
async def test_arrow_keys_play_choose_and_redeal():
    async with seated(42) as seat:
        await seat.press("right", "right", "right", "enter")
        assert seat.moves == ""
        await seat.press("right", "enter", "up", "u", "left", "left", "up")
        assert seat.moves == "2C-3C 2S-F"
        await seat.press("left", "left", "down", *["right"] * 6, "enter")
        assert seat.moves == "2C-3C 2S-F 4H-5H R"


@pytest.mark.parametrize(("second", "move"), [("A♣", "2C-F"), ("3♣", "2C-3C"), ("2♣", "2C-F")])
@synchronous
async def test_a_card_with_two_moves_waits_for_a_choice(second, move):
    async with seated(42) as seat:
        await seat.click("2♣")
        assert seat.moves == ""
        assert all(marked in seat.text for marked in ("2♣  ▲", "A♣  ▼", "3♣  ▼"))
        await seat.click(second)
        assert seat.moves == move


@synchronous
async def test_a_run_is_dragged_onto_a_card_of_the_other_colour():
    async with seated("QS JH / KH / KD / QC JS / KS KC QH / QD JD", "build=alternate,runs=true") as seat:
        await seat.press("1", "3")
        await seat.drag("Q♦", "K♥")
        await seat.sees("cannot go on K♥")
        await seat.press("u")
        await seat.drag("Q♠", "K♥")
        assert seat.moves == "QS-KH"


@synchronous
async def test_finishing_is_offered_but_never_begun_unasked():
    async with seated("KS QS / KH", animation=True) as seat:
        await seat.sees("F Finish")
        assert seat.moves == ""
        await seat.press("f")
        await seat.sees("You won")
        first = seat.text
        await seat.until(lambda: seat.text != first)
