"""Inconsistent states, as a damaged save or a house rule might make them."""

import attrs
import pytest

from bubblegames import Tick, from_data, king, to_data
from tests.king.tables import config, cup, held, play, table
from tests.refusals import problems

CRITIC_DATA = {"name": "Critic", "wants": "Plum"}


def saved():
    """Spots 0 to 9 hold known cards, and player 0 holds Tea from spot 10."""
    state = table(
        config(9, picky=True, time_limit_ms=1000, orders_to_close=2),
        orders=[[cup("Iced Tea", "Tea"), "To Go"], ["Milk Tea", "Double Ice"]],
        piles=[["Plum Tea"]],
        display=["Drink 5", "Drink 6", "Drink 7"],
        spots=["Plum", "Twin", "Student", *["Ice"] * 4, *["Milk"] * 3],
        hands=[["Tea"]],
        waiting=[[], ["Critic"]],
    )
    return to_data(state)


def damaged(changes):
    """The problems of that save with some values, named by dotted paths, replaced."""
    data = saved()
    for path, value in changes.items():
        *outer, last = (int(key) if key.isdigit() else key for key in path.split("."))
        part = data
        for key in outer:
            part = part[key]
        part[last] = value
    return problems(from_data, data, king.State)


def cups(*orders):
    return [{"order": order, "cards": []} for order in orders]


def test_the_undamaged_save_loads():
    assert held(from_data(saved(), king.State), 0) == ["Tea", None]


def test_every_list_has_its_size():
    lists = {
        "stock": [],
        "hands": [[None]],
        "active": [],
        "piles": [],
        "lobby.waiting": [],
        "lobby.served": [],
    }
    assert damaged(lists) == [
        "stock: must have 13 entries, not 0",
        "hands: must have 2 entries, not 1",
        "hands[0]: must have 2 entries, not 1",
        "active: must have 2 entries, not 0",
        "piles: must have 2 entries, not 0",
        "lobby.waiting: must have 2 entries, not 0",
        "lobby.served: must have 2 entries, not 0",
    ]


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"hands.0.0.spot": 3}, ["hands[0]: spot 3 is not free for the card to go back to"]),
        ({"hands.0.0.spot": -1}, ["hands[0]: spot -1 is not free for the card to go back to"]),
        (
            {"stock.3": None, "hands.1.1": {"spot": 10, "card": "Ice"}},
            ["hands[1]: spot 10 is not free for the card to go back to"],
        ),
        (
            {
                "stock.1": None,
                "stock.2": None,
                "hands.1": [{"spot": 1, "card": "Twin"}, {"spot": 2, "card": "Student"}],
            },
            ["hands[1]: holds a Picky Customer who cannot still be unsent"],
        ),
        (
            {
                "stock.1": None,
                "hands.1.0": {"spot": 1, "card": "Twin"},
                "phase": "closing",
                "reason": "time_up",
                "time_left_ms": 0,
            },
            ["hands[1]: holds a Picky Customer who cannot still be unsent"],
        ),
        ({"stock.3": None}, ['stock: "Ice" is in 3 places, but the game has 4']),
        ({"stock.12": ""}, ['stock: "" is in 1 places, but the game has 0']),
        ({"piles.0.0.cards": ["Ice"]}, ['stock: "Ice" is in 5 places, but the game has 4']),
        ({"stock.1": None, "active.0.1.cards": ["Twin"]}, ["active: a Picky Customer lies on an Order"]),
        ({"lobby.waiting.1.0.wants": "Ice"}, ['lobby: "Critic" is not a Picky Customer of this game']),
        (
            {"lobby.waiting.1": [], "lobby.served.0": [{"name": "Critic", "wants": "Ice"}], "stock.3": None},
            ['lobby: "Critic" is not a Picky Customer of this game'],
        ),
        (
            {"stock.0": None, "active.0.1.cards": ["Plum"]},
            ['lobby.waiting: "Critic" waits for an Ingredient that has run out'],
        ),
        (
            {"lobby.waiting.1": [], "lobby.departed": [CRITIC_DATA]},
            ['lobby.departed: "Critic" left before its Ingredient ran out'],
        ),
        (
            {"lobby.waiting.1": [], "lobby.departed": [{"name": "Critic", "wants": "Salt"}]},
            ['lobby: "Critic" is not a Picky Customer of this game'],
        ),
        (
            {"deck": [7, 9]},
            [
                "deck: Order 7 is in 2 places, not in one",
                "deck: Order 8 is in 0 places, not in one",
                "deck: there is no Order 9",
            ],
        ),
        ({"display": [5, 6], "deck": [7, 8]}, ["display: has 2 Orders, not 3"]),
        ({"display": [5, 6, 7, 8], "deck": []}, ["display: has 4 Orders, not 3"]),
        ({"active.1": cups(1), "deck": [3, 8]}, ["active[1]: has 1 Orders, not 2"]),
        ({"active.1": cups(1, 3, 8), "deck": []}, ["active[1]: has 3 Orders, not 2"]),
        ({"time_left_ms": -1}, ["time_left_ms: must be a whole number from 0 to 86400000, not -1"]),
        ({"config.time_limit_ms": None}, ["time_left_ms: this game has no clock"]),
        (
            {"time_left_ms": 0},
            ["reason: must be time_up in this position", "phase: cannot be making while the shop is closed"],
        ),
        (
            {"piles.1": cups(7, 8), "display": [5, 6], "deck": [], "phase": "closing"},
            ["reason: must be orders_completed in this position"],
        ),
        (
            {"phase": "over", "reason": "time_up"},
            ["reason: must be null in this position", "phase: cannot be over while the shop is open"],
        ),
        (
            {"phase": "over", "reason": "time_up", "time_left_ms": 0},
            ["phase: after Close Shop, the game is over exactly when nobody holds a card"],
        ),
    ],
)
def test_an_inconsistent_save_is_refused(changes, found):
    assert damaged(changes) == found


def test_a_house_rule_may_add_time_to_the_clock():
    state = attrs.evolve(table(config(time_limit_ms=1000)), time_left_ms=5000)
    king.validate(state)
    assert play(state, Tick(4000)).time_left_ms == 1000


def test_validate_checks_types_first():
    state = attrs.evolve(table(), time_left_ms="soon", hands=None)
    assert problems(king.validate, state) == [
        'time_left_ms: expected a whole number or nothing, not "soon"',
        "hands: expected a list, not None",
    ]
