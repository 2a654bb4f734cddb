"""How many seeded faults a default `check_laws` finds, and what a default run costs on a sound game."""

import argparse
import sys
import time

from bubblegames import dropper, fly, king, testing
from tests.benchmarks.seeded_faults import HELD_OUT, TUNED

TARGET = 0.8


def inputs_to_failure(fault, seed):
    """The length of the shrunk failure, or None if the fault was missed."""
    game, invariants = fault.seeded()
    try:
        testing.check_laws(game, fault.config, invariants=invariants, seed=seed)
    except testing.LawBroken as error:
        return len(error.record)
    return None


def share_found(title, faults, seeds):
    found = 0
    for fault in faults:
        lengths = [inputs_to_failure(fault, seed) for seed in seeds]
        found += len(seeds) - lengths.count(None)
        print(f"  {fault.name:<60}", *(f"{'missed' if n is None else n:>7}" for n in lengths), flush=True)
    runs = len(faults) * len(seeds)
    print(f"{title}: found in {found} of {runs} runs ({found / runs:.0%})")
    return found / runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    seeds = parser.parse_args().seeds
    for game in (king, fly, dropper):
        start = time.process_time()
        for seed in seeds:
            testing.check_laws(game, game.Config(players=2), seed=seed)
        print(
            f"{game.spec.name}: {(time.process_time() - start) / len(seeds):.1f} CPU seconds a run",
            flush=True,
        )
    print("Inputs in the shrunk failure, by seed:")
    return int(min(share_found("Tuned on", TUNED, seeds), share_found("Held out", HELD_OUT, seeds)) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
