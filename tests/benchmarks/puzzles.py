"""Hints, ratings and levels made to order, in figures: `python -m tests.benchmarks.puzzles`.

The seeds begin at 2,000, above all that the tools were tuned on.
"""

import argparse
import functools
import itertools
import random
import statistics
import time

from bubblegames import InvalidInput, dropper
from bubblegames.dropper import count_solutions, find_win, generate, rate
from bubblegames.dropper._generator import bot_wins
from tests.dropper.solver.puzzles import choices, cost, is_won, play, played_badly, random_level, start

FIRST_SEED = 2_000
SLIPS = 0.15
GAMES = 40
MADE = "| par | `unique` | `difficulty` | levels found | median | at most | the normal bot wins |"


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def timed(work, *arguments, **keywords):
    began = time.process_time()
    return work(*arguments, **keywords), time.process_time() - began


def spread(seconds):
    return f"median {statistics.median(seconds):.2f} s, at most {max(seconds):.1f} s"


def wins(state):
    return is_won(play(state, find_win(state).actions)[0])


def hints(scale):
    won, seconds = zip(*[timed(wins, start(random_level(seed))) for seed in seeds(40 * scale)], strict=True)
    print(f"find_win, random levels: {sum(won)} of {len(won)}, {spread(seconds)}")
    met = {played_badly(level, seed) for level in dropper.levels() for seed in seeds(3 * scale)}
    proofs = {state: dropper.solve(state, max_nodes=200_000).status for state in met if dropper.to_act(state)}
    won = [wins(state) for state, status in proofs.items() if status == "solved"]
    undecided = sum(status == "unknown" for status in proofs.values())
    print(f"find_win, winnable after bad play: {sum(won)} of {len(won)}; {undecided} more were undecided")
    shortest = sum(cost(find_win(start(level)).actions)[0] == level.par for level in dropper.levels())
    print(f"find_win, the campaign: {shortest} of 40 at par")


def slipping_losses(level):
    """The share of games that the normal bot loses if some of its moves are random."""
    rng, first, lost = random.Random(level.name), start(level), 0
    bot = dropper.bot(first.config)

    @functools.cache
    def choice(state):
        return bot.act(dropper.view(state, 0), dropper.legal_actions(state, 0), (), seed=0)[0]

    for _ in range(GAMES):
        state = first
        while dropper.to_act(state):
            action = rng.choice(choices(state)) if rng.random() < SLIPS else choice(state)
            state = dropper.step(state, action).state
        lost += not is_won(state)
    return lost / GAMES


def rank_correlation(*columns):
    """Spearman's, where ties share their mean rank."""
    ranks = [
        [sorted(column).index(value) + column.count(value) / 2 for value in column] for column in columns
    ]
    return statistics.correlation(*ranks)


def prediction(scale):
    generated = [generate(seed=seed, par=par) for par in range(1, 7) for seed in seeds(10 * scale)]
    for name, levels in (("the campaign", dropper.levels()), ("generated levels", generated)):
        losses = [slipping_losses(level) for level in levels]
        by_rating = rank_correlation([rate(level, max_nodes=0).difficulty for level in levels], losses)
        by_par = rank_correlation([level.par for level in levels], losses)
        print(f"Rank correlation on {name} ({len(levels)}): difficulty {by_rating:.2f}, par {by_par:.2f}")


def ratings(_scale):
    for number, level in enumerate(dropper.levels(), 1):
        rating = rate(level)
        print(f"| {number} | {level.name} | {rating.par} | {rating.solutions} | {rating.difficulty:.3f} |")


def attempt(**order):
    try:
        return generate(**order)
    except InvalidInput:
        return None


def made(count, par, unique, difficulty):
    """A row of the manual's table, with each goal in turn."""
    goals, order = list(dropper.Goal), {"par": par, "unique": unique, "difficulty": difficulty}
    runs = [timed(attempt, seed=seed, goal=goals[seed % len(goals)], **order) for seed in seeds(count)]
    levels, seconds = [level for level, _ in runs if level], [seconds for _, seconds in runs]
    assert par > 4 or not unique or all(count_solutions(start(level)) == 1 for level in levels)
    print(
        f"| {par} | {'yes' if unique else 'no'} | {'any' if difficulty is None else difficulty} "
        f"| {len(levels)} of {count} | {statistics.median(seconds):.1f} s | {max(seconds):.1f} s "
        f"| {sum(map(bot_wins, levels))} |",
        flush=True,
    )


def short(scale):
    print(MADE)
    for unique, difficulty in itertools.product((False, True), (None, 0, 0.25, 0.5, 0.75, 1)):
        made(12 * scale, 4, unique, difficulty)


def long(scale):
    print(MADE)
    for unique, difficulty in itertools.product((False, True), (None, 1)):
        made(12 * scale, 8, unique, difficulty)


def main():
    parts = {part.__name__: part for part in (hints, prediction, ratings, short, long)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts), help="what to measure")
    parser.add_argument("--scale", type=int, default=1, help="how many times as many seeds")
    options = parser.parse_args()
    for name in options.only:
        parts[name](options.scale)


if __name__ == "__main__":
    main()
