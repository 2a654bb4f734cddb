"""Train an agent for Bubble King with MaskablePPO, on one CPU thread, and compare it with random play.

pip install ".[rl]" sb3-contrib
python examples/train.py
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

import torch
from gymnasium import Env
from gymnasium.wrappers import FilterObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from bubblegames import bots, king, rl

TEST_GAMES = 1000
# A card pays, or costs, within a few actions of being picked.
DISCOUNT = 0.9


def make_env() -> Env[Any, Any]:
    env = rl.gym_env(king, king.recommended(), opponents=bots.Random(), reward="score", memory=False)
    # MaskablePPO asks the environment for the mask, so the network need not read it too.
    return FilterObservation(env, ["observation"])


def train(steps: int) -> MaskablePPO:
    envs = VecNormalize(make_vec_env(make_env, n_envs=32), norm_obs=False, gamma=DISCOUNT)
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=DISCOUNT,
        seed=TEST_GAMES,  # The test has the seeds below this one.
    )
    model.learn(steps)
    return model


def measure(env: Env[Any, Any], choose: Callable[[Any, Any], Any]) -> str:
    """How well it goes when `choose` turns an observation and a mask into an action."""
    wins, dollars = [], []
    for seed in range(TEST_GAMES):
        observation, info = env.reset(seed=seed)
        while "outcome" not in info:
            mask = env.get_wrapper_attr("action_masks")()
            observation, _reward, _terminated, _truncated, info = env.step(choose(observation, mask))
        wins.append(100 * (info["outcome"].winners == (0,)))
        dollars.append(info["outcome"].scores[0])
    return f"wins {estimate(wins)} percent of games, and makes {estimate(dollars)} dollars"


def estimate(values: Sequence[int]) -> str:
    """The mean and its 95% interval."""
    return f"{statistics.mean(values):.1f} ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=300_000)
    steps = parser.parse_args().steps
    torch.set_num_threads(1)
    start = time.process_time()
    model = train(steps)
    print(f"Trained for {steps:,} steps in {time.process_time() - start:.0f} CPU seconds.")
    env = make_env()
    env.action_space.seed(0)
    print("Random play", measure(env, lambda _seen, mask: env.action_space.sample(mask.astype("int8"))))
    print("The agent", measure(env, lambda seen, mask: model.predict(seen, action_masks=mask)[0]))


if __name__ == "__main__":
    main()
