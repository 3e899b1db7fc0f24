"""The web game in a real Chromium: a press, a confirmed move, frames, the first table, size and idle cost."""

import statistics
import time
from pathlib import Path

import psutil
import pytest

from long_calls import HOPELESS, SLOW_SOLVER
from web import LAPTOP, PHONE, Tab, chromium, served

PROBE = Path(__file__).with_name("web_probe.js").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CRUEL_HOME", str(tmp_path))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def test_a_move_while_the_solver_works(browser, say):
    moves = HOPELESS.legal_moves()
    card = next(move.card for move in moves if sum(other.card == move.card for other in moves) == 1)
    with (
        served(HOPELESS, "--rules", HOPELESS.rules, program=("-c", SLOW_SOLVER)) as server,
        Tab(browser, server.address, motion="no-preference") as tab,
    ):
        tab.press("w")
        tab.page.evaluate(f"() => {{ {PROBE} }}")
        began, used = time.perf_counter(), cpu_seconds(process := [psutil.Process(server.pid)])
        for _ in range(20):
            time.sleep(0.4)
            tab.card(card).click(delay=50)
            time.sleep(0.4)
            tab.has_played(1)
            tab.press("u")
        busy, noted = (
            (cpu_seconds(process) - used) / (time.perf_counter() - began),
            tab.page.evaluate("noted"),
        )
    delays = noted["confirmed"]
    assert len(delays) == 20
    say(
        f"{sum(noted['pressed'])} of 20 presses answered in the next frame; click to confirmed frame: median "
        f"{statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms, "
        f"{sum(one > 50 for one in delays)} over 50; {busy:.0%} of a core busy"
    )


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=str)
def test_frames(browser, size, say):
    with served(42) as server, Tab(browser, server.address, size, motion="no-preference") as tab:
        tab.page.evaluate(f"() => {{ {PROBE} }}")
        for name, keys in (("moves", "97uu" * 3 + "9"), ("redeals", "r" + "uy" * 3)):
            for key in keys:
                time.sleep(0.2)
                tab.page.evaluate("() => { globalThis.watched = watchFrames(); }")
                tab.press(key)
                tab.page.evaluate("watched")
            frames = tab.page.evaluate("noted.frames.splice(0)")
            rate, late = 1000 / statistics.mean(frames), sum(frame > 25 for frame in frames)
            say(f"{name} at {size}: {rate:.1f} frames a second; {late} of {len(frames)} late")


def test_the_first_table(browser, tmp_path, monkeypatch, say):
    times = []
    for run in range(7):
        monkeypatch.setenv("CRUEL_HOME", str(tmp_path / str(run)))
        page, start = browser.new_page(), time.perf_counter()
        with served() as server:
            page.goto(server.address)
            page.wait_for_function("() => document.querySelectorAll('.card[data-pile]').length === 48")
            times.append(time.perf_counter() - start)
            size = page.evaluate(
                "performance.getEntries().reduce((sum, one) => sum + (one.encodedBodySize ?? 0), 0)"
            )
        page.close()
    assert size > 0
    say(f"Command to table: median {statistics.median(times):.2f} s; {size / 1000:.0f} KB")


def test_idle(browser, say):
    with served(42) as server, Tab(browser, server.address, motion="no-preference") as tab:
        tab.press("9", "p", "w")
        time.sleep(5)
        session = tab.page.context.new_cdp_session(tab.page)
        session.send("Performance.enable")

        def used():
            metrics = {one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]}
            return cpu_seconds([psutil.Process(server.pid)]), metrics["TaskDuration"]

        before = used()
        time.sleep(10)
        spent = [1000 * (late - early) for late, early in zip(used(), before, strict=True)]
    say(f"CPU in 10 idle seconds: the server {spent[0]:.0f} ms, the page {spent[1]:.0f} ms")
