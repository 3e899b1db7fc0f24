from xml.etree import ElementTree

import pytest

import cruel

NAMES = {"": "http://www.w3.org/2000/svg"}
TALLEST = cruel.Position.parse("KC KD KH KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "perseverance")


@pytest.mark.parametrize(
    "position", [cruel.deal(42), TALLEST, cruel.Position.parse("- / KS"), cruel.Position.parse("-")]
)
def test_each_card_is_drawn_in_its_place_and_inside_the_picture(position):
    picture = ElementTree.fromstring(position._repr_svg_())
    drawn = []
    for card in picture.findall("g", NAMES):
        x, y, width, height = (
            int(card.find("rect", NAMES).get(key)) for key in ("x", "y", "width", "height")
        )
        assert x + width < int(picture.get("width")) and y + height < int(picture.get("height"))
        drawn.append((x, y, card.findtext("title", namespaces=NAMES)))
    assert [name for *_, name in drawn[:4]] == [str(card) for card in position.foundations]
    assert [name for *_, name in sorted(drawn[4:])] == [str(card) for pile in position.piles for card in pile]


def test_the_caption_gives_what_the_cards_do_not():
    assert "Redeals left: 2" in TALLEST._repr_svg_()
    assert "Rules: perseverance" in TALLEST._repr_svg_()
    assert "Stuck" in cruel.Position.parse("QS KS")._repr_svg_()
