"""`bubblegames play`, typed at as a person would."""

import os
import re
import subprocess
import sys

import pytest

from bubblegames import dropper, dumps_toml, fly, loads
from bubblegames.__main__ import main
from bubblegames._core.rng import Stream

WIN = "drop 3"  # It wins each of the campaign's first two levels.


@pytest.fixture
def play(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(arguments, *lines, then=None):
        lines, shown = list(lines), []

        def typed(prompt):
            shown.append(capsys.readouterr().out + prompt)
            assert len(shown) < 2_000
            if not lines and not then:
                raise EOFError
            return lines.pop(0) if lines else then("".join(shown[-10:]))

        monkeypatch.setattr("builtins.input", typed)
        status, (out, err) = main(["play", *arguments.split()]), capsys.readouterr()
        return status, "".join(shown) + out, err

    return play


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "levels").mkdir()
    for name, level in zip(("9.toml", "10.toml"), dropper.levels(), strict=False):
        (tmp_path / "levels" / name).write_text(dumps_toml(level))
    return tmp_path / "levels"


@pytest.mark.parametrize(
    "game", ["king", "fly", "dropper", "versus", "--game bubble_bluff", "fly --game house_rules.rest"]
)
def test_a_person_who_mistypes_is_told_why_and_plays_to_the_end(play, game):
    dice, typos = Stream(0, game), ["", "dance", "drop 99", "undo", "\x1b[2J", "resign me"]

    def typed(shown):
        menu = shown.rpartition("You can:\n  ")[2].partition("> ")[0]
        return typos.pop() if typos else dice.pick(re.split(r"\n  | \| | \.\.\. ", menu.strip())).upper()

    status, out, err = play(f"{game} --seed 5 --skill easy", then=typed)
    assert (status, err) == (0, "")
    assert 'cannot "dance" now; try "' in out
    assert out.splitlines()[-1].startswith("Game over")
    assert "\x1b" not in out


def test_the_menu_cuts_a_long_run_short_and_help_gives_it_whole(play):
    menu, _, rest = play("king", "help")[1].rpartition("Type a command")
    assert "\n  pick 0 ... pick 104\n" in menu
    assert "pick 57" not in menu
    assert "| pick 57 |" in rest


def test_in_real_time_the_clock_runs_for_a_move_or_a_wait_and_not_for_a_typo(play):
    out = play("versus", "dance", "wait", "drop 0")[1]
    assert re.findall(r"Versus, ([\d.]+) s", out) == ["0.0", "1.5", "3.0"]


def test_resigning_ends_the_game(play):
    assert play("dropper", " Resign.")[1].endswith("Player 0 resigns.\nGame over: Player 1 wins.\n")


def test_undo_takes_back_a_move(play):
    assert re.findall(r"(\d) turns? left", play("1", "drop 6", "undo")[1]) == ["3", "2", "3"]


def test_a_deck_of_one_s_own_is_played_and_its_names_cannot_steer_the_terminal(play, tmp_path):
    (tmp_path / "cards.csv").write_text(fly.standard_deck().to_csv().replace("Gloop the", "Gl\x1b[2Jop the"))
    status, out, _ = play("cards.csv --players 3", "reveal")
    assert (status, "op the Mudling" in out, "Frog 2" in out, "\x1b" in out) == (0, True, True, False)


def test_a_folder_is_played_in_order_and_a_lost_level_again(play, folder):
    out = play("levels", "resign", "", WIN, "", WIN)[1]
    assert re.findall(r"Level (\d) of 2", out) == ["1", "1", "2"]
    assert out.index("First Pop") < out.index(dropper.levels()[1].name) < out.index("Every level is won")
    assert sorted(os.listdir(folder)) == ["10.toml", "9.toml"]


@pytest.mark.parametrize("levels", ["levels", "campaign", "levels --game house_rules.bank_shot"])
def test_a_win_is_on_disk_before_the_next_question(play, folder, levels):
    def killed(_shown):
        progress = loads((folder / "won.json").read_bytes(), dropper.Progress)
        assert [win.level for win in progress.wins] == ["First Pop"]
        return "quit"

    assert play(f"{levels} --progress levels/won.json", WIN, then=killed)[0] == 0
    assert re.findall(r"Level (\d) of", play(f"{levels} --progress levels/won.json")[1]) == ["2"]


def test_a_write_that_fails_keeps_the_progress_so_far(play, folder, monkeypatch):
    play("levels --progress won.json", WIN)
    before = (folder.parent / "won.json").read_text()

    def full(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert (
        play("levels --progress won.json", WIN)[2] == "won.json: cannot be written: No space left on device\n"
    )
    assert (folder.parent / "won.json").read_text() == before
    assert not list(folder.parent.glob("*.new"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a game"),
        ("fly --players 9", "players: must be a whole number from 2 to 4"),
        ("king --game house_rules.rest", "is not based on"),
        ("steps.toml", "a scenario with nothing but a config"),
        ("empty", "must hold levels"),
        ("twins", 'two levels are called "First Pop"'),
        ("levels --progress steps.toml", "steps.toml: this is not valid JSON"),
        ("levels --progress nowhere/won.json", "cannot be written"),
    ],
)
def test_what_cannot_be_played_is_refused_before_the_deal(play, folder, tmp_path, arguments, message):
    (tmp_path / "steps.toml").write_text(steps := 'game = "fly"\nsteps = [{ do = "reveal", player = 0 }]')
    for name in ("empty", "twins"):
        (tmp_path / name).mkdir()
    for name in ("a.toml", "b.toml"):
        (tmp_path / "twins" / name).write_text((folder / "9.toml").read_text())
    status, out, err = play(arguments)
    assert (status, out, message in err) == (1, "", True)
    assert (tmp_path / "steps.toml").read_text() == steps


def test_a_scenario_gives_any_other_config_and_a_pipe_s_end_is_no_error(tmp_path):
    (tmp_path / "short.toml").write_text('game = "fly"\nconfig.timer = 3')
    command = [sys.executable, "-m", "bubblegames", "play", tmp_path / "short.toml"]
    done = subprocess.run(command, input="rev\n", capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert "timer 3/3" in done.stdout
    assert "Frog 0 reveals " in done.stdout
