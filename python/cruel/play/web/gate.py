"""Decides who gets in, and gives them the page's files.

Any site on the web can make a browser send a request to this machine. So the game's address holds a secret,
which is new in each run, and a request must also come by the right host name and from the game's own page.
"""

import hmac
import secrets
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# A browser leaves this port out of the Host header.
_HTTP_PORT = 80


class _File(NamedTuple):
    content: bytes
    content_type: str


class Gate:
    def __init__(self, host: str, port: int) -> None:
        if ":" in host:
            host = f"[{host}]"  # This is how an IPv6 address is written in a URL.
        self._secret = secrets.token_urlsafe(16)
        #: The address that the player opens.
        self.address = f"http://{host}:{port}/{self._secret}/"
        names = (host.lower(), *_LOOPBACK_NAMES)
        self._allowed_hosts = {name if port == _HTTP_PORT else f"{name}:{port}" for name in names}
        # The files are read now, so no request is ever turned into a path on the disk.
        self._files = _read_page_files()

    def answer(self, request: Request, *, has_room: bool) -> Response | None:
        """The response to an HTTP request, or None to let it open the game's socket.

        `has_room` says whether the server can take another page.
        """
        hosts = [host.lower() for host in request.headers.get_all("Host")]
        if len(hosts) != 1 or hosts[0] not in self._allowed_hosts:
            return _refusal(HTTPStatus.FORBIDDEN, "This game does not answer to that host name.")
        host = hosts[0]

        # A path is "/SECRET/NAME", and may end in a query.
        path, _, _ = request.path.partition("?")
        secret, slash, name = path.removeprefix("/").partition("/")
        if not hmac.compare_digest(secret.encode(errors="replace"), self._secret.encode()):
            return _refusal(HTTPStatus.FORBIDDEN, "Open the whole address that `cruel play --web` printed.")

        # A browser always gives an origin for a socket. It gives none when a person opens a page.
        origins = request.headers.get_all("Origin")
        needs_origin = bool(origins) or name == "socket"
        if needs_origin and origins != [f"http://{host}"]:
            return _refusal(HTTPStatus.FORBIDDEN, "Only the game's own page may ask.")

        if not slash:
            # The page names its files relative to its own address, which must therefore end in a slash.
            redirect = _response(HTTPStatus.FOUND, _File(b"", "text/plain"), host)
            redirect.headers["Location"] = f"/{self._secret}/"
            return redirect
        if name == "socket":
            return None if has_room else _refusal(HTTPStatus.TOO_MANY_REQUESTS, "Too many pages are open.")
        file = self._files.get(name or "index.html")
        if file is None:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
        return _response(HTTPStatus.OK, file, host)


def _read_page_files() -> dict[str, _File]:
    """The files in `page/`, by name. The cards' artwork is put into the page itself."""
    page_files = {}
    for file in files(__package__).joinpath("page").iterdir():
        if content_type := _CONTENT_TYPES.get(PurePath(file.name).suffix):
            page_files[file.name] = _File(file.read_bytes(), content_type)
    index, art = page_files["index.html"], page_files.pop("art.svg")
    page_files["index.html"] = index._replace(content=index.content.replace(b"<!-- art -->", art.content))
    return page_files


def _refusal(status: HTTPStatus, cause: str) -> Response:
    # The request's own host name may be a stranger's text, so it is kept out of the headers.
    return _response(status, _File(f"{cause}\n".encode(), "text/plain"), host="localhost")


def _response(status: HTTPStatus, file: _File, host: str) -> Response:
    headers = {
        "Content-Type": f"{file.content_type}; charset=utf-8",
        "Content-Length": str(len(file.content)),
        "Content-Security-Policy": _SECURITY_POLICY.format(host=host),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), file.content)
