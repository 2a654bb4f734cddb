"""Bubble Dropper's options and bots, measured: `python -m tests.benchmarks.balance_dropper`."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

from bubblegames import arena, dropper
from bubblegames.arena._report import mean_of, rate_of
from tests.dropper.bot import tricks

FIRST_SEED = 1_000_000  # Far from any that the options and bots were tuned on.
TRICKS = {
    "careful greed": tricks.Trick(tricks.careful_greed),
    "tidy greed": tricks.Trick(tricks.tidy_greed),
    "builder": tricks.Trick(tricks.builder),
    "spammer": tricks.Spammer(),
    "level spammer": tricks.Spammer(level=True),
}
GAMES = {
    "Standard, printed": dropper.Config(players=2),
    "Standard, recommended": dropper.recommended(players=2),
    "Standard for 3, printed": dropper.Config(players=3),
    "Standard for 3, recommended": dropper.recommended(players=3),
    "Standard for 4, printed": dropper.Config(players=4),
    "Standard for 4, recommended": dropper.recommended(players=4),
    "Versus, printed": dropper.Config(mode="versus"),
    "Versus, recommended": dropper.recommended(mode="versus"),
}
EQUAL, SPAM = (1_000, 1_000), (150, 1_500)
# The game, who plays whom at what pace, how often, and the target for the first one's wins.
# The rival has all the other seats. A row has more games the nearer it is to its target.
GAUNTLET = [
    ("Standard, recommended", "normal", "easy", EQUAL, 400, "at least 75%"),
    ("Standard, recommended", "hard", "normal", EQUAL, 200, "at least 60%"),
    ("Standard, recommended", "builder", "hard", EQUAL, 100, "at most 35%"),
    ("Standard, recommended", "careful greed", "hard", EQUAL, 60, "at most 35%"),
    ("Standard for 3, recommended", "normal", "easy", EQUAL, 120, "over 33%"),
    ("Standard for 3, recommended", "hard", "normal", EQUAL, 300, "over 33%"),
    ("Standard for 4, recommended", "normal", "easy", EQUAL, 120, "over 25%"),
    ("Standard for 4, recommended", "hard", "normal", EQUAL, 600, "over 25%"),
    ("Standard, printed", "normal", "easy", EQUAL, 200, ""),
    ("Standard, printed", "hard", "normal", EQUAL, 60, ""),
    ("Standard, printed", "builder", "hard", EQUAL, 60, ""),
    ("Standard for 3, printed", "normal", "easy", EQUAL, 120, ""),
    ("Standard for 3, printed", "hard", "normal", EQUAL, 60, ""),
    ("Standard for 4, printed", "normal", "easy", EQUAL, 120, ""),
    ("Standard for 4, printed", "hard", "normal", EQUAL, 200, ""),
    ("Versus, printed", "hard", "normal", EQUAL, 200, "at least 65%"),
    ("Versus, printed", "normal", "easy", EQUAL, 60, "at least 75%"),
    ("Versus, printed", "spammer", "hard", EQUAL, 20, "at most 55%"),
    ("Versus, printed", "spammer", "hard", (150, 150), 20, "at most 55%"),
    ("Versus, printed", "level spammer", "hard", EQUAL, 20, "at most 55%"),
    ("Versus, printed", "tidy greed", "hard", EQUAL, 20, "at most 55%"),
    ("Versus, recommended", "hard", "normal", EQUAL, 100, "at least 65%"),
    ("Versus, recommended", "normal", "easy", EQUAL, 40, "at least 75%"),
    ("Versus, recommended", "spammer", "normal", SPAM, 100, "at most 25%"),
    ("Versus, recommended", "level spammer", "normal", SPAM, 200, "at most 25%"),
    ("Versus, recommended", "tidy greed", "hard", EQUAL, 20, "at most 35%"),
]
GAMES_BY_PLAYERS = {2: 600, 3: 600, 4: 600}


def percent(rate):
    return f"{rate.mean:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def gauntlet(games, executor):
    print("| game | player | against | ms a move | games | player wins | target |\n" + "|---" * 7 + "|")
    for name, player, rival, pace, usual, target in GAUNTLET:
        config, won, count = GAMES[name], [], games or usual
        pair = [TRICKS.get(who) or dropper.bot(config, skill=who) for who in (player, rival)]
        for seat in range(config.players):
            seeds = range(FIRST_SEED + seat, FIRST_SEED + count, config.players)
            bots, paces = [[both[other != seat] for other in range(config.players)] for both in (pair, pace)]
            report = arena.simulate(dropper, config, bots, seeds=seeds, pace_ms=paces, executor=executor)
            won += [seat in outcome.winners for outcome in report.outcomes]
        paces = f"{pace[0]:,} and {pace[1]:,}" if config.mode == "versus" else ""
        cells = [name, player, rival, paces, str(count), percent(rate_of(won)), target]
        print(f"| {' | '.join(cells)} |", flush=True)


def drops_of(config, seed):
    """For each drop of a normal bot's game, whether it cascaded and whether it avalanched; and the end."""
    state, bot, drops = dropper.new(config, seed=seed), dropper.bot(config), []
    while state.to_act:
        [player] = state.to_act
        action, _ = bot.act(dropper.view(state, player), dropper.legal_actions(state, player), (), seed=0)
        state, events = dropper.step(state, action)
        if isinstance(action, dropper.Drop):
            cascade = any(isinstance(event, dropper.Popped) and event.wave > 1 for event in events)
            drops.append((cascade, any(isinstance(event, dropper.Avalanched) for event in events)))
    return drops, dropper.outcome(state)


def standard(games, make):
    print("| players | games | drops that cascade | that avalanche | drops a game | wins by seat |")
    print("|---" * 6 + "|")
    for players, usual in GAMES_BY_PLAYERS.items():
        config = make(players=players)
        played = [drops_of(config, FIRST_SEED + seed) for seed in range(games or usual)]
        rates = [percent(rate_of([drop[kind] for drops, _ in played for drop in drops])) for kind in (0, 1)]
        length = mean_of([len(drops) for drops, _ in played])
        seats = ", ".join(
            percent(rate_of([seat in end.winners for _, end in played])) for seat in range(players)
        )
        drops = f"{length.mean:.0f} ({length.low:.0f} to {length.high:.0f})"
        print(f"| {players} | {len(played):,} | {' | '.join(rates)} | {drops} | {seats} |", flush=True)


def mirrors(games):
    for name in ("Versus, printed", "Versus, recommended"):
        for skill in ("normal", "hard"):
            bot = dropper.bot(GAMES[name], skill=skill)
            report = arena.simulate(dropper, GAMES[name], bot, seeds=range(FIRST_SEED, FIRST_SEED + games))
            ties = percent(rate_of([len(outcome.winners) > 1 for outcome in report.outcomes]))
            print(f"{name}: two {skill} bots tie in {ties} of {games} games", flush=True)


def thinking_time(games):
    for name, config in GAMES.items():
        began, hard = time.process_time(), dropper.bot(config, skill="hard")
        moves = sum(arena.simulate(dropper, config, hard, seeds=games).lengths)
        print(f"{name}: a hard move takes {(time.process_time() - began) / moves * 1000:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, help="games for each figure, in place of the manual's")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    print(f"From seed {FIRST_SEED:,}, with 95% intervals. A shared win counts as a win.\n")
    with ProcessPoolExecutor(options.workers) if options.workers > 1 else nullcontext() as executor:
        gauntlet(options.seeds, executor)
    print()
    for make in (dropper.recommended, dropper.Config):
        print(f"Standard, {make.__name__}")
        standard(options.seeds, make)
        print()
    mirrors(options.seeds or 50)
    thinking_time(5)


if __name__ == "__main__":
    main()
