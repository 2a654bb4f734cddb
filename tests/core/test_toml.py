"""`dumps_toml` writes what a person would have typed, and it reads back."""

import random
import tomllib

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bubblegames import InvalidInput, Tick, arena, dropper, dumps_toml, fly, king, loads_toml, testing
from bubblegames.scenario import Do, Expect, Scenario, load_scenario
from tests.core.test_round_trip import PLAIN, generated, holding
from tests.documents import ROOT
from tests.refusals import problems

LEVEL = '''\
name = "Two \\"ways\\" out"
board = """
.....
.....
X!FF..
"""
queue = [
    "fire",
]
goal = "targets"
solution = [
    { type = "drop", player = 0, column = 3 },
]
'''
SCENARIO = """\
format = 2
game = "king"
seed = 7

[config]
players = 1

[[steps]]
do = "tick"
ms = 5

[steps.expect]
without = [
    "game_ended",
]
"""


def test_a_level_and_a_scenario_are_written_with_no_more_than_was_typed():
    assert dumps_toml(loads_toml(LEVEL, dropper.Level)) == LEVEL
    assert dumps_toml(load_scenario(SCENARIO)) == SCENARIO


def test_a_run_of_equal_cards_is_one_card_with_copies():
    deck = attrs.evolve(fly.standard_deck(), events=[fly.PondEvent("Dusk", [fly.Shrink(2)], copies=3)])
    assert (
        '\n\n[[events]]\nname = "Dusk"\neffects = [\n    { type = "shrink", amount = 2 },\n]\ncopies = 3\n\n'
        in dumps_toml(deck)
    )


@pytest.mark.parametrize("values", [testing.king_decks, testing.fly_decks, testing.dropper_levels])
@settings(max_examples=15)
@given(st.data())
def test_a_generated_deck_or_level_comes_back_equal(values, data):
    value = data.draw(values())
    assert loads_toml(dumps_toml(value), type(value)) == value


def test_the_built_in_decks_and_levels_come_back_equal():
    for value in (king.Config().deck, fly.standard_deck(), *dropper.levels()):
        assert loads_toml(dumps_toml(value), type(value)) == value


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples/scenarios").glob("*.toml")), ids=lambda path: path.stem
)
def test_an_example_scenario_comes_back_equal(path):
    scenario = load_scenario(path.read_bytes())
    assert load_scenario(dumps_toml(scenario)) == scenario


@pytest.mark.parametrize("game", [king, fly, dropper], ids=lambda game: game.spec.name)
def test_a_played_game_comes_back_equal_as_a_scenario(game):
    record = arena.play(game, game.Config(), game.bot(game.Config()), seed=2**100)
    scenario = Scenario.from_record(record.undo(max(len(record) - 40, 0)))
    assert load_scenario(dumps_toml(scenario)) == scenario


def test_none_in_an_expectation_still_holds():
    step = Do(Tick(1), expect=Expect(view={"outcome": None, "seats": [{"hands": [None, None]}, {}]}))
    scenario = Scenario(king, king.Config(players=2), step)
    assert load_scenario(dumps_toml(scenario)).run() == scenario.run()


@given(st.text("a \"'\\\n\r\t\x00\x7f\u202e珍🍵#", max_size=12))
def test_any_text_is_a_key_and_a_value(text):
    assert tomllib.loads(dumps_toml({text: text, "list": [text]})) == {text: text, "list": [text]}


def test_a_class_of_anyones_comes_back_equal_unless_it_holds_none():
    dice, refusals = random.Random(0), []
    for _ in range(200):
        hint, draw = generated(dice, PLAIN, 3)
        value = holding(hint, draw())
        try:
            text = dumps_toml(value)
        except InvalidInput as error:
            refusals.append(error.problems[0].message)
        else:
            assert loads_toml(text, type(value)) == value
    assert len(refusals) < 50
    assert set(refusals) == {"TOML has no way to write None here; use JSON"}


def test_what_toml_cannot_say_is_refused():
    assert problems(dumps_toml, fly.Setup(items=[None])) == [
        "items[0]: TOML has no way to write None here; use JSON"
    ]
    assert problems(dumps_toml, [1]) == ["a TOML file is a table of keys and values, not [1]"]
