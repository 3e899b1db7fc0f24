"""Runs the web game as a real process on loopback, and a real browser to play it in."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import cruel

RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
LAPTOP = (1280, 720)
PHONE = (360, 640)
SMALLEST_PHONE = (320, 568)
PHONE_ON_ITS_SIDE = (640, 360)
#: `Tab.lose` loses this deal in three moves.
DEAL_TO_LOSE = 1002
#: The command `cruel`, made to choose the same deals and puzzles on every run.
SEEDED_CRUEL = "import random, cruel.__main__; random.seed(0); cruel.__main__.main()"

expect.set_options(timeout=30_000)


@contextmanager
def served(*arguments, port=0, program=("-c", SEEDED_CRUEL), may_crash=False, opens_browser=False):
    """Runs `cruel play ARGUMENTS --web`, and gives its process with the further attribute `address`."""
    flags = ["--web", "--port", str(port)]
    if not opens_browser:
        flags.append("--no-browser")
    command = [sys.executable, *program, "play", *map(str, arguments), *flags]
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
        if not may_crash:
            assert "Traceback" not in process.stderr.read()


@contextmanager
def chromium():
    """Starts the machine's own Chromium, or else Playwright's, which is fetched if need be."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next((found for name in names if (found := shutil.which(name))), None)
    with sync_playwright() as playwright:
        if path is None and not Path(playwright.chromium.executable_path).exists():
            fetched = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
            advice = "no browser was found or fetched: install Chromium, or set CHROMIUM to its path"
            assert fetched.returncode == 0, advice
        yield playwright.chromium.launch(executable_path=path)


class Tab:
    """The game's page. It is known as a screen reader knows it, by the accessible names of its parts."""

    def __init__(self, browser, address, size=LAPTOP, *, motion="reduce"):
        width, height = size
        is_phone = size == PHONE
        self.page = browser.new_page(
            viewport={"width": width, "height": height},
            has_touch=is_phone,
            is_mobile=is_phone,
            reduced_motion=motion,
        )
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note_blocked_content)
        self.page.goto(address)
        self.button("Redeal").wait_for()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert self.errors == []

    def _note_blocked_content(self, line):
        if "Content Security" in line.text:
            self.errors.append(line.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, card):
        rank, suit = str(card)
        return self._button_that_begins(f"{RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}")

    def target(self, move):
        """The card or the foundation that a move puts its card on."""
        if move.target:
            return self.card(move.target)
        return self._button_that_begins(f"{SUIT_NAMES[move.card.suit].title()} foundation")

    def _button_that_begins(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def sees(self, pattern):
        expect(self.page.locator("body")).to_contain_text(re.compile(pattern))

    def lose(self):
        # The first press of "1" only draws a warning.
        self.press("7", "1", "1", "r")
        self.sees("Lost: ")

    def has_played(self, move_count):
        expect(self.page.locator("#counts dd").first).to_have_text(str(move_count))

    def position(self, rules=None):
        """The position on the table, as read from the names of the cards in each pile."""
        labels = self.page.evaluate(
            """[...document.querySelectorAll('[role=group][aria-label^="Pile "]')]
            .map(pile => [...pile.querySelectorAll('.card')].map(card => card.ariaLabel))"""
        )
        return cruel.Position.from_piles(
            [[_card_labelled(label) for label in pile] for pile in labels], rules
        )


def _card_labelled(label):
    """The card whose label is, say, "10 of hearts, pile 3, free"."""
    rank, suit = re.match(r"(\w+) of (\w+)", label).groups()
    return ("T" if rank == "10" else rank[0]) + suit[0]


def middle(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
