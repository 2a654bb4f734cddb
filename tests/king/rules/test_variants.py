"""Teams, Picky Customers, Bubble Master and Bubbleholic: K11 to K14."""

from collections import Counter

import pytest

from bubblegames import Outcome, Tick, king
from bubblegames.king import Complete, Finish, Pick, Place, PutBack, Send, Serve
from tests.king.tables import (
    CRITIC,
    DOUBLE_ICE,
    ICED_TEA,
    MILK_TEA,
    PLUM_TEA,
    STOCK,
    STUDENT,
    TO_GO,
    TWIN,
    config,
    cup,
    events,
    held,
    lying,
    play,
    refused,
    seen,
    table,
)
from tests.refusals import problems


def picky(**options):
    return config(picky=True, **options)


@pytest.mark.parametrize(("players", "orders"), [(4, 9), (6, 12), (6, 18)])
@pytest.mark.parametrize("seed", range(4))
def test_k11_each_team_is_dealt_two_regular_orders_and_a_delivery(players, orders, seed):
    view = seen(king.new(config(orders, players=players, teams=True), seed=seed))
    assert [shop.players for shop in view.shops] == [(0, 1), (2, 3), (4, 5)][: players // 2]
    assert [seat.shop for seat in view.seats] == [0, 0, 1, 1, 2, 2][:players]
    for shop in view.shops:
        assert [drink.order.delivery for drink in shop.orders] == [False, False, True]
    assert (len(view.display), view.orders_to_close) == (3, 6)


def test_k11_each_player_has_one_hand():
    state = play(table(config(players=4, teams=True), spots=["Plum"]), Pick(3, 0))
    assert (held(state, 3), seen(state, 2).seats[3].hands[0].card) == (["Plum"], None)
    assert refused(state, Pick(3, 1)) == ("hands_full", "K4")
    assert refused(state, PutBack(3, 1)) == ("no_such_hand", "K4")


def test_k11_teammates_share_their_orders_their_pile_and_their_score():
    piles = [[], ["Drink 5", "Drink 6", "Drink 7", "Drink 9"]]
    hands = [[], [], ["Ice"], ["Ice"]]
    state = table(config(players=4, teams=True), hands=hands, piles=piles, deck=["Drink 8"])
    assert events(state, Place(3, 0, DOUBLE_ICE)) == (king.Placed(3, 0, 1, DOUBLE_ICE, "Ice", False),)
    state = play(state, Place(2, 0, DOUBLE_ICE), Place(3, 0, DOUBLE_ICE), Complete(2, DOUBLE_ICE))
    assert [drink.order.delivery for drink in seen(state).shops[1].orders] == [False, True, True]
    state, told = king.step(state, Complete(3, MILK_TEA))
    assert told[0] == king.Completed(3, 1, MILK_TEA, "Milk Tea")
    assert king.outcome(state) == Outcome((2, 3), (0, 0, 25, 25), "orders_completed")
    assert seen(state).owes_drink == (0, 1)


def test_k12_the_customers_lie_among_the_ingredients():
    cards = Counter(lying(king.new(picky(), seed=0)).values())
    assert cards == STOCK | {"Critic": 1, "Student": 1, "Twin": 1}
    assert seen(king.new(king.Config(picky=True), seed=0)).spot_count == 109


def test_k12_whoever_picks_a_customer_can_only_send_it():
    state, told = king.step(table(picky(players=3), spots=["Student"], hands=[[], ["Tea"]]), Pick(1, 0))
    assert told == (king.Picked(1, 1, 0, "Student", "Ice"),)
    assert seen(state, 1).seats[1].hands[1] == king.Held(0, "Student", "Ice")
    assert king.legal_actions(state, 1) == (Send(1, 1, 0), Send(1, 1, 2))
    for action in (
        Pick(1, 1),
        PutBack(1, 1),
        PutBack(1, 0),
        Place(1, 1, MILK_TEA),
        Complete(1, MILK_TEA),
        Serve(1, 0),
    ):
        assert refused(state, action) == ("send_first", "K12")
    assert refused(state, Send(1, 0, 0)) == ("not_a_customer", "K12")


def test_k12_a_customer_goes_to_a_player_of_another_shop():
    state = table(picky(players=4, teams=True), hands=[[], ["Critic"]])
    assert king.legal_actions(state, 1) == (Send(1, 0, 2), Send(1, 0, 3))
    assert refused(state, Send(1, 0, 0)) == refused(state, Send(1, 0, 1)) == ("not_an_opponent", "K12")
    assert refused(state, Send(1, 0, 4)) == ("no_such_player", None)
    state, told = king.step(state, Send(1, 0, 3))
    assert told == (king.CustomerSent(1, 0, 3, CRITIC),)
    assert ([seat.waiting for seat in seen(state).seats], held(state, 1)) == ([(), (), (), (CRITIC,)], [None])


def test_k12_a_waiting_customer_blocks_that_player_but_not_the_teammate():
    state = table(picky(players=4, teams=True), hands=[["Tea"], ["Tea"]], waiting=[["Critic"]])
    assert refused(state, Place(0, 0, ICED_TEA)) == ("customer_waiting", "K12")
    assert refused(state, Complete(0, ICED_TEA)) == ("customer_waiting", "K12")
    assert king.legal_actions(state, 0) == (PutBack(0, 0),)
    assert king.check(state, Place(1, 0, ICED_TEA)) is king.check(state, Complete(1, ICED_TEA)) is None
    assert refused(state, Serve(1, 0)) == ("no_customer", "K12")
    assert refused(state, Serve(0, 0)) == ("not_wanted", "K12")


def test_k12_every_waiting_customer_must_be_served_and_each_pays_30():
    game = picky(orders_to_close=1)
    state = table(game, hands=[[], ["Plum", "Ice"]], waiting=[[], ["Critic", "Student"]])
    assert king.legal_actions(state, 1) == (PutBack(1, 0), Serve(1, 0), PutBack(1, 1), Serve(1, 1))
    state, told = king.step(state, Serve(1, 1))
    assert told == (king.CustomerServed(1, 1, 1, STUDENT),)
    assert refused(state, Complete(1, MILK_TEA)) == ("customer_waiting", "K12")
    state = play(state, Serve(1, 0))
    assert (seen(state).shops[1].completed, state.phase) == (0, "making")
    state = play(state, Complete(1, MILK_TEA))
    assert (seen(state).shops[1].served, king.outcome(state).scores) == ((STUDENT, CRITIC), (0, 60))


def test_k12_a_customer_pays_the_team():
    state = table(
        picky(players=4, teams=True), hands=[[], [], [], ["Ice"]], waiting=[[], [], [], ["Student"]]
    )
    state, told = king.step(state, Serve(3, 0))
    assert told == (king.CustomerServed(3, 0, 1, STUDENT),)
    assert [shop.served for shop in seen(state).shops] == [(), (STUDENT,)]


@pytest.mark.parametrize("order", [ICED_TEA, TO_GO])
def test_k12_a_customer_leaves_when_its_ingredient_is_placed(order):
    state = table(picky(), hands=[["Plum"]], waiting=[[], ["Critic", "Student"]], served=[])
    state, told = king.step(state, Place(0, 0, order))
    assert king.redact(told, None)[1:] == (king.CustomerLeft(1, CRITIC),)
    assert (seen(state).seats[1].waiting, seen(state).departed) == ((STUDENT,), (CRITIC,))


def test_k12_a_customer_stays_while_its_ingredient_is_in_any_hand():
    state = table(picky(), spots=["Plum"], waiting=[[], ["Critic"]])
    assert seen(play(state, Pick(0, 0))).seats[1].waiting == (CRITIC,)


def test_k12_a_customer_whose_ingredient_has_already_gone_leaves_at_once():
    state = table(picky(), orders=[[cup("Iced Tea", "Plum")]], hands=[["Critic"], ["Twin"]])
    state, told = king.step(state, Send(0, 0, 1))
    assert told == (king.CustomerSent(0, 0, 1, CRITIC), king.CustomerLeft(1, CRITIC))
    assert seen(play(state, Send(1, 0, 0))).departed == (CRITIC, TWIN)


def test_k12_the_last_copy_goes_to_the_first_who_asks_and_the_other_leaves_without_paying():
    state = table(picky(orders_to_close=1), hands=[["Plum"]], waiting=[["Twin", "Critic"]])
    state, told = king.step(state, Serve(0, 0))
    assert told == (king.CustomerServed(0, 0, 0, TWIN), king.CustomerLeft(0, CRITIC))
    assert king.outcome(play(state, Complete(0, ICED_TEA))).scores == (30, 0)


def test_k12_at_close_shop_an_unsent_customer_goes_back_to_its_spot():
    state = table(picky(orders_to_close=1), spots=["Critic"], hands=[[], ["Ice"]])
    state, told = king.step(play(state, Pick(1, 0)), Complete(0, ICED_TEA))
    assert told[2:] == (king.ShopClosed(king.Reason.ORDERS_COMPLETED, 0), king.Returned(1, 1, 0, "Critic"))
    assert (held(state, 1), lying(state)[0]) == (["Ice", None], "Critic")


def test_k12_after_close_shop_a_customer_still_blocks_placing_and_can_be_served():
    state = table(picky(orders_to_close=1), hands=[[], ["Ice", "Plum"]], waiting=[[], ["Critic"]])
    state = play(state, Complete(0, ICED_TEA))
    assert refused(state, Place(1, 0, MILK_TEA)) == ("customer_waiting", "K12")
    assert king.outcome(play(state, Serve(1, 1), Place(1, 0, MILK_TEA))).scores == (0, 35)
    assert king.outcome(play(state, Finish(1))).scores == (0, 0)


def test_k12_without_the_variant_nothing_is_sent_or_served():
    state = table(hands=[["Ice"]])
    assert refused(state, Send(0, 0, 1)) == ("not_a_customer", "K12")
    assert refused(state, Serve(0, 0)) == ("no_customer", "K12")


def test_k13_views_and_events_give_no_recipe_or_price():
    state = table(config(master=True), display=["Plum Tea"], deck=["Drink 8"])
    assert seen(state, 0).shops[0].orders[1].order == king.OrderCard(TO_GO, "To Go", True, None, None)
    assert seen(state, 0).display[0] == king.OrderCard(PLUM_TEA, "Plum Tea", False, None, None)
    state, (_, taken, refilled) = king.step(state, Complete(0, ICED_TEA, PLUM_TEA))
    assert taken.order == king.OrderCard(PLUM_TEA, "Plum Tea", False, None, None)
    assert refilled.order == king.OrderCard(8, "Drink 8", True, None, None)
    assert seen(state, 0).shops[0].pile[0].order == king.OrderCard(ICED_TEA, "Iced Tea", False, None, None)


def test_k13_scoring_turns_the_orders_face_up():
    state = table(config(master=True, orders_to_close=1), orders=[[cup("Iced Tea", "Ice", "Tea")]])
    drink = seen(play(state, Complete(0, ICED_TEA))).shops[0].pile[0]
    assert (drink.order.price, drink.order.recipe, drink.score.earned) == (20, ("Tea", "Ice"), 20)


def test_k14_a_solo_game_lasts_five_minutes_not_five_orders():
    state = table(config(players=1), piles=[[f"Drink {n}" for n in range(5, 9)]])
    state = play(state, Complete(0, ICED_TEA), Complete(0, TO_GO), Tick(299_999))
    assert (state.phase, seen(state).time_left_ms, seen(state).orders_to_close) == ("making", 1, None)
    view = seen(play(state, Tick(1)))
    assert (view.outcome, view.owes_drink) == (Outcome((0,), (0,), "time_up"), ())
    assert view.rating == "Drink some Bubble Tea and try again."


def test_k14_the_config_may_ask_for_both_limits():
    drinks = [cup("Milk Tea", "Tea", "Milk", "Ice"), cup("To Go", "Milk", "Ice")]
    state = table(config(players=1, orders_to_close=1), orders=[drinks])
    assert state.time_left_ms == 300_000
    assert seen(play(state, Complete(0, TO_GO))).rating == "Not bad, but not yet a king."


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        ((-5, 0, 60, 64), "Drink some Bubble Tea and try again."),
        ((65, 130, 134), "Not bad, but not yet a king."),
        ((135, 190, 194), "Bubble Tea Lover."),
        ((195, 250), "Excellent flavors. Start your own Bubble Tea franchise!"),
        ((251, 255, 9000), "Best Bubble Tea ever!"),
    ],
)
def test_k14_ratings(totals, words):
    assert {king.rating(total) for total in totals} == {words}


def test_a_rating_is_for_a_whole_number():
    assert problems(king.rating, "70") == ['total: expected a whole number, not "70"']
