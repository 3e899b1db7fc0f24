"""The `cruel` command behaves well as a process: in its imports, its streams and its exit status."""

import os
import signal
import subprocess
import sys

import pytest

CRUEL = [sys.executable, "-m", "cruel"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it uses /dev/full or a cap on memory")


def shell(script):
    """Run a shell script in which "$@" stands for the `cruel` command."""
    command = ["sh", "-c", script, "sh", *CRUEL]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("arguments", [["deal", "1"], ["solve", "KS"], ["--help"]], ids=" ".join)
def test_nothing_heavy_is_imported(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "cruel", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    # Python reports each import in a line such as "import time:  153 |  4021 | click".
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "textual", "rich"}


@pytest.fixture
def closed_pipe(monkeypatch):
    """The writing end of a pipe whose reader has gone, as `head` goes when it has read enough."""
    # With this variable set, no output would be left in a buffer for Python to fail on as it exits.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


#: The arguments for each way in which the command prints, and the standard input that goes with them.
WAYS_TO_PRINT = {
    "a result": (["deal", "1"], ""),
    "more than a buffer holds": (["replay", "1", "-", "--steps"], "R " * 5000),
    "the main help": (["--help"], ""),
    "a command's help": (["solve", "--help"], ""),
    "a completion script": (["completion", "bash"], ""),
    "from another thread": (["solve", "--each", "-"], "42\n5\n"),
    "a plain game": (["play", "42", "--plain"], "2S\n"),
}


@pytest.mark.parametrize("way", WAYS_TO_PRINT)
def test_a_closed_pipe_ends_quietly(way, closed_pipe):
    arguments, typed = WAYS_TO_PRINT[way]
    done = subprocess.run(
        [*CRUEL, *arguments], input=typed, stdout=closed_pipe, stderr=subprocess.PIPE, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("target", "status"), [("KS QS/JS", 0), ("1X", 2)], ids=["a note on the layout", "an error"]
)
def test_a_closed_pipe_for_errors_does_not_change_the_exit_status(target, status, closed_pipe):
    done = subprocess.run([*CRUEL, "deal", target], stdout=subprocess.DEVNULL, stderr=closed_pipe)
    assert done.returncode == status


def test_an_invalid_argument_elsewhere_is_not_taken_for_a_closed_pipe():
    # Windows reports a closed pipe with this same error. Here the solver raises it, and the pipe is open.
    program = """
import errno, cruel, cruel.cli
def fail(*arguments, **options):
    raise OSError(errno.EINVAL, "Invalid argument")
cruel.solve = fail
cruel.cli.main(["solve", "42"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: Invalid argument\n")


@pytest.mark.skipif(os.name != "posix", reason="it closes the streams with a POSIX shell")
@pytest.mark.parametrize(
    ("script", "status"),
    [("deal 1 >&-", 0), ("deal - <&-", 2), ("deal 1X 2>&-", 2)],
    ids=["stdout", "stdin", "stderr"],
)
def test_a_closed_standard_stream_causes_no_traceback(script, status):
    done = shell(f'"$@" {script}')
    assert (done.returncode, done.stdout) == (status, "")
    assert "Traceback" not in done.stderr


def test_an_ascii_terminal_gets_an_error_with_other_characters_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    done = subprocess.run([*CRUEL, "deal", "KS 1♠"], capture_output=True, text=True)
    assert done.returncode == 2
    assert r'"1\u2660" is not a card' in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no control characters in a file's name")
def test_control_characters_in_the_name_of_a_file_are_escaped(tmp_path):
    path = tmp_path / "\x1b[2J\n[red].txt"
    path.write_text("KS KS")
    done = subprocess.run([*CRUEL, "deal", path], capture_output=True, text=True)
    assert done.stderr.endswith(r"\x1b[2J\n[red].txt: line 1: KS appears twice in pile 1" + "\n")


@linux_only
def test_a_full_disk_is_reported():
    done = shell('"$@" deal 1 >/dev/full')
    assert (done.returncode, done.stderr) == (2, "Error: No space left on device\n")


@linux_only
@pytest.mark.parametrize("script", ['yes KS | "$@" deal -', 'yes R | "$@" replay 1 -', '"$@" deal /dev/zero'])
def test_endless_input_is_refused_under_a_cap_on_memory(script):
    done = shell(f"ulimit -v 200000; {script}")
    assert done.returncode == 2
    assert "limit of 32 MiB" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send Ctrl-C to one process alone")
def test_ctrl_c_ends_the_command_quietly_with_status_130():
    with subprocess.Popen([*CRUEL, "deal", "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # This is more than a pipe holds, so the write returns only once the command has begun to read.
        process.stdin.write(b"\n" * 2**21)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert errors == b""
    assert process.returncode == 130
