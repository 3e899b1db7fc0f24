"""The game in a real pseudo-terminal: first frame, answer to a key, idle cost, and a long game."""

import random
import statistics
import subprocess
import sys
import time

import pytest

from long_calls import HOPELESS, SLOW_SOLVER
from terminal import Terminal

pytestmark = pytest.mark.usefixtures("installed_game")

PLAY = ("-m", "cruel", "play")
#: The baseline: a Textual app that shows nothing.
EMPTY_APP = ("-c", "from textual.app import App; App().run()")
#: The escape sequence that goes to the last row, which is drawn last.
LAST_ROW = r"\x1b\[24;1H"


def seconds_to(pattern, *arguments, **environment):
    """The time from starting Python with these arguments until it writes `pattern`."""
    start = time.perf_counter()
    with Terminal(*arguments, **environment) as terminal:
        terminal.expect(pattern)
        return time.perf_counter() - start


def test_first_frame(say, tmp_path):
    seconds_to("K♠", *PLAY, "42")  # This leaves a game to resume.
    empty, resumed, first_run, first_deal = [], [], [], []
    for run in range(15):
        empty.append(seconds_to(LAST_ROW, *EMPTY_APP))
        resumed.append(seconds_to(f"(?s)K♠.*{LAST_ROW}", *PLAY))
        # An empty folder for saves makes a run the player's first.
        first_run.append(seconds_to("Quit", *PLAY, CRUEL_HOME=str(tmp_path / f"a{run}")))
        first_deal.append(seconds_to(r"\(winnable\)", *PLAY, CRUEL_HOME=str(tmp_path / f"b{run}")))

    baseline = statistics.median(empty)
    say(f"{'first frame of an empty app':46} {baseline * 1000:4.0f} ms")
    for name, times in [
        ("first frame of a resumed game", resumed),
        ("first frame of a first run", first_run),
        ("its winnable deal found and turning up", first_deal),
    ]:
        seconds = statistics.median(times)
        say(f"{name:46} {seconds * 1000:4.0f} ms, {seconds / baseline:.2f} times the empty app")


@pytest.mark.parametrize("size", [(80, 24), (200, 60)], ids=str)
def test_key_latency_while_the_solver_works(say, cpu_seconds, size):
    arguments = ("-c", SLOW_SOLVER, "play", str(HOPELESS), "--rules", str(HOPELESS.rules))
    pauses = random.Random(0)
    with Terminal(*arguments, size=size) as terminal:
        terminal.expect("Quit")
        terminal.type("w")  # With the indicator on, every move starts a search.
        terminal.settle()
        began, cpu_before = time.perf_counter(), cpu_seconds(terminal.process.pid)
        delays = []
        # These keys play pile 7's card and undo that move.
        for key in "7u" * 15:
            start = time.perf_counter()
            terminal.type(key)
            terminal.expect("Moves")
            delays.append(time.perf_counter() - start)
            terminal.settle(pauses.uniform(0.1, 0.2))
        busy = (cpu_seconds(terminal.process.pid) - cpu_before) / (time.perf_counter() - began)
        # No search ended, so the solver was at work throughout.
        assert all(verdict.encode() not in terminal.output for verdict in ("✓ yes", "✗ no", "unknown"))
    median, worst = statistics.median(delays) * 1000, max(delays) * 1000
    say(f"key to frame at {size}: median {median:.0f} ms, worst {worst:.0f} ms; {busy:.0%} of a core busy")


def test_idle(say, cpu_seconds):
    for name, arguments in (("an empty app", EMPTY_APP), ("the game", (*PLAY, "42"))):
        with Terminal(*arguments) as terminal:
            terminal.expect(LAST_ROW)
            # These keys play a card, and turn on the preview and the "Winnable?" indicator.
            terminal.type("9pw")
            terminal.settle(2)
            before = cpu_seconds(terminal.process.pid)
            assert terminal.read_for(10) == b""
            used = cpu_seconds(terminal.process.pid) - before
            say(f"{name}, idle for 10 s: {used * 1000:.0f} ms of CPU")


def test_a_long_game_saved_after_every_move(say):
    for moves in (10_000, 100_000):
        deal = str(moves)  # Each length gets a deal of its own, so that it begins a new game.
        start = time.perf_counter()
        done = subprocess.run([sys.executable, *PLAY, deal], input=b"r\n" * moves, capture_output=True)
        seconds = time.perf_counter() - start
        assert f"Moves: {moves}.".encode() in done.stdout[-200:]
        say(f"{moves:7,} moves of plain play: {seconds:.1f} s, {seconds / moves * 1e6:.0f} µs a move")
