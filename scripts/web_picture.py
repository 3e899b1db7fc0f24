"""Draws docs/web.png from the running game: python scripts/web_picture.py"""

import io
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw
from playwright.sync_api import Browser

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from web import Tab, chromium, served  # noqa: E402 (the tests' helpers are found by the line above)

MARGIN = 24
CORNER_RADIUS = 16


class Scene(NamedTuple):
    deal: int
    size: tuple[int, int]
    #: The keys that set the scene up, and words that are on the page once it is ready.
    keys: str
    words: str


# These keys play two cards, open the preview, and ask for a hint twice, which shows its move.
LAPTOP = Scene(deal=42, size=(1180, 700), keys="97phh", words="Hint: ")
# These play a card, play a losing one in spite of the warning, redeal, and ask why the game is lost.
PHONE = Scene(deal=1002, size=(360, 700), keys="711rx", words="lost the game")


def screenshot(browser: Browser, scene: Scene) -> Image.Image:
    """The page in a scene, with round corners."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["CRUEL_HOME"] = home
        with served(scene.deal) as server, Tab(browser, server.address, scene.size) as tab:
            for key in scene.keys:
                tab.press(key)
                tab.page.wait_for_timeout(500)
            tab.sees(scene.words)
            image = Image.open(io.BytesIO(tab.page.screenshot()))
    opacity = Image.new("L", scene.size)
    ImageDraw.Draw(opacity).rounded_rectangle((0, 0, *scene.size), CORNER_RADIUS, fill=255)
    image.putalpha(opacity)
    return image


def main() -> None:
    with chromium() as browser:
        laptop, phone = screenshot(browser, LAPTOP), screenshot(browser, PHONE)
    both = Image.new("RGBA", (laptop.width + MARGIN + phone.width, laptop.height))
    both.paste(laptop, (0, 0))
    both.paste(phone, (laptop.width + MARGIN, 0))
    both.save(ROOT / "docs" / "web.png", optimize=True)


if __name__ == "__main__":
    main()
