"""The package as a user gets it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bubblegames

ROOT = Path(__file__).parent.parent
USERS_PROGRAM = """
from bubblegames import Tick, arena, bots, dropper, fly, king, loads
from bubblegames.record import DropperRecord, new_record
from bubblegames.scenario import Do, Scenario
from bubblegames.table import new_table

state = king.new(king.Config(), seed=1, setup=king.Setup(display=["Bubble Tea"]))
king.step(state, loads("{}", king.Action))
king.step(state, fly.Reveal(0))  # wrong
record: DropperRecord = new_record(dropper, dropper.Config(mode="versus"), seed=1)
record.play(dropper.Drop(0, 3), Tick(5), dropper.Swap(0))
record.play(king.Finish(0))  # wrong
king.view(record.state, 0)  # wrong
config = fly.Config()
arena.play(fly, config, [fly.bot(config), bots.Search(fly, config), bots.Random()], seed=1).state.timer
arena.play(fly, config, king.bot(king.Config()), seed=1)  # wrong
new_table(fly, config, seed=1, bots={1: "easy"}).wait(5).update(0).view.timer
new_table(fly, config, seed=1).submit(0, king.Finish(0))  # wrong
Scenario(fly, config, fly.Reveal(0), Do(fly.Draw, player=0)).run().state.timer
dropper.recommended(mode="versus", handicaps=[1, 2]).rows
dropper.recommended(picky=True)  # wrong
king.recommended(picky="yes")  # wrong
fly.recommended(playrs=3)  # wrong
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **{"check": True} | options).stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-build-isolation", "--no-index")


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    clone, site = tmp_path / "clone", tmp_path / "site"
    shutil.copytree(ROOT / "bubblegames", clone / "bubblegames", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    if request.param == "wheel":
        pip("wheel", clone, "--wheel-dir", tmp_path)
        [requirement] = tmp_path.glob("*-py3-none-any.whl")
    else:
        for command in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m all"):
            run("git", *command.split(), cwd=clone)
        requirement = f"git+{clone.as_uri()}"
    pip("install", requirement, "--target", site)
    (tmp_path / "project").mkdir()
    return {"cwd": tmp_path / "project", "env": os.environ | {"PYTHONPATH": str(site)}}


def test_an_installed_copy_plays_the_demo_and_mypy_tells_the_games_apart(installed):
    where = run(sys.executable, "-c", "import bubblegames; print(bubblegames.__file__)", **installed)
    assert where.startswith(installed["env"]["PYTHONPATH"])
    assert run(sys.executable, "-m", "bubblegames", "demo", **installed).count("Won by") == 3
    assert "solved" in run(sys.executable, "-m", "bubblegames", "solve", "1", **installed)
    script = Path(installed["env"]["PYTHONPATH"], "bin", "bubblegames")
    assert run(script, "--version", **installed) == f"{bubblegames.__version__}\n"
    (installed["cwd"] / "mine.py").write_text(USERS_PROGRAM)
    report = run(sys.executable, "-m", "mypy", "--strict", "mine.py", check=False, **installed)
    rejected = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert rejected == {
        n for n, line in enumerate(USERS_PROGRAM.splitlines(), 1) if line.endswith("# wrong")
    }, report


@pytest.mark.parametrize("game", ["king", "fly", "dropper"])
def test_importing_a_game_loads_no_parser_and_no_other_game(game):
    loaded = set(run(sys.executable, "-c", f"import sys, bubblegames.{game}; print(*sys.modules)").split())
    others = {f"bubblegames.{name}" for name in ("king", "fly", "dropper") if name != game}
    assert loaded.isdisjoint({"cattrs", "tomllib", "hypothesis", *others})


def test_without_its_extra_the_kit_says_what_to_install():
    program = "import sys; sys.modules['hypothesis'] = None; import bubblegames.testing"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert 'pip install ".[testing]"' in ran.stderr.splitlines()[-1]
