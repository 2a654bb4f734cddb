"""What cards do: F2."""

import pytest

from bubblegames import fly
from bubblegames.fly import AtDepth, EndTurn, Use
from tests.fly.pond import deck_with, holding, play, refused, revealed, slots, told


def using(*effects, other=None, target=None, slot=0, depth="surface", **setup):
    items = (other, "It") if slot else ("It", other)
    return play(holding(*items, deck=deck_with(item=effects, depth=depth), **setup), Use(0, slot, target))


def test_f2_damage_and_shop_damage_go_to_separate_pools():
    state, events = using(fly.Damage(2), fly.ShopDamage(3), fly.Damage(1), fly.ShopDamage(4))
    assert (state.damage, state.shop_damage) == (3, 7)
    assert told(events, fly.DamageGained) == [
        ("DamageGained", 0, 2, False, 2),
        ("DamageGained", 0, 3, True, 3),
        ("DamageGained", 0, 1, False, 3),
        ("DamageGained", 0, 4, True, 7),
    ]


@pytest.mark.parametrize(
    ("who", "change"), [("current", (0, 1, 0, 0)), ("others", (1, 0, 1, 1)), ("all", (1, 1, 1, 1))]
)
@pytest.mark.parametrize(("effect", "step"), [(fly.Hurt, -2), (fly.Gain, 2)])
def test_f2_hurt_and_gain_reach_the_current_frog_the_others_or_all(effect, step, who, change):
    state, _ = revealed(4, event=[effect(2, who)], hit_points=[5, 5, 5, 5], current=1)
    assert state.hit_points == tuple(5 + step * reached for reached in change)


def test_f2_a_healing_item_has_one_chosen_target():
    state, events = using(fly.Heal(2), fly.Heal(1), target=1, hit_points=[5, 1])
    assert state.hit_points == (5, 4)
    assert told(events)[1:] == [
        ("ItemUsed", 0, "It", 0, "shallow", 1),
        ("FrogHealed", 1, 2, 3),
        ("FrogHealed", 1, 1, 4),
    ]


def test_f2_only_a_healing_item_takes_a_target_and_any_frog_will_do():
    state = holding("Sling", "Balm", players=3)
    assert fly.legal_actions(state, 0)[1:-1] == (Use(0, 0), Use(0, 1, 0), Use(0, 1, 1), Use(0, 1, 2))
    assert refused(state, Use(0, 1)) == ("target_needed", "F2")
    assert refused(state, Use(0, 1, 3)) == ("no_such_target", "F2")
    assert refused(state, Use(0, 0, 0)) == ("target_not_needed", "F2")


def test_f2_healing_a_splashed_frog_is_legal_and_does_nothing():
    state, events = using(fly.Heal(2), target=1, hit_points=[5, 0])
    assert (state.hit_points, told(events, fly.FrogHealed)) == ((5, 0), [])


def test_f2_an_event_may_have_no_effect():
    assert [kind for kind, *_ in told(revealed()[1])] == ["EventRevealed", "AttackDropped", "PhaseBegan"]


@pytest.mark.parametrize(("before", "shed"), [(5, 3), (2, 2)])
def test_f2_a_pondster_recovers_no_more_than_its_damage(before, shed):
    state, events = using(fly.Recover(3), pondster_damage=before)
    assert state.pondster_damage == before - shed
    assert told(events, fly.PondsterRecovered) == [("PondsterRecovered", shed, before - shed)]


def test_f2_a_bonus_changes_each_later_damage_but_not_shop_damage():
    effects = fly.Damage(1), fly.Boost(3), fly.Weaken(1), fly.Damage(1), fly.Damage(1), fly.ShopDamage(1)
    state, events = using(*effects, other="Sling")
    assert (state.damage, state.shop_damage, state.bonus) == (1 + 3 + 3, 1, 2)
    assert told(events, fly.BonusChanged) == [("BonusChanged", 3, 3), ("BonusChanged", -1, 2)]
    state, _ = play(state, Use(0, 1))
    assert state.damage == 7 + 4
    assert play(state, EndTurn(0))[0].bonus == 0


@pytest.mark.parametrize(("bonus", "gained"), [(-1, [1]), (-2, []), (-3, [])])
def test_f2_less_damage_is_never_less_than_none(bonus, gained):
    state, events = using(fly.Damage(2), bonus=bonus, damage=4)
    assert state.damage == 4 + sum(gained)
    assert [event.amount for event in events if isinstance(event, fly.DamageGained)] == gained


@pytest.mark.parametrize(
    ("effect", "before", "after"),
    [
        (fly.Sink, ("surface", "shallow"), ("shallow", "shallow")),
        (fly.Sink, ("deep", "shallow"), ("deep", "deep")),
        (fly.Sink, ("shallow", "shallow"), ("deep", "shallow")),
        (fly.Sink, (None, "deep"), (None, None)),
        (fly.Sink, ("surface", None), ("shallow", None)),
        (fly.Sink, (None, None), (None, None)),
        (fly.Lift, ("surface", "shallow"), ("surface", "surface")),
        (fly.Lift, ("deep", "shallow"), ("shallow", "shallow")),
        (fly.Lift, ("deep", "deep"), ("shallow", "deep")),
        (fly.Lift, ("surface", "surface"), ("surface", "surface")),
        (fly.Lift, (None, None), (None, None)),
    ],
)
def test_f2_the_highest_item_sinks_unused_and_the_lowest_is_lifted(effect, before, after):
    items = [depth and AtDepth(name, depth) for name, depth in zip(("Sling", "Rock"), before, strict=True)]
    state, _ = revealed(event=[effect()], items=[items])
    assert tuple(item and item[1] for item in slots(state)) == after
    assert state.damage == 0


def test_f2_sinking_and_lifting_reach_other_frogs():
    _, events = revealed(
        3, event=[fly.Sink("others"), fly.Lift("all")], items=[["Spear"], ["Rock"], [None, "Sling"]]
    )
    assert told(events)[1:-2] == [
        ("ItemSank", 1, "Rock", 0, None),
        ("ItemDiscarded", 1, "Rock", 0),
        ("ItemSank", 2, "Sling", 1, "shallow"),
        ("ItemLifted", 0, "Spear", 0, "surface"),
        ("ItemLifted", 2, "Sling", 1, "surface"),
    ]


@pytest.mark.parametrize("slot", [0, 1])
@pytest.mark.parametrize(
    ("effect", "other", "moved"), [(fly.Sink, "deep", None), (fly.Lift, "surface", ("Rock", "surface"))]
)
def test_f2_an_item_never_moves_itself(effect, other, moved, slot):
    state, _ = using(effect(), other=AtDepth("Rock", other), slot=slot)
    assert (slots(state)[slot], slots(state)[1 - slot]) == (("It", "shallow"), moved)
    assert slots(using(effect(), slot=slot)[0])[slot] == ("It", "shallow")


def test_f2_a_lifted_item_that_was_used_stays_used():
    state, _ = play(holding("Sling", "It", deck=deck_with(item=[fly.Lift()])), Use(0, 0), Use(0, 1))
    assert slots(state)[0] == ("Sling", "surface")
    assert refused(state, Use(0, 0)) == ("already_used", "F8")


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (fly.PondEvent("x"), "No effect."),
        (fly.Item("x", "deep", [fly.Damage(2), fly.ShopDamage(3)]), "2 damage. 3 shop damage."),
        (fly.Item("x", "deep", [fly.Heal(2), fly.Gain(1)]), "Heal any frog 2 HP. You gain 1 HP."),
        (
            fly.Item("x", "deep", [fly.Sink(), fly.Boost(1)]),
            "Your other item sinks. Later items deal 1 more this turn.",
        ),
        (fly.Item("x", "deep", [fly.Lift("all")]), "Each frog's lowest other item rises."),
        (
            fly.Attack("x", "deep", [fly.Hurt(2, "others"), fly.Sink()]),
            "The others lose 2 HP. Your highest item sinks.",
        ),
        (
            fly.PondEvent("x", [fly.Shrink(), fly.Weaken(2)]),
            "The timer shrinks by 1. Items deal 2 less this turn.",
        ),
        (fly.Pondster("x", 3, [fly.Recover(1)]), "The Pondster recovers 1."),
    ],
)
def test_f2_describe_words_the_effects_in_order(card, words):
    assert fly.describe(card) == words
