import json
import subprocess
import sys

import jsonschema
import pytest

from bubblegames import dropper, dumps
from bubblegames.__main__ import main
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


@pytest.mark.parametrize("command", ["", "demo", "run", "check", "schema", "solve"])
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
        assert validator.is_valid(json.loads(path.read_text())) == ours


def test_solve_takes_a_number_or_a_file_and_shows_each_board(run):
    level = dropper.levels()[20]
    status, out, _ = run("solve", 21)
    assert (status, out) == run("solve", "mine", mine=dumps(level))[:2]
    assert out.startswith(f"{level.name}: solved in {level.par} drop")
    assert out.count(". drop (") == level.par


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
