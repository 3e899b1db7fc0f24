"""Reading layouts and lists of moves. Ten times the text should take ten times as long."""

import pytest

import cruel

DEAL = cruel.deal(42)
GRID = "My game\n" + "\n".join(",".join(map(str, row)) for row in zip(*DEAL.piles, strict=True))


@pytest.mark.parametrize("text", [str(DEAL), GRID], ids=["clean", "grid"])
def test_layout(benchmark, text):
    assert benchmark(cruel.Position.parse, text) == DEAL


@pytest.mark.parametrize("lines", [300, 3_000, 30_000])
def test_long_text(benchmark, lines):
    text = "# A comment about nothing\n" * lines + GRID
    assert benchmark(cruel.Position.parse, text) == DEAL


@pytest.mark.parametrize("length", [1_000, 10_000, 100_000])
@pytest.mark.parametrize("form", ["5S-6S ", "{}. 5♠ → 6♠\n"], ids=["clean", "numbered"])
def test_moves(benchmark, form, length):
    text = "".join(form.format(number + 1) for number in range(length))
    assert benchmark(cruel.parse_moves, text) == [cruel.Move("5S-6S")] * length
