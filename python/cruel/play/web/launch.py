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
        text = f"Cruel is at {gate.address}\n"
        if host is not None:
            text += _qr_code(gate.address, sys.stdout.encoding)
        # The lines are written at once, because a script may close the pipe as soon as it has the first.
        print(text, end="", flush=True)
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

    # This loop is the default everywhere but on Windows. With the default there, Tornado watches its sockets
    # from a second thread, and one failed connection can leave that thread waiting for ever.
    with listener.socket, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(run())


def _qr_code(address: str, encoding: str) -> str:
    """The address as a QR code for a terminal, drawn in characters that the encoding has."""
    import segno

    # The compact drawing is made of block characters, which a pipe on Windows usually cannot carry. The
    # larger one is made of spaces, which the terminal is told to colour.
    can_encode_blocks = b"?" not in "▀▄█".encode(encoding, errors="replace")
    drawing = io.StringIO()
    # The level "l" has the least error correction, which gives the smallest code.
    segno.make(address, error="l").terminal(drawing, border=_QR_BORDER, compact=can_encode_blocks)
    return drawing.getvalue()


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
