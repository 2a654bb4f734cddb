"""Wrong arguments are refused, and never crash."""

import attrs
import pytest

from bubblegames import Tick, dumps, king
from bubblegames.king import Complete, Finish, Pick, Place, PutBack, Send, Serve
from tests.integers import Index
from tests.king.tables import ICED_TEA, config, play, refused, seen, table
from tests.refusals import problems


def position(action):
    """A state in which the action is legal. Every int of these actions is 1, which `True` and `1.0` equal."""
    match action:
        case Send():
            return table(config(picky=True), hands=[["Ice", "Critic"]])
        case Serve():
            return table(config(picky=True), hands=[[], ["Ice", "Plum"]], waiting=[[], ["Critic"]])
        case Finish():
            return play(table(config(orders_to_close=1), hands=[[], ["Ice"]]), Complete(0, ICED_TEA))
        case Complete(take=1):
            return table(orders=[["Iced Tea"]], display=["Milk Tea"])
        case Pick():
            return table()
    return table(hands=[[], ["Ice", "Tea"]])


@pytest.mark.parametrize(
    ("action", "field", "too_many", "code"),
    [
        (Pick(1, 1), "player", 2, "no_such_player"),
        (Pick(1, 1), "spot", 10, "no_such_spot"),
        (PutBack(1, 1), "hand", 2, "no_such_hand"),
        (Place(1, 1, 1), "hand", 2, "no_such_hand"),
        (Place(1, 1, 1), "order", 18, "no_such_order"),
        (Complete(1, 1), "order", 18, "no_such_order"),
        (Complete(0, 0, 1), "take", 18, "no_such_order"),
        (Send(0, 1, 1), "hand", 2, "no_such_hand"),
        (Send(0, 1, 1), "to", 2, "no_such_player"),
        (Serve(1, 1), "hand", 2, "no_such_hand"),
        (Finish(1), "player", 2, "no_such_player"),
    ],
)
def test_an_index_does_not_wrap_round(action, field, too_many, code):
    state = position(action)
    assert king.check(state, action) is None
    for value in (-1, too_many, True, 1.0, "1", [1]):
        assert refused(state, attrs.evolve(action, **{field: value}))[0] == code


@pytest.mark.parametrize("action", [None, "pick", Pick, (0, 1), king.Picked(0, 0, 0, None, None)])
def test_what_is_no_action_of_this_game_is_refused(action):
    assert refused(table(), action) == ("unknown_action", None)


@pytest.mark.parametrize("ms", [-1, 86_400_001, 1.0, True])
def test_a_bad_tick_is_refused(ms):
    assert refused(table(config(players=1)), Tick(ms)) == ("bad_tick", None)


@pytest.mark.parametrize("player", [-1, 2, True, 1.0])
@pytest.mark.parametrize("function", [king.view, king.legal_actions])
def test_a_bad_player_number_is_invalid_input(function, player):
    assert problems(function, table(), player) == [
        f"player: must be a whole number from 0 to 1, not {player}"
    ]


def test_an_argument_of_the_wrong_class_is_invalid_input():
    for function in (king.to_act, king.outcome, king.validate):
        assert problems(function, 7) == ["state: expected a State of this game, not 7"]
    for function in (king.check, king.step, king.view, king.legal_actions, king.add_time):
        assert problems(function, 7, 0) == ["state: expected a State of this game, not 7"]
    assert problems(king.award, 7, 0, 5) == ["state: expected a State of this game, not 7"]
    assert problems(king.spec.scores, 7) == ["view: expected a View of this game, not 7"]
    for function in (king.text, king.svg, lambda view: king.resample(config(), view, seed=0)):
        assert problems(function, 7) == ["view: expected a View of this game, not 7"]
    assert problems(king.advance, 7, king.Finished(0)) == ["view: expected a View of this game, not 7"]
    assert problems(king.new, 7, seed=0) == ["config: expected a Config of this game, not 7"]
    assert problems(king.resample, 7, None, seed=0) == ["config: expected a Config of this game, not 7"]
    assert problems(king.new, config(), seed=0, setup=7) == ["setup: expected a Setup of this game, not 7"]


def test_a_bad_seed_is_invalid_input():
    fault = ["seed: must be a whole number from 0 to 2**128 - 1, not -1"]
    assert problems(king.new, config(), seed=-1) == fault
    assert problems(king.new, config(), seed=-1, setup=king.Setup()) == fault
    assert problems(king.resample, config(), seen(table()), seed=-1) == fault


def test_redact_takes_this_games_events_and_a_player():
    assert problems(king.redact, [], 6) == ["player: must be a whole number from 0 to 5, not 6"]
    assert problems(king.redact, 7, 0) == ["events: expected a list of this game's events, not 7"]
    assert problems(king.redact, [Tick(1)], 0) == [
        "events: expected a list of this game's events, not [Tick(ms=1)]"
    ]


def test_advance_refuses_an_event_that_cannot_follow_the_view():
    view = seen(table())
    assert problems(king.advance, view, 7) == ["event: expected an event of this game, not 7"]
    assert problems(king.advance, view, king.Finished("0")) == [
        'event.player: expected a whole number, not "0"'
    ]
    for event in (king.Picked(0, 0, 10, None, None), king.Picked(2, 0, 0, None, None)):
        assert problems(king.advance, view, event) == ["event: this Picked does not follow from the view"]


def test_any_integer_is_taken_as_an_int():
    def played(number):
        game = config(players=number(2), time_limit_ms=number(900), missing_cost=number(5))
        state = king.new(game, seed=number(3), setup=king.Setup(spots=[king.SpotSetup(number(4), "Ice")]))
        state = play(state, Pick(number(1), number(4)), Tick(number(100)))
        state, told = king.award(king.add_time(state, number(50)).state, number(1), number(5))
        view, legal = king.view(state, number(1)), king.legal_actions(state, number(1))
        twin = king.resample(game, view, seed=number(1))
        return dumps([state, view, legal, twin, king.redact(told, number(0)), king.rating(number(70))])

    assert played(Index) == played(int)


@pytest.mark.parametrize(("spot", "kind"), [(1.0, "a float"), (True, "a bool"), ("1", "a str")])
def test_a_refusal_blames_a_wrong_type(spot, kind):
    assert refused(table(), Pick(0, spot))[0] == "no_such_spot"
    assert king.check(table(), Pick(0, spot)).message == f"The spot must be a whole number, not {kind}."
