"""F16, F18 and F19: cards that wait for a moment, the order in which they answer, and heroes."""

import attrs
import pytest

from bubblegames import InvalidInput, dumps, fly, from_data, loads, to_data
from bubblegames.fly import (
    AtDepth,
    Choose,
    Damage,
    Discard,
    Draw,
    Drop,
    EndTurn,
    Equip,
    Gain,
    Hit,
    Hurt,
    If,
    Less,
    Moment,
    More,
    Reveal,
    ShopDamage,
    Strike,
    Use,
    When,
    Would,
)
from tests.fly.pond import DECK, SWORD, deal, deck_with, holding, play, revealed, slots, told
from tests.refusals import outside, problems

IT = len(DECK.items)
MARK = fly.Boost(1)


def wearing(*abilities, other=None, event=(), pondster=(), **setup):
    """Frog 0 after its reveal, with an item that has these abilities."""
    return holding("It", other, deck=deck_with(item=abilities, event=event, pondster=pondster), **setup)


def heard(events):
    return [(event.player, event.card.name) for event in events if isinstance(event, fly.CardReacted)]


CAUSES = {
    "turn_start": ({"phase": "reveal", "event_deck": ["Calm"]}, [Reveal(0)]),
    "turn_end": ({}, [EndTurn(0)]),
    "enter": ({"items": [[]], "team_deck": ["It", "Sling"]}, [Draw(0), Equip(0, IT, 0), Discard(0, 0)]),
    "leave": ({"items": [[AtDepth("It", "deep")]]}, [Use(0, 0)]),
    "use": ({"other": "Pin"}, [Use(0, 1)]),
    "buy": ({"damage": 3}, [Hit(0, 3, SWORD), Discard(0, SWORD)]),
    "defeat": ({"damage": 9}, [Hit(0, 9)]),
    "splash": ({"event": [fly.Splash()]}, [Reveal(0)]),
    "draw": ({"team_deck": ["Sling", "Spear"]}, [Draw(0), Discard(0, 0), Discard(0, 1)]),
    "deal_damage": ({"other": "Sling"}, [Use(0, 1)]),
    "hit": ({"damage": 2}, [Hit(0, 2)]),
    "recover": ({"event": [fly.Recover(2)], "pondster_damage": 2}, [Reveal(0)]),
    "lose_hp": ({"event": [Hurt(2)]}, [Reveal(0)]),
    "gain_hp": ({"event": [Gain(2)], "hit_points": [5]}, [Reveal(0)]),
    "shrink": ({"event": [fly.Shrink(2)]}, [Reveal(0)]),
}
AMOUNTS = {
    "draw": fly.ItemDrawn,
    "deal_damage": fly.DamageGained,
    "hit": fly.PondsterHit,
    "recover": fly.PondsterRecovered,
    "lose_hp": fly.FrogHurt,
    "gain_hp": fly.FrogHealed,
    "shrink": fly.TimerShrank,
}


def caused(moment, ability):
    """The state in which the moment is about to come, and the actions that bring it."""
    setup, actions = CAUSES[moment]
    setup = setup | ({"phase": "reveal", "event_deck": ["It"], "attack": "It"} if "event" in setup else {})
    return wearing(ability, **setup), actions


@pytest.mark.parametrize("moment", Moment)
def test_f16_each_moment_sets_off_its_when_once(moment):
    state, actions = caused(moment, When(moment, [MARK]))
    assert heard(play(state, *actions)[1]) == [(0, "It")]


@pytest.mark.parametrize("moment", AMOUNTS)
def test_f16_a_when_knows_the_amount(moment):
    state, actions = caused(moment, When(moment, [ShopDamage(10, per="amount")]))
    assert play(state, *actions)[0].shop_damage == 20


@pytest.mark.parametrize("moment", AMOUNTS)
@pytest.mark.parametrize(("change", "left"), [(Less(1), 1), (Less(5), 0), (Less(1, per="amount"), 0)])
def test_f16_a_would_changes_the_amount_first(moment, change, left):
    state, actions = caused(moment, Would(moment, [change]))
    _, events = play(state, actions[0])
    assert sum(getattr(event, "amount", 1) for event in events if type(event) is AMOUNTS[moment]) == left


@pytest.mark.parametrize("moment", sorted(set(Moment) - {"enter", "leave", "defeat", "recover", "shrink"}))
def test_f16_a_card_that_waits_for_the_others_does_not_hear_its_own_frog(moment):
    for form in (When, Would) if moment in AMOUNTS else (When,):
        state, actions = caused(moment, form(moment, [MARK], "others"))
        for action in actions:
            state, events = play(state, action)
            assert not told(events, fly.CardReacted, fly.CardIntervened)


@pytest.mark.parametrize(
    ("moment", "event"),
    [
        ("gain_hp", [Gain(1)]),
        ("recover", [fly.Recover(1)]),
        ("deal_damage", [Damage(1)]),
        ("lose_hp", [fly.Splash("next"), Hurt(1, "next")]),
    ],
)
def test_f16_a_would_is_not_asked_about_what_cannot_happen(moment, event):
    _, events = revealed(event=event, pondster=[Would(moment, [More(1)])])
    assert not told(events, fly.CardIntervened)


def test_f14_a_timer_that_has_run_out_is_not_about_to_shrink():
    _, events = revealed(event=[fly.Shrink(times=2)], pondster=[Would("shrink", [More(1)])], timer=1)
    assert told(events, fly.CardIntervened) == [("CardIntervened", 0, "It", "shrink", 1)]


def test_f16_only_what_an_item_really_deals_is_dealt_damage():
    ear = When("deal_damage", [MARK])
    assert heard(revealed(event=[Damage(1)], pondster=[ear])[1]) == []
    state, events = play(wearing(ear, Damage(1), bonus=-1), Use(0, 0))
    assert (state.damage, heard(events)) == (0, [])


def test_f16_more_may_draw_a_third_card_or_double_the_damage():
    assert len(fly.view(play(wearing(Would("draw", [More(1)])), Draw(0))[0], 0).pending) == 3
    state = wearing(Would("deal_damage", [More(1, per="amount")]), other="Spear", bonus=1)
    assert play(state, Use(0, 1))[0].damage == 8


def test_f16_an_item_hears_its_own_frog_unless_it_says_otherwise():
    def hit_points(ability):
        setup = {"players": 3, "phase": "reveal", "event_deck": ["It"], "attack": "It"}
        return play(wearing(ability, event=[Hurt(3, "all")], **setup), Reveal(0))[0].hit_points

    assert hit_points(Would("lose_hp", [Less(1)])) == (8, 7, 7)
    assert hit_points(Would("lose_hp", [Less(1)], "others")) == (7, 8, 8)
    assert hit_points(When("lose_hp", [Gain(1)], "others")) == (9, 7, 7)
    assert hit_points(When("lose_hp", [Gain(1, "that")], "all")) == (8, 8, 8)


def test_f16_a_pondster_hears_every_frog_and_you_are_that_frog():
    state, _ = revealed(3, event=[Hurt(1, "others")], pondster=[When("lose_hp", [Hurt(2)])])
    assert state.hit_points == (10, 7, 7)


def test_f16_the_frogs_answer_from_the_current_one_then_pondster_attack_and_event():
    ear = [When("shrink", [MARK])]
    deck = attrs.evolve(
        deck_with(attack=ear, pondster=ear, event=[fly.Shrink(), *ear]),
        items=[*DECK.items, *(fly.Item(name, "deep", ear) for name in "ABC")],
        heroes=[fly.Hero("Hero", None, ear)],
    )
    setup = fly.Setup(items=[["C"], ["A", "B"]], current=1, attack="It", event_deck=["It"])
    _, events = play(fly.new(fly.Config(deck=deck, heroes=["Hero"] * 2), seed=0, setup=setup), Reveal(1))
    assert heard(events)[:5] == [(1, "Hero"), (1, "A"), (1, "B"), (0, "Hero"), (0, "C")]
    others = [event.card for event in events if isinstance(event, fly.CardReacted)][5:]
    assert [card.id for card in others] == [0, len(DECK.attacks), len(DECK.events)]


def test_f16_the_next_pondster_and_an_earlier_event_are_not_in_play():
    ear = [When("turn_end", [MARK])]
    deck = attrs.evolve(deck_with(event=ear), pondsters=[DECK.pondsters[0], fly.Pondster("Next", 1, ear)])
    assert heard(play(holding(deck=deck, event_discards=["It", "Calm"]), EndTurn(0))[1]) == []


def test_f2_a_deed_that_is_listed_after_an_ability_is_still_done():
    assert play(wearing(When("turn_end", [MARK]), Damage(2)), Use(0, 0))[0].damage == 2


def test_f16_reactions_wait_until_the_card_is_resolved_in_full():
    _, events = play(wearing(Hurt(1, times=2), Damage(1), When("lose_hp", [Strike(1)])), Use(0, 0))
    kinds = [kind for kind, *_ in told(events, fly.FrogHurt, fly.DamageGained, fly.PondsterHit)]
    assert kinds == ["FrogHurt", "FrogHurt", "DamageGained", "PondsterHit", "PondsterHit"]


def test_f16_a_card_whose_condition_fails_stays_silent():
    never = [If("timer", [fly.Heal(1)], at_most=1)]
    assert told(play(wearing(When("turn_end", never)), EndTurn(0))[1])[0] == ("TurnEnded", 0, 0)
    assert not told(play(wearing(Would("hit", never), damage=1), Hit(0, 1))[1], fly.CardIntervened)


def test_f16_a_second_shield_is_not_spent_when_nothing_is_left():
    shield = fly.Item("Shield", "deep", [Would("lose_hp", [Drop(), Less(3), Strike(2)])], copies=2)
    deck = attrs.evolve(DECK, items=[*DECK.items, shield])
    state, _ = play(deal(deck=deck, items=[["Shield"] * 2], attack="Slap", event_deck=["Calm"]), Reveal(0))
    assert (state.hit_points[0], slots(state), state.pondster_damage) == (10, [None, ("Shield", "deep")], 2)


def test_f16_a_would_hears_the_amount_that_the_one_before_it_left():
    state = wearing(Hurt(3), Would("lose_hp", [Less(1)]), Would("lose_hp", [More(1, per="amount")]))
    assert play(state, Use(0, 0))[0].hit_points[0] == 10 - 2 * (3 - 1)


@pytest.mark.parametrize(
    ("deeds", "depths"),
    [
        ([Less(1)], []),
        ([Drop(), MARK], ["shallow"]),
        ([Drop(times=2)], ["deep"]),
        ([Drop(per="frogs")], ["deep"]),
        ([Drop(per="amount")], ["deep"]),
    ],
)
def test_f16_a_would_drops_its_item_once_by_all_its_drops(deeds, depths):
    _, events = play(wearing(Would("hit", deeds), damage=2), Hit(0, 2))
    assert told(events, fly.ItemSank) == [("ItemSank", 0, "It", 0, depth) for depth in depths]


def test_f16_a_waiting_reaction_says_what_set_it_off():
    [task] = fly.view(play(wearing(When("turn_end", [fly.Heal(1)])), EndTurn(0))[0], 0).tasks
    assert (task.kind, task.player, task.moment, task.about, task.amount) == ("item", 0, "turn_end", 0, 0)


def test_f16_nothing_protects_against_a_splash():
    assert play(wearing(fly.Splash(), Would("lose_hp", [Less(9)])), Use(0, 0))[0].hit_points[0] == 0


def test_f16_attacks_and_pondsters_come_and_go():
    both = [When("enter", [Damage(1)]), When("leave", [Damage(10)])]
    deck = attrs.evolve(
        DECK, attacks=[fly.Attack("It", "deep", both)], pondsters=[fly.Pondster("It", 1, both, copies=2)]
    )
    state, _ = play(deal(deck=deck), Reveal(0))
    assert state.damage == 11
    assert play(state, Hit(0, 1))[0].damage == 21


def waiting(state):
    return [(task.kind, task.card.name, task.player, task.moment) for task in fly.view(state, 0).tasks]


def test_f16_an_item_that_is_thrown_away_unequipped_never_leaves_play():
    deck = deck_with(item=[When("leave", [Damage(10)])])
    state, events = play(holding(deck=deck, team_deck=["It", "Sling"]), Draw(0), Discard(0, IT))
    assert (state.damage, heard(events)) == (0, [])


def test_f16_the_card_that_leaves_is_heard_before_the_one_that_enters():
    both = [When("enter", [fly.Heal(1)]), When("leave", [fly.Heal(1)])]
    attacks = [fly.Attack(name, "deep", both) for name in "AB"]
    deck = attrs.evolve(DECK, attacks=attacks, pondsters=[fly.Pondster(name, 1, both) for name in "ABC"])
    state, _ = play(deal(deck=deck, attack="A", current=1), Reveal(1))
    assert waiting(state) == [("attack", "A", 1, "leave"), ("attack", "B", 1, "enter")]
    state, _ = play(deal(deck=deck, phase="hit", damage=1, current=1), Hit(1, 1))
    assert waiting(state) == [("pondster", "A", 1, "leave"), ("pondster", "B", 1, "enter")]


def test_f16_an_item_that_is_replaced_leaves_before_the_other_enters():
    both = [When("enter", [fly.Heal(1)]), When("leave", [fly.Heal(1)])]
    deck = attrs.evolve(DECK, items=[*DECK.items, *(fly.Item(name, "deep", both) for name in "AB")])
    state = holding("A", deck=deck, team_deck=["B", "Sling"])
    state, _ = play(state, Draw(0), Discard(0, 0), Equip(0, IT + 1, 0))
    assert waiting(state) == [("item", "A", 0, "leave"), ("item", "B", 0, "enter")]


def test_f16_a_draw_counts_the_cards_that_it_really_brings():
    deck = deck_with(pondster=[When("draw", [ShopDamage(1, per="amount")])])
    state, _ = fly.apply(holding(deck=deck), fly.DrawCards(), fly.DrawCards(50))
    drawn = fly.view(state, 0).pending
    assert [task.amount for task in fly.view(state, 0).tasks] == [1, len(drawn) - 1]


def test_f12_a_turn_that_a_splash_cuts_short_still_has_its_end():
    assert heard(revealed(event=[fly.Splash()], pondster=[When("turn_end", [MARK])])[1]) == [(0, "It")]


def test_f16_a_reaction_that_lapses_leaves_the_next_its_turn():
    state = wearing(When("turn_end", [If("timer", [MARK], at_most=1)]), When("turn_end", [Strike(1)]))
    assert play(state, EndTurn(0))[0].pondster_damage == 1


def test_f9_a_hit_may_be_as_much_as_it_takes_to_get_through_armour():
    armour = [Would("hit", [If("pondster_hit_points", [Less(2)], at_most=3)])]
    for left, most in ((4, 4), (3, 5)):
        state = holding(deck=deck_with(pondster=armour), pondster_damage=9 - left, damage=20)
        hits = [
            action for action in fly.legal_actions(state, 0) if type(action) is Hit and action.shop is None
        ]
        assert (hits[-1], fly.check(state, Hit(0, most + 1)).code) == (Hit(0, most), "too_much_damage")
        assert play(state, hits[-1])[0].pondsters_defeated == 1


def most_on_pondster(state):
    return max(hit.amount for hit in fly.legal_actions(state, 0) if type(hit) is Hit and hit.shop is None)


@pytest.mark.parametrize(("cut", "most"), [(Less(2, times=3), 15), (Less(3, per="frogs"), 15)])
def test_f9_armour_counts_its_repeats_and_its_counts(cut, most):
    assert most_on_pondster(holding(deck=deck_with(pondster=[Would("hit", [cut])]), damage=20)) == most


def test_f9_another_frogs_armour_allows_no_larger_hit():
    deck = deck_with(item=[Would("hit", [Less(2)])])
    assert most_on_pondster(holding(deck=deck, items=[[], ["It"]], damage=20)) == 9


def test_f9_every_frog_that_plays_a_hero_may_lessen_the_hit():
    deck = attrs.evolve(DECK, heroes=[fly.Hero("Meddler", None, [Would("hit", [Less(2)], "all")])])
    config = fly.Config(players=4, deck=deck, heroes=["Meddler"] * 4)
    assert most_on_pondster(fly.new(config, seed=0, setup=fly.Setup(phase="use", damage=20))) == 4 + 4 * 2


def test_f17_a_frog_that_has_splashed_still_chooses_before_its_turn_ends():
    state, _ = play(wearing(fly.Splash(), When("splash", [fly.Heal(3)]), hit_points=[9, 2]), Use(0, 0))
    assert (state.current, state.phase) == (0, "choose")
    assert loads(dumps(state), fly.State) == state
    twin = fly.resample(state.config, fly.view(state, 0), seed=1)
    for each in (state, twin):
        after, _ = play(each, Choose(0, 1))
        assert (after.current, after.hit_points) == (1, (0, 5))


def test_f18_a_reaction_does_not_set_off_its_own_card_unless_it_leaves():
    state = wearing(Gain(1), When("gain_hp", [Gain(1), Drop(3)]), When("leave", [Damage(4)]), hit_points=[1])
    state, _ = play(state, Use(0, 0))
    assert (state.hit_points[0], state.damage) == (3, 4)


def test_f18_a_pondster_does_not_set_itself_off_through_another_frog():
    deck = deck_with(pondster=[When("gain_hp", [Gain(1, "next")])])
    assert fly.apply(deal(deck=deck, hit_points=[5, 5]), Gain(1)).state.hit_points == (6, 6)


def test_f18_a_turn_has_at_most_fifty_reactions():
    state = wearing(When("recover", [Strike(1)]), pondster=[When("hit", [fly.Recover(1)])], damage=2)
    state, events = play(state, Hit(0, 1))
    assert (len(heard(events)), heard(play(state, Hit(0, 1))[1])) == (50, [])
    assert fly.view(play(state, EndTurn(0))[0], 0).reactions == 0
    flood = wearing(Damage(1, times=40), *[When("deal_damage", [ShopDamage(1)])] * 2)
    assert play(flood, Use(0, 0))[0].shop_damage == 50


def test_f18_no_more_than_fifty_reactions_wait():
    flood = wearing(Damage(1, times=40), *[When("deal_damage", [fly.Heal(1)])] * 2)
    assert len(waiting(play(flood, Use(0, 0))[0])) == 50


def crowded(*abilities):
    """Four frogs at 1,000 hit points, whose heroes and items all have these abilities."""
    items, heroes = [fly.Item("It", "surface", abilities, copies=8)], [fly.Hero("It", 1_000, abilities)]
    config = fly.Config(players=4, deck=attrs.evolve(DECK, items=items, heroes=heroes), heroes=["It"] * 4)
    return fly.new(config, seed=0, setup=fly.Setup(phase="use"))


def rolled(effects, depth):
    return rolled([fly.Roll(effects)], depth - 1) if depth else effects


def splashing(depth):
    """Fifty deeds, each inside so many rolls, that splash and revive every frog."""
    pair = rolled([fly.Splash("all")], depth - 1) + rolled([fly.Revive(1_000, "all")], depth - 1)
    return [fly.Roll(pair * 5)] * 5


def test_f18_the_busiest_step_has_fewer_than_four_thousand_events():
    """Three reactions stop just short of the limit. A fourth and three cards then do all that a card can."""
    wounds, busiest = [Hurt(1, "all", times=50)], splashing(5)
    reactions = zip("ABCD", [splashing(4), wounds, wounds, splashing(4)], strict=True)
    deck = attrs.evolve(
        DECK,
        events=[fly.PondEvent("It", busiest), fly.PondEvent("Sun", [fly.Shrink()])],
        attacks=[fly.Attack("It", "deep", busiest)],
        pondsters=[fly.Pondster("It", 9, busiest)],
        heroes=[fly.Hero(name, 1_000, [When("turn_start", effects, "all")]) for name, effects in reactions],
    )
    config = fly.Config(players=4, timer=1_000, deck=deck, heroes=list("ABCD"))
    _, events = play(fly.new(config, seed=0, setup=fly.Setup(event_deck=["It"])), Reveal(0))
    # Fifty such deeds tell 400 events. Their rolls tell 205 on a card, 155 in a reaction.
    assert 3 * 605 + 2 * 555 + 2 * 200 < len(events) < 4_000


@pytest.mark.parametrize("depth", [30, 5_000])
def test_f15_parts_that_nest_far_too_deep_are_refused(depth):
    part = fly.Shrink()
    for _ in range(depth):
        part = fly.Roll([part], [part], at_least=2)
    with pytest.raises(InvalidInput, match=r"events\[3\].effects: .* the limit is 5"):
        attrs.evolve(DECK, events=[*DECK.events[:3], fly.PondEvent("Deep", [part])])
    with pytest.raises(InvalidInput, match="the limit is 5"):
        fly.apply(deal(), part)


def test_f18_a_storm_of_reactions_stops_at_the_steps_limit():
    storm = When("lose_hp", [Hurt(1, "all", times=10), Gain(1, "all", times=10)], "all")
    state = crowded(*[Would("lose_hp", [fly.More(1)], "all")] * 8, storm)
    after, events = fly.apply(state, Hurt(1))
    assert len(events) < 2_000
    assert loads(dumps(after), fly.State) == after


def test_f18_woulds_lapse_at_the_steps_limit_and_answer_again_in_the_next():
    state = crowded(Would("lose_hp", [Less(1)]))
    # A wound of 4 asks three cards, and tells four events: 143 wounds make 1,000, and 57 more are left.
    state = fly.apply(state, Hurt(4, "all", times=50)).state
    assert 4_000 - sum(state.hit_points) == 143 * 1 + 57 * 4
    assert sum(state.hit_points) - sum(fly.apply(state, Hurt(4)).state.hit_points) == 1


def test_f18_a_would_that_says_nothing_counts_towards_the_steps_limit():
    silent = Would("draw", [If("timer", at_most=0, then=[Less(1)])], "all")
    state = crowded(*[silent] * 9, Would("lose_hp", [Less(1)]))
    assert fly.apply(state, fly.DrawCards(times=9), Hurt(1)).state.hit_points[0] == 1_000  # 9 * 108 asked
    assert fly.apply(state, fly.DrawCards(times=10), Hurt(1)).state.hit_points[0] == 999


def test_f18_reactions_that_draw_and_discard_the_whole_deck_are_limited_too():
    items = [fly.Item("It", "deep", [], copies=1_000)]
    pondsters = [fly.Pondster("Eel", 9, [When("lose_hp", [fly.DrawCards(1_000)])] * 10)]
    state = deal(deck=attrs.evolve(DECK, items=items, pondsters=pondsters), phase="use")
    assert len(fly.apply(state, Hurt(2, times=5)).events) < 2_000 + 2 * 1_000


def test_f18_a_timer_that_is_always_spared_still_runs_out():
    events = [fly.PondEvent("Sun", [fly.Shrink(), Would("shrink", [Less(1)])])]
    state, turns = deal(deck=attrs.evolve(DECK, events=events, attacks=[fly.Attack("Yawn", "deep", [])])), 1
    while fly.to_act(state := play(state, Reveal(state.current))[0]):
        state, turns = play(state, EndTurn(state.current))[0], turns + 1
    assert turns == 16


HEROES = attrs.evolve(
    DECK, heroes=[fly.Hero("Big Toad", 12), fly.Hero("Newt", effects=[When("turn_end", [MARK])])]
)


def test_f19_a_hero_starts_heals_and_comes_back_with_its_own_hit_points():
    config = fly.Config(players=4, deck=HEROES, heroes=[None, " big toad", "Newt"])
    assert (config.heroes, fly.new(config, seed=0).hit_points) == (
        (None, "Big Toad", "Newt"),
        (10, 12, 10, 10),
    )
    state = fly.new(config, seed=0, setup=fly.Setup(hit_points=[9, 11], phase="use"))
    assert fly.apply(state, Gain(5, "all")).state.hit_points == (10, 12, 10, 10)
    assert play(fly.apply(state, fly.Splash("next")).state, EndTurn(0))[0].hit_points[1] == 12
    frogs = fly.view(state, 0).frogs
    assert [frog.hero and (frog.hero.name, frog.max_hit_points) for frog in frogs] == [
        None,
        ("Big Toad", 12),
        ("Newt", 10),
        None,
    ]


def test_f19_a_hero_misses_hit_points_from_its_own_full_number():
    state = fly.new(fly.Config(deck=HEROES, heroes=["Big Toad"]), seed=0, setup=fly.Setup(hit_points=[9]))
    assert fly.apply(state, Damage(1, per="missing_hit_points")).state.damage == 3


def test_f19_two_frogs_with_one_hero_set_each_other_off():
    deck = attrs.evolve(DECK, heroes=[fly.Hero("Twin", None, [When("gain_hp", [Gain(1, "next")])])])
    state = fly.new(fly.Config(deck=deck, heroes=["Twin"] * 2), seed=0, setup=fly.Setup(hit_points=[8, 7]))
    assert fly.apply(state, Gain(1)).state.hit_points == (10, 9)


def test_f19_a_config_names_the_decks_heroes():
    assert problems(fly.Config, deck=HEROES, heroes=["Big Tod", None, None]) == [
        "heroes: lists 3 frogs, and 2 are playing",
        'heroes[0]: unknown hero "Big Tod"; did you mean "Big Toad"?',
    ]
    assert problems(fly.Config, deck=HEROES, heroes="Newt") == ['heroes: expected a list, not "Newt"']


@pytest.mark.parametrize("wrong", [{"players": "2"}, {"deck": None}])
def test_f19_heroes_are_not_looked_for_in_a_config_that_has_no_seats_or_no_deck(wrong):
    [problem] = problems(fly.Config, **{"deck": HEROES, "heroes": ["Newt"], **wrong})
    assert problem.startswith(*wrong)


PAUSED = to_data(play(wearing(When("turn_end", [fly.Heal(1)])), EndTurn(0))[0])
[TASK] = PAUSED["tasks"]
TASKS = "tasks: a paused turn has up to 50, a choice needs one, and others have none"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"tasks": []}, [TASKS]),
        ({"resume": None}, [TASKS]),
        ({"tasks": [TASK] * 51}, [TASKS]),
        ({"resume": "over"}, ['resume: a turn cannot go on from "over"']),
        ({"phase": "use"}, ["resume: the turn is not waiting for anything"]),
        ({"reactions": 50}, [outside("reactions", 0, 49, 50)]),
        ({"timer_gained": 9}, [outside("timer_gained", 0, 8, 9)]),
        ({"tasks": [TASK | {"kind": "hero"}]}, ["tasks[0].card: is not one of the deck's heroes"]),
        ({"tasks": [TASK | {"effects": [to_data(Damage(5))]}]}, ["tasks[0].effects: are not that card's"]),
        ({"tasks": [TASK | {"effects": TASK["effects"] * 51}]}, ["tasks[0].effects: are not that card's"]),
        ({"tasks": [TASK | {"about": -1}]}, [outside("tasks[0].about", 0, 1, -1)]),
        ({"tasks": [TASK | {"player": 2}]}, [outside("tasks[0].player", 0, 1, 2)]),
        ({"tasks": [TASK | {"amount": -1}]}, [outside("tasks[0].amount", 0, 10**7, -1)]),
        ({"tasks": [TASK | {"holder": 2}]}, [outside("tasks[0].holder", 0, 1, 2)]),
        ({"tasks": [TASK | {"roll": -1}]}, [outside("tasks[0].roll", 0, 1000, -1)]),
        ({"tasks": [TASK | {"kind": "event"}]}, ["tasks[0].card: is not one of the deck's events"]),
        ({"tasks": [TASK | {"about": 2}]}, [outside("tasks[0].about", 0, 1, 2)]),
    ],
)
def test_a_damaged_pause_is_refused(changes, expected):
    assert problems(from_data, PAUSED | changes, fly.State) == expected


def test_a_pause_may_reach_every_limit():
    full = TASK | {"effects": TASK["effects"] * 50}
    state = from_data(PAUSED | {"tasks": [full, *[TASK] * 49], "reactions": 49}, fly.State)
    assert fly.view(state, 0).reactions == 49


def test_f18_a_card_that_is_no_reaction_may_ask_after_fifty_reactions():
    save = to_data(revealed(event=[fly.Heal(1), When("hit", [MARK])])[0])
    [task] = save["tasks"]
    state = from_data(save | {"reactions": 50, "tasks": [task, task | {"moment": "hit"}]}, fly.State)
    assert play(state, Choose(0, 0))[0].phase == "draw"


def test_a_save_whose_task_is_a_woulds_change_plays_on():
    save = to_data(play(wearing(When("turn_end", [fly.Heal(1)]), Would("hit", [Less(1)])), EndTurn(0))[0])
    save["tasks"][0]["effects"] = [to_data(Less(1))]
    assert play(from_data(save, fly.State), Choose(0, 0))[0].current == 1
