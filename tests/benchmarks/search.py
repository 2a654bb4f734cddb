"""How well `bots.Search` plays, against random play and against each game's own bot."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from bubblegames import arena, bots, dropper, fly, king

CONTESTS = {
    "King, two players": (king, king.Config()),
    "Dropper, standard, two players": (dropper, dropper.Config(players=2)),
    "Dropper, Versus, `tide=3`": (dropper, dropper.Config(mode="versus", tide=3)),
}


def row(name, company, report):
    rate, scores = report.win_rates[0], " and ".join(f"{score.mean:,.1f}" for score in report.scores)
    print(
        f"| {name} | {company} | {rate.mean:.0%} ({rate.low:.0%} to {rate.high:.0%}) | {scores} |", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--iterations", type=int, default=100)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    print(f"{options.iterations} iterations, {options.seeds} seeds a row\n")
    print("| game | the other seat | `Search` wins (95% interval) | mean scores |\n|---|---|---|---|")
    with ProcessPoolExecutor(options.workers) as pool:
        for name, (game, config) in (
            CONTESTS | {"Fly, two frogs, who win together": (fly, fly.Config())}
        ).items():
            search = bots.Search(game, config, iterations=options.iterations)
            others = {"random": bots.Random(), "the game's bot": game.bot(config)}
            for company, other in (others | ({"`Search`": search} if game is fly else {})).items():
                row(
                    name,
                    company,
                    arena.simulate(game, config, [search, other], seeds=options.seeds, executor=pool),
                )


if __name__ == "__main__":
    main()
