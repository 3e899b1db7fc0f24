"""Draws docs/screenshot.svg from the running game: python scripts/screenshot.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

import cruel
from cruel.play.core.player import Player
from cruel.play.screen.app import CruelApp
from cruel.play.store import Store

SCREENSHOT = Path(__file__).parents[1] / "docs" / "screenshot.svg"


async def screenshot(folder: Path) -> str:
    player = Player(Store(folder))
    player.change_settings(animation=False, characters="unicode")
    player.begin(cruel.Game(42))
    app = CruelApp(player)
    async with app.run_test(size=(100, 32)) as pilot:
        # These keys play two cards, and turn on the preview and the "Winnable?" indicator.
        await pilot.press("9", "7", "p", "w")
        await app.workers.wait_for_complete()
        await pilot.press("3")  # This pile's card has two moves, so the game asks where it goes.
        svg = app.export_screenshot(title="cruel play 42")
    # The picture must stand alone, without fonts from the web.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    # Without this, a viewer would shrink each run of spaces to one.
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"[ ]+$", "", svg, flags=re.MULTILINE)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as scratch:
        SCREENSHOT.write_text(asyncio.run(screenshot(Path(scratch))), encoding="utf-8")
