"""Draws docs/web.png from the running game: python scripts/web_picture.py"""

import io
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).parents[1]
LAPTOP, PHONE, MARGIN = (1180, 700), (360, 700), 24


def picture() -> Image.Image:
    from web import Tab, chromium, served

    whole = Image.new("RGBA", (LAPTOP[0] + MARGIN + PHONE[0], LAPTOP[1]))
    scenes = [(42, LAPTOP, "97phh", "Hint: ", 0), (1002, PHONE, "71rre", "lost the game", LAPTOP[0] + MARGIN)]
    with chromium() as browser:
        for deal, size, keys, words, left in scenes:
            with tempfile.TemporaryDirectory() as home:
                os.environ["CRUEL_HOME"] = home
                with served(deal) as server, Tab(browser, server.address, size) as tab:
                    for key in keys:
                        tab.press(key)
                        tab.page.wait_for_timeout(500)
                    tab.sees(words)
                    shot, corners = Image.open(io.BytesIO(tab.page.screenshot())), Image.new("L", size)
            ImageDraw.Draw(corners).rounded_rectangle((0, 0, *size), 16, 255)
            whole.paste(shot, (left, 0), corners)
    return whole


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT / "tests"))
    picture().save(ROOT / "docs" / "web.png", optimize=True)
