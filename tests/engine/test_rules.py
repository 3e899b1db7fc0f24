"""The documented rules, example by example. The reference must pass them too."""

import pytest

import cruel
import reference
from cruel import Position

DEALS = {
    1: "8S 9S 4H 9C / 3D 7S 6C QS / 6S 7D TC 6H / 7H 2H 3S KD / JC QC QH 2C / JH 5S KS 8C / "
    "5C 2D 4C 3C / 4S 9H 3H TD / 7C 4D 8D 6D / QD 5D 8H KC / JD 2S TH JS / 9D TS KH 5H",
    42: "7C 7S 6H 4S / 9H JH KD JS / TD 8S 7H 2C / 6C TC KC QC / 7D 4D 5S QH / JD 6D 6S 5H / "
    "3H 8H 9S 4H / 9D 4C TS 5C / 8C QD KS 2S / 8D QS 2H 3D / TH JC 3S 3C / 5D 2D 9C KH",
}


def moves_of(layout, rules=None):
    return [str(move) for move in Position.parse(layout, rules).legal_moves()]


@pytest.mark.parametrize(("number", "layout"), DEALS.items())
def test_deal_numbers_never_change(number, layout):
    assert str(cruel.deal(number)) == str(reference.deal(number)) == layout


@pytest.mark.parametrize(
    ("redeal", "result"),
    [
        ("bottom_up", "4S 5S 6S 7S / KS QS JS TS / 9S 8S"),
        ("top_down", "TS 4S 5S 6S / 7S KS QS JS / 9S 8S"),
        ("reverse", "8S 9S TS JS / QS KS 7S 6S / 5S 4S"),
    ],
)
def test_each_kind_of_redeal_lays_the_cards_out_in_its_own_way(redeal, result):
    start = Position.parse("4S 5S 6S / 7S KS QS JS TS / 9S 8S", f"redeal={redeal}")
    assert start.play("R") == Position.parse(result, start.rules)
    assert reference.play(reference.of(start), "R").piles == reference.parse(result).piles


@pytest.mark.parametrize(
    ("layout", "rules", "is_stuck"),
    [
        ("KS 9S QS JS / TS", "cruel", True),  # The redeal undoes the only move.
        ("KS QS JS TS / 9S", "cruel", False),  # The 9S can go home.
        ("QS KS", "cruel", True),
        ("QS KS", "reverse", False),  # This redeal turns the pile over.
        ("QS KS", "reverse,max_redeals=0", True),
        ("- / QS KS / - / QH KH", "cruel", True),
        ("-", "cruel", False),  # The game is won.
    ],
)
def test_a_position_is_stuck_only_if_there_is_nothing_left_to_try(layout, rules, is_stuck):
    position = Position.parse(layout, rules)
    assert position.is_stuck == reference.is_stuck(reference.of(position)) == is_stuck


def test_a_redeal_that_changes_nothing_is_accepted_and_counted_but_not_listed():
    # A fresh deal already lies in fours, so a redeal leaves it as it is.
    start = cruel.deal(42, "max_redeals=2")
    assert cruel.Move("R") not in start.legal_moves()
    after = start.play("R")
    assert (str(after), after.redeals_left) == (str(start), 1)
    assert after != start


def test_a_redeal_that_only_closes_a_gap_is_listed():
    assert moves_of("QS KS") == []
    assert moves_of("- / QS KS") == ["R"]
    assert moves_of("QS KS QH KH / - / QD KD") == ["R"]
    assert moves_of("- / QS KS", "max_redeals=0") == []


def test_a_sideways_move_does_not_hold_up_the_redeal():
    rules = "build=alternate,redeal_when=stuck"
    # The QH already lies on a black king, so moving it to the other one is a sideways move.
    assert moves_of("JH KS QH / QS QC KC / KH", rules) == ["QH-KC", "R"]
    # Here it lies on the JH, so the same move makes progress and must come before a redeal.
    assert moves_of("KS JH QH / QS QC KC / KH", rules) == ["QH-KC"]


def test_a_run_is_named_by_its_highest_card():
    start = Position.parse("9S QS JS TS / KS", "runs=true")
    assert start.play("QS-KS") == Position.parse("9S / KS QS JS TS", "runs=true")


def test_each_name_stands_for_its_rules():
    assert cruel.Rules.parse("cruel") == cruel.Rules()
    assert cruel.Rules.parse("pysol") == cruel.Rules(redeal="top_down")
    assert cruel.Rules.parse("reverse") == cruel.Rules(redeal="reverse")
    assert cruel.Rules.parse("perseverance") == cruel.Rules(runs=True, max_redeals=2)


def test_rules_lists_the_names_and_no_two_mean_the_same():
    names = cruel.Rules.NAMES
    assert {"cruel", "pysol", "reverse", "perseverance", "pysol_relaxed"} <= set(names)
    assert len({cruel.Rules.parse(name) for name in names}) == len(names)


def test_rules_lists_the_choices_of_each_option_with_the_default_first():
    options = cruel.Rules.OPTIONS
    assert list(options) == list(reference.Rules._fields)
    first_choices = {name: choices[0] for name, choices in options.items()}
    assert cruel.Rules(**first_choices) == cruel.Rules()
    for name, choices in options.items():
        assert {getattr(rules, name) for rules in reference.ALL_RULES} <= set(choices)
        for choice in choices:
            assert getattr(cruel.Rules(**{name: choice}), name) == choice


def test_overrides_change_the_targets_own_rules():
    # A PySolFC deal has the `pysol` rules. An option alone changes those, and a name replaces them.
    assert cruel.deal("pysol:24", "max_redeals=2").rules == cruel.Rules(redeal="top_down", max_redeals=2)
    assert cruel.deal("pysol:24", "cruel").rules == cruel.Rules()


def test_a_position_cannot_be_given_other_rules():
    position = cruel.deal(42, "pysol")
    # This is another spelling of the rules that the position has, so it is accepted.
    assert cruel.deal(position, "redeal=top_down") == position
    for call in cruel.deal, cruel.Game, cruel.solve:
        with pytest.raises(cruel.CruelError, match="pysol"):
            call(position, rules="cruel")


LAYOUT = "9H 7H / 8H TH JH QH / KH / 9S 7S 8S / TS JS QS KS / KD"


@pytest.mark.parametrize(
    ("rules", "move", "message"),
    [
        ("cruel", "7H-8S", "7H cannot go on 8S: piles build down in suit"),
        ("cruel", "7H-KH", "7H cannot go on KH: piles build down in suit, one rank at a time"),
        ("build=alternate", "QH-KH", "QH cannot go on KH: piles build down in alternating colours"),
        ("cruel", "7H-8H", "7H cannot go on 8H: the 8H is covered by the TH"),
        ("pysol", "7H-8H", "7H cannot go on 8H: the 8H is covered by the TH"),
        ("cruel", "QS-KS", "QS cannot go on KS: the QS is covered by the KS"),
        ("runs=true", "QS-KS", "QS cannot go on KS: the cards on the QS are not a run"),
        ("cruel", "6H-7H", "6H cannot go on 7H: cards never come back from a foundation"),
        ("cruel", "7H-8D", "7H cannot go on 8D: the 8D is on its foundation"),
        ("cruel", "KD-KH", "KD cannot go on KH: a king can only go to its foundation"),
        ("cruel", "8S-F", "8S cannot go to its foundation: the 7S must go first"),
        ("cruel", "7S-F", "7S cannot go to its foundation: the 7S is covered by the 8S"),
        ("cruel", "2C-F", "2C cannot go to its foundation: it is there already"),
        ("max_redeals=0", "R", "cannot redeal: no redeals are left"),
        ("redeal_when=stuck", "R", "cannot redeal: the 7H can still move"),
    ],
)
def test_an_illegal_move_names_the_card_and_the_rule(rules, move, message):
    with pytest.raises(cruel.IllegalMoveError, match=f"^{message}"):
        Position.parse(LAYOUT, rules).play(move)


@pytest.mark.parametrize(
    ("call", "text", "error"),
    [
        (cruel.Move, "5X-F", cruel.NotationError),
        (Position.parse, "KS KS", cruel.LayoutError),
        (cruel.deal(42).play, "KH-F", cruel.IllegalMoveError),
    ],
)
def test_each_kind_of_mistake_raises_its_own_kind_of_value_error(call, text, error):
    with pytest.raises(cruel.CruelError) as caught:
        call(text)
    assert caught.type is error
    assert error.__bases__ == (cruel.CruelError,)
    assert issubclass(cruel.CruelError, ValueError)
