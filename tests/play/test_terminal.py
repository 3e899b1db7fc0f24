"""The game as a real process in a pseudo-terminal."""

import os
import re
import signal

import pytest

if os.name != "posix":
    pytest.skip("pseudo-terminals are a POSIX matter", allow_module_level=True)

from cruel.play.core.player import Player
from cruel.play.store import Store
from tables import TRAP
from terminal import Terminal, click_at

PLAY = ("-m", "cruel", "play")
ALTERNATE_SCREEN, MOUSE_CLICKS, MOUSE_MOTION, VISIBLE_CURSOR = 1049, 1000, 1003, 25
CTRL_C, DOWN, RIGHT = "\x03", "\x1b[B", "\x1b[C"
CRASH = """
from cruel.cli import main
from cruel.play.core.session import Session
Session.play = lambda *_: 1 / 0
main(["play", "42"])
"""


def assert_restored(terminal):
    assert terminal.modes() == terminal.first_modes
    # A mode is switched on by ESC [ ? NUMBER h, and off by ESC [ ? NUMBER l.
    switches = re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output)
    is_on = {int(number): letter == b"h" for number, letter in switches}
    assert not is_on[ALTERNATE_SCREEN]
    assert not is_on[MOUSE_CLICKS]
    assert not is_on[MOUSE_MOTION]
    assert is_on[VISIBLE_CURSOR]


def test_the_command_plays_by_mouse_and_key_and_quits():
    with Terminal(*PLAY, "KS QS / KH") as terminal:
        terminal.expect("Q♠")
        terminal.type(click_at(12, 8))
        terminal.expect(r"Moves.*m1\x1b")
        terminal.type("11")
        terminal.expect("You won")
        terminal.type("q")
        assert terminal.finish() == 0
        assert_restored(terminal)


@pytest.mark.parametrize(("how", "status"), [(CTRL_C, 130), (signal.SIGTERM, 143)])
def test_ctrl_c_and_a_signal_restore_the_terminal(how, status):
    with Terminal(*PLAY, "42", LC_ALL="C") as terminal:
        terminal.expect("10D")
        if how == CTRL_C:
            terminal.type(CTRL_C)
        else:
            terminal.process.send_signal(how)
        assert terminal.finish() == status
        assert_restored(terminal)
        assert terminal.output.isascii()


def test_a_crash_restores_the_terminal():
    with Terminal("-c", CRASH) as terminal:
        terminal.expect("Quit")
        terminal.type("9")
        assert terminal.finish() == 1
        assert_restored(terminal)
        assert b"ZeroDivisionError" in terminal.output


def test_a_killed_game_keeps_its_moves_and_loses_at_most_the_last_undo():
    with Terminal(*PLAY, "42") as terminal:
        terminal.expect("Quit")
        terminal.type("97ru")
        terminal.expect("Undid")
    game = Player(Store()).resume_latest().game
    assert game.to_dict()["moves"] + game.to_dict()["undone"] == ["2S-F", "4H-5H", "R"]


def test_plain_play_at_a_terminal_asks_before_a_fatal_move():
    with Terminal(*PLAY, TRAP, "--plain") as terminal:
        terminal.type("r\n")
        terminal.expect("Repeat the move to play it anyway")
        terminal.type("r\n")
        terminal.expect("Moves: 1(?s:.*)> ")
        # If the signal comes between the prompt and the start of the read, Python ignores it until Enter.
        terminal.settle()
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 130
        assert b"\x1b" not in terminal.output


def test_a_double_click_closes_a_dialog_once():
    with Terminal(*PLAY, "42") as terminal:
        terminal.expect("Quit")
        terminal.type("?")
        terminal.expect("never shuffles")
        terminal.type(click_at(40, 9) * 2)
        terminal.expect("K♦")
        terminal.type(CTRL_C)
        assert terminal.finish() == 130


def test_a_double_click_plays_one_card():
    with Terminal(*PLAY, "253") as terminal:
        terminal.expect("Quit")
        terminal.type(click_at(6, 14) * 2 + "?")
        terminal.expect("never shuffles")
        terminal.type(CTRL_C)
        terminal.finish()
    assert [str(move) for move in Player(Store()).resume_latest().game.moves] == ["2S-F"]


def test_keys_in_one_burst_keep_their_order():
    with Terminal(*PLAY, "42") as terminal:
        terminal.expect("Quit")
        terminal.type(f"o{DOWN}{RIGHT}qq")
        assert terminal.finish() == 0
    assert (Store().settings().look, Store().settings().four_colours) == ("dark", True)


def test_plain_play_at_a_terminal_shows_a_hints_move_only_when_asked_twice():
    with Terminal(*PLAY, TRAP, "--plain") as terminal:
        terminal.type("hint\n")
        terminal.expect("Type hint")
        assert b"Hint: " not in terminal.output
        terminal.type("hint\n")
        terminal.expect("Hint: ")
