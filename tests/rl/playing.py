"""Short ways to play an environment by the game's own actions."""

import random

from tests.variants import OPTIONS, VARIANTS

EVERY_VARIANT = VARIANTS | OPTIONS


def seat_of(agent):
    return int(agent.removeprefix("player_"))


def random_number(observation, rng):
    return rng.choice(observation["action_mask"].nonzero()[0].tolist())


def moves(env, seed=0):
    """Random play from a reset. It yields the agent and its observation before each action."""
    env.reset(seed=seed)
    rng = random.Random(seed)
    while not any(env.terminations.values()) and not any(env.truncations.values()):
        observation = env.observe(env.agent_selection)
        yield env.agent_selection, observation
        env.step(random_number(observation, rng))


def returns(env, game, config, choose, seed=0):
    """Each agent's total reward in the usual loop, and the last info. `choose` takes a state and a seat."""
    env.reset(seed=seed)
    totals = dict.fromkeys(env.agents, 0)
    listed = {agent: game.spec.all_actions(config, seat_of(agent)) for agent in env.agents}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        totals[agent] += reward
        over = terminated or truncated
        env.step(None if over else listed[agent].index(choose(env.game_state, seat_of(agent))))
    return list(totals.values()), info


def at_random(game, seed=0):
    rng = random.Random(seed)
    return lambda state, seat: rng.choice(game.legal_actions(state, seat))
