import queue
import threading

import pytest

import cruel
from cruel.play.store.folder import Folder
from cruel.play.store.results import load_statistics
from seat import TRAP, seated, synchronous


@synchronous
async def test_the_blocker_warning_comes_before_the_move_and_can_be_turned_off():
    async with seated(TRAP) as seat:
        await seat.press("r")
        await seat.sees("fixes the K♠ over the 10♠")
        assert seat.moves == ""
        await seat.press("r")
        assert seat.moves == "R"
        await seat.press("u", "o")
        await seat.click("Blocker warning")
        await seat.press("escape", "r")
        assert seat.moves == "R"
        assert not seat.player.session.progress.assisted


@synchronous
async def test_rewind_shows_the_losing_move_and_one_that_wins():
    async with seated(TRAP, blocker_warning=False) as seat:
        assert "Winnable?" not in seat.text
        await seat.press("w", "1")
        await seat.sees("✓ yes")
        await seat.press("r", "2")
        await seat.sees("✗ no")
        await seat.press("b")
        await seat.sees(r"Move 2 \(redeal\) lost the game; .* would have won")
        assert seat.moves == "KH-F"
        await seat.press("enter")
        assert len(seat.game.moves) == 2
        assert cruel.solve(seat.game.position).verdict == "winnable"


@synchronous
async def test_hints_lead_to_a_win_that_is_counted_apart():
    async with seated("KS JS / QS") as seat:
        while not seat.game.position.is_won:
            await seat.press("h")
            await seat.sees("Hint: ")
            await seat.press("enter")
    total = load_statistics(Folder())["cruel"]
    assert (total.played, total.won, total.assisted_wins, total.streak) == (1, 0, 1, 0)


@synchronous
async def test_watching_a_solution_leaves_the_game_as_it_was():
    async with seated(TRAP, blocker_warning=False) as seat:
        await seat.press("1", "r", "2", "u")
        before = seat.game.to_dict()
        await seat.press("s")
        await seat.sees("(?s)from before move 2.*Step [2-9] of")
        await seat.press(*["right"] * 12)
        await seat.sees("Won. Esc")
        await seat.press("escape")
        await seat.sees("assisted")
        assert seat.game.to_dict() == before
    total = load_statistics(Folder())["cruel"]
    assert total.won == total.assisted_wins == 0


@pytest.mark.parametrize(("key", "name", "stale"), [("h", "hint", "Hint:"), ("w", "solve", "✓ yes")])
@synchronous
async def test_a_move_cancels_the_solver_and_its_answer_is_never_shown(monkeypatch, key, name, stale):
    real, asked, answered = getattr(cruel, name), queue.Queue(), threading.Event()

    def answers_too_late(position, cancel, **options):
        asked.put(threading.current_thread())
        assert cancel.wait(60)
        answer = real(position, **options)
        answered.set()
        return answer

    monkeypatch.setattr(cruel, name, answers_too_late)
    async with seated(TRAP) as seat:
        await seat.press(key)
        await seat.until(lambda: not asked.empty())
        assert asked.get() is not threading.current_thread()
        await seat.press("1")
        await seat.until(answered.is_set)
        await seat.pilot.pause(0.1)
        assert seat.moves == "KH-F"
        assert stale not in seat.text
        assert not seat.player.session.progress.assisted


@synchronous
async def test_unknown_is_shown_as_unknown_and_is_no_assistance(monkeypatch):
    for name in ("solve", "hint", "analyse"):
        real = getattr(cruel, name)
        monkeypatch.setattr(cruel, name, lambda *a, real=real, **k: real(*a, **k, node_limit=0))
    async with seated(42) as seat:
        await seat.press("9", "w")
        await seat.sees(r"\? unknown")
        await seat.press("h")
        await seat.sees("Unknown: the solver could not")
        await seat.press("b")
        await seat.sees("Unknown: the solver found no")
        assert not seat.player.session.progress.assisted


@synchronous
async def test_a_long_hunt_for_a_deal_can_be_given_up(monkeypatch):
    monkeypatch.setattr(cruel, "find_deal", lambda start, cancel, **_: cancel.wait(60) and None)
    async with seated(42, deals="expert") as seat:
        await seat.press("9", "n", "n")
        await seat.sees("Looking for an expert deal")
        await seat.press("7", "escape")
        await seat.sees("Deal 42")
        assert seat.moves == "2S-F"
