"""Holds the one game that every open page shows."""

import asyncio
import json
import logging
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from cruel.play.core.controller import Controller
from cruel.play.core.player import Order, Player
from cruel.play.web import messages
from cruel.play.web.gate import Gate

MAX_PAGES, MAX_MESSAGE_BYTES, MESSAGES_A_SECOND = 16, 3 * 2**19, 200


class Server:
    def __init__(self, player: Player, gate: Gate) -> None:
        self._controller, self._gate = Controller(player, self._run), gate
        self._pages: set[ServerConnection] = set()
        self._jobs: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._allowance, self._counted = float(MESSAGES_A_SECOND), time.monotonic()

    async def run(self, listener: socket.socket, order: Order | None, ready: Callable[[], object]) -> int:
        """Serves until a signal comes, and gives the exit status."""
        loop = asyncio.get_running_loop()
        ended: asyncio.Future[int] = loop.create_future()

        def end(status: int) -> None:
            if not ended.done():
                ended.set_result(status)

        # Windows has no SIGHUP, and there Ctrl-C comes as an exception.
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                loop.add_signal_handler(number := getattr(signal, name), end, 128 + number)
        # A stranger's bad request is refused, and is no news for the player's terminal.
        silent = logging.Logger("cruel.web", logging.CRITICAL + 1)
        self._controller.start(order)
        server = await serve(
            self._attend,
            sock=listener,
            process_request=lambda _, request: self._gate.answer(
                request, has_room=len(self._pages) < MAX_PAGES
            ),
            max_size=MAX_MESSAGE_BYTES,
            compression=None,
            close_timeout=0.5,
            server_header=None,
            logger=silent,
        )
        try:
            ready()
            return await ended
        finally:
            self._controller.close()
            server.close()
            # A browser's spare connection, which never sends a request, would be waited for.
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), 0.5)

    async def _attend(self, page: ServerConnection) -> None:
        self._pages.add(page)
        try:
            self._publish()
            async for message in page:
                await page.send(json.dumps(self._reply(message)))
        except ConnectionClosed:
            pass
        finally:
            self._pages.discard(page)

    def _reply(self, message: str | bytes) -> dict[str, object]:
        number = None
        try:
            number, kind, text = messages.request(message)
            self._spend()
            answer = messages.answer(self._controller, kind, text)
        except messages.BadMessageError as error:
            return {"id": number, "error": str(error)}
        self._publish()
        return {"id": number, **answer}

    def _spend(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted) * MESSAGES_A_SECOND
        self._allowance, self._counted = min(self._allowance + earned, MESSAGES_A_SECOND), now
        if self._allowance < 1:
            raise messages.BadMessageError(f"the limit is {MESSAGES_A_SECOND} messages a second")
        self._allowance -= 1

    def _publish(self) -> None:
        """What the pages are shown has been stored first."""
        if self._timer:
            self._timer.cancel()
        if not self._pages:
            return
        notices, state = self._controller.settle(), messages.state(self._controller)
        broadcast(self._pages, json.dumps({**state, "notices": notices}))
        if (tick := self._controller.view().tick) is not None:
            self._timer = asyncio.get_running_loop().call_later(tick, self._tick)

    def _tick(self) -> None:
        self._controller.do("tick")
        self._publish()

    def _run(self, work: Callable[[], Callable[[], object]]) -> None:
        async def job() -> None:
            (await asyncio.to_thread(work))()
            self._publish()

        self._jobs.add(task := asyncio.create_task(job()))
        task.add_done_callback(self._jobs.discard)
