"""Hits, the shop and the Pondsters: F9 to F11."""

import pytest

from bubblegames import fly
from bubblegames.fly import Damaged, Discard, Draw, EndTurn, Equip, Hit, Use
from tests.fly.pond import AXE, BOMB, SWORD, holding, names, play, refused, shop, slots, told


def test_f9_hits_are_listed_up_to_the_usable_pool_and_what_the_target_has_left():
    state = holding(phase="hit", damage=2, shop_damage=2, shop=[Damaged("Sword", 1), "Bomb"])
    assert fly.legal_actions(state, 0) == (
        *(Hit(0, 1), Hit(0, 2)),
        *(Hit(0, 1, SWORD), Hit(0, 2, SWORD)),
        *(Hit(0, 1, BOMB), Hit(0, 2, BOMB), Hit(0, 3, BOMB), Hit(0, 4, BOMB)),
        EndTurn(0),
    )
    assert refused(state, Hit(0, 0)) == ("bad_amount", "F9")
    assert refused(state, Hit(0, 3)) == refused(state, Hit(0, 5, BOMB)) == ("not_enough_damage", "F9")
    assert refused(state, Hit(0, 3, SWORD)) == ("too_much_damage", "F9")
    assert refused(state, Hit(0, 1, AXE)) == ("not_in_shop", "F9")


def test_f9_no_more_than_the_pondster_has_left():
    state = holding(phase="hit", damage=9, pondster_damage=1)
    assert [hit.amount for hit in fly.legal_actions(state, 0)[:-1] if hit.shop is None] == [1, 2, 3]
    assert refused(state, Hit(0, 4)) == ("too_much_damage", "F9")


def test_f9_shop_only_damage_cannot_hit_the_pondster():
    state, _ = play(holding("Pin"), Use(0, 0))
    assert refused(state, Hit(0, 1)) == ("not_enough_damage", "F9")
    assert play(state, Hit(0, 2, BOMB))[0].shop_damage == 0


def test_f9_shop_only_damage_is_spent_first_on_the_shop():
    state, events = play(holding(damage=4, shop_damage=3), Hit(0, 1, BOMB))
    assert told(events) == [
        ("PhaseBegan", "hit"),
        ("DamageSpent", 0, 1, True, 2),
        ("ShopHit", 0, "Bomb", 1, 1, 1),
    ]
    state, events = play(state, Hit(0, 3, BOMB))
    assert told(events) == [
        ("DamageSpent", 0, 2, True, 0),
        ("DamageSpent", 0, 1, False, 3),
        ("ShopHit", 0, "Bomb", 1, 3, 4),
    ]
    assert shop(state) == [("Sword", 0), ("Bomb", 4)]


def test_f9_damage_stays_on_its_target_and_the_rest_is_lost():
    state = holding(damage=6, shop_damage=3, pondster_damage=1, event_deck=["Calm"])
    state, events = play(state, Hit(0, 2))
    assert told(events)[1:] == [("DamageSpent", 0, 2, False, 4), ("PondsterHit", 0, 2, 3)]
    state, events = play(state, Hit(0, 2, SWORD), EndTurn(0))
    assert events[0] == fly.TurnEnded(0, unspent=4 + 1)
    assert (state.damage, state.shop_damage, state.pondster_damage) == (0, 0, 3)
    assert shop(state) == [("Sword", 2), ("Bomb", 0)]


def popped():
    state = holding("Sling", damage=4, shop=["Bomb", Damaged("Sword", 1)])
    return play(state, Hit(0, 2, SWORD))


def test_f10_the_hit_that_reaches_the_cost_pops_the_item_and_the_shop_is_refilled():
    state, events = popped()
    assert told(events)[2:] == [
        ("ShopHit", 0, "Sword", 1, 2, 3),
        ("ItemPopped", 0, "Sword", 1),
        ("ShopRefilled", "Axe", 1, 4),
        ("PhaseBegan", "buy"),
    ]
    assert shop(state) == [("Bomb", 0), ("Axe", 0)]
    assert fly.legal_actions(state, 0) == (Equip(0, SWORD, 0), Equip(0, SWORD, 1), Discard(0, SWORD))


@pytest.mark.parametrize("action", [Draw(0), Use(0, 0), Hit(0, 1), EndTurn(0)])
def test_f10_a_popped_item_is_dealt_with_before_going_on(action):
    assert refused(popped()[0], action) == ("bought_card_waiting", "F10")


def test_f10_hitting_goes_on_after_a_purchase():
    state, events = play(popped()[0], Equip(0, SWORD, 1))
    assert (events[-1], slots(state)[1]) == (fly.PhaseBegan(fly.Phase.HIT), ("Sword", "surface"))
    assert shop(play(state, Hit(0, 2, AXE))[0])[1] == ("Axe", 2)


def test_f10_a_bought_item_belongs_to_the_team():
    view = fly.view(play(popped()[0], Discard(0, SWORD))[0], 0)
    assert names(view.team.discards) == names(view.bought) == ["Sword"]


def test_f10_a_place_stays_empty_once_the_shop_deck_has_run_out():
    state = holding(damage=20)
    state, _ = play(state, Hit(0, 3, SWORD), Discard(0, SWORD), Hit(0, 4, AXE), Discard(0, AXE))
    assert shop(state) == [None, ("Bomb", 0)]
    assert names(fly.view(state, 0).bought) == ["Sword", "Axe"]
    assert refused(state, Hit(0, 1, AXE)) == ("not_in_shop", "F9")
    assert shop(play(state, Hit(0, 5, BOMB))[0]) == [None, None]


def test_f11_the_next_pondster_comes_at_once_and_may_be_hit():
    before = holding(damage=7, pondster_damage=1)
    state, events = play(before, Hit(0, 3))
    assert told(events)[2:] == [
        ("PondsterHit", 0, 3, 4),
        ("PondsterDefeated", 0, "Newt", 1),
        ("PondsterArrived", "Eel", 6),
    ]
    view = fly.view(state, 0)
    assert (view.pondster.card.name, view.pondster.damage) == ("Eel", 0)
    assert view.attack == fly.view(before, 0).attack
    assert play(state, Hit(0, 4))[0].pondster_damage == 4


def test_f10_a_refill_takes_one_card_from_the_shop_deck():
    state = fly.new(fly.Config(), seed=0, setup=fly.Setup(shop=["Excalibur"], phase="hit", damage=8))
    state, _ = play(state, Hit(0, 8, fly.view(state, 0).shop[0].card.id))
    assert fly.view(state, 0).shop_deck_count == 17 - 3
