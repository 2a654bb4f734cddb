"""Starting anywhere."""

from collections import Counter

import attrs
import pytest

from bubblegames import dumps, king, loads, loads_toml
from bubblegames.king import Setup, SpotSetup
from tests.king.tables import (
    CRITIC,
    DOUBLE_ICE,
    MILK_TEA,
    ORDERS,
    STUDENT,
    active,
    config,
    cup,
    deck,
    displayed,
    lying,
    play,
    seen,
    table,
)
from tests.refusals import problems


def faults(game=None, **setup):
    return problems(king.new, game or config(), seed=0, setup=Setup(**setup))


@pytest.mark.parametrize("options", [{}, {"players": 4, "teams": True, "picky": True}, {"players": 1}])
def test_an_empty_setup_is_the_plain_deal(options):
    assert king.new(config(**options), seed=5, setup=Setup()) == king.new(config(**options), seed=5)


def test_a_setup_fixes_every_part_of_the_position():
    state = table(
        config(picky=True, time_limit_ms=9000),
        orders=[[cup("iced tea", " TEA")], ["Milk Tea", "Double Ice"]],
        piles=[[], [cup("Plum Tea", "Milk"), "Drink 5"]],
        display=["Drink 6"],
        deck=["Drink 7", "Drink 8"],
        spots=["Milk", SpotSetup(11, "Twin"), "Milk"],
        hands=[[], ["Tea", "Ice"]],
        waiting=[["Critic"]],
        served=[[], ["student"]],
        time_left_ms=1,
    )
    king.validate(state)
    view = seen(state)
    assert (view.shops[0].orders[0].cards, len(active(state)), active(state, 1)) == (("Tea",), 2, [1, 3])
    assert [(drink.order.id, drink.cards) for drink in view.shops[1].pile] == [(4, ("Milk",)), (5, ())]
    assert (displayed(state)[0], len(view.display), view.time_left_ms) == (6, 3, 1)
    assert active(play(state, king.Complete(1, MILK_TEA), king.Complete(1, DOUBLE_ICE)), 1) == [7, 8]
    cards = lying(state)
    assert (cards.pop(0), cards.pop(11), cards.pop(12)) == ("Milk", "Twin", "Milk")
    assert (list(cards), Counter(cards.values())) == ([1, 2, 3], {"Ice": 2, "Plum": 1})
    assert seen(state, 1).seats[1].hands == (king.Held(4, "Tea", None), king.Held(5, "Ice", None))
    assert (view.seats[0].waiting, view.shops[1].served) == ((CRITIC,), (STUDENT,))


def test_the_seed_deals_what_a_setup_leaves_out():
    first, second = (table(seed=seed, spots=["Plum"]) for seed in (1, 2))
    assert lying(first)[0] == lying(second)[0] == "Plum"
    assert lying(first) != lying(second)
    assert displayed(first) != displayed(second)


def test_copies_of_an_order_are_taken_in_turn():
    cards = king.Deck([ORDERS[0]] * 7, deck().ingredients)
    state = table(king.Config(deck=cards), orders=[["Iced Tea"] * 2], display=["Iced Tea"])
    assert (active(state), displayed(state)[0]) == ([0, 1], 2)


def test_k11_the_deal_fills_a_team_up_to_two_regular_orders_and_a_delivery():
    for seed in range(4):
        state = table(config(players=4, teams=True), seed, orders=[["To Go"], ["Iced Tea"]])
        kinds = [[drink.order.delivery for drink in shop.orders] for shop in seen(state).shops]
        assert kinds == [[True, False, False], [False, False, True]]


def test_k11_a_team_takes_a_regular_order_when_a_setup_has_used_every_delivery():
    state = table(config(9, players=4, teams=True), orders=[["To Go", "Drink 5", "Drink 8"]])
    assert [drink.order.delivery for drink in seen(state).shops[1].orders] == [False] * 3


def test_k11_a_team_takes_the_very_last_order_whatever_its_kind():
    done = ["To Go", "Drink 5", "Drink 8"]
    shops = [["Iced Tea", "Milk Tea", "Double Ice"], ["Drink 6", "Drink 7"]]
    state = table(config(9, players=4, teams=True), orders=shops, piles=[done])
    assert active(state, 1) == [6, 7, 4]


def test_a_setup_is_read_from_toml_and_survives_json():
    typed = """
        orders = [["Iced Tea", { order = "To Go", cards = ["Ice"] }]]
        spots = ["Plum", { spot = 7, card = "Tea" }]
    """
    setup = Setup(orders=[["Iced Tea", cup("To Go", "Ice")]], spots=["Plum", SpotSetup(7, "Tea")])
    assert loads_toml(typed, Setup) == loads(dumps(setup), Setup) == setup
    assert hash(setup) == hash(attrs.evolve(setup))


def test_a_setup_drops_stray_spaces():
    messy = Setup(orders=[[" To  Go", cup("Iced Tea ", " Ice")]], hands=[["Tea "]], spots=[" Plum"])
    assert messy == Setup(orders=[["To Go", cup("Iced Tea", "Ice")]], hands=[["Tea"]], spots=["Plum"])


def test_a_waiting_customers_ingredient_may_be_on_a_named_spot():
    state = table(config(picky=True), spots=["plum"], waiting=[["Critic"]])
    assert seen(state).seats[0].waiting == (CRITIC,)


def test_an_impossible_setup_lists_all_its_faults():
    assert faults(
        orders=[["Iced Tee", cup("Milk Tea", "Plum", "Plum")], ["Milk Tea"]],
        piles=[[cup("Plum Tee", "Mlk")]],
        display=["Drink 5", "Drink 5"],
        deck=["To Goo"],
        spots=["Critic", "Tee"],
        hands=[["Plum"]],
        waiting=[["Critik"]],
        time_left_ms=5,
    ) == [
        'orders[0][0]: unknown Order "Iced Tee"; did you mean "Iced Tea"?',
        'orders[0][1].cards[1]: "Plum" is used more often than the deck has it (1)',
        'orders[1][0]: "Milk Tea" is used more often than the deck has it',
        'piles[0][0].order: unknown Order "Plum Tee"; did you mean "Plum Tea"?',
        'piles[0][0].cards[0]: unknown ingredient "Mlk"; did you mean "Milk"?',
        'display[1]: "Drink 5" is used more often than the deck has it',
        'deck[0]: unknown Order "To Goo"; did you mean "To Go"?',
        'waiting[0][0]: unknown customer "Critik"; did you mean "Critic"?',
        'hands[0][0]: "Plum" is used more often than the deck has it (1)',
        'spots[0]: "Critic" is a Picky Customer, and that variant is off',
        'spots[1]: unknown card "Tee"; did you mean "Tea"?',
        "time_left_ms: this game has no clock; set time_limit_ms in its config",
    ]


def test_a_setup_must_fit_the_table():
    drinks = [f"Drink {n}" for n in range(5, 18)]
    assert faults(
        config(picky=True, time_limit_ms=1000),
        orders=[drinks[:3], [], []],
        piles=[[], drinks[3:8], []],
        display=drinks[8:12],
        served=[[], [], []],
        waiting=[[], [], []],
        hands=[["Ice"] * 3, ["Critic", "Twin"], []],
        spots=[SpotSetup(12, "Tea"), "Tea", SpotSetup(12, "Milk"), SpotSetup(-1, "Milk")],
        time_left_ms=1001,
    ) == [
        "orders: lists 3 shops, but this game can start with at most 2",
        "orders[0]: lists 3 Orders, but this game can start with at most 2",
        "piles: lists 3 shops, but this game can start with at most 2",
        "piles[1]: lists 5 Orders, but this game can start with at most 4",
        "display: lists 4 Orders, but this game can start with at most 3",
        "served: lists 3 shops, but this game can start with at most 2",
        "waiting: lists 3 players, but this game can start with at most 2",
        "hands: lists 3 players, but this game can start with at most 2",
        "hands[0]: lists 3 cards, but this game can start with at most 2",
        "hands[1]: lists 2 Picky Customers, but this game can start with at most 1",
        "spots[1]: there is no spot 13; the last is 12",
        "spots[2]: spot 12 already has a card",
        "spots[3]: there is no spot -1; the last is 12",
        "time_left_ms: must be a whole number from 1 to 1000, not 1001",
    ]


def test_k12_a_setups_customers_need_their_ingredients():
    game = config(picky=True)
    assert faults(game, served=[["Critic"], ["Twin"]], waiting=[["Critic"]]) == [
        'served[1]: "Plum" is used more often than the deck has it (1)',
        'waiting[0][0]: "Critic" is used more often than the deck has it (1)',
    ]
    assert faults(game, orders=[[cup("To Go", "Plum", "Twin")]], waiting=[[], ["Critic"]]) == [
        'orders[0][0].cards[1]: unknown ingredient "Twin"; expected "Ice", "Milk", "Tea", "Plum"',
        'waiting[1]: "Critic" would have left: no "Plum" is to be had',
    ]


def test_k7_a_setup_cannot_keep_orders_from_a_shop_or_the_display():
    game = config(8, orders_to_close=9)
    drinks = [order.name for order in game.deck.orders]
    for setup in (
        Setup(deck=drinks[:1]),
        Setup(deck=drinks[:1], display=drinks[1:3], orders=[drinks[3:5], drinks[5:6]]),
        Setup(display=drinks[:1], piles=[drinks[1:4]]),
        Setup(piles=[drinks[1:]]),
    ):
        king.validate(king.new(game, seed=0, setup=setup))
    short_display = ["deck: leaves too few Orders to fill the shops and the display"]
    assert faults(game, deck=drinks[:2]) == short_display
    assert faults(game, deck=drinks[:2], display=drinks[2:4], orders=[drinks[4:6]]) == short_display
    assert faults(game, display=drinks[:1], piles=[drinks[1:5]]) == [
        "display: leaves too few Orders to fill the shops"
    ]
    assert faults(game, piles=[drinks]) == [
        "piles: no shop is left with an active Order, so the game would be over"
    ]


def test_a_field_of_the_wrong_type_does_not_hide_the_other_faults():
    assert faults(hands=["Ice"], spots="Ice", display=["Plum Tee"], time_left_ms=True) == [
        'spots: expected a list, not "Ice"',
        'hands[0]: expected a list, not "Ice"',
        "time_left_ms: expected a whole number or nothing, not True",
        'display[0]: unknown Order "Plum Tee"; did you mean "Plum Tea"?',
    ]


def test_a_setups_clock_has_time_left():
    assert faults(config(players=1), time_left_ms=0) == [
        "time_left_ms: must be a whole number from 1 to 300000, not 0"
    ]


def test_scenarios_find_cards_by_name():
    state = play(table(spots=["Plum", "Tea"], hands=[["Milk"]]), king.Pick(1, 1), king.Pick(1, 0))
    for field in ("order", "take", "id"):
        assert list(king.spec.names(state, 0, field))[:2] == [("Iced Tea", 0), ("Milk Tea", 1)]
    for field in ("spot", "spots"):
        assert list(king.spec.names(state, 0, field))[-3:] == [("Milk", 9), ("Tea", 1), ("Plum", 0)]
    assert list(king.spec.names(state, 1, "hand")) == [("Tea", 0), ("Plum", 1)]
    assert list(king.spec.names(state, None, "hand")) == [("Milk", 0), ("Tea", 0), ("Plum", 1)]
    assert list(king.spec.names(state, 0, "player")) == []
