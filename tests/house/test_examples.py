"""The example rules do what they say, and work with every tool, alone and stacked."""

import pytest
from house_rules import (
    bank_shot,
    first_tip,
    fresh_column,
    lifebuoy,
    lucky_tip,
    one_pass,
    rest,
    slow_start,
    thick_fog,
    trade,
    victory_feast,
)

from bubblegames import Tick, arena, dropper, dumps, fly, house, king, loads, testing
from bubblegames.record import load_record
from bubblegames.scenario import load_scenario
from tests.fly.options import read
from tests.house.options import VARIANTS

LAST_HIT = {"phase": "hit", "damage": 1, "hit_points": [2, 0, 9, 10]}
# A Fire that bounces off the left wall lands on these two.
PAIR = dropper.Board.parse("\n".join(["......."] * 5 + ["FFV...."]))


@pytest.mark.parametrize(("which", "fed"), [(0, (5, 0, 10, 10)), (-1, (2, 0, 9, 10))])
def test_a_feast_feeds_the_frogs_that_have_not_splashed_if_the_game_goes_on(which, fed):
    pondster, game = fly.standard_deck().pondsters[which], victory_feast.game
    setup = fly.Setup(pondster=pondster.name, pondster_damage=pondster.hit_points - 1, **LAST_HIT)
    assert (
        game.step(game.new(fly.Config(players=4), seed=0, setup=setup), fly.Hit(0, 1)).state.hit_points == fed
    )


def test_one_frog_rests_once_instead_of_drawing():
    scenario = """
        game = "fly_rest"
        setup = { phase = "draw", timer = 3, event_deck = ["Still Water"] }
        steps = [
            { do = "rest", player = 1, expect.refusal = "not_offered" },
            { do = "rest", player = 0, expect = { events = ["rest"], view.timer = 4 } },
            { do = "draw", player = 0, expect.refusal = "too_late_to_draw" },
            { do = "end_turn", player = 0 },
            { do = "reveal", player = 1, expect.view.phase = "draw" },
            { do = "rest", player = 1, expect.refusal = "not_offered" },
        ]
    """
    assert house.memory(load_scenario(scenario, rest.game).run().state, rest.OneRest) is True


def test_only_a_bank_shot_that_pops_scores_200_more():
    setup, seen = dropper.Setup(board=PAIR, bubbles=["fire"]), set()
    plain, state = (game.new(dropper.Config(), seed=0, setup=setup) for game in (dropper, bank_shot.game))
    for action in dropper.legal_actions(plain, 0)[:-1]:
        after, events = dropper.step(plain, action)
        banked, popped = events[0].bounces > 0, any(isinstance(event, dropper.Popped) for event in events)
        assert bank_shot.game.step(state, action).state.scores[0] == after.scores[0] + 200 * (
            banked and popped
        )
        seen.add((banked, popped))
    assert len(seen) == 4


def test_nobody_drops_from_the_column_that_they_last_used():
    game = fresh_column.game
    state = game.step(game.new(dropper.Config(players=2), seed=0), dropper.Drop(0, 3)).state
    state = game.step(state, dropper.Drop(1, 3)).state
    assert game.check(state, dropper.Drop(0, 3, 2)).code == "same_column"
    assert {getattr(action, "column", 0) for action in game.legal_actions(state, 0)} == {0, 1, 2, 4, 5, 6}


def complete(game, state, player):
    return game.step(
        state, next(a for a in game.legal_actions(state, player) if isinstance(a, king.Complete))
    )


def test_a_tip_in_the_last_step_decides_the_game_and_the_end_is_told_once_and_last():
    state, events = complete(first_tip.game, first_tip.game.new(king.Config(orders_to_close=1), seed=0), 1)
    assert [event for event in events if isinstance(event, king.GameEnded)] == [events[-1]]
    assert events[-1].outcome == first_tip.game.outcome(state)
    assert (events[-1].outcome.winners, events[-1].outcome.scores) == ((1,), (0, 10))


def test_only_the_first_order_earns_the_tip():
    game = first_tip.game
    state = game.new(king.Config(orders_to_close=2), seed=0)
    for player in (0, 1, 1):
        state = complete(game, state, player).state
    assert game.outcome(state).scores == (10, 0)


def test_no_order_is_completed_in_the_first_20_seconds():
    game = slow_start.game
    early = game.step(game.new(king.Config(), seed=0), Tick(19_999)).state
    action = game.legal_actions(game.step(early, Tick(1)).state, 0)[-1]
    assert (type(action), game.check(early, action).code) == (king.Complete, "too_early")


@pytest.mark.parametrize("name", VARIANTS)
def test_bots_play_a_house_game_that_saves_and_is_drawn(name):
    game, config = VARIANTS[name]
    record = arena.play(game, config, "normal", seed=1)
    assert load_record(game, dumps(record)).replay() == loads(dumps(record.state), game.spec.state)
    assert game.spec.svg(game.view(record.state, 0)).startswith("<svg")


SCENARIOS = {
    thick_fog.game: """
        config.deck = "cards.toml"
        setup = { items = [["Pebble"], ["Pebble"]], event_deck = ["Thick Fog", "Calm"], attack = "Nip" }
        steps = [
            { do = "reveal", player = 0 },
            { do = "use", player = 0, slot = 0, expect.refusal = "fog" },
            { do = "end_turn", player = 0 },
            { do = "reveal", player = 1 },
            { do = "use", player = 1, slot = 0, expect.view.damage = 2 },
        ]
    """,
    lifebuoy.game: """
        config.deck = "cards.toml"
        setup.hit_points = [1]
        setup.items = [[], ["Lifebuoy"]]
        setup.event_deck = ["Calm", "Calm", "Calm"]
        setup.attack = { name = "Nip", depth = "shallow" }
        setup.attack_deck = ["Chomp"]
        steps = [
            { do = "reveal", player = 0, expect = { events = ["rescued"], view.frogs.0.hit_points = 3 } },
            { do = "reveal", player = 1 },
            { do = "end_turn", player = 1 },
            { do = "reveal", player = 0, expect.view.frogs.0.hit_points = 0 },
        ]
    """,
    trade.game: """
        setup = { items = [["Reed Spear"], ["Belly Flop"]], phase = "draw" }
        [[steps]]
        do = "trade"
        player = 0
        slot = 0
        frog = 1
        their_slot = 0
        expect.view.phase = "use"
        expect.view.frogs.0.slots.0.card.name = "Belly Flop"
        expect.view.frogs.1.slots.0.card.name = "Reed Spear"
    """,
    one_pass.game: """
        config.players = 2
        steps = [
            { do = "pass", player = 1, expect.refusal = "not_offered" },
            { do = "pass", player = 0, expect.view.to_act = [1] },
            { do = "pass", player = 1, expect.view.to_act = [0] },
            { do = "pass", player = 0, expect.refusal = "not_offered" },
        ]
    """,
}


@pytest.mark.parametrize("game", SCENARIOS, ids=repr)
def test_a_rule_plays_as_worded_and_keeps_the_laws(game):
    scenario = load_scenario(f'game = "{game.spec.name}"{SCENARIOS[game]}', game, files=read)
    record = scenario.run()
    testing.check_record(record)


def test_a_lucky_tip_is_paid_for_a_six_only():
    game, seen = lucky_tip.game, set()
    for seed in range(24):
        state, events = complete(game, game.new(king.Config(orders_to_close=1), seed=seed), 0)
        [roll] = [event.number for event in events if isinstance(event, house.DieRolled)]
        seen.add((roll, game.outcome(state).scores[0]))
    assert seen == {(1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 10)}
