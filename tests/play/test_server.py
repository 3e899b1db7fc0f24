"""Who gets in, what a bad message gets, and how the server starts and ends. All on loopback."""

import base64
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from cruel.cli import main
from cruel.play.store import Store
from cruel.play.web import launch
from web import served


def get(address, path=None, **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port)
    connection.request("GET", parts.path if path is None else path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def socket_to(address, **options):
    options.setdefault("origin", f"http://{urlsplit(address).netloc}")
    return connect(f"ws{address[4:]}socket", proxy=None, **options)


def reply_to(page, message):
    page.send(message if isinstance(message, str | bytes) else json.dumps({"id": 1} | message))
    while "view" in (reply := json.loads(page.recv(60))):
        page.view = reply["view"]
    return reply


def test_only_the_players_own_page_gets_in():
    with served(42) as server:
        address, secret = server.address, urlsplit(server.address).path
        status, headers, page = get(address)
        assert status == 200 and b"court-K" in page and address.startswith("http://127.0.0.1:")
        assert "default-src 'none'" in headers["Content-Security-Policy"] and "unsafe" not in str(headers)
        assert get(address, secret[:-1])[0] == 302
        for path in ("/", "/main.js", f"{secret[:-2]}/", "/%ff/", f"/x/..{secret}"):
            assert get(address, path)[0] == 403
        assert get(address, Host="cruel.invalid")[0] == get(address, Origin="http://cruel.invalid")[0] == 403
        for name in ("../gate.py", "..%2fgate.py", "/etc/hostname", "page/main.js", "main.js/"):
            assert get(address, secret + name)[0] == 404
        for origin in (None, "null", "http://cruel.invalid", "http://127.0.0.1:1"):
            with pytest.raises(InvalidStatus, match="403"), socket_to(address, origin=origin):
                pass


def test_a_bad_message_gets_its_cause_and_changes_nothing(tmp_path):
    (layout := tmp_path / "layout.txt").write_text("KS QS")
    with served(42) as server, socket_to(server.address) as page:
        assert reply_to(page, {"kind": "do", "text": "play 2S-F"})["done"]
        before = page.view["piles"]
        for message, cause in [
            ("{", "JSON"),
            (b"\xff", "JSON"),
            ("[" * 10**5, "JSON"),
            ({"kind": "run", "text": ""}, "kind"),
            ({"kind": "do", "text": 5}, "text"),
            ({"kind": "do", "text": "r" * 2001}, "at most 2,000"),
            ({"kind": "do", "text": "new \ud800"}, "printable"),
            ({"kind": "open", "text": "__init__"}, "no such"),
            ({"kind": "bring", "text": "é!"}, "base64"),
            ({"kind": "bring", "text": base64.b64encode(bytes(2**20 + 1)).decode()}, "at most 1,048,576"),
        ]:
            assert cause in reply_to(page, message)["error"]
        for text in (
            "play KS-F",
            "goto 1",
            f"new {layout}",
            f"paste {layout}",
            f"resume {layout}",
            "done",
            "",
        ):
            assert not reply_to(page, {"kind": "do", "text": text})["done"]
            assert page.view["message"]["tone"] == "bad" and page.view["piles"] == before
        with pytest.raises(ConnectionClosedError, match="1009"):
            reply_to(page, " " * 2**21)
    assert len(next(Store().saves()).game.moves) == 1


def test_the_rate_of_messages_and_the_number_of_pages_have_limits():
    strict = "import cruel.cli, cruel.play.web.server as s\n"
    strict += "s.MESSAGES_A_SECOND = 2; s.MAX_PAGES = 1; cruel.cli.main()"
    with served(42, program=("-c", strict)) as server, socket_to(server.address) as page:
        replies = [reply_to(page, {"kind": "do", "text": "tick"}) for _ in range(20)]
        assert replies[0]["done"] and {"id": 1, "error": "the limit is 2 messages a second"} in replies
        with pytest.raises(InvalidStatus, match="429"), socket_to(server.address):
            pass


def test_a_game_begun_in_the_terminal_goes_on_here_and_back():
    CliRunner().invoke(main, ["play", "42"], input="2s\n")
    with served() as server, socket_to(server.address) as page:
        assert reply_to(page, {"kind": "do", "text": "play 4H-5H"})["done"]
    assert "Moves: 2." in CliRunner().invoke(main, ["play"], input="").output


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_it_cleanly_with_a_page_and_a_silent_connection_open():
    with (
        served(42) as server,
        socket_to(server.address),
        socket.create_connection(("127.0.0.1", urlsplit(server.address).port)),
    ):
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130


def test_a_port_in_use_is_named_and_the_usual_one_is_given_up(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
        result = CliRunner().invoke(main, ["play", "42", "--web", "--port", str(port)])
        assert result.exit_code == 2 and f"port {port} is in use" in result.output
        monkeypatch.setattr(launch, "USUAL_PORT", port)
        with launch._listener("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port


def test_no_browser_to_open_gets_a_line(monkeypatch):
    monkeypatch.setattr(launch.webbrowser, "open", lambda address: False)
    launch._open("http://127.0.0.1:1/", (lines := []).append)
    assert "copy that address" in lines[0]


def test_a_host_is_told_as_a_qr_code_with_a_warning():
    with served(42, "--host", "127.0.0.1") as server:
        assert "█" in server.stdout.readline() and "anyone on this network" in server.stderr.readline()
        assert get(server.address)[0] == 200


@pytest.mark.parametrize("flags", [["--port", "0"], ["--host"], ["--no-browser"], ["--web", "--plain"]])
def test_its_flags_need_it(flags):
    assert CliRunner().invoke(main, ["play", "42", *flags]).exit_code == 2


def test_the_other_games_do_not_load_the_server():
    code = "import sys, cruel.play.plain, cruel.play.screen.app, cruel.cli.play\n"
    code += "sys.exit('websockets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
