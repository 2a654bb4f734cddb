"""How Bubble Dropper's bot does against random play: `python -m tests.benchmarks.balance_dropper`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

from bubblegames import arena, bots, dropper

VERSUS = dropper.Config(mode="versus", tide=3)
TABLES = [
    ("Versus, `tide=3`", VERSUS, ("bot", "random")),
    ("Versus, `tide=3`", VERSUS, ("random", "bot")),
    ("Versus, `tide=3`", VERSUS, ("random", "random")),
    ("Standard", dropper.Config(players=2), ("bot", "random")),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1_000, help="games for each figure")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    print(f"{options.seeds:,} games a row, from seed 0, with 95% intervals. A shared win counts for both.\n")
    print("| game | seats 0 and 1 | seat 0 wins | seat 1 wins | scores | actions a game |")
    print("|---|---|---|---|---|---|")
    with ProcessPoolExecutor(options.workers) if options.workers > 1 else nullcontext() as executor:
        for name, config, seats in TABLES:
            players = [dropper.bot(config) if seat == "bot" else bots.Random() for seat in seats]
            report = arena.simulate(dropper, config, players, seeds=options.seeds, executor=executor)
            wins = [f"{rate.mean:.1%} ({rate.low:.1%} to {rate.high:.1%})" for rate in report.win_rates]
            scores = ", ".join(
                f"{score.mean:,.0f} ± {score.high - score.mean:,.0f}" for score in report.scores
            )
            cells = [name, ", ".join(seats), *wins, scores, f"{report.length.mean:.0f}"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
