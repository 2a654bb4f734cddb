"""Close Shop, scoring and the winner: K8 to K10."""

import pytest

from bubblegames import Outcome, Tick, king
from bubblegames.king import Complete, Finish, Pick, Place, PutBack, Reason, Score
from tests.king.tables import (
    DOUBLE_ICE,
    ICED_TEA,
    MILK_TEA,
    ORDERS,
    PLUM_TEA,
    TO_GO,
    config,
    cup,
    events,
    lying,
    play,
    random_steps,
    refused,
    seen,
    table,
)
from tests.refusals import problems

FOUR_DONE = ["Drink 5", "Drink 6", "Drink 7", "Drink 8"]
BUBBLE_TEA = king.Order("Bubble Tea", 55, ["Black Tea", "Milk", "Pearls", "Ice"])


def closed(game=None, **setup):
    """The table just after player 0's fifth completion."""
    return play(table(game, piles=[FOUR_DONE], deck=["Plum Tea"], **setup), Complete(0, ICED_TEA))


def test_k8_the_fifth_completion_draws_its_replacement_and_closes_the_shop():
    state = play(table(piles=[[], FOUR_DONE[:3]], hands=[["Ice"]], deck=["Drink 9"]), Complete(1, MILK_TEA))
    assert state.phase == "making"
    state, told = king.step(state, Complete(1, 9))
    assert [type(event) for event in told[:2]] == [king.Completed, king.OrderTaken]
    assert told[2:] == (king.ShopClosed(Reason.ORDERS_COMPLETED, 1),)
    assert (state.phase, seen(state).reason, king.outcome(state)) == ("closing", "orders_completed", None)


def test_k8_after_close_shop_only_holders_act_and_nobody_picks_or_completes():
    state = closed(hands=[[], ["Ice"]])
    assert (king.to_act(state), king.legal_actions(state, 0)) == ((1,), ())
    assert king.legal_actions(state, 1) == (
        PutBack(1, 0),
        Place(1, 0, MILK_TEA),
        Place(1, 0, DOUBLE_ICE),
        Finish(1),
    )
    assert refused(state, Pick(1, 0)) == refused(state, Complete(1, MILK_TEA)) == ("shop_closed", "K8")
    assert refused(state, Finish(0)) == ("already_finished", "K8")


def test_k8_nobody_finishes_while_the_shop_is_open():
    assert refused(table(hands=[["Ice"]]), Finish(0)) == ("shop_open", "K8")


def test_k8_held_cards_may_still_be_placed_or_put_back():
    state = play(closed(hands=[["Milk"], ["Ice", "Ice"]]), Place(1, 0, DOUBLE_ICE), Place(1, 1, DOUBLE_ICE))
    assert king.outcome(state) is None
    assert king.outcome(play(state, PutBack(0, 0))) == Outcome((1,), (0, 25), "orders_completed")


def test_k8_finish_forfeits_what_is_left_to_its_spots():
    state, told = king.step(closed(hands=[["Milk"], ["Ice", "Tea"]]), Finish(1))
    assert told == (king.Finished(1), king.Returned(1, 0, 8, "Ice"), king.Returned(1, 1, 9, "Tea"))
    assert (lying(state)[9], king.to_act(state)) == ("Tea", (0,))


def test_k8_at_the_end_active_orders_join_the_scoring_pile():
    state = closed()
    shop = seen(state).shops[0]
    assert [drink.order.id for drink in shop.pile] == [5, 6, 7, 8, ICED_TEA, PLUM_TEA, TO_GO]
    assert (shop.players, shop.orders, shop.completed, seen(state).phase) == ((0,), (), 5, "over")


@pytest.mark.parametrize("action", [Pick(0, 0), Finish(1), Tick(0), Complete(1, MILK_TEA)])
def test_k8_after_the_end_everything_is_refused(action):
    state = closed()
    assert refused(state, action) == ("game_over", None)
    assert king.to_act(state) == king.legal_actions(state, 1) == ()


def test_k8_a_time_limit_closes_the_shop_and_the_clock_stops_there():
    state, told = king.step(table(config(time_limit_ms=1000), hands=[["Ice"]]), Tick(999))
    assert (told, state.time_left_ms, state.phase) == ((king.TimePassed(999, 1),), 1, "making")
    assert king.step(state, Tick(0)) == (state, ())
    state, told = king.step(state, Tick(86_400_000))
    assert told == (king.TimePassed(1, 0), king.ShopClosed(Reason.TIME_UP, None))
    assert king.outcome(play(state, Finish(0))).reason == "time_up"


def test_k8_the_clock_stops_at_close_shop():
    state = closed(config(time_limit_ms=1000), hands=[["Ice"]])
    assert king.step(state, Tick(5000)) == (state, ())
    assert seen(play(state, Finish(0))).time_left_ms == 1000


def test_k8_the_last_active_order_closes_the_shop():
    piles = [["Plum Tea", "Drink 5", "Drink 6"], ["Double Ice"]]
    state = table(config(7, orders_to_close=9), orders=[["Iced Tea", "To Go"], ["Milk Tea"]], piles=piles)
    state = play(state, Complete(1, MILK_TEA), Complete(0, TO_GO))
    state, told = king.step(state, Complete(0, ICED_TEA))
    assert told[1] == king.ShopClosed(Reason.NO_ORDERS_LEFT, 0)
    assert king.outcome(state).reason == "no_orders_left"


def test_k8_six_players_use_up_the_orders_and_play_goes_on_to_an_end():
    *_, (_, _, (state, _)) = random_steps(king.Config(players=6, orders_to_close=30), seed=3)
    assert king.outcome(state).reason == "no_orders_left"
    assert sum(shop.completed for shop in seen(state).shops) == 30


def test_k9_the_rulebooks_example_comes_to_70():
    drinks = {
        "Bubble Tea": ["Black Tea", "Milk", "Pearls", "Ice"],
        "Plum Green Tea": ["Plum", "Black Tea", "Ice"],
        "Winter Melon Tea with Pearls": ["Winter Melon", "Pearls"],
    }
    cards = [card for recipe in drinks.values() for card in recipe]
    setup = king.Setup(orders=[list(drinks)[:2]], deck=list(drinks)[2:], spots=cards)
    state, spots = king.new(king.Config(orders_to_close=3), seed=0, setup=setup), iter(range(9))
    for order, recipe in enumerate(drinks.values()):
        for _ in recipe:
            state = play(state, Pick(0, next(spots)), Place(0, 0, order))
        state = play(state, Complete(0, order))
    assert king.outcome(state) == Outcome((0,), (70, 0), "orders_completed")
    assert [drink.score for drink in seen(state).shops[0].pile[:3]] == [
        Score(55, ("Black Tea", "Milk", "Pearls", "Ice"), (), ()),
        Score(5, ("Plum", "Ice"), ("Black Tea",), ("Green Tea",)),
        Score(10, ("Winter Melon", "Pearls"), (), ("Ice",)),
    ]


@pytest.mark.parametrize(
    ("cards", "earned"),
    [
        pytest.param(["Ice", "Pearls", "Milk", "Black Tea"], 55, id="in any order"),
        pytest.param([" ice", "PEARLS", "milk", "black  tea"], 55, id="in any spelling"),
        pytest.param(["Black Tea", "Milk", "Pearls"], 15, id="a missing card costs nothing"),
        pytest.param(["Black Tea", "Milk", "Pearls", "Ice", "Ice"], 15, id="a surplus copy is wrong"),
        pytest.param(["Plum", "Taro"], -10, id="negative"),
        pytest.param([], 0, id="empty"),
    ],
)
def test_k9_score_order(cards, earned):
    assert king.score_order(BUBBLE_TEA, iter(cards)) == earned


def test_k9_a_recipe_is_a_multiset():
    assert [king.score_order(ORDERS[DOUBLE_ICE], ["Ice"] * count) for count in (1, 2, 3)] == [5, 25, 5]


def test_score_order_refuses_what_is_no_order_or_no_list_of_names():
    assert problems(king.score_order, "Tea", "Ice") == [
        'order: expected an Order, not "Tea"',
        'ingredients: expected a list of names, not "Ice"',
    ]
    assert problems(king.score_order, BUBBLE_TEA, None) == ["ingredients: expected a list of names, not None"]
    assert problems(king.score_order, BUBBLE_TEA, ["Ice", 3]) == ["ingredients[1]: expected a string, not 3"]


def test_k9_an_active_order_earns_its_price_and_totals_may_be_negative():
    state = closed(orders=[[cup("Iced Tea", "Plum", "Milk")], [cup("Double Ice", "Ice", "Ice")]])
    assert [shop.total for shop in seen(state).shops] == [-10, 25]


def test_k9_no_view_shows_a_score_before_the_end():
    view = seen(closed(orders=[[cup("Iced Tea", "Tea", "Ice")]], hands=[["Milk"]]), 0)
    assert {shop.total for shop in view.shops} == {None}
    assert {drink.score for shop in view.shops for drink in shop.orders + shop.pile} == {None}


def test_k9_the_last_events_score_each_shop():
    state = closed(orders=[["Iced Tea"], [cup("Milk Tea", "Tea"), "Double Ice"]], hands=[["Milk"]])
    *_, first, second, ended = events(state, Finish(0))
    milk_tea = king.OrderCard(MILK_TEA, "Milk Tea", False, 35, ("Tea", "Milk", "Ice"))
    double_ice = king.OrderCard(DOUBLE_ICE, "Double Ice", False, 25, ("Ice", "Ice"))
    pile = [
        king.Drink(milk_tea, ("Tea",), Score(5, ("Tea",), (), ("Milk", "Ice"))),
        king.Drink(double_ice, (), Score(0, (), (), ("Ice", "Ice"))),
    ]
    assert (first.shop, first.total, second) == (0, 0, king.ShopScored(1, tuple(pile), 5))
    assert ended == king.GameEnded(Outcome((1,), (0, 5), "orders_completed"), (0,), None)


@pytest.mark.parametrize(
    ("cards", "winners", "owes_drink"),
    [
        (["Plum", "Ice", None], (1,), (0,)),
        (["Ice", "Plum", "Ice"], (0, 2), (1,)),
        ([None, None, "Ice"], (2,), (0, 1)),
        (["Ice", "Ice", "Ice"], (0, 1, 2), ()),
    ],
)
def test_k10_the_richest_win_the_poorest_owe_a_drink_and_ties_share(cards, winners, owes_drink):
    names = ["Iced Tea", "Milk Tea", "Double Ice"]
    shops = [[cup(name, card) if card else name] for name, card in zip(names, cards, strict=True)]
    view = seen(closed(config(players=3), orders=shops))
    assert (view.outcome.winners, view.owes_drink) == (winners, owes_drink)
