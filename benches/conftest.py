"""What the benchmarks share: a way to print their figures, a folder for saves, and no time limit."""

from pathlib import Path

import psutil
import pytest


def pytest_collection_modifyitems(items):
    """A benchmark may rightly run for longer than the limit that pyproject.toml gives to each test."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.timeout(0))


@pytest.fixture
def installed_game(tmp_path, monkeypatch):
    """Gives the game an empty folder for saves, and lets it keep bytecode as an installed package does."""
    monkeypatch.setenv("CRUEL_HOME", str(tmp_path))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def cpu_seconds():
    """A function that gives the processor time that a process has used so far."""

    def cpu_seconds(pid):
        times = psutil.Process(pid).cpu_times()
        return times.user + times.system

    return cpu_seconds


@pytest.fixture
def say(capsys):
    """A function that prints a line of results, whether or not output is captured."""

    def say(text):
        with capsys.disabled():
            print("\n" + text, end="")

    return say
