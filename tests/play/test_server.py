"""Who gets in, what a bad message gets, and how the server starts and ends. All on loopback."""

import base64
import errno
import http.client
import json
import os
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import segno
from click.testing import CliRunner
from rich.console import Console
from rich.text import Text
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cruel.cli import main
from cruel.play.store import Store
from cruel.play.web import gate, launch, network
from cruel.play.web import server as server_module
from web import served

#: A test waits this many seconds for something that should come at once.
PATIENCE = 60
KIB = 2**10
MIB = 2**20

on_posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals or a shell script")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems have a launcher of their own")
with_ipv6 = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")


def cruel_after(*statements):
    """A `program` for `served`: the command `cruel`, run after these Python statements."""
    imports = "from cruel.cli import main; from cruel.play.web import network, server, shared_game"
    return ("-c", "\n".join([imports, *statements, "main()"]))


#: Makes the server take loopback for its network, so that a test never uses the machine's real one.
ON_NO_NETWORK = "network._network_address = lambda family: None"


def request(address, path=None, *, method="GET", body=None, **headers):
    """The response to a request for the address, or for another path on its server, with its `body` read."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)
    connection.request(method, parts.path if path is None else path, body, headers)
    with connection.getresponse() as response:
        response.body = response.read()
    connection.close()
    return response


def connection_to(address):
    """A bare TCP connection to the address's server."""
    parts = urlsplit(address)
    return socket.create_connection((parts.hostname, parts.port), timeout=PATIENCE)


def socket_to(address, *, host=None, **options):
    """The socket that the page at the address opens. With a `host`, the page came by that name and port."""
    parts = urlsplit(address)
    # A browser writes a host's name in lower case.
    host = host or parts.netloc.lower()
    options.setdefault("origin", f"http://{host}")
    return connect(f"ws://{host}{parts.path}socket", sock=connection_to(address), **options)


def bare_socket_to(address):
    """The game's socket with no client behind it, so that nothing answers the server or closes politely."""
    parts = urlsplit(address)
    lines = [
        f"GET {parts.path}socket HTTP/1.1",
        f"Host: {parts.netloc}",
        f"Origin: http://{parts.netloc}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}",
    ]
    connection = connection_to(address)
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    assert connection.recv(KIB).startswith(b"HTTP/1.1 101")
    return connection


def reset(connection):
    """Ends the connection abruptly, as the death of a browser does."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def wait_until_closed(connection):
    while connection.recv(MIB):
        pass


def wait_until(is_done):
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_room(address):
    """Whether the server takes another page."""
    try:
        with socket_to(address):
            return True
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 429
        return False


def response_to(page, message):
    """Sends a request, or any text or bytes. The last state before the response becomes `page.game_state`."""
    if isinstance(message, dict):
        message = json.dumps({"id": 1} | message)
    page.send(message)
    while True:
        received = json.loads(page.recv(PATIENCE))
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


# Who gets in


def test_only_the_players_own_page_gets_in():
    with served(42) as server:
        address = server.address
        own_path = urlsplit(address).path
        assert address.startswith("http://127.0.0.1:")
        page = request(address)
        assert page.status == 200
        assert b"court-K" in page.body
        assert request(address, own_path.removesuffix("/")).headers["Location"] == own_path

        for path in ("/", "/main.js", f"{own_path[:-2]}/", "/%ff/", f"/x/..{own_path}", "/ticket/", "*"):
            refusal = request(address, path)
            assert refusal.status == 403
            assert own_path not in str(refusal.headers)
        for host in ("cruel.invalid", "localhost.cruel.invalid:80", "192.0.2.7", "[", ""):
            assert request(address, Host=host).status == 403
        assert request(address, Origin="http://cruel.invalid").status == 403
        for name in ("../gate.py", "..%2fgate.py", "/etc/hostname", "page/main.js", "main.js/"):
            assert request(address, own_path + name).status == 404

        for origin in (None, "null", "http://cruel.invalid", "http://127.0.0.1:1"):
            with pytest.raises(InvalidStatus, match="403"), socket_to(address, origin=origin):
                pass
        with pytest.raises(InvalidStatus, match="403"), socket_to(address.replace(own_path, "/guess/")):
            pass


def test_the_browser_is_told_to_keep_the_page_and_its_address_from_other_sites():
    with served(42) as server:
        page = request(server.address)
        refusal = request(server.address, "/")
        tornados_own_error = request(server.address, method="POST")
    for response in (page, refusal, tornados_own_error):
        directives = response.headers["Content-Security-Policy"].split("; ")
        policy = dict(directive.split(" ", 1) for directive in directives)
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
        # The address holds the secret, so it must not be passed on or stored.
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("hosts", ["", "Host: localhost\r\nHost: cruel.invalid\r\n"], ids=["none", "two"])
def test_a_request_must_name_one_host(hosts):
    with served(42) as server, connection_to(server.address) as connection:
        connection.sendall(f"GET {urlsplit(server.address).path} HTTP/1.1\r\n{hosts}\r\n".encode())
        assert connection.recv(KIB).startswith(b"HTTP/1.1 400")


def test_each_run_has_a_new_secret():
    with served(42) as first, served(42) as second:
        assert request(second.address, urlsplit(first.address).path).status == 403


def test_a_forwarded_port_works_and_lets_in_no_stranger():
    with served(42) as server:
        # A forwarder passes the browser's headers on as they are, with the port that the browser knows.
        for host in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000", "localhost"):
            assert request(server.address, Host=host).status == 200
            for scheme in ("http", "https"):
                with socket_to(server.address, host=host, origin=f"{scheme}://{host}") as page:
                    assert response_to(page, command("Cancel"))["error"] is None

        strangers = [
            {"host": "cruel.invalid:8000", "origin": "http://cruel.invalid:8000"},
            {"host": "localhost:8000", "origin": "http://cruel.invalid:8000"},
            # This is a page of some other program on the player's machine.
            {"host": "localhost:8000", "origin": "http://localhost:3000"},
        ]
        for stranger in strangers:
            with pytest.raises(InvalidStatus, match="403"), socket_to(server.address, **stranger):
                pass


def test_a_server_on_every_address_answers_to_any_address_but_not_to_any_name():
    with served(42, "--host", "0.0.0.0", program=cruel_after(ON_NO_NETWORK)) as server:
        assert request(server.address, Host="192.0.2.7:8000").status == 200
        assert request(server.address, Host="cruel.invalid:8000").status == 403


def test_the_cookies_of_other_programs_do_no_harm():
    # These are as many as a browser keeps for one host, and as big. Some are not well formed.
    cookies = [f"cookie{number}={'x' * 4 * KIB}" for number in range(177)]
    cookies += ['settings={"a": [1, 2]}', "nameless", "town=Malm\xf6"]
    header = {"Cookie": "; ".join(cookies)}
    with served(42) as server:
        assert request(server.address, **header).status == 200
        with socket_to(server.address, additional_headers=header) as page:
            assert not response_to(page, play("2S-F"))["is_refused"]


def test_only_get_and_head_are_answered():
    with served(42) as server:
        own_path = urlsplit(server.address).path
        for method in ("POST", "PUT", "DELETE", "OPTIONS", "BREW"):
            for path in (own_path, f"{own_path}socket"):
                origin = server.address.removesuffix(own_path)
                assert request(server.address, path, method=method, body="a=1", Origin=origin).status == 405
        assert request(server.address, "/", method="POST").status == 403

        head = request(server.address, method="HEAD")
        assert head.status == 200
        assert int(head.headers["Content-Length"]) == len(request(server.address).body)


# Messages and limits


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
    assert len(next(Store().saves.latest_first()).game.moves) == 1


def test_an_answer_and_a_file_may_be_as_long_as_their_limits():
    with served(42) as server, socket_to(server.address) as page:
        for message in (answer("NewDeal", "7".ljust(2000)), bring(b"KS / QS".ljust(MIB))):
            response = response_to(page, message)
            assert response["error"] is None
            assert not response["is_refused"]


def test_a_message_past_the_limit_closes_the_connection_and_says_why():
    limit = 3 * MIB // 2
    with served(42) as server:
        with socket_to(server.address) as page:
            assert "cannot be read" in response_to(page, " " * limit)["error"]
        # The limit counts bytes, and "é" takes two.
        for message in (" " * (limit + 1), "é" * limit, bytes(16 * MIB)):
            with socket_to(server.address) as page, pytest.raises(ConnectionClosed) as closing:
                response_to(page, message)
            assert closing.value.rcvd.code == 1009
            assert "1,572,864 bytes" in closing.value.rcvd.reason


def test_a_huge_message_is_cut_off_before_it_is_read():
    # A frame begins with these two bytes if it holds a whole text, is masked, and has its length next.
    start_of_frame = b"\x81\xff" + (16 * MIB + 1).to_bytes(8)
    # With no pings, nothing but the message's length can end the connection.
    program = cruel_after("server.SECONDS_BETWEEN_PINGS = 0")
    with served(42, program=program) as server, bare_socket_to(server.address) as page:
        page.sendall(start_of_frame)
        wait_until_closed(page)


def test_two_hundred_messages_are_taken_in_a_second(tmp_path):
    # The server's clock stands still, except when the test writes a new time in this file.
    clock = tmp_path / "clock"
    clock.write_text("0")
    program = cruel_after(
        "import pathlib, types",
        f"clock = pathlib.Path({str(clock)!r})",
        "shared_game.time = types.SimpleNamespace(monotonic=lambda: float(clock.read_text()))",
    )
    with served(42, program=program) as server, socket_to(server.address) as page:
        for _ in range(200):
            assert response_to(page, command("Cancel"))["error"] is None
        assert response_to(page, play("2S-F"))["error"] == "the limit is 200 messages a second"
        clock.write_text("1")
        # The card can be played now, so the refused message did not play it.
        assert not response_to(page, play("2S-F"))["is_refused"]


def test_the_seventeenth_page_waits_for_its_turn():
    with served(42) as server, ExitStack() as stack:
        pages = [stack.enter_context(bare_socket_to(server.address)) for _ in range(16)]
        assert not has_room(server.address)
        pages[0].close()
        wait_until(lambda: has_room(server.address))


def test_a_page_that_has_gone_silent_gives_up_its_place():
    program = cruel_after("server.MAX_PAGES = 1", "server.SECONDS_BETWEEN_PINGS = 0.1")
    with served(42, program=program) as server, bare_socket_to(server.address):
        wait_until(lambda: has_room(server.address))


def test_a_request_that_never_ends_is_cut_off():
    with served(42, program=cruel_after("server.SECONDS_TO_ASK = 0.1")) as server:
        for start in (b"", b"GET / HT", b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"):
            with connection_to(server.address) as connection:
                connection.sendall(start)
                wait_until_closed(connection)


def test_a_long_body_is_refused_before_it_is_read():
    with served(42) as server:
        assert request(server.address, method="POST", body=bytes(64 * KIB)).status == 405
        assert request(server.address, method="POST", **{"Content-Length": str(64 * KIB + 1)}).status == 400


def test_headers_past_the_limit_close_the_connection():
    with served(42) as server:
        assert request(server.address, Cookie="x" * (MIB - KIB)).status == 200
        with pytest.raises(ConnectionError):
            request(server.address, Cookie="x" * MIB)


def test_the_manual_gives_the_time_limits_that_the_other_tests_shorten():
    manual = (Path(__file__).parents[2] / "docs" / "browser.md").read_text(encoding="utf-8")
    assert f"| {server_module.SECONDS_TO_ASK} seconds to send a request" in manual
    assert f"| {server_module.SECONDS_BETWEEN_PINGS} seconds for a page to answer a ping" in manual
    assert f"only once, within {gate.TICKET_SECONDS // 60} minutes" in manual


def test_the_system_is_told_to_send_each_message_at_once():
    # benches/bench_web.py measures the delay that this option prevents.
    program = cruel_after(
        "from socket import IPPROTO_TCP, TCP_NODELAY",
        "def print_option(game, page):",
        "    print(bool(page.ws_connection.stream.socket.getsockopt(IPPROTO_TCP, TCP_NODELAY)), flush=True)",
        "shared_game.SharedGame.add_page = print_option",
    )
    with served(42, program=program) as server, socket_to(server.address):
        assert server.stdout.readline() == "True\n"


# What the terminal shows


def printed_by(server):
    """Ends the server, and returns what it has printed on standard error."""
    server.kill()
    return server.stderr.read()


def test_the_servers_own_crash_is_reported():
    program = cruel_after("from cruel.play.core.session import Session", "Session.play = lambda *_: 1 / 0")
    with served(42, program=program, may_crash=True) as server:
        with socket_to(server.address) as page, pytest.raises(ConnectionClosed):
            response_to(page, play("2S-F"))
        printed = printed_by(server)
    assert printed.count("Traceback") == 1
    assert "ZeroDivisionError" in printed
    assert "Every move shown is saved" in printed


def test_a_crash_in_the_background_is_reported():
    program = cruel_after("shared_game.SharedGame.start = lambda game, _: game._start_job(lambda: 1 / 0)")
    with served(42, program=program, may_crash=True) as server:
        assert any("ZeroDivisionError" in line for line in server.stderr)


def test_nothing_is_printed_for_a_strangers_nonsense_or_a_page_that_vanishes():
    with served(42) as server:
        with connection_to(server.address) as stranger:
            stranger.sendall(b"nonsense\r\n\r\n")
            wait_until_closed(stranger)
        assert request(server.address, "/").status == 403
        assert request(server.address, "/x/%ff").status == 400

        # This client keeps every message that the test does not read, and so can close without delay.
        with socket_to(server.address, max_queue=None) as page:
            for _ in range(10):
                vanishing = bare_socket_to(server.address)
                # This request makes the server send its state to the page that is about to vanish.
                page.send(json.dumps({"id": 1} | command("Cancel")))
                reset(vanishing)
                reset(connection_to(server.address))
                response_to(page, command("Cancel"))
        assert printed_by(server) == "Ctrl-C stops it. Every move is saved.\n"


def test_a_host_is_told_as_a_qr_code_with_a_warning(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    with served(42, "--host", "127.0.0.1") as server:
        assert "█" in server.stdout.readline()
        assert "anyone on this network" in server.stderr.readline()
        assert request(server.address).status == 200


def test_the_qr_code_is_drawn_in_an_encoding_that_has_no_blocks(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with served(42, "--host", "127.0.0.1") as server:
        for row in segno.make(server.address, error="l").matrix_iter(border=2):
            line = Text.from_ansi(server.stdout.readline().removesuffix("\n"))
            # Each square is two spaces. A light square has the terminal's colours reversed.
            styles = [line.get_style_at_offset(Console(), offset) for offset in range(0, len(line), 2)]
            assert [not style.reverse for style in styles] == [bool(is_dark) for is_dark in row]


# Opening the browser


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty folder that is the whole PATH, on a desktop with a display and a terminal."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("BROWSER", raising=False)
    return tmp_path


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@on_posix
def test_the_browser_is_given_a_ticket_that_works_once_and_not_the_secret(programs, monkeypatch):
    arguments = programs / "arguments"
    write_script(programs / "browser", f'echo "$@" > "{arguments}"')
    monkeypatch.setenv("BROWSER", "browser")
    with served(42, opens_browser=True) as server:
        wait_until(lambda: arguments.exists() and arguments.read_text())
        ticket = arguments.read_text().strip()
        own_path = urlsplit(server.address).path
        assert own_path.strip("/") not in ticket

        assert request(f"{ticket}x").status == 403
        assert request(ticket, Host="cruel.invalid").status == 403
        assert request(ticket).headers["Location"] == own_path
        second_use = request(ticket)
        assert second_use.status == 403
        assert b"Open the whole address" in second_use.body


def test_a_ticket_expires(monkeypatch):
    listener = network.listen("127.0.0.1", port=0)
    listener.socket.close()
    own_gate = gate.Gate(listener)
    for seconds, is_good in ((PATIENCE, True), (0, False)):
        monkeypatch.setattr(gate, "TICKET_SECONDS", seconds)
        _, _, ticket = own_gate.issue_ticket().rpartition("/")
        assert own_gate.redeem_ticket(ticket) == is_good


@on_linux
def test_a_text_browser_is_not_started(programs):
    write_script(programs / "lynx", f'echo > "{programs}/started"')
    launch._open_browser("http://127.0.0.1:1/")
    assert not (programs / "started").exists()


@on_linux
def test_the_launcher_cannot_reach_the_terminal(programs):
    # A process can reach only the terminal of its own session, and gets Ctrl-C only from that terminal.
    session = programs / "session"
    write_script(
        programs / "xdg-open", f'"{sys.executable}" -c "import os; print(os.getsid(0))" > "{session}"'
    )
    launch._open_browser("http://127.0.0.1:1/")
    wait_until(lambda: session.exists() and session.read_text())
    assert int(session.read_text()) != os.getsid(0)


@on_linux
def test_a_launcher_that_fails_leaves_the_terminal_alone_and_the_player_is_told_what_to_do(programs):
    has_run = programs / "has_run"
    write_script(programs / "xdg-open", f'echo noise; echo noise >&2; echo > "{has_run}"; exit 3')
    with served(42, opens_browser=True) as server:
        wait_until(has_run.exists)
        assert request(server.address).status == 200
        printed = printed_by(server) + server.stdout.read()
    assert "copy that address" in printed
    assert "noise" not in printed


# Starting and ending


def test_a_game_begun_in_the_terminal_goes_on_here_and_back():
    CliRunner().invoke(main, ["play", "42"], input="2s\n")
    with served() as server, socket_to(server.address) as page:
        assert not response_to(page, play("4H-5H"))["is_refused"]
    assert "Moves: 2." in CliRunner().invoke(main, ["play"], input="").output


@on_posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_ends_it_cleanly_with_pages_and_a_silent_connection_open(name, status):
    # The tests themselves may be running under nohup, and the server would inherit that.
    program = cruel_after("import signal", "signal.signal(signal.SIGHUP, signal.SIG_DFL)")
    with (
        served(42, program=program) as server,
        socket_to(server.address),
        bare_socket_to(server.address),
        connection_to(server.address),
    ):
        server.send_signal(signal.Signals[name])
        assert server.wait(PATIENCE) == status


def test_ctrl_c_ends_it_while_it_is_idle(tmp_path):
    # A test cannot send Ctrl-C to one process on Windows, so a thread of the server's raises the signal.
    trigger = tmp_path / "trigger"
    program = cruel_after(
        "import os, signal, threading, time",
        "def press_ctrl_c():",
        f"    while not os.path.exists({str(trigger)!r}): time.sleep(0.5)",
        "    signal.raise_signal(signal.SIGINT)",
        "threading.Thread(target=press_ctrl_c, daemon=True).start()",
    )
    with served(42, program=program) as server:
        trigger.touch()
        assert server.wait(PATIENCE) == 130


@on_posix
def test_under_nohup_it_outlives_a_hang_up():
    # This is what nohup does before it starts a program.
    program = cruel_after("import signal", "signal.signal(signal.SIGHUP, signal.SIG_IGN)")
    with served(42, program=program) as server:
        server.send_signal(signal.SIGHUP)
        with socket_to(server.address) as page:
            assert not response_to(page, play("2S-F"))["is_refused"]
        server.terminate()
        assert server.wait(PATIENCE) == 128 + signal.SIGTERM


def test_a_port_in_use_is_named_and_the_usual_one_is_given_up(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as held:
        _, port = held.getsockname()
        result = CliRunner().invoke(main, ["play", "42", "--web", "--port", str(port)])
        assert result.exit_code == 2
        assert f"port {port} is in use" in result.output

        monkeypatch.setattr(network, "USUAL_PORT", port)
        listener = network.listen(host=None, port=None)
        listener.socket.close()
        assert listener.port != port


def test_the_usual_port_is_given_up_if_the_system_has_reserved_it(monkeypatch):
    create_server = socket.create_server

    def refusing_the_usual_port(address):
        if address == ("127.0.0.1", network.USUAL_PORT):
            raise PermissionError(errno.EACCES, "Permission denied")
        return create_server(address)

    monkeypatch.setattr(socket, "create_server", refusing_the_usual_port)
    listener = network.listen(host=None, port=None)
    listener.socket.close()
    assert listener.port != network.USUAL_PORT


@pytest.mark.parametrize(
    "host",
    [
        "LocalHost",
        "0.0.0.0",
        *(pytest.param(host, marks=with_ipv6) for host in ("::", "::0", "::1", "[::1]")),
    ],
)
def test_the_printed_address_works(host):
    with served(42, "--host", host, program=cruel_after(ON_NO_NETWORK)) as server:
        assert request(server.address).status == 200
        with socket_to(server.address) as page:
            assert not response_to(page, play("2S-F"))["is_refused"]


@with_ipv6
def test_a_server_on_the_ipv6_wildcard_address_answers_on_ipv4_too():
    with served(42, "--host", "::", program=cruel_after(ON_NO_NETWORK)) as server:
        parts = urlsplit(server.address)
        for host in ("127.0.0.1", "[::1]"):
            assert request(f"http://{host}:{parts.port}{parts.path}").status == 200


@with_ipv6
@pytest.mark.parametrize(
    ("addresses", "printed"),
    [
        ({socket.AF_INET: "192.0.2.7", socket.AF_INET6: "2001:db8::7"}, "http://192.0.2.7:"),
        ({socket.AF_INET6: "2001:db8::7"}, "http://[2001:db8::7]:"),
    ],
)
def test_an_ipv6_address_is_printed_if_the_network_has_no_ipv4(addresses, printed, monkeypatch):
    monkeypatch.setattr(network, "_network_address", addresses.get)
    listener = network.listen("::", port=0)
    listener.socket.close()
    assert listener.url.startswith(printed)


@pytest.mark.parametrize("flags", [["--port", "0"], ["--host"], ["--no-browser"], ["--web", "--plain"]])
def test_flags_that_do_not_go_together_are_refused(flags):
    assert CliRunner().invoke(main, ["play", "42", *flags]).exit_code == 2


# What is imported


def without(library):
    """A statement after which the library cannot be imported."""
    return f"import sys; sys.modules[{library!r}] = None"


@pytest.mark.parametrize("arguments", ["--help", "play --help", "play 42 --plain", "solve 42"])
def test_only_the_browser_game_needs_tornado(arguments):
    # The full-screen game cannot run without a terminal, so it is only imported.
    code = f"{without('tornado')}; import cruel.play.screen.app, cruel.cli; cruel.cli.main()"
    subprocess.run([sys.executable, "-c", code, *arguments.split()], input=b"2s\n", check=True)


def test_the_server_does_not_need_the_library_that_these_tests_talk_to_it_with():
    code = f"{without('websockets')}; import cruel.cli; cruel.cli.main()"
    with served(42, program=("-c", code)) as server, socket_to(server.address) as page:
        assert not response_to(page, play("2S-F"))["is_refused"]
