"""The game in a real pseudo-terminal: first frame, answer to a key, idle cost, and a long game."""

import random
import statistics
import subprocess
import sys
import time

import psutil
import pytest

from long_calls import HOPELESS, SLOW_SOLVER
from terminal import Terminal

PLAY = ("-m", "cruel", "play")
EMPTY_APP = ("-c", "from textual.app import App; App().run()")
LAST_ROW = r"\x1b\[24;1H"


@pytest.fixture(autouse=True)
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CRUEL_HOME", str(tmp_path))
    # An installed package has its bytecode, as Textual does.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)

    def show(text):
        with capsys.disabled():
            print(f"\n{text}")

    return show


def seconds_to(pattern, *arguments, **environment):
    start = time.perf_counter()
    with Terminal(*arguments, **environment) as terminal:
        terminal.expect(pattern)
        return time.perf_counter() - start


def test_first_frame(report, tmp_path):
    seconds_to("K♠", *PLAY, "42")
    runs = [
        (
            seconds_to(LAST_ROW, *EMPTY_APP),
            seconds_to(f"(?s)K♠.*{LAST_ROW}", *PLAY),
            seconds_to("Quit", *PLAY, CRUEL_HOME=str(tmp_path / f"a{run}")),
            seconds_to(r"\(winnable\)", *PLAY, CRUEL_HOME=str(tmp_path / f"b{run}")),
        )
        for run in range(15)
    ]
    empty, *others = map(statistics.median, zip(*runs, strict=True))
    report(f"{'first frame of an empty app':46} {empty * 1000:4.0f} ms")
    names = (
        "first frame of a resumed game",
        "first frame of a first run",
        "its winnable deal found and turning up",
    )
    for name, seconds in zip(names, others, strict=True):
        report(f"{name:46} {seconds * 1000:4.0f} ms, {seconds / empty:.2f} times the empty app")


@pytest.mark.parametrize("size", [(80, 24), (200, 60)], ids=str)
def test_key_latency_while_the_solver_works(report, size):
    with Terminal(
        "-c", SLOW_SOLVER, "play", str(HOPELESS), "--rules", str(HOPELESS.rules), size=size
    ) as terminal:
        terminal.expect("Quit")
        terminal.type("w")
        terminal.settle()
        process, delays = psutil.Process(terminal.process.pid), []
        began, used = time.perf_counter(), sum(process.cpu_times()[:2])
        for key in "7u" * 15:
            start = time.perf_counter()
            terminal.type(key)
            terminal.expect("Moves")
            delays.append(time.perf_counter() - start)
            terminal.settle(random.uniform(0.1, 0.2))
        busy = (sum(process.cpu_times()[:2]) - used) / (time.perf_counter() - began)
        assert all(verdict.encode() not in terminal.output for verdict in ("✓ yes", "✗ no", "unknown"))
    median, worst = statistics.median(delays) * 1000, max(delays) * 1000
    report(f"key to frame at {size}: median {median:.0f} ms, worst {worst:.0f} ms; {busy:.0%} of a core busy")


def test_idle(report):
    for name, arguments in (("an empty app", EMPTY_APP), ("the game", (*PLAY, "42"))):
        with Terminal(*arguments) as terminal:
            terminal.expect(LAST_ROW)
            terminal.type("9pw")
            terminal.settle(2)
            process = psutil.Process(terminal.process.pid)
            before = sum(process.cpu_times()[:2])
            assert terminal.read_for(10) == b""
            report(f"{name}, idle for 10 s: {(sum(process.cpu_times()[:2]) - before) * 1000:.0f} ms of CPU")


def test_a_long_game_saved_after_every_move(report):
    for moves in (10_000, 100_000):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, *PLAY, str(moves)], input=b"r\n" * moves, capture_output=True)
        seconds = time.perf_counter() - start
        assert f"Moves: {moves}.".encode() in done.stdout[-200:]
        report(f"{moves:7,} moves of plain play: {seconds:.1f} s, {seconds / moves * 1e6:.0f} µs a move")
