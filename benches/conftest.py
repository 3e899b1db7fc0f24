"""What the benchmarks share: a way to print their figures, and no time limit."""

from pathlib import Path

import pytest


def pytest_collection_modifyitems(items):
    """A benchmark may rightly run for longer than the limit that pyproject.toml gives to each test."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.timeout(0))


@pytest.fixture
def say(capsys):
    """A function that prints a line of results, whether or not output is captured."""

    def say(text):
        with capsys.disabled():
            print("\n" + text, end="")

    return say
