"""Deals, games and verdicts recorded from PySolFC, AisleRiot and an unpruned search."""

import json

import cruel
import reference


def lines(path):
    found = path.read_text(encoding="utf-8").splitlines()
    assert found
    return found


def test_pysolfc_deals(shared_data):
    for line in lines(shared_data / "pysol-deals.tsv"):
        name, layout = line.split("\t")
        assert cruel.deal(name) == cruel.Position.parse(layout, "pysol"), name


def test_every_step_of_recorded_games(shared_data):
    for game in map(json.loads, lines(shared_data / "peer-games.jsonl")):
        position = cruel.Position.parse(game["start"], cruel.Rules(**game["rules"]))
        plain = reference.of(position)
        for step in game["steps"]:
            moves = sorted(str(move) for move in position.legal_moves() if not move.is_redeal)
            assert moves == sorted(reference.card_moves(plain)) == step["card_moves"], position
            position, plain = position.play(step["move"]), reference.play(plain, step["move"])
            assert str(position) == str(plain) == step["after"]


def test_endgame_verdicts_and_their_lines(shared_data):
    for endgame in map(json.loads, lines(shared_data / "endgames.jsonl")):
        position = cruel.Position.parse(endgame["layout"], cruel.Rules(**endgame["rules"]))
        solution = cruel.solve(position, node_limit=10**8)
        assert solution.verdict == endgame["verdict"], position
        assert reference.wins(reference.of(position), solution.moves) == (solution.verdict == "winnable")
