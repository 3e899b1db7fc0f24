import gc
import io
import json
import os
import sys
from collections.abc import Iterator

import click

import cruel
from cruel.cli._inputs import read_target
from cruel.cli._options import TARGET_HELP, complete_files, rules_option
from cruel.cli._output import say, warn

MAX_LINE = 2**20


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
    from cruel.play.core.player import Player
    from cruel.play.core.session import DAILY
    from cruel.play.store import Store

    if daily and target is not None:
        raise click.UsageError("give a TARGET or --daily, not both")
    if web and plain:
        raise click.UsageError("give --web or --plain, not both")
    if not web and (no_browser or (port, host) != (None, None)):
        raise click.UsageError("--port, --host and --no-browser are for --web")
    player = Player(Store(), rules)
    if target is not None:
        player.begin(read_target(target, rules))
    elif not daily:
        player.resume_latest()
    order = None if player.session else player.order(DAILY if daily else None)
    try:
        if web:
            from cruel.play.web.launch import launch

            sys.exit(launch(player, order, say, warn, host=host, port=port, opens_browser=not no_browser))
        elif plain or not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            from cruel.play.plain import PlainGame

            PlainGame(player, say, warn, interactive=sys.stdin.isatty()).run(_input_lines(), order)
        else:
            # Importing Textual makes many objects and no garbage; looking for some delays the first frame.
            gc.disable()
            from cruel.play.screen.app import CruelApp

            gc.freeze()
            gc.enable()
            app = CruelApp(player, order)
            app.run()
            sys.exit(app.return_code)
    finally:
        player.close()
        warn(*player.store.take_notices())


def _input_lines() -> Iterator[str]:
    """Each line as soon as it is typed, with a prompt at a terminal."""
    is_typed, stream = sys.stdin.isatty(), sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        # A pipe from Windows may bring a byte order mark, or UTF-16.
        start = b"" if is_typed or not isinstance(stream.buffer, io.BufferedReader) else stream.buffer.peek(4)
        stream.reconfigure(
            encoding=json.detect_encoding(start) if start else None, errors="replace", newline=None
        )
    while True:
        if is_typed and sys.stdout.isatty():
            print("> ", end="", flush=True)
        line = stream.readline(MAX_LINE + 1)
        if len(line) > MAX_LINE:
            raise cruel.CruelError(f"a line of input is longer than the limit of {MAX_LINE:,} characters")
        if not line:
            return
        yield line
