"""How hard BubbleFly's built-in deck is for each bot: `python -m tests.benchmarks.balance_fly`.

The cards and the bots were tuned on seeds below 100,000, so the default seeds start well above those.
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial

import attrs

from bubblegames import bots, fly


@attrs.frozen
class KeptFromTheShop:
    """A bot that is never offered a hit on a shop item."""

    bot: object

    def act(self, view, legal, events, /, *, seed):
        allowed = [action for action in legal if not isinstance(action, fly.Hit) or action.shop is None]
        action, bot = self.bot.act(view, allowed, events, seed=seed)
        return action, KeptFromTheShop(bot)


PLAYERS = {
    "normal": fly.bot,
    "easy": partial(fly.bot, skill="easy"),
    "hard": partial(fly.bot, skill="hard"),
    "shopless": lambda config: KeptFromTheShop(fly.bot(config)),
    "random": lambda config: bots.Random(),
}


def play(config, bot, seed):
    """Whether the frogs win, the Pondsters that they defeat, and the seconds that a choice takes."""
    state, choices, spent = fly.new(config, seed=seed), 0, 0.0
    while fly.to_act(state):
        action, *others = legal = fly.legal_actions(state, state.current)
        if others:
            view, choices, start = fly.view(state, state.current), choices + 1, time.process_time()
            action, bot = bot.act(view, legal, (), seed=seed * 10_000 + choices)
            spent += time.process_time() - start
        state = fly.step(state, action).state
    return bool(fly.outcome(state).winners), state.pondsters_defeated, spent / choices


def points(values, sign=""):
    """A mean in percentage points, with its 95% interval."""
    half = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{100 * statistics.fmean(values):{sign}.1f} ± {100 * half:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1_000, help="games for each figure")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS), help="besides normal")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(f"{len(seeds):,} games a row, from seed {seeds[0]:,}, with 95% intervals.\n")
    print("| frogs | player | wins, % | beside normal, points | Pondsters defeated | ms a choice |")
    print("|---|---|---|---|---|---|")
    with ProcessPoolExecutor(options.workers) if options.workers > 1 else nullcontext() as executor:
        run = partial(executor.map, chunksize=50) if executor else map
        for frogs in (2, 3, 4):
            config, usual = fly.recommended(players=frogs), None
            for name in dict.fromkeys(["normal", *options.players]):
                games = run(partial(play, config, PLAYERS[name](config)), seeds)
                wins, scores, seconds = zip(*games, strict=True)
                gain = usual and points([won - other for won, other in zip(wins, usual, strict=True)], "+")
                score, ms = statistics.fmean(scores), 1000 * statistics.fmean(seconds)
                print(
                    f"| {frogs} | {name} | {points(wins)} | {gain or ''} | {score:.2f} | {ms:.2f} |",
                    flush=True,
                )
                usual = usual or wins


if __name__ == "__main__":
    main()
