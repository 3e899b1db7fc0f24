"""Starts the server, and tells the player where it is."""

import asyncio
import io
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from cruel.play.core.deals import DealRequest
from cruel.play.core.player import Player
from cruel.play.web import network
from cruel.play.web.gate import Gate
from cruel.play.web.server import serve
from cruel.play.web.shared_game import SharedGame

_NETWORK_WARNING = (
    "Warning: anyone on this network who has that address can play your games and see your statistics, "
    "and nothing is encrypted. Use it only on a network that you trust."
)
#: The width of the blank margin around a QR code, counted in the code's squares.
_QR_BORDER = 2


def launch(
    player: Player,
    request: DealRequest | None,
    say: Callable[..., None],
    warn: Callable[..., None],
    *,
    host: str | None,
    port: int | None,
    opens_browser: bool,
) -> int:
    """Serves the game until it is stopped, and returns the exit status.

    With a `host` of None only this machine can join. An empty `host` means its address on its network.
    """
    listener = network.listen(host, port)
    gate = Gate(listener)

    def announce() -> None:
        lines = [f"Cruel is at {gate.address}"]
        if host is not None:
            lines += _qr_code_lines(gate.address, sys.stdout.encoding)
        # The lines are written at once, because a script may close the pipe as soon as it has the first.
        say(*lines)
        if port is None and listener.port != network.USUAL_PORT:
            warn(
                f"Port {network.USUAL_PORT} is not free, perhaps because another game has it, "
                f"so this one is on {listener.port}."
            )
        if host is not None:
            warn(_NETWORK_WARNING)
        if opens_browser:
            # This is always said, because a launcher such as xdg-open can fail without a sign.
            warn("If no browser opens, copy that address into one.")
            # Some browsers keep the call waiting until they are closed.
            threading.Thread(target=_open_browser, args=(gate.issue_ticket(),), daemon=True).start()
        warn("Ctrl-C stops it. Every move is saved.")

    async def run() -> int:
        with closing(SharedGame(player)) as game:
            game.start(request)
            return await serve(game, gate, listener.socket, on_ready=announce)

    with listener.socket:
        return asyncio.run(run())


def _qr_code_lines(address: str, encoding: str) -> list[str]:
    """The address as a QR code, drawn in characters that the encoding has."""
    import segno

    # The level "l" has the least error correction, which gives the smallest code.
    code = segno.make(address, error="l")
    drawing = io.StringIO()
    code.terminal(drawing, border=_QR_BORDER, compact=True)
    try:
        drawing.getvalue().encode(encoding)
    except UnicodeEncodeError:
        # The encoding has no block characters. That is usual for a pipe or a file on Windows.
        rows = code.matrix_iter(border=_QR_BORDER)
        return ["".join("##" if is_dark else "  " for is_dark in row) for row in rows]
    return drawing.getvalue().splitlines()


def _open_browser(address: str) -> None:
    """Runs Python's `webbrowser` module in a process that is cut off from the terminal.

    So a text browser cannot take over the terminal, a browser's own warnings do not appear there, and Ctrl-C
    does not close the browser along with the game.
    """
    # The module tries text browsers, which cannot show the game, only if TERM is set.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    with suppress(OSError):
        subprocess.run(
            # The flag -I keeps Python from importing a file in the current folder in place of the module.
            [sys.executable, "-I", "-c", "import webbrowser; webbrowser.open(input())"],
            # Where there is no browser to start, the address then appears in no command's arguments.
            input=address,
            text=True,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
