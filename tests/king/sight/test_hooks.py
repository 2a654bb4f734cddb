"""What the spec tells a table: sides, public scores, the next deadline, and what a step revealed."""

import attrs
import pytest

from bubblegames import Outcome, Tick, king
from bubblegames.king import Complete, Pick, Place, PutBack
from tests.king.tables import ICED_TEA, PLUM_TEA, config, cup, deck, events, play, random_steps, seen, table
from tests.refusals import problems


def test_k14_one_player_plays_for_points():
    assert [king.spec.for_points(config(players=count)) for count in (1, 2)] == [True, False]


def test_the_sides_are_the_shops():
    assert king.spec.sides(config(players=4, teams=True)) == ((0, 1), (2, 3))
    assert king.spec.sides(config(players=2)) == ((0,), (1,))


def test_the_spec_has_a_bot_of_each_skill():
    assert king.spec.skilled_bot(config(), "Hard") == king.bot(config(), skill="hard") != king.bot(config())


def test_only_a_running_clock_is_due():
    timed = table(config(time_limit_ms=1000), hands=[["Ice"]])
    states = (table(), play(timed, Tick(300)), play(timed, Tick(1000)))
    assert [*map(king.spec.due_ms, states)] == [None, 700, None]


@pytest.mark.parametrize(("master", "public"), [(False, (20 + 30, -15)), (True, (30, 0))])
def test_public_scores_leave_out_deliveries_and_hidden_recipes(master, public):
    state = table(
        config(picky=True, master=master, missing_cost=5, time_limit_ms=1),
        orders=[[cup("Iced Tea", "Tea", "Ice"), cup("To Go", "Milk", "Ice")]],
        piles=[[], ["Milk Tea"]],
        served=[["Critic"]],
    )
    assert king.spec.scores(seen(state, 0)) == public
    assert king.spec.scores(seen(play(state, Tick(1)))) == (20 + 40 + 30, -15)


def test_k9_a_perfect_order_that_costs_nothing_adds_nothing_to_a_public_score():
    cards = attrs.evolve(deck(), orders=[king.Order("Sample", 0, ["Ice"])] * 7)
    state = table(king.Config(deck=cards), orders=[[cup("Sample", "Ice")]])
    assert king.spec.scores(seen(state)) == (0, 0)


def test_k9_a_shops_deliveries_count_in_public_as_soon_as_it_is_scored():
    state = table(config(time_limit_ms=1), orders=[[cup("To Go", "Milk", "Ice")]])
    first = next(event for event in events(state, Tick(1)) if type(event) is king.ShopScored)
    assert king.spec.scores(king.advance(seen(state), first)) == (40, 0)


def test_a_step_reveals_if_it_turns_up_a_card():
    state = table(config(7), hands=[["Ice"]], display=["Plum Tea"])
    quiet, telling = [PutBack(0, 0), Complete(0, ICED_TEA, PLUM_TEA)], [Pick(0, 0), Place(0, 0, ICED_TEA)]
    assert [king.reveals(events(state, action)) for action in quiet + telling] == [False, False, True, True]
    assert king.reveals(events(table(), Complete(0, ICED_TEA)))
    assert problems(king.reveals, [7]) == ["events: expected a list of this game's events, not [7]"]


def test_a_step_that_reveals_nothing_looks_the_same_whatever_is_hidden():
    game, quiet = config(7, picky=True, time_limit_ms=2000, orders_to_close=3), 0
    for seed in range(10):
        for state, action, step in random_steps(game, seed):
            if not king.reveals(step.events):
                actor, quiet = getattr(action, "player", 0), quiet + 1
                twin = king.resample(game, seen(state, actor), seed=seed)
                assert king.redact(events(twin, action), actor) == king.redact(step.events, actor)
    assert quiet > 30


@pytest.mark.parametrize(
    "event",
    [
        king.Picked(-1, 0, 0, None, None),
        king.Picked(0, -1, 0, None, None),
        king.Returned(0, 0, 10**12, None),
        king.Returned(0, 0, 0, None),
        king.Placed(0, 0, 0, 99, None, True),
        king.CustomerSent(0, 0, -1, king.Customer("Ann", "Ice")),
        king.DisplayRefilled(king.OrderCard(9, "Tea", False, 5, ("Tea",)), 0),
        king.TimePassed(1, -1),
        king.ClockChanged(1, 86_400_001),
        king.Finished(2),
        king.Awarded(0, -1, 5),
        king.GameEnded(Outcome((2,), (0, 0), "time_up"), (), None),
        king.GameEnded(Outcome((), (), "time_up"), (), None),
    ],
)
def test_advance_refuses_what_the_table_has_no_place_for(event):
    assert problems(king.advance, seen(table(config(7))), event) == [
        f"event: this {type(event).__name__} does not follow from the view"
    ]


def test_k2_advance_knows_that_the_display_has_three_places():
    refill = king.DisplayRefilled(king.OrderCard(9, "Tea", False, 5, ("Tea",)), 3)
    assert problems(king.advance, seen(table()), refill) == [
        "event: this DisplayRefilled does not follow from the view"
    ]


def test_k11_advance_knows_that_a_teammate_has_one_hand():
    view = seen(table(config(players=4, teams=True)))
    assert problems(king.advance, view, king.Picked(0, 1, 0, None, None)) == [
        "event: this Picked does not follow from the view"
    ]
