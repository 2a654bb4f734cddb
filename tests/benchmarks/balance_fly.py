"""How hard BubbleFly's built-in deck is: `python -m tests.benchmarks.balance_fly`.

The cards and the bot were tuned on seeds below 1,000, so the default seeds start well above those.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

import attrs

from bubblegames import arena, bots, fly


@attrs.frozen
class KeptFromTheShop:
    """A bot that is never offered a hit on a shop item."""

    bot: object

    def act(self, view, legal, events, /, *, seed):
        allowed = [action for action in legal if not isinstance(action, fly.Hit) or action.shop is None]
        action, bot = self.bot.act(view, allowed, events, seed=seed)
        return action, KeptFromTheShop(bot)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2_000, help="games for each figure")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(f"{len(seeds):,} games a row, from seed {seeds[0]:,}, with 95% intervals.\n")
    print("| frogs | player | wins | Pondsters defeated | actions a game |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(options.workers) if options.workers > 1 else nullcontext() as executor:
        for frogs in (2, 3, 4):
            config = fly.Config(players=frogs)
            players = {
                "the bot": fly.bot(config),
                "the bot, kept from the shop": KeptFromTheShop(fly.bot(config)),
                "random play": bots.Random(),
            }
            for name, player in players.items():
                report = arena.simulate(fly, config, player, seeds=seeds, executor=executor)
                wins, score = report.win_rates[0], report.scores[0]
                print(
                    f"| {frogs} | {name} | {wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%}) "
                    f"| {score.mean:.2f} ({score.low:.2f} to {score.high:.2f}) | {report.length.mean:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
