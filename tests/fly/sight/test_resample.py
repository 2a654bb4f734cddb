"""From a view back to a state."""

import attrs

from bubblegames import fly
from bubblegames.fly import Draw, Hit
from tests.fly.pond import deal, holding, names, play, revealed
from tests.refusals import problems

STATE = holding("Sling", "Balm", damage=2)
VIEW = fly.view(STATE, 0)
CONFIG = STATE.config


def test_a_resample_shuffles_every_deck():
    config = fly.Config()
    view = fly.view(fly.new(config, seed=0), 0)
    twins = [fly.resample(config, view, seed=seed) for seed in range(3)]
    assert fly.resample(config, view, seed=0) == twins[0]
    for deck in ("_team_deck", "_shop_deck", "_event_deck", "_attack_deck"):
        assert len({getattr(twin, deck) for twin in twins}) == 3


def test_a_resample_keeps_a_bought_item_in_the_team_deck():
    state = deal(4, team_deck=["Axe"], team_discards=["Pin", "Rock"], phase="draw")
    twin = fly.resample(state.config, fly.view(state, 0), seed=9)
    assert names(fly.view(play(twin, Draw(0))[0], 0).pending)[0] == "Axe"


def test_a_view_that_fits_no_state_is_not_resampled():
    misfit = "view: no game of this config has such a view"
    for view, expected in [
        (attrs.evolve(VIEW, max_timer=9), misfit),
        (attrs.evolve(VIEW, current=5), misfit),
        (attrs.evolve(VIEW, timer=9), f"{misfit}: timer: must be a whole number from 0 to 8, not 9"),
        (attrs.evolve(VIEW, attack=None), f"{misfit}: attack: one is always in play between steps"),
        (attrs.evolve(VIEW, team=7), "view.team: expected a Pile, not 7"),
    ]:
        assert problems(fly.resample, CONFIG, view, seed=0) == [expected]


def test_lost_and_won_games_can_be_resampled():
    for state, _ in (
        revealed(event=[fly.Hurt(10)], timer=1),
        play(holding(pondster="Pike", damage=7), Hit(0, 7)),
    ):
        assert fly.outcome(fly.resample(state.config, fly.view(state, 0), seed=0)) == fly.outcome(state)


def test_a_shop_with_an_empty_place_can_be_resampled():
    view = fly.view(deal(team_deck=["Sword", "Axe"]), 0)
    assert fly.view(fly.resample(CONFIG, view, seed=0), 0) == view
