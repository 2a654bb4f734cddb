"""The view after each event."""

import itertools

import attrs
import pytest

from bubblegames import fly
from bubblegames.fly import Draw, Hit, Reveal, Use
from tests.fly.pond import SWORD, deal, holding
from tests.refusals import problems

STATE = holding("Sling", "Balm", damage=2)
VIEW = fly.view(STATE, 0)


def test_an_event_that_does_not_fit_is_invalid_input():
    assert problems(fly.advance, VIEW, fly.Splashed(5)) == [
        "event: this Splashed does not follow from the view"
    ]
    assert problems(fly.redact, [7], None) == ["events: expected a list of this game's events, not [7]"]


def frames(state, action):
    events = fly.step(state, action).events
    views = list(itertools.accumulate(events, fly.advance, initial=fly.view(state, 0)))
    return dict(zip(map(type, events), views[1:], strict=True))


def test_frames_show_a_card_until_it_is_discarded():
    after = frames(holding("Rock"), Use(0, 0))
    assert (after[fly.ItemUsed].frogs[0].slots[0].depth, after[fly.ItemDiscarded].frogs[0].slots[0]) == (
        "deep",
        None,
    )
    after = frames(deal(attack="Gulp", hit_points=[1]), Reveal(0))
    assert (after[fly.AttackDropped].attack.depth, after[fly.AttackDiscarded].attack) == ("deep", None)
    assert [after[kind].frogs[0].splashed for kind in (fly.FrogHurt, fly.Splashed)] == [False, True]
    assert fly.text(after[fly.AttackDiscarded]) != fly.text(after[fly.AttackPlaced])


def test_frames_show_the_last_hit_and_then_the_empty_place():
    after = frames(holding(damage=4), Hit(0, 4))
    assert (after[fly.PondsterHit].pondster.damage, after[fly.PondsterDefeated].pondster) == (4, None)
    after = frames(holding(damage=4), Hit(0, 3, SWORD))
    assert (after[fly.ShopHit].shop[0].damage, after[fly.ItemPopped].shop[0]) == (3, None)


@pytest.mark.parametrize(
    "event",
    [
        fly.TurnBegan(2),
        fly.Splashed(-1),
        fly.TimerShrank(1, -1),
        fly.FrogHurt(0, 1, 10**12),
        fly.ItemDiscarded(0, VIEW.attack.card, -1),
        fly.ShopRefilled(VIEW.attack.card, 2, 1),
    ],
)
def test_an_event_with_an_impossible_number_is_refused(event):
    assert problems(fly.advance, VIEW, event)[0].endswith("does not follow from the view")


def test_an_event_cannot_put_into_a_view_what_could_not_be_drawn():
    for event in (fly.PhaseBegan("lunch"), fly.EventRevealed(0, None), fly.TimerShrank(1, 1.5)):
        assert problems(fly.advance, VIEW, event)
    assert problems(fly.advance, attrs.evolve(VIEW, shop=()), fly.ItemPopped(0, VIEW.attack.card, 0))


def test_only_a_card_from_a_deck_reveals_anything():
    state = holding("Rock", damage=3)
    moves = {Draw(0): True, Use(0, 0): False, Hit(0, 2, SWORD): False, Hit(0, 3, SWORD): True}
    assert {move: fly.reveals(fly.step(state, move).events) for move in moves} == moves
    assert fly.reveals(fly.step(deal(), Reveal(0)).events)


def test_a_face_that_has_passed_does_not_vouch_for_an_equal_one():
    [used] = [event for event in fly.step(holding("Rock"), Use(0, 0)).events if type(event) is fly.ItemUsed]
    view = fly.view(holding("Rock"), 0)
    fly.advance(view, used)
    odd = attrs.evolve(used, card=attrs.evolve(used.card, id=float(used.card.id)))
    assert odd == used
    for _ in range(2):
        assert problems(fly.advance, view, odd) == [
            f"event.card.id: expected a whole number, not {odd.card.id}"
        ]
