"""What a house rule may do."""

import functools

import pytest

from bubblegames import fly
from bubblegames.fly import Draw, Gain, Hit, Hurt
from tests.fly.pond import deal, holding, play, told
from tests.refusals import problems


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
