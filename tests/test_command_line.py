import json
import os
import re
import signal
import subprocess
import sys

import jsonschema
import pytest

from bubblegames import dropper, dumps, fly, king, loads_toml, to_data
from bubblegames.__main__ import main
from bubblegames._cli import files
from bubblegames.record import new_record
from bubblegames.table import new_table
from tests.documents import SAVED, TYPED


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def test_the_demo_plays_a_whole_game_of_each_kind(run):
    status, out, _ = run("demo")
    assert (status, out.count("Won by")) == (0, 3)
    assert run("demo") == (0, out, "")


@pytest.mark.parametrize(
    "command", ["", "demo", "run", "check", "schema", "solve", "show", "convert", "rate", "generate"]
)
def test_there_is_help(run, capsys, command):
    with pytest.raises(SystemExit, match=r"^0$"):
        run(*command.split(), "--help")
    assert capsys.readouterr().out.startswith("usage: python -m bubblegames")


@pytest.mark.parametrize("arguments", ["", "run", "schema chess", "demo --seed x"])
def test_wrong_usage_exits_with_2(run, arguments):
    with pytest.raises(SystemExit, match=r"^2$"):
        run(*arguments.split())


def test_check_knows_each_kind_of_file(run):
    status, out, err = run("check", *TYPED, *SAVED)
    assert (status, err) == (0, "")
    saves = {f"{game} {kind}" for game in ("King", "Fly", "Dropper") for kind in ("state", "record")}
    kinds = {"King deck", "Fly deck", "Dropper level", "scenario", "campaign progress", *saves}
    assert {line.rpartition(": a valid ")[2] for line in out.splitlines()} == kinds


def test_run_goes_on_past_bad_files_and_names_each(run):
    failing = 'game = "fly"\nexpect.view.timer = 1'
    [record, *_] = (path for path in SAVED if "record" in path.name)
    status, out, err = run(
        "run", "absent", "failing", "junk", "other", TYPED[0], ".", record, "good",
        failing=failing, junk=b"\xff", other="colour = 1", good='game = "fly"',
    )  # fmt: skip
    assert status == 1
    assert [line.split(": ")[1].split(",")[0] for line in out.splitlines()] == ["replayed", "passed"]
    for cause in (
        "absent: cannot be read",
        "failing: The scenario fails at the end:\n  view.timer: expected 1, but it is 8",
        "junk: this is not UTF-8",
        "other: this is not a deck, a level, a scenario or a save",
        "deck.toml: this is a King deck, not a scenario or a record",
        ".: cannot be read",
    ):
        assert cause in err


def test_an_oversized_file_is_refused(run, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**32)
    assert run("check", "huge.json") == (1, "", "huge.json: the document is larger than the limit of 32 MB\n")


@pytest.mark.parametrize("game", ["king", "fly", "dropper"])
def test_the_printed_schema_fits_the_games_saves(run, game):
    validator = jsonschema.Draft202012Validator(json.loads(run("schema", game)[1]))
    for path in SAVED:
        ours = path.name.startswith(game) or (game, path.name) == ("dropper", "progress.json")
        assert validator.is_valid(to_data(files.read(str(path))[1])) == ours


def test_solve_takes_a_number_or_a_file_and_shows_each_board(run):
    level = dropper.levels()[20]
    status, out, _ = run("solve", 21)
    assert (status, out) == run("solve", "mine", mine=dumps(level))[:2]
    assert out.startswith(f"{level.name}: solved in {level.par} drop")
    assert len(re.findall(r"^\d+\. drop \d+$", out, re.MULTILINE)) == level.par


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("0", "1 to 40"),
        ("41", "1 to 40"),
        ("40 --max-nodes 1", "unknown"),
        ("hopeless", "no drops and swaps win"),
    ],
)
def test_solve_says_why_it_has_no_solution(run, arguments, message):
    hopeless = 'name = "No"\nboard = "...\\n...\\nF.."\nqueue = ["V"]\ngoal = "clear"'
    status, out, err = run("solve", *arguments.split(), hopeless=hopeless)
    assert (status, out) == (1, "")
    assert message in err


def test_a_terminal_that_cannot_show_a_name_gets_no_traceback(tmp_path):
    (tmp_path / "bad.toml").write_text('game = "珍珠"', encoding="utf-8")
    command = [sys.executable, "-m", "bubblegames", "check", "bad.toml"]
    done = subprocess.run(
        command, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith('bad.toml: game: unknown game "\\u73cd\\u73e0"')


def test_a_full_disk_gets_one_line_and_no_traceback():
    if not os.path.exists("/dev/full"):
        pytest.skip("this system has no full device")
    for arguments in (["schema", "king"], ["convert", "king"], ["solve", "1"]):
        with open("/dev/full", "w") as full:
            command = [sys.executable, "-m", "bubblegames", *arguments]
            done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
        assert (done.returncode, done.stderr) == (
            1,
            "the output cannot be written: No space left on device\n",
        )


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
def test_ctrl_c_ends_the_command_by_the_signal_so_that_a_shell_stops_its_loop(tmp_path):
    (tmp_path / "rules.py").write_text("raise KeyboardInterrupt")
    command = [sys.executable, "-m", "bubblegames", "demo", "--game", "rules"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def test_a_closed_stream_gets_no_traceback(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert run("convert", "king") == (1, "", "the output cannot be written: it is closed\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        assert (run("check", "absent"), run("solve", 1)[0]) == ((1, "", ""), 0)


def test_check_lists_the_columns_that_it_left_alone(run):
    sheet = "ID,kind,name,price,recipe,Artist\n1,order,Tea,5,Milk,Ann\n2,ingredient,Milk"
    status, out, err = run("check", "cards.csv", **{"cards.csv": sheet})
    assert (status, out) == (0, "cards.csv: a valid King deck\n")
    assert err == 'cards.csv: columns left alone: "ID", "Artist"\n'


def test_check_warns_of_two_cards_that_a_player_could_not_tell_apart(run):
    sheet = "kind,name,price,recipe\norder,Tea,5,Milk\ningredient,Milk\ningredient,Milk\u200b"
    status, out, err = run("check", "cards.csv", **{"cards.csv": sheet})
    assert (status, out) == (0, "cards.csv: a valid King deck\n")
    assert err == "cards.csv: warning: a player could not tell 'Milk' from 'Milk\\u200b'\n"


@pytest.mark.parametrize("effects", ["when turn end (flip (damage 3))", "when leave (drop 1)"])
def test_check_warns_once_of_a_card_with_a_part_that_cannot_act(run, effects):
    sheet = fly.standard_deck().to_csv() + f"item,Late,deep,{effects}\n" * 2
    status, _, err = run("check", "cards.csv", **{"cards.csv": sheet})
    assert (status, err.count("\n")) == (0, 1)
    assert err.startswith('cards.csv: warning: a part of "Late" may not act: ')


def test_a_spreadsheet_of_another_format_is_told_how_to_be_saved(run):
    status, _, err = run("check", "cards.ods", **{"cards.ods": b"PK\x03\x04\xff"})
    assert (status, err) == (1, "cards.ods: save this spreadsheet as .xlsx or as CSV\n")


@pytest.mark.parametrize("game", [king, fly])
def test_convert_takes_a_deck_to_a_sheet_and_back(run, game):
    sheet = run("convert", game.spec.name)[1]
    toml = run("convert", "cards.csv", **{"cards.csv": sheet})[1]
    assert game.Deck.from_csv(sheet) == loads_toml(toml, game.Deck) == game.standard_deck()
    assert run("convert", "cards.toml", **{"cards.toml": toml})[1] == sheet


def test_a_record_or_a_table_becomes_a_scenario_that_runs(run):
    table = new_table(fly, fly.Config(timer=2), seed=1, bots={0: "easy", 1: "easy"}).wait(10**9)
    for saved in (table, table.record):
        scenario = run("convert", "saved", saved=dumps(saved))[1]
        assert 'do = "reveal"' in scenario
        assert run("run", "game.toml", **{"game.toml": scenario})[1].startswith("game.toml: passed")
    assert "only a deck can be CSV" in run("convert", "saved", "--to", "csv")[2]


def test_show_tells_a_record_as_one_viewer_saw_it(run):
    record = new_record(king, king.Config(), seed=0, setup=king.Setup(spots=["Taro"]))
    saved = dumps(record.play(king.Pick(0, 0), king.PutBack(0, 0)))
    moves = [
        run("show", "game", *more, game=saved)[1].partition("1. Player 0")[2]
        for more in ([], ["--player", 0])
    ]
    assert ["Taro" in told.partition("\n\n")[0] for told in moves] == [False, True]
    assert all("2. Player 0" in told for told in moves)
    assert run("show", "game", "--player", 2)[0] == 1


def test_a_commentary_calls_a_seat_what_the_table_does_and_ends_in_words(run):
    saved = dumps(new_table(fly, fly.Config(timer=1), seed=1, bots={0: "easy", 1: "easy"}).wait(10**9))
    shown = run("show", "saved", saved=saved)[1]
    assert "Won by nobody (timer ran out)." in shown
    for told in (shown, run("demo", "--game", "house_rules.rest:game")[1]):
        assert ("Frog 0 reveals" in told, "player" in told.lower(), "_" in told[-80:]) == (True, False, False)


def test_a_saved_table_s_ending_counts_resignations(run):
    saved = dumps(new_table(king, king.Config(), seed=1).resign(0))
    assert "Won by Player 1 (resigned)." in run("show", "saved", saved=saved)[1]
    assert "Won by player 1 (resigned)." in run("run", "saved")[1]


def test_a_saved_table_opens_without_its_own_bot(run):
    config = king.Config()
    saved = dumps(new_table(king, config, seed=1, bots={1: king.bot(config, forget=0.5)}).wait(3_000))
    assert run("run", "saved", saved=saved)[1] == "saved: replayed, 6 inputs. The game is not over.\n"


@pytest.mark.parametrize("rows", ["", "itme,Rock"])
def test_a_sheet_with_no_known_card_is_told_by_its_headings(run, rows):
    status, _, err = run("check", "cards.csv", **{"cards.csv": f"Kind,Name,Depth,HP\n{rows}"})
    assert (status, "unknown column" in err, "item" in err) == (1, False, True)


def test_a_game_of_one_s_own_is_imported_only_when_it_is_typed(run):
    assert run("demo", "--game", "bubble_bluff")[1].count("Won by") == 1
    assert "rest" in run("schema", "--game", "house_rules.rest:game")[1]
    scenario = {"mine": 'game = "fly_rest"', "sneaky": 'game = "trap:game"', "trap.py": "raise SystemExit(9)"}
    assert run("run", "mine", "--game", "house_rules.rest:game", **scenario)[0] == 0
    assert run("run", "mine", "sneaky")[2].count("unknown game") == 2


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("absent:game", "cannot be imported"),
        ("json:dumps", "has no game"),
        ("../rules.py", "expected MODULE:NAME"),
    ],
)
def test_a_game_that_cannot_be_found_says_why(run, typed, message):
    status, _, err = run("demo", "--game", typed)
    assert (status, message in err) == (1, True)


def test_a_generated_level_is_rated_and_solved(run):
    level = run("generate", "--par", 2, "--seed", 3, "--goal", "clear", "--unique")[1]
    assert "par 2, 1 solution, difficulty 0." in run("rate", "level.toml", **{"level.toml": level})[1]
    assert "solved in 2 drops" in run("solve", "--any", "level.toml")[1]
    assert "--any" in run("solve", 40, "--max-nodes", 1)[2]


def test_a_long_search_shows_its_progress_on_a_terminal_alone(run, monkeypatch):
    assert run("rate", 3)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\rrating: " in run("rate", 3)[2]
