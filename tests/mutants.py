"""Mutation testing of the games' rule modules: `python -m tests.mutants [GAME...]`.

A mutant meets those of its game's own tests that reach its line. Verdicts are kept in build/mutants/, so a
run resumes where the last one stopped, and tries anew only the functions that have changed. Delete that
folder to start again. Survivors are listed as diffs in build/mutants/GAME.txt.
"""

import argparse
import difflib
import json
import os
import sys
from collections import Counter

import pytest

from tests.mutation.making import ROOT, mutants_of, rule_modules
from tests.mutation.running import KILLED, TIMED_OUT, UNDECIDED, Runner, pytest_arguments

GAMES = ("king", "fly", "dropper")
TARGET = 0.98
DEAD = (KILLED, TIMED_OUT)
RESULTS = ROOT / "build" / "mutants"


def summed_up(game, mutants, verdicts):
    """Print the game's results, list its survivors, and say whether it meets the target."""
    alive = [mutant for mutant in mutants if verdicts[mutant.key] not in DEAD]
    with (RESULTS / f"{game}.txt").open("w") as out:
        for mutant in alive:
            diff = difflib.unified_diff(mutant.path.read_text().split("\n"), mutant.source().split("\n"), n=0)
            changes = [line for line in list(diff)[2:] if line[0] in "+-"]
            print(
                f"# {mutant.key}, line {mutant.span.start_line}: {verdicts[mutant.key]}",
                *changes,
                sep="\n",
                file=out,
            )
    for path, count in Counter(mutant.path for mutant in alive).items():
        print(f"  {path.relative_to(ROOT)}: {count} alive")
    counts, killed = Counter(verdicts[mutant.key] for mutant in mutants), len(mutants) - len(alive)
    print(
        f"{game}: {killed:,} of {len(mutants):,} killed ({killed / len(mutants):.1%}), "
        f"{counts[TIMED_OUT]} of them by timeout; {counts[UNDECIDED]} undecided count as alive"
    )
    return killed >= TARGET * len(mutants)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--only", default="", metavar="TEXT", help="the modules with this in their paths")
    parser.add_argument("--survivors", action="store_true", help="try again those that were not killed")
    parser.add_argument("--patience", type=float, default=2, help="CPU seconds until a mutant is undecided")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    os.chdir(ROOT)
    os.environ["MUTANTS"] = "1"
    RESULTS.mkdir(parents=True, exist_ok=True)
    paths = {
        game: [p for p in rule_modules(game) if options.only in p.relative_to(ROOT).as_posix()]
        for game in options.games
    }
    by_game = {
        game: found for game in paths if (found := [m for path in paths[game] for m in mutants_of(path)])
    }
    with (RESULTS / "verdicts.jsonl").open("a+", buffering=1) as log:
        log.seek(0)
        verdicts = dict(map(json.loads, log))

        def report(mutant, verdict, error):
            verdicts[mutant.key] = verdict
            print(json.dumps([mutant.key, verdict]), file=log)
            print(end=error and f"{mutant.key} could not be tried:\n{error}")

        def is_due(mutant):
            return mutant.key not in verdicts or (options.survivors and verdicts[mutant.key] not in DEAD)

        due = {game: found for game in by_game if (found := list(filter(is_due, by_game[game])))}
        runner = Runner(
            [m for found in due.values() for m in found], report, options.workers, options.patience
        )
        if due and (code := pytest.main(pytest_arguments(due), plugins=[runner])):
            return code
    met = [summed_up(game, mutants, verdicts) for game, mutants in by_game.items()]
    print(f"{sum(os.times()[:4]) / 60:.1f} CPU minutes")
    return int(not met or not all(met))


if __name__ == "__main__":
    sys.exit(main())
