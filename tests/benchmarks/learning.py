"""PettingZoo's usual loop, with masks and resets, on each game and on PettingZoo's own connect_four_v3.

All take turns in one process over many short rounds. A figure is the median of the rounds' ratios, so that a
slow moment of the machine costs everyone alike. The closing steps of finished agents are timed, not counted.

The loop draws with `action_space.sample(mask)`, which is quicker in our spaces than in Gymnasium's. The last
column leaves that out: there, every environment's action is drawn by the same few lines.
"""

import argparse
import platform
import random
import statistics
import time

import pettingzoo
from pettingzoo.classic.connect_four import connect_four

from bubblegames import dropper, fly, king, rl

ROUND_SECONDS = 0.05
PEER, TARGET = "connect_four_v3", 1.2
fraction = random.Random(0).random


def sampled(env, agent, mask):
    return env.action_space(agent).sample(mask)


def drawn_alike(_env, _agent, mask):
    legal = mask.nonzero()[0]
    return legal[int(fraction() * len(legal))]


def play(env, choose):
    env.reset()
    actions = 0
    for agent in env.agent_iter():
        observation, _reward, terminated, truncated, _info = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            env.step(choose(env, agent, observation["action_mask"]))
            actions += 1
    return actions


def rate(env, choose):
    start, actions = time.process_time(), 0
    while (spent := time.process_time() - start) < ROUND_SECONDS:
        actions += play(env, choose)
    return actions / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    count = parser.parse_args().rounds
    envs = {
        PEER: connect_four.env(),
        "Bubble King": rl.env(king, king.Config()),
        "BubbleFly": rl.env(fly, fly.Config()),
        "Bubble Dropper": rl.env(dropper, dropper.Config()),
        "Bubble Dropper, Versus": rl.env(dropper, dropper.Config(mode="versus")),
    }
    for env in envs.values():
        env.reset(seed=0)
        for seed, agent in enumerate(env.agents):
            env.action_space(agent).seed(seed)
    rounds, alike = (
        [{name: rate(env, choose) for name, env in envs.items()} for _ in range(count)]
        for choose in (sampled, drawn_alike)
    )
    print(f"Python {platform.python_version()}, PettingZoo {pettingzoo.__version__}, {count} rounds\n")
    print(f"| environment | actions a second | times {PEER} | middle half of rounds | target | drawn alike |")
    print("|---|---|---|---|---|---|")
    for name in envs:
        low, median, high = statistics.quantiles(each[name] / each[PEER] for each in rounds)
        actions, target = round(statistics.median(each[name] for each in rounds), -2), TARGET * (name != PEER)
        plain = statistics.median(each[name] / each[PEER] for each in alike)
        ratios = f"{median:.2f} | {low:.2f} to {high:.2f} | {target or ''} | {plain:.2f}"
        print(f"| {name} | {actions:,.0f} | {ratios} |")


if __name__ == "__main__":
    main()
