"""The view after each event."""

import itertools

from bubblegames import fly
from bubblegames.fly import Hit, Reveal, Use
from tests.fly.pond import SWORD, deal, holding
from tests.refusals import problems

STATE = holding("Sling", "Balm", damage=2)
VIEW = fly.view(STATE, 0)


def test_an_event_that_does_not_fit_is_invalid_input():
    assert problems(fly.advance, VIEW, fly.Splashed(5)) == [
        "event: Splashed(player=5) does not fit this view"
    ]
    assert problems(fly.redact, [7], None) == ["events: expected a sequence of this game's events, not [7]"]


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
