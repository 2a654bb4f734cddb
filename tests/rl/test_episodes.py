"""Rounds, time, rewards and opponents."""

from collections import Counter
from itertools import islice

import attrs
import pytest

from bubblegames import bots, dropper, fly, king, rl
from tests.rl.playing import EVERY_VARIANT, at_random, moves, returns


def test_in_real_time_every_seat_acts_once_and_then_the_pace_passes():
    env = rl.env(dropper, dropper.Config(mode="endless", players=3), pace_ms=250)
    played = [(env.game_state.time_ms, agent) for agent, _ in islice(moves(env), 12)]
    assert sorted(played) == [(ms, agent) for ms in (0, 250, 500, 750) for agent in env.possible_agents]


def test_no_order_of_the_seats_is_favoured():
    env = rl.env(dropper, dropper.Config(mode="endless", players=3))
    orders = Counter()
    for seed in range(150):
        agents = [agent for agent, _ in islice(moves(env, seed), 6)]
        orders.update([tuple(agents[:3]), tuple(agents[3:])])
    # Each of six orders is expected 50 times, give or take 6.5.
    assert len(orders) == 6
    assert all(30 <= count <= 70 for count in orders.values())


def test_a_solo_game_of_king_has_one_action_for_each_pace_on_its_clock():
    config, played = king.Config(players=1, time_limit_ms=20_000), []

    def dither(state, seat):
        played.append(king.PutBack(0, 0) if len(played) % 2 else king.Pick(0, 0))
        return played[-1]

    _, info = returns(rl.env(king, config, pace_ms=2000), king, config, dither)
    assert (len(played), info["outcome"].reason) == (10, "time_up")


@pytest.mark.parametrize(("game", "config"), EVERY_VARIANT.values(), ids=EVERY_VARIANT)
def test_score_rewards_add_up_to_the_final_scores(game, config):
    totals, info = returns(rl.env(game, config, reward="score"), game, config, at_random(game))
    assert totals == list(info["outcome"].scores)


def test_a_team_shares_a_win_and_a_loss_and_a_tie_of_all_is_worth_nothing():
    config = king.Config(players=4, teams=True, orders_to_close=1)
    env, rewards = (
        rl.env(king, config),
        {(0, 1): [1, 1, -1, -1], (2, 3): [-1, -1, 1, 1], (0, 1, 2, 3): [0] * 4},
    )
    played = [returns(env, king, config, at_random(king, seed), seed) for seed in range(15)]
    assert {info["outcome"].winners for _, info in played} == set(rewards)
    assert all(totals == rewards[info["outcome"].winners] for totals, info in played)


@pytest.mark.parametrize(
    ("game", "config"),
    [(king, king.Config(players=1)), (dropper, dropper.Config()), (dropper, dropper.Config(mode="endless"))],
)
def test_someone_who_plays_alone_for_points_is_paid_in_points(game, config):
    totals, info = returns(rl.env(game, config), game, config, at_random(game))
    assert totals == list(info["outcome"].scores)
    assert abs(totals[0]) > 1


def test_a_level_is_won_or_lost():
    config = dropper.Config(mode="campaign", level=dropper.levels()[0])
    totals, info = returns(rl.env(dropper, config), dropper, config, at_random(dropper))
    assert totals == [1 if info["outcome"].winners else -1]


def test_frogs_win_and_lose_together():
    deck = fly.standard_deck()
    weak = attrs.evolve(deck, pondsters=[attrs.evolve(deck.pondsters[0], hit_points=1)])

    def eager(state, seat):
        return fly.bot(state.config).act(fly.view(state, seat), fly.legal_actions(state, seat), (), seed=0)[0]

    for config, choose, reward in ((fly.Config(deck=weak), eager, 1), (fly.Config(), at_random(fly), -1)):
        assert returns(rl.env(fly, config), fly, config, choose)[0] == [reward, reward]


@pytest.mark.parametrize("reward", ["outcome", "score"])
@pytest.mark.parametrize("variant", ["king-teams", "fly-four-frogs", "dropper-versus", "house-first-tip"])
def test_gymnasiums_rewards_add_up_to_the_result_of_seat_0(variant, reward):
    env = rl.gym_env(*EVERY_VARIANT[variant], reward=reward)
    observation, info = env.reset(seed=1)
    env.action_space.seed(0)
    total = 0
    while not info:
        assert env.action_masks().tolist() == observation["action_mask"].tolist()
        observation, earned, terminated, _, info = env.step(
            env.action_space.sample(observation["action_mask"])
        )
        total += earned
    outcome = info["outcome"]
    assert terminated
    tie = variant != "fly-four-frogs" and len(outcome.winners) == len(outcome.scores)
    assert total == (
        outcome.scores[0] if reward == "score" else 0 if tie else 1 if 0 in outcome.winners else -1
    )


class Shouter:
    def act(self, view, legal, events, *, seed):
        return legal[-1], self


def test_a_game_that_bots_end_before_the_first_move_is_reported_by_the_first_step():
    env = rl.gym_env(king, king.Config(orders_to_close=1), opponents=Shouter())
    assert any(not env.reset(seed=seed)[0]["action_mask"].any() for seed in range(10))
    _, reward, terminated, truncated, info = env.step(0)
    assert (reward, terminated, truncated, info["outcome"].winners) == (0, True, False, (0, 1))


def test_each_opponent_hears_every_event_once_redacted_and_begins_each_game_afresh():
    told = []

    @attrs.frozen
    class Listener:
        heard: tuple = ()

        def act(self, view, legal, events, *, seed):
            told.append((view, self.heard + events))
            return bots.Random().act(view, legal, events, seed=seed)[0], Listener(self.heard + events)

    config = king.Config(players=3)
    env = rl.gym_env(king, config, opponents=["easy", Listener()])
    for seed in (0, 1):
        env.reset(seed=seed)
        for _ in range(6):
            env.step(env.action_masks().argmax())
        (view, heard), followed = told[-1], king.view(king.new(config, seed=seed), 2)
        for event in heard:
            followed = king.advance(followed, event)
        assert followed == view
        picks = {(event.player, event.card is None) for event in heard if type(event) is king.Picked}
        assert picks == {(0, True), (1, True), (2, False)}
