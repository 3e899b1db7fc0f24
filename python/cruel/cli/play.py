"""`cruel play`, which starts one of the game's three front ends."""

import io
import json
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

import cruel
from cruel._support.startup import importing
from cruel.cli._inputs import read_target
from cruel.cli._options import TARGET_HELP, complete_files, rules_option
from cruel.cli._output import say, warn

# The game is imported only when it is played, so that the other commands start quickly.
if TYPE_CHECKING:
    from cruel.play.core.deals import DealRequest
    from cruel.play.core.player import Player

#: The most characters in a line of plain play.
_MAX_LINE_CHARACTERS = 2**20


@click.command("play", epilog=TARGET_HELP)
@click.argument("target", required=False, shell_complete=complete_files)
@click.option("--daily", is_flag=True, help="Play today's deal, which is the same for everyone.")
@click.option("--plain", is_flag=True, help="Read one move or command a line. Chosen by itself in a pipe.")
@click.option("--web", is_flag=True, help="Play in a browser, served from this machine.")
@click.option("--port", type=click.IntRange(0, 65535), help="With --web: the port. 0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="With --web: only print the address.")
@click.option(
    "--host",
    metavar="[ADDRESS]",
    is_flag=False,
    flag_value="",
    help="With --web: let a phone on the same network join, at this machine's address.",
)
@rules_option
def command(
    target: str | None,
    daily: bool,
    plain: bool,
    web: bool,
    port: int | None,
    no_browser: bool,
    host: str | None,
    rules: str | None,
) -> None:
    """Play the game.

    Without a TARGET it resumes your last game, or finds a deal that can be won. Every move is saved, in
    the folder CRUEL_HOME if that is set. Press ? in the game for the keys and the rules.
    """
    with importing():
        from cruel.play.core.deals import DAILY
        from cruel.play.core.player import Player
        from cruel.play.store import Store

    if daily and target is not None:
        raise click.UsageError("give a TARGET or --daily, not both")
    if web and plain:
        raise click.UsageError("give --web or --plain, not both")
    if not web and (no_browser or port is not None or host is not None):
        raise click.UsageError("--port, --host and --no-browser are for --web")

    player = Player(Store(), rules)
    # This stays None if the player has a game to play. Otherwise it says what deal the front end must find.
    request = None
    if target is not None:
        reading = read_target(target, rules)
        player.begin(reading.game)
        player.opening_notes = reading.notes
    elif daily:
        request = player.deal_request(DAILY)
    elif not player.resume_latest():
        request = player.deal_request()

    try:
        if web:
            with importing():
                from cruel.play.web.launch import launch

            sys.exit(launch(player, request, warn, host=host, port=port, opens_browser=not no_browser))
        elif plain or not _has_full_terminal():
            with importing():
                from cruel.play.plain import PlainGame

            PlainGame(player, say, warn, is_script=not sys.stdin.isatty()).run(_input_lines(), request)
        else:
            sys.exit(_play_in_terminal(player, request))
    finally:
        player.close()
        warn(*player.store.take_notices())


def _has_full_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _play_in_terminal(player: "Player", request: "DealRequest | None") -> int | None:
    """Runs the full-screen game, and returns its exit status."""
    with importing():
        from cruel.play.screen.app import CruelApp

    app = CruelApp(player, request)
    app.run()
    return app.return_code


def _input_lines() -> Iterator[str]:
    """Yields each line of standard input as soon as it is typed. At a terminal it prompts for each."""
    _choose_input_encoding()
    shows_prompt = sys.stdin.isatty() and sys.stdout.isatty()
    while True:
        if shows_prompt:
            print("> ", end="", flush=True)
        line = sys.stdin.readline(_MAX_LINE_CHARACTERS + 1)
        if len(line) > _MAX_LINE_CHARACTERS:
            raise cruel.CruelError(
                f"a line of input is longer than the limit of {_MAX_LINE_CHARACTERS:,} characters"
            )
        if not line:
            return
        yield line


def _choose_input_encoding() -> None:
    """Prepares standard input for a pipe from Windows, which may bring a byte order mark or UTF-16."""
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        return
    encoding = None
    if not stream.isatty() and isinstance(stream.buffer, io.BufferedReader):
        # `json.detect_encoding` tells UTF-8 from UTF-16 by the first bytes, even in text that is not JSON.
        encoding = json.detect_encoding(stream.buffer.peek(4))
    stream.reconfigure(encoding=encoding, errors="replace", newline=None)
