"""Whole random games, setup included, against the peers.

All take turns in one process over many short rounds. A figure is the median of the rounds' ratios to
python-chess, so that a slow moment of the machine costs everyone alike.
"""

import argparse
import itertools
import platform
import random
import statistics
import time

import chess
import pyspiel
from rlcard.games.uno.game import UnoGame

from bubblegames import dropper, fly, king
from tests.benchmarks.solver import distinct_drops

ROUND_SECONDS = 0.05
choose = random.Random(0).choice
seeds = itertools.count()


def python_chess():
    """To mate, stalemate or 200 plies. It is not charged for looking for a draw."""
    board, moves = chess.Board(), 0
    while moves < 200 and (legal := list(board.legal_moves)):
        board.push(choose(legal))
        moves += 1
    return moves


def rlcard_uno(game=UnoGame()):  # noqa: B008
    game.init_game()
    moves = 0
    while not game.is_over():
        game.step(choose(game.get_legal_actions()))
        moves += 1
    return moves


def open_spiel(game=pyspiel.load_game("connect_four")):  # noqa: B008
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        state = state.child(choose(state.legal_actions()))
        moves += 1
    return moves


def ours(game):
    config = game.Config()

    def play():
        state, moves = game.new(config, seed=next(seeds)), 0
        while players := game.to_act(state):
            state, _events = game.step(state, choose(game.legal_actions(state, choose(players))))
            moves += 1
        return moves

    return play


RUNNERS = {
    "python-chess": (python_chess, None),
    "Bubble King": (ours(king), 2.7),
    "BubbleFly": (ours(fly), 3),
    "Bubble Dropper": (ours(dropper), 1.9),
    "Dropper's solver, distinct drops": (distinct_drops, 3),
    "RLCard's Uno (mutable)": (rlcard_uno, None),
    "OpenSpiel's connect four (C++)": (open_spiel, None),
}


def rate(play):
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < ROUND_SECONDS:
        moves += play()
    return moves / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    rounds = [
        {name: rate(play) for name, (play, _) in RUNNERS.items()} for _ in range(parser.parse_args().rounds)
    ]
    print(f"Python {platform.python_version()}, python-chess {chess.__version__}, {len(rounds)} rounds\n")
    print("| engine | steps a second | times python-chess | middle half of rounds | target |")
    print("|---|---|---|---|---|")
    for name, (_, target) in RUNNERS.items():
        low, median, high = statistics.quantiles(each[name] / each["python-chess"] for each in rounds)
        steps = round(statistics.median(each[name] for each in rounds), -3)
        print(f"| {name} | {steps:,.0f} | {median:.1f} | {low:.1f} to {high:.1f} | {target or ''} |")


if __name__ == "__main__":
    main()
