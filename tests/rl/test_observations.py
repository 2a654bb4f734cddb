"""What an agent is shown, and what it is not."""

from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from bubblegames import house, king, rl
from tests.king.tables import TO_GO, config, cup, table
from tests.rl.playing import EVERY_VARIANT, moves, seat_of

every_variant = pytest.mark.parametrize(("game", "config"), EVERY_VARIANT.values(), ids=EVERY_VARIANT)
ICE, MILK, TEA, PLUM, CRITIC = range(5)
SPOTS = 10


def changed(game, **members):
    return SimpleNamespace(**{name: getattr(game, name) for name in dir(game)} | members)


@every_variant
def test_an_observation_is_the_view_and_the_legal_actions_whatever_the_secrets_are(game, config):
    env = rl.env(game, config, memory=False)
    for turn, (mover, _) in enumerate(islice(moves(env), 0, 60, 7)):
        for agent in env.agents:
            seat, observation = seat_of(agent), env.observe(agent)
            other = game.resample(config, game.view(env.game_state, seat), seed=turn)
            assert observation["observation"].tolist() == list(
                game.spec.encode(config, game.view(other, seat), seat)
            )
            listed = game.spec.all_actions(config, seat)
            masked = {listed[number] for number in observation["action_mask"].nonzero()[0]}
            assert masked == set(game.legal_actions(other, seat) if agent == mover else ())


@every_variant
def test_a_deal_that_looks_the_same_to_a_seat_gives_it_the_same_observation(game, config):
    def resampled(config, *, seed):
        return game.resample(config, game.view(game.new(config, seed=seed), 0), seed=1)

    envs = rl.env(game, config), rl.env(changed(game, new=resampled), config)
    for env in envs:
        env.reset(seed=3)
    assert data_equivalence(*(env.observe("player_0") for env in envs), exact=True)


class Bar:
    """Bubble King from a known position, played by the game's own actions."""

    def __init__(self, game=king, options=None, **setup):
        self.game, self.config = game, options or config()
        setup = king.Setup(**{"orders": [["Iced Tea", "To Go"], ["Milk Tea", "Double Ice"]], **setup})
        dealt = changed(game, new=lambda config, seed: game.new(config, seed=seed, setup=setup))
        self.env = rl.env(dealt, self.config, reward="score")
        self.env.reset(seed=0)
        self.rewards = []

    def play(self, *actions):
        """Until it is time for an action, seats idle: they pick the last card, and put it back."""
        for action in actions:
            while True:
                seat = seat_of(self.env.agent_selection)
                view = self.game.view(self.env.game_state, seat)
                holds = view.seats[seat].hands[0]
                if seat == action.player and not (holds and type(action) is king.Pick):
                    break
                self._step(king.PutBack(seat, 0) if holds else king.Pick(seat, view.spots[-1]))
            self._step(action)
        return self

    def _step(self, action):
        self.env.step(king.all_actions(self.config, action.player).index(action))
        assert not any(self.env.terminations.values())
        self.rewards.append(list(self.env.rewards.values()))

    def seen(self, seat):
        return self.env.observe(f"player_{seat}")

    def memory(self, seat):
        """What follows the view's numbers, by row and column. The last spot, the idlers', is left out."""
        start = len(self.game.spec.encode(self.config, self.game.view(self.env.game_state, seat), seat))
        extra = 3 * self.config.picky
        rows = self.seen(seat)["observation"][start:].reshape(-1, 4 + extra)
        return {at: rows[at] for at in zip(*rows.nonzero(), strict=True) if at[0] != SPOTS + extra - 1}


@pytest.mark.parametrize("game", [king, house.variant(king, "king_as_it_is")], ids=["king", "variant"])
def test_only_the_seat_that_looked_remembers_a_card_and_only_for_that_game(game):
    bar = Bar(game, spots=["Ice", "Milk"]).play(king.Pick(0, 1), king.PutBack(0, 0))
    assert (bar.memory(0), bar.memory(1)) == ({(1, MILK): 1}, {})
    bar.env.reset()
    assert bar.memory(0) == {}


def test_a_card_is_remembered_until_it_is_used():
    bar = Bar(spots=["Tea"]).play(king.Pick(1, 0), king.PutBack(1, 0), king.Pick(0, 0))
    assert bar.memory(1) == {(0, TEA): 1}
    bar.play(king.Place(0, 0, 0))
    assert (bar.memory(0), bar.memory(1)) == ({}, {})


def test_a_customer_is_remembered_until_it_is_sent():
    bar = Bar(options=config(picky=True), spots=["Critic", *["Ice"] * 4, "Student", "Twin"]).play(
        king.Pick(0, 0)
    )
    assert bar.memory(0) == {(0, CRITIC): 1}
    assert bar.play(king.Send(0, 0, 1)).memory(0) == {}


def test_a_delivery_shows_the_cards_that_the_seat_had_seen():
    bar = Bar(spots=["Ice", "Ice"]).play(king.Pick(1, 0), king.PutBack(1, 0))
    for spot in (0, 1):
        bar.play(king.Pick(0, spot), king.Place(0, 0, TO_GO))
    assert (bar.memory(0), bar.memory(1)) == ({(SPOTS, ICE): 0.75}, {(SPOTS, ICE): 0.5})


def test_a_delivery_is_betrayed_by_no_reward_and_by_no_rivals_observation():
    rest = ["Ice"] * 3 + ["Milk"] * 3 + ["Tea"] * 2
    right, wrong = (Bar(spots=[*cards, *rest]) for cards in (["Ice", "Plum"], ["Plum", "Ice"]))
    for action in (king.Pick(0, 0), king.Place(0, 0, TO_GO), king.Complete(0, TO_GO)):
        assert data_equivalence(right.play(action).seen(1), wrong.play(action).seen(1), exact=True)
    assert right.memory(0) != wrong.memory(0)
    assert not np.any([right.rewards, wrong.rewards])


def test_a_face_up_card_is_rewarded_at_once():
    bar = Bar(spots=["Ice", "Plum"])
    for spot, dollars in ((0, 5), (1, -5)):
        assert bar.play(king.Pick(0, spot), king.Place(0, 0, 0)).rewards[-1] == [dollars, 0]


def test_swapping_the_seats_swaps_the_observations():
    def observed(order, agent):
        state = table(orders=[[cup("Iced Tea", "Tea"), "To Go"], ["Milk Tea", "Double Ice"]][::order])
        env = rl.env(changed(king, new=lambda config, seed: state), config())
        env.reset()
        return env.observe(agent)["observation"].tolist()

    assert observed(1, "player_0") == observed(-1, "player_1") != observed(1, "player_1")


def test_writing_to_an_observation_spoils_no_other():
    env = rl.env(king, king.Config())
    env.reset(seed=0)
    before = {key: numbers.copy() for key, numbers in env.last()[0].items()}
    for numbers in env.last()[0].values():
        numbers.fill(1)
    assert data_equivalence(env.last()[0], before, exact=True)
