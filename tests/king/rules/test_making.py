"""The deal and the Drink-Making phase: K2 to K7."""

from collections import Counter

import pytest

from bubblegames import Step, Tick, king
from bubblegames.king import Complete, Held, Pick, Place, PutBack
from tests.king.tables import (
    DOUBLE_ICE,
    ICED_TEA,
    MILK_TEA,
    PLUM_TEA,
    STOCK,
    TO_GO,
    active,
    config,
    cup,
    displayed,
    events,
    held,
    lying,
    play,
    refused,
    seen,
    table,
)


@pytest.mark.parametrize("players", range(1, 7))
def test_k2_everyone_gets_two_orders_beside_a_display_of_three(players):
    view = seen(king.new(king.Config(players=players), seed=1))
    assert [shop.players for shop in view.shops] == [(player,) for player in range(players)]
    assert [len(shop.orders) for shop in view.shops] == [2] * players
    assert (len(view.display), view.deck_size) == (3, 30 - 3 - 2 * players)
    assert (view.spot_count, view.spots) == (105, tuple(range(105)))
    assert view.seats == tuple(king.Seat(player, (None, None), ()) for player in range(players))


def test_k2_play_starts_at_once():
    state = king.new(config(players=3), seed=0)
    view = seen(state, 2)
    assert king.to_act(state) == (0, 1, 2)
    assert (view.player, view.phase, view.reason, view.time_left_ms) == (2, "making", None, None)
    assert (view.outcome, view.owes_drink, view.rating, view.departed) == (None, (), None, ())
    assert (view.orders_to_close, view.min_ingredients) == (5, 0)
    assert king.outcome(state) is None
    king.validate(state)


def test_k2_the_seed_shuffles_both_kinds_of_card():
    deals = [king.new(config(), seed=seed) for seed in (1, 1, 2)]
    assert deals[0] == deals[1]
    assert lying(deals[0]) != lying(deals[2])
    assert active(deals[0]) != active(deals[2])
    assert Counter(lying(deals[0]).values()) == STOCK


def test_k2_a_player_may_be_dealt_any_kind_of_order():
    deals = [seen(king.new(config(), seed=seed)).shops[0].orders for seed in range(20)]
    assert {drink.order.delivery for drinks in deals for drink in drinks} == {True, False}


def test_k3_two_players_pick_different_spots_and_then_race_for_one():
    state = play(table(), Pick(1, 3), Pick(0, 4), Pick(0, 5))
    assert refused(state, Pick(1, 5)) == ("card_gone", "K3")
    assert seen(state).spots == (0, 1, 2, 6, 7, 8, 9)


def test_k3_the_second_to_take_a_display_order_is_told_that_it_has_gone():
    state = play(table(display=["Plum Tea"]), Complete(0, ICED_TEA, PLUM_TEA))
    assert refused(state, Complete(1, MILK_TEA, PLUM_TEA)) == ("card_gone", "K3")


def test_k3_the_second_to_draw_the_last_order_of_the_deck_is_told_that_it_has_gone():
    state = play(table(config(8)), Complete(0, ICED_TEA))
    assert refused(state, Complete(1, MILK_TEA)) == ("card_gone", "K3")


def test_k3_the_second_teammate_at_one_order_is_told_that_it_has_gone():
    state = play(table(config(players=4, teams=True), hands=[[], ["Ice"]]), Complete(0, ICED_TEA))
    assert refused(state, Complete(1, ICED_TEA)) == ("card_gone", "K3")
    assert refused(state, Place(1, 0, ICED_TEA)) == ("card_gone", "K3")
    assert refused(state, Complete(2, ICED_TEA)) == ("not_your_order", "K7")


def test_k4_a_pick_goes_to_the_first_free_hand():
    state = table(spots=["Plum", "Milk", "Tea"])
    step = king.step(state, Pick(1, 0))
    assert type(step) is Step
    assert step.events == (king.Picked(1, 0, 0, "Plum", None),)
    assert events(step.state, Pick(1, 1)) == (king.Picked(1, 1, 1, "Milk", None),)
    assert held(play(step.state, Pick(1, 1), PutBack(1, 0), Pick(1, 2)), 1) == ["Tea", "Milk"]


def test_k4_a_player_has_only_two_hands():
    state = table(hands=[["Ice", "Tea"]])
    assert refused(state, Pick(0, 0)) == ("hands_full", "K4")
    assert refused(state, PutBack(0, 2)) == ("no_such_hand", "K4")
    assert refused(state, PutBack(1, 0)) == ("hand_empty", "K4")
    assert refused(state, Pick(1, 10)) == ("no_such_spot", "K4")


def test_k4_everyone_sees_who_took_a_spot_and_only_the_picker_sees_the_face():
    state = play(table(spots=["Ice", "Plum"]), Pick(0, 1))
    assert seen(state, 0).seats[0].hands == (Held(1, "Plum", None), None)
    assert seen(state, 1).seats[0].hands == seen(state).seats[0].hands == (Held(1, None, None), None)


def test_k4_a_card_goes_back_to_its_own_spot():
    start = table(spots=["Ice", "Milk", "Plum"])
    state = play(start, Pick(1, 0), Pick(1, 2))
    assert events(state, PutBack(1, 1)) == (king.Returned(1, 1, 2, "Plum"),)
    assert play(state, PutBack(1, 1), PutBack(1, 0)) == start


def test_k5_a_card_is_placed_for_good_right_or_wrong():
    state = table(hands=[[], ["Plum", "Ice"]])
    assert events(state, Place(1, 1, DOUBLE_ICE)) == (king.Placed(1, 1, 1, DOUBLE_ICE, "Ice", False),)
    state = play(state, Place(1, 1, DOUBLE_ICE), Place(1, 0, DOUBLE_ICE))
    assert [drink.cards for drink in seen(state).shops[1].orders] == [(), ("Ice", "Plum")]
    assert (held(state, 1), len(seen(state).spots)) == ([None, None], 8)


def test_k5_only_the_shops_own_active_orders_take_cards():
    state = table(hands=[["Ice"]], display=["Plum Tea"])
    assert refused(state, Place(0, 0, MILK_TEA)) == ("not_your_order", "K5")
    assert refused(state, Place(0, 0, PLUM_TEA)) == ("not_your_order", "K5")
    assert refused(state, Place(0, 0, 18)) == ("no_such_order", "K1")
    assert refused(state, Place(0, 1, ICED_TEA)) == ("hand_empty", "K4")


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_k6_nobody_sees_the_cards_on_a_delivery_not_even_in_the_pile(viewer):
    state, told = king.step(table(hands=[["Milk", "Ice"]]), Place(0, 1, TO_GO))
    assert told == (king.Placed(0, 1, 0, TO_GO, "Ice", True),)
    assert king.redact(told, viewer) == (king.Placed(0, 1, 0, TO_GO, None, True),)
    state = play(state, Place(0, 0, TO_GO))
    face_down = king.Drink(king.OrderCard(TO_GO, "To Go", True, 40, ("Milk", "Ice")), (None, None), None)
    assert seen(state, viewer).shops[0].orders[1] == face_down
    assert seen(play(state, Complete(0, TO_GO)), viewer).shops[0].pile == (face_down,)


def test_k6_a_delivery_is_turned_over_for_scoring():
    state = table(config(orders_to_close=1), orders=[[cup("To Go", "Ice", "Milk")]])
    drink = seen(play(state, Complete(0, TO_GO)), 1).shops[0].pile[0]
    assert (drink.cards, drink.score.earned) == (("Ice", "Milk"), 40)


def test_k7_completing_shouts_the_name_and_takes_the_top_of_the_deck():
    start = table(orders=[[], ["Milk Tea", cup("Double Ice", "Tea")]], deck=["Plum Tea", "Drink 9"])
    state, told = king.step(start, Complete(1, DOUBLE_ICE))
    plum_tea = king.OrderCard(PLUM_TEA, "Plum Tea", False, 30, ("Plum", "Tea"))
    assert told == (king.Completed(1, 1, DOUBLE_ICE, "Double Ice"), king.OrderTaken(1, 1, plum_tea, 1, False))
    shop = seen(state).shops[1]
    assert (shop.completed, shop.pile[0].order.id, shop.pile[0].cards) == (1, DOUBLE_ICE, ("Tea",))
    assert (active(state, 1), displayed(state)) == ([MILK_TEA, PLUM_TEA], displayed(start))
    assert active(play(state, Complete(1, MILK_TEA)), 1) == [9, PLUM_TEA]


def test_k7_an_order_taken_from_the_display_is_replaced_from_the_deck():
    start = table(display=["Drink 5", "Drink 6", "Drink 7"], deck=["Drink 9"])
    state, (_, taken, refilled) = king.step(start, Complete(0, ICED_TEA, take=6))
    assert taken == king.OrderTaken(0, 0, king.OrderCard(6, "Drink 6", False, 10, ("Ice",)), 0, True)
    assert refilled == king.DisplayRefilled(king.OrderCard(9, "Drink 9", False, 10, ("Ice",)), 1)
    assert (active(state), displayed(state), seen(state).deck_size) == ([6, TO_GO], [5, 9, 7], 10)


def test_k7_only_an_own_order_is_completed_and_only_a_display_order_is_taken():
    state = table(deck=["Plum Tea"])
    assert refused(state, Complete(0, MILK_TEA)) == ("not_your_order", "K7")
    assert refused(state, Complete(0, ICED_TEA, PLUM_TEA)) == ("not_on_display", "K7")
    assert refused(state, Complete(0, ICED_TEA, 18)) == ("no_such_order", "K1")
    assert refused(state, Complete(1, MILK_TEA, ICED_TEA)) == ("card_gone", "K3")


def test_k7_with_deck_and_display_empty_the_player_takes_none():
    state = table(config(7), display=["Plum Tea", "Drink 5", "Drink 6"])
    state = play(state, Complete(0, ICED_TEA, 5))
    assert displayed(state) == [PLUM_TEA, 6]
    state = play(state, Complete(1, MILK_TEA, 6), Complete(1, 6, PLUM_TEA))
    assert king.legal_actions(state, 0)[-2:] == (Complete(0, 5), Complete(0, TO_GO))
    state, told = king.step(state, Complete(0, TO_GO))
    assert (told, active(state)) == ((king.Completed(0, 0, TO_GO, "To Go"),), [5])


def test_k7_min_ingredients_holds_back_an_order_with_too_few_cards():
    shop = [cup("Iced Tea", "Plum"), cup("To Go", "Tea", "Tea")]
    state = table(config(min_ingredients=2), orders=[shop])
    assert refused(state, Complete(0, ICED_TEA)) == ("too_few_ingredients", "K7")
    assert king.check(state, Complete(0, TO_GO)) is None
    assert {action.order for action in king.legal_actions(state, 0) if type(action) is Complete} == {TO_GO}


def test_k7_min_ingredients_lapses_once_no_card_is_on_a_spot_or_in_a_hand():
    shops = [["Iced Tea", "To Go"], [cup("Milk Tea", *["Ice"] * 4, *["Milk"] * 3, "Tea", "Tea")]]
    state = table(config(min_ingredients=1), orders=shops, hands=[[], ["Plum"]])
    assert refused(state, Complete(0, ICED_TEA)) == ("too_few_ingredients", "K7")
    assert king.to_act(state) == (1,)
    state = play(state, Place(1, 0, MILK_TEA))
    assert king.check(state, Complete(0, ICED_TEA)) is None
    assert king.to_act(state) == (0, 1)


@pytest.mark.parametrize("orders", [18, 64, 65])
def test_legal_actions_are_picks_then_hands_then_completions(orders):
    state = table(config(orders), hands=[[], ["Ice"]], display=["Drink 7", "Drink 5", "Drink 6"])
    assert king.legal_actions(state, 1) == (
        *(Pick(1, spot) for spot in range(9)),
        PutBack(1, 0),
        Place(1, 0, MILK_TEA),
        Place(1, 0, DOUBLE_ICE),
        *(Complete(1, order, take) for order in (MILK_TEA, DOUBLE_ICE) for take in (7, 5, 6, None)),
    )


def test_a_large_deck_runs_out_like_a_small_one():
    piles = [[f"Drink {n}" for n in range(7, 70)]]
    state = table(config(70, orders_to_close=99), piles=piles, display=["Plum Tea", "Drink 5", "Drink 6"])
    assert king.legal_actions(state, 1)[-3:] == tuple(Complete(1, DOUBLE_ICE, take) for take in (4, 5, 6))


def test_a_tick_changes_nothing_where_no_clock_runs():
    state = table()
    assert king.step(state, Tick(1000)) == (state, ())
