"""Who gets in, and the files that they may have. No request is ever turned into a path."""

import hmac
import secrets
from http import HTTPStatus
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Gate:
    """Any site can have a browser ask this machine, so the address holds a secret, new in each run."""

    def __init__(self, host: str, port: int) -> None:
        self._secret = secrets.token_urlsafe(16)
        host = f"[{host}]" if ":" in host else host
        self.address = f"http://{host}:{port}/{self._secret}/"
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in (host.lower(), *_LOOPBACK)}
        page = (file for file in files(__package__).joinpath("page").iterdir() if file.is_file())
        self._files = {
            file.name: file.read_bytes() for file in page if file.name.rpartition(".")[2] in _TYPES
        }
        self._files["index.html"] = self._files["index.html"].replace(
            b"<!-- art -->", self._files.pop("art.svg")
        )

    def answer(self, request: Request, *, has_room: bool) -> Response | None:
        """None lets a socket open."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or (host := hosts[0].lower()) not in self._hosts:
            return _response(HTTPStatus.FORBIDDEN, b"This game does not answer to that host name.\n")
        secret, slash, name = request.path.partition("?")[0].removeprefix("/").partition("/")
        if not hmac.compare_digest(secret.encode(errors="replace"), self._secret.encode()):
            return _response(
                HTTPStatus.FORBIDDEN, b"Open the whole address that `cruel play --web` printed.\n"
            )
        if origins != [f"http://{host}"] and (origins or name == "socket"):
            return _response(HTTPStatus.FORBIDDEN, b"Only the game's own page may ask.\n")
        if not slash:
            (moved := _response(HTTPStatus.FOUND, b"")).headers["Location"] = f"/{self._secret}/"
            return moved
        if name == "socket":
            return (
                None if has_room else _response(HTTPStatus.TOO_MANY_REQUESTS, b"Too many pages are open.\n")
            )
        if (name := name or "index.html") not in self._files:
            return _response(HTTPStatus.NOT_FOUND, b"There is no such file.\n")
        return _response(HTTPStatus.OK, self._files[name], _TYPES[name.rpartition(".")[2]], host)


def _response(status: HTTPStatus, body: bytes, kind: str = "text/plain", host: str = "localhost") -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY.format(host),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
