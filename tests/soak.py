"""Check the laws over three million steered steps, in every variant and with generated decks and levels."""

import argparse
import itertools
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from hypothesis import strategies as st

from bubblegames import dumps, testing
from bubblegames._core.rng import Stream
from bubblegames.testing._check import raise_broken, smallest
from bubblegames.testing._coverage import Tally
from bubblegames.testing._draws import drawn_from, draws
from bubblegames.testing._explorer import Effort, Explorer
from bubblegames.testing._inspector import Depth, Failure, Inspector
from bubblegames.testing._walks import STYLES
from tests.variants import GAMES, OPTIONS, VARIANTS, combinations

FAILURES = Path(__file__).parent.parent / "build" / "soak"
EFFORT = Effort(work=10, close_look=0.015, depth=Depth.ONE_VIEW, ends=Depth.ALL_VIEWS, most=150)
PARTS = ("actions", "events", "refusals", "endings", "options", "cards")
# An added variant gets three shares of the steps, and each game's generated configs get thirty.
JOBS = {
    **{name: (*variant, 1) for name, variant in VARIANTS.items()},
    **{name: (*variant, 3) for name, variant in OPTIONS.items()},
    **{
        f"{game.spec.name}-combination-{i}": (game, config, 1)
        for i, (game, config) in enumerate(combinations())
    },
    **{
        f"{name}-generated-{i}": (game, getattr(testing, f"{name}_configs")(), 3)
        for name, game in GAMES.items()
        for i in range(10)
    },
}


def soak(name, steps, seed):
    """One job's coverage, close looks and CPU time, and its failure in words if it has one."""
    (game, config, _), tally, start = JOBS[name], Tally(), time.process_time()
    rng, starts, drawn, story = Stream(seed, name), st.tuples(drawn_from(config), st.none()), [], ""
    explorer, styles = Explorer(rng.seed(), EFFORT, tally), itertools.cycle(STYLES)
    fresh = draws(starts, rng.seed())
    try:
        try:
            while tally.steps < steps:
                # Drawing a config costs as much as a short game, so each one is played in every style.
                if tally.games % len(STYLES) == 0:
                    drawn.append(next(fresh))
                inspector = Inspector(game, *drawn[-1].value, rng.seed(), (), tally.refusals)
                explorer.play(inspector, next(styles))
        except Failure as failure:
            raise_broken(
                smallest(failure, starts, next(d for d in drawn if d.value[0] is failure.inspector.config))
            )
    except testing.LawBroken as error:
        FAILURES.mkdir(parents=True, exist_ok=True)
        (FAILURES / f"{name}.json").write_text(dumps(error.record))
        story = f"{error}\nThe record is in build/soak/{name}.json."
    return tally.coverage(game), tally.close_looks, time.process_time() - start, story


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3_000_000)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", metavar="TEXT", help="the jobs with this in their names")
    options = parser.parse_args()
    names = [name for name in JOBS if options.only in name]
    shares = sum(JOBS[name][2] for name in names)
    quotas = [-(-options.steps * JOBS[name][2] // shares) for name in names]
    total, known, reached = Counter(), defaultdict(set), defaultdict(set)
    with ProcessPoolExecutor(options.workers) as pool:
        results = pool.map(soak, names, quotas, itertools.repeat(options.seed))
        for name, (coverage, looks, seconds, story) in zip(names, results, strict=True):
            print(f"{name}: {coverage.steps:,} steps in {seconds:.1f} s{story and ', FAILED'}", flush=True)
            print(end=story and f"{story}\n")
            total.update(
                steps=coverage.steps,
                games=coverage.games,
                looks=looks,
                seconds=seconds,
                failed=int(bool(story)),
            )
            # Generated cards share their names, so reaching one says nothing of another.
            for part in PARTS[: -1 if "generated" in name else None]:
                key = f"{JOBS[name][0].spec.name} {part}"
                known[key].update(getattr(coverage, part).missed)
                reached[key].update(getattr(coverage, part).reached)
    for key in known:
        if never := sorted(known[key] - reached[key]):
            print(f"Never reached, of {key}: {', '.join(never)}")
    print(
        f"{total['steps']:,} steps in {total['games']:,} games and their excursions, "
        f"in {total['seconds'] / 60:.1f} CPU minutes.\n"
        "At each, up to a game's 3,000th: laws 1 and 4, and law 6's replay of the events for one viewer.\n"
        f"At the {total['looks']:,} most unusual: all eight laws and the hooks.\n"
        f"{total['failed']} of {len(names)} jobs broke a law."
    )
    return int(total["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
