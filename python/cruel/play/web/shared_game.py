"""The one game that every open page shows. It knows nothing of HTTP or of sockets."""

import asyncio
import time
from typing import Protocol

from cruel.play.core.controller import Controller
from cruel.play.core.deals import DealRequest
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.player import Player
from cruel.play.core.search import Job
from cruel.play.web import messages

MESSAGES_PER_SECOND = 200


class Page(Protocol):
    """The game's page, open in one tab of a browser."""

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


class SharedGame:
    def __init__(self, player: Player) -> None:
        self._controller = Controller(player, FrontEnd.BROWSER, self._start_job)
        self._pages: set[Page] = set()
        #: The event loop does not keep a task alive, so the running ones are held here.
        self._tasks: set[asyncio.Task[None]] = set()
        self._tick_timer: asyncio.TimerHandle | None = None
        self._rate_limit = _RateLimit(MESSAGES_PER_SECOND)

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def start(self, request: DealRequest | None) -> None:
        self._controller.start(request)

    def close(self) -> None:
        self._controller.close()
        while self._pages:
            self._pages.pop().close()

    def add_page(self, page: Page) -> None:
        self._pages.add(page)
        self._publish()

    def remove_page(self, page: Page) -> None:
        self._pages.discard(page)

    def respond_to(self, message: str | bytes) -> messages.Response:
        """Carries out a page's request. Every page is sent the new state before this returns."""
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
        text = messages.as_json(state)
        for page in self._pages:
            page.send(text)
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
