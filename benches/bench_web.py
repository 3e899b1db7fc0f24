"""The web game in a real Chromium: a press, a confirmed move, frames, the first table, size and idle cost."""

import statistics
import time
from pathlib import Path

import pytest

from long_calls import HOPELESS, SLOW_SOLVER
from web import LAPTOP, PHONE, Tab, chromium, served

pytestmark = pytest.mark.usefixtures("installed_game")

PROBE = Path(__file__).with_name("web_probe.js").read_text(encoding="utf-8")
CLICKS = 20
#: A click's answer counts as slow if it takes longer than this.
SLOW_ANSWER_MS = 50
#: A frame is due every 17 ms.
LATE_FRAME_MS = 25
#: Plays a card and takes it back, sending each command as soon as the last is answered, and gives the delays.
#: It sends 100 commands, which is under the server's limit for one second.
BACK_TO_BACK = """async () => {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    await new Promise((resolve) => socket.onmessage = resolve);
    const delays = [];
    for (let id = 0; id < 100; id++) {
        const command = id % 2 === 0 ? { type: "Play", move: { name: "2S-F" } } : { type: "Undo" };
        const start = performance.now();
        socket.send(JSON.stringify({ type: "DoCommand", id, command }));
        const response = await new Promise((resolve) => socket.onmessage = (event) => {
            const message = JSON.parse(event.data);
            if (message.type === "Response") resolve(message);
        });
        if (response.is_refused) throw new Error(`${command.type} was refused`);
        delays.push(performance.now() - start);
    }
    return delays;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def add_probe(tab):
    tab.page.evaluate(f"() => {{ {PROBE} }}")


def test_a_move_while_the_solver_works(browser, say, cpu_seconds):
    cards = [move.card for move in HOPELESS.legal_moves()]
    card_with_one_move = next(card for card in cards if cards.count(card) == 1)
    with (
        served(HOPELESS, "--rules", HOPELESS.rules, program=("-c", SLOW_SOLVER)) as server,
        Tab(browser, server.address, motion="no-preference") as tab,
    ):
        tab.press("w")  # With the indicator on, every move starts a search.
        add_probe(tab)
        began, cpu_before = time.perf_counter(), cpu_seconds(server.pid)
        for _ in range(CLICKS):
            time.sleep(0.4)
            tab.card(card_with_one_move).click(delay=50)
            time.sleep(0.4)
            tab.has_played(1)
            tab.press("u")
        busy = (cpu_seconds(server.pid) - cpu_before) / (time.perf_counter() - began)
        # web_probe.js has kept its measurements in the page's variable `noted`.
        noted = tab.page.evaluate("noted")
    delays = noted["confirmed"]
    assert len(delays) == CLICKS
    say(
        f"{sum(noted['pressed'])} of {CLICKS} presses answered in the next frame; click to confirmed frame: "
        f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms, "
        f"{sum(delay > SLOW_ANSWER_MS for delay in delays)} over {SLOW_ANSWER_MS}; {busy:.0%} of a core busy"
    )


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=str)
def test_frames(browser, size, say):
    with served(42) as server, Tab(browser, server.address, size, motion="no-preference") as tab:
        add_probe(tab)
        # The keys 9 and 7 play those piles' cards, u undoes, r redeals and y redoes. The first series ends
        # with a card played, because a redeal of a fresh deal would change nothing.
        for name, keys in (("moves", "97uu" * 3 + "9"), ("redeals", "r" + "uy" * 3)):
            for key in keys:
                time.sleep(0.2)
                tab.page.evaluate("() => { globalThis.watched = watchFrames(); }")
                tab.press(key)
                tab.page.evaluate("watched")  # This waits until the animation has ended.
            frames = tab.page.evaluate("noted.frames.splice(0)")
            rate = 1000 / statistics.mean(frames)
            late = sum(frame > LATE_FRAME_MS for frame in frames)
            say(f"{name} at {size}: {rate:.1f} frames a second; {late} of {len(frames)} late")


def test_commands_back_to_back(browser, say):
    with served(42) as server, Tab(browser, server.address) as tab:
        delays = tab.page.evaluate(BACK_TO_BACK)
    say(f"Commands back to back: median {statistics.median(delays):.1f} ms, worst {max(delays):.1f} ms")


def test_the_first_table(browser, tmp_path, monkeypatch, say):
    times = []
    for run in range(7):
        monkeypatch.setenv("CRUEL_HOME", str(tmp_path / str(run)))
        page = browser.new_page()
        start = time.perf_counter()
        with served(program=("-m", "cruel")) as server:
            page.goto(server.address)
            page.wait_for_function("() => document.querySelectorAll('.card[data-pile]').length === 48")
            times.append(time.perf_counter() - start)
            size = sum(page.evaluate("performance.getEntries().map(entry => entry.encodedBodySize ?? 0)"))
        page.close()
    assert size > 0
    say(f"Command to table: median {statistics.median(times):.2f} s; {size / 1000:.0f} KB")


def test_idle(browser, say, cpu_seconds):
    with served(42) as server, Tab(browser, server.address, motion="no-preference") as tab:
        # These keys play a card, and turn on the preview and the "Winnable?" indicator.
        tab.press("9", "p", "w")
        time.sleep(5)
        session = tab.page.context.new_cdp_session(tab.page)
        session.send("Performance.enable")

        def page_seconds():
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        server_before, page_before = cpu_seconds(server.pid), page_seconds()
        time.sleep(10)
        server_ms = 1000 * (cpu_seconds(server.pid) - server_before)
        page_ms = 1000 * (page_seconds() - page_before)
    say(f"CPU in 10 idle seconds: the server {server_ms:.0f} ms, the page {page_ms:.0f} ms")
