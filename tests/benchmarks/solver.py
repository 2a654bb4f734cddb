"""The solver's speed, the campaign and the generator, in figures: `python -m tests.benchmarks.solver`."""

import argparse
import statistics
import time

from bubblegames import dropper
from tests.dropper.solver.puzzles import random_wins, start


def campaign(tries):
    began = time.process_time()
    nodes = [dropper.solve(start(level)).nodes for level in dropper.levels()]
    print(f"All 40 pars: {sum(nodes):,} nodes in {time.process_time() - began:.1f} s, ", end="")
    print(f"at most {max(nodes):,} for one (level {nodes.index(max(nodes)) + 1})")
    wins, name = max((random_wins(level, tries), level.name) for level in dropper.levels()[20:])
    print(f"Random play at the last twenty: at most {wins / tries:.2%} of {tries:,} tries ({name})")


def generator(seeds):
    for par in range(1, 7):
        seconds = []
        for seed in range(seeds):
            began = time.process_time()
            dropper.generate(seed=seed, par=par)
            seconds.append(time.process_time() - began)
        print(f"generate, par {par}: median {statistics.median(seconds):.3f} s, at most {max(seconds):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=5_000, help="random games at each level")
    parser.add_argument("--seeds", type=int, default=50, help="generated levels of each par")
    options = parser.parse_args()
    campaign(options.tries)
    generator(options.seeds)


if __name__ == "__main__":
    main()
