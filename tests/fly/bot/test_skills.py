"""The three skills, and what the bots make of cards that the built-in deck lacks."""

import pickle

import pytest

from bubblegames import arena, dumps, fly, loads
from bubblegames.fly import Choose, Draw, EndTurn, Equip, Hit, Use
from tests.fly.options import OPTIONS
from tests.fly.pond import deck_with, holding, play, revealed
from tests.refusals import problems

SKILLS = ("easy", "normal", "hard")


def choice(state, skill="normal", seed=0):
    legal = fly.legal_actions(state, state.current)
    return fly.bot(state.config, skill=skill).act(fly.view(state, 0), legal, (), seed=seed)[0]


@pytest.mark.parametrize("skill", SKILLS)
def test_a_bot_is_a_value_and_plays_any_deck_to_the_end(skill):
    for config in (fly.Config(timer=2), *OPTIONS.values()):
        bot = fly.bot(config, skill=skill)
        assert loads(dumps(bot), type(bot)) == pickle.loads(pickle.dumps(bot)) == bot
        assert arena.play(fly, config, bot, seed=1).result is not None


def test_an_unknown_skill_is_refused():
    assert problems(fly.bot, fly.Config(), skill="hrad") == [
        'skill: unknown skill "hrad"; did you mean "hard"?'
    ]


def test_the_easy_frog_sometimes_forgets_to_draw_and_then_plays_on_sensibly():
    assert {choice(holding("Sling"), "easy", seed) for seed in range(60)} == {Draw(0), Use(0, 0)}


def test_the_hard_frog_keeps_a_ready_item_when_the_game_will_not_last_for_a_better_one():
    state, _ = play(
        holding("Sling", "Spear", pondster="Pike", pondster_damage=6, team_deck=["Axe", "Twig"]), Draw(0)
    )
    assert type(choice(state, "normal")) is Equip
    assert type(choice(state, "hard")) is fly.Discard


@pytest.mark.parametrize("skill", ["normal", "hard"])
def test_help_goes_to_the_weakest_frog_and_harm_to_the_strongest(skill):
    for effect, target in ((fly.Heal(2), 1), (fly.Hurt(2, "chosen"), 2)):
        assert choice(revealed(3, event=[effect], hit_points=[5, 2, 9])[0], skill) == Choose(0, target)


@pytest.mark.parametrize("skill", ["normal", "hard"])
@pytest.mark.parametrize(
    "effect",
    [fly.When("turn_start", [fly.Strike(2)]), fly.Grow(), fly.If("hit_points", [fly.Hurt(9)], at_most=3)],
)
def test_an_item_is_not_used_when_that_would_only_do_harm(effect, skill):
    state = holding("It", deck=deck_with(item=[effect]), phase="use", hit_points=[3])
    assert choice(state, skill) == EndTurn(0)


def test_the_last_hit_allows_for_armour():
    deck = deck_with(pondster=[fly.Would("hit", [fly.Less(2)])])
    assert choice(holding(deck=deck, phase="hit", damage=40, pondster_damage=8)) == Hit(0, 3)
