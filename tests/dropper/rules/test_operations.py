"""What house rules may do."""

import functools

import pytest

from bubblegames import Outcome, Tick, dropper, dumps, loads
from bubblegames.dropper import (
    Awarded,
    Drop,
    GameEnded,
    State,
    add_charges,
    award,
    drop_slag,
    force_rise,
    send_slag,
)
from tests.dropper.tables import campaign, drawn, game, level, play
from tests.refusals import outside, problems


def operate(operation, state, *arguments):
    """The result must be valid, saveable and told in full, with any ending last."""
    after, events = operation(state, *arguments)
    assert loads(dumps(after), State) == after
    assert functools.reduce(dropper.advance, events, dropper.view(state, 0)) == dropper.view(after, 0)
    assert bool(events) == (after != state)
    if events:
        assert tuple(event for event in events if isinstance(event, GameEnded)) == dropper.spec.ending(after)
        assert after.to_act or isinstance(events[-1], GameEnded)
    return after, events


def breached(**options):
    return play(game("X..", "F", height=2, **options), Drop(0, 0))[0]


def test_an_award_changes_the_score_and_no_line_of_the_tally():
    state, events = operate(award, game(players=2), 1, 200)
    assert (state.scores, events) == ((0, 200), (Awarded(1, 200, 200),))
    assert dropper.ledger([state]).tallies == dropper.ledger([game(players=2)]).tallies
    assert operate(award, state, 1, 0) == (state, ())


def test_an_award_counts_for_a_game_that_has_just_ended():
    state, _ = operate(award, breached(players=2, breach_loses=False), 0, 600)
    assert dropper.outcome(state) == Outcome((0,), (100, 0), "breach")


@pytest.mark.parametrize("queue", ["F", "FF"])
def test_d22_an_award_can_meet_a_score_goal_and_a_fine_can_undo_that(queue):
    short, _ = play(campaign(level("FF..X", queue, "score", 500)), Drop(0, 2))
    won, _ = operate(award, short, 0, 200)
    assert dropper.outcome(won) == Outcome((0,), (500,), "goal_met")
    assert operate(award, won, 0, -200)[0] == short


@pytest.mark.parametrize(("more", "charges"), [(1, 2), (9, 3), (-1, 0), (-9, 0), (0, 1)])
def test_d19_charges_stay_within_the_meter(more, charges):
    assert operate(add_charges, game(setup={"charges": [1]}), 0, more)[0].charges == (charges,)


def test_d23_sent_slag_waits_for_each_opponent_in_versus_alone():
    state, _ = operate(send_slag, game(mode="versus", players=3), 1, 4)
    assert [tower.slag for tower in state.towers] == [4, 0, 4]
    assert operate(send_slag, breached(mode="versus"), 0, 4)[1] == ()
    assert problems(send_slag, game(), 0, 1) == [
        'state: Slag is sent only in the mode "versus", not "standard"; use drop_slag'
    ]


def test_dropped_slag_lands_at_once_and_may_breach():
    state, _ = operate(drop_slag, game("F..", height=3, players=2), 1, [0, 2, 2])
    assert drawn(state.towers[0].board) == "X.. F.X"
    state, _ = operate(drop_slag, state, 1, range(1))
    assert dropper.outcome(state) == Outcome((0,), (0, -500), "breach")
    assert operate(drop_slag, state, 0, [1])[1] == operate(drop_slag, game(), 0, [])[1] == ()


@pytest.mark.parametrize("state", [game("F..", height=3, mode="versus"), campaign(level("F..", height=3))])
def test_d16_a_forced_rise_leaves_the_countdown_alone_and_may_breach(state):
    risen, _ = operate(force_rise, state, 0)
    assert (risen.towers[0].floor, risen.towers[0].rise_in) == (1, state.towers[0].rise_in)
    over, _ = operate(force_rise, risen, 0)
    assert dropper.outcome(over).scores[0] == -500
    assert operate(force_rise, over, 0)[1] == ()


def test_a_tower_that_is_out_stays_as_it_is():
    state, _ = play(breached(mode="endless", players=2), Tick(1))
    assert operate(force_rise, state, 0)[1] == operate(drop_slag, state, 0, [1])[1] == ()


def test_bad_arguments_are_refused():
    assert problems(award, None, 0, 1) == ["state: expected a State of this game, not None"]
    assert problems(award, game(), 1, 1) == [outside("player", 0, 0, 1)]
    assert problems(award, game(), 0, 1.5) == [outside("points", -(10**9), 10**9, 1.5)]
    assert problems(drop_slag, game(), 0, [7]) == [outside("columns", 0, 6, 7)]
    assert problems(drop_slag, game(), 0, 3) == ["columns: expected a list of columns, not 3"]


def test_d23_sending_no_slag_changes_nothing():
    state = game(mode="versus")
    assert dropper.send_slag(state, 0, 0) == (state, ())


def test_a_number_out_of_range_is_refused_by_its_name():
    state = game(mode="versus")
    assert problems(dropper.send_slag, state, 0, -1) == [outside("amount", 0, 10**6, -1)]
    assert problems(dropper.add_charges, state, 0, 10**10) == [outside("charges", -(10**9), 10**9, 10**10)]


def test_a_turn_is_passed_with_no_drop_and_counts_towards_the_rise():
    before = game(players=2)
    state, _ = operate(dropper.end_turn, before, 0)
    assert (state.to_act, state.towers[0].board) == ((1,), before.towers[0].board)
    assert state.towers[0].rise_in == before.towers[0].rise_in - 1
    assert operate(dropper.end_turn, state, 0) == (state, ())
    while state.to_act:
        state, _ = operate(dropper.end_turn, state, *state.to_act)
    assert dropper.outcome(state).reason == "breach"


def test_real_time_has_no_turn_to_pass():
    assert problems(dropper.end_turn, game(mode="versus", players=2), 0) == [
        'state: the mode "versus" has no turns'
    ]
