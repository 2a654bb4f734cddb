"""How well `bots.Search` plays, against random play and against each game's own bot."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from bubblegames import arena, bots, dropper, fly, king

CONTESTS = {
    "King, two players": (king, king.Config()),
    "Dropper, standard, two players": (dropper, dropper.Config(players=2)),
    "Dropper, Versus, `tide=3`": (dropper, dropper.Config(mode="versus", tide=3)),
}


def percent(rate, sign=""):
    return f"{rate.mean:{sign}.0%} ({rate.low:{sign}.0%} to {rate.high:{sign}.0%})"


def random_playouts(pool):
    print("Random playouts, 100 iterations, 30 seeds a row\n")
    print("| game | `Search` beats random play | `Search` beats the game's bot |\n|---|---|---|")
    for name, (game, config) in CONTESTS.items():
        search = bots.Search(game, config, iterations=100)
        reports = [
            arena.simulate(game, config, [search, other], seeds=30, executor=pool)
            for other in (bots.Random(), "normal")
        ]
        print(f"| {name} | {' | '.join(percent(report.win_rates[0]) for report in reports)} |", flush=True)


def bot_playouts(pool):
    config = fly.Config()
    frogs = {"bot": "normal", "search": bots.Search(fly, config, iterations=32, playout="normal")}
    comparison = arena.compare(fly, config, frogs, seeds=range(5_000, 5_200), executor=pool)
    bot, search = (each.report.win_rates[0] for each in comparison.differences)
    print(f"\nFly, two frogs, 32 iterations, 200 seeds: the bot wins {percent(bot)}, and `Search` playing")
    print(f"out with it {percent(search)}, which is {percent(comparison['search'].win_rates[0], '+')}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["random", "bot"], help="only this kind of playout")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) as pool:
        if options.only != "bot":
            random_playouts(pool)
        if options.only != "random":
            bot_playouts(pool)


if __name__ == "__main__":
    main()
