"""The bot."""

import pickle

import pytest

from bubblegames import arena, bots, king
from bubblegames.king import Complete, Finish, Pick, Place, PutBack, Send, Serve
from tests.king.tables import ICED_TEA, MILK_TEA, STOCK, config, cup, play, seen, table
from tests.refusals import problems


def choice(state, player=0, told=(), seed=0, **options):
    bot = king.bot(state.config, **options)
    return bot.act(seen(state, player), king.legal_actions(state, player), told, seed=seed)[0]


def test_the_bot_goes_back_to_a_spot_that_it_remembers():
    state, told = table(spots=[king.SpotSetup(7, "Tea")]), [king.Returned(0, 0, 7, "Tea")]
    assert {choice(state, told=told, seed=seed) for seed in range(5)} == {Pick(0, 7)}
    assert len({choice(state, told=told, seed=seed, forget=1) for seed in range(9)}) > 1


def test_the_bot_does_not_look_twice_at_a_useless_card():
    state, told = table(spots=["Plum"]), [king.Returned(0, 0, 0, "Plum")]
    assert Pick(0, 0) not in {choice(state, told=told, seed=seed) for seed in range(40)}


def test_the_bot_completes_a_finished_drink():
    action = choice(table(orders=[["To Go", cup("Iced Tea", "Ice", "Tea")]]))
    assert (type(action), action.order) == (Complete, ICED_TEA)


def test_the_bot_sends_to_the_leader_and_serves_at_once():
    game = config(players=3, picky=True)
    assert choice(table(game, hands=[["Critic"]], piles=[[], [], ["Drink 5"]])) == Send(0, 0, 2)
    assert choice(table(game, hands=[["Tea", "Plum"]], waiting=[["Critic"]])) == Serve(0, 1)


def test_after_close_shop_the_bot_places_only_what_fits():
    state = play(table(config(orders_to_close=1), hands=[["Plum", "Tea"]]), Complete(1, MILK_TEA))
    assert choice(state) == Place(0, 1, ICED_TEA)
    assert choice(play(state, Place(0, 1, ICED_TEA))) == Finish(0)


def test_the_bot_puts_back_what_it_cannot_use():
    assert type(choice(table(orders=[["Double Ice", "To Go"]], hands=[["Plum", "Tea"]]))) is PutBack


def test_a_bot_that_forgets_nothing_makes_every_drink_deliveries_included():
    game = king.Config(players=1, master=True)
    record = arena.play(king, game, king.bot(game), seed=1, pace_ms=100)
    assert record.result.scores == (sum(order.price for order in game.deck.orders),)


@pytest.mark.parametrize("forget", [0, 1])
@pytest.mark.parametrize(
    "options",
    [
        {"players": 6},
        {"players": 4, "teams": True, "picky": True, "master": True},
        {"players": 3, "picky": True, "min_ingredients": 9, "orders_to_close": 99},
        {"players": 6, "teams": True, "min_ingredients": 2, "stock": dict.fromkeys(STOCK, 1)},
    ],
)
def test_bots_bring_a_game_to_its_end_however_short_the_stock(options, forget):
    game = config(**options)
    assert arena.play(king, game, king.bot(game, forget=forget), seed=2, max_actions=3000).result


def test_the_bot_beats_random_play():
    game = king.Config()
    report = arena.simulate(king, game, [king.bot(game), bots.Random()], seeds=30)
    assert sum(outcome.winners == (0,) for outcome in report.outcomes) >= 25


def test_a_bots_game_replays_without_the_bots():
    game = config(picky=True)
    record = arena.play(king, game, pickle.loads(pickle.dumps(king.bot(game, forget=0.3))), seed=3)
    assert play(king.new(game, seed=3), *record.inputs) == record.state


def test_the_bot_refuses_bad_arguments():
    for forget in (-0.1, 2, "0", True, float("nan")):
        assert problems(king.bot, config(), forget=forget)[0].startswith(
            "forget: must be a number from 0 to 1"
        )
    bot, state = king.bot(config()), table()
    assert problems(bot.act, seen(state, 0), (), (), seed=0) == ["legal: there is no action to choose from"]
    assert problems(bot.act, seen(state), [Pick(0, 0)], (), seed=0) == [
        "view: expected a player's view of a game with the bot's config"
    ]
