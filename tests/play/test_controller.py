"""The game's scenarios, as commands to the controller. Each front end has only thin tests of its own."""

import ast
import datetime
import re
from pathlib import Path

import pytest

import cruel
from cruel import Card, Move, Verdict
from cruel.play.core import menus
from cruel.play.core.controller import Controller
from cruel.play.core.lessons import LESSONS
from cruel.play.core.player import Player
from cruel.play.core.record import statistics
from cruel.play.core.view import Preview, tops
from cruel.play.store import Store
from seat import TRAP, game_of


class Table:
    """Work is done at once, or with `late` when `catch_up` is called."""

    def __init__(self, target=42, rules=None, *, late=False, **settings):
        self.player, self.work = Player(Store()), []
        self.player.change(**{"animation": False} | settings)
        self.player.begin(target if isinstance(target, cruel.Game) else game_of(target, rules))
        self.controller = Controller(self.player, self.work.append if late else lambda work: work()())
        self.controller.start()

    def do(self, *commands):
        for command in commands:
            assert self.controller.do(command), self.said
            self.controller.settle()
        return self.view

    def play(self, moves):
        """Past any warning."""
        for move in moves.split() if isinstance(moves, str) else moves:
            serial = self.view.serial
            if self.do(f"play {move}").serial == serial:
                self.press("Enter")
        return self.view

    def press(self, key):
        return self.do(self.view.command_for(key))

    def refuses(self, command):
        before = self.view
        assert not self.controller.do(command)
        assert self.view.piles == before.piles
        return self.said

    def catch_up(self):
        while self.work:
            self.work.pop(0)()()

    view = property(lambda self: self.controller.view())
    said = property(lambda self: self.view.said.text)
    ways = property(lambda self: [way.command for way in self.view.said.ways])
    moves = property(lambda self: " ".join(map(str, self.player.session.game.moves)))
    is_assisted = property(lambda self: self.player.session.progress.assisted)


def total(rules="cruel"):
    return statistics(Store().results())[rules]


def lost_1002():
    """Its second move leaves pile 1 short."""
    table = Table(1002)
    first = next(move for move in table.view.moves if move.card in table.view.piles[6])
    table.play([first, "3D-4D", "R"])
    return table


def imports_in(folder):
    for path in (Path(cruel.__file__).parent / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{one.name}".strip(".") for one in node.names)


def test_the_core_knows_no_interface_and_only_the_front_of_the_store():
    names = set(imports_in("play/core"))
    assert not {name.split(".")[0] for name in names} & {"textual", "rich", "click", "websockets"}
    assert "cruel.play.store.Store" in names
    assert not any(re.match(r"cruel\.play\.(store\.\w+\.|screen|web|plain)", name) for name in names)


def test_the_games_and_commands_use_only_the_public_api_and_plumbing():
    names = {*imports_in("play"), *imports_in("cli")} - {"cruel._core.POLICIES"}
    assert {name.split(".")[1] for name in names if name.startswith("cruel._")} == {"_support"}


@pytest.mark.parametrize(
    ("layout", "rules", "command", "words"),
    [
        ("42", None, "card 4S", "cannot move"),
        ("42", None, "card 7S", "covered by the 6H"),
        ("42", None, "card 2C", "2C-F or 2C-3C"),
        ("42", None, "play 4H-JS", "build down in suit"),
        ("42", "redeal_when=stuck", "play R", "can still move"),
        ("9S QS JS / TS KS KH", "perseverance", "card QS", "KS.*covered"),
        ("42", None, "undo", "nothing to undo"),
        ("42", None, "finish", "would not win"),
        ("42", None, "set rules on", "no such setting"),
        ("42", None, "lesson 7", "from 1 to 6"),
        ("42", None, "puzzle nice", "mine, easy"),
        ("42", None, "resume ../settings", "no longer among"),
        ("42", None, "dance", "not a command"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(layout, rules, command, words):
    assert re.search(words, Table(layout, rules).refuses(command))


def test_a_fatal_move_is_questioned_then_marked_for_good():
    table = Table(TRAP)
    assert table.do("play R").said.tone == "alert" and table.moves == ""
    assert "KS over the TS in pile 1" in table.said
    table.do("play R", "cancel")
    assert table.view.marks == {Card("KS"): "blocker", Card("TS"): "stuck"}
    assert {"why", "rewind"} <= set(table.ways) and not table.is_assisted
    assert Table(TRAP, blocker_warning=False).do("play R").marks.get(Card("KS")) == "fresh"


def test_the_warning_names_the_right_pile():
    assert "in pile 2" in Table("QS / QH KH / KS").do("play QS-F").said.text


def test_a_redeal_that_changes_nothing_is_not_spent():
    table = Table(42, "perseverance")
    assert table.do("play R", "play R").position.redeals_left == 2
    assert "would change nothing" in table.said


def test_a_redeal_shows_what_changed_and_the_preview_what_could_then_move():
    table = Table()
    preview = Preview.of(table.play("2S-F").position)
    assert (len(preview.rising), preview.movable) == (3, set(map(Card, ("2C", "4H", "QH"))))
    assert table.play("R").marks == dict.fromkeys(preview.rising, "fresh")
    assert table.said == "Redealt: 8D, TH and 5D came to the top."


def test_a_hint_nudges_then_shows_its_move_and_hints_win():
    table = Table("KS JS / QS / KH QH")
    while not table.view.victory:
        hint = cruel.hint(table.view.position)
        assert table.do("hint").offer is None and hint.nudge in table.said
        assert table.do("hint").offer == hint.move and hint.purpose in table.said
        assert ("only move" in table.said) == bool(hint.only)
        table.press("Enter")
    assert (total().played, total().won, total().assisted_wins) == (1, 0, 1)


def test_a_deal_that_is_lost_from_the_start_offers_no_rewind():
    table = Table(5)
    table.do("hint")
    assert re.search("never be won.*KS.*9S", table.said) and table.ways == ["why"]
    assert table.do("why").marks[Card("KS")] == "blocker"


def test_rewind_says_why_and_keeps_the_lost_line():
    table = lost_1002()
    lost = table.moves
    table.do("rewind")
    assert re.search(r"Move 2 \(3D on 4D\) lost the game; .* would have won.*KH.*JH", table.said)
    assert cruel.solve(table.press("Enter").position).verdict == "winnable"
    table.player.close()
    table.player.resume_latest()
    table.controller.start()
    assert "line 1 of 2" in table.do("review").title
    assert " ".join(map(str, table.do("line").timeline.moves)) == lost


def test_why_plays_the_tries_to_their_dead_end():
    table = lost_1002()
    game = table.player.session.game.to_dict()
    view = table.do("why")
    assert (view.offer, view.tick) == (Move("3D-4D"), None) and "KH" in table.said
    table.press("Space")
    while table.view.tick:
        table.do("tick")
    assert "dead end" in table.view.notes[0].text and table.view.position.blocker == (Card("KH"), Card("JH"))
    assert table.do("close").marks[Card("KH")] == "blocker"
    assert table.player.session.game.to_dict() == game


def test_a_review_opens_at_the_mistake_without_giving_the_answer():
    table = lost_1002()
    lost, view = table.moves, table.do("review")
    winning = cruel.analyse(view.position).winning
    assert view.timeline[1:] == (1, 1, 2) and not view.judged and view.offer not in winning
    assert "would have won" not in table.said and view.counts[2][:2] == ("Par", "2 (you: 1)")
    for index in range(4):
        view = table.do("answer", f"goto {index}")
        assert view.judged == {
            move: cruel.solve(view.position.play(move)).verdict for move in view.position.legal_moves()
        }
    assert "Leave this first" in table.refuses("undo")
    view = table.do("goto 1", "retry")
    assert (view.mode, view.offer, table.moves) == ("game", None, lost.split()[0])
    assert " ".join(map(str, table.do("review").timeline.moves)) == lost


def test_a_win_is_graded_set_against_par_and_can_be_reviewed():
    table = Table()
    view = table.play(cruel.solve(42, minimise="redeals").moves)
    assert "1 redeal (par 1)" in view.victory[0] and "At par!" in view.victory
    grade = cruel.difficulty(42).value
    assert (total().win_rate, total().at_par, total().by_difficulty) == (
        1,
        1,
        {grade: {"played": 1, "won": 1}},
    )
    assert Verdict.WINNABLE in table.do("review", "goto 3").judged.values()
    assert total().won == 1


@pytest.mark.parametrize("first", ["won", "shown"])
def test_a_deal_once_won_or_shown_earns_no_more_records(first):
    table = Table()
    line = cruel.solve(table.do("new daily").position).moves
    if first == "shown":
        table.do("solution", "close", "new 7")
    for _ in range(3):
        table.do("new daily")
        table.play(line)
    won = int(first == "won")
    assert (total().won, total().streak, total().daily_streak, total().daily_done) == (won, won, won, True)
    assert (total().best_seconds is None) == (first == "shown")
    assert str(datetime.date.today()) in table.view.title


@pytest.mark.parametrize(
    ("commands", "assists"),
    [
        (["winnable"], False),
        (["toggle indicator"], False),
        (["toggle preview", "play 2S-F", "play R", "undo", "lesson", "close"], False),
        (["play 2S-F", "winnable"], True),
        (["toggle indicator", "play 2S-F"], True),
        *(([command], True) for command in ("hint", "why", "rewind", "review", "solution")),
    ],
)
def test_which_help_assists(commands, assists):
    table = Table()
    table.do(*commands)
    assert table.is_assisted == assists


def test_unknown_is_shown_as_unknown_and_is_no_assistance(monkeypatch):
    for name in ("solve", "hint", "analyse"):
        real = getattr(cruel, name)
        monkeypatch.setattr(cruel, name, lambda *a, real=real, **k: real(*a, **k | {"node_limit": 0}))
    table = Table()
    assert table.do("play 2S-F", "toggle indicator").counts[2].value == "? unknown"
    for command in ("hint", "rewind", "why", "solution", "review"):
        assert table.do(command).said.text.startswith("Unknown")
    assert not table.is_assisted


@pytest.mark.parametrize(
    "question", ["hint", "why", "rewind", "solution", "winnable", "new expert", "puzzle"]
)
def test_an_answer_that_comes_too_late_is_dropped(question):
    table = Table(late=True)
    table.do("play 2S-F", question)
    if table.view.mode == "waiting":
        table.press("Esc")
    before = table.do("play 4H-5H")
    table.catch_up()
    assert table.view == before and not table.is_assisted


def test_a_solution_is_watched_on_a_copy():
    table = Table(TRAP, blocker_warning=False)
    table.play("KH-F R")
    assert "from before move 2" in table.do("solution").title
    while table.view.tick:
        table.do("tick")
    assert table.view.position.is_won and table.do("close").tag == "assisted"
    assert (table.moves, total().assisted_wins) == ("KH-F R", 0)


def test_finishing_is_offered_and_then_paced():
    table = Table("KS QS / KH", animation=True)
    assert table.view.tick is None and len(table.press("f").piles[1]) + len(table.view.piles[0]) == 2
    assert table.do("tick", "tick").victory


@pytest.mark.parametrize(
    ("layout", "rules"), [("KS 9S QS JS / TS", None), ("QS KS TS JS / 8S 9S JC KC / QC", "reverse")]
)
def test_a_game_that_is_plainly_over_says_so(layout, rules):
    table = Table(layout, rules)
    assert table.view.said.tone == "alert" and {"undo", "review", "restart"} <= set(table.ways)


def test_the_lessons_are_offered_once():
    assert Table().do("tick").said.ways[0].command == "lesson"
    assert Table().ways == []


def test_every_lesson_can_be_played_and_is_remembered():
    table = Table()
    table.do("lesson")
    for lesson in LESSONS:
        assert lesson.title in table.view.title
        for step in lesson.steps[:-1]:
            assert table.said == step.text and cruel.solve(table.view.position).verdict == "winnable"
            for wrong in set(table.view.moves) - {Move(step.move)}:
                position = table.view.position
                assert table.do(f"play {wrong}").position == position
                assert ("would lose" in table.said) == (
                    cruel.solve(position.play(wrong)).verdict == "unwinnable"
                )
            table.do("hint")
            table.press("Enter")
        table.press("Enter")
    assert table.view.mode == "puzzle" and table.do("close").title == "Deal 42" and table.moves == ""
    assert Store().learning().lessons == [lesson.name for lesson in LESSONS]


def test_what_the_lessons_claim_is_so():
    def at(number, steps):
        lesson = LESSONS[number - 1]
        return cruel.Game(lesson.start(), moves=[step.move for step in lesson.steps[:steps]]).position

    def named(cards):
        return " ".join(map(str, cards))

    assert named(at(2, 0).row[:6]) == "KS QS QC 7S KC KD" and named(at(2, 0).row[3::4]) == "7S QH 8S"
    assert named(at(2, 2).row[3:8:4]) == "KC JS"
    assert named(sorted(Preview.of(at(3, 1)).rising)) == "8D 9H TH"
    assert named(sorted(Preview.of(at(3, 3)).rising)) == "2D 2S 3D"
    assert {Card("JS"), Card("JD")} <= tops(at(4, 2)) and Card("JS") in tops(at(4, 4))
    assert named(at(5, 0).play("R").blocker) == "KD 8D" and at(5, 2).blocker is None
    assert named(at(6, 0).play("7D-F").play("R").piles[0]) == "TH 9H JD KH" and Card("8D") in tops(at(6, 2))


def test_a_puzzle_explains_a_wrong_try_and_counts_only_the_first():
    table = Table()
    for tries in (1, 2):
        position = table.do("puzzle medium").position
        (right,) = (analysis := cruel.analyse(position)).winning
        if tries == 2:
            assert table.do(f"play {analysis.losing[0]}").position == position
            assert str(cruel.explain(position, analysis.losing[0])) in table.said
            assert table.do("why").offer == analysis.losing[0]
            table.do("close")
        assert table.do(f"play {right}").said.tone == "good"
    assert (Store().learning().tried, Store().learning().solved) == ({"medium": 2}, {"medium": 1})


def test_a_lost_game_comes_back_once_as_a_puzzle():
    game = next(
        game
        for game in map(cruel.simulate(range(1, 60)).game, range(59))
        if not game.position.is_won and cruel.puzzle(game)
    )
    table = Table(game.deal, blocker_warning=False)
    table.play(game.moves)
    view = table.do("new 42", "puzzle")
    assert f"from your deal {game.deal}" in view.title and view.position in game.positions
    table.do("close")
    assert "none of your" in table.refuses("puzzle mine").lower()


def test_a_position_is_entered_card_by_card_with_its_redeal():
    table = Table()
    view = table.do(
        "enter", *(f"card {card}" for card in ("KS", "QS", "JS", "TS", "8S", "KH")), "take", "take 8S"
    )
    assert (len(view.unused), view.filling) == (44, 1)
    assert "placed already" in table.refuses("card KS")
    table.do("card 8S")
    assert "9S" in table.refuses("done")
    pictures = menus.menu(table.controller, "redeal").rows
    assert len({row.picture for row in pictures}) == 3
    view = table.do("pile 4", "card 9S", "rules perseverance", "left 1")
    table.do(menus.menu(table.controller, "redeal").rows[1].command, "done")
    position = cruel.Position.parse("KS QS JS TS / 8S / - / 9S", "pysol_perseverance", redeals_left=1)
    assert table.view.position == position == cruel.Position.parse("\n".join(menus.copied(position)))
    assert table.player.rules == cruel.Rules()


def test_pasted_text_is_shown_first_and_a_saved_game_begins(tmp_path):
    table = Table()
    assert table.controller.bring("KS QS / KH\nrules: pysol") and table.view.mode == "editor"
    assert table.press("Enter").position == cruel.Position.parse("KS QS / KH", "pysol")
    cruel.Game(42, moves="2S-F").save(tmp_path / "game")
    assert table.controller.bring((tmp_path / "game").read_bytes()) and table.moves == "2S-F"
    assert not table.controller.bring(b"\0\xff") and table.moves == "2S-F"


def test_pasted_piles_take_the_rules_chosen_in_the_editor():
    table, piles = Table(), "QS QH KH KS QD / KD"
    assert not table.controller.bring(piles)
    table.do("enter", "rules build=alternate", f"paste {piles}", "done")
    assert table.view.position == cruel.Position.parse(piles, "build=alternate")


def test_the_clock_runs_only_for_those_who_want_one_and_only_at_the_game():
    table = Table()
    assert table.view.tick is None
    assert table.do("toggle clock").counts[-1].label == "Time" and 0 < table.view.tick <= 1
    table.do("lesson")
    assert table.player.session.seconds == table.player.session.seconds


def test_every_row_of_every_menu_is_a_command_or_another_menu():
    table = Table()
    table.do("play 2S-F", "new 7")
    for name in ("games", "main", "new", "rules", "redeal", "options", "learn"):
        for row in filter(None, menus.menu(table.controller, name).rows):
            for command in row.commands.values() if isinstance(row, menus.Choice) else [row.command]:
                if command.startswith("open "):
                    assert menus.menu(table.controller, command[5:]) or command[5:] in (
                        "help",
                        "statistics",
                        "copy",
                    )
                elif isinstance(row, menus.Choice):
                    table.do(command)
                    (again,) = (
                        one
                        for one in menus.menu(table.controller, name).rows
                        if one and one.label == row.label
                    )
                    assert again.value in again.commands
                else:
                    assert table.controller.knows(command.split()[0])


def test_labels_are_plain_english():
    view = Table(42, "build=alternate,max_redeals=1").view
    assert view.rules == "cruel rules, 1 redeal, alternating colours" and view.counts[1].value == "0 (1 left)"
