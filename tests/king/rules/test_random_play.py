"""Whole random games of every variant, checked at each step."""

from functools import reduce

import pytest

from bubblegames import Tick, dumps, king, loads
from tests.king.tables import config, random_steps, seen

VARIANTS = {
    "plain": {"orders": 8},
    "solo": {"orders": 7, "players": 1, "master": True, "min_ingredients": 1},
    "timed": {"players": 3, "time_limit_ms": 500, "min_ingredients": 2},
    "picky": {"orders": 7, "picky": True, "min_ingredients": 3, "orders_to_close": 9},
    "everything": {"players": 4, "teams": True, "picky": True, "master": True, "orders_to_close": 3},
}


def every_action(player):
    hands, ids = range(2), range(18)
    return [
        *(king.Pick(player, spot) for spot in range(13)),
        *(kind(player, hand) for kind in (king.PutBack, king.Serve) for hand in hands),
        *(king.Place(player, hand, order) for hand in hands for order in ids),
        *(king.Send(player, hand, to) for hand in hands for to in range(4)),
        *(king.Complete(player, order, take) for order in ids for take in (None, *ids)),
        king.Finish(player),
    ]


@pytest.fixture(params=[(name, seed) for name in VARIANTS for seed in (1, 2)], ids=str)
def steps(request):
    name, seed = request.param
    return list(random_steps(config(**VARIANTS[name]), seed))


def test_the_legal_list_is_what_check_accepts(steps):
    tries = [every_action(player) for player in range(steps[0][0].config.players)]
    for state, _, _ in steps[::3]:
        accepted = [{action for action in own if king.check(state, action) is None} for own in tries]
        assert [set(king.legal_actions(state, player)) for player in range(len(tries))] == accepted
        assert king.to_act(state) == tuple(player for player, actions in enumerate(accepted) if actions)


def test_the_events_lead_from_each_view_to_the_next(steps):
    for before, _, (after, told) in steps:
        for viewer in (0, None):
            assert reduce(king.advance, king.redact(told, viewer), seen(before, viewer)) == seen(
                after, viewer
            )
    assert king.outcome(after) == seen(after).outcome is not None


def test_every_state_is_valid_and_can_be_resampled_for_every_viewer(steps):
    for number, (_, _, (state, _)) in enumerate(steps):
        king.validate(state)
        viewer = [*range(state.config.players), None][number % (state.config.players + 1)]
        assert seen(king.resample(state.config, seen(state, viewer), seed=number), viewer) == seen(
            state, viewer
        )


def test_a_save_at_any_step_plays_on_the_same(steps):
    for before, action, step in steps:
        assert king.step(loads(dumps(before), king.State), loads(dumps(action), king.Action | Tick)) == step
        assert loads(dumps(step.events), tuple[king.Event, ...]) == step.events
    assert loads(dumps(seen(step.state, 0)), king.View) == seen(step.state, 0)
