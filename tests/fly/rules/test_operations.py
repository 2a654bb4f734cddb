"""What a house rule may do."""

import functools

import pytest

from bubblegames import fly
from bubblegames.fly import Draw, Gain, Hit, Hurt
from tests.fly.pond import SWORD, deal, holding, play, revealed, slots, told
from tests.refusals import outside, problems

NEEDS_A_CARD = "a Once or a counter needs a card, so keep it in the rule's memory"


def operate(operation, state, *arguments, **keywords):
    """The operation's step, which must be valid and fully told."""
    after, events = operation(state, *arguments, **keywords)
    fly.validate(after)
    assert functools.reduce(fly.advance, events, fly.view(state, None)) == fly.view(after, None)
    return after, events


def test_a_feast_feeds_every_frog_that_is_afloat():
    state, events = operate(fly.apply, deal(4, hit_points=[2, 0, 9]), Gain(3, "all"))
    assert told(events) == [("FrogHealed", 0, 3, 5), ("FrogHealed", 2, 1, 10)]
    assert state.phase == "reveal"


def test_a_splash_throws_away_the_waiting_cards_and_ends_the_turn():
    state, _ = operate(fly.apply, play(holding("Rock"), Draw(0))[0], Hurt(10))
    assert (state.current, state.timer, len(fly.view(state, 0).team.discards)) == (1, 7, 3)


def test_an_operation_that_ends_the_game_says_so_last():
    state, events = operate(fly.apply, play(holding(), Draw(0))[0], fly.Shrink(8))
    assert (fly.outcome(state).reason, events[-1:]) == ("timer_ran_out", fly.spec.ending(state))


@pytest.mark.parametrize("operation", [fly.skip_draw, lambda state: fly.apply(state, Hurt(1))])
def test_a_finished_game_is_left_alone(operation):
    won, _ = play(holding(pondster="Pike", damage=7), Hit(0, 7))
    assert operation(won) == (won, ())
    assert problems(operation, 7) == ["state: expected a State of this game, not 7"]


def test_only_the_draw_can_be_skipped():
    assert operate(fly.skip_draw, holding())[0].phase == "use"
    assert fly.skip_draw(deal()) == (deal(), ())


def test_the_timer_may_grow_for_a_rest():
    state, _ = operate(fly.apply, fly.skip_draw(holding(timer=3)).state, fly.Grow())
    assert (state.timer, state.phase) == (4, "use")


def test_effects_may_be_another_frogs_or_reach_a_chosen_one():
    state = deal(3, hit_points=[5, 5, 5])
    assert operate(fly.apply, state, Hurt(1), fly.Heal(2), player=1, target=2)[0].hit_points == (5, 4, 7)


def test_effects_may_count_and_repeat_although_the_deck_never_does():
    assert operate(fly.apply, deal(3), Hurt(1, per="frogs", times=2))[0].hit_points == (4, 10, 10)


def test_the_turn_goes_on_from_where_it_was():
    for state in (
        deal(),
        holding(),
        play(holding(), Draw(0))[0],
        play(holding(damage=3), Hit(0, 3, SWORD))[0],
    ):
        after, _ = operate(fly.apply, state, fly.DrawCards())
        while after.phase in ("equip", "buy"):
            after, _ = play(after, fly.legal_actions(after, 0)[0])
        assert after.phase == {"equip": "use", "buy": "hit"}.get(state.phase, state.phase)


def test_a_card_that_asks_goes_on_asking():
    state, _ = operate(fly.apply, revealed(event=[fly.Heal(2)])[0], Hurt(5))
    assert play(state, fly.Choose(0, 0))[0].hit_points[0] == 7


def test_effects_that_no_event_could_have_are_refused():
    assert problems(fly.apply, deal(), 7)[0].startswith("effects[0]: expected ")
    assert problems(fly.apply, deal(), Hurt(-1), fly.Heal(1), fly.When("hit", [Hurt(1)])) == [
        outside("effects[0].amount", 1, 1000, -1),
        "effects: a When or a Would needs a card that stays in play",
        "target: these effects need a chosen frog",
    ]
    assert problems(fly.apply, deal(), fly.Heal(1), target=2) == [outside("target", 0, 1, 2)]


def test_two_frogs_trade_and_what_reaches_the_current_frog_waits_a_turn():
    state = deal(items=[[fly.AtDepth("Sling", "deep"), "Pin"], [None, "Spear"]], phase="use")
    state, events = operate(fly.move_item, state, 0, 0, 1, 1)
    assert told(events) == [("ItemMoved", 0, "Sling", 0, 1, 1, "Spear")]
    assert (slots(state)[0], slots(state, 1)) == (("Spear", "shallow"), [None, ("Sling", "deep")])
    assert fly.check(state, fly.Use(0, 0)).code == "just_equipped"


def test_an_item_is_taken_into_an_empty_slot_and_a_used_one_stays_used():
    state, _ = play(deal(items=[["Sling"], ["Spear"]], phase="use"), fly.Use(0, 0))
    state, _ = operate(fly.move_item, state, 0, 0, 0, 1)
    assert fly.check(state, fly.Use(0, 1)).code == "already_used"
    assert told(operate(fly.move_item, state, 0, 0, 1, 0)[1]) == [("ItemMoved", 1, "Spear", 0, 0, 0, None)]


@pytest.mark.parametrize("ends", [(0, 0, 0, 0), (0, 1, 2, 1), (0, 0, 1, 0), (1, 0, 0, 0)])
def test_nothing_moves_onto_itself_between_empty_slots_or_to_a_splashed_frog(ends):
    state = deal(3, items=[["Sling"], [], ["Rock"]], hit_points=[5, 0])
    assert fly.move_item(state, *ends) == (state, ())


@pytest.mark.parametrize("name", ["player", "slot", "to_player", "to_slot"])
def test_a_move_names_its_bad_argument(name):
    ends = {"player": 0, "slot": 0, "to_player": 1, "to_slot": 0}
    assert problems(fly.move_item, deal(), **ends | {name: 2}) == [outside(name, 0, 1, 2)]


def test_a_move_needs_a_state():
    assert problems(fly.move_item, 7, 0, 0, 1, 0) == ["state: expected a State of this game, not 7"]


def test_effects_that_nest_far_too_deep_are_refused_wherever_they_stand():
    deep = functools.reduce(lambda part, _: fly.Roll([part]), range(100), Hurt(1))
    assert problems(fly.apply, deal(), deep, Hurt(1)) == [
        "effects: has parts inside too many other parts; the limit is 5"
    ]


def test_f17_the_chosen_frog_is_reached_from_inside_any_part():
    state = deal(3, hit_points=[5, 5, 0])
    each = fly.ForEach([Hurt(1)], "chosen")
    inside = fly.If("timer", [Hurt(1, "chosen", per="frogs"), each], at_least=1)
    assert operate(fly.apply, state, inside, target=1)[0].hit_points == (5, 2, 0)
    assert operate(fly.apply, state, fly.Revive(4, "chosen"), target=2)[0].hit_points == (5, 5, 4)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (fly.Once("game", [Gain(1)]), NEEDS_A_CARD),
        (Gain(1, per="counters"), NEEDS_A_CARD),
        (Gain(1, per="turns"), 'no card of this deck keeps the count "turns", so count its events'),
    ],
)
def test_a_rule_cannot_lean_on_what_only_cards_keep(effect, words):
    assert problems(fly.apply, deal(), effect) == [f"effects: {words}"]


def test_a_view_says_whether_a_card_is_in_play_and_whose_it_is():
    piles = {"event_discards": ["Calm", "Sun", "Calm"], "attack": "Nip", "shop": ["Sword"]}
    view = fly.view(deal(3, items=[["Twig"], ["Rock"], ["Twig", "Twig"]], **piles), None)
    assert [view.holders(name) for name in (" twig", "Rock", "Newt")] == [(0, 2), (1,), ()]
    names = ["Rock", "Newt", "Nip", "Calm", "Sun", "Eel", "Sword", "Slap"]
    assert list(filter(view.in_play, names)) == names[:4]


def test_a_view_is_asked_about_a_card_by_its_name():
    [problem] = problems(fly.view(deal(), None).in_play, 7)
    assert problem.startswith("name: expected ")
