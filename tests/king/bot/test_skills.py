"""The easy and the hard bot."""

import pickle

import pytest

from bubblegames import arena, dumps, from_data, king, loads, to_data
from bubblegames.king import Complete, Pick, Place, PutBack
from tests.king.options import OPTIONS
from tests.king.tables import ICED_TEA, STOCK, config, cup, seen, table
from tests.refusals import problems

SKILLS = ("easy", "normal", "hard")


def choices(state, skill, told=()):
    bot, view, legal = king.bot(state.config, skill=skill), seen(state, 0), king.legal_actions(state, 0)
    return {bot.act(view, legal, told, seed=seed)[0] for seed in range(30)}


def test_the_hard_bot_rushes_a_lead_unless_the_missing_cards_would_cost_it():
    for missing_cost, kind in ((0, Complete), (20, Pick)):
        state = table(
            config(missing_cost=missing_cost, orders_to_close=2), piles=[[cup("Plum Tea", "Plum", "Tea")]]
        )
        assert {*map(type, choices(state, "hard"))} == {kind}


def test_the_hard_bot_does_not_close_the_shop_while_it_is_behind():
    shops = [[cup("Iced Tea", "Tea", "Ice"), "To Go"], [cup("Plum Tea", "Plum", "Tea")]]
    state = table(config(orders_to_close=1), orders=shops)
    assert {*map(type, choices(state, "normal"))} == {Complete}
    assert {*map(type, choices(state, "hard"))} == {Pick}


def test_the_hard_bot_skips_spots_that_a_rival_with_the_same_needs_put_back():
    state = table(orders=[["Iced Tea", "To Go"], ["Milk Tea", "Double Ice"]])
    told = [king.Returned(1, 0, spot, None) for spot in range(1, 10)]
    assert choices(state, "hard", told) == {Pick(0, 0)}


def test_the_hard_bot_keeps_the_card_that_a_rival_needs():
    state = table(orders=[["Double Ice", "Drink 6"], ["Plum Tea", "Drink 7"]], hands=[["Plum", "Milk"]])
    assert choices(state, "hard") == {PutBack(0, 1)}


def test_the_easy_bot_sometimes_overlooks_its_other_order():
    state = table(orders=[[cup("To Go"), cup("Iced Tea", "Ice")]], hands=[["Milk", "Plum"]])
    assert {*map(type, choices(state, "normal"))} == {Place}
    assert {*map(type, choices(state, "easy"))} == {Place, PutBack}
    assert Place(0, 1, ICED_TEA) not in choices(state, "easy")


def test_each_skill_beats_the_one_below():
    game = king.recommended()
    for better, worse in (("hard", "normal"), ("normal", "easy")):
        report = arena.simulate(
            king, game, [king.bot(game, skill=skill) for skill in (better, worse)], seeds=20
        )
        assert report.win_rates[0].mean > report.win_rates[1].mean


@pytest.mark.parametrize("skill", ["normal", "hard"])
def test_a_bot_makes_drinks_whose_recipes_name_groups(skill):
    game = king.Config(players=1, deck=OPTIONS["king-groups"].deck, orders_to_close=6)
    record = arena.play(king, game, king.bot(game, skill=skill), seed=1, pace_ms=100)
    assert all(drink.score.earned == drink.order.price for drink in seen(record.state).shops[0].pile[:6])


@pytest.mark.parametrize("skill", ["easy", "hard"])
@pytest.mark.parametrize(
    "options",
    [
        {"players": 4, "teams": True, "picky": True, "master": True, "missing_cost": 10},
        {"players": 3, "picky": True, "min_ingredients": 9, "orders_to_close": 99},
        {"players": 6, "teams": True, "min_ingredients": 2, "stock": dict.fromkeys(STOCK, 1)},
    ],
)
def test_bots_of_each_skill_bring_a_game_to_its_end(options, skill):
    game = config(**options)
    assert arena.play(king, game, king.bot(game, skill=skill), seed=2, max_actions=3000).result


@pytest.mark.parametrize("skill", SKILLS)
def test_a_bot_survives_json_and_pickle_with_its_memory(skill):
    state, told = table(), [king.Returned(0, 0, 3, "Ice"), king.Returned(1, 0, 4, None)]
    _, bot = king.bot(state.config, skill=skill).act(
        seen(state, 0), king.legal_actions(state, 0), told, seed=1
    )
    assert loads(dumps(bot), type(bot)) == pickle.loads(pickle.dumps(bot)) == bot
    assert "memory" in problems(from_data, to_data(bot) | {"faces": []}, type(bot))[0]


def test_an_unknown_skill_is_refused():
    assert problems(king.bot, config(), skill="hrad") == ['skill: unknown skill "hrad"; did you mean "hard"?']
