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
from cruel.play.core.deals import DealRequest
from cruel.play.core.player import Player
from cruel.play.web.gate import Gate
from cruel.play.web.server import Server

USUAL_PORT = 27835
# Given this port, the system chooses a free one.
_ANY_PORT = 0
_LOOPBACK = "127.0.0.1"
#: No more of a bad host name than this is quoted back.
_LONGEST_QUOTE = 80
#: To listen on one of these is to listen on every address that the machine has.
_EVERY_ADDRESS = ("0.0.0.0", "::")
_NETWORK_WARNING = (
    "Warning: anyone on this network who has that address can play your games and see your statistics, "
    "and nothing is encrypted. Use it only on a network that you trust."
)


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
    printed_host = _host_to_print(host)
    # A host that is given, such as 0.0.0.0, is listened on as it is, though another address may be printed.
    with _listen(host or printed_host, port) as listener:
        actual_port = listener.getsockname()[1]
        gate = Gate(printed_host, actual_port)

        def announce() -> None:
            say(f"Cruel is at {gate.address}")
            if port is None and actual_port != USUAL_PORT:
                warn(
                    f"Port {USUAL_PORT} is in use, perhaps by another game, so this one is on {actual_port}."
                )
            if host is not None:
                say(*_qr_code_lines(gate.address))
                warn(_NETWORK_WARNING)
            warn("Ctrl-C stops it. Every move is saved.")
            if opens_browser:
                # Some browsers keep the call waiting until they are closed.
                threading.Thread(target=_open_browser, args=(gate.address, warn), daemon=True).start()

        return asyncio.run(Server(player, gate).run(listener, request, announce))


def _host_to_print(host: str | None) -> str:
    if host is None:
        return _LOOPBACK
    if host == "" or host in _EVERY_ADDRESS:
        return _network_address()
    return host


def _listen(host: str, port: int | None) -> socket.socket:
    """A socket that listens on `port`. With None it takes the usual port, or a free one if that is in use."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except TypeError as error:  # A host's name could not be encoded.
        raise cruel.CruelError(f"cannot listen on {host[:_LONGEST_QUOTE]!r}: {error}") from None
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise cruel.CruelError(f"cannot listen on {host[:_LONGEST_QUOTE]!r}: {error.strerror}") from None
        if port is not None:
            raise cruel.CruelError(
                f"port {port} is in use: choose another, or --port 0 for a free one"
            ) from None
    # The usual port is in use, and the player did not ask for it.
    return _listen(host, _ANY_PORT)


def _network_address() -> str:
    """The address by which other machines on the network reach this one."""
    # Connecting a datagram socket sends nothing, but makes the system choose an interface. The address that
    # it is given is reserved for examples, so no machine has it, and the port does not matter.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        address, _port = probe.getsockname()
        return str(address)
    raise cruel.CruelError("this machine seems to be on no network: give its address, as --host 192.168.1.20")


def _qr_code_lines(address: str) -> list[str]:
    import segno

    text = io.StringIO()
    # The level "l" has the least error correction, which gives the smallest code.
    segno.make(address, error="l").terminal(text, border=2, compact=True)
    return text.getvalue().splitlines()


def _open_browser(address: str, warn: Callable[..., None]) -> None:
    with suppress(webbrowser.Error, OSError):
        if _can_open_browser() and webbrowser.open(address):
            return
    warn("No browser could be opened: copy that address into one.")


def _can_open_browser() -> bool:
    """Without a display, Python would start a text browser, which would take over the terminal."""
    if sys.platform in ("win32", "darwin"):
        return True
    return any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
