"""Decides who gets in.

Any site on the web can make a browser send a request to this machine. So the game's address holds a secret,
which is new in each run, and a request must also come by the right host name and from the game's own page.
"""

import hmac
import secrets
import time
from ipaddress import ip_address
from urllib.parse import urlsplit

from cruel.play.web.network import Listener

#: This is long enough for a browser's first start on a slow machine.
TICKET_SECONDS = 120
_TOKEN_BYTES = 16
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")


class Gate:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._secret = secrets.token_urlsafe(_TOKEN_BYTES)
        #: The path of the game's page.
        self.page_path = f"/{self._secret}/"
        #: The address that the player opens.
        self.address = listener.url + self.page_path
        self._ticket: str | None = None
        self._ticket_expiry = 0.0

    def is_own_host(self, host_header: str) -> bool:
        """Whether a request's Host header, such as "localhost:8000", names this machine.

        A hostile site can point its own name at this machine, and the browser then lets the site read the
        answers. That trick is called DNS rebinding, and it is the reason why other names are refused.

        Any port will do. Through a forwarded port, the header has the port that the browser connected to.
        """
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        if name in (*_LOOPBACK_NAMES, self._listener.host.lower(), self._listener.bound_address):
            return True
        # A server that listens everywhere cannot know every address that leads to it: in a container, a
        # phone comes by the address of the machine outside. Rebinding needs a name, so an address is safe.
        return self._listener.is_on_every_address and name is not None and _is_ip_address(name)

    def is_secret(self, text: str) -> bool:
        return _is_same_token(text, self._secret)

    def issue_ticket(self) -> str:
        """An address that leads to the game only once, and only for `TICKET_SECONDS`.

        It is for the command that starts a browser, because other users can list a command's arguments.
        """
        self._ticket = secrets.token_urlsafe(_TOKEN_BYTES)
        self._ticket_expiry = time.monotonic() + TICKET_SECONDS
        return f"{self._listener.url}/ticket/{self._ticket}"

    def redeem_ticket(self, text: str) -> bool:
        """Whether the text is the ticket, unused and in time. If it is, the ticket is now used."""
        if self._ticket is None or not _is_same_token(text, self._ticket):
            return False
        self._ticket = None
        return time.monotonic() < self._ticket_expiry


def is_own_origin(origin_header: str, host_header: str) -> bool:
    """Whether the page that sent a request was loaded from the host and port that the request is sent to."""
    # The server speaks only plain HTTP, but a forwarded port may put HTTPS in front of it.
    return origin_header in (f"http://{host_header}", f"https://{host_header}")


def _is_same_token(text: str, token: str) -> bool:
    """Compares in constant time, so that the delay of a refusal does not show how close a guess was."""
    return hmac.compare_digest(text.encode(errors="replace"), token.encode())


def _is_ip_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
