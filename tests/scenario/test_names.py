"""Names as people paste them, and arguments as programs pass them."""

import types

import attrs
import numpy as np
import pytest

from bubblegames import InvalidInput, Tick, dumps, fly, king
from bubblegames.scenario import Do, Expect, Scenario, ScenarioFailure, load_scenario


def shop(*ingredients):
    orders = [king.Order(f"Tea {number}", 20, ingredients[:1]) for number in range(7)]
    config = king.Config(deck=king.Deck(orders, [king.Ingredient(name, 1) for name in ingredients]))
    return config, king.Setup(spots=ingredients)


@pytest.mark.parametrize(
    "pasted", ["Baker’s Half–Milk", "\ufeffbaker's\u00a0half-mi\u00adlk\u200b", "BAKER'S  HALF—MILK #1"]
)
def test_a_name_matches_however_it_was_pasted(pasted):
    config, setup = shop("Ice", "Baker's Half-Milk")
    card = pasted.removesuffix(" #1")
    held = {"seats": {"0": {"hands": {"0": card}}}}
    expect = Expect(viewer=0, events=[{"spot": pasted, "card": card}], view=held)
    scenario = Scenario(king, config, Do(king.Pick, player=0, spot=pasted, expect=expect), setup=setup)
    assert scenario.run().inputs == (king.Pick(0, 1),)


def test_of_two_cards_that_look_alike_an_exact_match_wins():
    config, setup = shop("Milk", "Milk\u200b")
    not_plain = Expect(without=[{"card": "Milk"}, {"spot": "Milk"}])
    pick = Do(king.Pick, player=0, spot="Milk\u200b", expect=not_plain)
    assert Scenario(king, config, pick, setup=setup).run().inputs == (king.Pick(0, 1),)


def test_a_number_after_a_name_must_be_that_cards():
    config, setup = shop("Milk", "Ice")
    with pytest.raises(ScenarioFailure, match='unknown card "Milk #1"'):
        Scenario(king, config, Do(king.Pick, player=0, spot="Milk #1"), setup=setup).run()


def test_a_file_names_a_users_own_game_and_an_exact_name_wins():
    first, second = (
        types.SimpleNamespace(**vars(fly) | {"spec": attrs.evolve(fly.spec, name=name)})
        for name in ("Fly Feast", "fly_feast")
    )
    saved = dumps(Scenario(second, fly.Config(), fly.Reveal(0)))
    assert load_scenario(saved, first, second).run().game is second
    assert load_scenario('game = "fly-feast"', first, second).game is first
    with pytest.raises(InvalidInput, match='unknown game "fly_feast"'):
        load_scenario(saved)


def test_numpy_integers_are_numbers():
    def scenario(number):
        pick = Do(king.Pick, player=number(0), spot=number(3), expect=Expect(viewer=number(1)))
        return Scenario(king, king.Config(), pick, Tick(number(5)), seed=number(7))

    assert dumps(scenario(np.int64).run()) == dumps(scenario(int).run())
    assert scenario(np.uint8) == scenario(int)


@pytest.mark.parametrize(
    "call",
    [
        lambda: load_scenario(None),
        lambda: load_scenario("{ game"),
        lambda: load_scenario('game = "fly"', [fly]),
        lambda: Scenario.from_record(None),
        lambda: Scenario(None, fly.Config()),
        lambda: Scenario(fly, king.Config()),
        lambda: Scenario(fly, fly.Config(), None, [fly.Reveal(0)]),
        lambda: Scenario(fly, fly.Config(), seed=1.0),
        lambda: Scenario(fly, fly.Config(), name=None),
        lambda: Scenario(fly, fly.Config(), expect=Expect(events="hurt", view=5)),
        lambda: Do(object()),
        lambda: Do(Tick(1), note=5),
    ],
)
def test_a_wrong_argument_is_invalid_input(call):
    with pytest.raises(InvalidInput):
        call()
