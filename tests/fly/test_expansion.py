"""The example deck: its scenarios pass, and they play the cards that it ships."""

import pytest

from bubblegames import dumps, fly, loads
from bubblegames.scenario import load_scenario
from tests.fly.options import EXPANSION, FOLDER, OPTIONS, read


def cards(deck):
    return {*deck.items, *deck.events, *deck.attacks, *deck.pondsters, *deck.heroes}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.scenario.toml")), ids=lambda path: path.stem)
def test_a_card_plays_as_worded(path):
    scenario = load_scenario(path.read_bytes(), source=path.name, files=read)
    assert scenario.run().config.deck == EXPANSION
    assert scenario.name in {card.name for card in cards(EXPANSION)}


def test_a_game_with_heroes_is_saved_with_its_cards():
    state = fly.new(OPTIONS["fly-heroes"], seed=1)
    assert loads(dumps(state), fly.State) == state
