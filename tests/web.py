"""The web game as a real process on loopback, and a real browser to play it in."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import cruel

RANKS = dict(zip("TJQK", ("10", "jack", "queen", "king"), strict=True))
SUITS = dict(zip("CDHS", ("clubs", "diamonds", "hearts", "spades"), strict=True))
LAPTOP, PHONE = (1280, 720), (360, 640)
expect.set_options(timeout=30_000)


@contextmanager
def served(*arguments, port=0, program=("-m", "cruel")):
    command = [
        sys.executable,
        *program,
        "play",
        *map(str, arguments),
        "--web",
        "--no-browser",
        "--port",
        str(port),
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            process.address = address[0]
            yield process
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()


@contextmanager
def chromium():
    """The machine's own, or else Playwright's, which is fetched if need be. Without one the tests fail."""
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        if path is None and not Path(playwright.chromium.executable_path).exists():
            fetched = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
            assert not fetched.returncode, (
                "no browser was found or fetched: install Chromium, or set CHROMIUM to its path"
            )
        yield playwright.chromium.launch(executable_path=path)


class Tab:
    """Knows the page as a screen reader does, by its accessible names."""

    def __init__(self, browser, address, size=LAPTOP, *, motion="reduce"):
        viewport, is_phone = {"width": size[0], "height": size[1]}, size == PHONE
        self.page = browser.new_page(
            viewport=viewport, has_touch=is_phone, is_mobile=is_phone, reduced_motion=motion
        )
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self.page.goto(address)
        self.button("Redeal").wait_for()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert self.errors == []

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, card):
        rank, suit = str(card)
        return self.page.get_by_role("button", name=re.compile(f"^{RANKS.get(rank, rank)} of {SUITS[suit]}"))

    def target(self, move):
        if move.target:
            return self.card(move.target)
        return self.page.get_by_role(
            "button", name=re.compile(f"^{SUITS[move.card.suit].title()} foundation")
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def sees(self, pattern):
        expect(self.page.locator("body")).to_contain_text(re.compile(pattern))

    def has_played(self, moves):
        expect(self.page.locator("#counts dd").first).to_have_text(str(moves))

    def position(self, rules=None):
        names = self.page.evaluate(
            """[...document.querySelectorAll('[aria-label^="Pile "][role=group]')]
            .map(pile => [...pile.querySelectorAll('.card')].map(card => card.ariaLabel.split(',')[0]))"""
        )
        piles = [[name.replace("10", "t")[0] + name.split()[-1][0] for name in pile] for pile in names]
        return cruel.Position.from_piles(piles, rules)


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
