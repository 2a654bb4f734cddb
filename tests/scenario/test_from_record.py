import bubble_bluff as bluff
import pytest

from bubblegames import Tick, arena, bots, dumps_toml, fly, king, to_data
from bubblegames.record import new_record
from bubblegames.scenario import Scenario, ScenarioFailure, load_scenario
from tests.variants import OPTIONS, VARIANTS

PLAYED = VARIANTS | OPTIONS | {"bluff": (bluff, bluff.Config())}


@pytest.mark.parametrize("name", PLAYED)
def test_any_played_game_becomes_a_scenario_that_plays_it_again(name):
    game, config = PLAYED[name]
    record = arena.play(game, config, bots.Random(), seed=2**100)
    assert load_scenario(dumps_toml(Scenario.from_record(record)), game).run() == record


def test_cards_go_by_name_with_a_number_only_where_the_name_would_mean_another():
    setup = king.Setup(orders=[["Bubble Tea"]], spots=["Pearls", "Pearls", "Ice"])
    record = new_record(king, king.Config(), seed=1, setup=setup)
    order = king.view(record.state, 0).shops[0].orders[0].order.id
    record = record.play(king.Pick(0, 1), king.Pick(0, 2), Tick(5), king.Place(0, 1, order))
    scenario = Scenario.from_record(record.play(king.Complete(0, order)), name="Tea")
    assert to_data(scenario)["steps"] == [
        {"do": "pick", "player": 0, "spot": "Pearls #1"},
        {"do": "pick", "player": 0, "spot": "Ice"},
        {"do": "tick", "ms": 5},
        {"do": "place", "player": 0, "hand": "Ice", "order": "Bubble Tea"},
        {"do": "complete", "player": 0, "order": "Bubble Tea"},
    ]
    assert (scenario.name, to_data(scenario)["expect"]) == ("Tea", {"outcome": "none"})


def test_the_scenario_expects_the_records_outcome():
    saved = to_data(Scenario.from_record(arena.play(fly, fly.Config(timer=1), bots.Random(), seed=1)))
    saved["steps"].pop()
    with pytest.raises(ScenarioFailure, match=r'outcome: expected \{ winners = \[\].* but it is "none"'):
        load_scenario(saved).run()


def test_the_scenario_of_a_game_of_one_s_own_has_no_empty_name():
    assert '""' not in dumps_toml(Scenario.from_record(new_record(bluff, bluff.Config(), seed=1)))
