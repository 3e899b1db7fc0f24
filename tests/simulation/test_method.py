"""The policy "method" is the method that the manual states, and it wins as often as it should."""

import pytest
from hypothesis import given

import cruel
import method_reference
import reference
from strategies import endgames, positions, to_cruel


def check_look_ahead(position):
    looks = cruel.look_ahead(to_cruel(position))
    assert {str(look.move): look.dropped_by for look in looks} == method_reference.rule_that_drops(position)
    assert [look.dropped_by is None for look in looks] == [index == 0 for index in range(len(looks))]
    for look in looks:
        move = str(look.move)
        assert set(map(str, look.ready)) == method_reference.ready_cards(reference.after(position, move))
        assert set(map(str, look.spoilt)) == method_reference.spoilt_cards(position, move)
        assert set(map(str, look.gained)) == method_reference.gained_cards(position, move)


@given(positions())
def test_looking_ahead_agrees_with_the_manual_under_any_rules(position):
    check_look_ahead(position)


@given(endgames())
def test_looking_ahead_agrees_with_the_manual_in_endgames(endgame):
    check_look_ahead(endgame)


@pytest.mark.parametrize(
    ("rules", "deal_count"),
    [("cruel", 20), ("pysol", 10), ("reverse", 2), ("perseverance", 5), ("build=alternate", 3)],
)
def test_the_policy_plays_the_moves_that_the_manual_states(rules, deal_count):
    deals = range(1, deal_count + 1)
    simulation = cruel.simulate(deals, "method", rules=rules)
    for index, deal in enumerate(deals):
        game = cruel.play_method(deal, rules=rules)
        assert len(game.moves) == simulation.moves[index]
        assert game.position.is_won == simulation.won[index]
        for position, move in zip(game.positions, game.moves, strict=False):
            assert str(move) == method_reference.choose(reference.of(position))


@pytest.mark.parametrize(("rules", "least_share"), [("cruel", 0.25), ("pysol", 0.65), ("reverse", 0.65)])
def test_the_method_wins_its_share_of_deals(rules, least_share):
    low, _ = cruel.simulate(range(1, 5001), "method", rules=rules).summary().interval
    assert low > least_share


def test_a_game_by_the_method_keeps_its_deal_and_can_go_on_from_another_game():
    assert cruel.play_method("pysol:24").deal == "pysol:24"
    game = cruel.Game(42, moves="2S-F")
    assert cruel.play_method(game).start == game.position


def test_a_won_position_has_nothing_to_look_at():
    assert cruel.look_ahead(cruel.Position.parse("KS").play("KS-F")) == []
