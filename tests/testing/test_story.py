"""A failure can be read, and becomes a scenario."""

import types

import pytest
from hypothesis import strategies as st

from bubblegames import Step, dumps, fly, king, testing
from bubblegames.scenario import Scenario, load_scenario


def failure(game, config, *invariants, **options):
    with pytest.raises(testing.LawBroken) as caught:
        testing.check_laws(game, config, invariants=invariants, **options)
    return caught.value


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_a_short_failure_is_told_from_the_deal_with_cards_by_name():
    def nothing_is_placed(before, action, step):
        return not isinstance(action, king.Place)

    error = failure(king, king.Config(), nothing_is_placed)
    (pick, place), before = error.record.inputs, error.record.undo().state
    view = king.view(before, place.player)
    assert view.seats[pick.player].hands[0].card in king.spec.command(view, place)
    assert in_order(
        str(error),
        "The invariant nothing_is_placed is broken",
        f"1. Player {pick.player}: pick",
        "The table before input 2:",
        f"2. Player {place.player}: {king.spec.command(view, place)}",
        "The table after it:",
    )
    tables = (king.text(king.view(state, place.player)) for state in (before, error.record.state))
    assert all(line in str(error) for table in tables for line in table.splitlines())


def test_a_long_failure_leads_with_its_last_position_and_becomes_a_scenario():
    error = failure(fly, fly.Config(timer=4), lambda state: state.timer > 0)
    count = len(error.record)
    assert in_order(str(error), f"The table before input {count}:", "breaks it:", "The moves that led there:")
    # A turn needs only a reveal and an end, and one pass through the 15 events and 9 attacks is enough.
    assert count < 30
    assert load_scenario(dumps(Scenario.from_record(error.record))).run() == error.record


def test_a_step_that_crashes_is_told_and_becomes_a_scenario_that_crashes():
    def step(state, action):
        return Step(*fly.step(state, action)[: 1 if isinstance(action, fly.Draw) else 2])

    error = failure(types.SimpleNamespace(**vars(fly) | {"step": step}), fly.Config())
    assert "2. Frog 0: draw" in str(error)
    assert isinstance(error.__cause__, TypeError)
    scenario = Scenario.from_record(error.record)
    with pytest.raises(TypeError):
        scenario.run()


def test_a_generated_config_is_shrunk_too():
    configs = st.integers(1, 20).map(lambda timer: fly.Config(timer=timer))
    assert failure(fly, configs, lambda state: state.timer < 5).record.config.timer == 5
