"""Each frog, one count against another, causes, chance, tallies and revival (F12, F15, F16, F20, F21)."""

import attrs
import pytest

from bubblegames import dumps, fly, from_data, loads, to_data
from bubblegames.fly import (
    Damage,
    Drop,
    EndTurn,
    ForEach,
    Gain,
    Hit,
    Hurt,
    If,
    Less,
    Once,
    Reveal,
    Roll,
    ShopDamage,
    Strike,
    Use,
    When,
    Would,
)
from tests.fly.pond import DECK, SWORD, deal, deck_with, holding, names, play, revealed, slots, told
from tests.refusals import problems

QUIET = attrs.evolve(DECK, attacks=[fly.Attack("Yawn", "surface", [])])


def wearing(*effects, other=None, **setup):
    return holding("It", other, deck=deck_with(item=effects), **setup)


def heroes(*effects, **setup):
    deck = attrs.evolve(QUIET, heroes=[fly.Hero("Hero", None, effects)])
    return fly.new(fly.Config(deck=deck, heroes=["Hero"] * 2), seed=0, setup=fly.Setup(phase="use", **setup))


def test_f15_each_frog_is_you_in_turn():
    state, _ = revealed(3, event=[ForEach([If("items", [Hurt(2)], at_most=0)])], items=[[], ["Rock"], []])
    assert state.hit_points == (8, 10, 8)


def test_f15_the_weakest_frog_stays_the_same_inside_a_for_each():
    state, _ = revealed(event=[ForEach([Gain(5), Gain(1)], "weakest")], hit_points=[2, 4])
    assert state.hit_points == (8, 4)


def test_f15_an_item_drops_itself_whichever_frog_is_you():
    assert slots(play(wearing(ForEach([Drop()], "others")), Use(0, 0))[0])[0] == ("It", "deep")


def test_f17_a_reaction_for_a_chosen_frog_waits_if_any_frog_would_do():
    ability = When("turn_end", [ForEach([If("hit_points", [Gain(4)], at_most=3)], "chosen")])
    assert play(wearing(ability, hit_points=[9, 3]), EndTurn(0), fly.Choose(0, 1))[0].hit_points == (9, 7)
    assert play(wearing(ability), EndTurn(0))[0].current == 1


def test_f16_a_would_keeps_each_frog_and_its_roll_for_its_reaction():
    state = wearing(Would("hit", [ForEach([Roll([Hurt(1, per="roll")])])]), damage=1)
    state, events = play(state, Hit(0, 1))
    assert state.hit_points == tuple(10 - roll[-1] for roll in told(events, fly.CardRolled))


@pytest.mark.parametrize(
    ("bound", "holds_at"),
    [("at_least", [5, 6]), ("more_than", [6]), ("at_most", [4, 5]), ("less_than", [4])],
)
def test_f15_a_bound_may_be_another_count(bound, holds_at):
    test = If("hit_points", [Damage(1)], **{bound: "timer"})
    assert [
        hp for hp in (4, 5, 6) if fly.apply(deal(hit_points=[hp], timer=5), test).state.damage
    ] == holds_at


@pytest.mark.parametrize("kind", ["event", "attack", "pondster"])
def test_f16_an_ability_with_a_cause_answers_no_other_card(kind):
    abilities = [When("lose_hp", [Strike(1, per="amount")], by=kind), Would("lose_hp", [Less(1)], by=kind)]
    hurts = {"event": 2, "attack": 3, "pondster": 4}
    deck = deck_with(item=abilities, **{card: [Hurt(amount)] for card, amount in hurts.items()})
    state, _ = play(deal(deck=deck, items=[["It"]], event_deck=["It"], attack="It"), Reveal(0))
    assert (state.hit_points[0], state.pondster_damage) == (2, hurts[kind] - 1)


def test_f16_an_action_is_no_cause():
    state = wearing(
        Strike(1),
        When("hit", [Gain(1)], by="item"),
        When("leave", [Gain(3)], by="event"),
        damage=1,
        hit_points=[1],
    )
    state, _ = play(state, Use(0, 0), Hit(0, 1))
    assert state.hit_points[0] == 2
    assert fly.apply(state, fly.DiscardItem()).state.hit_points[0] == 5


@pytest.mark.parametrize("blow", [Hurt(3), Hurt(9), fly.Splash()])
def test_f21_each_hero_stays_afloat_once_a_game(blow):
    state = heroes(Would("splash", [Once("game", [Less(1)])]), hit_points=[3, 3])
    state = fly.apply(state, blow).state
    assert (state.hit_points, state.timer) == ((1, 3), 8)
    assert "Spent  Hero once a game (Ann)" in fly.text(fly.view(state, 0), names=["Ann"])
    state = loads(dumps(play(state, EndTurn(0))[0]), fly.State)
    assert fly.apply(state, attrs.evolve(blow, who="all")).state.hit_points == (0, 1)


def test_f21_once_a_turn_comes_back_and_is_not_spent_while_its_condition_fails():
    state = heroes(When("lose_hp", [Once("turn", [If("amount", [Strike(1)], at_least=2)])], "others"))
    state = fly.apply(state, Hurt(1), Hurt(2), Hurt(2)).state
    assert state.pondster_damage == 1
    assert fly.apply(play(state, EndTurn(0))[0], Hurt(2), player=0).state.pondster_damage == 2


def test_f21_two_abilities_of_a_card_each_have_their_own_once():
    once = [Once("game", [Gain(1)])]
    state = wearing(When("use", once), When("hit", once), other="Sling", hit_points=[1])
    assert play(state, Use(0, 1), Hit(0, 1), Hit(0, 1))[0].hit_points[0] == 3


@pytest.mark.parametrize(
    ("count", "number", "lasts"),
    [
        ("turns", 1, True),
        ("splashes", 1, True),
        ("hits_this_turn", 2, False),
        ("damage_this_turn", 3, False),
        ("uses_this_turn", 1, False),
        ("draws_this_turn", 2, False),
        ("buys_this_turn", 1, False),
        ("hp_lost_this_turn", 4, False),
    ],
)
def test_f21_a_deck_that_names_a_count_keeps_it(count, number, lasts):
    deck = deck_with(item=[Damage(1, per=count)], event=[Hurt(4), fly.Splash("next"), Damage(9)])
    piles = {"event_deck": ["It"], "attack": "It", "team_deck": ["Sling", "Spear"], "shop": ["Sword"]}
    actions = [Reveal(0), fly.Draw(0), fly.Discard(0, 0), fly.Discard(0, 1), Use(0, 0), Hit(0, 1), Hit(0, 2)]
    state, _ = play(
        deal(deck=deck, items=[["Rock"]], **piles), *actions, Hit(0, 3, SWORD), fly.Discard(0, SWORD)
    )
    for each, kept in ((state, number), (play(state, EndTurn(0))[0], number * lasts)):
        assert fly.apply(each, ShopDamage(1, per=count), player=0).state.shop_damage == kept


def test_f21_the_tallies_are_seen_by_a_learner_and_told_before_the_end():
    state = heroes(When("use", [Once("game", [Gain(1)])]))
    spent = attrs.evolve(view := fly.view(state, 0), tallies=fly.view(play(state, Use(0, 0))[0], 0).tallies)
    assert (
        len({fly.encode(state.config, seen, seat).tobytes() for seen in (view, spent) for seat in (0, 1)})
        == 4
    )
    _, events = play(wearing(Once("game", [fly.Shrink(8)])), Use(0, 0))
    assert [type(event) for event in events[-2:]] == [fly.Tallied, fly.GameEnded]


def test_f21_a_damaged_tally_is_refused():
    save = to_data(play(wearing(Once("game", [Damage(1)])), Use(0, 0))[0])
    [tally] = save["tallies"]
    assert problems(from_data, save | {"tallies": [tally] * 2}, fly.State) == [
        "tallies[1]: is not one that this game keeps, or is listed twice (F21)"
    ]
    for tallies in ([tally | {"player": 2}], [tally | {"id": 1}], [tally | {"number": 0}]):
        assert problems(from_data, save | {"tallies": tallies}, fly.State)[0].startswith("tallies[")


def test_a_waiting_card_that_was_stored_in_other_words_opens():
    save = to_data(play(wearing(When("turn_end", [fly.Heal(1)])), EndTurn(0))[0])
    save["tasks"][0]["card"]["description"] = "Other words."
    assert from_data(save, fly.State).phase == "choose"


def test_f20_a_roll_is_secret_until_it_is_told_and_cannot_be_taken_back():
    state, seen = wearing(Roll([Damage(1, per="roll")], [Hurt(1)], sides=4, at_least=2)), set()
    for seed in range(25):
        after, events = play(fly.resample(state.config, fly.view(state, 0), seed=seed), Use(0, 0))
        assert fly.reveals(events)
        seen.add((told(events, fly.CardRolled)[0][-1], after.damage, after.hit_points[0]))
    assert seen == {(1, 0, 9), (2, 2, 10), (3, 3, 10), (4, 4, 10)}


def test_f20_the_legal_hits_do_not_give_a_roll_away():
    deck = deck_with(pondster=[Would("hit", [Roll([Less(2)], sides=2, at_least=2)])])
    states = [holding(deck=deck, damage=20, seed=seed) for seed in range(8)]
    assert {(fly.check(state, Hit(0, 11)), fly.check(state, Hit(0, 12)).code) for state in states} == {
        (None, "too_much_damage")
    }


def test_f12_only_a_splashed_frog_is_revived_and_never_above_full():
    state = deal(3, hit_points=[2, 0, 0])
    assert fly.apply(state, fly.Revive(3, "next"), fly.Revive(99, "all")).state.hit_points == (2, 3, 10)


def test_f12_a_frog_that_is_revived_after_its_splash_has_still_lost_its_turn_and_the_time():
    state = fly.apply(heroes(When("splash", [fly.Revive(3, "that")], "others")), fly.Splash()).state
    assert (state.hit_points, state.timer, state.current) == ((3, 10), 7, 1)


def test_the_bot_saves_a_revival_for_a_splashed_frog():
    for hit_points, action in (([9, 2, 0], Use(0, 0, 2)), ([9, 2, 1], EndTurn(0))):
        state = wearing(fly.Revive(3, "chosen"), players=3, hit_points=hit_points, phase="use")
        assert (
            fly.bot(state.config).act(fly.view(state, 0), fly.legal_actions(state, 0), (), seed=0)[0]
            == action
        )


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        (Once("game", [Damage(9)]), Once("turn", [Damage(9)])),
        (Roll([Damage(9)], at_least=6), Roll([Damage(9)], at_least=2)),
        (ForEach([Damage(9)], "next"), ForEach([Damage(9)])),
        (When("lose_hp", [Strike(9)], by="event"), When("lose_hp", [Strike(9)])),
    ],
)
def test_the_bot_weighs_how_often_a_part_acts(worse, better):
    items = [*DECK.items, fly.Item("Worse", "deep", [worse]), fly.Item("Better", "deep", [better])]
    state, _ = play(holding(deck=attrs.evolve(DECK, items=items), team_deck=["Worse", "Better"]), fly.Draw(0))
    action, _ = fly.bot(state.config).act(fly.view(state, 0), fly.legal_actions(state, 0), (), seed=0)
    assert action.item == len(items) - 1


def test_f21_counters_stay_on_a_card_until_it_comes_into_play_again():
    state = wearing(
        fly.AddCounter(3),
        fly.RemoveCounter(),
        Damage(1, per="counters"),
        When("use", [fly.AddCounter()]),
        other="Pin",
    )
    state, _ = play(state, Use(0, 1), Use(0, 0))
    assert state.damage == 1 + 3 - 1
    state = fly.apply(state, fly.DiscardItem(times=2), fly.Retrieve(2)).state
    assert [(tally.card, tally.number) for tally in fly.view(state, 0).tallies] == [("It", 4)]
    assert fly.view(play(state, fly.Equip(0, len(DECK.items), 0))[0], 0).tallies == ()


def test_f21_each_frogs_hero_has_its_own_counters_and_never_fewer_than_none():
    state = heroes(When("lose_hp", [fly.RemoveCounter(), fly.AddCounter(per="amount")]))
    state = fly.apply(state, Hurt(2, "all"), Hurt(2)).state
    assert {(tally.player, tally.number) for tally in fly.view(state, 0).tallies} == {(0, 3), (1, 2)}


def test_f2_an_item_retrieves_from_the_top_of_the_discards_and_passes_over_itself():
    state, _ = play(wearing(Drop(3), fly.Retrieve(2), team_discards=["Rock", "Pin", "Spear"]), Use(0, 0))
    view = fly.view(state, 0)
    assert (names(view.pending), names(view.team.discards)) == (["Spear", "Pin"], ["Rock", "It"])


def test_f21_a_once_is_the_cards_but_inside_a_for_each_it_is_each_frogs():
    once = fly.Once("game", [fly.Hurt(1)])
    state, _ = revealed(event=[once])
    assert [tally.player for tally in fly.view(state, 0).tallies] == [None]
    assert revealed(event=[fly.ForEach([once])])[0].hit_points == (9, 9)


def test_f21_a_count_of_the_game_is_no_cards_and_a_card_without_counters_has_no_tally():
    state, _ = revealed(event=[fly.AddCounter(), fly.RemoveCounter(), fly.Hurt(1, per="turns")])
    assert [(tally.card, tally.number) for tally in fly.view(state, 0).tallies] == [("", 1)]


def test_f15_that_frog_of_a_for_each_is_not_the_one_that_set_the_ability_off():
    state, _ = revealed(pondster=[fly.When("turn_start", [fly.ForEach([fly.Hurt(1, "that")])])])
    assert state.hit_points == (9, 9)


def test_an_event_retrieves_any_item_and_it_waits_behind_the_cards_drawn():
    state, _ = revealed(event=[fly.DrawCards(), fly.Retrieve()], team_deck=["Pin"], team_discards=["Balm"])
    assert [card.name for card in fly.view(state, 0).pending] == ["Pin", "Balm"]
