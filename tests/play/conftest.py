"""What all the tests of the game share."""

import random

import pytest


@pytest.fixture(autouse=True)
def seeded_deals():
    """The game draws its new deals and its puzzles from `random`, so this makes them the same on each run."""
    random.seed(1)


@pytest.fixture(scope="module")
def browser():
    # It is imported here so that the other tests run without Playwright.
    from web import chromium

    with chromium() as browser:
        yield browser
