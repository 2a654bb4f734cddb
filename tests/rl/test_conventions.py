"""The two libraries' own checks and conventions, and bad input."""

import copy
import pickle
import subprocess
import sys
import warnings
from functools import partial
from itertools import islice
from types import SimpleNamespace

import attrs
import bubble_bluff
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.utils.env_logger import EnvLogger

from bubblegames import bots, dropper, fly, king, rl
from tests.refusals import outside, problems
from tests.rl.playing import EVERY_VARIANT, moves

# PettingZoo's test module imports one of its own games in a way that it has deprecated.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from pettingzoo.test import api_test, seed_test

every_variant = pytest.mark.parametrize(("game", "config"), EVERY_VARIANT.values(), ids=EVERY_VARIANT)
both = pytest.mark.parametrize("make", [rl.env, rl.gym_env])
PUT_BACK = king.all_actions(king.Config(), 0).index(king.PutBack(0, 0))


@every_variant
def test_pettingzoos_checks_pass(game, config):
    env = rl.env(game, config, max_actions=150)
    for seed, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seed)
    api_test(env)
    seed_test(partial(rl.env, game, config, reward="score"), num_cycles=20)


@every_variant
def test_gymnasiums_check_passes(game, config):
    env = rl.gym_env(game, config)
    env.action_space.seed(0)
    check_env(env)


@pytest.mark.parametrize(
    "config", [king.Config(), king.Config(players=6, teams=True, picky=True)], ids=["base", "teams"]
)
def test_spaces_are_known_before_a_deal_and_alike_for_all_seats(config):
    env, single = rl.env(king, config), rl.gym_env(king, config)
    for agent in env.possible_agents:
        assert env.action_space(agent) == single.action_space
        assert env.observation_space(agent) == single.observation_space
    assert single.action_space.n == len(king.all_actions(config, 0))


def test_the_action_space_samples_as_gymnasiums_own_does():
    ours, theirs = (
        rl.gym_env(dropper, dropper.Config(nudges=True)).action_space,
        gymnasium.spaces.Discrete(65),
    )
    masks = [(np.arange(65) % gap == 1).astype(np.int8) for gap in range(1, 70)]
    for space in (ours, theirs):
        space.seed(5)
        for wrong in (masks[3] * 2, masks[3][1:], masks[3].astype(bool), masks[3].tolist()):
            with pytest.raises(AssertionError):
                space.sample(wrong)
    assert ours == theirs
    assert data_equivalence(*([space.sample(mask) for mask in (None, *masks)] for space in (ours, theirs)))


@both
def test_a_seed_deals_that_game_and_fixes_the_games_that_follow(make):
    def deals(seed):
        env = make(fly, fly.Config())
        return [(env.reset(seed=each), env.game_state)[1] for each in (seed, None, None)]

    assert deals(7) == deals(np.int64(7))
    assert deals(7)[0] == fly.new(fly.Config(), seed=7)
    assert len({*deals(7), *deals(8), *deals(None), *deals(None)}) == 12


def test_an_illegal_action_ends_the_game_as_in_pettingzoos_classic_games():
    env = rl.env(king, king.Config(players=3))
    env.reset(seed=0)
    offender = env.agent_selection
    EnvLogger.flush()
    env.step(PUT_BACK)
    assert "Illegal move" in EnvLogger.mqueue[0]
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        assert (reward, terminated, truncated) == (-(agent == offender), True, True)
        assert (info["refusal"].rule, observation["action_mask"].any()) == ("K4", False)
        env.step(None)
    env.step(None)
    assert "Should reset() first" in EnvLogger.mqueue[-1]


def test_an_illegal_action_terminates_a_gymnasium_episode():
    env = rl.gym_env(king, king.Config())
    env.reset(seed=0)
    _, reward, terminated, truncated, info = env.step(PUT_BACK)
    assert (reward, terminated, truncated, info["refusal"].rule) == (-1, True, False, "K4")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@both
@pytest.mark.parametrize("action", [-1, 65, 1.0, None, True, "0"])
def test_what_is_outside_the_action_space_is_refused_and_play_goes_on(make, action):
    env = make(dropper, dropper.Config(nudges=True))
    env.reset(seed=0)
    before = env.game_state
    assert problems(env.step, action)[0].startswith("action: must be a whole number from 0 to 64")
    assert env.game_state is before
    env.step(np.array(4))
    assert env.game_state == dropper.step(before, dropper.Drop(0, 0, 0)).state


def test_a_long_game_is_truncated_without_a_reward():
    env = rl.env(fly, fly.Config(), max_actions=5)
    assert len(list(moves(env))) == 5
    assert env.last()[1:] == (0, False, True, {})
    single = rl.gym_env(dropper, dropper.Config(players=2), max_actions=4)
    single.reset(seed=0)
    assert [single.step(4)[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]


def test_a_game_that_ends_with_the_last_action_allowed_is_not_truncated():
    length = len(list(moves(rl.env(dropper, dropper.Config()))))
    env = rl.env(dropper, dropper.Config(), max_actions=length)
    list(moves(env))
    assert env.last()[2:4] == (True, False)


def test_playing_before_a_reset_is_refused():
    env, single = rl.env(fly, fly.Config()), rl.gym_env(fly, fly.Config())
    for call in (env.agent_iter, env.render, partial(env.step, 0), partial(env.observe, "player_0")):
        with pytest.raises(AssertionError, match=r"reset\(\)"):
            call()
    for call in (single.action_masks, single.render, partial(single.step, 0)):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()


@both
def test_rendering_shows_what_a_spectator_sees(make, capsys):
    def rendered(mode):
        env = make(king, king.Config(players=1), render_mode=mode)
        env.reset(seed=0)
        env.step(0)
        return env.render(), king.view(env.game_state, None)

    (text, view), (picture, _) = rendered("ansi"), rendered("svg")
    assert (text, picture, capsys.readouterr().out) == (king.text(view), king.svg(view), "")
    assert rendered("human")[0] is None
    assert capsys.readouterr().out.endswith(f"{text}\n{text}\n")
    with pytest.warns(UserWarning, match="render_mode"):
        assert rendered(None)[0] is None


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("variant", ["king-picky", "house-rest"])
def test_a_copy_plays_on_as_the_original_does(copied, variant):
    game, config = EVERY_VARIANT[variant]
    env, single = rl.env(game, config), rl.gym_env(game, config)
    list(islice(moves(env), 5))
    single.reset(seed=0)
    other, other_single = copied(env), copied(single)
    for _ in range(5):
        seen = env.last()
        assert data_equivalence(seen, other.last())
        for each in (env, other):
            each.step(seen[0]["action_mask"].argmax())
        action = single.action_masks().argmax()
        assert data_equivalence(single.step(action), other_single.step(action))


def test_gymnasium_makes_a_vector_of_them_from_the_spec():
    envs = gymnasium.make_vec(rl.gym_env(dropper, dropper.Config(height=7)).spec, num_envs=2)
    envs.reset(seed=0)
    infos = [envs.step([4, 4])[-1] for _ in range(30)]
    assert {info["outcome"][0].reason for info in infos if "outcome" in info and info["_outcome"][0]} == {
        "breach"
    }


@pytest.mark.parametrize("entry_point", [rl.gym_env, "bubblegames.rl:gym_env"])
def test_a_registered_environment_is_made_from_a_games_module(entry_point, monkeypatch):
    monkeypatch.setattr(gymnasium.envs.registration, "registry", {})
    gymnasium.register("Pond-v0", entry_point, kwargs={"game": fly, "config": fly.Config()})
    env = gymnasium.make("Pond-v0", render_mode="ansi_list")
    env.reset(seed=7)
    dealt = fly.new(fly.Config(), seed=7)
    assert env.render() == [fly.text(fly.view(dealt, None))]
    assert gymnasium.make(env.spec).action_space == env.action_space
    assert gymnasium.make_vec("Pond-v0", num_envs=2).reset(seed=0)[0]["action_mask"].shape[0] == 2


def test_only_a_games_module_is_copied():
    assert copy.deepcopy(bubble_bluff) is pickle.loads(pickle.dumps(bubble_bluff)) is bubble_bluff
    with pytest.raises(TypeError, match="cannot pickle 'module'"):
        copy.deepcopy(warnings)


@both
@pytest.mark.parametrize(("mode", "draw"), [("ansi_list", king.text), ("svg_list", king.svg)])
def test_a_list_mode_renders_each_frame_since_the_last_reset_or_render(make, mode, draw):
    env = make(king, king.Config(players=1), render_mode=mode)
    env.reset(seed=1)
    env.reset(seed=0)
    dealt = env.game_state
    env.step(0)
    assert env.render() == [draw(king.view(state, None)) for state in (dealt, env.game_state)]
    assert env.render() == []


def test_a_loop_over_the_agents_that_never_steps_is_an_error():
    env = rl.env(fly, fly.Config())
    env.reset(seed=0)
    with pytest.raises(AssertionError, match=r"need to call step\(\) or reset\(\)"):
        list(env.agent_iter(5))
    assert len([env.reset() for _ in env.agent_iter(3)]) == 3
    assert problems(env.agent_iter, [])[0].startswith("max_iter: must be a whole number")


@pytest.mark.parametrize("agent", [[], {}, None, 0, np.array(["player_0", "player_1"])])
@pytest.mark.parametrize("method", ["observe", "action_space", "observation_space"])
def test_what_is_no_agent_is_refused(method, agent):
    env = rl.env(fly, fly.Config())
    env.reset(seed=0)
    assert problems(getattr(env, method), agent)[0].startswith("agent: unknown agent")


@both
def test_every_fault_of_the_options_is_named(make):
    options = {
        "reward": "scores",
        "memory": "no",
        "pace_ms": 0,
        "max_actions": 1.5,
        "render_mode": "rgb_array",
    }
    found = problems(make, fly, fly.Config(), **options)
    assert [problem.partition(":")[0] for problem in found] == list(options)
    assert found[0] == 'reward: unknown reward "scores"; did you mean "score"?'
    assert found[2] == outside("pace_ms", 1, 3_600_000, 0)
    assert problems(make, "fly", fly.Config())[0].startswith("game: expected a game")
    assert problems(make, fly, king.Config())[0].startswith("config: expected a Config of this game")
    assert problems(make(fly, fly.Config()).reset, seed=-1)[0].startswith("seed: must be")


def test_wrong_opponents_and_agents_are_named():
    make = partial(problems, rl.gym_env, fly, fly.Config(players=3))
    assert make(opponents="hrad")[0].startswith('opponents: unknown skill "hrad"')
    assert make(opponents=["easy"]) == ["opponents: expected one for each of the 2 players, not 1"]
    assert make(opponents=["easy", bots.Random])[0].startswith("opponents[1]: expected a bot")
    assert problems(rl.env(fly, fly.Config()).action_space, 0)[0].startswith("agent: unknown agent")


@both
def test_a_game_without_the_hooks_is_told_what_to_add(make):
    [problem] = problems(make, bubble_bluff, bubble_bluff.spec.config())
    assert "all_actions(config, player)" in problem
    assert "encode(config, view, player)" in problem


def test_a_legal_action_that_is_not_listed_is_reported():
    spec = attrs.evolve(dropper.spec, all_actions=lambda *given: dropper.all_actions(*given)[:-1])
    env = rl.gym_env(SimpleNamespace(**vars(dropper) | {"spec": spec}), dropper.Config(nudges=True))
    assert "is legal, but all_actions does not list it" in problems(env.reset)[0]


def test_without_the_extra_the_games_import_and_rl_says_what_to_install():
    program = (
        "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)\n"
        "from bubblegames import dropper, fly, king; print('games')\n"
        "import bubblegames.rl"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert ran.stdout == "games\n"
    assert 'pip install ".[rl]"' in ran.stderr.splitlines()[-1]
