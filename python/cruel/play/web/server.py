"""The server. It holds the one game that every open page shows."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cruel.play.core.controller import Controller
from cruel.play.core.deals import DealRequest
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.player import Player
from cruel.play.core.search import Job
from cruel.play.signals import on_ending_signal
from cruel.play.web import messages
from cruel.play.web.gate import Gate

MAX_PAGES = 16
MESSAGES_PER_SECOND = 200
#: This is one and a half times `messages.MAX_FILE_BYTES`, because a file takes a third more in base64.
MAX_MESSAGE_BYTES = 3 * 2**19
_SECONDS_TO_CLOSE = 0.5

_logger = logging.getLogger(__name__)


class Server:
    def __init__(self, player: Player, gate: Gate) -> None:
        self._gate = gate
        self._controller = Controller(player, FrontEnd.BROWSER, self._start_job)
        self._pages: set[ServerConnection] = set()
        #: The event loop does not keep a task alive, so the running ones are held here.
        self._tasks: set[asyncio.Task[None]] = set()
        self._tick_timer: asyncio.TimerHandle | None = None
        self._rate_limit = _RateLimit(MESSAGES_PER_SECOND)

    async def run(
        self, listener: socket.socket, request: DealRequest | None, on_ready: Callable[[], None]
    ) -> int:
        """Serves until a signal comes, and returns the exit status."""
        exit_statuses: asyncio.Queue[int] = asyncio.Queue()
        on_ending_signal(exit_statuses.put_nowait)
        self._controller.start(request)
        # The library logs every bad request, and a stranger's are no news for the player's terminal.
        # Faults in our own code are reported by `_reporting_crashes`.
        silent_logger = logging.Logger("silent", logging.CRITICAL + 1)
        server = await serve(
            self._serve_page,
            sock=listener,
            process_request=self._answer_http,
            max_size=MAX_MESSAGE_BYTES,
            compression=None,
            close_timeout=_SECONDS_TO_CLOSE,
            server_header=None,
            logger=silent_logger,
        )
        try:
            on_ready()
            return await exit_statuses.get()
        finally:
            self._controller.close()
            server.close()
            # A browser may hold a spare connection that never sends a request. It is not waited for.
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), _SECONDS_TO_CLOSE)

    def _answer_http(self, _connection: ServerConnection, request: Request) -> Response | None:
        with _reporting_crashes():
            return self._gate.answer(request, has_room=len(self._pages) < MAX_PAGES)

    async def _serve_page(self, page: ServerConnection) -> None:
        """Answers one page's requests until its socket closes."""
        self._pages.add(page)
        try:
            with _reporting_crashes(), suppress(ConnectionClosed):
                self._publish()
                async for message in page:
                    await page.send(messages.as_json(self._respond_to(message)))
        finally:
            self._pages.discard(page)

    def _respond_to(self, message: str | bytes) -> messages.Response:
        request_id = None
        try:
            request = messages.read_request(message)
            request_id = request.id
            if not self._rate_limit.admits_one():
                raise messages.BadMessageError(f"the limit is {MESSAGES_PER_SECOND} messages a second")
            response = messages.carry_out(request, self._controller)
        except messages.BadMessageError as error:
            return messages.Response(request_id, is_refused=True, error=str(error))
        self._publish()
        return response

    def _publish(self) -> None:
        """Saves the game, and then sends its state to every page. So a move that is shown has been saved."""
        if self._tick_timer:
            self._tick_timer.cancel()
        # With no page open, no new tick is set, so the server falls idle.
        if not self._pages:
            return
        notices = self._controller.save()
        view = self._controller.view()
        state = messages.state_of(view, self._controller.player.settings, notices)
        broadcast(self._pages, messages.as_json(state))
        if view.tick_after is not None:
            self._tick_timer = asyncio.get_running_loop().call_later(view.tick_after, self._tick)

    def _tick(self) -> None:
        self._controller.tick()
        self._publish()

    def _start_job(self, job: Job) -> None:
        async def run() -> None:
            # The slow work runs on another thread, but its result is given to the game on this one.
            hand_over = await asyncio.to_thread(job)
            hand_over()
            self._publish()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


class _RateLimit:
    """Admits so many messages a second. Up to a second's worth can be saved up and spent at once."""

    def __init__(self, messages_per_second: int) -> None:
        self._rate = messages_per_second
        self._allowance = float(messages_per_second)
        self._last_asked = time.monotonic()

    def admits_one(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._last_asked) * self._rate, self._rate)
        self._last_asked = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


@contextmanager
def _reporting_crashes() -> Iterator[None]:
    """Prints an exception on standard error, and lets it go on to the library, which ends the connection."""
    try:
        yield
    except Exception:
        _logger.exception("The game's server has met a fault of its own. Every move shown is saved.")
        raise
