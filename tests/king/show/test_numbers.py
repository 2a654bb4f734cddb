"""The fixed action space and the numeric observation."""

import pytest

from bubblegames import king
from tests.king.options import OPTIONS
from tests.king.tables import ICED_TEA, config, cup, play, random_steps, seen, table
from tests.refusals import problems

GAMES = [
    config(7, players=1, master=True, time_limit_ms=500),
    config(9, players=3, picky=True, min_ingredients=2, orders_to_close=9),
    config(players=6, teams=True, picky=True, orders_to_close=3),
    config(70, orders_to_close=1),
    *OPTIONS.values(),
]


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_action_is_listed_and_every_number_is_in_range(game):
    spaces = [set(king.all_actions(game, player)) for player in range(game.players)]
    assert {*map(len, spaces)} == {len(king.all_actions(game, 0))}
    lengths = set()
    for _, _, (state, _) in random_steps(game, seed=1):
        for player, space in enumerate(spaces):
            assert space.issuperset(king.legal_actions(state, player))
            numbers = king.encode(game, seen(state, player), player)
            assert (numbers.typecode, min(numbers) >= -1, max(numbers) <= 1) == ("f", True, True)
            lengths.add(len(numbers))
    assert len(lengths) == 1


def test_the_action_space_of_the_built_in_game():
    picks, put_backs, places, completions, finish = 105, 2, 2 * 30, 30 * (29 + 1), 1
    assert len(king.all_actions(king.Config(), 1)) == picks + put_backs + places + completions + finish
    assert "the limit is 100,000" in problems(king.all_actions, config(320), 0)[0]


def test_targets_are_counted_from_the_seat():
    actions = king.all_actions(config(players=3, picky=True), 1)
    assert [action.to for action in actions if type(action) is king.Send] == [2, 0, 2, 0]


def test_swapping_the_seats_swaps_the_observations():
    def observed(order, player):
        shops, hands = [[cup("Iced Tea", "Tea"), "To Go"], ["Milk Tea", "Double Ice"]], [["Ice"], []]
        state = table(orders=shops[::order], hands=hands[::order])
        return king.encode(config(), seen(state, player), player)

    assert observed(1, 0) == observed(-1, 1) != observed(1, 1) == observed(-1, 0)


def test_each_move_shows_in_the_observation():
    states = [table(spots=["Ice"]), table(spots=["Tea"])]
    states = [states[0], *(play(state, king.Pick(0, 0)) for state in states)]
    states += [play(state, king.Place(0, 0, ICED_TEA)) for state in states[1:]]
    assert len({king.encode(config(), seen(state, 0), 0).tobytes() for state in states}) == 5


def test_another_games_view_is_refused():
    for game in (king.Config(), config(7)):
        assert problems(king.encode, game, seen(table(), 0), 0) == [
            "view: no game of this config has such a view"
        ]
