"""The fixed action space and the numeric observation."""

import random

import attrs
import pytest

from bubblegames import Tick, dropper
from bubblegames.dropper import Config, Drop, Nudge, Swap, all_actions, encode, view
from tests.dropper.options import OPTIONS
from tests.dropper.tables import game, play
from tests.refusals import problems
from tests.variants import VARIANTS

CONFIGS = {name: config for name, (kind, config) in VARIANTS.items() if kind is dropper} | OPTIONS


def test_all_actions_are_every_aim_a_swap_and_a_nudge_if_there_are_nudges():
    aims = [Drop(1, column, slope) for column in range(3) for slope in range(-4, 5)]
    assert all_actions(Config(players=2, width=3, nudges=True), 1) == (*aims, Swap(1), Nudge(1))
    assert all_actions(Config(players=2, width=3), 1) == (*aims, Swap(1))


def test_a_small_game_in_numbers():
    config = Config(players=2, width=3, height=2)
    state = game("F!.=", "PI", height=2, players=2, setup={"scores": [10_000, 0], "charges": [0, 3]})
    fire, support, nothing = [1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0] * 6
    planes = [*fire, *nothing * 6, *support, *fire]
    cannon = [0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0]
    bag, gauges = [1, 19 / 20, 1, 1, 1, 9 / 20], [1, 1, 0, 0, 0, 0, 0, 0, 0]
    me, rival = [0, 0, 1], [1, 0.5, 0]
    assert list(encode(config, view(state, 1), 1)) == pytest.approx(
        [*planes, *cannon, *bag, *gauges, *me, *rival, 0]
    )


def test_the_numbers_are_relative_to_the_seat():
    start = game(mode="versus", players=3, reload_ms=100)
    seats = [
        encode(
            start.config,
            view(play(start, Drop(seat, 1), Drop(seat, 2), Nudge((seat + 1) % 3))[0], seat),
            seat,
        )
        for seat in range(3)
    ]
    assert seats[0] == seats[1] == seats[2] != encode(start.config, view(start, 0), 0)


@pytest.mark.parametrize("name", CONFIGS)
def test_the_spaces_depend_on_the_config_alone(name):
    config, dice = CONFIGS[name], random.Random(2)
    state = dropper.new(config, seed=2)
    length = len(encode(config, view(state, 0), 0))
    while state.to_act:
        player = dice.choice(state.to_act)
        legal = dropper.legal_actions(state, player)
        assert set(legal) <= set(all_actions(config, player))
        state = dropper.step(state, dice.choice([dice.choice(legal), Tick(900)])).state
        numbers = encode(config, view(state, player), player)
        assert (numbers.typecode, len(numbers)) == ("f", length)
        assert -1 <= min(numbers) <= max(numbers) <= 1


def test_a_view_of_another_config_is_refused():
    seen = view(game(), 0)
    assert problems(encode, Config(height=9), seen, 0) == [
        "view: its boards must fit the config's size, which is 7 by 9"
    ]
    for config, other in ((Config(players=2), seen), (Config(), attrs.evolve(seen, charges=(9,)))):
        assert problems(encode, config, other, 0) == ["view: no game of this config has such a view"]
