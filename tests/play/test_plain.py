"""Plain play, through `cruel play` and `cruel stats`."""

import datetime
import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import cruel
from cruel.cli import main
from cruel.play.core.player import Player
from cruel.play.plain import PlainGame
from cruel.play.store import Store
from tables import TRAP, game_of

PLAY = [sys.executable, "-m", "cruel", "play"]


def play(*arguments, typed="", status=0):
    result = CliRunner().invoke(main, ["play", *arguments], input=typed)
    assert result.exit_code == status, result.output
    return result.output


def play_as_a_person(target, *lines):
    """Plays as if the lines were typed at a terminal. Returns all that is printed, warnings included."""
    printed = []

    def say(*texts):
        printed.extend(texts)

    player = Player(Store())
    player.begin(game_of(target))
    PlainGame(player, say, say, is_script=False).run(lines, request=None)
    return "\n".join(printed)


def interrupt(*arguments, **limits):
    """Stands in for a search during which the player presses Ctrl-C."""
    raise KeyboardInterrupt


def stats(*arguments):
    return CliRunner().invoke(main, ["stats", *arguments]).stdout


@pytest.mark.parametrize("between", ["\n", " "])
def test_the_solvers_line_wins_even_over_an_unfinished_game_of_the_same_deal(between):
    play("42", typed="2s\n")
    line = cruel.solve(42).moves
    assert "You won" in play("42", "--plain", typed=between.join(map(str, line)))
    total = json.loads(stats("--json"))["cruel"]
    assert (total["played"], total["won"], total["fewest_moves"]) == (1, 1, len(line))
    assert re.search(rf"cruel +1 +1 +100% +0 +1 +1 +\d:\d\d +{len(line)} +\d\n", stats())
    assert json.loads(stats("--json", "--rules", "pysol"))["pysol"]["played"] == 0


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("2s", "Foundations: AC AD AH 2S"),
        ("4♥ 5♥", "4H on 5H."),
        ("2C", "type 2C-F or 2C-3C"),
        ("4H-JS", "4H cannot go on JS: piles build down in suit."),
        ("KH", "a king only goes home, and the 2H must go home first"),
        ("undo", "nothing to undo"),
        ("2s\nundo\nredo", "Redid 2S home."),
        ("2s\npreview", "Pile 12: 2D 9C KH\nComing to the top: 5D 8D TH"),
        ("moves", "Legal moves: 2C-F 2S-F 2C-3C 4H-5H QH-KH"),
        ("rules", "becomes 9S KS JS QH / TS JH QS KH / TH"),
        ("finish", "would not win"),
        ("dance", "'dance' is not a command"),
        ("undo 2", "'undo' takes nothing after it"),
        ("2s\nnew 7\ngames\ngames 1", "1: Deal 42, cruel: 47 cards left; 1 move, last played"),
        ("rules reverse\nnew any", "reverse rules. Type help"),
        ("2s\nnew 7\ngames 1", "Moves: 1."),
        ("winnable", "can still be won"),
        ("nudge", "Type hint."),
        ("2s r\nreview\nback", "Wins: "),
        ("lesson 2\nnext\nr", "There it is"),
        ("2s\nlook", "2C home spoils"),
        ("look r", "The piles are in fours already."),
        ("look 2s-f", "Coming to the top: 5D 8D TH"),
        ("lessons", "lesson 8: A whole deal"),
        ("puzzle easy\nanswer", "The answer is"),
        (
            "enter\nKS QS / KH\nrules pysol\ndone\ncopy",
            "KS QS / KH / - / - / - / - / - / - / - / - / - / -\nrules: pysol",
        ),
        ("paste KS QS\ndone\nfinish", "You won"),
        ("redeals", "With redeal=reverse"),
        ("clock\nboard", "Time: 0:0"),
        ("help", "winnable "),
        ("next", "'next' is not a command here"),
        ("lesson x", "Type lessons for the list"),
        ("enter\npile x", "from 1 to 12"),
    ],
)
def test_each_typed_command_prints_its_answer(typed, answer):
    assert answer in play("42", typed=typed)


def test_quit_ignores_later_input_and_playing_without_a_deal_resumes_the_game():
    play("42", typed="2s\nquit\n4h\n")
    assert re.search("(?s)Deal 42.*Moves: 1", play())
    assert re.search(r"Deal \d+ \(winnable\), pysol rules", play("--rules", "pysol"))


def test_winnable_hint_rewind_and_solution_answer_and_the_warning_can_be_switched_off():
    said = play(TRAP, typed="winnable\nkh\nr\nhint\nrewind\nhint\nsolution\n")
    steps = "can still be won", "Warning: That fixes the", "no longer", r"Move 2 \(redeal\) lost", "Hint: "
    assert re.search("(?s)" + ".*".join(steps), said)
    assert ", assisted" in play(typed=re.search("Solution: (.*)", said)[1])
    assert "Warning" not in play(TRAP, typed="warning\nr\n")


def test_a_layout_that_starts_stuck_says_so_and_rewind_says_it_could_never_be_won():
    assert re.search("(?s)is stuck.*could never be won", play("KS 9S QS JS / TS", typed="rewind"))


def test_the_player_is_told_when_play_can_only_go_round_in_circles():
    layout = "QS KS TS JS / 8S 9S JC KC / QC\nrules: reverse"
    assert not cruel.Position.parse(layout).is_stuck
    assert "only goes round" in play(layout)
    assert "only goes round" not in play("42")


def test_new_deals_are_winnable_and_of_the_grade_asked_for(monkeypatch):
    assert cruel.solve(re.search(r"Deal (\d+)", play())[1]).verdict == "winnable"
    monkeypatch.setattr(cruel, "find_deal", lambda start, difficulty, **_: {"easy": 5}.get(difficulty))
    assert re.search(r"(?s)Deal 5 \(easy\).*Could not find a hard deal", play(typed="new easy\nnew hard"))


def test_the_daily_deal_depends_on_the_date_alone_and_resumes():
    day = datetime.date.today()
    first = play(typed="rules pysol\nnew daily\nr\n")
    again = play("--daily")
    if day == datetime.date.today():
        title = f"Deal {cruel.find_deal(int(f'{day:%Y%m%d}000'))} (daily {day}), cruel rules"
        assert title in first
        assert title in again
        assert "Moves: 1" in again


def test_a_saved_game_is_read_and_never_written(tmp_path):
    file = tmp_path / "mine.json"
    cruel.Game(42, moves=cruel.solve(42).moves[:-1]).save(file)
    before = file.read_bytes()
    assert "You won" in play(str(file), typed="finish")
    assert file.read_bytes() == before
    assert json.loads(stats("--json"))["cruel"]["best_seconds"] is None


def test_control_characters_are_shown_and_not_obeyed():
    said = play("42", typed=b"\x1b[2J\nnew \x1b[2J\ngames \x07\nrules \x9b\xff\n")
    assert said.replace("\n", "").isprintable()
    assert said.count("[2J") >= 1


def test_endless_input_is_refused():
    assert "longer than the limit" in play("42", typed="r" * 2**21, status=2)
    assert "100 lines in a row" in play("42", typed="y\n" * 1000, status=2)


def test_a_pipe_may_bring_utf_16():
    done = subprocess.run([*PLAY, "KS QS"], input="Q♠-F\r\nK♠\r\n".encode("utf-16"), capture_output=True)
    assert b"You won" in done.stdout


def test_a_closed_pipe_ends_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*PLAY, "42"], stdin=pipe, stdout=pipe, stderr=pipe) as game:
        game.stdout.readline()
        game.stdout.close()
        # On Windows, `communicate` would try to read the stream that has just been closed.
        game.stdin.write(b"r\n" * 50)
        game.stdin.close()
        errors = game.stderr.read()
    assert (game.returncode, errors) == (0, b"")


def test_a_script_gets_a_hints_move_at_once_and_a_whole_failing_line_when_it_asks_why():
    assert re.search(f"^Hint: {cruel.hint(42).move}$", play("42", typed="hint"), re.MULTILINE)
    assert re.search("(?s)Stuck: 9S.*In their way: KS.*The whole try: ", play("5", typed="why"))


def test_a_redeal_that_changes_nothing_is_not_spent_by_a_script():
    said = play("42", "--rules", "perseverance", typed="r\nr 2S-F\n")
    assert said.count("would change nothing") == 2
    assert "Moves: 1. Redeals: 0 (2 left)." in said


@pytest.mark.parametrize("rules", ["cruel", "perseverance", "build=alternate,max_redeals=1"])
@pytest.mark.parametrize("typed", ["2S-F R", "2S-F R\nreview", "2S-F\nhint", "lesson"])
def test_a_printed_board_parses_as_the_position_that_it_shows(rules, typed):
    said = play("42", "--rules", rules, typed=f"{typed}\nboard\ncopy\n")
    board = re.findall(r"(?s)Foundations.*?\n(?:Moves|Step): [^\n]*(?:\nPar[^\n]*)?", said)[-1]
    # What `copy` prints begins with the last line that holds a layout.
    start_of_copy = said.rindex("\n", 0, said.rindex(" / "))
    assert cruel.Position.parse(board) == cruel.Position.parse(said[start_of_copy:])


def test_three_identical_runs_leave_one_unfinished_game_and_a_win_leaves_none():
    for _ in range(3):
        play("42", typed="2S\n")
    assert len(Player(Store()).other_games()) == 1
    play("42", typed=" ".join(map(str, cruel.solve(42).moves)))
    assert "no other unfinished game" in play("7", typed="games")
    assert json.loads(stats("--json"))["cruel"]["played"] == 1


def test_a_solution_that_is_followed_after_edit_and_done_is_assisted():
    first, *rest = map(str, cruel.solve(42).moves)
    said = play("42", typed="\n".join(["solution", first, "edit", "done", *rest]))
    assert re.search("You won! .*, assisted", said)
    assert json.loads(stats("--json"))["cruel"]["won"] == 0


def test_a_person_is_asked_before_a_fatal_move_and_gets_a_nudge_before_a_hint():
    said = play_as_a_person(TRAP, "hint", "r kh-f")
    assert "Repeat the move to play it anyway" in said
    assert "Hint: " not in said
    assert "Moves: 1" not in said
    assert "Moves: 1" in play_as_a_person(TRAP, "r", "r")


@pytest.mark.parametrize(("line", "search"), [("new easy", "find_deal"), ("puzzle", "puzzle")])
def test_a_person_is_told_of_a_search_before_it_begins_and_can_stop_it(monkeypatch, line, search):
    monkeypatch.setattr(cruel, search, interrupt)
    said = play_as_a_person(42, line, "2s")
    assert re.search("(?s)Looking for .*Ctrl-C stops it.*Stopped looking.*Deal 42.*2S home", said)


def test_a_script_is_told_of_a_search_on_standard_error_and_ctrl_c_ends_it(monkeypatch):
    monkeypatch.setattr(cruel, "find_deal", interrupt)
    result = CliRunner().invoke(main, ["play", "42"], input="new easy\n2s\n")
    assert result.exit_code == 130
    assert "Looking for an easy deal..." in result.stderr
    assert "Looking" not in result.stdout
    assert "2S home" not in result.stdout
