"""Serves the page's files and the game's socket with Tornado. No other module of the game imports Tornado."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from types import TracebackType
from typing import Any

from tornado.escape import utf8
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.web import Application, Finish, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cruel.play.signals import on_ending_signal
from cruel.play.web import messages
from cruel.play.web.gate import Gate, is_own_origin
from cruel.play.web.page_files import PageFile, read_page_files
from cruel.play.web.shared_game import SharedGame

MAX_PAGES = 16
#: This is one and a half times `messages.MAX_FILE_BYTES`, because a file takes a third more in base64.
MAX_MESSAGE_BYTES = 3 * 2**19
#: Tornado cuts the connection in the middle of a message that is bigger than this, and the sender then seldom
#: learns why. So this limit is well above the game's own, which is checked once a message has been read.
MAX_BYTES_TO_READ = 16 * 2**20
#: A browser sends the cookies of every program on `localhost`. It keeps up to 180 of them, of 4 KiB each.
MAX_HEADER_BYTES = 2**20
#: No request of the game's has a body. A short one is read so that its sender can be told what is wrong.
MAX_BODY_BYTES = 2**16
#: A connection is closed if it takes longer than this to send a request.
SECONDS_TO_ASK = 10
#: Each page is pinged this often, and is dropped if it has not answered by the next time. Otherwise a phone
#: that has left the network would count as an open page for ever.
SECONDS_BETWEEN_PINGS = 20

#: This is the WebSocket protocol's code for closing a connection because a message was too big.
_TOO_BIG = 1009
#: On Windows, Ctrl-C may take this long to be noticed.
_MILLISECONDS_BETWEEN_WAKINGS = 200
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_OPEN_THE_ADDRESS = "Open the whole address that `cruel play --web` printed."
_WRONG_HOST = (
    "This game does not answer to that host name. Use the one that `cruel play --web` printed, "
    "or localhost if you have forwarded the port."
)

_logger = logging.getLogger(__name__)


async def serve(
    game: SharedGame, gate: Gate, listening_socket: socket.socket, on_ready: Callable[[], None]
) -> int:
    """Serves until a signal comes, and returns the exit status."""
    exit_statuses: asyncio.Queue[int] = asyncio.Queue()
    on_ending_signal(exit_statuses.put_nowait, needs_terminal=False)
    if sys.platform == "win32":
        # Ctrl-C does not end the event loop's wait there, so the loop is woken often to notice it.
        PeriodicCallback(lambda: None, _MILLISECONDS_BETWEEN_WAKINGS).start()
    _report_only_own_faults()

    server = HTTPServer(
        _application(game, gate),
        max_header_size=MAX_HEADER_BYTES,
        max_body_size=MAX_BODY_BYTES,
        idle_connection_timeout=SECONDS_TO_ASK,
        body_timeout=SECONDS_TO_ASK,
    )
    listening_socket.setblocking(False)
    server.add_socket(listening_socket)
    try:
        on_ready()
        return await exit_statuses.get()
    finally:
        server.stop()
        await server.close_all_connections()


def _report_only_own_faults() -> None:
    """Keeps bad requests and lost connections out of the player's terminal, because they are no news."""
    # A fault in our own code is still reported, by `_Handler.log_exception` or by the event loop.
    for name in ("tornado.access", "tornado.general"):
        logging.getLogger(name).disabled = True
    asyncio.get_running_loop().set_exception_handler(_report_unless_connection_lost)


def _report_unless_connection_lost(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    match context.get("exception"):
        case WebSocketClosedError():
            pass  # A page went away while a message was being sent to it.
        case ConnectionResetError() | OSError(errno=errno.ENOTCONN):
            pass  # A connection was dropped before the server had accepted it. Windows makes that an error.
        case _:
            loop.default_exception_handler(context)


def _application(game: SharedGame, gate: Gate) -> Application:
    # The first pattern that matches the path is taken, and its groups are given to the handler's `get`.
    # "[^/]*" stands for the secret, which `_Handler.prepare` checks.
    return Application(
        [
            ("/ticket/(.*)", _TicketHandler),
            ("/[^/]*/socket", _SocketHandler, {"game": game}),
            ("/[^/]*/(.*)", _FileHandler, {"files": read_page_files()}),
            (".*", _MissingSlashHandler),
        ],
        gate=gate,
        websocket_max_message_size=MAX_BYTES_TO_READ,
        websocket_ping_interval=SECONDS_BETWEEN_PINGS,
    )


class _Handler(RequestHandler):
    """The checks and the headers that every request gets. Tornado makes a new handler for each request."""

    needs_secret = True
    #: A browser always names the origin of a socket. It names none when a person opens a page.
    needs_origin = False

    @property
    def gate(self) -> Gate:
        gate: Gate = self.settings["gate"]
        return gate

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _SECURITY_HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        """Tornado calls this before it answers a request, whatever the request's method is."""
        host = self.request.headers.get("Host", "")
        if not self.gate.is_own_host(host):
            raise self.refusal(HTTPStatus.FORBIDDEN, _WRONG_HOST)

        first_part_of_path, _, _ = self.request.path.removeprefix("/").partition("/")
        if self.needs_secret and not self.gate.is_secret(first_part_of_path):
            raise self.refusal(HTTPStatus.FORBIDDEN, _OPEN_THE_ADDRESS)

        origin = self.request.headers.get("Origin")
        if origin is None and not self.needs_origin:
            return
        if origin is None or not is_own_origin(origin, host):
            raise self.refusal(HTTPStatus.FORBIDDEN, "Only the game's own page may ask.")

    def refusal(self, status: HTTPStatus, cause: str) -> Finish:
        """An exception which, when it is raised, ends the request with this status and text."""
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        return Finish(f"{cause}\n")

    def log_exception(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        # An `HTTPError` is the sender's mistake, and a request is cancelled when the server stops.
        if not isinstance(error, HTTPError | asyncio.CancelledError):
            _logger.error(
                "The game's server has met a fault of its own. Every move shown is saved.", exc_info=error
            )


class _TicketHandler(_Handler):
    """Sends the browser that the game has started on to the game's address. See `Gate.issue_ticket`."""

    needs_secret = False

    def get(self, ticket: str) -> None:
        if not self.gate.redeem_ticket(ticket):
            cause = f"This link has been used already, or is too old. {_OPEN_THE_ADDRESS}"
            raise self.refusal(HTTPStatus.FORBIDDEN, cause)
        self.redirect(self.gate.page_path)


class _MissingSlashHandler(_Handler):
    """The page names its files relative to its own address, which must therefore end in a slash."""

    def get(self) -> None:
        self.redirect(self.gate.page_path)


class _FileHandler(_Handler):
    def initialize(self, files: dict[str, PageFile]) -> None:
        self._files = files

    def get(self, name: str) -> None:
        file = self._files.get(name or "index.html")
        if file is None:
            raise self.refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
        self.set_header("Content-Type", f"{file.content_type}; charset=utf-8")
        self.write(file.content)

    def head(self, name: str) -> None:
        # Tornado leaves out the body.
        self.get(name)


class _SocketHandler(_Handler, WebSocketHandler):
    """The socket of one open page."""

    needs_origin = True

    def initialize(self, game: SharedGame) -> None:
        self._game = game

    def prepare(self) -> None:
        super().prepare()
        if self._game.page_count >= MAX_PAGES:
            raise self.refusal(HTTPStatus.TOO_MANY_REQUESTS, "Too many pages are open.")

    def open(self, *_: str, **__: str) -> None:
        # A request is answered by two messages: the state and the response. Without this option the system
        # holds back the second until the first is acknowledged, which takes about 40 ms.
        self.set_nodelay(True)
        self._game.add_page(self)

    def on_message(self, message: str | bytes) -> Awaitable[None] | None:
        # This is not `async`, because Tornado 6.5.2 would then leave the socket open after a fault of ours.
        if len(utf8(message)) > MAX_MESSAGE_BYTES:
            self.close(_TOO_BIG, f"the limit is {MAX_MESSAGE_BYTES:,} bytes in a message")
            return None
        response = self._game.respond_to(message)
        # Tornado awaits what is returned before it reads another message. So a page that asks without ever
        # reading cannot fill the server's memory with answers.
        return self._send_and_wait(messages.as_json(response))

    async def _send_and_wait(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message(text)

    def on_close(self) -> None:
        self._game.remove_page(self)

    def send(self, text: str) -> None:
        # The sending is not awaited, so that a slow page does not hold up the others.
        with suppress(WebSocketClosedError):
            self.write_message(text)
