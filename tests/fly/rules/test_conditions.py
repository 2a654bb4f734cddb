"""F2 and F15: the deeds that no built-in card does, whom they reach, how much, and whether."""

import attrs
import pytest

from bubblegames import fly
from bubblegames.fly import AtDepth, Damage, Discard, Draw, Equip, Hurt, If, Reveal, Strike, Use
from tests.fly.pond import SLING, SPEAR, deck_with, holding, names, play, refused, revealed, slots, told


def using(*effects, other=None, target=None, **setup):
    return play(holding("It", other, deck=deck_with(item=effects), **setup), Use(0, 0, target))


@pytest.mark.parametrize(
    ("who", "current", "after"),
    [
        ("next", 3, (3, 0, 4, 9)),
        ("weakest", 0, (3, 0, 4, 9)),
        ("weakest", 2, (4, 0, 3, 9)),
        ("weakest", 3, (3, 0, 4, 9)),
        ("strongest", 0, (4, 0, 4, 8)),
    ],
)
def test_f15_a_tie_goes_round_the_table_and_a_splashed_frog_is_passed_over(who, current, after):
    assert revealed(4, event=[Hurt(1, who)], hit_points=[4, 0, 4, 9], current=current)[0].hit_points == after


def test_f15_nobody_is_the_weakest_when_all_have_splashed():
    _, events = revealed(event=[fly.Splash("all"), Hurt(1, "weakest")])
    assert told(events, fly.FrogHurt) == [("FrogHurt", 0, 10, 0), ("FrogHurt", 1, 10, 0)]


COUNTS = {
    "hit_points": 7,
    "missing_hit_points": 3,
    "items": 2,
    "team_items": 3,
    "bought_items": 1,
    "discarded_items": 4,
    "frogs": 2,
    "splashed_frogs": 1,
    "timer": 5,
    "missing_timer": 3,
    "pondster_hit_points": 1,
    "pondster_damage": 5,
    "pondsters_defeated": 2,
    "damage": 6,
    "drops_left": 2,
    "uses_this_turn": 1,
}


@pytest.mark.parametrize("count", COUNTS)
def test_f15_an_amount_may_be_per_anything_that_is_counted(count):
    frogs = {"players": 3, "hit_points": [7, 0, 9], "items": [["It", "Axe"], [], ["Rock"]]}
    pond = {"timer": 5, "pondster": "Eel", "pondster_damage": 5, "team_discards": ["Twig"] * 4, "damage": 6}
    state, _ = using(fly.ShopDamage(10, per=count), **frogs, **pond)
    assert state.shop_damage == 10 * COUNTS[count]


def test_f15_nothing_counted_is_no_damage_even_with_a_bonus_and_the_most_is_a_thousand():
    assert using(Damage(5, per="splashed_frogs"), bonus=2)[0].damage == 0
    assert using(Damage(999, per="hit_points"))[0].damage == 1000


@pytest.mark.parametrize(
    ("pool", "deed"), [("damage", Damage), ("shop_damage", fly.ShopDamage), ("bonus", fly.Boost)]
)
def test_f9_a_pool_stops_at_ten_million(pool, deed):
    state = attrs.evolve(holding(), **{pool: 10**7 - 1})
    assert getattr(fly.apply(state, deed(1, times=2)).state, pool) == 10**7


def test_f15_each_repeat_counts_afresh():
    assert using(Damage(1, per="damage", times=3), damage=1)[0].damage == 8


@pytest.mark.parametrize(("hit_points", "damage"), [(2, 1), (3, 7), (5, 7), (6, 1)])
def test_f15_both_bounds_of_an_if_are_included(hit_points, damage):
    test = If("hit_points", [Damage(7)], [Damage(1)], at_least=3, at_most=5)
    assert using(test, hit_points=[hit_points])[0].damage == damage


def test_f15_an_if_with_no_lower_bound_holds_at_zero():
    assert using(If("splashed_frogs", [Damage(7)], at_most=0))[0].damage == 7


def test_f15_an_if_is_tested_once_when_its_place_comes():
    test = If("hit_points", [fly.Gain(5), Damage(2)], [Damage(9)], at_most=3)
    state, _ = using(Hurt(1), test, hit_points=[4])
    assert (state.hit_points[0], state.damage) == (8, 2)


def test_f2_damage_from_another_card_is_the_current_frogs_without_the_bonus():
    state, _ = revealed(event=[fly.Boost(5), Damage(2)], attack=[fly.ShopDamage(3)], pondster=[Damage(1)])
    assert (state.damage, state.shop_damage) == (3, 3)


def test_f2_a_strike_does_not_spill_over_onto_the_next_pondster():
    state, events = using(Strike(20), Strike(1))
    assert told(events, fly.PondsterHit) == [("PondsterHit", 0, 9, 9), ("PondsterHit", 0, 1, 1)]
    assert state.pondsters_defeated == 1


def test_f14_a_win_stops_the_card_and_a_strike_cannot_undo_a_loss():
    won, events = using(fly.DrawCards(), Strike(7), fly.Shrink(8), pondster="Pike")
    assert (fly.outcome(won).winners, won.timer, type(events[-1])) == ((0, 1), 8, fly.GameEnded)
    assert fly.outcome(using(fly.Shrink(8), Strike(7), pondster="Pike")[0]).winners == ()


def test_f14_a_win_stops_the_repeats_of_a_deed():
    _, events = using(Strike(7, times=2), pondster="Pike")
    assert told(events, fly.PondsterHit) == [("PondsterHit", 0, 7, 7)]


def test_f2_an_event_does_not_spare_the_item_that_has_its_id():
    state, _ = revealed(event=[fly.Sink()], items=[["Balm"]])
    view = fly.view(state, 0)
    assert view.events.discards[-1].id == view.frogs[0].slots[0].card.id
    assert slots(state) == [("Balm", "shallow"), None]


def test_f2_an_item_may_discard_another_or_drop_itself():
    assert slots(using(fly.DiscardItem(), other="Sling")[0]) == [("It", "shallow"), None]
    assert slots(using(fly.Drop())[0]) == [("It", "deep"), None]
    assert slots(using(fly.Drop(2), fly.Drop())[0]) == [None, None]
    state, _ = revealed(event=[fly.DiscardItem()], items=[[AtDepth("Sling", "deep"), "Spear"]])
    assert slots(state) == [("Sling", "deep"), None]


def test_f7_cards_that_an_event_draws_are_dealt_with_before_the_attack():
    cards = {"items": [[]], "team_deck": ["Sling", "Spear", "Rock"]}
    state, _ = revealed(event=[fly.DrawCards(3)], attack=[Hurt(1)], **cards)
    assert names(fly.view(state, 0).pending) == ["Sling", "Spear", "Rock"]
    assert refused(state, Draw(0)) == ("drawn_cards_waiting", "F7")
    state, _ = play(state, Equip(0, SPEAR, 0), Discard(0, 2))
    assert state.hit_points[0] == 10
    state, _ = play(state, Discard(0, SLING))
    assert (state.hit_points[0], state.phase) == (9, "draw")
    assert refused(state, Use(0, 0)) == ("just_equipped", "F8")


def test_f12_a_frog_that_splashes_loses_what_it_has_just_drawn():
    state, _ = using(fly.DrawCards(), fly.Splash())
    assert (state.current, state.timer, len(fly.view(state, 0).team.discards)) == (1, 7, 2)


@pytest.mark.parametrize("card", ["event", "attack", "pondster"])
def test_f17_any_card_asks_for_its_frog_before_its_effects(card):
    state, _ = revealed(3, hit_points=[5, 5, 5], **{card: [Hurt(1), fly.Heal(2), Hurt(1, "chosen")]})
    assert (state.hit_points, fly.view(state, 0).tasks[0].kind) == ((5, 5, 5), card)
    assert fly.legal_actions(state, 0) == tuple(fly.Choose(0, frog) for frog in range(3))
    assert refused(state, Reveal(0)) == ("choose_first", "F17")
    assert refused(state, fly.Choose(0, 3)) == ("no_such_target", "F2")
    state, _ = play(state, fly.Choose(0, 2))
    assert (state.hit_points, state.phase, fly.view(state, 0).attack.depth) == ((4, 5, 6), "draw", "shallow")
    assert refused(state, fly.Choose(0, 2)) == ("nothing_to_choose", "F17")


def test_f17_an_item_is_given_its_frog_when_it_is_used():
    lift = If("frogs", [fly.Lift("chosen")], at_least=1)
    state, _ = using(lift, target=1, items=[["It"], ["Rock"]])
    assert slots(state, 1)[0] == ("Rock", "shallow")


def test_f17_the_chosen_frog_may_be_splashed():
    assert using(fly.Splash("chosen"), target=1)[0].hit_points == (10, 0)


def test_f18_the_timer_grows_at_most_to_its_start_and_by_its_start_in_all():
    state, events = using(*[fly.Grow(9), fly.Shrink(3)] * 4, timer=6)
    assert told(events, fly.TimerGrew) == [("TimerGrew", 2, 8), ("TimerGrew", 3, 8), ("TimerGrew", 3, 8)]
    assert state.timer == 2
