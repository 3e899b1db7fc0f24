"""The engine agrees with what was recorded from PySolFC, AisleRiot and a search without pruning."""

import json

import cruel
import reference


def lines_of(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert lines, f"{path} is empty"
    return lines


def test_pysol_game_numbers_give_the_deals_of_pysolfc(shared_data):
    for line in lines_of(shared_data / "pysol-deals.tsv"):
        name, layout = line.split("\t")
        assert cruel.deal(name) == cruel.Position.parse(layout, "pysol"), name


def test_each_step_of_a_recorded_game_has_the_same_moves_and_result(shared_data):
    for game in map(json.loads, lines_of(shared_data / "peer-games.jsonl")):
        position = cruel.Position.parse(game["start"], cruel.Rules(**game["rules"]))
        reference_position = reference.of(position)
        for step in game["steps"]:
            moves = sorted(str(move) for move in position.legal_moves() if not move.is_redeal)
            assert moves == sorted(reference.card_moves(reference_position)) == step["card_moves"], position
            position = position.play(step["move"])
            reference_position = reference.play(reference_position, step["move"])
            assert str(position) == str(reference_position) == step["after"]


def test_endgames_get_the_recorded_verdicts_and_the_winning_lines_win(shared_data):
    for endgame in map(json.loads, lines_of(shared_data / "endgames.jsonl")):
        position = cruel.Position.parse(endgame["layout"], cruel.Rules(**endgame["rules"]))
        solution = cruel.solve(position, node_limit=10**8)
        assert solution.verdict == endgame["verdict"], position
        assert reference.wins(reference.of(position), solution.moves) == (solution.verdict == "winnable")
