"""The picture of a position that a notebook shows."""

from xml.etree import ElementTree

import pytest

import cruel

NAMESPACES = {"": "http://www.w3.org/2000/svg"}
TALLEST = cruel.Position.parse("KC KD KH KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "perseverance")


@pytest.mark.parametrize(
    "position", [cruel.deal(42), TALLEST, cruel.Position.parse("- / KS"), cruel.Position.parse("-")]
)
def test_each_card_is_drawn_in_its_place_and_inside_the_picture(position):
    picture = ElementTree.fromstring(position._repr_svg_())
    drawn = []
    for group in picture.findall("g", NAMESPACES):
        outline = group.find("rect", NAMESPACES)
        x, y, width, height = (int(outline.get(key)) for key in ("x", "y", "width", "height"))
        assert x + width < int(picture.get("width"))
        assert y + height < int(picture.get("height"))
        drawn.append((x, y, group.findtext("title", namespaces=NAMESPACES)))
    # The four foundations are drawn first. The piles run from left to right, each down the page.
    foundations = [name for _, _, name in drawn[:4]]
    pile_cards = [name for _, _, name in sorted(drawn[4:])]
    assert foundations == [str(card) for card in position.foundations]
    assert pile_cards == [str(card) for pile in position.piles for card in pile]


def test_the_caption_gives_what_the_cards_do_not():
    assert "Redeals left: 2" in TALLEST._repr_svg_()
    assert "Rules: perseverance" in TALLEST._repr_svg_()
    assert "Stuck" in cruel.Position.parse("QS KS")._repr_svg_()
