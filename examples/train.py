"""Train a frog for BubbleFly with MaskablePPO, on one CPU thread, and compare it with random play.

pip install ".[rl]" sb3-contrib
python examples/train.py
"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any

import torch
from gymnasium import Env
from gymnasium.wrappers import FilterObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from bubblegames import fly, rl

TEST_SEEDS = range(500)


def make_env() -> Env[Any, Any]:
    env = rl.gym_env(fly, fly.Config(), opponents="normal", reward="score")
    # MaskablePPO asks the environment for the mask, so the network need not read it too.
    return FilterObservation(env, ["observation"])


def measure(env: Env[Any, Any], choose: Callable[[Any, Any], Any]) -> str:
    """The mean score of a way to choose actions, with its 95% interval."""
    scores = []
    for seed in TEST_SEEDS:
        observation, _info = env.reset(seed=seed)
        score, over = 0.0, False
        while not over:
            action = choose(observation, env.get_wrapper_attr("action_masks")())
            observation, reward, terminated, truncated, _info = env.step(action)
            score, over = score + float(reward), terminated or truncated
        scores.append(score)
    margin = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    return f"{statistics.mean(scores):.2f} ± {margin:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=200_000)
    steps = parser.parse_args().steps
    torch.set_num_threads(1)

    envs = make_vec_env(make_env, n_envs=32, seed=len(TEST_SEEDS))
    model = MaskablePPO("MultiInputPolicy", envs, n_steps=64, batch_size=256, n_epochs=4, learning_rate=1e-3)
    start = time.process_time()
    model.learn(steps)
    print(f"Trained for {steps:,} steps in {time.process_time() - start:.0f} CPU seconds.")

    env = make_env()
    env.action_space.seed(0)
    print(f"Pondsters defeated, in {len(TEST_SEEDS)} games:")
    print("  random ", measure(env, lambda _seen, mask: env.action_space.sample(mask.astype("int8"))))
    print("  trained", measure(env, lambda seen, mask: model.predict(seen, action_masks=mask)[0]))


if __name__ == "__main__":
    main()
