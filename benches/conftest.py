import pytest


@pytest.fixture
def say(capsys):
    """Prints a figure, whether or not output is captured."""

    def say(text):
        with capsys.disabled():
            print("\n" + text, end="")

    return say
