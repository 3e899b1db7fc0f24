"""The commands give the right answers, their output can be pasted back in, and they refuse bad input."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import cruel
from constants import BLOCKED_DEAL, LAST_DEAL
from cruel.cli import COMMANDS, main

LAYOUTS = Path(__file__).parent / "layouts"
WINNABLE = "KS QS JS TS / 9S"
LOST = "KS 9S QS JS / TS"
# The one redeal wins if it comes at once, but not after the only build.
TRAP = cruel.Position.parse("KS / QS TS / 9S JS", "max_redeals=1")
TRAP_ARGUMENTS = ("KS / QS TS / 9S JS", "--rules", "max_redeals=1")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, stdin=None):
    """What a command prints. It must succeed, and print no error."""
    result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def answer(*arguments, stdin=None):
    """What a command prints with --json, parsed."""
    return json.loads(run(*arguments, "--json", stdin=stdin))


def refusal(*arguments, stdin=None):
    """The error that a command prints. It must exit with status 2, and print no result."""
    result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def position_in(data):
    """The position that a command's JSON describes."""
    return cruel.Position.parse(data["layout"], data["rules"], redeals_left=data["redeals_left"])


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_the_shared_options(name):
    text = run(name, "--help")
    assert name in run("--help")
    assert ("--rules" in text) == (name != "completion")
    assert ("--json" in text) == (name not in ("completion", "play"))


def test_the_version_is_printed():
    assert run("--version") == f"cruel {cruel.__version__}\n"


def test_deal_shows_the_clean_layout_and_only_unusual_rules():
    lines = run("deal", "#42").splitlines()
    assert str(cruel.deal(42)) in lines
    assert not [line for line in lines if line.startswith(("rules", "redeals"))]
    assert "rules: pysol" in run("deal", "pysol:24").splitlines()


@pytest.mark.parametrize("output_options", [(), ("--json",)])
def test_a_deal_keeps_its_name_through_a_pipe_unless_a_move_has_changed_it(output_options):
    def name_after_piping(*arguments):
        printed = CliRunner().invoke(main, [*arguments, *output_options]).stdout
        return json.loads(CliRunner().invoke(main, ["solve", "-", "--json"], input=printed).stdout)["deal"]

    assert name_after_piping("deal", "4") == "4"
    assert name_after_piping("deal", "pysol:4", "--rules", "pysol_perseverance") == "pysol:4"
    assert name_after_piping("replay", "42", "2S-F") is None


def test_a_command_says_which_of_two_readings_it_took():
    result = CliRunner().invoke(main, ["deal", "KS QS\nJS"])
    assert result.exit_code == 0
    assert result.stderr.startswith("Note: This text was read as a pile to a line.")


@pytest.mark.parametrize("arguments", [("solve", "5"), ("hint", "5"), ("analyse", "5", "R")])
def test_json_gives_the_cause_of_a_loss_as_data(arguments):
    # In deal 5 the KS covers the 9S in pile 1. For this kind of cause, "number" is that of the pile.
    assert answer(*arguments)["cause"] == {"kind": "blocked", "cards": ["KS", "9S"], "number": 1}


def test_json_gives_no_cause_for_a_win_and_names_a_limit():
    assert answer("solve", "42")["cause"] is None
    assert answer("solve", "42", "--node-limit", "0")["cause"]["kind"] == "node_limit"


def test_overrides_change_the_targets_own_rules():
    assert answer("deal", "pysol:24", "--rules", "max_redeals=2")["rules"] == "pysol,max_redeals=2"


@pytest.mark.parametrize(
    ("target", "rules", "advice"),
    [
        ("pysol:1", "perseverance", "--rules pysol_perseverance."),
        ("pysol:1", "cruel,runs=true", "--rules pysol_relaxed."),
        ("pysol:1", "cruel", "--rules pysol."),
        ("#00000000000000123456", "cruel", "use pysol:123456."),
    ],
)
@pytest.mark.parametrize("command", [("deal",), ("solve", "--node-limit", "0", "--each")])
def test_what_was_probably_not_meant_is_answered_with_a_note(command, target, rules, advice):
    arguments = [*command, "-", "--rules", rules, "--json"]
    result = CliRunner().invoke(main, arguments, input=target)
    assert position_in(json.loads(result.stdout)) == cruel.deal(target, rules)
    assert result.exit_code == 0
    assert result.stderr.startswith("Note: ")
    assert advice in result.stderr


@pytest.mark.parametrize("output_options", [(), ("--json",)])
@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("deal", ()),
        ("replay", ("", "--steps")),
        ("analyse", ("--node-limit", "1,000")),
        ("solve", ("--node-limit", "1,000", "--minimise", "redeals")),
    ],
)
def test_output_pastes_back_as_a_target(command, arguments, output_options):
    game = cruel.Game(42, "perseverance,build=alternate,redeal=reverse", moves="2C-F R")
    game.save("game.json")
    printed = run(command, "game.json", *arguments, *output_options)
    assert position_in(answer("deal", "-", stdin=printed)) == game.position
    assert position_in(answer("deal", printed)) == game.position


def test_the_output_of_analyse_solve_each_and_replay_parses_as_a_game():
    assert cruel.Game.parse(run("analyse", *TRAP_ARGUMENTS)).position == TRAP
    assert cruel.Game.parse(run("analyse", *TRAP_ARGUMENTS, "TS-JS")).position == TRAP.play("TS-JS")
    assert cruel.Game.parse(run("solve", "--each", "-", stdin=WINNABLE)) == cruel.Game.parse(WINNABLE)
    assert cruel.Game.parse(run("replay", WINNABLE, run("solve", WINNABLE), "--steps")).position.is_won


@pytest.mark.parametrize("rules", ["cruel", "pysol_perseverance", "reverse,build=alternate"])
def test_the_board_of_the_plain_game_pastes_back(rules):
    game = cruel.Game(42, rules, moves="2C-F R")
    game.save("game.json")
    assert cruel.Game.parse(run("play", "game.json", "--plain")).position == game.position


def test_the_output_of_solve_replays_to_a_win():
    printed = run("solve", "pysol:24")
    solved = answer("solve", "pysol:24")
    assert solved["verdict"] == "winnable"
    assert printed.splitlines()[-1] == " ".join(solved["moves"])
    Path("solved.txt").write_text(printed, encoding="utf-16")
    # The output holds both the position and the moves, so one file serves as both arguments.
    assert answer("replay", "solved.txt", "solved.txt")["won"] is True
    for moves in (printed, json.dumps(solved), " ".join(solved["moves"])):
        assert answer("replay", "pysol:24", "-", stdin=moves)["won"] is True


def test_a_loss_is_an_answer_and_not_an_error():
    lost = answer("solve", LOST)
    assert (lost["verdict"], lost["moves"]) == ("unwinnable", [])
    assert lost["reason"] in run("solve", LOST)


def test_the_output_for_a_loss_replays_as_no_moves():
    replayed = answer("replay", LOST, run("solve", LOST))
    assert replayed["moves"] == []
    # This layout is not only lost, but stuck from the start.
    assert replayed["stuck"] is True


def test_an_unknown_verdict_is_an_answer_and_not_an_error():
    unknown = answer("solve", "pysol:24", "--node-limit", "0")
    assert (unknown["verdict"], unknown["moves"]) == ("unknown", [])


def test_replay_goes_on_from_a_saved_game():
    cruel.Game(42, moves="2C-F").save("game.json")
    replayed = answer("replay", "game.json", "3c f", "--steps")
    assert (replayed["moves"], replayed["won"]) == (["2C-F", "3C-F"], False)
    assert replayed["steps"] == [str(after) for after in cruel.Game(42, moves="2C-F 3C-F").positions[1:]]


def test_replay_takes_its_moves_from_a_saved_game():
    cruel.Game(42, moves="2C-F").save("game.json")
    assert answer("replay", "42", "game.json")["moves"] == ["2C-F"]


def test_a_target_is_tried_as_a_deal_then_as_a_file_then_as_a_layout():
    # One file is named like a deal, and one like a layout. The first must be ignored, and the second read.
    Path("42").write_text("KS")
    Path("KH").write_text("KS")
    assert position_in(answer("deal", "42")) == cruel.deal(42)
    assert answer("deal", "KH")["layout"].startswith("KS /")
    assert answer("deal", "- / KH")["layout"].startswith("- / KH /")
    assert answer("deal", "-", stdin="42\n")["deal"] == "42"
    assert position_in(answer("deal", str(LAYOUTS / "deal-42" / "grid-utf16.tsv"))) == cruel.deal(42)


def test_following_hints_wins():
    played = []
    while move := answer("hint", WINNABLE, " ".join(played))["move"]:
        played.append(move)
        assert len(played) < 20
    assert answer("replay", WINNABLE, " ".join(played))["won"]
    assert run("hint", WINNABLE) == f"{played[0]}\n"


def test_a_lost_position_gets_no_hint():
    assert run("hint", LOST).startswith("No hint (unwinnable): ")


def test_analyse_judges_each_move():
    judged = answer("analyse", *TRAP_ARGUMENTS)
    assert (judged["verdict"], judged["winning"], judged["losing"]) == ("winnable", ["R"], ["TS-JS"])
    assert "losing moves: TS-JS" in run("analyse", *TRAP_ARGUMENTS).splitlines()


def test_analyse_finds_the_losing_move():
    cruel.Game(TRAP, moves="TS-JS").save("game.json")
    review = answer("analyse", "game.json")
    assert review == answer("analyse", *TRAP_ARGUMENTS, "TS-JS")
    # "last_winnable" is the number of moves after which the game could last be won.
    assert (review["verdict"], review["last_winnable"], review["losing_move"]) == ("unwinnable", 0, "TS-JS")
    winning_line = run("analyse", "game.json").splitlines()[-1]
    assert answer("replay", *TRAP_ARGUMENTS, winning_line)["won"]


def test_a_proof_is_written_and_verified():
    deal = str(BLOCKED_DEAL)
    assert answer("solve", deal, "--proof", "lost.proof")["proof"] == "lost.proof"
    assert answer("verify", deal, "lost.proof")["verified"] is True
    assert "holds" in run("verify", deal, "-", stdin=Path("lost.proof").read_text().encode("utf-16"))
    assert "lost.proof: no line of the proof covers" in refusal("verify", "42", "lost.proof")
    assert "lost.proof: no line" in refusal("verify", deal, "lost.proof", "--rules", "pysol")


def test_a_win_leaves_the_file_for_the_proof_alone():
    Path("kept").write_text("mine")
    result = CliRunner().invoke(main, ["solve", "42", "--proof", "kept"])
    assert (result.exit_code, Path("kept").read_text()) == (0, "mine")
    assert "No proof was written" in result.stderr


def test_the_win_with_the_fewest_redeals_is_reported_and_pastes_back():
    best = answer("solve", "42", "--minimise", "redeals")
    assert (best["redeals"], best["moves"].count("R"), best["optimal"]) == (1, 1, True)
    text = run("solve", "42", "--minimise", "redeals")
    assert "It takes 1 redeal; it is proven" in text
    assert answer("replay", "42", "-", stdin=text)["won"]
    assert answer("deal", "-", stdin=text)["layout"] == str(cruel.deal(42))


def test_the_shortest_win_is_reported_and_pastes_back():
    best = answer("solve", "1", "--minimise", "moves")
    assert (len(best["moves"]), best["optimal"]) == (58, True)
    text = run("solve", "1", "--minimise", "moves")
    assert "It takes 58 moves; it is proven" in text
    assert answer("replay", "1", "-", stdin=text)["won"]
    assert "a limit left it open" in run("solve", "1", "--minimise", "moves", "--node-limit", "1000")


def test_the_best_score_is_reported_and_pastes_back():
    best = answer("solve", "5", "--minimise", "cards_left")
    assert (best["verdict"], best["cards_left"], best["optimal"]) == ("unwinnable", 11, True)
    text = run("solve", "5", "--minimise", "cards_left")
    assert "The best line leaves 11 cards; it is proven" in text
    assert answer("replay", "5", "-", stdin=text)["moves"] == best["moves"]
    assert "a limit left it open" in run("solve", "5", "--minimise", "cards_left", "--node-limit", "3")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((str(LAST_DEAL), "--difficulty", "expert"), "the numbers end there"),
        (
            ("--difficulty", "easy", "--rules", "build=alternate,max_redeals=0", "--time-limit", "0.1"),
            "time limit",
        ),
    ],
)
def test_find_says_why_it_ended_without_a_deal(arguments, reason):
    result = CliRunner().invoke(main, ["find", *arguments])
    assert (result.exit_code, result.stdout) == (0, "")
    assert reason in result.stderr


def test_find_and_difficulty_agree():
    number = run("find", "1,000", "--difficulty", "Easy", "--rules", "pysol").strip()
    assert int(number) == cruel.find_deal(1000, difficulty="easy", rules="pysol")
    assert run("difficulty", number, "--rules", "pysol") == "easy\n"
    assert answer("find", number, "--rules", "pysol")["deal"] == number


def test_a_lost_position_has_no_grade():
    assert answer("difficulty", LOST)["difficulty"] is None
    assert run("difficulty", LOST).startswith("No grade (unwinnable): ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("deal", "missing.txt"), "there is no file 'missing.txt'"),
        (("deal", "saves/today"), "there is no file 'saves/today'"),
        (("deal", "."), ".: "),
        (("deal", "-5"), '"-5" is not a deal: its number cannot be negative'),
        (("deal", "9" * 20), "the largest number is"),
        (("deal", "pysol:0"), "start at 1"),
        (("deal", "KS/QX"), 'pile 2: "QX" is not a card'),
        (("deal", "KS " * 5000), "KS appears twice"),
        (("deal", "bad.txt"), 'bad.txt: line 2, pile 2: "QX" is not a card'),
        (("deal", "cut.json"), "cut.json: this is not a saved game, or it is damaged"),
        (("deal", "newer.json"), "newer.json: this saved game has format version 99"),
        (("deal", "game.json", "--rules", "pysol"), "cannot take pysol"),
        (("deal", "game.json", "--rules", "pysl"), "did you mean pysol?"),
        (("solve", "1", "--time-limit", "nan"), "time_limit must be"),
        (("solve", "1", "--time-limit", "-1"), "time_limit must be"),
        (("solve", "1", "--node-limit", "-1"), "not a whole number"),
        (("solve", "1", "--memory-limit", "lots"), "not a size"),
        (("replay", "42", "2C-F 7H-4S"), "move 2, 7H-4S: "),
        (("replay", "42", "KS-QX"), '"KS-QX" is not a move'),
        (("replay", "42", "line.txt"), "there is no file 'line.txt'"),
        (("replay", "-", "-"), "cannot both come from standard input"),
        (("find", "pysol:24"), "plain deal number"),
        (("slove", "42"), "Did you mean 'solve'?"),
    ],
    ids=lambda value: " ".join(value)[:40] if isinstance(value, tuple) else "",
)
def test_bad_input_reports_its_own_cause(arguments, cause):
    game = cruel.Game(42)
    game.save("game.json")
    Path("cut.json").write_text(json.dumps(game.to_dict())[:50])
    Path("newer.json").write_text(json.dumps({**game.to_dict(), "version": 99}))
    Path("bad.txt").write_text("KS\nQX")
    assert cause in refusal(*arguments)


@pytest.mark.parametrize(
    "template",
    [("{}",), ("deal", "KS {}"), ("deal", "{}.txt"), ("deal", "1", "{}"), ("deal", "--x{}"), ("find", "{}")],
)
def test_control_characters_are_shown_not_obeyed(template):
    # A terminal would obey these: they set its title, begin a command, and reverse the direction of text.
    control_characters = "\x1b]0;x\x07\x9b\u202e"
    message = refusal(*(part.format(control_characters) for part in template))
    assert "1b" in message, "the escape character must be shown by its code"
    assert message.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("so", "plain,solve"),
        ("deal --ru", "plain,--rules"),
        ("deal --rules pysol,build=a", "build=alternate"),
    ],
)
def test_completion_offers_commands_options_and_rules(words, offered):
    assert "_CRUEL_COMPLETE" in run("completion", "zsh")
    # With these variables, Bash asks a Click program for completions. Each comes back as "plain,WORD".
    environment = {
        "_CRUEL_COMPLETE": "bash_complete",
        "COMP_WORDS": f"cruel {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    assert offered in CliRunner().invoke(main, env=environment).stdout
