"""The fixed action space and the numeric view."""

import random

import attrs
import pytest

from bubblegames import fly
from bubblegames.fly import Choose, Damage, Item, Use
from tests.fly.options import OPTIONS
from tests.fly.pond import DECK, deal, deck_with, holding
from tests.refusals import problems

CONFIGS = {"standard": fly.Config(players=4), **OPTIONS}


@pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)
def test_every_legal_action_is_listed_and_every_view_has_numbers_of_its_own(config):
    spaces = [fly.all_actions(config, frog) for frog in range(config.players)]
    assert {len(set(space)) for space in spaces} == {len(spaces[0])}
    dice, bot, seen = random.Random(0), fly.bot(config), {}
    for seed in range(3):
        state = fly.new(config, seed=seed)
        while True:
            view, legal = fly.view(state, 0), fly.legal_actions(state, state.current)
            assert set(legal) <= set(spaces[state.current])
            numbers = fly.encode(config, view, 0)
            assert -1 <= min(numbers) <= max(numbers) <= 1
            assert seen.setdefault(numbers.tobytes(), legal) == legal
            if not legal:
                break
            action = dice.choice(legal) if dice.random() < 0.2 else bot.act(view, legal, (), seed=0)[0]
            state = fly.step(state, action).state
    assert len({len(numbers) for numbers in seen}) == 1


def test_targets_go_round_the_table_from_the_seat():
    actions = fly.all_actions(OPTIONS["fly-expansion"], 2)
    assert [action.target for action in actions if type(action) is Choose] == [2, 0, 1]
    uses = [action for action in fly.all_actions(fly.Config(), 1) if type(action) is Use]
    assert uses[:3] == [Use(1, 0), Use(1, 0, 1), Use(1, 0, 0)]


def test_a_hit_through_armour_is_listed():
    state = holding(deck=deck_with(pondster=[fly.Would("hit", [fly.Less(2)])]), damage=20)
    assert fly.Hit(0, 11) in set(fly.legal_actions(state, 0)) <= set(fly.all_actions(state.config, 0))


def test_the_numbers_are_relative_to_the_seat():
    first = deal(items=[["Sling"], ["Rock"]], hit_points=[3, 8])
    second = deal(items=[["Rock"], ["Sling"]], hit_points=[8, 3], current=1)
    mine, theirs = (fly.encode(first.config, fly.view(first, seat), seat) for seat in (0, 1))
    assert fly.encode(first.config, fly.view(second, 1), 1) == mine != theirs


def test_too_many_actions_and_another_games_view_are_refused():
    dear = [*DECK.items, Item("Gold", "deep", [Damage(1)], cost=1000, copies=100)]
    assert (
        "limit is 100,000" in problems(fly.all_actions, fly.Config(deck=attrs.evolve(DECK, items=dear)), 0)[0]
    )
    view = fly.view(deal(), 0)
    for config, given in ((fly.Config(), view), (fly.Config(deck=DECK), attrs.evolve(view, team=None))):
        assert problems(fly.encode, config, given, 0) == ["view: no game of this config has such a view"]
