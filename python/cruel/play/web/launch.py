"""Starts the server, and tells the player where it is."""

import asyncio
import errno
import io
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import cruel
from cruel.play.core.player import Order, Player
from cruel.play.web.gate import Gate
from cruel.play.web.server import Server

USUAL_PORT = 27835
_EVERYWHERE = ("0.0.0.0", "::")
_WARNING = (
    "Warning: anyone on this network who has that address can play your games and see your statistics, "
    "and nothing is encrypted. Use it only on a network that you trust."
)


def launch(
    player: Player,
    order: Order | None,
    say: Callable[..., None],
    warn: Callable[..., None],
    *,
    host: str | None,
    port: int | None,
    opens_browser: bool,
) -> int:
    """An empty `host` is this machine's address on its network. Gives the exit status."""

    def ready() -> None:
        say(f"Cruel is at {gate.address}")
        if port is None and taken != USUAL_PORT:
            warn(f"Port {USUAL_PORT} is in use, perhaps by another game, so this one is on {taken}.")
        if host is not None:
            say(*_qr_code(gate.address))
            warn(_WARNING)
        warn("Ctrl-C stops it. Every move is saved.")
        if opens_browser:
            threading.Thread(target=_open, args=(gate.address, warn), daemon=True).start()

    shown = "127.0.0.1" if host is None else _network_address() if host in ("", *_EVERYWHERE) else host
    with _listener(host or shown, port) as listener:
        gate = Gate(shown, taken := listener.getsockname()[1])
        return asyncio.run(Server(player, gate).run(listener, order, ready))


def _listener(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        if is_taken and port is None:
            return _listener(host, 0)
        if is_taken:
            raise cruel.CruelError(
                f"port {port} is in use: choose another, or --port 0 for a free one"
            ) from None
        raise cruel.CruelError(
            f"cannot listen on {host[:80]!r}: {getattr(error, 'strerror', error)}"
        ) from None


def _network_address() -> str:
    # Connecting a datagram socket sends nothing, but chooses the interface. No machine has this address.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    raise cruel.CruelError("this machine seems to be on no network: give its address, as --host 192.168.1.20")


def _qr_code(address: str) -> list[str]:
    import segno

    segno.make(address, error="l").terminal(text := io.StringIO(), border=2, compact=True)
    return text.getvalue().splitlines()


def _open(address: str, warn: Callable[..., None]) -> None:
    # Without a display, a text browser would be started, and would take over the terminal.
    has_display = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(
        os.environ
    )
    with suppress(webbrowser.Error, OSError):
        if has_display and webbrowser.open(address):
            return
    warn("No browser could be opened: copy that address into one.")
