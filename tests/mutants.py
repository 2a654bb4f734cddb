"""Mutation testing of the games' rule modules: `python tests/mutants.py [GAME...]`.

Each game is mutated in a scratch copy and tested by its own folder of tests. Survivors are listed as
diffs in build/mutants/GAME.txt. The run fails if fewer than 95% of a game's mutants are killed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
GAMES = ("king", "fly", "dropper")
TARGET = 0.95
NOT_RULES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["coverage"]["run"]["omit"]
# mutmut's exit codes. A busy machine can make a survivor look endless, so timeouts are also counted apart.
TIMED_OUT = {-24, 24, 36, 152, 255}
KILLED = {1, 3, -9, -11, *TIMED_OUT}
SHOW = """
import sys
from mutmut.mutation.diff_apply import get_diff_for_mutant
for name in sys.stdin.read().split():
    print("#", name)
    print(*(line for line in get_diff_for_mutant(name).splitlines()[2:] if line[0] in "+-"), sep="\\n")
"""


def rule_modules(game):
    files = sorted((ROOT / "bubblegames" / game).glob("*.py"))
    return [file.relative_to(ROOT).as_posix() for file in files if not any(map(file.match, NOT_RULES))]


def mutate(game, patterns, workers, scratch):
    for folder in ("bubblegames", "tests", "examples"):
        skipped = shutil.ignore_patterns("__pycache__", "browser")
        shutil.copytree(ROOT / folder, scratch / folder, ignore=skipped)
    (scratch / "pyproject.toml").write_text(
        (ROOT / "pyproject.toml").read_text()
        + f"""
[tool.mutmut]
source_paths = ["bubblegames"]
only_mutate = {json.dumps(rule_modules(game))}
also_copy = ["examples"]
pytest_add_cli_args_test_selection = ["tests/{game}"]
pytest_add_cli_args = ["-W", "default", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
timeout_multiplier = 3.0
use_git_change_detection = false
"""
    )
    command = [sys.executable, "-m", "mutmut", "run", "--max-children", str(workers), *patterns]
    run = subprocess.run(
        command, cwd=scratch, env=os.environ | {"MUTANTS": "1"}, capture_output=True, text=True, check=False
    )
    if run.returncode:
        sys.exit(run.stdout[-4000:] + run.stderr[-4000:])
    return {
        meta.name.removesuffix(".py.meta"): json.loads(meta.read_text())["exit_code_by_key"]
        for meta in sorted((scratch / "mutants" / "bubblegames" / game).glob("*.meta"))
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--only", nargs="+", default=[], metavar="MODULE", help="such as _rules")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    missed = False
    for game in options.games:
        with tempfile.TemporaryDirectory() as folder:
            patterns = [f"bubblegames.{game}.{module}.*" for module in options.only]
            by_module = mutate(game, patterns, options.workers, Path(folder))
            total, timeouts, survivors = 0, 0, []
            for module, codes in by_module.items():
                if codes and (not options.only or module in options.only):
                    alive = [name for name, code in codes.items() if code not in KILLED]
                    print(f"  {module}: {len(codes) - len(alive)} of {len(codes)}")
                    total += len(codes)
                    timeouts += sum(code in TIMED_OUT for code in codes.values())
                    survivors += alive
            report = ROOT / "build" / "mutants" / f"{game}.txt"
            report.parent.mkdir(parents=True, exist_ok=True)
            with report.open("w") as out:
                names = "\n".join(survivors)
                subprocess.run([sys.executable, "-c", SHOW], cwd=folder, input=names, stdout=out, text=True)
        share = 1 - len(survivors) / total
        print(
            f"{game}: {total - len(survivors)} of {total} killed ({share:.1%}), {timeouts} by timeout",
            flush=True,
        )
        missed |= share < TARGET
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
