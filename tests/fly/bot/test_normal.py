"""The bot's sense, one decision at a time. Its win rates are a benchmark."""

import pickle

from bubblegames import fly
from bubblegames.fly import AtDepth, Draw, EndTurn, Equip, Hit, Use
from tests.fly.pond import SWORD, deck_with, holding, play
from tests.refusals import problems


def choice(state):
    bot = pickle.loads(pickle.dumps(fly.bot(state.config)))
    action, _ = bot.act(fly.view(state, 0), fly.legal_actions(state, state.current), (), seed=0)
    return action


def test_the_bot_fills_an_empty_slot_and_keeps_a_good_item():
    state, _ = play(holding("Sword", shop=["Bomb"], team_deck=["Spear", "Twig"]), Draw(0))
    assert choice(state) == Equip(0, 1, 1)


def test_the_bot_heals_the_weakest_frog_that_is_afloat():
    assert choice(holding("Balm", players=4, hit_points=[9, 0, 2, 5], phase="use")) == Use(0, 0, 2)


def test_the_bot_boosts_before_it_strikes():
    assert choice(holding("Sling", "It", deck=deck_with(item=[fly.Boost(2)]), phase="use")) == Use(0, 1)


def test_the_bot_lifts_a_deep_item_before_using_it():
    state = holding(AtDepth("Sling", "deep"), "It", deck=deck_with(item=[fly.Lift()]), phase="use")
    assert choice(state) == Use(0, 1)


def test_the_bot_neither_splashes_itself_nor_empties_the_timer():
    for cost, setup in ((fly.Hurt(2), {"hit_points": [2]}), (fly.Shrink(), {"timer": 1})):
        state = holding("It", deck=deck_with(item=[fly.Damage(99), cost]), phase="use", **setup)
        assert choice(state) == EndTurn(0)


def test_the_bot_shops_early_but_takes_a_win():
    assert choice(holding(phase="hit", damage=3)) == Hit(0, 3, SWORD)
    assert choice(holding(phase="hit", damage=3, pondster="Pike", pondster_damage=4)) == Hit(0, 3)


def test_the_bot_needs_a_choice():
    state = holding()
    assert problems(fly.bot(state.config).act, fly.view(state, 0), (), (), seed=0) == [
        "legal: there is no action to choose from"
    ]
    assert problems(
        fly.bot(state.config).act, fly.view(state, 0), [EndTurn(0), Equip(0, 0, 0)], (), seed=0
    ) == ["legal: these are not the legal actions of this view"]


def test_a_bots_game_replays_without_the_bot():
    state = replay = fly.new(fly.Config(timer=2), seed=3)
    actions = []
    while fly.to_act(state):
        actions.append(choice(state))
        state = fly.step(state, actions[-1]).state
    for action in actions:
        replay = fly.step(replay, action).state
    assert replay == state
