"""What the arena is told that each card did."""

from typing import get_args

import pytest

from bubblegames import fly
from bubblegames.fly._effects import Deed
from tests.fly.pond import deal, deck_with, play, revealed

DEEDS = {
    fly.Damage(2): {"damage": 2},
    fly.ShopDamage(2): {"shop damage": 2},
    fly.Strike(2): {"strike": 2},
    fly.Recover(1): {"recover": 1},
    fly.Gain(2): {"heal": 2},
    fly.Heal(2): {"heal": 2},
    fly.Hurt(2): {"hurt": 2},
    fly.Splash("next"): {"hurt": 4, "shrink": 1},
    fly.Revive(3, "all"): {"revive": 3},
    fly.Shrink(): {"shrink": 1},
    fly.Grow(): {"grow": 1},
    fly.Sink(): {"sink": 1},
    fly.Lift(): {"lift": 1},
    fly.Drop(3): {"sink": 1},
    fly.DiscardItem(): {"discard": 1},
    fly.DrawCards(): {"draw": 1},
    fly.Retrieve(): {"retrieve": 1},
    fly.Boost(2): {"bonus": 2},
    fly.Weaken(2): {"bonus": -2},
    fly.AddCounter(): {},
    fly.RemoveCounter(): {},
}


def did(step, name="It", pile="starter"):
    return {what: n for *card, what, _, n in fly.spec.mentions(*step) if card == [pile, name]}


def test_every_deed_is_tried():
    assert {*map(type, DEEDS), fly.More, fly.Less} == set(get_args(Deed))


@pytest.mark.parametrize(("deed", "counted"), DEEDS.items(), ids=str)
def test_what_an_item_does_is_counted(deed, counted):
    setup = {"hit_points": [5, 4, 0], "timer": 5, "pondster_damage": 1, "team_discards": ["Pin"]}
    state = deal(3, deck_with(item=[deed]), items=[["It", "Rock"], []], phase="use", **setup)
    assert did(play(state, fly.legal_actions(state, 0)[0])) == {"used": 1, **counted}


def test_an_item_that_is_used_up_has_discarded_nothing():
    state = deal(items=[["Rock"]], phase="use")
    assert did(play(state, fly.Use(0, 0)), "Rock") == {"used": 1, "damage": 5}


def test_a_frog_that_is_back_at_its_turn_was_revived_by_no_card():
    step = revealed(event=[fly.Hurt(1)], hit_points=[1, 0], items=[[]])
    assert did(step, pile="event") == {"used": 1, "hurt": 1, "shrink": 1}


@pytest.mark.parametrize(("change", "hurt"), [(fly.Less(1), 2), (fly.More(1), 4)])
def test_a_would_is_its_own_cards_doing(change, hurt):
    deck = deck_with(item=[fly.Would("lose_hp", [fly.Drop(3), change])], attack=[fly.Hurt(3)])
    step = play(deal(deck=deck, items=[["It"]], attack="It", event_deck=["Calm"]), fly.Reveal(0))
    assert did(step) == {"used": 1, "change": 1}
    assert did(step, pile="attack") == {"used": 1, "hurt": hurt}
