"""Check the laws over a million steps, in every variant and with generated decks and levels."""

import argparse
import itertools
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import hypothesis

from bubblegames import testing
from bubblegames.testing._check import inspect_game, raise_broken, shrunk
from bubblegames.testing._inspector import Inspector, Invariants
from bubblegames.testing._walks import STYLES
from tests.variants import GAMES, VARIANTS, combinations

# Laws 1 and 4 and the fold of law 6 are checked at every step; the costly rest at this share of them.
SHARE = 0.1


def configs_of(name):
    found = [config for game, config in (*VARIANTS.values(), *combinations()) if game is GAMES[name]]

    @hypothesis.settings(max_examples=100, derandomize=True, database=None, deadline=None)
    @hypothesis.given(getattr(testing, f"{name}_configs")())
    def collect(config):
        found.append(config)

    collect()
    return found


def soak(name, steps):
    configs, seed, done = configs_of(name), 0, 0
    while done < steps:
        config = configs[seed % len(configs)]
        style = STYLES[(seed + seed // len(configs)) % len(STYLES)]
        inspector = Inspector(GAMES[name], config, None, seed, Invariants((), ()))
        taken, failure = inspect_game(inspector, style, share=SHARE)
        if failure:
            raise_broken(shrunk(failure))
        seed, done = seed + 1, done + taken
    return f"{name}: {done:,} steps in {seed:,} games of {min(seed, len(configs))} configs"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int)
    options, start = parser.parse_args(), time.monotonic()
    with ProcessPoolExecutor(options.workers) as pool:
        for line in pool.map(soak, GAMES, itertools.repeat(options.steps / len(GAMES))):
            print(line, flush=True)
    print(f"No law broken, in {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    sys.exit(main())
