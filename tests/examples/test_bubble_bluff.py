"""A fourth game gets the tools unchanged."""

import bubble_bluff as bluff

from bubblegames import arena, bots, dumps
from bubblegames.record import load_record
from bubblegames.scenario import load_scenario
from bubblegames.testing import check_laws

SCENARIO = """
game = "bluff"
setup.deck = [1, 5, 9, 2, 4, 8, 3, 6, 7]
steps = [
    { do = "play", player = 1, card = 2, expect.refusal = "not_your_turn" },
    { do = "play", player = 0, card = 5, expect = { viewer = 1, events = [{ card = "none" }] } },
    { do = "play", player = 1, card = 8, expect.view.table = { scores = [0, 5], turn = 1 } },
]
"""


def test_it_keeps_the_laws():
    check_laws(bluff, bluff.Config(), max_examples=20)


def test_bots_play_it_and_its_record_is_saved():
    record = arena.play(bluff, bluff.Config(), [bots.Search(bluff, bluff.Config()), bots.Random()], seed=1)
    assert (len(record), load_record(bluff, dumps(record)).replay()) == (6, record.state)


def test_its_state_is_stored_with_a_format_and_its_name():
    assert dumps(bluff.new(bluff.Config(), seed=0)).startswith('{"format": 2, "game": "bluff", ')


def test_it_has_scenarios():
    assert len(load_scenario(SCENARIO, bluff).run()) == 2
