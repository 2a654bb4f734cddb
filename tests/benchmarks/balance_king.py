"""How strong Bubble King's bot is, and how fair the seats are: `python -m tests.benchmarks.balance_king`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial

import attrs

from bubblegames import arena, bots, king

TABLES = {
    **{f"{players} players": {"players": players} for players in range(2, 7)},
    "2 players, Picky Customers": {"picky": True},
    "2 teams": {"players": 4, "teams": True},
    "3 teams, Picky Customers": {"players": 6, "teams": True, "picky": True},
}


def percent(rate):
    return f"{rate.mean:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def dollars(score):
    return f"{score.mean:.0f} ({score.low:.0f} to {score.high:.0f})"


def outright(report):
    """The first seat's win rate with ties counted as losses."""
    outcomes = [attrs.evolve(one, winners=()) if len(one.winners) > 1 else one for one in report.outcomes]
    return attrs.evolve(report, outcomes=outcomes).win_rates[0]


def strength(simulate):
    config = king.Config()
    yield "| the bot against | wins outright | its dollars | the other's dollars |\n|---|---|---|---|"
    for name, other in {
        "random play": bots.Random(),
        "a bot with `forget=0.25`": king.bot(config, forget=0.25),
        "a bot with `forget=1`": king.bot(config, forget=1),
    }.items():
        report = simulate(config, [king.bot(config), other])
        yield f"| {name} | {percent(outright(report))} | {' | '.join(map(dollars, report.scores))} |"


def fairness(simulate):
    yield "| equal bots | share | the seat that wins least | the seat that wins most | actions a game |"
    yield "|---|---|---|---|---|"
    for name, options in TABLES.items():
        config = king.Config(**options)
        report = simulate(config, king.bot(config))
        share = (2 if config.teams else 1) / config.players
        least, *_, most = sorted(report.win_rates, key=lambda rate: rate.mean)
        yield f"| {name} | {share:.1%} | {percent(least)} | {percent(most)} | {report.length.mean:.0f} |"


def solo(simulate):
    config = king.Config(players=1)
    yield "| solo, an action every 3 seconds | dollars |\n|---|---|"
    for forget in (0, 1):
        report = simulate(config, king.bot(config, forget=forget), pace_ms=3000)
        yield f"| `forget={forget}` | {dollars(report.scores[0])} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1_000, help="games for each figure")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    print(f"{options.seeds:,} games a row, with 95% intervals. Among equal bots a tie is a win for each.")
    with ProcessPoolExecutor(options.workers) if options.workers > 1 else nullcontext() as executor:
        simulate = partial(arena.simulate, king, seeds=options.seeds, executor=executor)
        for table in (strength, fairness, solo):
            print()
            for line in table(simulate):
                print(line, flush=True)


if __name__ == "__main__":
    main()
