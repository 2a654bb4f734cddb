"""Choose one, and you may (F22)."""

import attrs
import pytest

from bubblegames import dumps, fly, loads, testing
from bubblegames.fly import (
    Choose,
    Damage,
    DiscardItem,
    ForEach,
    Gain,
    Heal,
    Hurt,
    If,
    Once,
    OneOf,
    Pick,
    Reveal,
    Strike,
    Use,
    When,
)
from tests.fly.pond import deal, deck_with, play, refused, revealed, told
from tests.refusals import problems

EITHER = OneOf([[Damage(3)], [Heal(2)]])
MAY = OneOf([[Hurt(2), Damage(5)], []])
IF_HELD = If("items", [DiscardItem()], at_least=1)


def using(*effects, **setup):
    return play(deal(deck=deck_with(item=effects), items=[["It"]], phase="use", **setup), Use(0, 0))[0]


def test_f22_the_turn_waits_for_a_pick_and_only_that_option_happens():
    state = using(Damage(1), EITHER)
    assert (state.damage, fly.legal_actions(state, 0)) == (1, (Pick(0, 0), Pick(0, 1)))
    assert loads(dumps(state), fly.State) == state
    state, events = play(state, Pick(0, 0))
    assert (state.damage, state.phase) == (4, "use")
    assert told(events, fly.OptionPicked) == [("OptionPicked", 0, "It", 0)]


def test_f22_a_frog_is_chosen_only_once_its_option_is_picked():
    state, _ = play(using(EITHER, hit_points=[9, 5]), Pick(0, 1))
    assert refused(state, Pick(0, 0)) == ("choose_first", "F17")
    assert play(state, Choose(0, 1))[0].hit_points == (9, 7)


def test_f22_you_may_pay_or_decline():
    paid, declined = (play(using(MAY), Pick(0, option))[0] for option in (0, 1))
    assert (paid.hit_points[0], paid.damage, declined.hit_points[0], declined.damage) == (8, 5, 10, 0)


def test_f22_nothing_else_is_allowed_meanwhile_and_no_other_option():
    state = using(MAY)
    assert {refused(state, action) for action in (fly.EndTurn(0), Choose(0, 0))} == {("pick_first", "F22")}
    assert {refused(state, Pick(0, wrong)) for wrong in (-1, 2)} == {("no_such_option", "F22")}
    assert refused(state, Pick(0, True))
    assert refused(deal(phase="use"), Pick(0, 0)) == ("no_such_option", "F22")


def test_f22_an_option_whose_condition_fails_is_closed_and_with_none_open_nobody_is_asked():
    state, _ = revealed(event=[OneOf([[IF_HELD], [Hurt(3)]])], items=[[]])
    assert fly.legal_actions(state, 0) == (Pick(0, 1),)
    assert revealed(event=[OneOf([[IF_HELD], []])], items=[[]])[0].phase == "draw"


def test_f22_a_house_rule_cannot_leave_a_frog_without_a_pick():
    choice = OneOf([[IF_HELD], [If("timer", [Hurt(1)], at_most=1)]])
    state, _ = revealed(event=[choice], items=[["Rock"], []])
    state, _ = fly.move_item(state, 0, 0, 1, 0)
    assert play(state, Pick(0, 0))[0].phase == "draw"


def test_f22_each_frog_has_its_own_pick_and_the_attack_drops_once():
    state, _ = revealed(attack=[ForEach([OneOf([[Hurt(1)], [Hurt(3)]])])])
    state, _ = play(state, Pick(0, 1))
    view = fly.view(state, 0)
    assert fly.text(view).endswith("Frog 0 to pick Frog 1's option for It")
    assert fly.command(view, Pick(0, 0)) == "pick option 0, that frog loses 1 HP"
    state, _ = play(state, Pick(0, 0))
    assert (state.hit_points, fly.view(state, 0).attack.depth) == ((7, 9), "shallow")


def test_f22_a_choice_inside_an_option_comes_before_the_next_choice():
    state, _ = play(using(OneOf([[Damage(1), EITHER], []]), MAY), Pick(0, 0))
    assert fly.view(state, 0).tasks[0].options == EITHER.options
    state, _ = revealed(event=[ForEach([OneOf([[Hurt(1), MAY], []])])])
    state, _ = play(state, Pick(0, 0), Pick(0, 0))
    assert state.hit_points == (7, 10)


def test_f22_a_choice_comes_before_the_reactions_to_its_card():
    deck = deck_with(item=[When("lose_hp", [Strike(1)])], event=[Hurt(1), OneOf([[Gain(1)], []])])
    state, _ = play(deal(deck=deck, items=[["It"]], event_deck=["It"], attack="It"), Reveal(0))
    assert state.pondster_damage == 0
    assert told(play(state, Pick(0, 0))[1], fly.FrogHealed, fly.CardReacted)[0][0] == "FrogHealed"


def test_f22_a_reaction_with_a_choice_is_one_reaction_and_does_not_set_itself_off():
    deck = deck_with(item=[When("lose_hp", [MAY])], attack=[Hurt(1)])
    state, _ = play(deal(deck=deck, items=[["It"]], event_deck=["Calm"], attack="It"), Reveal(0), Pick(0, 0))
    assert (state.phase, state.hit_points[0], fly.view(state, 0).reactions) == ("draw", 7, 1)


def test_f22_a_once_in_an_option_is_spent_only_when_picked():
    def after(*picks):
        state = deal(deck=deck_with(item=[When("hit", [OneOf([[Once("game", [Gain(1)])], []])])]), **setup)
        return play(state, *(a for pick in picks for a in (fly.Hit(0, 1), Pick(0, pick))), fly.Hit(0, 1))[0]

    setup = {"items": [["It"]], "phase": "hit", "damage": 3}
    assert (after(1).phase, after(1, 0).phase) == ("choose", "hit")


@pytest.mark.parametrize(
    ("effects", "fault"),
    [
        ([OneOf([[Damage(1)]])], "[0]: a choice needs two or more options"),
        ([OneOf([[], []])], "[0]: a choice needs two or more options"),
        ([OneOf([Damage(1), Hurt(1)])], "[0].options[0]: expected"),
        ([OneOf([[Damage(0)], []])], "[0].options[0][0].amount: must be"),
        ([OneOf([[Damage(1)] * 11, []])], "[0].options[0]: has 11 effects"),
        ([If("timer", [MAY], at_most=2), Damage(1)], "[1]: a choice comes last"),
        ([fly.Would("hit", [MAY])], '[0].effects[0]: a "would" cannot wait'),
        ([Once("game", [MAY])], "[0].effects[0]: saying no would spend"),
    ],
)
def test_f22_a_choice_that_would_not_play_as_it_reads_is_refused(effects, fault):
    assert problems(lambda: deck_with(event=effects))[0].startswith(f"events[4].effects{fault}")


def test_choices_that_nest_without_end_are_refused():
    choice = MAY
    for _ in range(3000):
        choice = OneOf(((choice,), ()))
    assert "too many other parts" in problems(lambda: deck_with(event=[choice]))[0]


def test_a_house_rule_has_no_card_to_ask_with():
    assert problems(fly.apply, deal(), MAY)[0].startswith("effects: a OneOf needs a card")


@pytest.mark.parametrize(
    ("cell", "effect", "words"),
    [
        ("Choose one: (3 damage), or (heal 2)", EITHER, "Choose one: 3 damage; or heal any frog 2 HP."),
        ("you may (hurt 2, damage 5)", MAY, "If you wish, you lose 2 HP and deal 5 damage."),
        (
            "you may (hurt 1 per items, damage 5)",
            OneOf([[Hurt(1, per="items"), Damage(5)], []]),
            "If you wish, you lose 1 HP for each item you hold and deal 5 damage.",
        ),
        (
            "each frog (choose () or (gain 1))",
            ForEach([OneOf([[], [Gain(1)]])]),
            "For each frog, that frog chooses one: nothing happens; or that frog gains 1 HP.",
        ),
    ],
)
def test_a_choice_has_a_cell_and_words(cell, effect, words):
    deck = fly.Deck.from_csv(deck_with().to_csv() + f'item,New,deep,"{cell}"\n')
    assert (deck.items[-1].effects, fly.describe(deck.items[-1])) == ((effect,), words)
    assert fly.Deck.from_csv(deck.to_csv()) == deck


@pytest.mark.parametrize("typed", ["pick 1", "Pick option 1", "pick option 1, heal any frog 2 HP"])
def test_a_pick_is_typed(typed):
    state = using(EITHER)
    assert fly.parse(fly.view(state, 0), fly.legal_actions(state, 0), typed) == Pick(0, 1)


def test_an_option_is_worded_for_its_card_and_its_frog():
    choice = OneOf([[fly.Sink(), Hurt(1)], []])
    of_item, of_event = (fly.view(state, 0) for state in (using(choice), revealed(event=[choice])[0]))
    assert fly.command(of_item, Pick(0, 0)) == "pick option 0, your other item sinks and you lose 1 HP"
    assert fly.command(of_event, Pick(0, 0)) == "pick option 0, your highest item sinks and you lose 1 HP"


def test_f22_an_item_may_drop_itself_in_an_option():
    state, _ = play(using(OneOf([[fly.Drop(3)], []])), Pick(0, 0))
    assert fly.view(state, 0).holders("It") == ()


@pytest.mark.parametrize(("target", "hit_points", "spent"), [(0, (9, 3), []), (1, (9, 5), [1])])
def test_f21_a_once_is_spent_only_if_its_condition_holds_for_the_chosen_frog(target, hit_points, spent):
    once = Once("game", [ForEach([If("hit_points", [Gain(2)], at_most=3)], "chosen")])
    state = deal(3, deck_with(item=[once]), items=[["It"]], phase="use", hit_points=[9, 3, 3])
    state, _ = play(state, Use(0, 0, target))
    assert state.hit_points == (*hit_points, 3)
    assert [tally.number for tally in fly.view(state, 0).tallies] == spent


def test_an_option_alone_needs_no_brackets():
    state, _ = revealed(event=[OneOf([[IF_HELD], [Hurt(3)]])])
    assert fly.command(fly.view(state, 0), Pick(0, 0)).startswith("pick option 0, if you hold")


@pytest.mark.parametrize("skill", ["normal", "hard"])
@pytest.mark.parametrize(
    ("choice", "setup", "option"),
    [
        (MAY, {}, 0),
        (MAY, {"hit_points": [2]}, 1),
        (OneOf([[Gain(6)], [Damage(2)]]), {}, 1),
        (OneOf([[Gain(6)], [Damage(2)]]), {"hit_points": [3]}, 0),
        (OneOf([[fly.Shrink(), Damage(12)], []]), {"timer": 1}, 1),
    ],
)
def test_a_bot_picks_what_helps_now(skill, choice, setup, option):
    state = using(choice, **setup)
    bot = fly.bot(state.config, skill=skill)
    assert bot.act(fly.view(state, 0), fly.legal_actions(state, 0), (), seed=0)[0] == Pick(0, option)


def test_an_agent_sees_which_choice_is_asked_and_for_whom():
    state, _ = revealed(event=[MAY], attack=[EITHER])
    assert list(fly.encode(state.config, fly.view(state, 1), 1)[-4:]) == [1, 0, 0, 1]
    assert {Pick(1, 1), Choose(1, 0)} <= set(fly.all_actions(state.config, 1))


def test_games_with_choices_keep_the_laws():
    deck = deck_with(
        item=[When("lose_hp", [MAY]), EITHER],
        event=[ForEach([OneOf([[IF_HELD], [fly.DrawCards(), MAY], [fly.Splash()]])])],
        attack=[fly.Roll([OneOf([[Hurt(1, "chosen", per="roll")], [fly.Shrink()]])])],
    )
    config = fly.Config(timer=3, deck=attrs.evolve(deck, events=deck.events[3:]))
    coverage = testing.check_laws(fly, config, setup=fly.Setup(items=[["It"]], attack="It"), max_examples=2)
    coverage.require(fly.OptionPicked)
