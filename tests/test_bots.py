import pickle
from collections import Counter

import attrs
import bubble_bluff as bluff
import pytest

from bubblegames import InvalidInput, arena, bots, fly


def choice(bot, game, state, seed=0):
    [player] = game.to_act(state)
    return bot.act(game.view(state, player), game.legal_actions(state, player), (), seed=seed)[0]


def test_random_takes_each_action_about_as_often():
    counts = Counter(bots.Random().act(None, "abc", (), seed=seed)[0] for seed in range(900))
    assert all(240 < counts[action] < 360 for action in "abc")


def test_search_finds_the_only_hit_that_wins_before_the_timer_runs_out():
    config = fly.Config()
    last = config.deck.pondsters[-1]
    setup = fly.Setup(pondster=last.name, pondster_damage=last.hit_points - 1, phase="hit", damage=1, timer=1)
    state = fly.new(config, seed=0, setup=setup)
    assert choice(bots.Search(fly, config, iterations=100), fly, state) == fly.Hit(0, 1)


def test_search_chooses_alike_in_worlds_that_look_alike():
    search = bots.Search(bluff, bluff.Config(), iterations=30)
    decks = (1, 5, 9, 2, 3, 4, 6, 7, 8), (1, 5, 9, 6, 7, 8, 2, 3, 4)
    one, other = (bluff.new(bluff.Config(), seed=0, setup=bluff.Setup(deck)) for deck in decks)
    assert all(choice(search, bluff, one, seed) == choice(search, bluff, other, seed) for seed in range(10))


def test_search_outscores_random_play():
    config = fly.Config(timer=3)
    searching = arena.simulate(fly, config, bots.Search(fly, config, iterations=30), seeds=8)
    assert searching.scores[0].mean > arena.simulate(fly, config, bots.Random(), seeds=100).scores[0].high


def test_bots_are_values():
    for bot in (bots.Random(), bots.Search(fly, fly.Config())):
        copy = pickle.loads(pickle.dumps(bot))
        assert (copy, hash(copy)) == (bot, hash(bot))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: bots.Search(fly, fly.Config(), iterations=0),
        lambda: bots.Search(fly, bluff.Config()),
        lambda: bots.Search("fly", fly.Config()),
        lambda: bots.Search(fly, fly.Config()).act(None, (), (), seed=0),
        lambda: bots.Search(fly, fly.Config()).act(None, object(), (), seed=0),
        lambda: bots.Random().act(None, (), (), seed=0),
    ],
)
def test_misuse_is_invalid_input(misuse):
    with pytest.raises(InvalidInput):
        misuse()


@attrs.frozen
class Timid:
    """Always takes the last action, which in BubbleFly ends the turn, and counts its moves."""

    moves: int = 0

    def act(self, view, legal, events, /, *, seed):
        return legal[-1], Timid(self.moves + 1)


def test_search_overrules_its_playout_bot_only_for_a_clear_gain():
    config = fly.Config()
    last, search = config.deck.pondsters[-1], bots.Search(fly, config, iterations=16, playout=Timid())
    for left, expected in ((1, fly.Hit(0, 1)), (2, fly.EndTurn(0))):
        setup = fly.Setup(
            pondster=last.name, pondster_damage=last.hit_points - left, phase="hit", damage=1, timer=1
        )
        state = fly.new(config, seed=0, setup=setup)
        view, legal = fly.view(state, 0), [fly.Hit(0, 1), fly.EndTurn(0)]
        action, after = search.act(view, legal, (), seed=0)
        assert (action, after.playout, after._adviser) == (expected, Timid(), Timid(1))
