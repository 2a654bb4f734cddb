"""A rule's die, and its own words about a card."""

import pickle

import attrs
import pytest

from bubblegames import IllegalAction, dropper, dumps, fly, from_data, house, loads, testing, to_data
from bubblegames.table import load_table, new_table
from tests.refusals import problems

# A level hides nothing, so the die is this game's only secret.
LEVEL = dropper.Config(mode="campaign", level=dropper.levels()[19])


class Bonus(house.Rule):
    def __init__(self, sides):
        self.sides = sides

    def react(self, event, play):
        if isinstance(event, dropper.Dropped):
            play.do(dropper.award, event.player, play.roll(self.sides))


GAME = house.variant(dropper, "dropper_bonus", Bonus(1_000))


def rolled(state):
    state, events = GAME.step(state, GAME.legal_actions(state, 0)[0])
    [roll] = [event for event in events if isinstance(event, house.DieRolled)]
    assert GAME.spec.narrate(GAME.view(state, 0), roll).text == f"A die with 1000 sides shows {roll.number}."
    return state, roll.number


def test_the_stream_is_secret_moves_on_and_is_saved():
    one, other = (GAME.new(LEVEL, seed=seed) for seed in (1, 2))
    assert one != other
    assert GAME.view(one, 0) == GAME.view(other, 0)
    twin = GAME.resample(LEVEL, GAME.view(one, 0), seed=3)
    assert len({rolled(state)[1] for state in (one, other, twin, rolled(one)[0])}) == 4
    later = rolled(one)[0]
    assert (
        rolled(later)
        == rolled(loads(dumps(later), GAME.spec.state))
        == rolled(pickle.loads(pickle.dumps(later)))
    )


def test_a_roll_cannot_be_undone_and_a_table_replays_it():
    table = new_table(GAME, LEVEL, seed=1)
    table = table.submit(0, GAME.legal_actions(table.record.state, 0)[0])
    assert load_table(GAME, dumps(table)) == table
    with pytest.raises(IllegalAction, match=r"(?i)undo|take"):
        table.undo(0)


def test_a_state_that_was_stored_with_no_stream_is_the_same_game_and_can_roll():
    state = GAME.new(LEVEL, seed=1)
    old = from_data(
        {key: part for key, part in to_data(state).items() if key != "house_rng"}, GAME.spec.state
    )
    assert (old, hash(old)) == (state, hash(state))
    assert rolled(old) == rolled(old)
    assert attrs.evolve(rolled(state)[0], house_rng=None) != rolled(state)[0]


@pytest.mark.parametrize("sides", [0, 1.5, "6"])
def test_a_die_has_a_whole_number_of_sides(sides):
    game = house.variant(dropper, "dropper_bonus", Bonus(sides))
    state = game.new(LEVEL, seed=1)
    assert problems(game.step, state, game.legal_actions(state, 0)[0])[0].startswith("sides: ")


def test_chance_keeps_the_laws():
    testing.check_laws(GAME, LEVEL, max_examples=2).require(house.DieRolled)


@attrs.frozen
class Admired:
    card: fly.Face


class Admiring(house.Rule):
    events = {Admired: "What a fine {card}!"}


def test_a_card_in_a_rules_sentence_is_its_name():
    game = house.variant(fly, "fly_admiring", Admiring())
    view = game.view(game.new(fly.Config(), seed=1, setup=fly.Setup(attack="Nibble")), 0)
    assert game.spec.narrate(view, Admired(view.attack.card)).text == "What a fine Nibble!"
