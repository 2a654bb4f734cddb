from bubblegames import dropper
from bubblegames.dropper import Nudge, Swap
from tests.dropper.tables import campaign, game, level, play
from tests.refusals import problems


def choice(state, player=0):
    legal = dropper.legal_actions(state, player)
    return dropper.bot(state.config).act(dropper.view(state, player), legal, (), seed=0)[0]


def test_the_bot_plays_for_the_preview_bubble():
    for preview in "VF":
        state = campaign(level("V.X.X.F", "P" + preview, "score", 500))
        state, _ = play(state, choice(state))
        assert play(state, choice(state))[0].scores[0] >= 500


def test_the_bot_swaps_to_win_and_does_not_breach_when_it_need_not():
    assert choice(campaign(level("GG...", "VG"), charges=[1])) == Swap(0)
    state = game("X.X X.X", "FI", height=3, mode="versus")
    assert play(state, choice(state, 1))[0].to_act == (0, 1)


def test_the_bot_chooses_from_what_it_is_offered():
    state = game()
    bot, seen = dropper.bot(state.config), dropper.view(state, 0)
    assert bot.act(seen, [Nudge(0)], (), seed=0) == (Nudge(0), bot)
    assert problems(bot.act, seen, [], (), seed=0) == ["legal: there is no action to choose from"]
