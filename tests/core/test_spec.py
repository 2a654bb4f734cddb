"""The hooks' defaults work for a game that knows nothing of them."""

import attrs
import bubble_bluff as bluff
import pytest

from bubblegames import InvalidInput, bots

CONFIG = bluff.Config()
STATE = bluff.new(CONFIG, seed=0, setup=bluff.Setup((1, 2, 3, 4, 5, 6, 7, 8, 9)))
VIEW = bluff.view(STATE, 0)


def test_the_fourth_game_gets_every_default():
    spec = bluff.spec
    assert (spec.sides(CONFIG), spec.scores(VIEW)) == (((0,), (1,)), (0, 0))
    assert (spec.skilled_bot(CONFIG, "hard"), spec.due_ms(STATE), spec.reveals(())) == (
        bots.Random(),
        None,
        True,
    )
    with pytest.raises(InvalidInput, match="unknown skill"):
        spec.skilled_bot(CONFIG, "fierce")


def test_the_defaults_follow_the_members_that_they_come_from():
    spec = attrs.evolve(bluff.spec, players=lambda _: 3, real_time=lambda _: True, bot=lambda _: "my bot")
    assert (len(spec.sides(CONFIG)), spec.due_ms(STATE), spec.skilled_bot(CONFIG, "easy")) == (
        3,
        100,
        "my bot",
    )


def test_the_fourth_game_gets_words():
    phrase = bluff.spec.narrate(VIEW, bluff.Led(0, 3), names=["Ann\x1b"])
    assert (phrase.text, phrase.key, phrase.args) == (
        "Ann\\x1b: led (card 3).",
        "led",
        {"player": "Ann\\x1b", "card": 3},
    )
    assert bluff.spec.narrate(VIEW, bluff.Led(1, None)).text == "Player 1: led."
    legal = bluff.legal_actions(STATE, 0)
    assert [bluff.spec.command(VIEW, action) for action in legal] == ["play 1", "play 2", "play 3"]
    assert bluff.spec.parse(VIEW, legal, " P 2") == bluff.Play(0, 2)
