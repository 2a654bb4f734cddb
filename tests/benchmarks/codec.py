"""`dumps` and `loads` of views, against the json module on the same data.

The views are from all stages of games between bots, and each is used once a round. A figure is the median
of the rounds' ratios of processor time, so that a slow moment of the machine costs both sides alike.
"""

import json
import statistics
import sys
import time
from functools import partial

from bubblegames import arena, dropper, dumps, fly, king, loads, to_data

TARGETS = {"dumps": 2.5, "loads": 12}
ROUNDS, VIEWS = 31, 100


def views(game):
    config, found = game.Config(), []
    for seed in range(3):
        record = arena.play(game, config, game.bot(config), seed=seed)
        found += [game.view(step.state, 0) for _, step in record.steps()]
    return found[:: len(found) // VIEWS or 1][:VIEWS]


def seconds(function, inputs):
    start = time.process_time()
    for given in inputs:
        function(given)
    return (time.process_time() - start) / len(inputs)


def main():
    missed = False
    for game in (king, fly, dropper):
        values = views(game)
        data, texts = [*map(to_data, values)], [*map(dumps, values)]
        races = {
            "dumps": ((dumps, values), (json.dumps, data)),
            "loads": ((partial(loads, type=game.View), texts), (json.loads, texts)),
        }
        for name, (ours, plain) in races.items():
            rounds = [(seconds(*ours), seconds(*plain)) for _ in range(ROUNDS)]
            ratio = statistics.median(mine / theirs for mine, theirs in rounds)
            micros = statistics.median(mine for mine, _ in rounds) * 1e6
            print(f"{game.spec.name:8}{name} {micros:5.0f} us {ratio:5.1f} x json (target {TARGETS[name]})")
            missed |= ratio > TARGETS[name]
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
