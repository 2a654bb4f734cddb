"""The easy and the hard bot."""

import pickle

import pytest

from bubblegames import arena, dropper, dumps, loads
from bubblegames.dropper import Config, Drop, Swap, bot
from tests.dropper.options import OPTIONS
from tests.dropper.tables import campaign, game, play
from tests.refusals import problems


def choice(state, skill="hard", seed=0):
    legal = dropper.legal_actions(state, 0)
    return bot(state.config, skill=skill).act(dropper.view(state, 0), legal, (), seed=seed)[0]


@pytest.mark.parametrize("skill", ["easy", "normal", "hard"])
@pytest.mark.parametrize("name", OPTIONS)
def test_a_bot_plays_every_option_and_is_a_value_that_can_be_saved(name, skill):
    config = OPTIONS[name]
    state, player = dropper.new(config, seed=1), bot(config, skill=skill)
    assert arena.play(dropper, config, player, seed=1).result
    seen, legal = dropper.view(state, 0), dropper.legal_actions(state, 0)
    _, later = player.act(seen, legal, (), seed=1)
    assert loads(dumps(later), type(later)) == pickle.loads(pickle.dumps(later)) == later
    assert player.act(seen, legal[-1:], (), seed=1)[0] == legal[-1]
    assert problems(player.act, seen, [], (), seed=1) == ["legal: there is no action to choose from"]


def test_a_skill_is_named_as_people_type_it():
    assert (
        bot(Config(), skill=" Hard")
        == bot(Config(), skill="hard")
        != bot(Config(), skill="normal")
        == bot(Config())
    )
    assert "hard" in problems(bot, Config(), skill="hrad")[0]


def test_easy_drops_straight_down_and_takes_a_match_only_sometimes():
    state = game("FF....X", "FV")
    drops = [choice(state, "easy", seed) for seed in range(40)]
    assert {drop.slope for drop in drops} == {0}
    assert {play(state, drop)[0].scores for drop in drops} == {(0,), (300,)}


def test_hard_covers_a_pair_that_the_next_player_could_pop():
    state = game("XX..... VVX....", "FV", players=2, nudges=False)
    state, _ = play(state, choice(state))
    assert not any(play(state, drop)[0].scores[1] for drop in dropper.legal_actions(state, 1))


@pytest.mark.parametrize(
    ("lead", "breach_loses", "over"), [(600, False, True), (400, False, False), (600, True, False)]
)
def test_hard_breaches_only_to_win(lead, breach_loses, over):
    state = game(
        "X.... X.... X....", "FV", height=4, players=2, breach_loses=breach_loses, setup={"scores": [lead, 0]}
    )
    assert (not play(state, choice(state))[0].to_act) == over


@pytest.mark.parametrize("make", [Config, dropper.recommended])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_d27_whoever_breaches_never_wins_by_default(make, players):
    config = make(players=players)
    for seed in range(8):
        state = arena.play(dropper, config, bot(config), seed=seed).state
        [breacher] = [seat for seat, tally in enumerate(dropper.view(state, 0).tallies) if tally.breaches]
        assert dropper.outcome(state).winners
        assert breacher not in dropper.outcome(state).winners


@pytest.mark.parametrize("skill", ["normal", "hard"])
def test_d27_a_bot_leaves_the_breach_to_the_next_player(skill):
    # On top of the Slag, the bubble survives this turn's rise and not the next.
    state = game("X.... X....", "FV", height=5, players=2, rise_turns=1)
    state, _ = play(state, choice(state, skill))
    assert state.to_act == (1,)
    for action in dropper.legal_actions(state, 1):
        assert dropper.outcome(play(state, action)[0]).winners == (0,)


@pytest.mark.parametrize("skill", ["normal", "hard"])
def test_d27_a_bot_gives_up_points_to_outlast_the_rise(skill):
    # Three Sparks score more, but only Frost holds the floor back.
    setup = {"rise_in": 1}
    state = game("X........ X........ XSSX..XII", "PV", height=4, players=2, setup=setup)
    assert play(state, choice(state, skill))[0].to_act == (1,)


def test_hard_swaps_when_that_pays():
    assert choice(game("SS..S.S", "FS", players=2, setup={"charges": [1, 0]})) == Swap(0)


def test_hard_wins_a_level_that_needs_a_plan():
    config = campaign(dropper.levels()[12]).config
    assert arena.play(dropper, config, bot(config, skill="hard"), seed=0).result.winners == (0,)


def test_two_hard_bots_in_versus_do_not_mirror_each_other():
    state = game(mode="versus")
    assert len({choice(state, seed=seed) for seed in range(20)}) > 1


def test_hard_refuses_a_frame_without_a_preview():
    state = game()
    frame = dropper.advance(dropper.view(state, 0), play(state, Drop(0, 0))[1][0])
    assert "frame" in problems(bot(state.config, skill="hard").act, frame, [Drop(0, 0)], (), seed=0)[0]
