"""What a card may say, and how it is worded."""

from functools import reduce
from typing import get_args

import attrs
import numpy as np
import pytest
from hypothesis import given, settings

from bubblegames import dumps, fly, loads, testing
from bubblegames.fly import (
    Count,
    Damage,
    Drop,
    ForEach,
    Gain,
    Hurt,
    If,
    Less,
    Moment,
    Once,
    OneOf,
    Roll,
    Strike,
    When,
    Who,
    Would,
)
from tests.fly.pond import DECK, deal, deck_with
from tests.refusals import outside, problems

WITH_AMOUNT = '"draw", "deal_damage", "hit", "recover", "lose_hp", "gain_hp", "shrink" (F16)'
NO_AMOUNT = f'"amount" is that of a moment which has one: {WITH_AMOUNT}'
MAY = OneOf([[Gain(1)], []])
NO_ITEM = 'only an item can "drop" itself, or count its "drops_left" (F15)'


@pytest.mark.parametrize(
    ("effect", "path", "cause"),
    [
        (If("timer", [Damage(1)]), "", 'an "if" needs "at_least" or "at_most" (F15)'),
        (If("timer", [Drop()], at_least=0), ".then[0]", NO_ITEM),
        (If("drops_left", [], at_most=0), "", NO_ITEM),
        (Damage(1, per="amount"), "", NO_AMOUNT),
        (Damage(1, per="drops_left"), "", NO_ITEM),
        (Drop(), "", NO_ITEM),
        (
            Hurt(1, "that"),
            "",
            '"that" frog is the one that a "when" or a "would" hears of, and there is none here (F16)',
        ),
        (
            When("hit", [Less(1)]),
            ".effects[0]",
            '"more" and "less" change the amount of a "would", so they belong in one (F16)',
        ),
        (Roll([], [Hurt(1)]), "", 'a "roll" with an "otherwise" needs "at_least" or "at_most" (F15)'),
        (
            If("timer", [], at_most="roll"),
            "",
            'the count "roll" is that of a "roll" around it, and there is none here (F20)',
        ),
        (When("use", [Hurt(1)], by="item"), "", '"use" has only one cause, so it takes no "by" (F16)'),
        (
            Would("splash", [fly.More(1)]),
            ".effects[0]",
            'a frog that splashes has no more to lose; "less" leaves it hit points (F16)',
        ),
        (
            Would("hit", [ForEach([Hurt(1)], "chosen")]),
            ".effects[0]",
            'a "would" cannot wait for a frog to be chosen, so put this in a "when" (F17)',
        ),
        (When("use", [Hurt(1, per="amount")]), ".effects[0]", NO_AMOUNT),
        (
            OneOf([[Hurt(1)]]),
            "",
            'a choice needs two or more options, all different; an empty one makes it "you may" (F22)',
        ),
        (
            Would("hit", [MAY]),
            ".effects[0]",
            'a "would" cannot wait for a choice, so put this in a "when" (F22)',
        ),
        (
            Once("turn", [MAY]),
            ".effects[0]",
            'saying no would spend the "once", so put that inside the option (F22)',
        ),
        (
            Roll([MAY, Hurt(1)]),
            ".then[1]",
            "a choice comes last, so put this before it, or in its options (F22)",
        ),
        (When("hit", []), "", "needs at least one effect (F16)"),
        (When("hit", [Hurt(1)], "chosen"), "", 'it cannot wait for the "chosen" frog (F16)'),
        (
            When("shrink", [Hurt(1)], "others"),
            "",
            '"shrink" is no frog\'s moment, so it takes no "who" (F16)',
        ),
        (
            When("lose_hp", [Hurt(1)], "others"),
            "",
            'only an item or a hero has a frog of its own, so use "all" for "others" (F16)',
        ),
        (When("enter", [Hurt(1)]), "", 'only an item, an attack or a Pondster can "enter" or "leave" (F16)'),
        (
            Would("turn_start", [Less(1)]),
            "",
            f'a "would" needs "splash" or a moment with an amount: {WITH_AMOUNT}',
        ),
    ],
)
def test_a_part_that_would_mean_nothing_is_refused_with_its_place(effect, path, cause):
    assert problems(deck_with, event=[effect]) == [f"events[4].effects[0]{path}: {cause}"]


@pytest.mark.parametrize(
    ("effect", "path", "cause"),
    [
        (If("timer", [Damage(1)], at_least=3, at_most=2), ".at_most", "from 3 to 1000, not 2"),
        (If("timer", [], at_least=-1), ".at_least", "from 0 to 1000, not -1"),
        (If("timer", [], at_most=-1), ".at_most", "from 0 to 1000, not -1"),
        (If("timer", [], [Damage(0)], at_least=1), ".otherwise[0].amount", "from 1 to 1000, not 0"),
        (If("timer", [When("hit", [])], at_most=1), ".then[0]", "expected a Damage or"),
        (Roll([Damage(1)], at_least=7), ".at_least", "from 1 to 6, not 7"),
        (Roll([Damage(1)], sides=1), ".sides", "from 2 to 1000, not 1"),
        (Once("round", [Damage(1)]), ".per", '"turn", "game"'),
        (If("timer", [], at_most="tmier"), ".at_most", "timer"),
        (Damage(1, times=0), ".times", "from 1 to 50, not 0"),
        (Damage(1, times=51), ".times", "from 1 to 50, not 51"),
        (Damage(1, per="frgos"), ".per", "frogs"),
    ],
)
def test_a_part_that_is_out_of_range_is_refused_with_its_place(effect, path, cause):
    [problem] = problems(deck_with, event=[effect])
    assert problem.startswith(f"events[4].effects[0]{path}: ")
    assert cause in problem


def test_a_card_does_at_most_fifty_things():
    assert deck_with(event=[Hurt(1, times=50)]).events[-1].effects[0].times == 50
    assert problems(deck_with, event=[Hurt(1, times=50), Gain(1)]) == [
        "events[4].effects: does 51 things, counting repeats; the limit is 50"
    ]


def test_f18_an_empty_part_counts_towards_the_fifty_and_a_refused_repeat_does_not():
    assert problems(deck_with, event=[Roll([Hurt(1, times=50), Roll([])])]) == [
        "events[4].effects: does 51 things, counting repeats; the limit is 50"
    ]
    assert problems(deck_with, event=[Hurt(1, times=50), Gain(1, times=0)]) == [
        outside("events[4].effects[1].times", 1, 50, 0)
    ]


def test_a_deck_may_reach_its_limits_of_cards_effects_and_text():
    calm = fly.PondEvent("Calm", [Roll([Hurt(1)] * 10)], text="a" * 1000, copies=1993)
    deck = fly.Deck(
        items=[attrs.evolve(item(), copies=4)],
        events=[calm, DECK.events[-1]],
        attacks=DECK.attacks[:1],
        pondsters=DECK.pondsters[:1],
    )
    assert sum(map(len, (deck.items, deck.events, deck.attacks, deck.pondsters))) == 2000


def test_f20_a_coin_has_no_third_side():
    assert problems(deck_with, event=[Roll([Hurt(1)], sides=2, at_most=3)]) == [
        outside("events[4].effects[0].at_most", 1, 2, 3)
    ]


def test_a_number_from_numpy_serves_as_an_amount_and_as_a_bound():
    effect = If("timer", [Damage(np.int64(2))], at_least=np.int64(3))
    assert fly.describe(deck_with(item=[effect]).items[-1]) == "If the timer is at least 3, 2 damage."


def test_each_frog_counts_towards_the_fifty_and_parts_go_five_deep():
    assert problems(deck_with, event=[ForEach([Hurt(1, times=13)])]) == [
        "events[4].effects: does 52 things, counting repeats; the limit is 50"
    ]
    nested = [reduce(lambda part, _: Roll([part]), range(depth), Hurt(1)) for depth in (5, 6)]
    assert deck_with(event=nested[:1])
    assert problems(deck_with, event=nested[1:])[0].endswith("stands inside 6 other parts; the limit is 5")


@pytest.mark.parametrize("maybe", [fly.Shrink(per="splashed_frogs"), If("timer", [fly.Shrink()], at_least=2)])
def test_f18_some_event_must_shrink_the_timer_whatever_happens(maybe):
    assert problems(attrs.evolve, DECK, events=[fly.PondEvent("Sun", [maybe])])[0].startswith(
        "events: no event"
    )


def test_f19_a_hero_has_only_abilities():
    found = problems(attrs.evolve, DECK, heroes=[fly.Hero("Toad", 0, [Gain(1)])])
    assert found[0] == outside("heroes[0].hit_points", 1, 1000, 0)
    assert found[1] == (
        "heroes[0].effects[0]: "
        'a hero is never used or revealed, so put this in a "when", such as "turn_start" (F19)'
    )


def item(*effects):
    return fly.Item("It", "deep", effects)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (item(), "No effect."),
        (item(Damage(4, times=3), fly.DrawCards()), "4 damage, three times. Draw a card."),
        (item(Strike(1, per="frogs", times=4)), "The Pondster takes 1 for each frog afloat, 4 times."),
        (
            item(If("hit_points", [Damage(7)], [Damage(3)], at_most=3)),
            "If you have at most 3 HP, 7 damage; otherwise 3 damage.",
        ),
        (
            item(If("items", [], [fly.Grow()], at_least=1, at_most=1)),
            "If you hold exactly 1 item, nothing happens; otherwise the timer grows by 1.",
        ),
        (
            item(Would("lose_hp", [Drop(), Less(3)]), Damage(1)),
            "1 damage. When you would lose HP, drop this and make it 3 less.",
        ),
        (
            item(When("use", [If("timer", [Drop(3)], at_least=2), fly.Sink("that")], "others")),
            "When another frog uses an item, if the timer is at least 2, discard this; "
            "then that frog's highest other item sinks.",
        ),
        (
            item(If("items", [fly.Sink()], [fly.Lift()], at_least=1, at_most=2)),
            "If you hold from 1 to 2 items, your other item sinks; otherwise your other item rises.",
        ),
        (item(If("items", [Drop(2)], at_least=1)), "If you hold at least 1 item, drop this two levels."),
        (item(If("items", [fly.DrawCards(2)], at_most=1)), "If you hold at most 1 item, draw 2 cards."),
        (item(Gain(1, "next"), fly.Splash()), "The next frog gains 1 HP. You splash."),
        (item(When("splash", [fly.Splash("next")])), "When you splash, the next frog splashes."),
        (
            item(When("shrink", [fly.DiscardItem("next")])),
            "When the timer shrinks, the next frog's highest item is discarded.",
        ),
        (item(Would("shrink", [fly.More(1)])), "When the timer would shrink, make it 1 more."),
        (item(Would("hit", [Less(1)], "all")), "When any frog would hit the Pondster, make it 1 less."),
        (
            item(fly.Boost(1), fly.Weaken(2)),
            "Later items deal 1 more this turn. Later items deal 2 less this turn.",
        ),
        (
            fly.PondEvent("It", [fly.Boost(1), fly.Weaken(2)]),
            "Items deal 1 more this turn. Items deal 2 less this turn.",
        ),
        (item(fly.DiscardItem()), "Your other item is discarded."),
        (fly.PondEvent("It", [fly.DiscardItem("all")]), "Each frog's highest item is discarded."),
        (fly.Attack("It", "deep", [Hurt(2, "weakest")]), "The frog with the fewest HP loses 2 HP."),
        (
            fly.PondEvent("It", [When("use", [Hurt(1)])]),
            "Until the next event, when any frog uses an item, that frog loses 1 HP.",
        ),
        (
            fly.Pondster("It", 5, [When("hit", [If("items", [Hurt(1, per="hit_points")], at_most=1)])]),
            "When any frog hits the Pondster, if that frog holds at most 1 item, "
            "that frog loses 1 HP for each HP that frog has.",
        ),
        (
            fly.Pondster("It", 5, [When("hit", [If("timer", [fly.Shrink()], [Hurt(2)], at_least=4)])]),
            "When any frog hits the Pondster, if the timer is at least 4, the timer shrinks by 1; "
            "otherwise that frog loses 2 HP.",
        ),
        (fly.Pondster("It", 5, [When("leave", [Hurt(1)])]), "When this leaves play, you lose 1 HP."),
        (item(Would("lose_hp", [Less(1, per="amount")])), "When you would lose HP, prevent it."),
        (item(Would("gain_hp", [fly.More(1, per="amount")])), "When you would gain HP, double it."),
        (
            fly.PondEvent("It", [ForEach([If("items", [Hurt(2)], at_most=0)])]),
            "For each frog, if that frog holds no items, that frog loses 2 HP.",
        ),
        (
            item(If("pondster_hit_points", [Damage(5)], at_most="pondster_damage")),
            "If the Pondster has at most half of full HP, 5 damage.",
        ),
        (
            item(If("hit_points", [Damage(5)], less_than="timer")),
            "If you have less than 1 HP for each step on the timer, 5 damage.",
        ),
        (
            item(Roll([Damage(6)], [Hurt(1)], sides=2, at_least=2)),
            "Flip a coin: on heads, 6 damage; otherwise you lose 1 HP.",
        ),
        (item(Roll([Damage(1, per="roll")])), "Roll a die: 1 damage for each point rolled."),
        (
            item(Roll([If("items", [Damage(6)], at_least=2)], [Hurt(1)], sides=8, at_least=5)),
            "Roll a die with 8 sides: if the roll is at least 5, (if you hold at least 2 items, 6 damage); "
            "otherwise you lose 1 HP.",
        ),
        (
            item(Would("splash", [Once("game", [Less(1)])])),
            "When you would splash, once a game, stay at 1 HP.",
        ),
        (
            item(When("lose_hp", [Strike(4)], by="attack")),
            "When you lose HP because of an attack, the Pondster takes 4.",
        ),
        (
            item(When("splash", [Damage(5)], "all")),
            'When any frog splashes, 5 damage (lost if the current frog has splashed; write "strike").',
        ),
        (
            item(When("turn_end", [Damage(5)])),
            'At the end of your turn, 5 damage (lost as the turn is over; write "strike").',
        ),
        (
            item(When("splash", [Gain(3, "that"), Gain(1)], "others")),
            "When another frog splashes, that frog gains 3 HP "
            '(no effect on a frog that has splashed; write "revive") and you gain 1 HP.',
        ),
        (
            item(When("leave", [Drop()])),
            "When this leaves play, drop this (no effect, as it is gone by then; leave this out).",
        ),
        (fly.Hero("It", 12, [When("turn_end", [Gain(1)])]), "12 HP. At the end of your turn, you gain 1 HP."),
    ],
)
def test_a_card_is_worded_from_its_parts(card, words):
    assert fly.describe(card) == words


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (OneOf([[fly.Sink()], []]), "If you wish, your other item sinks."),
        (ForEach([MAY]), "For each frog, if that frog wishes, that frog gains 1 HP."),
        (ForEach([Hurt(1)], "next"), "For the next frog, that frog loses 1 HP."),
        (
            When("lose_hp", [Strike(1)], by="hero"),
            "When you lose HP because of a hero, the Pondster takes 1.",
        ),
        (Would("splash", [Less(3)]), "When you would splash, keep up to 3 HP."),
        (If("timer", [Damage(1)], at_most="missing_timer"), "If the timer is at most half full, 1 damage."),
        (If("timer", [Damage(1)], at_most=0), "If the timer is at most 0, 1 damage."),
        (If("items", [Damage(1)], at_least=0), "If you hold at least 0 items, 1 damage."),
        (If("splashes", [Damage(1)], at_least=1), "If the game has had at least 1 splash, 1 damage."),
        (If("splashes", [Damage(1)], at_least=2), "If the game has had at least 2 splashes, 1 damage."),
        (
            If("timer", [Damage(1)], at_least=2, at_most="frogs"),
            "If the timer is at least 2 and the timer is at most 1 for each frog afloat, 1 damage.",
        ),
    ],
)
def test_an_items_part_is_worded_with_its_frog_cause_and_bounds(effect, words):
    assert fly.describe(item(effect)) == words


@pytest.mark.parametrize(
    ("ability", "note"),
    [
        (When("splash", [Drop()]), "no effect, as it is gone by then; leave this out"),
        (When("splash", [Gain(1)]), 'no effect on a frog that has splashed; write "revive"'),
        (When("splash", [Hurt(1)]), "no effect on a frog that has splashed; write another frog"),
        (When("turn_end", [OneOf([[Damage(1)], []])]), 'lost as the turn is over; write "strike"'),
    ],
)
def test_f16_a_reaction_that_comes_too_late_gets_a_note(ability, note):
    assert fly.describe(item(ability)).endswith(f" ({note}).")


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (When("use", [Damage(1)]), "When you use an item, 1 damage."),
        (When("use", [Drop()]), "When you use an item, drop this."),
        (When("splash", [Drop()], "others"), "When another frog splashes, drop this."),
        (
            When("turn_end", [Damage(1), Strike(1, per="damage")]),
            "At the end of your turn, 1 damage and the Pondster takes 1 for each unspent damage.",
        ),
    ],
)
def test_f16_a_reaction_that_comes_in_time_gets_no_note(ability, words):
    assert fly.describe(item(ability)) == words


def test_a_face_keeps_the_words_of_its_card():
    state = deal(deck=deck_with(item=[fly.Sink()]), items=[["It"]])
    assert fly.describe(fly.view(state, 0).frogs[0].slots[0].card) == "Your other item sinks."


def test_a_note_for_the_designer_is_not_on_the_face():
    state = deal(deck=deck_with(item=[When("turn_end", [Damage(5)])]), items=[["It"]])
    assert fly.view(state, 0).frogs[0].slots[0].card.description == "At the end of your turn, 5 damage."


def test_a_card_of_the_wrong_types_has_no_words():
    assert problems(fly.describe, item(Damage("2"))) == [
        'effects[0].amount: expected a whole number, not "2"'
    ]


def test_an_item_may_drop_itself_in_either_branch():
    effect = If("timer", [Drop()], [Drop(2)], at_least=2)
    assert deck_with(item=[effect]).items[-1].effects == (effect,)


def test_every_part_has_words_of_its_own_and_a_worth_to_the_bot():
    holders = (If, Roll, ForEach, Once, fly.OneOf, When, Would)
    deeds = [kind for kind in get_args(fly.Effect) if kind not in holders]
    parts = [kind(2) if "amount" in attrs.fields_dict(kind) else kind() for kind in deeds]
    parts += [Hurt(1, who) for who in Who] + [Damage(1, per=count) for count in Count]
    parts += [If(count, [Damage(1)], at_least=2) for count in Count]
    parts += [When(moment, [Damage(1)]) for moment in Moment]
    assert len({fly.describe(item(part)) for part in parts}) == len(parts)
    for moment in Moment:
        assert fly.bot(fly.Config(deck=deck_with(item=[When(moment, [Strike(9)])]))) != fly.bot(
            fly.Config(deck=deck_with(item=[When(moment, [Hurt(9)])]))
        )


def test_an_effect_is_written_whole_and_shown_without_the_options_that_it_does_not_use():
    assert dumps(Damage(2)) == '{"type": "damage", "times": 1, "amount": 2, "per": null}'
    assert repr(Damage(2)) == "Damage(amount=2)"
    assert repr(Damage(2, times=3)) == "Damage(amount=2, times=3)"


@settings(max_examples=15)
@given(testing.fly_decks(extended=True))
def test_a_generated_deck_survives_a_file(deck):
    assert loads(dumps(deck), fly.Deck) == deck
