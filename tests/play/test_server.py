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

WITH_LOW_LIMITS = """
from cruel.cli import main
from cruel.play.web import server
server.MESSAGES_PER_SECOND = 2
server.MAX_PAGES = 1
main()
"""
WITH_A_FAULT = """
from cruel.cli import main
from cruel.play.core.session import Session
Session.play = lambda *_: 1 / 0
main()
"""


def get(address, path=None, **headers):
    """The response to a GET of the address, or of another path on its server, with its `body` read."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port)
    connection.request("GET", parts.path if path is None else path, headers=headers)
    with connection.getresponse() as response:
        response.body = response.read()
    return response


def socket_to(address, **options):
    options.setdefault("origin", f"http://{urlsplit(address).netloc}")
    return connect(f"ws{address.removeprefix('http')}socket", proxy=None, **options)


def response_to(page, message):
    """Sends a request, or any text or bytes. The last state before the response becomes `page.game_state`."""
    if isinstance(message, dict):
        message = json.dumps({"id": 1} | message)
    page.send(message)
    while True:
        received = json.loads(page.recv(60))
        if received["type"] == "Response":
            return received
        page.game_state = received


def command(kind, **arguments):
    return {"type": "DoCommand", "command": {"type": kind, **arguments}}


def play(move):
    return command("Play", move={"name": move})


def answer(kind, text):
    return {"type": "Answer", "answered_by": kind, "text": text}


def gesture(kind, **fields):
    return {"type": "DoGesture", "gesture": {"type": kind, **fields}}


def bring(content):
    return {"type": "Bring", "content": base64.b64encode(content).decode()}


def test_only_the_players_own_page_gets_in():
    with served(42) as server:
        address = server.address
        own_path = urlsplit(address).path
        assert address.startswith("http://127.0.0.1:")
        page = get(address)
        assert page.status == 200
        assert b"court-K" in page.body
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in str(page.headers)
        assert get(address, own_path.removesuffix("/")).status == 302

        for path in ("/", "/main.js", f"{own_path[:-2]}/", "/%ff/", f"/x/..{own_path}"):
            assert get(address, path).status == 403
        assert get(address, Host="cruel.invalid").status == 403
        assert get(address, Origin="http://cruel.invalid").status == 403
        for name in ("../gate.py", "..%2fgate.py", "/etc/hostname", "page/main.js", "main.js/"):
            assert get(address, own_path + name).status == 404
        for origin in (None, "null", "http://cruel.invalid", "http://127.0.0.1:1"):
            with pytest.raises(InvalidStatus, match="403"), socket_to(address, origin=origin):
                pass


def test_a_bad_message_gets_its_cause_and_changes_nothing(tmp_path):
    layout = tmp_path / "layout.txt"
    layout.write_text("KS QS")
    malformed = [
        ("{", "truncated"),
        (b"\xff", "malformed"),
        ('{"type": "DoCommand", "id": 1, "command": ' + "[" * 10**5, "cannot be read"),
        ({"type": "Run"}, "Invalid value 'Run'"),
        (command("Shutdown"), "Invalid value 'Shutdown'"),
        (command("GoTo", moves="1"), "Expected `int`"),
        (command("PlayCard", card="1X"), "not a card"),
        (command("ChooseRules", rules=5), "Expected `str`"),
        (command("Play", move="2S-F"), "Expected `object`"),
        (command("NewDeal", which="r" * 2001), "at most 2,000"),
        (gesture("Click", spot={"type": "OnPile", "pile": 12}), "<= 11"),
        (answer("NewDeal", "r" * 2001), "at most 2,000"),
        (answer("NewDeal", "\x1b"), "printable"),
        (answer("NewDeal", "\ud800"), "cannot be read"),
        (answer("__init__", ""), "no such"),
        (answer("Play", ""), "no question"),
        ({"type": "Bring", "content": "é!"}, "base64"),
        (bring(bytes(2**20 + 1)), "at most 1,048,576"),
    ]
    refused_by_the_game = [
        play("KS-F"),
        command("GoTo", moves=1),
        command("PlayEntered"),
        gesture("Drop", card="2S", spot={"type": "OnPile", "pile": 0}),
        # No request can name a file.
        answer("NewDeal", str(layout)),
        bring(str(layout).encode()),
        command("Resume", name=str(layout)),
    ]
    with served(42) as server, socket_to(server.address) as page:
        assert not response_to(page, play("2S-F"))["is_refused"]
        piles = page.game_state["view"]["piles"]
        for message, cause in malformed:
            assert cause in response_to(page, message)["error"]
        for message in refused_by_the_game:
            assert response_to(page, message)["is_refused"]
            assert page.game_state["message"]["tone"] == "bad"
            assert page.game_state["view"]["piles"] == piles
        with pytest.raises(ConnectionClosedError, match="1009"):
            response_to(page, " " * 2**21)
    assert len(next(Store().saves.latest_first()).game.moves) == 1


def test_the_rate_of_messages_and_the_number_of_pages_have_limits():
    with served(42, program=("-c", WITH_LOW_LIMITS)) as server, socket_to(server.address) as page:
        errors = [response_to(page, command("Cancel"))["error"] for _ in range(20)]
        assert errors[0] is None
        assert "the limit is 2 messages a second" in errors
        with pytest.raises(InvalidStatus, match="429"), socket_to(server.address):
            pass


def test_the_servers_own_crash_is_reported_and_a_strangers_nonsense_is_not():
    with served(42, program=("-c", WITH_A_FAULT), may_crash=True) as server:
        with socket.create_connection(("127.0.0.1", urlsplit(server.address).port)) as stranger:
            stranger.sendall(b"nonsense\r\n\r\n")
            stranger.recv(1)
        with socket_to(server.address) as page, pytest.raises(ConnectionClosedError, match="1011"):
            response_to(page, play("2S-F"))
        server.kill()
        printed = server.stderr.read()
    assert printed.count("Traceback") == 1
    assert "ZeroDivisionError" in printed


def test_a_game_begun_in_the_terminal_goes_on_here_and_back():
    CliRunner().invoke(main, ["play", "42"], input="2s\n")
    with served() as server, socket_to(server.address) as page:
        assert not response_to(page, play("4H-5H"))["is_refused"]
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
        assert result.exit_code == 2
        assert f"port {port} is in use" in result.output
        monkeypatch.setattr(launch, "USUAL_PORT", port)
        with launch._listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port


def test_no_browser_to_open_gets_a_line(monkeypatch):
    monkeypatch.setattr(launch.webbrowser, "open", lambda address: False)
    lines = []
    launch._open_browser("http://127.0.0.1:1/", warn=lines.append)
    assert "copy that address" in lines[0]


def test_a_host_is_told_as_a_qr_code_with_a_warning():
    with served(42, "--host", "127.0.0.1") as server:
        assert "█" in server.stdout.readline()
        assert "anyone on this network" in server.stderr.readline()
        assert get(server.address).status == 200


@pytest.mark.parametrize("flags", [["--port", "0"], ["--host"], ["--no-browser"], ["--web", "--plain"]])
def test_flags_that_do_not_go_together_are_refused(flags):
    assert CliRunner().invoke(main, ["play", "42", *flags]).exit_code == 2


def test_the_other_games_do_not_load_the_server():
    code = "import sys, cruel.play.plain, cruel.play.screen.app, cruel.cli.play\n"
    code += "sys.exit('websockets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
