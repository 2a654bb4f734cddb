"""What a house rule may do."""

import functools

import pytest

from bubblegames import fly
from bubblegames.fly import Draw, Gain, Hit, Hurt
from tests.fly.pond import SWORD, deal, holding, play, revealed, told
from tests.refusals import outside, problems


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
