"""How many seeded faults a default `check_laws` finds, and what a default run costs on a sound game."""

import argparse
import sys
import time
from unittest import mock

from bubblegames import dropper, fly, king, testing
from tests.benchmarks.seeded_faults import HELD_OUT, TUNED

LEAST_SHARE = 0.9


def seconds_to_failure(game, config, invariants, seed):
    """The CPU time of a run, without shrinking, and whether it failed."""
    start = time.process_time()
    try:
        with mock.patch("bubblegames.testing._check.smallest", lambda failure, *_: failure):
            testing.check_laws(game, config, invariants=invariants, seed=seed)
    except testing.LawBroken:
        return time.process_time() - start, True
    return time.process_time() - start, False


def count_found(title, faults, seeds):
    found = 0
    for fault in faults:
        game, invariants = fault.seeded()
        runs = [seconds_to_failure(game, fault.config, invariants, seed) for seed in seeds]
        found += sum(failed for _, failed in runs)
        cells = (f"{seconds:5.1f} s" if failed else " missed" for seconds, failed in runs)
        print(f"  {fault.name:<80}", *cells, flush=True)
    print(f"{title}: found in {found} of {len(faults) * len(seeds)} runs")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    seeds = parser.parse_args().seeds
    for game in (king, fly, dropper):
        for name, config in (("no config", None), ("one config", game.Config(players=2))):
            seconds, failed = zip(
                *(seconds_to_failure(game, config, [], seed) for seed in seeds), strict=True
            )
            assert not any(failed)
            print(f"{game.spec.name}, {name}: at most {max(seconds):.1f} CPU seconds a run", flush=True)
    found = count_found("Tuned on", TUNED, seeds) + count_found("Held out", HELD_OUT, seeds)
    return int(found < LEAST_SHARE * len(TUNED + HELD_OUT) * len(seeds))


if __name__ == "__main__":
    sys.exit(main())
